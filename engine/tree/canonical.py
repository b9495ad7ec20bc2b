"""One form for cases that differ only in the names of suits, the order of cards or the unit of amounts.

Whatever is seeded, sorted or cached after this gives them all the same figures.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from engine.base.arrays import Floats, Ints
from engine.cards.deck import Cards
from engine.cards.symmetry import RENAMED_CARDS, renamed_combos

_NOISE = 1e-5  # of a range's largest weight: well above what single precision leaves


class Renaming(NamedTuple):
    """What each card and each combo becomes. `figures[..., renaming.combos]` has the old names again."""

    cards: Ints
    combos: Ints

    def group(self, cards: Cards) -> Cards:
        """Cards whose order means nothing."""
        return tuple(sorted(self.cards[list(cards)].tolist()))

    def board(self, board: Cards) -> Cards:
        return self.group(board[:3]) + tuple(self.cards[list(board[3:])].tolist())

    def weights(self, weights: Floats) -> Floats:
        """[..., combo]"""
        renamed = np.empty_like(weights)
        renamed[..., self.combos] = weights
        return renamed


def canonical_renaming(board: Cards, *groups: Cards, ranges: Sequence[Floats] = ()) -> Renaming:
    """The board decides first, then each group in turn, such as a hand or the dead cards, then the ranges.

    >>> canonical_renaming((51, 2, 7)).board((51, 2, 7)), canonical_renaming((4, 48, 1)).board((4, 48, 1))
    ((0, 5, 49), (0, 5, 49))
    """
    renamings = list(map(Renaming, RENAMED_CARDS, renamed_combos()))
    keys = [(each.board(board), *map(each.group, groups)) for each in renamings]
    least = min(keys)
    best, *ties = (each for each, key in zip(renamings, keys, strict=True) if key == least)
    for other in ties:
        if _comes_first(other, best, ranges):
            best = other
    return best


def in_units(amounts: ArrayLike, unit: float) -> Floats:
    """Cut to eleven digits, so that cents and dollars give the very same numbers and so break ties alike."""
    digits, powers = np.frexp(np.divide(amounts, unit))
    return np.asarray(np.ldexp(np.round(digits * 2**36), powers - 36))


def _comes_first(one: Renaming, other: Renaming, ranges: Sequence[Floats]) -> bool:
    """By the first weight in which they really differ."""
    for weights in ranges:
        gaps = one.weights(weights) - other.weights(weights)
        real = gaps[abs(gaps) > _NOISE * weights.max()]
        if len(real):
            return bool(real[0] < 0)
    return False
