"""The line on a decision map where the best action changes."""

import numpy as np

from engine.base.arrays import Floats, Ints, ratio
from engine.study.sensitivity.sweep import Sweep


def boundary(result: Sweep) -> Floats:
    """[segment, end, x or y]. Within each cell, the crossings of its sides are joined at their middle."""
    points = np.stack(np.meshgrid(*(np.array(axis.values, float) for axis in result.axes), indexing="ij"), -1)
    across = _crossings(result.evs, result.best, points)
    up = _crossings(result.evs.swapaxes(1, 2), result.best.T, points.swapaxes(0, 1)).swapaxes(0, 1)
    sides = np.stack([across[:, :-1], across[:, 1:], up[:-1], up[1:]]).reshape(4, -1, 2)
    crossed = ~np.isnan(sides[..., 0])
    cells = crossed.sum(axis=0) > 1
    sides, crossed = sides[:, cells], crossed[:, cells]
    middles = np.nansum(sides, axis=0) / crossed.sum(axis=0)[:, None]
    return np.stack([sides[crossed], np.broadcast_to(middles, sides.shape)[crossed]], axis=1)


def _crossings(evs: Floats, best: Ints, points: Floats) -> Floats:
    """Between neighbours along the first axis; NaN where they agree."""
    crossings = np.full(points[1:].shape, np.nan)
    x, y = np.nonzero((best[:-1] != best[1:]) & (best[:-1] >= 0) & (best[1:] >= 0))
    one, other = best[x, y], best[x + 1, y]
    before, after = (evs[one, at, y] - evs[other, at, y] for at in (x, x + 1))
    share = ratio(before, before - after, 0.5).clip(0, 1)[:, None]
    crossings[x, y] = points[x, y] * (1 - share) + points[x + 1, y] * share
    return crossings
