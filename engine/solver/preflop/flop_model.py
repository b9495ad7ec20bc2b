"""What each hand makes on a flop beyond its share of a showdown, by small networks that `flop_fit` fits.

One is for heads-up flops and one for all others. It is asked once for each player. It reads the ranges and
the stakes, never who raised, and gives coefficients of each hand's learned vector and of `Features.terms`.
"""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from engine.base.arrays import Floats
from engine.base.folders import resource
from engine.base.stored import refuse_newer
from engine.solver.preflop.flop_features import TERMS, Features, Flops, features_of

FORMAT = 1
HEADS_UP, MULTIWAY = resource("flop-model.npz"), resource("multiway-model.npz")

# The network's outputs. The first two are coefficients of `Features.terms`.
IN_CHIPS, IN_PRIZES, RAKE = slice(0, TERMS), slice(TERMS, 5 * TERMS), 5 * TERMS
BY_HAND = RAKE + 1  # where the coefficients of the hands' vectors begin


def flop_residuals(flops: Flops) -> Floats:
    """[ending, player, hand]: each hand's worth less its share of a showdown, in pots.

    It includes all the rake, the present pot's too: in chips the ranges' means sum to minus the rake.
    """
    return shipped_model(HEADS_UP if flops.ranges.shape[1] == 2 else MULTIWAY).residuals(flops)


class FlopModel(NamedTuple):
    centre: Floats  # of each input
    scale: Floats
    hands: Floats  # [part, hand]: their learned vectors
    layers: list[Floats]  # The last row of each is its bias.

    def residuals(self, flops: Flops) -> Floats:
        features = features_of(flops)
        return self.priced(features, self.activations(features)[-1])

    def activations(self, features: Features) -> list[Floats]:
        """[ending and player, unit], from the inputs to the outputs. All smooth, so that solves converge."""
        scaled = (features.inputs.reshape(-1, len(self.centre)) - self.centre) * self.scale
        values: list[Floats] = [scaled / np.sqrt(1 + scaled**2 / 9)]
        for layer in self.layers:
            sums = values[-1] @ layer[:-1] + layer[-1]
            values.append(sums if layer is self.layers[-1] else (sums + np.sqrt(sums**2 + 1)) / 2)
        return values

    def priced(self, features: Features, outputs: Floats) -> Floats:
        """Betting only moves chips, so that part is made to sum to nothing."""
        count, players, _ = shape = features.held.shape
        by_hand = outputs[:, BY_HAND : BY_HAND + len(self.hands)] @ self.hands
        outputs = outputs.reshape(count, players, 1, -1)
        values = by_hand.reshape(shape) + (outputs[..., IN_CHIPS] @ features.terms)[:, :, 0]
        values -= np.einsum("eph,eph->e", values, features.held)[:, None, None] / players
        values *= features.room[:, None, None] * (2 / players)
        rake = features.least_rake + features.more_rake * raked_share(outputs[:, :, 0])
        values -= rake[:, None, None] * features.share
        if features.prizes.any():
            weights = features.prizes[:, :, None] @ outputs[..., IN_PRIZES].reshape(count, players, 4, TERMS)
            values += (weights @ features.terms)[:, :, 0] * (2 / players)
        return np.asarray(values)


def raked_share(outputs: Floats) -> Floats:
    """Of `more_rake`, from outputs [ending, player, output]."""
    return np.asarray((1 + np.tanh(outputs[:, :, RAKE].sum(axis=1) * (2 / outputs.shape[1]))) / 2)


@cache
def shipped_model(path: Path) -> FlopModel:
    with np.load(path) as stored:
        version, centre, scale, hands, *layers = stored.values()
    refuse_newer(int(version), FORMAT, str(path))
    return FlopModel(centre, scale, hands, layers)


def ship(model: FlopModel, path: Path) -> None:
    np.savez(path, FORMAT, model.centre, model.scale, model.hands, *model.layers)
    shipped_model.cache_clear()
