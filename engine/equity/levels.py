"""Every combo's level on a complete board: its strength, renumbered from 1 with few gaps.

A board has at most 147 levels, so hands can be summed by level and never need sorting.
Level 0 means that the board or a dead card blocks the combo.
"""

from dataclasses import dataclass
from functools import cache
from itertools import combinations

import numpy as np

from engine.base.arrays import Ints
from engine.base.compiled import inlined, kernel
from engine.cards.combos import COMBO_MASK, COMBOS, board_masks
from engine.cards.deck import Cards, card_mask
from engine.cards.evaluator import read_boards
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


@inlined
def _bits_set(word: np.uint64) -> np.uint64:
    """Compiles to one instruction where there is one."""
    word -= word >> np.uint64(1) & np.uint64(0x5555555555555555)
    word = (word & np.uint64(0x3333333333333333)) + (word >> np.uint64(2) & np.uint64(0x3333333333333333))
    word = word + (word >> np.uint64(4)) & np.uint64(0x0F0F0F0F0F0F0F0F)
    return word * np.uint64(0x0101010101010101) >> np.uint64(56)


@kernel
def _fill_levels(states: Ints, suits: Ints, bits: Ints, holding: Ints, flush: Ints, levels: Ints) -> None:
    strengths, level_of = np.empty(len(KIND_BITS), np.uint64), np.empty(len(KIND_BITS), np.uint8)
    seen = np.empty(STRENGTHS // 64 + 1, np.uint64)  # One bit for each strength.
    before = np.empty(len(seen), np.uint64)
    one, six, low_six = np.uint64(1), np.uint64(6), np.uint64(63)
    for board in range(len(states)):
        wet = _bits_set(np.uint64(bits[board])) >= 3
        kinds, kind_of = (len(KIND_BITS), KIND_OF[suits[board]]) if wet else (RANK_PAIRS, RANK_PAIR)
        seen[:] = 0
        for kind in range(kinds):
            plain = holding[states[board], KIND_RANKS[kind]]
            strengths[kind] = max(plain, flush[bits[board] | KIND_BITS[kind]])
            seen[strengths[kind] >> six] |= one << (strengths[kind] & low_six)
        count = np.uint64(0)
        for word in range(len(seen)):
            before[word] = count
            count += _bits_set(seen[word])
        for kind in range(kinds):
            place, above = strengths[kind] >> six, low_six - (strengths[kind] & low_six)
            level_of[kind] = before[place] + _bits_set(seen[place] << above)
        row = levels[board]
        for combo in range(COMBOS):
            row[combo] = level_of[kind_of[combo]]
