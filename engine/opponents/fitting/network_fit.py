"""Fitting a population's network: Adam on the log loss, keeping a running average of the weights."""

from collections.abc import Callable
from itertools import pairwise

import numpy as np

from engine.base.arrays import Floats, Ints
from engine.opponents.fitting.adam import Adam
from engine.opponents.fitting.examples import Examples
from engine.opponents.population.features import EARLIER_COLUMNS, PREFLOP_COLUMNS
from engine.opponents.population.model import FOLD, RAISE
from engine.opponents.population.network import DIRECTIONS, OUTPUTS, Network, activations, log_odds, sigmoid

HIDDEN = (48, 24)
BATCH = 256
STEPS = 6000
RATE = 6e-3
# How hard each weight is drawn to where it belongs, against the log loss of one decision.
RIDGE, LASSO = 8.0, 3.0
FORGETTING = 0.08  # The share of examples shown without each part of their history.


def fit_network(
    examples: Examples, start: Network | None, progress: Callable[[float], None], *, postflop: bool
) -> Network:
    """From nothing, or from `start`, which the result then stays close to wherever the examples are few."""
    random = np.random.default_rng(0)
    network = start or _untrained(examples.features, random)
    matrices = [matrix.astype(np.float32) for matrix in network.matrices]
    anchors = [matrix.copy() if start else np.zeros_like(matrix) for matrix in matrices]
    optimisers = [Adam(matrix, STEPS) for matrix in matrices]
    scaled = network.scaled(examples.features).astype(np.float32)
    untold = network.scaled(np.zeros(len(network.mean)))
    for step in range(1, STEPS + 1):
        if step % 100 == 0:
            progress(step / STEPS)
        rows = random.integers(len(scaled), size=BATCH)
        inputs = scaled[rows]
        if postflop:  # Many scenarios give no history, or none before the flop.
            some = int(FORGETTING * BATCH)
            inputs[:some, EARLIER_COLUMNS] = untold[EARLIER_COLUMNS]
            inputs[-some:, PREFLOP_COLUMNS] = untold[PREFLOP_COLUMNS]
        rate = RATE * min(step / 100, 1.1 - step / STEPS)
        for layer, gradient in enumerate(_gradients(matrices, inputs, examples, rows)):
            strayed = matrices[layer] - anchors[layer]
            strayed[-1] *= 0.1
            gradient += RIDGE / len(scaled) * strayed
            gradient[:-1] += LASSO / len(scaled) * np.sign(strayed[:-1])
            optimisers[layer].update(step, gradient, rate)
    return network.but(layers=[_rounded(adam.average) for adam in optimisers])


def _untrained(features: Floats, random: np.random.Generator) -> Network:
    layers = []
    for inputs, outputs in pairwise((features.shape[1], *HIDDEN, OUTPUTS)):
        layers.append(np.vstack([random.normal(0, inputs**-0.5, (inputs, outputs)), np.zeros(outputs)]))
    layers[-1][-1] = np.tile([0] + [-1] * (OUTPUTS // 2 - 1), 2)
    low, mean, high = (_rounded(measure(features, axis=0)) for measure in (np.min, np.mean, np.max))
    return Network.from_data({"low": low, "mean": mean, "high": high, "layers": list(map(_rounded, layers))})


def _rounded(values: Floats) -> object:
    return (values.astype(float).round(4) + 0).tolist()


def _gradients(matrices: list[Floats], inputs: Floats, examples: Examples, rows: Ints) -> list[Floats]:
    """Of the mean log loss, by back-propagation."""
    *values, outputs = activations(matrices, inputs)
    prices, kinds = examples.prices[rows].astype(np.float32), examples.kinds[rows]
    misses = sigmoid(log_odds(outputs, prices))
    misses[:, 0] -= kinds == FOLD
    misses[:, 1] = (misses[:, 1] - (kinds == RAISE)) * (examples.can_raise[rows] & (kinds != FOLD))
    effects = sigmoid(outputs.reshape(len(rows), 2, -1))
    effects[:, :, 0] = 1
    effects[:, :, 1:] *= DIRECTIONS[:, None] * prices[:, None]
    error = (effects * misses[:, :, None]).reshape(outputs.shape) / len(rows)
    gradients = []
    for matrix, value in zip(matrices[::-1], values[::-1], strict=True):
        gradients.append(np.vstack([value.T @ error, error.sum(axis=0)]))
        if value is not inputs:
            error = error @ matrix[:-1].T * (value > 0)
    return gradients[::-1]
