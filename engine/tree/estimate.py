"""Figures that carry their sampling error through arithmetic."""

import math
from typing import NamedTuple

import numpy as np

from engine.base.arrays import Floats


class Estimate(NamedTuple):
    """`pull` is how far each independent sample moves the value, or 0 for an exact one."""

    value: float
    pull: Floats | float = 0.0

    @classmethod
    def ratio(cls, tops: Floats, bottoms: Floats) -> "Estimate | None":
        """The ratio of two sums over the same samples; None with nothing to divide by."""
        if len(tops) == 1:
            return cls(tops.item() / bottoms.item() + 0.0) if bottoms.item() > 0 else None
        bottom = float(bottoms.sum())
        if bottom <= 0:
            return None
        value = float(tops.sum()) / bottom + 0.0
        return cls(value, (tops - value * bottoms) / bottom)

    @property
    def error(self) -> float:
        """One standard error."""
        if isinstance(self.pull, float):
            return 0.0
        samples = len(self.pull)
        error = math.sqrt(np.square(self.pull).sum() * samples / (samples - 1))
        return error if error > 1e-12 * abs(self.value) else 0.0

    def times(self, other: "Estimate") -> "Estimate":
        return Estimate(self.value * other.value + 0.0, self.pull * other.value + self.value * other.pull)

    def minus(self, other: "Estimate") -> "Estimate":
        return Estimate(self.value - other.value, self.pull - other.pull)
