"""The names of made hands and draws, which combos they cover on a board, and how much of a range."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from engine.base.arrays import Bools, Floats
from engine.cards.combos import COMBOS, unblocked
from engine.cards.deck import Cards
from engine.ranges.marks import Mark, marks_on

MADE_HANDS = {
    "straight flush": Mark.STRAIGHT_FLUSH,
    "quads": Mark.QUADS,
    "full house": Mark.FULL_HOUSE,
    "flush": Mark.FLUSH,
    "straight": Mark.STRAIGHT,
    "set": Mark.SET,
    "trips": Mark.TRIPS,
    "two pair": Mark.TWO_PAIR,
    "overpair": Mark.OVERPAIR,
    "top pair": Mark.TOP_PAIR,
    "middle pair": Mark.MIDDLE_PAIR,
    "weak pair": Mark.WEAK_PAIR,
    "ace high": Mark.ACE_HIGH,
    "nothing": Mark.NOTHING,
}
DRAWS = {
    "flush draw": Mark.FLUSH_DRAW,
    "nut flush draw": Mark.NUT_FLUSH_DRAW,
    "open-ended": Mark.OPEN_ENDED,
    "gutshot": Mark.GUTSHOT,
    "overcards": Mark.OVERCARDS,
    "backdoor flush": Mark.BACKDOOR_FLUSH,
    "backdoor straight": Mark.BACKDOOR_STRAIGHT,
    "combo draw": Mark.COMBO_DRAW,
    "pair and draw": Mark.PAIR_AND_DRAW,
}
CATEGORIES = MADE_HANDS | DRAWS

# Every word that a rule understands: the categories, their unions and their other names.
WORDS = CATEGORIES | {
    "four of a kind": Mark.QUADS,
    "three of a kind": Mark.SET | Mark.TRIPS,
    "pair": Mark.PAIR,
    "second pair": Mark.MIDDLE_PAIR,
    "air": Mark.NOTHING,
    "draw": Mark.DRAW,
    "straight draw": Mark.STRAIGHT_DRAW,
    "oesd": Mark.OPEN_ENDED,
    "open-ended straight draw": Mark.OPEN_ENDED,
    "backdoor": Mark.BACKDOOR_FLUSH | Mark.BACKDOOR_STRAIGHT,
    "backdoor flush draw": Mark.BACKDOOR_FLUSH,
    "backdoor straight draw": Mark.BACKDOOR_STRAIGHT,
}


class CategoryCount(NamedTuple):
    """A category's combos. For an action, `out_of` is how many could take it, and `share` is of those."""

    combos: float
    out_of: float | None
    share: float | None
    bar: float  # `combos`, as a share of all that the player holds
    bar_behind: float  # `out_of`, likewise


def membership(board: Sequence[int]) -> Bools:
    """[category, combo], in the order of `CATEGORIES`. A combo that the board blocks is in none."""
    return _membership(tuple(board))


def hand_names(board: Sequence[int]) -> list[str]:
    """Each combo's made hand and main draws, such as `top pair, flush draw`; empty before the flop."""
    if len(board) < 3:
        return [""] * COMBOS
    marks = np.where(unblocked(board), marks_on(np.array([board]))[0], 0).tolist()
    listed = [*MADE_HANDS, "flush draw", "open-ended", "gutshot"]
    names = {mark: ", ".join(name for name in listed if mark & CATEGORIES[name]) for mark in set(marks)}
    return [names[mark] for mark in marks]


def tally(board: Cards, weights: Floats, within: Floats | None = None) -> dict[str, CategoryCount]:
    """The categories that some combo makes on this board. `weights` may be a part of the range `within`."""
    if len(board) < 3:
        return {}
    inside, whole = membership(board), weights if within is None else within
    total = float(whole.sum()) or 1.0
    counts = zip((inside @ weights).tolist(), (inside @ whole).tolist(), strict=True)
    return {
        name: CategoryCount(part, None, part / total, part / total, 0.0)
        if within is None
        else CategoryCount(part, of, part / of if of else None, part / total, of / total)
        for name, combos, (part, of) in zip(CATEGORIES, inside, counts, strict=True)
        if combos.any()
    }


@lru_cache(maxsize=64)
def _membership(board: Cards) -> Bools:
    marks = marks_on(np.array([board]))
    inside: Bools = (marks & np.array([*CATEGORIES.values()])[:, None]).astype(bool)
    inside &= unblocked(board)
    inside.flags.writeable = False
    return inside
