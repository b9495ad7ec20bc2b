"""How two or three of the 169 hands finish when all in before the flop, with card removal.

Heads-up is exact. The three-way table would have 63 million entries, so each opponent's range is kept as its
parts along a few dozen patterns, while the player's own hand stays one of the 169.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from engine.base.arrays import Floats
from engine.base.folders import resource
from engine.base.stored import refuse_newer
from engine.cards.combos import CELL_OF, COMBOS
from engine.equity.orderings import ORDERINGS

FORMAT = 1
TABLE = resource("all-ins.npz")
HANDS = 169
DEALT = np.bincount(CELL_OF) / COMBOS  # the chance of each hand

# Swapping the two opponents turns one ordering into another, so only one of each such pair is stored.
STORED = ORDERINGS[3][:, 1] >= ORDERINGS[3][:, 2]


def reordered(seats: tuple[int, ...]) -> list[int]:
    """For each ordering of the players listed as `seats`, its row among the orderings of 0, 1 (and 2)."""
    rows = ORDERINGS[len(seats)].tolist()
    return [rows.index([row[seats.index(seat)] for seat in range(len(seats))]) for row in rows]


class Finishes(NamedTuple):
    """The orderings are those of `ORDERINGS`, with the player's own hand first."""

    two_way: Floats  # [ordering, hand, other]: the chance of meeting that hand and finishing so
    patterns: Floats  # [hand, pattern]: a range's parts are its frequencies times this
    three_way: Floats  # [first opponent's pattern, second's, ordering, hand]
    bunching: Floats  # [rank, hand], aces first: the slope of its log odds in the log of that rank's chance

    def against_two(self, first: Floats, second: Floats) -> Floats:
        """[ordering, hand]: the chances against two ranges."""
        parts = [(hands / (hands @ DEALT) @ self.patterns).astype(np.float32) for hands in (first, second)]
        weights = np.maximum(np.tensordot(np.outer(*parts), self.three_way), 1e-12)
        return np.asarray(weights / weights.sum(axis=0))


@cache
def finishes() -> Finishes:
    with np.load(TABLE) as table:
        refuse_newer(int(table["format"]), FORMAT, str(TABLE))
        stored = table["three_way"] * table["step"].astype(np.float32)
        three_way = np.empty((*stored.shape[:2], len(STORED), HANDS), np.float32)
        three_way[:, :, np.array(reordered((0, 2, 1)))[STORED]] = stored.swapaxes(0, 1)
        three_way[:, :, STORED] = stored
        return Finishes(table["two_way"], table["patterns"], three_way, table["bunching"])
