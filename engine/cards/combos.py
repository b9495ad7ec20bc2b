"""The 1,326 two-card combos, and the 169 cells of the grid that they fall into."""

from collections.abc import Iterable

import numpy as np

from engine.base.arrays import Bools, Ints
from engine.base.errors import InputError
from engine.cards.deck import RANKS, card_mask, card_text, parse_cards

COMBOS = 1326

# A combo's higher card comes first, which also spells a pair in the suit order s, h, d, c.
HIGH_CARD, LOW_CARD = np.tril_indices(52, -1)
COMBO_MASK = (1 << HIGH_CARD.astype(np.int64)) | (1 << LOW_CARD.astype(np.int64))

# A cell is 13 * row + column, aces first: pairs on the diagonal, suited hands above it.
_TOP, _KICKER = 12 - (HIGH_CARD >> 2), 12 - (LOW_CARD >> 2)
CELL_OF = np.where((HIGH_CARD & 3) == (LOW_CARD & 3), 13 * _TOP + _KICKER, 13 * _KICKER + _TOP)


def combo_of(first: int, second: int) -> int:
    high, low = max(first, second), min(first, second)
    return high * (high - 1) // 2 + low


def combo_cards(combo: int) -> tuple[int, int]:
    return int(HIGH_CARD[combo]), int(LOW_CARD[combo])


def combo_text(combo: int) -> str:
    return "".join(map(card_text, combo_cards(combo)))


def parse_combo(text: str) -> int:
    cards = parse_cards(text)
    if len(cards) != 2:
        raise InputError(f"a hand is two cards, such as KhQh, not {text!r}")
    return combo_of(*cards)


def unblocked(cards: Iterable[int]) -> Bools:
    """Which combos hold none of these cards."""
    free: Bools = COMBO_MASK & card_mask(cards) == 0
    return free


def board_masks(boards: Ints) -> Ints:
    """Each row of cards as one bit a card."""
    masks: Ints = (1 << boards.astype(np.int64)).sum(axis=1)
    return masks


def unblocked_on(boards: Ints, combos: Ints) -> Bools:
    """[board, combo]: which of `combos` each board leaves."""
    free: Bools = board_masks(boards)[:, None] & COMBO_MASK[combos] == 0
    return free


def cell_text(cell: int) -> str:
    row, column = divmod(cell, 13)
    ranks = RANKS[12 - min(row, column)] + RANKS[12 - max(row, column)]
    return ranks if row == column else ranks + ("s" if row < column else "o")


def cell_combos(cell: int) -> Ints:
    return np.flatnonzero(cell == CELL_OF)
