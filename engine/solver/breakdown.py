"""A point of a solve in players' terms: its actions, and its ranges by kind of hand."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from engine.base.arrays import Bools, Floats
from engine.ranges.categories import CATEGORIES, DRAWS, membership
from engine.scenario.model import Scenario
from engine.scenario.spot import Move
from engine.text.formats import amount, percent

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


def action_name(move: Move, scenario: Scenario) -> str:
    """`Check`, `Bet 1.82 (33%)`, `All-in 97.5`. A raise's share is of the pot after calling."""
    if not move.aggressive:
        return move.do.capitalize()
    table, size = move.before, amount(move.to, scenario, unit=False)
    if move.all_in or not table.in_play:
        return f"{'All-in' if move.all_in else 'Bet'} {size}"
    share = (move.to - table.level) / (table.in_play + table.to_call)
    return f"{move.do.capitalize()} {size} ({percent(share, 0)})"
