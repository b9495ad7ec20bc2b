"""Random deals from weighted ranges, each as likely as the product of its hands' weights."""

from typing import NamedTuple

import numpy as np

from engine.base.arrays import Floats, Ints
from engine.cards.combos import HIGH_CARD, LOW_CARD
from engine.equity import dealing
from engine.equity.feasibility import card_discounts

_PILOT_DEALS, _PILOT_TRIES = 40, 8000


class Deals(NamedTuple):
    combos: Ints  # uint16[deal, player]
    cards: Ints  # [deal], as a set of `dealing`
    weights: Floats  # [deal]


def seeds(seed: int, batch: int) -> list[int]:
    """Two unrelated seeds, for the hands and for the boards of one batch."""
    words = np.random.SeedSequence([seed % 2**64, batch]).generate_state(2, np.uint64)
    return [int(word) >> 1 for word in words]


class Dealer:
    """Deals from [player, combo] weights that have no blocked combo and no empty range.

    Dealing each player from what the others left would favour the first. So all hands are drawn at
    once, and all drawn again after a clash. Where that hardly ever succeeds the ranges are `crowded`:
    hands are then drawn in turn after all, and each deal has a weight that takes the bias out.
    """

    def __init__(self, ranges: Floats) -> None:
        self._players = len(ranges)
        self._alias = dealing.alias_table(ranges)
        pilot = self._blank(_PILOT_DEALS)
        self.crowded = dealing.deal_at_once(0, self._alias, _PILOT_TRIES, *pilot[:2]) < _PILOT_DEALS
        if self.crowded:
            self._prepare_turns(ranges)

    def _prepare_turns(self, ranges: Floats) -> None:
        # Narrow ranges go first and contested cards are discounted, which keeps the weights even.
        self._order = np.argsort(np.count_nonzero(ranges, axis=1), kind="stable")
        discounts = card_discounts(ranges)[0]
        players, combos = (part.copy() for part in np.nonzero(ranges[self._order]))
        discount = discounts[HIGH_CARD[combos]] * discounts[LOW_CARD[combos]]
        tilted = ranges[self._order[players], combos] * discount
        tilted /= np.bincount(players, tilted)[players]
        undo = 1 / discount / np.bincount(players, tilted / discount)[players]
        self._turns = np.searchsorted(players, np.arange(self._players + 1)), combos, tilted, undo

    def _blank(self, count: int) -> Deals:
        return Deals(np.empty((count, self._players), np.uint16), np.empty(count, np.int64), np.ones(count))

    def deal(self, count: int, seed: int) -> Deals:
        deals = self._blank(count)
        if self.crowded:
            dealing.deal_in_turn(seed, *self._turns, *deals)
            deals.combos[:, self._order] = deals.combos.copy()
        else:
            dealing.deal_at_once(seed, self._alias, 2**62, deals.combos, deals.cards)
        return deals
