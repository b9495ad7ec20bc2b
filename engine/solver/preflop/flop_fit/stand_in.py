"""A network that stands in for a solve of one flop, hundreds of times as fast.

Most of what a solve says of a hand is the flop's luck, so thousands of them leave a model of the mean over
all flops well short. But what a hand makes on a given flop follows closely from how it stands there, and
each solve teaches that for every hand. So the stand-in is fitted on the solves, and the models on its means.

The setting goes through a small network of its own, which gives the hands' network its biases and last layer.
"""

from typing import NamedTuple

import numpy as np

from engine.base.arrays import Floats, Ints
from engine.opponents.fitting.adam import Adam
from engine.solver.preflop.flop_fit.sight import Seen

SETTING, WIDTH = 96, 64  # units
PLAYERS, HANDS_EACH, STEPS, RATE, DECAY = 64, 24, 80_000, 4e-3, 0.02
_LOTS = 512  # from which a player's hands are drawn


class Lessons(NamedTuple):
    """By player in a solve, as in `Seen`."""

    setting: Floats
    hands: Floats
    added: Floats  # [player, hand]: the residual with what is `raked` put back, in swings
    weight: Floats  # [player, hand]; each row sums to 1


class StandIn(NamedTuple):
    """Inputs are centred and scaled by the first two. In each of the `layers`, the last row is the bias."""

    setting_scale: Floats
    hands_scale: Floats
    layers: list[Floats]  # two for the setting, and then two for the hands, which have no bias

    def residuals(self, seen: Seen) -> Floats:
        """[ending, player, hand]"""
        setting, hands = (each.reshape(-1, *each.shape[2:]) for each in (seen.setting, seen.hands))
        added = self.activations(setting, hands)[-1].reshape(seen.raked.shape)
        return np.asarray(added * seen.swing[..., None] - seen.raked)

    def activations(self, setting: Floats, hands: Floats) -> list[Floats]:
        """The setting, its hidden layer and what that gives; the hands, their two layers and the answer."""
        inward, outward, first, second = self.layers
        setting = ((setting - self.setting_scale[0]) * self.setting_scale[1]).clip(-4, 4)
        sums = setting @ inward[:-1] + inward[-1]
        hidden = (sums + np.sqrt(sums**2 + 1)) / 2
        given = (hidden @ outward[:-1] + outward[-1]).reshape(len(setting), 3, -1)
        values = [(hands - self.hands_scale[0]) * self.hands_scale[1]]
        for at, layer in enumerate((first, second)):
            sums = (values[-1].reshape(-1, len(layer)) @ layer).reshape(*hands.shape[:2], -1)
            sums += given[:, at, None]
            values.append(np.maximum(sums, 0, out=sums))
        return [setting, hidden, given, *values, (values[-1] @ given[:, 2, :, None])[..., 0]]


def gradients(model: StandIn, setting: Floats, hands: Floats, added: Floats) -> list[Floats]:
    """For each layer, of half the mean square of the misses, by back-propagation."""
    setting, hidden, given, hands, first, second, found = model.activations(setting, hands)
    missed = (found - added) / added.size
    by_second = missed[..., None] * given[:, 2, None]
    by_second *= second > 0
    by_first = (_rows(by_second) @ model.layers[3].T).reshape(first.shape)
    by_first *= first > 0
    by_given = np.hstack([by_first.sum(axis=1), by_second.sum(axis=1), (missed[:, None] @ second)[:, 0]])
    by_hidden = by_given @ model.layers[1][:-1].T * (hidden**2 / (hidden**2 + 0.25))
    return [
        np.vstack([setting.T @ by_hidden, by_hidden.sum(axis=0)]),
        np.vstack([hidden.T @ by_given, by_given.sum(axis=0)]),
        _rows(hands).T @ _rows(by_first),
        _rows(first).T @ _rows(by_second),
    ]


def _rows(values: Floats) -> Floats:
    return values.reshape(-1, values.shape[-1])


def fit_stand_in(lessons: Lessons, steps: int = STEPS) -> StandIn:
    random, inputs = np.random.default_rng(0), (lessons.setting, _rows(lessons.hands[::7]))
    scales = [
        np.array([each.mean(axis=0, dtype=float), 1 / (each.std(axis=0, dtype=float) + 1e-3)], np.float32)
        for each in inputs
    ]
    shapes = (
        (inputs[0].shape[1] + 1, SETTING),
        (SETTING + 1, 3 * WIDTH),
        (inputs[1].shape[1], WIDTH),
        (WIDTH, WIDTH),
    )
    layers = [
        random.normal(0, size * shape[0] ** -0.5, shape).astype(np.float32)
        for shape, size in zip(shapes, (0.5, 0.05, 1, 1), strict=True)
    ]
    model, optimisers = StandIn(scales[0], scales[1], layers), [Adam(layer, steps, 1e-12) for layer in layers]
    spaced = (np.arange(_LOTS) + 0.5) / _LOTS
    lots: Ints = np.array([np.searchsorted(weights.cumsum(), spaced) for weights in lessons.weight])
    for step in range(1, steps + 1):
        rows = random.integers(len(lots), size=(PLAYERS, 1))
        chosen = rows, lots[rows, random.integers(_LOTS, size=(PLAYERS, HANDS_EACH))]
        found = gradients(model, lessons.setting[rows[:, 0]], lessons.hands[chosen], lessons.added[chosen])
        rate = RATE * min(step / 200, 1.02 - step / steps)
        for adam, layer, gradient in zip(optimisers, layers, found, strict=True):
            layer[:-1] *= 1 - rate * DECAY
            adam.update(step, 100 * gradient, rate)
    return model._replace(layers=[adam.average for adam in optimisers])
