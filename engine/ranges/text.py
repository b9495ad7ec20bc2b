"""Range text to 1,326 weights, and back."""

from collections import Counter
from functools import lru_cache
from itertools import groupby

import numpy as np

from engine.base.arrays import Bools, Floats
from engine.cards.combos import CELL_OF, COMBOS, combo_text
from engine.ranges.hands import ACE, CELL_COMBOS, ROWS, Shape, named_combos, range_terms

Run = tuple[Shape, Shape, float]  # The highest hand, the lowest, and their weight.

_UNSET = -1.0
_CELL_LISTS = [combos[::-1].tolist() for combos in CELL_COMBOS]
_FIRST_COMBO = np.array([combos[0] for combos in CELL_COMBOS])
_COMBO_TEXTS = [combo_text(combo) for combo in range(COMBOS)]
_ROW_CELLS = [(row, [shape.cells()[0] for shape in row]) for row in ROWS]


@lru_cache(maxsize=512)
def parse_range(text: str) -> Floats:
    """The weight of every combo, read-only. Empty text is an empty range.

    >>> float(parse_range("QQ+, AKs:0.5").sum())
    20.0
    """
    weights = np.zeros(COMBOS)
    for term, weight in range_terms(text):
        weights[named_combos(term)] = weight
    weights.flags.writeable = False
    return weights


def format_range(weights: Floats, live: Bools | None = None) -> str:
    """The shortest usual spelling, which `parse_range` reads back to exactly these weights.

    With `live`, the other combos are blocked anyway, and get whichever weight is shortest to write.

    >>> format_range(parse_range("AA, KK, AKs, AKo, 76s:0.5"))
    'KK+, AK, 76s:0.5'
    """
    cells, exceptions = _by_cell(np.clip(weights, 0, 1), live, 0.0)
    spellings = [_cell_terms(cells, 0.0)]
    background, count = Counter(cells).most_common(1)[0]
    if background and count > 140:
        spellings.append([weighted("random", background), *_cell_terms(cells, background)])
    return min((", ".join(terms + exceptions) for terms in spellings), key=len)


def format_overrides(weights: Floats) -> str:
    """Terms that set the combos whose weight is not NaN, zeros included, and leave the others alone."""
    cells, exceptions = _by_cell(np.nan_to_num(weights, nan=_UNSET), None, _UNSET)
    return ", ".join(_cell_terms(cells, _UNSET) + exceptions)


def _by_cell(weights: Floats, live: Bools | None, unwritten: float) -> tuple[list[float], list[str]]:
    """A weight for each cell, chosen so that few of its combos need a term of their own; and those terms."""
    cells = weights[_FIRST_COMBO]
    unlike = weights != cells[CELL_OF]
    usuals: list[float] = cells.tolist()
    exceptions = []
    for cell in np.unique(CELL_OF[unlike if live is None else unlike | ~live]).tolist():
        combos = [combo for combo in _CELL_LISTS[cell] if live is None or live[combo]]
        found: list[float] = weights[combos].tolist() or [unwritten]
        usual = max(found, key=found.count)
        if found.count(usual) < len(found):
            if _UNSET in found or found.count(usual) <= found.count(unwritten) + 1:
                usual = unwritten
            exceptions += [
                weighted(_COMBO_TEXTS[c], w) for c, w in zip(combos, found, strict=True) if w != usual
            ]
        usuals[cell] = usual
    return usuals, exceptions


def _cell_terms(cells: list[float], background: float) -> list[str]:
    runs: list[Run] = []
    for shapes, row in _ROW_CELLS:
        at = 0
        for weight, alike in groupby([cells[cell] for cell in row]):
            first, at = at, at + len(list(alike))
            if weight != background:
                runs.append((shapes[first], shapes[at - 1], weight))
    return [weighted(_run_text(high, low), weight) for high, low, weight in _join_gappers(_join_suits(runs))]


def _join_suits(runs: list[Run]) -> list[Run]:
    """`AKs` and `AKo` become `AK`."""
    joined: dict[tuple[int, int, int, float], Run] = {}
    for high, low, weight in runs:
        key = (high.top, high.kicker, low.kicker, weight)
        if key in joined:
            high, low = high._replace(suits=""), low._replace(suits="")
        joined[key] = (high, low, weight)
    return list(joined.values())


def _join_gappers(runs: list[Run]) -> list[Run]:
    """Three or more lone hands down a diagonal, such as `T9s, 98s, 87s`, become one run."""
    lone = {high: weight for high, low, weight in runs if high == low}
    joined = []
    for high, low, weight in runs:
        if high == low and high not in lone:
            continue
        chain = [low]
        while high == low and lone.get(below := _below(chain[-1])) == weight:
            chain.append(below)
        if len(chain) < 3:
            del chain[1:]
        for shape in chain:
            lone.pop(shape, None)
        joined.append((high, chain[-1], weight))
    return joined


def _below(shape: Shape) -> Shape:
    return Shape(shape.top - 1, shape.kicker - 1, shape.suits)


def _run_text(high: Shape, low: Shape) -> str:
    if high == low:
        return str(high)
    reaches_top = high.kicker == ACE or (high.top == low.top and high.kicker == high.top - 1)
    return f"{low}+" if reaches_top else f"{high}-{low}"


def weighted(hands: str, weight: float) -> str:
    return hands if weight == 1 else f"{hands}:{float(weight) or 0!r}"
