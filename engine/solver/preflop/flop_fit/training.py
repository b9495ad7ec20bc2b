"""Fitting the flop model: Adam on the squared error of each hand's residual, less the flop's luck."""

from collections.abc import Iterable
from itertools import pairwise
from math import comb
from typing import NamedTuple

import numpy as np

from engine.base.arrays import Floats, Ints, ratio
from engine.cards.combos import CELL_OF
from engine.opponents.fitting.adam import Adam
from engine.solver.preflop.finishes import DEALT, HANDS
from engine.solver.preflop.flop_fit.luck import IN_CELL, Luck
from engine.solver.preflop.flop_fit.shards import Shard
from engine.solver.preflop.flop_fit.solves import LEAST
from engine.solver.preflop.flop_model import (
    BY_HAND,
    IN_CHIPS,
    IN_PRIZES,
    RAKE,
    STAKES,
    Features,
    FlopModel,
    Flops,
    features_of,
    hand_traits,
    raked_share,
)

HIDDEN, PARTS = (64, 64), 20
BATCH, STEPS, RATE = 48, 6000, 4e-3
RANGE_SCALE = 0.5  # The many inputs about ranges start weaker than the few about stakes.
DECAY = 20  # Over the root of the number of solves and times the rate: what a weight loses in a step.
_COMBOS = np.bincount(CELL_OF)
_LEFT_BY_A_FLOP = comb(50, 2) * comb(48, 3) / comb(50, 3)  # of the other player's combos, on average


class Examples(NamedTuple):
    """By solve. The first two are [solve, player, hand]."""

    residual: Floats
    weight: Floats
    luck: Floats  # [solve, player, measure, hand]: over all flops, its mean by `weight` is 0
    rake: Floats


def examples_of(shard: Shard, luck: Luck) -> tuple[Features, Examples]:
    features = features_of(Flops(*shard[:6]))
    flops, solved = shard.flop.astype(int), (shard.met > 0).astype(np.float32)
    # A flop counts for a hand by how much of it, and of the other range, the flop leaves.
    met = shard.met / (features.met[..., CELL_OF] * np.float32(_LEFT_BY_A_FLOP))
    mass, counts, left = met @ IN_CELL, solved @ IN_CELL, luck.left[flops, None]
    chance = ratio(mass, counts, 0) * left / _COMBOS
    residual, equity = (ratio((met * each) @ IN_CELL, mass, 0) for each in (shard.residual, shard.equity))

    own = (solved[:, :, None] * luck.by_combo[flops].swapaxes(1, 2)[:, None]) @ IN_CELL
    theirs = luck.of_ranges(features.shares[:, ::-1], flops) * counts[:, :, None]
    # Their means are known for flops that count alike, so the other range's part in `chance` is undone.
    measures = np.concatenate([own, theirs], axis=2) / np.maximum(mass, 0.3 * counts + 1e-9)[:, :, None]
    in_equity = 4 * (equity - features.equity)[:, :, None] * features.terms[:, :, :2]
    swing = features.room + np.abs(features.prizes[..., :1]) + np.abs(features.prizes[..., 1:2]) / 2
    measures = np.concatenate([measures, in_equity], axis=2) * swing[..., None]

    # Hands outside a range count too, since the solver must know whether to bring them in.
    matters = (0.3 + shard.ranges) * np.sqrt(_COMBOS)
    # Against a few hands, one flop says little.
    noise = (0.2 + swing) ** 2 * (1 + (0.02 / (shard.ranges @ DEALT)).sum(axis=1))[:, None, None]
    weight = chance * matters / matters.mean(axis=2, keepdims=True) / noise
    held = mass * np.maximum(shard.ranges * ratio(left, counts, 0), LEAST)
    rake = -((held * residual).sum(axis=2) / (held.sum(axis=2) + 1e-9)).sum(axis=1)
    found = residual, weight, measures, rake
    return features, Examples(*(each.astype(np.float32) for each in found))


def gathered(shards: Iterable[Shard], luck: Luck) -> tuple[Features, Examples]:
    features, examples = zip(*(examples_of(shard, luck) for shard in shards), strict=True)
    return (
        Features(*map(np.concatenate, zip(*features, strict=True))),
        Examples(*map(np.concatenate, zip(*examples, strict=True))),
    )


def fit(features: Features, examples: Examples, steps: int = STEPS) -> FlopModel:
    """Its last outputs are the coefficients of luck, which `without_luck` drops."""
    random, inputs = np.random.default_rng(0), features.inputs.reshape(-1, features.inputs.shape[2])
    sizes = inputs.shape[1], *HIDDEN, BY_HAND + PARTS + examples.luck.shape[2]
    layers = [
        random.normal(0, ins**-0.5, (ins + 1, outs)).astype(np.float32) for ins, outs in pairwise(sizes)
    ]
    layers[-1] *= 0.02
    # A hand's vector is mostly that of its traits, so that like hands learn from each other.
    traits = hand_traits() - hand_traits().mean(axis=0)
    basis = np.vstack([traits.T, 0.15 * np.eye(HANDS, dtype=np.float32)])
    mixes = random.normal(0, 0.1, (PARTS, len(basis))).astype(np.float32)
    centre, scale = inputs.mean(axis=0), 1 / (inputs.std(axis=0) + np.float32(1e-3))
    scale[STAKES:] *= RANGE_SCALE
    optimisers = [Adam(weights, steps) for weights in (mixes, *layers)]
    for step in range(1, steps + 1):
        rows = random.integers(len(examples.rake), size=BATCH)
        model = FlopModel(centre, scale, mixes @ basis, layers)
        by_hand, *by_layer = gradients(model, *batch(features, examples, rows))
        rate = RATE * min(step / 200, 1.05 - step / steps)
        for adam, weights, gradient in zip(
            optimisers, (mixes, *layers), (by_hand @ basis.T, *by_layer), strict=True
        ):
            weights[:-1] *= 1 - rate * DECAY / len(examples.rake) ** 0.5
            adam.update(step, 100 * gradient, rate)
    mixes, *layers = (adam.average for adam in optimisers)
    return FlopModel(centre, scale, mixes @ basis, layers)


def without_luck(model: FlopModel) -> FlopModel:
    return model._replace(layers=[*model.layers[:-1], model.layers[-1][:, : BY_HAND + len(model.hands)]])


def batch(features: Features, examples: Examples, rows: Ints) -> tuple[Features, Examples]:
    return Features(*(each[rows] for each in features)), Examples(*(each[rows] for each in examples))


def misses(
    model: FlopModel, features: Features, examples: Examples, outputs: Floats
) -> tuple[Floats, Floats]:
    """Of each hand's residual, and of the rake."""
    by_player = outputs.reshape(len(examples.rake), 2, -1)
    luck = (by_player[:, :, None, BY_HAND + len(model.hands) :] @ examples.luck)[:, :, 0]
    rake = features.least_rake + features.more_rake * raked_share(by_player)
    return model.priced(features, outputs) + luck - examples.residual, rake - examples.rake


def gradients(model: FlopModel, features: Features, examples: Examples) -> list[Floats]:
    """For `hands` and each layer, of half the mean weighted square of the `misses`, by back-propagation."""
    *values, outputs = model.activations(features)
    count, parts = len(examples.rake), slice(BY_HAND, BY_HAND + len(model.hands))
    missed, rake_missed = misses(model, features, examples, outputs)
    missed *= examples.weight / missed.size
    in_chips = features.room * (missed - missed.sum(axis=(1, 2), keepdims=True) * features.shares / 2)
    share = raked_share(outputs.reshape(count, 2, -1))
    by_rake = rake_missed / count - np.einsum("eph,eph->e", missed, features.equity)

    error = np.empty_like(outputs)
    by_player = error.reshape(count, 2, -1)
    by_player[..., IN_CHIPS] = (features.terms @ in_chips[..., None])[..., 0]
    by_term = (features.terms @ missed[..., None]).swapaxes(2, 3)
    by_player[..., IN_PRIZES] = (features.prizes[..., None] * by_term).reshape(count, 2, -1)
    by_player[..., RAKE] = (by_rake * features.more_rake * 2 * share * (1 - share))[:, None]
    error[:, parts] = in_chips.reshape(-1, HANDS) @ model.hands.T
    by_player[..., parts.stop :] = (examples.luck @ missed[..., None])[..., 0]

    found = []
    for layer, value in zip(model.layers[::-1], values[::-1], strict=True):
        found.append(np.vstack([value.T @ error, error.sum(axis=0)]))
        if value is not values[0]:
            error = error @ layer[:-1].T * (value**2 / (value**2 + 0.25))
    return [outputs[:, parts].T @ in_chips.reshape(-1, HANDS), *found[::-1]]
