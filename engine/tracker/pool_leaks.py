"""Where the opponents stray from sound play, judged by what they did with heads-up bets after the flop.

A fault needs both yardsticks against it: the bet's price, and what the `pluribus` players do in the spot.
The price alone would mislead, since sound play often folds more than it asks.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from engine.base.arrays import Bools, Ints
from engine.table.betting import RIVER, STREETS
from engine.text.formats import percent
from engine.tracker.comparison import SPOTS, professionals, spots_of
from engine.tracker.filters import SelectedHands
from engine.tracker.ledger import Rows
from engine.tracker.statistics import Share

_SURE = 3.0  # Standard errors from the price. Among these 21 spots, chance gets so far in one library of 18.
_UNLIKE = 1.5  # And from the professionals.
_FEWEST = 20
_UNCLEAR = ", but that is not clearly on the wrong side of both the price and the Pluribus players."
_SIZES = ("small", "medium", "large")


class PoolSpot(NamedTuple):
    title: str
    leaks: bool
    advice: str
    seen: Share
    price: float  # The share at which a bluff, or a bluff-catcher, breaks even.
    professionals: Share
    size: float  # The bets' mean, as a share of the pot.
    hand: int  # The id of a hand with this spot,
    turn: int  # and the action at which to take advantage.

    @property
    def gap(self) -> float:
        """From the nearer yardstick."""
        seen, strong = self.seen.value or 0, self.professionals.value
        return min(abs(seen - self.price), abs(seen - (self.price if strong is None else strong)))


class PoolReport(NamedTuple):
    bets: int  # That opponents faced.
    spots: list[PoolSpot]  # Those that leak come first, by their gap.

    @property
    def leaks(self) -> list[PoolSpot]:
        return [spot for spot in self.spots if spot.leaks]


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
    return PoolReport(int(faced.sum()), sorted(found, key=lambda spot: -spot.gap * spot.leaks))


def _folds(bets: Rows, spots: Ints, own: Bools) -> Iterator[PoolSpot]:
    for spot, strong in enumerate(map(Share, *professionals()["folds"])):
        street, size, in_position = map(int, np.unravel_index(spot, SPOTS))
        if len(here := bets[inside := spots == spot]) < _FEWEST:
            continue
        seen = Share(int(here["folded"].sum()), len(here))
        price = float(np.mean(here["size"] / (1 + here["size"])))
        side = _side(seen, price, strong)
        where = f"to {_SIZES[size]} {STREETS[street + 1]} bets {'out of' if in_position else 'in'} position"
        title = ("Folds", "They fold too often", "They fold too seldom")[side]
        advice = (_UNCLEAR, ": bluff more.", ": bluff less, and bet thinner for value.")[side]
        advice = f"They fold {percent(seen.value, 0)}, and a bluff needs {percent(price, 0)}{advice}"
        yield PoolSpot(
            f"{title} {where}", bool(side), advice, seen, price, strong, *_typical(here, own[inside], 0)
        )


def _bluffs(bets: Rows, spots: Ints, own: Bools) -> Iterator[PoolSpot]:
    counts = np.reshape(professionals()["bluffs"], (2, *SPOTS))[:, RIVER - 1].sum(axis=2)
    sizes = np.unravel_index(spots, SPOTS)[1]
    for size, strong in enumerate(map(Share, *counts.tolist())):
        if len(here := bets[inside := (bets["bluff"] >= 0) & (sizes == size)]) < _FEWEST:
            continue
        seen = Share(int(here["bluff"].sum()), len(here))
        price = float(np.mean(here["size"] / (1 + 2 * here["size"])))
        side = _side(seen, price, strong)
        title = ("Bluffs", "They bluff too often", "They bluff too seldom")[side]
        title += f" with {_SIZES[size]} river bets"
        advice = f"They show a bluff {percent(seen.value, 0)} of the time, and a call needs "
        advice += percent(price, 0)
        advice += (_UNCLEAR, ": call down lighter.", ": fold hands that beat only a bluff.")[side]
        yield PoolSpot(title, bool(side), advice, seen, price, strong, *_typical(here, own[inside], 1))


def _side(seen: Share, price: float, strong: Share) -> int:
    """1 if too high, -1 if too low, and 0 if the evidence does not say."""
    off = (seen.times - price * seen.chances) / (np.sqrt(price * (1 - price) * seen.chances) or 1)
    side = int(np.sign(off))
    unlike = strong.chances < _FEWEST or side * seen.distance(strong) > _UNLIKE
    return side if abs(off) > _SURE and unlike else 0


def _typical(bets: Rows, own: Bools, later: int) -> tuple[float, int, int]:
    """The mean size, and the newest bet nearest to it: one that the player was in, if there is any."""
    size = float(bets["size"].mean())
    bet = bets[len(bets) - 1 - np.argmin((abs(bets["size"] - size).round(1) + 100 * ~own)[::-1])]
    return size, int(bet["hand"]) + 1, int(bet["turn"]) + later
