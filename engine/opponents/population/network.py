"""A small neural network from the public situation to fold, call and raise.

It answers two questions: whether the player folds, and if not, whether the player raises. Each log odds is
a level plus slopes times the price terms. The slopes' signs are fixed, so a larger bet is always
folded to more and raised less, however few such bets the network has seen.
"""

from functools import cached_property
from typing import Self

import numpy as np
from pydantic import model_validator

from engine.base.arrays import Bools, Floats
from engine.base.records import Number, Record
from engine.opponents.population.features import PRICE_TERMS

OUTPUTS = 2 * (1 + PRICE_TERMS)
DIRECTIONS = np.array([1, -1], np.float32)  # of folding and of raising, as the price rises
_SUREST = 10.0  # log odds

Row = tuple[Number, ...]


class Network(Record):
    """`low`, `mean` and `high` describe each feature in the fitted hands. A layer's last row is its bias."""

    low: Row
    mean: Row
    high: Row
    layers: tuple[tuple[Row, ...], ...]

    @model_validator(mode="after")
    def _fits_together(self) -> Self:
        widths = [len(self.mean), *(len(layer[0]) if layer else 0 for layer in self.layers)]
        whole = all(
            len(layer) == inputs + 1 and all(len(row) == outputs for row in layer)
            for layer, inputs, outputs in zip(self.layers, widths, widths[1:], strict=False)
        )
        if not (whole and len(self.low) == len(self.high) == widths[0] and widths[-1] == OUTPUTS):
            raise ValueError("has layers whose sizes do not match")
        return self

    @cached_property
    def matrices(self) -> list[Floats]:
        return [np.array(layer) for layer in self.layers]

    def scaled(self, features: Floats) -> Floats:
        """Features about 0, and no further out than any that were fitted."""
        low, mean, high = np.array([self.low, self.mean, self.high])
        scaled: Floats = (np.clip(features, low, high) - mean) * 2 / np.maximum(high - low, 0.1)
        return np.nan_to_num(scaled)

    def predict(self, features: Floats, prices: Floats, can_raise: Bools) -> Floats:
        """[row, (fold, call, raise)]"""
        odds = log_odds(activations(self.matrices, self.scaled(features))[-1], prices)
        fold, raises = sigmoid(np.clip(odds, -_SUREST, _SUREST)).T
        raises = (1 - fold) * raises * can_raise
        return np.column_stack([fold, 1 - fold - raises, raises])


def activations(matrices: list[Floats], scaled: Floats) -> list[Floats]:
    """What goes into each layer, and last the outputs."""
    values = [scaled]
    for matrix in matrices:
        value = values[-1] @ matrix[:-1] + matrix[-1]
        values.append(value if matrix is matrices[-1] else np.maximum(value, 0))
    return values


def log_odds(outputs: Floats, prices: Floats) -> Floats:
    """[row, (of folding, of raising if not)]"""
    parts = outputs.reshape(len(outputs), 2, -1)
    slopes = np.logaddexp(0, parts[:, :, 1:])
    odds: Floats = parts[:, :, 0] + DIRECTIONS * (slopes * prices[:, None]).sum(axis=2)
    return odds


def sigmoid(odds: Floats) -> Floats:
    chances: Floats = 0.5 + 0.5 * np.tanh(0.5 * odds)
    return chances
