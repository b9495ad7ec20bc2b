"""The S-curve: which part of a range takes an action of a given frequency."""

from functools import lru_cache
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from engine.base.arrays import Floats
from engine.base.records import Number, Record

STEPS = 2000
_RANKS = (np.arange(STEPS) + 0.5) / STEPS
_TAIL = (1.05 - _RANKS) ** 2  # Weaker hands get less of what the offset frees, but never none.


def setting(default: float, meaning: str, low: float = 0, high: float = 1) -> Any:
    """A number with its bounds and meaning, which the window and the error messages both use."""
    return Field(default, ge=low, le=high, description=meaning)


def bounds_of(record: type[Record], name: str) -> tuple[float, float]:
    low, high = (
        next(getattr(limit, side) for limit in record.model_fields[name].metadata if hasattr(limit, side))
        for side in ("ge", "le")
    )
    return low, high


Name = Annotated[str, Field(max_length=200)]


class Curve(Record):
    narrow_center_offset: Number = setting(
        0.2, "Moves the curve's middle toward the strong hands by this share of the width", high=0.9
    )
    strong_hands_fraction: Number = setting(0.3, "The top share of the width that always takes the action")
    scurve_steepness_mult: Number = setting(0.3, "How sharply the curve falls", 0.01, 10)


@lru_cache(maxsize=256)
def s_curve(width: float, curve: Curve) -> Floats:
    """The chance of acting at each of `STEPS` even ranks, strongest first. Its mean is `width`."""
    if not 0 < width < 1:
        return np.full(STEPS, float(width >= 1))
    steepness = 20 * curve.scurve_steepness_mult / np.sqrt(width * (1 - width))
    middle = width * (1 - curve.narrow_center_offset)
    falling = (1 - np.tanh(steepness * (_RANKS - middle) / 2)) / 2
    certain = np.clip(width * curve.strong_hands_fraction * STEPS - np.arange(STEPS), 0, 1)
    rest = (1 - certain) * falling
    if (certain + rest).mean() >= width:
        trimmed: Floats = certain + rest * max(0, width - certain.mean()) / max(rest.mean(), 1e-300)
        return trimmed
    return _with_tail(certain + rest, width)


def _with_tail(chances: Floats, width: float) -> Floats:
    """Lift the hands below the middle until the range is as wide as predicted."""
    lift = 0.0
    for _ in range(60):  # Newton's method, which closes in from below on this concave curve.
        missing = (1 - chances) * np.exp(-lift * _TAIL)
        short = missing.mean() - (1 - width)
        if short < 1e-14:
            break
        lift += short / (missing * _TAIL).mean()
    lifted: Floats = 1 - missing
    return lifted


def mean_between(chances: Floats, start: Floats, stop: Floats) -> Floats:
    """A curve's mean over spans of rank from 0 to 1; where a span is empty, its height there."""
    edges = np.linspace(0, 1, STEPS + 1)
    area = np.concatenate([[0], np.cumsum(chances) / STEPS])
    means: Floats = chances[np.minimum((start * STEPS).astype(np.intp), STEPS - 1)]
    covered = np.interp(stop, edges, area) - np.interp(start, edges, area)
    np.divide(covered, stop - start, out=means, where=stop - start > 1e-9)
    return means.clip(0, 1)
