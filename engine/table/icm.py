"""Prize equity by the Malmuth-Harville model: each place goes to one of those left, by share of chips
(Harville, 1973; Malmuth, 1987).

A final table is summed over the sets of players who may hold the higher places. A larger field is a race:
give each player an exponential clock that runs at the rate of their stack, and the order in which the clocks
ring has just the model's chances. A player whose clock rings at time t takes the place after all those that
have rung by then, so the sum over orders becomes one integral over t.
"""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.base.arrays import Floats, Ints, ratio
from engine.base.errors import InputError

MOST_PLAYERS = 20_000
FINAL_TABLE = 10
_CELLS_AT_ONCE = 400_000
_KEPT_APART = 64  # The largest and the smallest stacks, on which a bubble or a title can turn.
_BAND = 0.04  # Between those, stacks within this share of each other run at their mean.
_LEAST_SHARE = 1e-15  # of all the chips: a smaller stack is not waited for


def check_size(players: int, places: int) -> None:
    if max(players, places) > MOST_PLAYERS:
        what = f"{players:,} players" if players >= places else f"{places:,} paid places"
        raise InputError(f"{what} are past the limit of {MOST_PLAYERS:,}")


def prize_equity(
    stacks: Floats,
    payouts: Sequence[float],
    began: Sequence[float] | None = None,
    others: Sequence[float] = (),
) -> Floats:
    """Each player's equity for each row of `stacks`, in a field that also holds the stacks `others`.

    Players with no chips take the last places: the one who `began` with more first, equal ones sharing.
    """
    rows, seats = stacks.shape
    players = seats + len(others)
    check_size(players, len(payouts))
    if players <= FINAL_TABLE:
        field = np.hstack([stacks, np.tile(others, (rows, 1))])
        equity = np.concatenate([_by_sets(part, payouts)[:, :seats] for part in _in_parts(field, 2**players)])
    else:
        scale = math.frexp(stacks.sum(axis=1).max() + sum(others))[1]
        equity = _by_race(stacks, _race_outside(tuple(others), tuple(payouts), seats, scale))

    busted = stacks <= 0
    start = np.round(np.asarray(began if began is not None else np.zeros(seats), dtype=float), 9)
    standing = len(others) + (~busted).sum(axis=1, keepdims=True)
    ahead = standing + busted @ (start[:, None] > start).astype(int)
    level = np.maximum(busted @ (start[:, None] == start).astype(int), 1)
    prizes_up_to = np.cumsum(np.append(0, _padded(payouts, players + 1)))
    return np.where(busted, (prizes_up_to[ahead + level] - prizes_up_to[ahead]) / level, equity)


def field_equity(stacks: Floats, payouts: Sequence[float]) -> Floats:
    """Every player's equity, for one field of any size."""
    check_size(len(stacks), len(payouts))
    standing = stacks > 0
    if len(stacks) <= FINAL_TABLE or not standing.any():
        return np.asarray(prize_equity(stacks[None], payouts)[0])
    rates, counts, band = _bands(stacks[standing])
    prizes = _padded(payouts, len(stacks))
    own, which = np.unique(stacks[standing], return_inverse=True)
    band_of, totals = np.zeros(len(own), int), np.zeros(len(own))
    band_of[which] = band
    for time, weight in _quadrature(rates, counts, 0, stacks.sum(), own[0], len(payouts)):
        rung = _Finished.by(time, rates, counts)
        # Dividing by one clock's factor leaves the count of all the others.
        paid = ((1 / rung.factors) @ rung.paying(prizes)).real
        totals += weight * own * np.exp(-own * time) * paid[band_of]
    equity = np.full(len(stacks), prizes[standing.sum() :].sum() / max((~standing).sum(), 1))
    equity[standing] = np.maximum(totals[which], 0)
    return equity


def _padded(payouts: Sequence[float], places: int) -> Floats:
    prizes = np.zeros(places)
    prizes[: len(payouts)] = payouts[:places]
    return prizes


def _in_parts(rows: Floats, cells_each: int) -> list[Floats]:
    step = max(1, _CELLS_AT_ONCE // max(cells_each, 1))
    return [rows[at : at + step] for at in range(0, len(rows), step)]


def _bands(stacks: Floats) -> tuple[Floats, Floats, Ints]:
    """The field as groups of like stacks: each group's mean and size, and each player's group."""
    distinct, which = np.unique(stacks, return_inverse=True)
    keys = np.arange(len(distinct), dtype=float)
    if len(distinct) > 4 * _KEPT_APART:
        middle = slice(_KEPT_APART, -_KEPT_APART)
        keys[middle] = -1 - np.log(distinct[middle] / distinct[0]) // _BAND
    band = np.unique(keys, return_inverse=True)[1][which]
    counts = np.bincount(band).astype(float)
    return np.bincount(band, stacks) / counts, counts, band


def _quadrature(
    rates: Floats, counts: Floats, seats: int, chips: float, least: float, places: int
) -> Iterator[tuple[float, float]]:
    """Times and weights for the integral, closest where places go fastest, until no prize is left."""
    points, weights = np.polynomial.legendre.leggauss(10)
    points, weights = (points + 1) / 2, weights / 2

    def count(time: float) -> tuple[float, float, float]:
        """How many have rung: the mean, the deviation, and the deviations gained as time grows e-fold."""
        waiting = np.exp(-rates * time)
        deviation = math.sqrt(counts @ (waiting * (1 - waiting)))
        pace = counts @ (rates * time * waiting) / max(deviation, 1)
        return float(counts @ (1 - waiting)), deviation, math.sqrt(pace**2 + seats + 4)

    time = 1 / chips
    yield from zip(time * points, time * weights, strict=True)
    while time * max(least, _LEAST_SHARE * chips) < 36:
        mean, deviation, pace = count(time)
        if mean - _reach(deviation) > places:
            return
        width = 6 / max(pace, count(time * math.exp(6 / pace))[2])
        times = time * np.exp(width * points)
        yield from zip(times, times * width * weights, strict=True)
        time *= math.exp(width)


def _reach(deviation: float) -> int:
    """How far from its mean a count of independent events can be, to one part in 10^12."""
    return math.ceil(7.5 * deviation + 12)


class _Finished(NamedTuple):
    """How many clocks have rung by one time, as a Fourier series over the counts that it can be."""

    counts: Ints
    waves: NDArray[np.complexfloating[Any]]  # [frequency, count]: summed, the chance of each count
    factors: NDArray[np.complexfloating[Any]]  # [band, frequency]: one clock's part in them

    @classmethod
    def by(cls, time: float, rates: Floats, sizes: Floats) -> "_Finished":
        rung = -np.expm1(-rates * time)
        variance, mean = sizes @ (rung * (1 - rung)), round(sizes @ rung)
        reach = _reach(math.sqrt(variance))
        first = max(mean - reach, 0)
        length = (min(mean + reach, int(sizes.sum())) + 1 - first) | 1  # Odd, so that no factor is zero.
        angles = 2 * np.pi * np.arange(length // 2 + 1) / length
        angles = angles[(variance - 0.25) * (1 - np.cos(angles)) < 30]  # The others have died away.
        factors = 1 + rung[:, None] * np.expm1(1j * angles)
        logs = sizes @ np.log(factors.real**2 + factors.imag**2) / 2 + 1j * (sizes @ np.angle(factors))
        counts = first + np.arange(length)
        waves = np.exp(logs[:, None] - 1j * angles[:, None] * counts) * (1 + (angles > 0))[:, None] / length
        return cls(counts, waves, factors)

    def paying(self, prizes: Floats) -> NDArray[np.complexfloating[Any]]:
        """By frequency: the mean prize of whoever rings next."""
        paid = self.counts < len(prizes)
        return np.asarray(self.waves[:, paid] @ prizes[self.counts[paid]])


class _Race(NamedTuple):
    """All that one table needs to know of the rest of the field."""

    times: Floats
    prizes: Floats  # [how many at the table rang first, time]: the mean prize, times the time's weight

    def until(self, stacks: Floats) -> "_Race":
        needed = self.times * np.min(stacks, where=stacks > 0, initial=np.inf) < 36
        return _Race(self.times[needed], self.prizes[:, needed])


@lru_cache(maxsize=32)
def _race_outside(others: tuple[float, ...], payouts: tuple[float, ...], seats: int, scale: int) -> _Race:
    rates, counts, _ = _bands(np.array(others, dtype=float))
    prizes = _padded(payouts, len(others) + seats + 1)
    times, paid = [], []
    for time, weight in _quadrature(rates, counts, seats, 2.0**scale, 0, len(payouts)):
        rung = _Finished.by(time, rates, counts)
        times.append(time)
        paid.append(weight * prizes[np.arange(seats)[:, None] + rung.counts] @ rung.waves.sum(axis=0).real)
    return _Race(np.array(times), np.array(paid).T)


def _by_race(stacks: Floats, race: _Race) -> Floats:
    """Seats with no chips are left out, since the work grows with the square of the seats."""
    equity, counts = np.zeros(stacks.shape), (stacks > 0).sum(axis=1)
    for count in np.unique(counts[counts > 0]).tolist():
        standing = (stacks > 0) & (counts == count)[:, None]
        left = stacks[standing].reshape(-1, count)
        run = _Race(race.times, race.prizes[:count]).until(left)
        parts = [_by_clocks(part, run) for part in _in_parts(left, len(run.times) * count**2)]
        equity[standing] = np.concatenate(parts).ravel()
    return equity


def _by_clocks(stacks: Floats, race: _Race) -> Floats:
    rows, seats = stacks.shape
    waiting = np.exp(-stacks.T[:, :, None] * race.times)  # [seat, row, time]
    # For each seat, the mean prize by how many of the seats before it have rung.
    after = [race.prizes[:, None]]
    for seat in range(seats - 1, 0, -1):
        after.append(after[-1][1:] + waiting[seat] * (after[-1][:-1] - after[-1][1:]))
    equity, before = np.empty(stacks.shape), np.zeros((seats + 1, rows, len(race.times)))
    before[0] = 1
    for seat in range(seats):
        chances = before[: seat + 1]
        equity[:, seat] = stacks[:, seat] * np.einsum("krt,krt,rt->r", chances, after.pop(), waiting[seat])
        rang = chances * (1 - waiting[seat])
        chances -= rang
        before[1 : seat + 2] += rang
    return equity


def _by_sets(stacks: Floats, payouts: Sequence[float]) -> Floats:
    players = stacks.shape[1]
    equity = np.zeros(stacks.shape)
    chance: Floats = np.ones((len(stacks), 1))
    for place, prize in enumerate(payouts[:players]):
        waiting = _waiting(players, place)
        per_chip = ratio(chance, stacks @ waiting.T, 0)
        equity += prize * stacks * (per_chip @ waiting)
        if place + 1 < min(len(payouts), players):
            before, last = _ways_in(players, place + 1)
            chance = (per_chip[:, before] * stacks[:, last]).sum(axis=2)
    return equity


@lru_cache(maxsize=64)
def _waiting(players: int, taken: int) -> Floats:
    """For each set of players who may hold the top places: 1 for everyone still unplaced."""
    placed = np.array(list(combinations(range(players), taken)), dtype=int)
    waiting = np.ones((len(placed), players))
    np.put_along_axis(waiting, placed, 0, axis=1)
    return waiting


@lru_cache(maxsize=64)
def _ways_in(players: int, taken: int) -> tuple[Ints, Ints]:
    """For each such set and each of its members: the set without that member, and the member."""
    smaller = {placed: index for index, placed in enumerate(combinations(range(players), taken - 1))}
    sets = list(combinations(range(players), taken))
    before = [[smaller[placed[:at] + placed[at + 1 :]] for at in range(taken)] for placed in sets]
    return np.array(before), np.array(sets)
