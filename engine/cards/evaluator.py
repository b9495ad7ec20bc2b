"""How strong a hand is: 1 for seven high, up to 7,462 for a royal flush."""

from bisect import bisect_left
from collections.abc import Iterable
from enum import IntEnum
from itertools import accumulate

import numpy as np

from engine.base.arrays import Ints
from engine.cards.combos import unblocked_on
from engine.cards.tables import CARD_BITS, RANK_PAIR, SUITED_BITS, tables


class Category(IntEnum):
    HIGH_CARD = 0
    PAIR = 1
    TWO_PAIR = 2
    TRIPS = 3
    STRAIGHT = 4
    FLUSH = 5
    FULL_HOUSE = 6
    QUADS = 7
    STRAIGHT_FLUSH = 8


# The strength of the best hand in each category.
CATEGORY_TOPS = tuple(accumulate((1277, 2860, 858, 858, 10, 1277, 156, 156, 10)))


def strength(cards: Iterable[int]) -> int:
    """The strength of the best five among five to seven cards."""
    after, plain, _, flush = tables()
    state, suits = 0, [0, 0, 0, 0]
    for card in map(int, cards):
        state = after[state, card >> 2]
        suits[card & 3] |= 1 << (card >> 2)
    return int(max(plain[state], flush[max(suits, key=int.bit_count)]))


def category_of(strength: int) -> Category:
    return Category(bisect_left(CATEGORY_TOPS, strength))


def read_boards(boards: Ints) -> tuple[Ints, Ints, Ints]:
    """Each board's state in the tables, its longest suit, and its ranks in that suit as bits."""
    after = tables().after
    states = np.zeros(len(boards), np.uint32)
    for cards in boards.T:
        states = after[states, cards >> 2]
    bits = CARD_BITS[:, boards].sum(axis=2, dtype=np.uint16)
    suits = np.bitwise_count(bits).argmax(axis=0)
    return states, suits, bits[suits, np.arange(len(boards))]


def rank_boards(boards: Ints, combos: Ints) -> Ints:
    """The strength of each combo on each board of three to five cards; 0 where they share a card."""
    states, suits, bits = read_boards(boards)
    strengths: Ints = tables().holding[states].take(RANK_PAIR[combos], axis=1)
    wet = np.flatnonzero(np.bitwise_count(bits) >= 3)
    flushes = tables().flush.take(bits[wet, None] | SUITED_BITS[:, combos][suits[wet]])
    strengths[wet] = np.maximum(strengths[wet], flushes)
    strengths *= unblocked_on(boards, combos)
    return strengths
