"""Sweeps: the EV of each of the hero's actions over a grid of inputs."""

import math
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from typing import Any, NamedTuple

import numpy as np

from engine.analysis.inputs.access import get_input
from engine.analysis.sensitivity.prices import Pricer
from engine.analysis.sensitivity.roots import winners
from engine.base.arrays import Bools, Floats, Ints
from engine.base.errors import InputError
from engine.base.jobs import Job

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
