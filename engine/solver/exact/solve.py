"""Iterating until no player can gain much by deviating alone."""

import time
from collections.abc import Callable

import numpy as np

from engine.base.errors import InputError
from engine.base.jobs import Job
from engine.base.memory import bytes_text, memory_for_work
from engine.solver.exact.solver import Solver
from engine.solver.exact.strategies import AverageStrategies
from engine.solver.exact.warm_start import HEAD_START
from engine.tree.fixed import Strategies
from engine.tree.results import Solution
from engine.tree.size import trim

_MOST_ITERATIONS = 50_000
_MOST_PACKED = 3_000  # By then an iteration moves float16 averages by no more than their last digit.
_MOST_WITHOUT_GUARANTEE = 1_500
_SAMPLED_ACCURACY = 0.5  # Solving a sample more finely only fits its noise.
_FIRST_NEWS = 0.15  # seconds


def measured(solver: Solver, iterations: int, accuracy: float, job: Job) -> Solution:
    gains = {seat: 100 * gain / solver.stake for seat, gain in solver.gains(job).items()}
    return Solution(gains, iterations, accuracy, solver.stake, solver.pot_worth, solver.bytes_needed, solver)


def check_memory(solver: Solver) -> None:
    if solver.bytes_needed > (limit := memory_for_work()):
        size = (
            f"{bytes_text(solver.bytes_needed)} to solve, past this computer's limit of {bytes_text(limit)}"
        )
        raise InputError(f"needs {size}. {trim(solver.dealer.game)}", "tree")


def solve(
    solver: Solver,
    accuracy: float,
    job: Job,
    on_progress: Callable[[Strategies, Solution], None] | None = None,
) -> tuple[Strategies, Solution]:
    """Strategies for every decision, with the fixed ones as they were."""
    news_at = time.monotonic() + _FIRST_NEWS

    def tell(solution: Callable[[], Solution]) -> None:
        nonlocal news_at
        if on_progress and (began := time.monotonic()) > news_at:
            on_progress(AverageStrategies(solver), solution())
            news_at = time.monotonic() + max(5 * (time.monotonic() - began), _FIRST_NEWS)

    solution = carry_on(solver, accuracy, job, tell)
    return AverageStrategies(solver), solution


def carry_on(
    solver: Solver,
    accuracy: float,
    job: Job,
    after_each: Callable[[Callable[[], Solution]], None] | None = None,
    *,
    first_check: int = 20,
    most: int = _MOST_ITERATIONS,
) -> Solution:
    """Iterate until the accuracy is met. When to stop never depends on the clock.

    Between iterations `after_each` is given a way to measure the solution, which costs about one more.
    """
    dealer, began = solver.dealer, solver.age
    guaranteed = len(dealer.ranges.seats) == 2 and not dealer.game.scenario.in_prizes
    most = most if guaranteed else min(most, _MOST_WITHOUT_GUARANTEE)
    most = min(most, _MOST_PACKED) if any(street.packed for street in solver.streets) else most
    sampled = dealer.batches > 1 or dealer.runouts.sampled
    accuracy = max(accuracy, _SAMPLED_ACCURACY) if sampled else accuracy
    latest: Solution | None = None

    def measure() -> Solution:
        nonlocal latest
        if not latest or latest.iterations != solver.age - began:
            latest = measured(solver, solver.age - began, accuracy, job)
        return latest

    check_at = 0 if began else first_check
    while True:
        if (done := solver.age - began) in (check_at, most):
            if measure().converged or done == most:
                return measure()
            check_at = min(done + _iterations_to_go(measure(), began), most)
        if done and after_each:
            after_each(measure)
        job.check()
        solver.iterate(job)


def _iterations_to_go(solution: Solution, began: int) -> int:
    """A check costs an iteration or two, so aim the next one just short of where the target should be met."""
    age = solution.iterations + (
        3 if began <= HEAD_START else began
    )  # A warm start converges as if it were young.
    return int(
        np.clip(age * ((solution.of_pot / solution.accuracy) ** 0.38 - 1), max(4, age // 20), 2 * age + 5)
    )
