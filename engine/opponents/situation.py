"""All that a policy may know at a decision: the betting so far, the cards out, and the ranges."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from engine.base.arrays import Floats, Ints
from engine.base.jobs import Job
from engine.cards.combos import unblocked_on
from engine.cards.deck import Cards
from engine.scenario.model import Decision, Scenario
from engine.scenario.spot import Move
from engine.table.betting import Table


@dataclass(frozen=True, eq=False)
class Situation:
    """One decision on every board that it can meet. Arrays are [board, hand].

    An array may have fewer rows than there are boards: each row then stands for an equal run of them.
    """

    scenario: Scenario
    place: str  # the decision's line, or its history entry's address, for messages
    decision: Decision
    options: tuple[Move, ...]  # one for each of `decision.actions`
    past: tuple[Move, ...]  # every earlier action, the history included
    boards: Ints  # [board, card]: only the cards that have come
    dealt: int  # how many of those came after the root
    dead: Cards
    combos: Sequence[Ints]  # by seat: the hands that it can hold, none if it has no range
    ranges: Sequence[Floats]  # by seat: their weights, narrowed by every earlier decision but `best` ones
    job: Job

    @property
    def table(self) -> Table:
        return self.options[0].before

    @property
    def seat(self) -> int:
        return self.table.seat

    @property
    def hands(self) -> Ints:
        """The actor's combos."""
        return self.combos[self.seat]

    @property
    def opponents(self) -> list[tuple[Ints, Floats]]:
        """The combos and weights of everyone else still in, apart from those with no range."""
        seats = [seat for seat in self.table.contenders if seat != self.seat and len(self.combos[seat])]
        return [(self.combos[seat], self.ranges[seat]) for seat in seats]

    @cached_property
    def held(self) -> Floats:
        """The actor's range on each board, without the hands that the board blocks."""
        weights = self.ranges[self.seat]
        on_each: Floats = np.repeat(weights, len(self.boards) // len(weights), axis=0)
        return on_each * unblocked_on(self.boards, self.hands)

    @cached_property
    def equities(self) -> Floats:
        """Each of the actor's hands against the opponents' ranges; NaN where it cannot be dealt."""
        from engine.equity.by_hand import hand_equities  # Loads numba, which typed scenarios never need.

        return hand_equities(self.boards, self.dead, self.hands, self.opponents, self.job)

    def on_one_board(self, row: int) -> "Situation":
        """The same decision on just one of its boards."""
        ranges = [weights[[row * len(weights) // len(self.boards)]] for weights in self.ranges]
        return replace(self, boards=self.boards[[row]], ranges=ranges)
