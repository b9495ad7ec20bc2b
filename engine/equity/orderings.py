"""Every way in which two or three hands can finish at a showdown."""

from itertools import product

import numpy as np

from engine.base.arrays import Floats, Ints


def _orderings(players: int) -> Ints:
    rows = product(range(players), repeat=players)
    return np.array([row for row in rows if len(set(row)) == max(row) + 1])


# [ordering, seat]: a small strength; higher wins and equal ties.
ORDERINGS = {players: _orderings(players) for players in (2, 3)}


def pot_shares(players: int, seat: int) -> Floats:
    """A seat's share of a single pot under each ordering."""
    best = ORDERINGS[players] == ORDERINGS[players].max(axis=1, keepdims=True)
    shares: Floats = best[:, seat] / best.sum(axis=1)
    return shares
