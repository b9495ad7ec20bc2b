"""The ranges at a point of a solve, by kind of hand and by equity, and what each hand blocks."""

from typing import NamedTuple

import numpy as np

from engine.base.arrays import Bools, Floats, Ints, ratio
from engine.cards.combos import HIGH_CARD, LOW_CARD
from engine.ranges.categories import CATEGORIES, DRAWS, membership
from engine.solver.points import Holding, Point

BUCKETS = 0, 0.25, 0.5, 0.6, 0.7, 0.8, 0.9, 1  # the edges, in equity
_ENDS = 0.25  # of a range: its best so much is value, and its worst trash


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


def realisation(ev: Floats | float, equity: Floats | float, pot: float) -> Floats:
    """The EV over the share of the pot that equity alone would win. Next to no equity gives no figure."""
    return ratio(np.asarray(ev), np.where(np.asarray(equity) > 0.01, equity * pot, 0))


def equity_buckets(held: Holding) -> list[Bools]:
    """The hands between each two of `BUCKETS`."""
    places = np.digitize(held.equity, BUCKETS[1:-1])
    return [(places == at) & ~np.isnan(held.equity) for at in range(len(BUCKETS) - 1)]


def equity_curve(held: Holding) -> tuple[Floats, Floats]:
    """From the weakest hand up: the share of the range so far, and that hand's equity."""
    combos = np.flatnonzero((held.shares > 0) & ~np.isnan(held.equity))
    combos = combos[np.argsort(held.equity[combos], kind="stable")]
    return held.shares[combos].cumsum() / (held.shares.sum() or 1), held.equity[combos]


def blocker_scores(point: Point, seat: int) -> tuple[Floats, Floats]:
    """[combo]: the shares of the opponent's best quarter, and of their worst, that each hand rules out."""
    rival = next(held for other, held in point.players.items() if other != seat)
    order = np.argsort(np.nan_to_num(rival.equity), kind="stable")

    def blocked(order: Ints) -> Floats:
        shares, weights = rival.shares[order], np.zeros(len(order))
        weights[order] = rival.weights[order] * ratio(_ENDS - (shares.cumsum() - shares), shares, 0).clip(
            0, 1
        )
        by_card = np.bincount(HIGH_CARD, weights, 52) + np.bincount(LOW_CARD, weights, 52)
        return ratio(by_card[HIGH_CARD] + by_card[LOW_CARD] - weights, weights.sum(), 0)

    return blocked(order[::-1]), blocked(order)
