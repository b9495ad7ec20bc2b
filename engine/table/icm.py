"""Prize equity by the Malmuth-Harville model: each place goes to one of those left, by share of chips."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations
from math import comb

import numpy as np

from engine.base.arrays import Floats, Ints, ratio
from engine.base.errors import InputError

MAX_STATES = 70_000  # sixteen players with every place paid
_CELLS_AT_ONCE = 4_000_000


def check_size(players: int, places: int) -> int:
    """How many sets of players can have taken the higher places, which is what the work grows with."""
    states = sum(comb(players, taken) for taken in range(min(places, players)))
    if states > MAX_STATES or players > 60:
        raise InputError(f"{players} players and {places} paid places are too many; list fewer of either")
    return states


def prize_equity(stacks: Floats, payouts: Sequence[float], began: Sequence[float] | None = None) -> Floats:
    """Each player's equity for each row of `stacks`.

    Players with no chips take the last places: the one who `began` with more first, equal ones sharing.
    """
    players = stacks.shape[1]
    step = max(1, _CELLS_AT_ONCE // (check_size(players, len(payouts)) * players))
    equity = np.concatenate([_race(stacks[at : at + step], payouts) for at in range(0, len(stacks), step)])

    busted = stacks <= 0
    start = np.round(np.asarray(began if began is not None else np.zeros(players), dtype=float), 9)
    ahead = (~busted).sum(axis=1, keepdims=True) + busted @ (start[:, None] > start).astype(int)
    level = np.maximum(busted @ (start[:, None] == start).astype(int), 1)
    prizes_up_to = np.cumsum([0, *payouts, *[0] * (2 * players)])
    return np.where(busted, (prizes_up_to[ahead + level] - prizes_up_to[ahead]) / level, equity)


def _race(stacks: Floats, payouts: Sequence[float]) -> Floats:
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
