"""The combos that one term of range text names: `AKs`, `22+`, `A5s-A2s`, `AhKh`, `15%`."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from engine.base.arrays import Ints
from engine.base.errors import InputError
from engine.cards.combos import COMBOS, cell_combos, combo_of
from engine.cards.deck import RANKS, SUITS
from engine.ranges.order import cells_between
from engine.ranges.terms import NUMBER, Piece, RangeError, leading_share, read_terms

ACE = 12
CELL_COMBOS = tuple(cell_combos(cell) for cell in range(169))
BAND = rf"(?:({NUMBER}) *%? *- *)?({NUMBER}) *%"

_RANK = r"([2-9tjqka])"
_SHAPE = re.compile(rf"{_RANK}{_RANK}([so]?)")
_COMBO = re.compile(rf"{_RANK}([cdhs]){_RANK}([cdhs])")
_ANY_KICKER = re.compile(rf"{_RANK}[x*]([so]?)(\+?)")
_ONE_SUIT = re.compile(rf"{_RANK}([cdhs]){_RANK}")
_EVERYTHING = ("random", "any", "all", "xx", "**")


class Shape(NamedTuple):
    """Two ranks, and `s`, `o` or nothing for both."""

    top: int
    kicker: int
    suits: str

    def cells(self) -> list[int]:
        row, column = ACE - self.top, ACE - self.kicker
        suited, offsuit = 13 * row + column, 13 * column + row
        if row == column:
            return [suited]
        return {"s": [suited], "o": [offsuit], "": [suited, offsuit]}[self.suits]

    def __str__(self) -> str:
        return RANKS[self.top] + RANKS[self.kicker] + self.suits


# The hands that a run can span, highest first: the pairs, and each top card suited and offsuit.
ROWS = [[Shape(rank, rank, "") for rank in range(ACE, -1, -1)]] + [
    [Shape(top, kicker, suits) for kicker in range(top - 1, -1, -1)]
    for suits in "so"
    for top in range(ACE, 0, -1)
]


def range_terms(text: str, phrases: re.Pattern[str] | None = None) -> Iterator[tuple[Piece, float]]:
    """`read_terms`, less a percentage at the start that only gives the size of the list after it.

    Push-fold tools export a range as `21.3%, 22+ A2s+ ...`. Any other percentage means the best hands.
    """
    if share := leading_share(text):
        percent, unit, rest = share
        weights = np.zeros(COMBOS)
        try:
            for term, weight in read_terms(text, at=rest):
                weights[named_combos(term)] = weight
        except RangeError:
            weights[:] = 0  # The whole text's own reading says what is wrong, if anything is.
        gap, best = abs(100 * weights.sum() / COMBOS - percent), _of_cells(cells_between(0, percent / 100))
        # `10%, 22+, A2s+` is as wide as its list by chance, so a rough figure needs more of a likeness.
        alike = gap <= 0.5 and weights[best].sum() >= 0.7 * len(best)
        if weights.any() and (alike or gap <= unit < 1):
            return read_terms(text, phrases, rest)
    return read_terms(text, phrases)


def named_combos(term: Piece) -> Ints:
    try:
        return _combos(term.words.replace(" ", ""))
    except InputError as error:
        raise term.fault(error.cause) from None


def read_band(low: str | None, high: str) -> tuple[float, float]:
    """The two groups that `BAND` matched, as shares in rising order."""
    shares = sorted((float(low or 0) / 100, float(high) / 100))
    if shares[1] > 1:
        raise InputError("is more than 100%")
    return shares[0], shares[1]


@lru_cache(maxsize=4096)
def _combos(words: str) -> Ints:
    if words in _EVERYTHING:
        return np.arange(COMBOS)
    if band := re.fullmatch(BAND, words, re.ASCII):
        return _of_cells(cells_between(*read_band(band[1], band[2])))
    words = words.replace("10", "t")
    if combo := _COMBO.fullmatch(words):
        first, second = (4 * _rank(combo[at]) + SUITS.index(combo[at + 1]) for at in (1, 3))
        if first == second:
            raise InputError("uses one card twice")
        return np.array([combo_of(first, second)])
    if suited := _ONE_SUIT.fullmatch(words):
        rank, suit, other = suited.groups()
        card = 4 * _rank(rank) + SUITS.index(suit)
        return np.array(
            [combo_of(card, each) for each in range(4 * _rank(other), 4 * _rank(other) + 4) if each != card]
        )
    return _of_cells([cell for shape in _shapes(words) for cell in shape.cells()])


def _of_cells(cells: list[int]) -> Ints:
    return np.concatenate([np.empty(0, np.intp), *(CELL_COMBOS[cell] for cell in cells)])


def _shapes(words: str) -> list[Shape]:
    if any_kicker := _ANY_KICKER.fullmatch(words):
        lowest = _rank(any_kicker[1])
        tops = range(lowest, (ACE if any_kicker[3] else lowest) + 1)
        return [Shape(top, kicker, any_kicker[2]) for top in tops for kicker in range(top)]
    if words.endswith("+"):
        low = _shape(words[:-1])
        pair = low.top == low.kicker
        return _run(low, Shape(ACE, ACE, "") if pair else low._replace(kicker=low.top - 1))
    first, dash, last = words.partition("-")
    return _run(*sorted((_shape(first), _shape(last)))) if dash else [_shape(words)]


def _run(low: Shape, high: Shape) -> list[Shape]:
    if low.suits == high.suits:
        if high.top - low.top == high.kicker - low.kicker:
            steps = range(high.top - low.top + 1)
            return [Shape(low.top + step, low.kicker + step, low.suits) for step in steps]
        if low.top == high.top != high.kicker:
            return [low._replace(kicker=kicker) for kicker in range(low.kicker, high.kicker + 1)]
    raise InputError("is not a run; its ends must be alike, as in 22-66, A5s-A2s or T9s-65s")


def _shape(words: str) -> Shape:
    shape = _SHAPE.fullmatch(words)
    if not shape:
        raise InputError("is not a hand; write one such as QQ+, AKs, A5s-A2s, AhKh or 15%")
    kicker, top = sorted((_rank(shape[1]), _rank(shape[2])))
    if top == kicker and shape[3]:
        raise InputError("is a pair, which is neither suited nor offsuit")
    return Shape(top, kicker, shape[3])


def _rank(letter: str) -> int:
    return RANKS.index(letter.upper())
