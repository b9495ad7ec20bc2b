"""Iterating until no player can gain much by deviating alone."""

import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

import numpy as np

from engine.base.errors import InputError
from engine.base.jobs import Job
from engine.scenario.game import Node
from engine.tree.dealer import Dealer
from engine.tree.fixed import Strategies, seen_after
from engine.tree.holdings import Reach, weighed
from engine.tree.size import trim
from engine.tree.solver.kernels import EXPLOIT, LEARN, SCORE, Pass
from engine.tree.solver.restart import Learned, learned_by, restart
from engine.tree.solver.street import Street
from engine.tree.solver.symmetry import Symmetry

MAX_BYTES = 4 * 2**30
_MOST_ITERATIONS = 50_000
_MOST_WITHOUT_GUARANTEE = 1_500
_SAMPLED_ACCURACY = 0.5  # Solving a sample more finely only fits its noise.
_FIRST_NEWS = 0.15  # seconds


@dataclass(frozen=True, eq=False)
class Solution:
    gains: Mapping[int, float]  # by seat: from a true best response, in percent of `stake`
    stake: float  # the chips in play at the root, or the prize pool
    iterations: int  # in this solve
    converged: bool
    bytes_used: int
    age: int  # iterations, with those that a restart counted for
    learned: Mapping[str, Learned] = field(repr=False)

    @property
    def exploitability(self) -> float:
        return sum(self.gains.values()) / len(self.gains)


class _Solver:
    def __init__(self, dealer: Dealer, fixed: Strategies, job: Job) -> None:
        game, self._fixed, self._job = dealer.game, fixed, job
        self.solved = {node.line for node in game.decisions if node.line not in fixed}
        self.seats = sorted({game.nodes[line].table.seat for line in self.solved})
        never = set(_never_taken(game.root, dealer.holdings.weights, fixed))
        self.streets = [Street(dealer, [game.root], fixed, never, Symmetry(dealer, fixed))]
        while self.streets[-1].next:
            self.streets.append(self.streets[-1].next)
        self.bytes_needed = sum(street.bytes_needed for street in self.streets)
        if self.bytes_needed > MAX_BYTES:
            size = f"{self.bytes_needed / 2**30:.1f} GB to solve, past the limit of {MAX_BYTES // 2**30}"
            raise InputError(f"needs {size}. {trim(game)}", "tree")
        for street in self.streets:
            street.allocate()

        weights = dealer.holdings.weights
        self._start = np.zeros((1, len(weights), 1, max(held.size for held in weights)))
        for seat, held in enumerate(weights):
            self._start[0, seat, :, : held.size] = held
        self._mass = {s: weighed(weights[s], dealer.masses(0, s, weights)).sum() for s in self.seats}
        icm = game.scenario.icm
        self.stake = (sum(icm.payouts) if icm and icm.payouts else game.spot.table.in_play) or 1.0

    def iterate(self, age: int) -> None:
        """Each player in turn learns against the others. Old regrets fade, and bad ones fade fastest."""
        keep = age**1.5 / (age**1.5 + 1), 0.3, (age / (age + 1)) ** 3
        for turn, seat in enumerate(self.seats):
            how = Pass(LEARN, seat, False, self.seats[turn - 1], *keep)
            self.streets[0].walk(how, self._start, self._job)

    def gains(self) -> dict[int, float]:
        return {
            seat: 100 * max(self._ev(EXPLOIT, seat) - self._ev(SCORE, seat), 0) / self.stake
            for seat in self.seats
        }

    def strategies(self) -> Strategies:
        nodes = [
            (street, node) for street in self.streets for node in street.stores if node.line in self.solved
        ]
        return {**self._fixed, **{node.line: street.strategy(node) for street, node in nodes}}

    def _ev(self, task: int, seat: int) -> float:
        values = self.streets[0].walk(Pass(task, seat, True, -1, 0.0, 0.0, 0.0), self._start, self._job)
        return float((values[0, 0] * self._start[0, seat, 0]).sum() / self._mass[seat])


def solve(
    dealer: Dealer,
    fixed: Strategies,
    accuracy: float,
    job: Job,
    previous: Solution | None = None,
    on_progress: Callable[[Strategies, Solution], None] | None = None,
) -> tuple[Strategies, Solution]:
    """Strategies for every decision that `fixed` lacks. When to stop never depends on the clock."""
    solver = _Solver(dealer, fixed, job)
    head_start = restart(solver.streets, solver.solved, previous.learned, previous.age) if previous else 0
    guaranteed = len(solver.seats) == 2 and not dealer.game.scenario.in_prizes
    most = _MOST_ITERATIONS if guaranteed and len(dealer.holdings.seats) == 2 else _MOST_WITHOUT_GUARANTEE
    accuracy = accuracy if dealer.exact else max(accuracy, _SAMPLED_ACCURACY)

    def measure(done: int) -> Solution:
        gains = solver.gains()
        converged = sum(gains.values()) / len(gains) <= accuracy
        learned = learned_by(solver.streets)
        return Solution(gains, solver.stake, done, converged, solver.bytes_needed, head_start + done, learned)

    check_at, news_at = 0 if head_start else 20, time.monotonic() + _FIRST_NEWS
    for done in range(most + 1):
        if done in (check_at, most):
            solution = measure(done)
            if solution.converged or done == most:
                break
            check_at = done + _iterations_to_go(solution, accuracy)
        if on_progress and done and time.monotonic() > news_at:
            began = time.monotonic()
            on_progress(solver.strategies(), measure(done))
            news_at = time.monotonic() + max(5 * (time.monotonic() - began), _FIRST_NEWS)
        job.check()
        solver.iterate(head_start + done)
    return solver.strategies(), solution


def _iterations_to_go(solution: Solution, accuracy: float) -> int:
    """A check costs two iterations, so aim the next one just short of where the target should be met."""
    restarted = solution.age != solution.iterations  # A restart converges as if it were young.
    age = solution.iterations + 3 if restarted else solution.age
    return int(
        np.clip(age * ((solution.exploitability / accuracy) ** 0.5 - 1), max(5, age // 15), 2 * age + 5)
    )


def _never_taken(node: Node, ranges: Reach, fixed: Strategies) -> list[str]:
    lines = []
    for index, child in enumerate(node.children):
        if child.children:
            after = seen_after(node, index, ranges, fixed)
            lines += [child.line] * (after is ranges and node.spec.chooses_by != "best")
            lines += _never_taken(child, after, fixed)
    return lines
