"""The deals that rollouts play: spread evenly through the ranges, or steady against small changes in them."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from engine.base.arrays import Floats, Ints
from engine.base.compiled import kernel
from engine.base.errors import InputError
from engine.cards.combos import COMBO_MASK, COMBOS, board_masks
from engine.cards.deck import Cards, card_mask
from engine.equity.urn import CERTAIN, STRIDE, Urn, scrambled, stirred
from engine.opponents.pool.hands import STRENGTH, Lookups, hand_features, lookups, showdown_strength

NO_HAND = -1
CANNOT_BE_DEALT = "these ranges cannot be dealt together: they need the same cards"
# A low-discrepancy sequence (Roberts, 2018) over two hands, the next two cards and the first reply.
_STEPS = 1 / 1.1347241384015194 ** np.arange(1, 6)
_GOLDEN = 0.6180339887498949
_DECK = Urn(1 << np.arange(52), np.ones(52))
_MOST_TRIES = 2**28  # at a hand, over all deals: about a second
_FEWEST_DEALS = 32


class RolloutDeals(NamedTuple):
    boards: Ints  # [deal, 5]
    hands: Ints  # [deal, seat]
    strengths: Ints  # [deal, seat] at a showdown
    luck: Floats  # [deal]: for the first reply
    keys: Ints  # [deal]: for all other luck

    def first(self, count: int) -> "RolloutDeals":
        return RolloutDeals._make(part[:count] for part in self)


class Shoe:
    """Deals from ranges, which are [row, combo] by seat, or None for a seat that is out.

    `boards` is [row, card]. Hands are drawn in turn from the cards left, the narrowest range first.
    """

    def __init__(self, boards: Ints, dead: Cards, ranges: Sequence[Floats | None], seed: int) -> None:
        self._boards, self._gone = boards, board_masks(boards) | card_mask(dead)
        self._seats, self._seed = len(ranges), seed
        held = {seat: weights for seat, weights in enumerate(ranges) if weights is not None}
        order = sorted(held, key=lambda seat: (held[seat].sum() / (held[seat].max() or 1), seat))
        # In order of strength, so that even steps through a range meet every kind of hand.
        self._combos = np.argsort(hand_features(boards[:1], np.arange(COMBOS))[:, STRENGTH], kind="stable")
        self._urns = {seat: Urn(COMBO_MASK[self._combos], held[seat][:, self._combos]) for seat in order}
        self._unknown = [seat for seat in order if np.count_nonzero(held[seat].any(axis=0)) > 1]
        self._rows = np.prod([weights.sum(axis=1) for weights in held.values()], axis=0).cumsum()
        self._shift = np.random.default_rng(seed).random(len(_STEPS))

    def deal(self, first: int, count: int) -> RolloutDeals:
        """The same call always gives the same deals."""
        numbers, random = np.arange(first, first + count), np.random.default_rng([self._seed, first, 1])
        even = self._shift[:, None] + _STEPS[:, None] * numbers
        even -= np.floor(even)
        rows = np.zeros(count, np.int64)
        if len(self._rows) > 1:
            rows = self._rows[:-1].searchsorted(numbers * _GOLDEN % 1 * self._rows[-1], side="right")
        used, hands = self._gone[rows], np.full((count, self._seats), NO_HAND)
        by_seat = dict(zip(self._unknown, even[:2], strict=False))
        for seat, urn in self._urns.items():
            luck = by_seat[seat] if seat in by_seat else random.random(count)
            hands[:, seat] = self._combos[urn.draw(luck, used, rows)]
        boards, on_board = np.empty((count, 5), np.int64), self._boards.shape[1]
        boards[:, :on_board] = self._boards[rows]
        for at in range(5 - on_board):
            boards[:, on_board + at] = _DECK.draw(even[2 + at] if at < 2 else random.random(count), used)
        keys = random.integers(2**62, size=count)
        return RolloutDeals(boards, hands, _show_down(lookups(), boards, hands), even[4], keys)


def steady_deals(
    board: Cards,
    dead: Cards,
    hero: int,
    combo: int,
    ranges: Mapping[int, Floats],
    seats: int,
    seed: int,
    count: int,
) -> RolloutDeals:
    """Independent deals for one known hand, true to the ranges. Fewer, if those seldom fit together.

    Each deal has luck of its own, and takes or refuses each hand by that hand's weight alone. So a change of
    a millionth in the weights changes a millionth of the deals, where a running total would move far more.
    """
    gone = card_mask(board + dead) | int(COMBO_MASK[combo])
    rivals, weights = (
        sorted(ranges),
        np.array([ranges[seat] for seat in sorted(ranges)]) * (COMBO_MASK & gone == 0),
    )
    boards, held = np.zeros((count, 5), np.int64), np.zeros((count, len(rivals)), np.int64)
    boards[:, : len(board)], keys = board, np.zeros(count, np.int64)
    chances = weights / weights.max(axis=1, keepdims=True).clip(1e-300)
    count = _deal_by_refusal(chances, gone, seed, len(board), boards, held, keys)
    if count < _FEWEST_DEALS:
        raise InputError(CANNOT_BE_DEALT)
    hands = np.full((count, seats), NO_HAND)
    hands[:, rivals], hands[:, hero] = held[:count], combo
    boards, keys = boards[:count], keys[:count]
    return RolloutDeals(boards, hands, _show_down(lookups(), boards, hands), keys / CERTAIN, keys)


@kernel
def _deal_by_refusal(
    chances: Floats, gone: int, seed: int, known: int, boards: Ints, held: Ints, keys: Ints
) -> int:
    tries = 0
    for deal in range(len(keys)):
        keys[deal] = scrambled((seed << 20) + deal)
        stream, seat, used = np.uint64(keys[deal]), 0, gone
        while seat < len(chances):
            stream, tries = stream + STRIDE, tries + 1
            luck = stirred(stream)
            combo = (luck >> 26) * COMBOS >> 26
            if luck & 2**26 - 1 < chances[seat, combo] * 2**26:
                held[deal, seat] = combo
                # Drawing only the last hand again would favour those who are dealt first.
                seat, used = (0, gone) if used & COMBO_MASK[combo] else (seat + 1, used | COMBO_MASK[combo])
            if tries > _MOST_TRIES:
                return deal
        at = known
        while at < 5:
            stream += STRIDE
            boards[deal, at] = card = stirred(stream) * 52 >> 52
            at, used = at + (~used >> card & 1), used | 1 << card
    return len(keys)


@kernel
def _show_down(looks: Lookups, boards: Ints, hands: Ints) -> Ints:
    strengths = np.zeros_like(hands)
    for deal in range(len(boards)):
        state = suits = 0
        for at in range(5):
            card = boards[deal, at]
            state, suits = looks.after[state, card >> 2], suits | 1 << (card >> 2) + 16 * (card & 3)
        for seat in range(hands.shape[1]):
            if hands[deal, seat] != NO_HAND:
                strengths[deal, seat] = showdown_strength(looks, state, suits, hands[deal, seat])
    return strengths
