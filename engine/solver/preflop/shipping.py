"""Rebuilds the solves that Gecko ships. Run it as a module after any change to the preflop model or tree."""

from contextlib import suppress

from engine.base.errors import InputError
from engine.ranges import charts
from engine.ranges.charts import OVER_A_LIMP, Chart, Turn, opponents, situations
from engine.ranges.positions import positions
from engine.scenario.settings.gate import DEFAULT_POPULATION
from engine.solver.preflop.charted import point_of, solved_text
from engine.solver.preflop.game import PoolSeat
from engine.solver.preflop.solution import Point, Solution
from engine.solver.preflop.solved import USUAL_GAME, write_shipped
from engine.solver.preflop.solver import solve_preflop


def turns_of(solution: Solution) -> dict[Turn, Point]:
    seats, points = len(solution.game.stacks), {}
    for position in positions(seats):
        for situation in situations(position, seats):
            for against in opponents(position, situation, seats) or [""]:
                turn = Turn(position, situation, against, seats, 100, 0)
                with suppress(InputError):  # Only the blinds limp.
                    points[turn] = point_of(solution, turn)
    return points


def _solved(seats: int) -> Solution:
    """Every chart is solved finely, however rare its decision."""
    first = solve_preflop(USUAL_GAME.but(stacks=(100,) * seats))
    rough = [point.line for point in turns_of(first).values() if point.rough]
    return solve_preflop(first.game, start=first.strategy, focus=rough)


def _chart(solution: Solution, turn: Turn) -> Chart:
    return Chart(**turn._asdict(), text=solved_text(point_of(solution, turn), turn))


def main() -> None:
    solutions = {seats: _solved(seats) for seats in (2, 6, 9)}
    write_shipped(solutions[6])
    found = [_chart(solution, turn) for solution in solutions.values() for turn in turns_of(solution)]
    # Best play has no such limp, so the big blind's reply is to the pool's.
    limper = PoolSeat(seat="CO", population=DEFAULT_POPULATION)
    limped = solve_preflop(USUAL_GAME.but(lines=("CO call",), pool_seats=(limper,)))
    found += [_chart(limped, Turn("BB", each, "CO", 6, 100, 0)).but(against="") for each in OVER_A_LIMP]
    charts.write_charts(charts.SHIPPED, found)


if __name__ == "__main__":
    main()
