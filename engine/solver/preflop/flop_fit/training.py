"""Fitting a flop model: SOAP on the squared error of each hand's mean residual."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from engine.base.arrays import Floats, Ints
from engine.solver.preflop.finishes import HANDS
from engine.solver.preflop.flop_features import Features, features_of, hand_traits
from engine.solver.preflop.flop_fit.means import Means, matters
from engine.solver.preflop.flop_fit.soap import Soap, heeded
from engine.solver.preflop.flop_model import BY_HAND, IN_CHIPS, IN_PRIZES, RAKE, FlopModel, raked_share

BATCH, RATE = 128, 2e-3
_USUAL_MISS = 0.015  # pots


class Size(NamedTuple):
    units: int  # in each of two layers
    parts: int  # of a hand's vector
    steps: int
    decay: float


# The multiway means are fewer and noisier, and a larger network only learns their noise.
HEADS_UP, MULTIWAY = Size(128, 48, 40_000, 0.1), Size(96, 32, 20_000, 0.3)


class Examples(NamedTuple):
    """By ending. The first two are [ending, player, hand]."""

    residual: Floats
    weight: Floats
    rake: Floats


def examples_of(means: Means) -> tuple[Features, Examples]:
    features = features_of(means.endings)
    rake = -np.einsum("eph,eph->e", means.residual, features.held)
    # Where a bounty dwarfs the pot, so do the misses.
    swing = 1 + np.abs(features.prizes[..., :1]) / 2 + np.abs(features.prizes[..., 1:2]) / 4
    found = means.residual, HANDS * matters(means.endings.ranges) / swing**2, rake
    return features, Examples(*(each.astype(np.float32) for each in found))


def fit(groups: Sequence[Means], size: Size) -> FlopModel:
    """Each group has one number of players, and a batch is from one of them."""
    random, lessons = np.random.default_rng(0), [examples_of(means) for means in groups]
    inputs = np.vstack([features.inputs.reshape(-1, features.inputs.shape[2]) for features, _ in lessons])
    counts = np.array([len(means.residual) for means in groups])
    sizes = inputs.shape[1], size.units, size.units, BY_HAND + size.parts
    layers = [
        random.normal(0, ins**-0.5, (ins + 1, outs)).astype(np.float32) for ins, outs in pairwise(sizes)
    ]
    layers[-1] *= 0.02
    # A hand's vector is mostly that of its traits, so that like hands learn from each other.
    traits = hand_traits() - hand_traits().mean(axis=0)
    basis = np.vstack([traits.T, 0.3 * np.eye(HANDS, dtype=np.float32)])
    mixes = random.normal(0, 0.1, (size.parts, len(basis))).astype(np.float32)
    centre, scale = inputs.mean(axis=0), 1 / (inputs.std(axis=0) + np.float32(1e-3))
    optimisers = [Soap(weights, size.steps, RATE, size.decay) for weights in (mixes, *layers)]
    for step, group in enumerate(random.choice(len(counts), size.steps, p=counts / counts.sum()), 1):
        (features, examples), rows = lessons[group], random.integers(counts[group], size=BATCH)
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
    by_player = outputs.reshape(*examples.residual.shape[:2], -1)
    rake = features.least_rake + features.more_rake * raked_share(by_player)
    return model.priced(features, outputs) - examples.residual, rake - examples.rake


def gradients(model: FlopModel, features: Features, examples: Examples) -> list[Floats]:
    """For `hands` and each layer, of half the mean weighted square of the `misses` as `heeded`."""
    *values, outputs = model.activations(features)
    (count, players, _), parts = examples.residual.shape, slice(BY_HAND, BY_HAND + len(model.hands))
    missed, rake_missed = misses(model, features, examples, outputs)
    heed = heeded((missed**2 * examples.weight).mean(axis=(1, 2)) + rake_missed**2, _USUAL_MISS)
    missed *= examples.weight * heed[:, None, None] / missed.size
    by_rake = rake_missed * heed / count - np.einsum("eph,eph->e", missed, features.share)
    missed *= 2 / players
    in_chips = missed - missed.sum(axis=(1, 2), keepdims=True) * features.held / players
    in_chips *= features.room[:, None, None]
    share = raked_share(outputs.reshape(count, players, -1))

    error = np.empty_like(outputs)
    by_player = error.reshape(count, players, -1)
    by_player[..., IN_CHIPS] = (features.terms @ in_chips[..., None])[..., 0]
    by_term = (features.terms @ missed[..., None]).swapaxes(2, 3)
    by_player[..., IN_PRIZES] = (features.prizes[..., None] * by_term).reshape(count, players, -1)
    by_player[..., RAKE] = (by_rake * features.more_rake * 4 / players * share * (1 - share))[:, None]
    error[:, parts] = in_chips.reshape(-1, HANDS) @ model.hands.T

    found = []
    for layer, value in zip(model.layers[::-1], values[::-1], strict=True):
        found.append(np.vstack([value.T @ error, error.sum(axis=0)]))
        if value is not values[0]:
            error = error @ layer[:-1].T * (value**2 / (value**2 + 0.25))
    return [outputs[:, parts].T @ in_chips.reshape(-1, HANDS), *found[::-1]]
