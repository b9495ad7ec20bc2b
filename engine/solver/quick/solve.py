"""Solving a heads-up flop or turn in a moment. This loads numba only once there is something to solve."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Literal

from engine.base.errors import InputError
from engine.base.jobs import Job
from engine.scenario.game import Game
from engine.scenario.lines import place_of
from engine.table.betting import STREETS
from engine.tree.profile import StrategyProfile
from engine.tree.reach import StartingRanges, Strategy
from engine.tree.results import QuickSolution

if TYPE_CHECKING:
    from engine.solver.quick.leaning import Leaning
    from engine.solver.quick.solver import QuickSolver

Effort = Literal["standard", "bulk", "rough"]  # Bulk is for reports and fitting, and rough for grading.

LARGE = 400  # lines
_MOST_ITERATIONS = 600
_LEANING_ITERATIONS = 64  # A player who leans can always be exploited, so no accuracy says when to stop.
# A `Detail`, and the exploitability within the pooled game at which to stop, in percent of the pot.
_SETTINGS = {
    "standard": ((16, 64, 8, 32), 0.12),
    "large": ((16, 64, 6, 16), 0.25),
    "large start": ((16, 64, 6, 32), 0.12),  # for an exact solve, which the extra work repays
    "bulk": ((16, 64, 8, 16), 0.2),
    "large bulk": ((12, 48, 4, 16), 0.5),
    "rough": ((12, 32, 4, 16), 0.4),
    "rough turn": ((1, 16, 12, 32), 0.3),
    "standard turn": ((1, 16, 24, 64), 0.1),
    "bulk turn": ((1, 16, 12, 32), 0.3),
}


def obstacle(game: Game, ranges: StartingRanges) -> InputError | None:
    """Why a game with later streets to solve cannot have them pooled, if it cannot."""
    if not game.spot.board:
        return InputError("a quick solve starts on the flop or the turn", "board")
    if len(ranges.seats) != 2:
        return InputError(f"a quick solve is for two players with ranges, not {len(ranges.seats)}", "players")
    for node in game.nodes.values():
        is_fixed = node.spec.chooses_by == "hands" or (
            len(node.children) > 1 and node.spec.chooses_by != "best"
        )
        plays_out = (
            node.unfinished and game.scenario.unfinished != "check down" and node.spec.realisation is None
        )
        if node.depth and (plays_out or (node.children and is_fixed)):
            what = "is played out by the pool" if plays_out else f"chooses by {node.spec.chooses_by!r}"
            after = STREETS[game.spot.table.street]
            return InputError(
                f"{what}, but after the {after} a quick solve has only best play", place_of(node.line)
            )
    return None


def is_worth_pooling(game: Game) -> bool:
    """Otherwise the exact answer comes about as soon."""
    return len(game.choosers) > 1 and game.depth > 0


def solve_quickly(
    game: Game, ranges: StartingRanges, job: Job, effort: Effort = "standard", *, to_start_from: bool = False
) -> StrategyProfile:
    """The profile's game ends with the first street. Every run gives the same result."""
    from engine.solver.exact.solve import carry_on
    from engine.solver.quick.buckets import Detail
    from engine.solver.quick.solver import QuickSolver

    if error := obstacle(game, ranges):
        raise error
    name: str = effort
    if len(game.spot.board) == 4:
        name = f"{effort} turn"
    elif len(game.nodes) > LARGE and effort != "rough":
        name = "large start" if to_start_from else "large" if effort == "standard" else "large bulk"
    detail, accuracy = _SETTINGS[name]
    solver = QuickSolver(game, ranges, Detail(*detail), job)
    solver.allocate()
    carry_on(solver, accuracy, job, most=_MOST_ITERATIONS, first_check=round(40 / accuracy**0.5))
    return profile_of(solver)


def solve_leaning(
    game: Game, ranges: StartingRanges, leanings: Mapping[str, "Leaning"], job: Job
) -> StrategyProfile:
    """Roughly. At a decision that leans, the profile has only the part that is free."""
    from engine.solver.quick.buckets import Detail
    from engine.solver.quick.leaning import LeaningSolver

    detail, _ = _SETTINGS["rough turn" if len(game.spot.board) == 4 else "rough"]
    solver = LeaningSolver(game, ranges, Detail(*detail), job)
    solver.allocate()
    solver.lean(leanings)
    for _ in range(_LEANING_ITERATIONS):
        job.check()
        solver.iterate(job)
    return profile_of(solver, solver.free_strategies())


def profile_of(solver: "QuickSolver", instead: Mapping[str, Strategy] | None = None) -> StrategyProfile:
    first = solver.streets[0]
    strategies = dict(solver.fixed)
    for line, node in solver.solved.items():  # Suit twins differ by rounding, which would tell them apart.
        strategy = instead[line] if instead and line in instead else first.strategy(node)
        strategies[line] = strategy[
            :, :, first.symmetry.hands(node.table.seat).min(axis=0)[: strategy.shape[2]]
        ]
    return StrategyProfile(solver.leaves, strategies, QuickSolution(solver.age, solver.pot_worth, solver))
