"""How well a flop suits a hand, by measures whose mean over all flops is known exactly.

Most of what one solve says of a hand is the flop's luck. The fit regresses that out, as control variates.
"""

from functools import cache
from pathlib import Path

import numpy as np

from engine.base.arrays import Floats, Ints, ratio
from engine.cards.combos import CELL_OF, unblocked
from engine.cards.deck import Cards
from engine.cards.textures import DISTINCT_FLOPS, flop_subset
from engine.equity.levels import MOST_LEVELS, runouts
from engine.solver.preflop.finishes import HANDS

IN_CELL = np.eye(HANDS, dtype=np.float32)[CELL_OF]  # [combo, hand]


@cache
def every_flop() -> tuple[list[Cards], Floats]:
    """Those that differ by more than their suits' names, and the chance of each."""
    flops = flop_subset(DISTINCT_FLOPS)
    return list(flops), np.array(list(flops.values()))


@cache
def _free() -> Floats:
    """[flop, combo]: 1 where the flop leaves it."""
    return np.array([unblocked(flop) for flop in every_flop()[0]], np.float32)


def luck_table(folder: Path) -> Floats:
    """[flop, combo, measure], uncorrelated and of one size, with a mean of 0 for each of the 169 hands."""
    path = folder / "luck.npy"
    if not path.exists():
        flops, chances = every_flop()
        table = np.array([_measures(flop) for flop in flops], np.float32)
        weights = (chances[:, None] * _free()).astype(np.float32)
        sums = IN_CELL.T @ np.einsum("fc,fcm->cm", weights, table)
        table -= (sums / (weights.sum(axis=0) @ IN_CELL)[:, None])[CELL_OF]
        sizes, directions = np.linalg.eigh(np.cov(table[::7][weights[::7] > 0].T))
        whitening = (directions / np.sqrt(sizes + 1e-5)).astype(np.float32)
        np.save(partial := folder / "luck.partial.npy", (table @ whitening).astype(np.float16))
        partial.replace(path)
    return np.asarray(np.load(path, mmap_mode="r"))


class Luck:
    """The table, and what follows from it for whole ranges."""

    def __init__(self, folder: Path) -> None:
        self.by_combo, chances = luck_table(folder), every_flop()[1]
        self.left = _free() @ IN_CELL  # [flop, hand]: combos
        means = IN_CELL.T / IN_CELL.sum(axis=0)[:, None]
        self._by_hand = np.array(
            [means @ (each * free[:, None]) for each, free in zip(self.by_combo, _free(), strict=True)]
        )
        given_hand = (chances[:, None] * self.left / (chances @ self.left)).astype(np.float32)
        self._usual = np.tensordot(self._by_hand, given_hand, (0, 0))  # [other hand, measure, hand]

    def of_ranges(self, shares: Floats, flops: Ints) -> Floats:
        """[solve, player, measure, hand]: a whole range's, less what is usual when that hand is out."""
        return np.asarray((shares @ self._by_hand[flops])[..., None] - np.tensordot(shares, self._usual, 1))


def _measures(flop: Cards) -> Floats:
    """[combo, measure]: powers of its percentile on the river and of their means, and the flop's kind."""
    levels = runouts(np.array([flop]), ()).levels
    strength, by_river = _percentiles(levels), []
    boards = np.count_nonzero(levels, axis=0)
    for _ in range(8):
        by_river.append(ratio(strength.sum(axis=0), boards, 0))
        strength = np.square(strength, where=strength > 1e-6, out=np.zeros_like(strength))
    mean, high, nuts = by_river[0], by_river[3], by_river[5]
    ranks, suits = sorted(card >> 2 for card in flop), len({card & 3 for card in flop})
    kind = [ranks[2] == 12, ranks[2] / 12, ranks[1] / 12, len(set(ranks)) < 3, suits == 1, suits == 2]
    shapes = [mean**2, mean**4, mean**8, mean**16, mean**40, high**2, high**0.5, nuts**2, nuts**0.5]
    kinds = np.outer(kind, np.ones_like(mean))
    return np.column_stack([*by_river, *shapes, *kinds, *kinds[:4] * high])


def _percentiles(levels: Ints) -> Floats:
    """[board, combo]; 0 where it is blocked."""
    places = levels + MOST_LEVELS * np.arange(len(levels))[:, None]
    counts = np.bincount(places.ravel(), minlength=MOST_LEVELS * len(levels)).reshape(-1, MOST_LEVELS)
    counts[:, 0] = 0
    below = (counts.cumsum(axis=1) - counts / 2) / counts.sum(axis=1, keepdims=True)
    return np.asarray(below.astype(np.float32).take(places))
