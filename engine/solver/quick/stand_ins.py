"""A few hands that stand in for a whole range on a flop or turn, each for those that are most like it."""

from collections.abc import Sequence

import numpy as np

from engine.base.arrays import Floats, Ints
from engine.base.vectors import LANES, padded
from engine.cards.combos import COMBOS
from engine.cards.deck import Cards
from engine.cards.evaluator import rank_boards
from engine.cards.symmetry import renamed_combos, renamings_that_keep
from engine.equity.levels import runouts
from engine.solver.quick.buckets import percentiles
from engine.solver.quick.clustering import k_means

_BOARDS = 200  # about so many of a flop's runouts are looked at
_NOW = 0.5  # what a hand's strength on the board as it is counts for
_SCATTER = np.arange(COMBOS) * 0.6180339887498949


def stand_ins(board: Cards, dead: Cards, ranges: Sequence[Floats], count: int, kept: float = 0) -> list[Ints]:
    """For each range, [combo]: the hand in it that stands in for each. Suit twins have the same one.

    The likeliest hands, up to this share `kept` of the range, stand for themselves.
    """
    twins = renamed_combos()[renamings_that_keep(board, dead)].min(axis=0)
    points = _features(board, dead, np.sum([held / held.sum() for held in ranges], axis=0))[:, twins]
    return [_of_range(points, _tail(weights, 1 - kept), count, side) for side, weights in enumerate(ranges)]


def _tail(weights: Floats, share: float) -> Floats:
    rising = np.sort(weights)
    return (
        weights
        if share == 1
        else weights * (weights < rising[rising.cumsum().searchsorted(share * rising.sum())])
    )


def _features(board: Cards, dead: Cards, shares: Floats) -> Floats:
    """[feature, combo]: how strong a hand is now and by the river, and how often it ends up near the top."""
    levels = runouts(np.array([board]), dead).levels
    later = percentiles(np.ascontiguousarray(levels[:: 1 + len(levels) // _BOARDS]), shares, 1)[0]
    made = np.unique(rank_boards(np.array([board]), np.arange(COMBOS))[0], return_inverse=True)[1]
    now = percentiles(made.astype(np.uint8)[None], shares, 1)[0][0]
    boards, cubes = np.count_nonzero(later, axis=0).clip(1), later**2 * later
    ninths = cubes**2 * cubes
    means = [each.sum(axis=0) / boards for each in (later, cubes, ninths, ninths**2 * ninths)]
    return np.array([*means, _NOW * now], np.float32)


def _of_range(points: Floats, weights: Floats, count: int, side: int) -> Ints:
    held = np.flatnonzero(weights)
    if len(held) <= count:
        return np.arange(COMBOS)
    own, emphasis = (
        np.zeros((len(points), padded(len(held))), np.float32),
        np.zeros(padded(len(held)), np.float32),
    )
    # A rare hand still needs one that is like it.
    own[:, : len(held)], emphasis[: len(held)] = (
        points[:, held],
        np.sqrt(weights[held] / weights.max()) + 0.05,
    )
    blocks = np.ascontiguousarray(own.reshape(len(points), -1, LANES).swapaxes(0, 1))
    group = k_means(blocks, emphasis, count)[: len(held)].astype(int)
    sums = np.array([np.bincount(group, row * weights[held]) for row in points[:, held]])
    centres = sums[:, group] / np.bincount(group, weights[held])[group]
    # Among hands that are as near, the choice is scattered, or both players would hold the same suits.
    apart = ((points[:, held] - centres) ** 2).sum(axis=0) + 1e-5 * ((_SCATTER[held] * (1 + side)) % 1)
    order = np.lexsort((apart, group))
    nearest, found = order[np.searchsorted(group[order], group)], np.arange(COMBOS)
    found[held] = held[nearest]
    return found
