"""Rebuilds the solves that Gecko ships. Run it as a module after any change to the preflop model or tree."""

from collections.abc import Iterator
from contextlib import suppress

from engine.base.errors import InputError
from engine.ranges import charts
from engine.ranges.charts import OVER_A_LIMP, Chart, Turn, opponents, situations
from engine.ranges.positions import positions
from engine.scenario.settings.gate import DEFAULT_POPULATION
from engine.solver.preflop.charted import point_of, solved_text
from engine.solver.preflop.game import PoolSeat
from engine.solver.preflop.solution import Solution
from engine.solver.preflop.solved import USUAL_GAME, write_shipped
from engine.solver.preflop.solver import solve_preflop


def charts_of(solution: Solution) -> Iterator[Chart]:
    seats = len(solution.game.stacks)
    for position in positions(seats):
        for situation in situations(position, seats):
            for against in opponents(position, situation, seats) or [""]:
                with suppress(InputError):  # Only the blinds limp.
                    yield _chart(solution, Turn(position, situation, against, seats, 100, 0))


def _chart(solution: Solution, turn: Turn) -> Chart:
    return Chart(**turn._asdict(), text=solved_text(point_of(solution, turn), turn))


def main() -> None:
    solutions = {seats: solve_preflop(USUAL_GAME.but(stacks=(100,) * seats)) for seats in (2, 6, 9)}
    write_shipped(solutions[6])
    found = [chart for solution in solutions.values() for chart in charts_of(solution)]
    # Best play has no such limp, so the big blind's reply is to the pool's.
    limper = PoolSeat(seat="CO", population=DEFAULT_POPULATION)
    limped = solve_preflop(USUAL_GAME.but(lines=("CO call",), pool_seats=(limper,)))
    found += [_chart(limped, Turn("BB", each, "CO", 6, 100, 0)).but(against="") for each in OVER_A_LIMP]
    charts.write_charts(charts.SHIPPED, found)


if __name__ == "__main__":
    main()
