"""Iterating until no player can gain much by deviating alone."""

import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

import numpy as np

from engine.base.errors import InputError
from engine.base.jobs import Job
from engine.base.memory import bytes_text, memory_for_work
from engine.tree.fixed import Strategies
from engine.tree.leaves import Leaves
from engine.tree.results import MEANINGFUL
from engine.tree.size import trim
from engine.tree.solver.solver import Solver
from engine.tree.solver.strategies import AverageStrategies
from engine.tree.solver.warm_start import HEAD_START, warm_start

_MOST_ITERATIONS = 50_000
_MOST_PACKED = 3_000  # By then an iteration moves float16 averages by no more than their last digit.
_MOST_WITHOUT_GUARANTEE = 1_500
_SAMPLED_ACCURACY = 0.5  # Solving a sample more finely only fits its noise.
_FIRST_NEWS = 0.15  # seconds


@dataclass(frozen=True, eq=False)
class Solution:
    gains: Mapping[int, float]  # by seat: from a true best response, in percent of `stake`
    iterations: int  # in this solve
    accuracy: float  # asked for, in percent of the pot
    solver: Solver = field(repr=False)

    @property
    def stake(self) -> float:
        """The chips in play at the root, or the prize pool."""
        return self.solver.stake

    @property
    def exploitability(self) -> float:
        return sum(self.gains.values()) / len(self.gains)

    @property
    def of_pot(self) -> float:
        """The exploitability in percent of what the pot is worth: under ICM, little of the prize pool."""
        return self.exploitability * self.to_pot

    @property
    def to_pot(self) -> float:
        return self.stake / self.solver.pot_worth

    @property
    def converged(self) -> bool:
        return self.of_pot <= self.accuracy

    @property
    def meaningful(self) -> bool:
        return self.of_pot <= MEANINGFUL

    @property
    def bytes_used(self) -> int:
        return self.solver.bytes_needed


def measured(solver: Solver, iterations: int, accuracy: float, job: Job) -> Solution:
    gains = {seat: 100 * gain / solver.stake for seat, gain in solver.gains(job).items()}
    return Solution(gains, iterations, accuracy, solver)


def check_memory(solver: Solver) -> None:
    if solver.bytes_needed > (limit := memory_for_work()):
        size = (
            f"{bytes_text(solver.bytes_needed)} to solve, past this computer's limit of {bytes_text(limit)}"
        )
        raise InputError(f"needs {size}. {trim(solver.dealer.game)}", "tree")


def solve(
    leaves: Leaves,
    fixed: Strategies,
    accuracy: float,
    job: Job,
    previous: Solution | None = None,
    on_progress: Callable[[Strategies, Solution], None] | None = None,
) -> tuple[Strategies, Solution]:
    """Strategies for every decision that `fixed` lacks."""
    solver = Solver(leaves, fixed)
    check_memory(solver)
    solver.allocate()
    if previous and previous.solver.has_regrets:
        warm_start(solver, previous.solver)
    news_at = time.monotonic() + _FIRST_NEWS

    def tell(solution: Callable[[], Solution]) -> None:
        nonlocal news_at
        if on_progress and (began := time.monotonic()) > news_at:
            on_progress(AverageStrategies(solver), solution())
            news_at = time.monotonic() + max(5 * (time.monotonic() - began), _FIRST_NEWS)

    solution = carry_on(solver, accuracy, job, tell)
    return AverageStrategies(solver), solution


def carry_on(
    solver: Solver, accuracy: float, job: Job, after_each: Callable[[Callable[[], Solution]], None]
) -> Solution:
    """Iterate until the accuracy is met. When to stop never depends on the clock.

    Between iterations `after_each` is given a way to measure the solution, which costs about one more.
    """
    dealer, began = solver.dealer, solver.age
    guaranteed = len(dealer.ranges.seats) == 2 and not dealer.game.scenario.in_prizes
    most = _MOST_ITERATIONS if guaranteed else _MOST_WITHOUT_GUARANTEE
    most = min(most, _MOST_PACKED) if any(street.packed for street in solver.streets) else most
    sampled = dealer.batches > 1 or dealer.runouts.sampled
    accuracy = max(accuracy, _SAMPLED_ACCURACY) if sampled else accuracy
    latest: Solution | None = None

    def measure() -> Solution:
        nonlocal latest
        if not latest or latest.iterations != solver.age - began:
            latest = measured(solver, solver.age - began, accuracy, job)
        return latest

    check_at = 0 if began else 20
    while True:
        if (done := solver.age - began) in (check_at, most):
            if measure().converged or done == most:
                return measure()
            check_at = done + _iterations_to_go(measure(), began)
        if done:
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
