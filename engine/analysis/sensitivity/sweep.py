"""Sweeps: the EV of each of the hero's actions over a grid of inputs, and what is best across it."""

import math
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from typing import Any, NamedTuple

import numpy as np

from engine.analysis.inputs.access import Input, get_input
from engine.analysis.sensitivity.prices import Pricer
from engine.analysis.sensitivity.roots import winners
from engine.base.arrays import Bools, Floats, Ints, ratio
from engine.base.errors import InputError
from engine.base.jobs import Job
from engine.scenario.lines import join
from engine.tree.walk import TIE

MAX_POINTS = 1_000_000
_BULK_POINTS = 16_384
_SECONDS_BETWEEN_DRAFTS = 0.12
Index = tuple[int, ...]


class Axis(NamedTuple):
    address: str
    values: Sequence[Any]  # anything that `set_input` takes


@dataclass(frozen=True, eq=False)
class Sweep:
    pricer: Pricer
    axes: tuple[Axis, ...]
    evs: Floats  # [action, *axes], NaN at a gap or a point that is not yet done
    possible: Bools  # False where the typed numbers contradict each other
    done: Bools
    reasons: dict[Index, str]

    @cached_property
    def best(self) -> Ints:
        return winners(self.evs)

    @cached_property
    def margin(self) -> Floats:
        """How far the best action is ahead of the next."""
        ranked = np.sort(self.evs, axis=0)
        margin: Floats = ranked[-1] - ranked[-min(2, len(ranked))]
        return np.where(self.best < 0, np.nan, margin)

    def evs_at(self, index: Index) -> list[float]:
        return [float(evs[index]) for evs in self.evs]

    def values_at(self, index: Index) -> list[Any]:
        return [axis.values[at] for axis, at in zip(self.axes, index, strict=True)]

    def reason(self, index: Index) -> str:
        """Why a point is a gap."""
        addresses = [axis.address for axis in self.axes]
        return self.reasons.get(index) or self.pricer.fault_at(addresses, self.values_at(index))


def sweep(
    pricer: Pricer,
    axes: Sequence[Axis],
    job: Job | None = None,
    on_draft: Callable[[Sweep], None] | None = None,
) -> Sweep:
    """Slow sweeps go from coarse to fine, and hand `on_draft` what they have every so often."""
    _check_axes(pricer, axes)
    addresses, shape = [axis.address for axis in axes], tuple(len(axis.values) for axis in axes)
    numeric = all(type(value) in (int, float) for axis in axes for value in axis.values)
    bulk = numeric and pricer.in_bulk(addresses)
    columns = [np.fromiter(axis.values, float if bulk else object) for axis in axes]
    evs = np.full((len(pricer.lines), *shape), np.nan)
    filled = Sweep(pricer, tuple(axes), evs, np.ones(shape, bool), np.zeros(shape, bool), {})

    order, step = (np.arange(math.prod(shape)), _BULK_POINTS) if bulk else (_coarse_to_fine(shape), 1)
    drafted = time.monotonic()
    for start in range(0, len(order), step):
        index: Any = np.unravel_index(order[start : start + step], shape)
        prices = pricer.price(addresses, [column[at] for column, at in zip(columns, index, strict=True)], job)
        evs[:, *index], filled.possible[index], filled.done[index] = prices.evs, prices.possible, True
        for point, reason in prices.reasons.items():
            filled.reasons[tuple(int(at[point]) for at in index)] = reason
        if job:
            job.progress(min(1, (start + step) / len(order)))
        if on_draft and time.monotonic() - drafted > _SECONDS_BETWEEN_DRAFTS:
            on_draft(
                replace(filled, evs=evs.copy(), possible=filled.possible.copy(), done=filled.done.copy())
            )
            drafted = time.monotonic()
    return filled


def evenly(low: float, high: float, count: int) -> list[float]:
    """Both ends included, and 0.3 rather than 0.30000000000000004."""
    return [float(f"{value:.13g}") for value in np.linspace(low, high, count)]


def _check_axes(pricer: Pricer, axes: Sequence[Axis]) -> None:
    for at, (address, values) in enumerate(axes):
        get_input(pricer.game.scenario, address)
        if not values:
            raise InputError("has no values to try", address)
        if address in [axis.address for axis in axes[:at]]:
            raise InputError("is varied twice", address)
    if (points := math.prod(len(axis.values) for axis in axes)) > MAX_POINTS:
        raise InputError(f"{points:,} points are too many; the limit is {MAX_POINTS:,}")


def _coarse_to_fine(shape: tuple[int, ...]) -> Ints:
    """The ends first, then ever smaller strides, so that a draft already has the picture's shape."""
    strides = []
    for count in shape:
        stride = np.arange(count) & -np.arange(count)
        stride[[0, -1]] = 2 * max(shape)
        strides.append(stride)
    return np.argsort(-reduce(np.minimum.outer, strides).ravel(), kind="stable")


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
