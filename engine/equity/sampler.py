"""Random deals from weighted ranges, each as likely as the product of its hands' weights."""

from typing import NamedTuple

import numpy as np

from engine.base.arrays import Floats, Ints
from engine.cards.combos import HIGH_CARD, LOW_CARD
from engine.cards.deck import Cards
from engine.cards.tables import tables
from engine.equity import dealing, playing
from engine.equity.urn import Urn

_PILOT_DEALS, _PILOT_BLOCKS = 40, 8
_ROUND, _MOST_THINNING = 1024, 100


class Deals(NamedTuple):
    combos: Ints  # uint16[deal, player]
    cards: Ints  # [deal], as a set of `dealing`
    weights: Floats  # [deal]


class Played(NamedTuple):
    deals: Deals
    boards: tuple[Ints, Ints]  # Each deal's complete board, as `dealing.run_out` gives it.
    winners: Ints  # [deal], one bit for each player
    best: Ints  # [deal], the winners' strength


class Sampler:
    """Deals from [player, combo] weights that have no blocked combo and no empty range.

    Dealing each player from what the others left would favour the first. So all hands are drawn at
    once, and all drawn again after a clash. Where that hardly ever succeeds the ranges are `crowded`:
    hands are then drawn in turn after all, and each deal has a weight that takes the bias out.
    """

    def __init__(self, ranges: Floats) -> None:
        self._players = len(ranges)
        self._alias = dealing.alias_table(ranges)
        pilot = self._blank(_PILOT_DEALS)
        self.crowded = dealing.deal_at_once(0, self._alias, _PILOT_BLOCKS, *pilot[:2]) < _PILOT_DEALS
        if self.crowded:
            self._prepare_turns(ranges)

    def _prepare_turns(self, ranges: Floats) -> None:
        # Narrow ranges go first and contested cards are discounted, which keeps the weights even.
        discounts, self._turns = _card_discounts(ranges), []
        for player in np.argsort(np.count_nonzero(ranges, axis=1), kind="stable"):
            combos = np.flatnonzero(ranges[player])
            weights = ranges[player, combos] / ranges[player].sum()
            discount = discounts[HIGH_CARD[combos]] * discounts[LOW_CARD[combos]]
            self._turns.append((player, combos, Urn(dealing.COMBO_SET[combos], weights * discount), discount))
        pilot = self._in_turn(4 * _ROUND, np.random.default_rng(0)).weights
        typical = float(np.average(pilot, weights=pilot)) if pilot.any() else 0.0
        self._full_weight = min(typical, _MOST_THINNING * float(pilot.mean()))

    def _blank(self, count: int) -> Deals:
        return Deals(np.empty((count, self._players), np.uint16), np.empty(count, np.int64), np.ones(count))

    def deal(self, count: int, seed: int) -> Deals:
        if self.crowded:
            return self._thinned(count, seed)
        deals = self._blank(count)
        dealing.deal_at_once(seed, self._alias, 2**62, deals.combos, deals.cards)
        return deals

    def _in_turn(self, count: int, random: np.random.Generator) -> Deals:
        deals = self._blank(count)
        deals.cards[:] = 0
        for player, combos, urn, discount in self._turns:
            left, hands = urn.left(deals.cards), urn.draw(random.random(count), deals.cards)
            deals.combos[:, player] = combos[hands]
            deals.weights[:] *= left / discount[hands]
        return deals

    def _thinned(self, count: int, seed: int) -> Deals:
        """Keep a light deal only in proportion to its weight, so that no few heavy ones sway a sample."""
        random, parts, kept = np.random.default_rng(seed), [], 0
        while kept < count:
            deals = self._in_turn(_ROUND, random)
            keep = deals.weights >= self._full_weight * random.random(_ROUND)
            weights = np.maximum(deals.weights[keep], self._full_weight) / (self._full_weight or 1)
            parts.append((deals.combos[keep], deals.cards[keep], weights))
            kept += len(weights)
        combos, cards, weights = (np.concatenate(part)[:count] for part in zip(*parts, strict=True))
        return Deals(combos, cards, weights)

    def play(self, count: int, board: Cards, dead: Cards, seed: int, batch: int, showing: int = 9) -> Played:
        """Deal, run out the board, and show down the first `showing` hands. No two batches are alike."""
        words = np.random.SeedSequence([batch, seed % 2**64]).generate_state(2, np.uint64)
        for_hands, for_boards = (int(word) >> 1 for word in words)
        deals, start = self.deal(count, for_hands), dealing.board_of(board)
        after, _, holding, flush = tables()
        boards = dealing.run_out(
            for_boards, start, 5 - len(board), dealing.card_set(dead), deals.cards, after
        )
        shown = np.ascontiguousarray(deals.combos[:, :showing])
        return Played(deals, boards, *playing.show_down(*boards, shown, holding, flush))


def _card_discounts(ranges: Floats) -> Floats:
    """Discount each card until independent draws from the ranges use it at most once on average."""
    discounts = np.ones(52)
    for _ in range(200):
        tilted = ranges * (discounts[HIGH_CARD] * discounts[LOW_CARD])
        drawn = (tilted / tilted.sum(axis=1, keepdims=True)).sum(axis=0)
        demand = np.bincount(HIGH_CARD, drawn, 52) + np.bincount(LOW_CARD, drawn, 52)
        before, discounts = discounts, np.clip(discounts / np.sqrt(np.maximum(demand, 1e-9)), 1e-60, 1)
        if np.abs(discounts / before - 1).max() < 1e-3:
            break
    return discounts
