"""What is best across a sweep: the best size on a curve, and the borders between best actions on a map."""

from dataclasses import dataclass

import numpy as np

from engine.analysis.inputs.access import Input
from engine.analysis.sensitivity.sweep import Sweep
from engine.base.arrays import Floats, Ints, ratio
from engine.base.jobs import Job
from engine.scenario.lines import join
from engine.tree.walk import TIE


@dataclass(frozen=True)
class BestSize:
    action: int
    size: float
    ev: float
    at_edge: bool  # a size outside the plot may be better


def best_size(result: Sweep, varied: Input, job: Job | None) -> BestSize | None:
    """For a size that the hero picks at the decision, or later down one of its lines."""
    pricer, line = result.pricer, varied.line
    if varied.kind != "size" or not line or pricer.game.node(line).move.seat != pricer.game.spot.hero:
        return None
    for action, start in enumerate(pricer.lines):
        evs = result.evs[action]
        if join(line, "").startswith(join(start, "")) and np.fmax.reduce(evs) - np.fmin.reduce(evs) > TIE:
            sizes = np.array(result.axes[0].values)
            if not pricer.is_noisy:  # Try the round sizes between the best point's neighbours.
                at = _peak(evs)
                near = np.array(varied.steps_between(sizes[max(at - 1, 0)], sizes[min(at + 1, len(evs) - 1)]))
                if len(near):
                    closer = pricer.price([varied.address], [near], job).evs[action]
                    sizes, evs = np.concatenate([near, sizes]), np.concatenate([closer, evs])
            size = float(sizes[_peak(evs)])
            smallest = pricer.game.node(line).move.before.min_to
            at_edge = varied.high <= size < varied.limit or smallest < size <= varied.low
            return BestSize(action, size, float(evs[_peak(evs)]), at_edge)
    return None


def _peak(evs: Floats) -> int:
    return int((evs >= np.nanmax(evs) - TIE).argmax())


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
