"""Range text as other tools read it. No term overrides another, and no weight has an exponent."""

from collections.abc import Iterator
from itertools import groupby

import numpy as np

from engine.base.arrays import Bools, Floats
from engine.cards.combos import COMBOS, combo_text
from engine.ranges.hands import CELL_COMBOS, ROWS, Shape

DIALECTS = ("PioSOLVER", "GTO+", "Equilab", "Flopzilla")
_PLACES = {"PioSOLVER": 4, "GTO+": 3, "Flopzilla": 2}


def in_dialect(weights: Floats, dialect: str, live: Bools | None = None) -> str:
    """With `live`, the other combos are blocked, and go with the rest of their hand if it is all alike.

    >>> from engine.ranges.text import parse_range
    >>> [in_dialect(parse_range("QQ+, AKs:0.5"), dialect) for dialect in DIALECTS]
    ['AA,KK,QQ,AKs:0.5', 'AA-QQ,[50.0]AKs[/50.0]', 'QQ+, AsKs, AhKh', 'AA-QQ,[50]AKs[/50]']
    """
    live = np.ones(COMBOS, bool) if live is None else live
    weights = np.clip(weights, 0, 1) * live
    kept = _whole_combos(weights) if dialect == "Equilab" else weights.round(_PLACES[dialect])
    terms = list(_terms(kept, live, dialect))
    if dialect == "PioSOLVER":
        return ",".join(
            hands if weight == 1 else f"{hands}:{weight:.4f}".rstrip("0") for hands, weight in terms
        )
    if dialect == "Equilab":
        return ", ".join(hands for hands, _ in terms)
    groups = []
    for weight, alike in groupby(sorted(terms, key=lambda term: -term[1]), lambda term: term[1]):
        listed, tag = ",".join(hands for hands, _ in alike), f"{100 * weight:.{_PLACES[dialect] - 2}f}"
        groups.append(listed if weight == 1 else f"[{tag}]{listed}[/{tag}]")
    return ",".join(groups)


def loses_weights(weights: Floats, dialect: str) -> bool:
    return dialect == "Equilab" and bool((weights % 1).any())


def _whole_combos(weights: Floats) -> Floats:
    """Without weights, half of a hand is half of its combos: the heaviest, and else suits in turn."""
    kept, turn = np.zeros(COMBOS), 0
    for combos in CELL_COMBOS:
        count = int(weights[combos].sum() + 0.5)
        in_turn = np.roll(combos[::-1], -turn)
        kept[in_turn[np.argsort(-weights[in_turn], kind="stable")[:count]]] = 1
        turn += count % len(combos)
    return kept


def _terms(weights: Floats, live: Bools, dialect: str) -> Iterator[tuple[str, float]]:
    def combos(shape: Shape) -> list[int]:
        return [combo for combo in CELL_COMBOS[shape.cells()[0]][::-1].tolist() if live[combo]]

    def common_weight(shape: Shape) -> float | None:
        found = set(weights[combos(shape)].tolist()) or {0.0}
        return found.pop() if len(found) == 1 else None

    for row in ROWS:
        for weight, alike in groupby(row, common_weight):
            run = list(alike)
            if weight is None:
                single = (combo for shape in run for combo in combos(shape) if weights[combo])
                yield from ((combo_text(combo), float(weights[combo])) for combo in single)
            elif weight and (dialect == "PioSOLVER" or len(run) == 1):
                yield from ((str(shape), weight) for shape in run)
            elif weight:
                yield (
                    f"{run[-1]}+" if dialect == "Equilab" and run[0] == row[0] else f"{run[0]}-{run[-1]}",
                    weight,
                )
