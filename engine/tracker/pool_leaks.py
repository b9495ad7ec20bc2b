"""Where the opponents stray from sound play, judged by what they did with heads-up bets after the flop.

A fault needs both benchmarks against it: the bet's price, and what the `pluribus` players do in the spot.
The price alone would mislead, since sound play often folds more than it asks.
"""

from collections.abc import Iterator
from typing import Literal, NamedTuple

import numpy as np

from engine.base.arrays import Bools, Ints
from engine.table.betting import RIVER
from engine.tracker.comparison import SPOTS, professionals, spots_of
from engine.tracker.filters import SelectedHands
from engine.tracker.ledger import Rows
from engine.tracker.statistics import Share

# Standard errors from the price. Among these 21 spots, chance gets so far in one library of 18.
_Z_SCORE = 3.0
_UNLIKE = 1.5  # And from the professionals.
_FEWEST = 20


class PoolSpot(NamedTuple):
    action: Literal["fold", "bluff"]
    street: int
    size_class: int  # Small, medium or large.
    in_position: bool | None  # The opponent's; bluffs are counted whatever it is.
    side: int  # 1 if they do it too often, -1 if too seldom, and 0 if the evidence does not say.
    seen: Share
    price: float  # The share at which a bluff, or a bluff-catcher, breaks even.
    professionals: Share
    size: float  # The bets' mean, as a share of the pot.
    hand: int  # The id of a hand with this spot,
    turn: int  # and the action at which to take advantage.

    @property
    def gap(self) -> float:
        """From the nearer benchmark."""
        seen, strong = self.seen.value or 0, self.professionals.value
        return min(abs(seen - self.price), abs(seen - (self.price if strong is None else strong)))


class PoolReport(NamedTuple):
    bets: int  # That opponents faced.
    spots: list[PoolSpot]  # Those that leak come first, by their gap.

    @property
    def leaks(self) -> list[PoolSpot]:
        return [spot for spot in self.spots if spot.side]


def pool_leaks(selection: SelectedHands) -> PoolReport:
    """With an opponent in the filter, that player's alone."""
    ledger = selection.ledger
    bets = ledger.bets[selection.tables[ledger.bets["hand"]]]
    first, own = ledger.first_seats[bets["hand"]], selection.own[bets["hand"]]
    bettors, facers = first + bets["bettor"], first + bets["facer"]
    faced, made, spots = selection.opponents[facers], selection.opponents[bettors], spots_of(bets)
    found = [
        *_folds(bets[faced], spots[faced], (bettors == own)[faced]),
        *_bluffs(bets[made], spots[made], (facers == own)[made]),
    ]
    return PoolReport(int(faced.sum()), sorted(found, key=lambda spot: -spot.gap if spot.side else 0))


def _folds(bets: Rows, spots: Ints, own: Bools) -> Iterator[PoolSpot]:
    for spot, strong in enumerate(map(Share, *professionals()["folds"])):
        street, size, in_position = map(int, np.unravel_index(spot, SPOTS))
        if len(here := bets[inside := spots == spot]) < _FEWEST:
            continue
        seen = Share(int(here["folded"].sum()), len(here))
        price = float(np.mean(here["size"] / (1 + here["size"])))
        side = _side(seen, price, strong)
        where = street + 1, size, not in_position
        yield PoolSpot("fold", *where, side, seen, price, strong, *_typical(here, own[inside], 0))


def _bluffs(bets: Rows, spots: Ints, own: Bools) -> Iterator[PoolSpot]:
    counts = np.reshape(professionals()["bluffs"], (2, *SPOTS))[:, RIVER - 1].sum(axis=2)
    sizes = np.unravel_index(spots, SPOTS)[1]
    for size, strong in enumerate(map(Share, *counts.tolist())):
        if len(here := bets[inside := (bets["bluff"] >= 0) & (sizes == size)]) < _FEWEST:
            continue
        seen = Share(int(here["bluff"].sum()), len(here))
        price = float(np.mean(here["size"] / (1 + 2 * here["size"])))
        side = _side(seen, price, strong)
        yield PoolSpot("bluff", RIVER, size, None, side, seen, price, strong, *_typical(here, own[inside], 1))


def _side(seen: Share, price: float, strong: Share) -> int:
    """1 if too high, -1 if too low, and 0 if the evidence does not say."""
    off = (seen.times - price * seen.chances) / (np.sqrt(price * (1 - price) * seen.chances) or 1)
    side = int(np.sign(off))
    unlike = strong.chances < _FEWEST or side * seen.distance(strong) > _UNLIKE
    return side if abs(off) > _Z_SCORE and unlike else 0


def _typical(bets: Rows, own: Bools, later: int) -> tuple[float, int, int]:
    """The mean size, and the newest bet nearest to it: one that the player was in, if there is any."""
    size = float(bets["size"].mean())
    bet = bets[len(bets) - 1 - np.argmin((abs(bets["size"] - size).round(1) + 100 * ~own)[::-1])]
    return size, int(bet["hand"]) + 1, int(bet["turn"]) + later
