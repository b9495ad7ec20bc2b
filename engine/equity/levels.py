"""Every combo's level on a complete board: its strength, renumbered from 1 with few gaps.

A board has at most 147 levels, so hands can be summed by level and never need sorting.
Level 0 means that the board or a dead card blocks the combo.
"""

from dataclasses import dataclass
from functools import cache
from itertools import combinations

import numpy as np

from engine.base.arrays import Ints
from engine.base.compiled import kernel
from engine.cards.combos import COMBO_MASK, COMBOS
from engine.cards.deck import Cards, card_mask
from engine.cards.evaluator import board_masks, read_boards
from engine.cards.tables import RANK_PAIR, RANK_PAIRS, STRENGTHS, SUITED_BITS, tables
from engine.equity.store import STORE

MOST_LEVELS = 148

_WITH_CARD = np.array([np.flatnonzero(COMBO_MASK >> card & 1) for card in range(52)], np.uint16)

# Once the suit that could make a flush is known, combos are alike if their ranks and their cards in
# that suit are. The 91 kinds with no such card come first, in the order of RANK_PAIR.
_KEYS, _KINDS = np.unique(SUITED_BITS.astype(np.int64) * RANK_PAIRS + RANK_PAIR, return_inverse=True)
KIND_OF = _KINDS.reshape(4, COMBOS).astype(np.uint16)
KIND_BITS, KIND_RANKS = (part.astype(np.uint16) for part in np.divmod(_KEYS, RANK_PAIRS))


@dataclass(frozen=True)
class Runouts:
    """The complete boards that can follow each of some unfinished ones."""

    levels: Ints  # uint8[complete board, combo]
    of_row: Ints  # uint32[row, runout]: which complete board

    @property
    def nbytes(self) -> int:
        return self.levels.nbytes + 2 * self.of_row.nbytes  # The key is about as large as `of_row`.


def runouts(boards: Ints, dead: Cards) -> Runouts:
    """The levels on every completion of these boards of three to five cards, kept for the next caller."""
    masks = board_masks(boards)
    return STORE.get(("runouts", masks.tobytes(), dead), lambda: _complete(boards, masks, dead))


def _complete(boards: Ints, masks: Ints, dead: Cards) -> Runouts:
    rows, dealt = boards.shape
    free = np.nonzero(((masks | card_mask(dead))[:, None] >> np.arange(52)) & 1 == 0)[1].reshape(rows, -1)
    coming = free[:, _choices(free.shape[1], 5 - dealt)]
    complete = np.concatenate([np.repeat(boards[:, None], coming.shape[1], 1), coming], 2).reshape(-1, 5)
    distinct, first, of_row = np.unique(board_masks(complete), return_index=True, return_inverse=True)
    # A flop, its 49 turns and their 2,352 rivers all come to the same 1,176 boards.
    levels = STORE.get(("levels", distinct.tobytes(), dead), lambda: board_levels(complete[first], dead))
    return Runouts(levels, of_row.reshape(rows, -1).astype(np.uint32))


@cache
def _choices(cards: int, coming: int) -> Ints:
    return np.array(list(combinations(range(cards), coming)), np.intp)


def board_levels(boards: Ints, dead: Cards) -> Ints:
    """uint8[board, combo] for complete boards."""
    levels = np.empty((len(boards), COMBOS), np.uint8)
    _fill_levels(*read_boards(boards), tables().holding, tables().flush, levels)
    _block(_with_dead(boards, dead), levels)
    return levels


def open_combos(boards: Ints, dead: Cards) -> Ints:
    """uint8[board, combo]: levels as if all hands tied, for boards of any length."""

    def make() -> Ints:
        levels = np.ones((len(boards), COMBOS), np.uint8)
        _block(_with_dead(boards, dead), levels)
        return levels

    return STORE.get(("open", board_masks(boards).tobytes(), dead), make)


def _with_dead(boards: Ints, dead: Cards) -> Ints:
    cards = np.empty((len(boards), boards.shape[1] + len(dead)), np.uint8)
    cards[:, : boards.shape[1]], cards[:, boards.shape[1] :] = boards, dead
    return cards


@kernel
def _block(cards: Ints, levels: Ints) -> None:
    for board in range(len(cards)):
        for card in cards[board]:
            for combo in _WITH_CARD[card]:
                levels[board, combo] = 0


@kernel
def _fill_levels(states: Ints, suits: Ints, bits: Ints, holding: Ints, flush: Ints, levels: Ints) -> None:
    strengths = np.empty(len(KIND_BITS), np.uint16)
    level_of = np.empty(len(KIND_BITS), np.uint8)
    seen = np.empty(STRENGTHS // 8 + 1, np.uint8)  # One bit for each strength.
    before = np.empty(len(seen), np.uint8)
    for board in range(len(states)):
        seen[:] = 0
        for kind in range(len(strengths)):
            plain = holding[states[board], KIND_RANKS[kind]]
            strengths[kind] = max(plain, flush[bits[board] | KIND_BITS[kind]])
            seen[strengths[kind] >> 3] |= 1 << (strengths[kind] & 7)
        count = 0
        for byte in range(len(seen)):
            before[byte] = count
            count += _BITS_SET[seen[byte]]
        for kind in range(len(strengths)):
            byte, up_to = strengths[kind] >> 3, (2 << (strengths[kind] & 7)) - 1
            level_of[kind] = before[byte] + _BITS_SET[seen[byte] & up_to]
        kinds, row = KIND_OF[suits[board]], levels[board]
        for combo in range(COMBOS):
            row[combo] = level_of[kinds[combo]]


_BITS_SET = np.bitwise_count(np.arange(256, dtype=np.uint8))
