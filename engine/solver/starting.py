"""Setting an exact solve up, from whatever will bring it to its accuracy soonest."""

from engine.base.jobs import Job
from engine.solver.exact.solve import check_memory
from engine.solver.exact.solver import Solver
from engine.solver.exact.warm_start import warm_start
from engine.solver.quick.lifting import lift
from engine.solver.quick.solve import obstacle, solve_quickly
from engine.tree.fixed import Strategies
from engine.tree.leaves import Leaves
from engine.tree.results import QuickSolution, Solution

WORTH_A_QUICK_START = 4_000_000  # cells


def starts_quickly(solver: Solver) -> bool:
    game, ranges = solver.dealer.game, solver.dealer.ranges
    is_large = solver.cells > WORTH_A_QUICK_START and game.depth > 0
    return is_large and solver.leaves.exact and not obstacle(game, ranges)


def started_solver(
    leaves: Leaves,
    fixed: Strategies,
    job: Job,
    previous: Solution | QuickSolution | None = None,
    accuracy: float = 0,
) -> Solver:
    """From the `previous` exact solve if there is one, and otherwise, if it is large, from a quick solve."""
    solver, game, ranges = Solver(leaves, fixed, accuracy), leaves.dealer.game, leaves.dealer.ranges
    check_memory(solver)
    solver.allocate()
    if isinstance(previous, Solution) and previous.solver.has_regrets:
        warm_start(solver, previous.solver)
    if not solver.age and starts_quickly(solver):
        quick = solve_quickly(game, ranges, job, to_start_from=True).solution
        assert quick
        lift(solver, quick.solver, job)
    return solver
