"""Iterating until no player can gain much by deviating alone."""

import sys
import time
from collections.abc import Callable
from functools import cached_property

import numpy as np

from engine.base.errors import InputError
from engine.base.jobs import Job
from engine.base.memory import bytes_text, memory_for_work
from engine.solver.exact.kernels import EXPLOIT, SCORE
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


class _Check:
    """How far the solver's average strategies are from equilibrium, in as few passes as will tell."""

    def __init__(self, solver: Solver, job: Job) -> None:
        self._solver, self._job, self.age = solver, job, solver.age
        self._best = {seat: solver.ev(EXPLOIT, seat, job) for seat in solver.seats}

    @cached_property
    def _gains(self) -> dict[int, float]:
        """By seat: what a true best response wins over the average strategy, in percent of the stake."""
        solver, pot = self._solver, self._solver.shared_pot
        now = {seat: solver.ev(SCORE, seat, self._job) for seat in solver.seats[pot is not None :]}
        if pot is not None:
            now[solver.seats[0]] = pot - sum(now.values())
        return {seat: 100 * max(best - now[seat], 0) / solver.stake for seat, best in self._best.items()}

    @property
    def of_pot(self) -> float:
        solver, pot = self._solver, self._solver.shared_pot
        if pot is None:
            return self.solution(0, 0).of_pot
        return 50 * (sum(self._best.values()) - pot) / solver.pot_worth

    def solution(self, iterations: int, accuracy: float) -> Solution:
        solver = self._solver
        return Solution(
            self._gains, iterations, accuracy, solver.stake, solver.pot_worth, solver.bytes_needed, solver
        )


def measured(solver: Solver, iterations: int, accuracy: float, job: Job) -> Solution:
    return _Check(solver, job).solution(iterations, accuracy)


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
    most: int = sys.maxsize,
) -> Solution:
    """Iterate until the accuracy is met. When to stop never depends on the clock.

    Between iterations `after_each` is given a way to measure the solution, which costs about one more.
    """
    dealer, began = solver.dealer, solver.age
    guaranteed = len(dealer.ranges.seats) == 2 and not dealer.game.scenario.in_prizes
    most = min(most, _MOST_ITERATIONS if guaranteed else _MOST_WITHOUT_GUARANTEE)
    if any(street.kind is not np.float32 for street in solver.streets):
        most = min(most, _MOST_PACKED)
    sampled = dealer.batches > 1 or dealer.runouts.sampled
    accuracy = max(accuracy, _SAMPLED_ACCURACY) if sampled else accuracy
    latest: _Check | None = None

    def check() -> _Check:
        nonlocal latest
        if not latest or latest.age != solver.age:
            latest = _Check(solver, job)
        return latest

    def measure() -> Solution:
        return check().solution(solver.age - began, accuracy)

    if solver.head_start and accuracy <= 0.5:  # Hardly any lifted solve is there sooner.
        first_check = 27
    # A light hand that has learned nothing hardly shows in the accuracy, and would act at random.
    check_at = 0 if began and not solver.has_new_hands else min(first_check, most)
    solver.has_new_hands = False
    while True:
        if (done := solver.age - began) in (check_at, most):
            if done == most or (check().of_pot <= accuracy and measure().converged):
                return measure()
            check_at = min(done + _iterations_to_go(solver, began, check().of_pot / accuracy), most)
        if done and after_each:
            after_each(measure)
        job.check()
        solver.iterate(job)


def _iterations_to_go(solver: Solver, began: int, times_too_high: float) -> int:
    """A check costs an iteration or two, so aim the next one just short of where the target should be met."""
    # A warm start converges as if it were young.
    age = solver.age if began > HEAD_START else solver.age - began + 3
    # A lifted solve starts lower and falls more slowly, and so steadily that a near aim can be exact.
    power, least, most = (0.85, 2, age) if solver.head_start else (0.38, 4, 2 * age + 5)
    return int(np.clip(age * (max(times_too_high, 1) ** power - 1), max(least, age // 20), most))
