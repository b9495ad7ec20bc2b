"""The hands that each seat can hold, and the arithmetic of weights over boards.

Arrays here are [row, hand], a row being one way that the cards can have come. An array with fewer rows
stands for equal runs of them, so a range that is the same on every river stays one row long.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.base.arrays import Floats, Ints
from engine.cards.combos import COMBOS

Reach = tuple[Floats, ...]  # by seat: the weight with which each hand has come this far
Strategy = NDArray[Any]  # [action, row, hand]: probabilities, or booleans where each hand takes one action

# The weight of a hand that counts as in a range without changing any figure.
VANISHING = 1e-30


class StartingRanges(NamedTuple):
    combos: tuple[Ints, ...]  # by seat, sorted; empty for a seat that was dealt out
    weights: Reach

    @classmethod
    def of(cls, ranges: Sequence[Floats | None]) -> "StartingRanges":
        full = [np.zeros(COMBOS) if weights is None else weights for weights in ranges]
        combos = tuple(np.flatnonzero(weights) for weights in full)
        return cls(combos, tuple(weights[None, held] for weights, held in zip(full, combos, strict=True)))

    @property
    def seats(self) -> list[int]:
        return [seat for seat, combos in enumerate(self.combos) if len(combos)]

    def knowing(self, seat: int, combo: int | None) -> "StartingRanges":
        """The same hands, given that `seat` holds `combo`."""
        if combo is None:
            return self
        return StartingRanges(
            self.combos, replaced(self.weights, seat, 1.0 * (self.combos[seat][None] == combo))
        )

    def by_combo(self, seat: int, figures: Floats, otherwise: float = 0) -> Floats:
        """Figures [..., hand] spread out over all 1,326 combos."""
        full = np.full((*figures.shape[:-1], COMBOS), otherwise, dtype=float)
        full[..., self.combos[seat]] = figures
        return full


def replaced(reach: Reach, seat: int, weights: Floats) -> Reach:
    return (*reach[:seat], weights, *reach[seat + 1 :])


def narrowed(reach: Reach, seat: int, probability: Strategy) -> Reach:
    return replaced(reach, seat, times(reach[seat], probability))


def times(first: Strategy, second: Strategy) -> Floats:
    short, long = (first, second) if len(first) <= len(second) else (second, first)
    if len(short) in (1, len(long)):
        return np.multiply(short, long, dtype=float)
    runs = long.reshape(len(short), -1, long.shape[1])
    return np.multiply(short[:, None], runs, dtype=float).reshape(long.shape)


def weighed(weights: Floats, values: Floats) -> Floats:
    """[row]: the weighted sum over hands."""
    if len(weights) == len(values) == 1:
        return np.asarray(weights.dot(values[0]))
    if len(weights) > len(values):
        weights, values = values, weights
    sums: Floats = np.einsum("rh,rkh->rk", weights, values.reshape(len(weights), -1, values.shape[1]))
    return sums.ravel()
