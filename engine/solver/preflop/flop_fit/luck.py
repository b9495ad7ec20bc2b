"""How well a flop suits a hand, by measures whose mean over all flops is known exactly.

Most of what one solve says of a hand is the flop's luck. A mean over a few flops regresses it out.
"""

from functools import cache
from pathlib import Path

import numpy as np

from engine.base.arrays import Floats, Ints, ratio
from engine.base.compiled import kernel
from engine.cards.combos import CELL_OF, unblocked
from engine.cards.deck import Cards
from engine.cards.textures import DISTINCT_FLOPS, flop_subset
from engine.equity.levels import MOST_LEVELS, runouts
from engine.solver.preflop.finishes import HANDS

IN_CELL = np.eye(HANDS, dtype=np.float32)[CELL_OF]  # [combo, hand]
_POWERS, _RIDGE = 8, 0.01


@cache
def every_flop() -> tuple[list[Cards], Floats]:
    """Those that differ by more than their suits' names, and the chance of each."""
    flops = flop_subset(DISTINCT_FLOPS)
    return list(flops), np.array(list(flops.values()))


@cache
def _free() -> Floats:
    """[flop, combo]: 1 where the flop leaves it."""
    return np.array([unblocked(flop) for flop in every_flop()[0]], np.float32)


@cache
def combos_left() -> Floats:
    """[flop, hand]"""
    return np.asarray(_free() @ IN_CELL)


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


def mean_over_flops(values: Floats, met: Floats, often: Floats, luck: Floats) -> Floats:
    """[row, hand] from `values` on some flops [flop, row, hand], less what their `luck` explains.

    A flop counts by how `often` [flop, hand] it comes with the hand, times how much of the others' ranges
    is `met`. `luck` is [flop, hand, measure], and each row has slopes of its own.
    """
    often = ratio(often, often.sum(axis=0), 0)
    met = ratio(met, np.einsum("fh,frh->rh", often, met), 0)
    mean, lucky = np.einsum("fh,frh->rh", often, met * values), np.einsum("fh,fhm->hm", often, luck)
    centred = (luck - lucky).reshape(-1, luck.shape[2])
    weighted = centred.T * often.ravel()
    squares = weighted @ centred
    squares += np.diag(squares.diagonal() * _RIDGE + 1e-9)
    apart = (met * (values - mean)).swapaxes(1, 2).reshape(len(centred), -1)
    return np.asarray(mean - (lucky @ np.linalg.solve(squares, weighted @ apart)).T)


def strengths_of(levels: Ints) -> Floats:
    """[combo, power]: the means of its percentile on the river, and of that squared again and again."""
    sums = np.zeros((levels.shape[1], _POWERS), np.float32)
    _add_powers(levels, np.empty((MOST_LEVELS, _POWERS), np.float32), sums)
    return ratio(sums, np.count_nonzero(levels, axis=0)[:, None], 0)


def kind_of(flop: Cards) -> Floats:
    ranks, suits = sorted(card >> 2 for card in flop), len({card & 3 for card in flop})
    return np.array(
        [ranks[2] == 12, ranks[2] / 12, ranks[1] / 12, len(set(ranks)) < 3, suits == 1, suits == 2]
    )


def _measures(flop: Cards) -> Floats:
    """[combo, measure]: its strengths, powers of those, and the flop's kind."""
    by_river = strengths_of(runouts(np.array([flop]), ()).levels).T
    mean, high, nuts = by_river[0], by_river[3], by_river[5]
    shapes = [mean**2, mean**4, mean**8, mean**16, mean**40, high**2, high**0.5, nuts**2, nuts**0.5]
    kinds = np.outer(kind_of(flop), np.ones_like(mean))
    return np.column_stack([*by_river, *shapes, *kinds, *kinds[:4] * high])


@kernel
def _add_powers(levels: Ints, powers: Floats, sums: Floats) -> None:
    for board in levels:
        powers[:] = 0
        for level in board:
            powers[level, 0] += 1
        below, live = 0.0, len(board) - powers[0, 0]
        powers[0, 0] = 0
        for level in range(1, MOST_LEVELS):
            strength = (below + powers[level, 0] / 2) / live
            below += powers[level, 0]
            for power in range(_POWERS):
                powers[level, power] = strength
                strength = strength * strength if strength > 1e-6 else 0
        for combo in range(len(board)):
            for power in range(_POWERS):
                sums[combo, power] += powers[board[combo], power]
