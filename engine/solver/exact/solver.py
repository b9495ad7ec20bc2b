"""A whole game's streets, and the iterations of discounted CFR over them.

Brown and Sandholm (2019), "Solving Imperfect-Information Games via Discounted Regret Minimization".
"""

import numpy as np

from engine.base.arrays import Floats
from engine.base.jobs import Job
from engine.base.memory import memory_for_work
from engine.scenario.game import Node
from engine.solver.exact.kernels import LEARN, Pass
from engine.solver.exact.layout import heads_up, runouts_to_solve
from engine.solver.exact.street import Street, Units
from engine.solver.exact.symmetry import Symmetry
from engine.tree.fixed import Strategies, seen_after
from engine.tree.leaves import Leaves, Showdown
from engine.tree.reach import Reach, weighed

# After t iterations, positive regrets keep t^ALPHA / (t^ALPHA + 1) of themselves, and the average strategy
# (t / (t + 1))^GAMMA. Negative regrets are halved, which is the paper's beta of 0.
ALPHA, GAMMA = 1.5, 5

COMPACT_FROM = 500_000_000  # regrets on the last street
# Percent of the pot. With only a few hands, the rounding of bytes can be exploited for half as much.
COMPACT_ACCURACY = 0.25

_LARGEST_VALUE = 4096  # leaves float16 room for regrets to add up, and nine digits' room for rare lines
_LEAST_WEIGHT = 1e-10  # of the heaviest hand's


def learning(age: int, head_start: int, gamma: float) -> Pass:
    known = age + head_start
    return Pass(LEARN, known**ALPHA / (known**ALPHA + 1), 1 - (age / (age + 1)) ** gamma)


class Solver:
    """Making one only lays the tree out, which says what it will cost. `allocate` takes the memory."""

    def __init__(self, leaves: Leaves, fixed: Strategies, accuracy: float = 0) -> None:
        self.leaves, self.dealer, self.fixed = leaves, leaves.dealer, fixed
        game = self.dealer.game
        self.solved = {node.line: node for node in game.decisions if node.line not in fixed}
        self.seats = sorted({node.table.seat for node in self.solved.values()})
        self.age = 0  # iterations, with those that a warm start counted for
        self.head_start = 0  # iterations that its first regrets count for, though no average holds them
        self.gamma = GAMMA
        self.has_new_hands = False  # that a warm start knew nothing of
        self.has_regrets = True  # not once it is opened only to be looked at
        never = set(_never_taken(game.root, self.dealer.ranges.weights, fixed))
        self.streets = [self._first_street(never)]
        while self.streets[-1].next:
            self.streets.append(self.streets[-1].next)
        self.cells, last = sum(street.cells for street in self.streets), self.streets[-1]
        if last.may_be_compact and last.numbers >= COMPACT_FROM:
            last.compact = accuracy >= COMPACT_ACCURACY or self.bytes_needed > memory_for_work()

    @property
    def bytes_needed(self) -> int:
        return sum(street.bytes_needed for street in self.streets)

    def _first_street(self, never: set[str]) -> Street:
        """Suits are merged only where the kernels settle every ending: other leaves need every board."""
        dealer, runouts = self.dealer, runouts_to_solve(self.dealer)
        merges = len(runouts.boards) > 1 and heads_up(dealer) and self.leaves.exact
        symmetry = Symmetry(dealer, runouts, self.fixed, merges=merges)
        return Street(self.leaves, symmetry, 0, [dealer.game.root], self.fixed, never)

    def allocate(self) -> None:
        dealer, first = self.dealer, self.streets[0]
        self.start = {seat: first.by_hand(1, 1, seat) for seat in dealer.ranges.seats}
        weights = list(dealer.ranges.weights)
        for seat, start in self.start.items():
            weights[seat] = np.maximum(weights[seat] / weights[seat].max(), _LEAST_WEIGHT)
            start[0, :, : weights[seat].size] = weights[seat]
        masses = {seat: dealer.pool(0, dealer.masses(0, seat, tuple(weights))) for seat in self.seats}
        self._mass = {seat: float(weighed(weights[seat], mass).sum()) for seat, mass in masses.items()}
        self.units = self._measure_stakes(max(float(mass.max()) for mass in masses.values()))
        for street in self.streets:
            street.allocate({seat: start.ravel() for seat, start in self.start.items()}, self.units)

    def iterate(self, job: Job) -> None:
        """Each player in turn learns against the others. Old regrets fade, and so do old strategies."""
        how = learning(self.age, self.head_start, self.gamma)
        for turn, seat in enumerate(self.seats):
            self.values(how, seat, self.seats[turn - 1], job)
        self.age += 1

    def ev(self, task: int, seat: int, job: Job) -> float:
        """Against the average strategies, from the seat's origin, in chips or prize money."""
        values = self.values(Pass(task), seat, -1, job).astype(float)
        return float((values * self.start[seat]).sum()) / self._mass[seat] / self.units.scale

    @property
    def shared_pot(self) -> float | None:
        """What the two players' EVs add up to, if that is the same however they play."""
        game, priced = self.dealer.game, any(street.tree.priced for street in self.streets)
        varies = game.scenario.rake or game.scenario.in_prizes or self.dealer.runouts.sampled or priced
        return (
            None if varies or len(self.seats) != 2 or not heads_up(self.dealer) else game.spot.table.in_play
        )

    def values(self, how: Pass, seat: int, averaging: int, job: Job) -> Floats:
        """One pass for a seat, from `start`. The `averaging` seat's strategy joins its average."""
        values, (*earlier, last), usual = self.streets[0].by_hand(1, 1, seat), self.streets, None
        if last.compact and how.blend:
            usual = self.start[last.rivals[seat]]
            for street in earlier:
                usual = street.usual_reach(last.rivals[seat], usual, job)
        compact = last.shares_pass(seat, self.age, usual)
        self.streets[0].walk(how, compact, seat, averaging, self.start, values, job)
        return values

    def _measure_stakes(self, mass: float) -> Units:
        """Sets `stake`, which exploitability is a share of, and `pot_worth`, in the same money."""
        game, dealer = self.dealer.game, self.dealer
        table, icm = game.spot.table, game.scenario.icm
        self.stake = self.pot_worth = table.in_play or 1.0
        origins, swing = dict.fromkeys(dealer.ranges.seats, 0.0), table.in_play + sum(table.stacks)
        if icm and icm.payouts:
            winners = np.eye(len(table.stacks), dtype=int)[dealer.ranges.seats]
            paid = [Showdown(dealer, end).payout(winners) for end in game.nodes.values() if not end.children]
            chips, values = np.vstack([each.chips for each in paid]), np.vstack([each.value for each in paid])
            swings = np.ptp(values, axis=0)[self.seats]
            per_chip = swings.sum() / (np.ptp(chips, axis=0)[self.seats].sum() or 1)
            self.stake = sum(icm.payouts) or 1.0
            self.pot_worth = min(float(per_chip * table.in_play), self.stake) or self.stake
            origins, swing = {seat: float(np.median(values[:, seat])) for seat in origins}, swings.max()
        return Units(origins, float(_LARGEST_VALUE / (swing * mass or 1)))


def _never_taken(node: Node, ranges: Reach, fixed: Strategies) -> list[str]:
    lines = []
    for index, child in enumerate(node.children):
        if child.children:
            after = seen_after(node, index, ranges, fixed)
            if after is ranges and node.spec.chooses_by != "best":
                lines.append(child.line)
            lines += _never_taken(child, after, fixed)
    return lines
