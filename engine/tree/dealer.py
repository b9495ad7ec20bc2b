"""A dealer knows the cards: how much weight each hand meets, and what it wins from given payoffs.

Tree walks know nothing else about cards, so typed, exact and sampled scenarios share them.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Literal, NamedTuple

import numpy as np

from engine.base.arrays import Floats, Ints
from engine.scenario.game import Game, Node
from engine.table.settlement import Payoffs
from engine.tree.reach import Reach, StartingRanges
from engine.tree.runouts import RunoutTree

Payout = Callable[[Ints], Payoffs]  # for each row of hand strengths by seat


class Measure(NamedTuple):
    """One seat's figure from `Payoffs`."""

    seat: int
    kind: Literal["value", "chips", "busted"] = "value"

    def of(self, payoffs: Payoffs) -> Floats:
        column: Floats = getattr(payoffs, self.kind)[:, self.seat]
        return column


class Dealer(ABC):
    """Results are [row, hand] for one seat's hands, summed over the other seats' hands by their reach.

    A sampling dealer keeps independent samples in rows of their own, which is where errors come from.
    """

    batches = 1  # rows for each board

    def __init__(self, game: Game, ranges: StartingRanges, runouts: RunoutTree) -> None:
        self.game, self.ranges, self.runouts = game, ranges, runouts

    @abstractmethod
    def masses(self, depth: int, seat: int, reach: Reach) -> Floats:
        """The weight of the opposing deals that each hand can meet."""

    @abstractmethod
    def showdown(
        self, end: Node, seat: int, reach: Reach, payout: Payout, measure: Measure, mass: Floats | None
    ) -> Floats:
        """The same sum with each deal times its payoff. `mass` is `masses()`, if the caller has it."""

    def card_chance(self, depth: int) -> float:
        """What one row counts for in the row that it continues."""
        return 1.0

    def knowing(self, ranges: StartingRanges) -> "Dealer":
        """A dealer for the same hands with other weights."""
        return self

    @property
    def samples_deals(self) -> bool:
        return self.batches > 1 or self.runouts.sampled

    @property
    def worth_threads(self) -> bool:
        """The arrays are so long that NumPy, which releases the GIL, takes nearly all the time."""
        hands = sum(map(len, self.ranges.combos))
        return self.batches > 1 or len(self.runouts.boards[-1]) * hands > 50_000

    def level(self, depth: int) -> int:
        """The depth whose boards are the rows. Before a sampled deal, each sample already has its row."""
        return max(depth, self.runouts.sampled)

    def lift(self, depth: int, values: Floats) -> Floats:
        """From the rows after a deal to the rows before it."""
        if self.level(depth - 1) == depth:
            return values
        hands = values.shape[1]
        runs = values.reshape(len(self.runouts.boards[depth - 1]), -1, self.batches, hands)
        lifted: Floats = runs.sum(axis=1).reshape(-1, hands) * self.card_chance(depth)
        return lifted

    def pool(self, depth: int, values: Floats) -> Floats:
        """One row for each board: all that a player can tell apart."""
        boards = len(self.runouts.boards[depth])
        return values if len(values) == boards else values.reshape(boards, -1, *values.shape[1:]).sum(axis=1)

    def by_sample(self, sums: Floats) -> Floats:
        """A figure for each row, added up within each independent sample."""
        sampled = self.runouts.sampled
        samples = (
            sums.reshape(len(self.runouts.boards[1]), -1) if sampled else sums.reshape(-1, self.batches).T
        )
        return np.asarray(samples.sum(axis=1))
