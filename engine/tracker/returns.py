"""What tournaments in one currency returned, and how far that may be luck."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from engine.base.arrays import Floats
from engine.payouts.summarised import is_in_the_money
from engine.payouts.templates import places_paid, usual_shares
from engine.table.icm import MOST_PLAYERS
from engine.tracker.tournaments import Tournament
from engine.tracker.winnings import CONFIDENCE

FEW = 20  # Tournaments, which are too few for an interval.


class Returns:
    """Tournaments that lack a buy-in or a result are left out."""

    def __init__(self, tournaments: Sequence[Tournament], currency: str) -> None:
        self.currency, self.tournaments = currency, [each for each in tournaments if not each.lacks]
        self.count = len(self.tournaments)
        self.costs = np.array([each.cost for each in self.tournaments], float)
        self.wins = np.array([each.won for each in self.tournaments], float)
        self.spent, self.won = round(float(self.costs.sum()), 2), round(float(self.wins.sum()), 2)
        self.net = round(self.won - self.spent, 2)

    @property
    def roi(self) -> float | None:
        return self.net / self.spent if self.spent else None

    @cached_property
    def cashes(self) -> int:
        return sum(is_in_the_money(each.summary) for each in self.tournaments)

    @property
    def bounties(self) -> float:
        return self._total(lambda each: each.bounties)

    @property
    def tickets(self) -> float:
        return self._total(lambda each: each.ticket)

    @property
    def tickets_won(self) -> int:
        return round(self._total(lambda each: each.ticket is not None))

    @property
    def re_entries(self) -> int:
        return round(self._total(lambda each: each.re_entries))

    @property
    def fees(self) -> float:
        paid = [each.summary for each in self.tournaments if each.cost]
        return round(sum((each.fee or 0) * (1 + (each.re_entries or 0)) for each in paid), 2)

    @cached_property
    def outcomes(self) -> tuple[Floats, Floats]:
        """The prizes that these tournaments offer, and how often an average player would have won each.

        Where the field is not known, the user's own prize stands for them.
        """
        times: dict[tuple[int, int, float], float] = defaultdict(float)
        prizes: list[Floats] = [np.zeros(0)]
        counts = list(prizes)
        for each in self.tournaments:
            summary, entries = each.summary, min(each.summary.entries or 0, MOST_PLAYERS)
            pool = summary.pool or (0 if each.kind == "spin" else (summary.buy_in or 0) * entries)
            if entries < 2 or not pool:
                times[1, 1, each.won or 0] += 1
                continue
            pool += (summary.bounty or 0) * entries
            seat = summary.seat_value or summary.ticket
            seats = (summary.seats or (seat and int(pool / seat)) or 0) * (each.kind == "satellite")
            # A guarantee over many flights is not this field's, so an entry is weighed by what it cost.
            weight = 1 if each.kind == "spin" else (each.cost or 0) * entries / pool
            times[round(_rough(entries)), min(seats, entries), _rough(pool)] += weight
        for (entries, seats, pool), count in times.items():
            shares, places = _bands(entries, seats)
            prizes.append(pool * shares)
            counts.append(count * places / entries)
        prize, often = np.concatenate(prizes), np.concatenate(counts)
        return prize[prize * often > 0], often[prize * often > 0]

    @cached_property
    def as_flips(self) -> tuple[float, float, float] | None:
        """The coin flips with as much luck in them: how many, how many won, and the return if all were.

        A few results seldom hold a top prize, so their own spread would be far too small. The prizes on
        offer give it instead, unless the results' is larger.
        """
        prizes, often = self.outcomes
        if not (self.spent and len(prizes)):
            return None
        typical = float(often @ prizes**2 / (often @ prizes))
        typical = max(typical, float(self.wins @ self.wins) / (self.won or 1))
        won = self.won / typical
        flips = max(self.spent**2 / float(self.costs @ self.costs), won)
        return flips, won, typical * flips / self.spent

    @property
    def interval(self) -> tuple[float, float] | None:
        """Of the true ROI, at 95%: Wilson's (1927) for those flips."""
        if self.count < FEW or not self.as_flips:
            return None
        flips, won, most = self.as_flips
        middle = (won + CONFIDENCE**2 / 2) / (flips + CONFIDENCE**2)
        spread = math.sqrt(won * (flips - won) / flips + CONFIDENCE**2 / 4)
        margin = CONFIDENCE * spread / (flips + CONFIDENCE**2)
        return most * (middle - margin) - 1, most * (middle + margin) - 1

    def grouped(self, by: Callable[[Tournament], Any]) -> "dict[Any, Returns]":
        groups = defaultdict(list)
        for each in self.tournaments:
            groups[by(each)].append(each)
        return {name: Returns(groups[name], self.currency) for name in sorted(groups)}

    def _total(self, figure: Callable[[Any], float | None]) -> float:
        return round(sum(figure(each.summary) or 0 for each in self.tournaments), 2)


def by_currency(tournaments: Sequence[Tournament]) -> list[Returns]:
    """The most played first. That also takes the freerolls that paid nothing."""
    counts = Counter(each.currency for each in tournaments if each.currency and not each.lacks)
    currencies = [currency for currency, _ in counts.most_common()] or [""]
    totals = [
        Returns([each for each in tournaments if (each.currency or currencies[0]) == currency], currency)
        for currency in currencies
    ]
    return [each for each in totals if each.count]


def chip_ev_per_spin(tournaments: Sequence[Tournament]) -> tuple[int, float, float | None] | None:
    """Over the Spins whose hands are in the library: their count, the mean, and its standard error."""
    chips = np.array([each.chip_ev for each in tournaments if each.kind == "spin" and each.hands], float)
    if not len(chips):
        return None
    error = float(chips.std(ddof=1)) / math.sqrt(len(chips)) if len(chips) > 1 else None
    return len(chips), float(chips.mean()), error


@lru_cache(maxsize=4096)
def _rough(value: float) -> float:
    return float(f"{value:.2g}")


@lru_cache(maxsize=1024)
def _bands(entries: int, seats: int) -> tuple[Floats, Floats]:
    """Each different prize as a share of the pool, and how many places win it."""
    shares = np.full(seats, 1 / seats) if seats else usual_shares(entries, places_paid(entries))
    different, places = np.unique(shares, return_counts=True)
    return different, places.astype(float)
