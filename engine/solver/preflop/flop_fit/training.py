"""Fitting the flop model: SOAP on the squared error of each hand's mean residual."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from engine.base.arrays import Floats, Ints
from engine.solver.preflop.finishes import HANDS
from engine.solver.preflop.flop_fit.means import Means, matters
from engine.solver.preflop.flop_fit.soap import Soap, heeded
from engine.solver.preflop.flop_model import (
    BY_HAND,
    IN_CHIPS,
    IN_PRIZES,
    RAKE,
    Features,
    FlopModel,
    features_of,
    hand_traits,
    raked_share,
)

HIDDEN, PARTS = (128, 128), 48
BATCH, STEPS, RATE, DECAY = 128, 40_000, 2e-3, 0.1
_USUAL_MISS = 0.015  # pots


class Examples(NamedTuple):
    """By ending. The first two are [ending, player, hand]."""

    residual: Floats
    weight: Floats
    rake: Floats


def examples_of(means: Means) -> tuple[Features, Examples]:
    features = features_of(means.endings)
    rake = -np.einsum("eph,eph->e", means.residual, features.shares)
    # Where a bounty dwarfs the pot, so do the misses.
    swing = 1 + np.abs(features.prizes[..., :1]) / 2 + np.abs(features.prizes[..., 1:2]) / 4
    found = means.residual, HANDS * matters(means.endings.ranges) / swing**2, rake
    return features, Examples(*(each.astype(np.float32) for each in found))


def fit(features: Features, examples: Examples, steps: int = STEPS) -> FlopModel:
    random, inputs = np.random.default_rng(0), features.inputs.reshape(-1, features.inputs.shape[2])
    sizes = inputs.shape[1], *HIDDEN, BY_HAND + PARTS
    layers = [
        random.normal(0, ins**-0.5, (ins + 1, outs)).astype(np.float32) for ins, outs in pairwise(sizes)
    ]
    layers[-1] *= 0.02
    # A hand's vector is mostly that of its traits, so that like hands learn from each other.
    traits = hand_traits() - hand_traits().mean(axis=0)
    basis = np.vstack([traits.T, 0.3 * np.eye(HANDS, dtype=np.float32)])
    mixes = random.normal(0, 0.1, (PARTS, len(basis))).astype(np.float32)
    centre, scale = inputs.mean(axis=0), 1 / (inputs.std(axis=0) + np.float32(1e-3))
    optimisers = [Soap(weights, steps, RATE, DECAY) for weights in (mixes, *layers)]
    for step in range(1, steps + 1):
        rows = random.integers(len(examples.rake), size=BATCH)
        model = FlopModel(centre, scale, mixes @ basis, layers)
        by_hand, *by_layer = gradients(model, *batch(features, examples, rows))
        for soap, gradient in zip(optimisers, (by_hand @ basis.T, *by_layer), strict=True):
            soap.update(step, 100 * gradient)
    return FlopModel(centre, scale, mixes @ basis, layers)


def batch(features: Features, examples: Examples, rows: Ints) -> tuple[Features, Examples]:
    return Features(*(each[rows] for each in features)), Examples(*(each[rows] for each in examples))


def misses(
    model: FlopModel, features: Features, examples: Examples, outputs: Floats
) -> tuple[Floats, Floats]:
    """Of each hand's residual, and of the rake."""
    by_player = outputs.reshape(len(examples.rake), 2, -1)
    rake = features.least_rake + features.more_rake * raked_share(by_player)
    return model.priced(features, outputs) - examples.residual, rake - examples.rake


def gradients(model: FlopModel, features: Features, examples: Examples) -> list[Floats]:
    """For `hands` and each layer, of half the mean weighted square of the `misses` as `heeded`."""
    *values, outputs = model.activations(features)
    count, parts = len(examples.rake), slice(BY_HAND, BY_HAND + len(model.hands))
    missed, rake_missed = misses(model, features, examples, outputs)
    heed = heeded((missed**2 * examples.weight).mean(axis=(1, 2)) + rake_missed**2, _USUAL_MISS)
    missed *= examples.weight * heed[:, None, None] / missed.size
    in_chips = features.room * (missed - missed.sum(axis=(1, 2), keepdims=True) * features.shares / 2)
    share = raked_share(outputs.reshape(count, 2, -1))
    by_rake = rake_missed * heed / count - np.einsum("eph,eph->e", missed, features.equity)

    error = np.empty_like(outputs)
    by_player = error.reshape(count, 2, -1)
    by_player[..., IN_CHIPS] = (features.terms @ in_chips[..., None])[..., 0]
    by_term = (features.terms @ missed[..., None]).swapaxes(2, 3)
    by_player[..., IN_PRIZES] = (features.prizes[..., None] * by_term).reshape(count, 2, -1)
    by_player[..., RAKE] = (by_rake * features.more_rake * 2 * share * (1 - share))[:, None]
    error[:, parts] = in_chips.reshape(-1, HANDS) @ model.hands.T

    found = []
    for layer, value in zip(model.layers[::-1], values[::-1], strict=True):
        found.append(np.vstack([value.T @ error, error.sum(axis=0)]))
        if value is not values[0]:
            error = error @ layer[:-1].T * (value**2 / (value**2 + 0.25))
    return [outputs[:, parts].T @ in_chips.reshape(-1, HANDS), *found[::-1]]
