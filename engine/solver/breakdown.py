"""The ranges at a point of a solve, by kind of hand."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from engine.base.arrays import Bools, Floats
from engine.ranges.categories import CATEGORIES, DRAWS, membership

if TYPE_CHECKING:  # It loads numba.
    from engine.solver.browsing import Point


class KindFigures(NamedTuple):
    """One kind of hand in one player's range. Made hands share the range out; draws overlap with them."""

    name: str
    is_draw: bool
    members: Bools
    combos: float
    share: float
    equity: float
    ev: float
    frequencies: Floats  # empty unless the player is to act


def by_kind(point: Point, seat: int) -> list[KindFigures]:
    held, kinds = point.players[seat], []
    for name, members in zip(CATEGORIES, membership(point.board), strict=True):
        if (share := float(held.shares @ members)) > 5e-5:
            mix = np.array([held.mean(each, members) for each in point.strategy if seat == point.seat])
            means = held.mean(held.equity, members), held.mean(held.ev, members)
            kinds.append(
                KindFigures(name, name in DRAWS, members, float(held.weights @ members), share, *means, mix)
            )
    return kinds
