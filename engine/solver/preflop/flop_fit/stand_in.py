"""A network that stands in for a solve of one flop, hundreds of times as fast.

Most of what a solve says of a hand is the flop's luck, so thousands of them leave a model of the mean over
all flops well short. But what a hand makes on a given flop follows closely from how it stands there, and
each solve teaches that for every hand. So the stand-in is fitted on the solves, and the models on its means.

The setting goes through a small network of its own, which gives the hands' network its gains, its biases
and its last layer.
"""

from typing import NamedTuple

import numpy as np

from engine.base.arrays import Floats, Ints
from engine.solver.preflop.flop_fit.sight import Seen
from engine.solver.preflop.flop_fit.soap import Soap, heeded

SETTING, WIDTH = 96, 64  # units
PLAYERS, HANDS_EACH, STEPS, RATE, DECAY = 96, 24, 30_000, 3e-3, 0.02
_USUAL_MISS = 0.03  # swings
_LOTS = 512  # from which a player's hands are drawn


class Lessons(NamedTuple):
    """By player in a solve, as in `Seen`."""

    setting: Floats
    hands: Floats
    added: Floats  # [player, hand]: the residual with what is `raked` put back, in swings
    weight: Floats  # [player, hand]; each row sums to 1


class _Layer(NamedTuple):
    came: Floats  # its inputs
    product: Floats  # of them and its weights
    sums: Floats  # after any gain and bias
    gate: Floats  # its output is this times the sums, which is the sigmoid linear unit

    @classmethod
    def of(cls, came: Floats, weights: Floats, gain: Floats | float, bias: Floats) -> "_Layer":
        product = (_rows(came) @ weights).reshape(*came.shape[:-1], -1)
        sums = product * gain + bias
        return cls(came, product, sums, 0.5 + 0.5 * np.tanh(0.5 * sums))

    @property
    def output(self) -> Floats:
        return self.sums * self.gate

    def by_sums(self, by_output: Floats) -> Floats:
        return np.asarray(by_output * self.gate * (1 + self.sums * (1 - self.gate)))


class _Activations(NamedTuple):
    layers: list[_Layer]  # two for the setting, and two for the hands
    hidden: Floats  # the setting's
    given: Floats  # [player, 5, 1, unit]: each of the hands' layers' gain and bias, and the last layer
    found: Floats


class StandIn(NamedTuple):
    """Inputs are centred and scaled by the first two. In each of the `layers`, the last row is the bias."""

    setting_scale: Floats
    hands_scale: Floats
    layers: list[Floats]  # three for the setting, and then two for the hands, which have no bias

    def residuals(self, seen: Seen) -> Floats:
        """[ending, player, hand]"""
        setting, hands = (each.reshape(-1, *each.shape[2:]) for each in (seen.setting, seen.hands))
        added = self.activations(setting, hands).found.reshape(seen.raked.shape)
        return np.asarray(added * seen.swing[..., None] - seen.raked)

    def activations(self, setting: Floats, hands: Floats) -> _Activations:
        inward, across, outward, *for_hands = self.layers
        setting = ((setting - self.setting_scale[0]) * self.setting_scale[1]).clip(-4, 4)
        layers = [_Layer.of(setting, inward[:-1], 1, inward[-1])]
        layers.append(_Layer.of(layers[0].output, across[:-1], 1, across[-1]))
        hidden = layers[1].came + layers[1].output
        given = (hidden @ outward[:-1] + outward[-1]).reshape(len(setting), 5, 1, -1)
        values = (hands - self.hands_scale[0]) * self.hands_scale[1]
        for at, weights in enumerate(for_hands):
            layers.append(_Layer.of(values, weights, 1 + given[:, 2 * at], given[:, 2 * at + 1]))
            values = layers[-1].output
        return _Activations(layers, hidden, given, (values @ given[:, 4].swapaxes(1, 2))[..., 0])


def gradients(model: StandIn, setting: Floats, hands: Floats, added: Floats) -> list[Floats]:
    """For each layer, of half the mean square of the misses as `heeded`, by back-propagation."""
    (inward, across, *for_hands), hidden, given, found = model.activations(setting, hands)
    missed = found - added
    missed *= heeded((missed**2).mean(axis=1, keepdims=True), _USUAL_MISS) / added.size
    by_given, by_weights = np.empty_like(given[:, :, 0]), list[Floats]()
    by_given[:, 4] = (missed[:, None] @ for_hands[1].output)[:, 0]
    error: Floats = missed[..., None] * given[:, 4]
    for at, layer in reversed(list(enumerate(for_hands))):
        error = layer.by_sums(error)
        by_given[:, 2 * at], by_given[:, 2 * at + 1] = (error * layer.product).sum(axis=1), error.sum(axis=1)
        error *= 1 + given[:, 2 * at]
        by_weights.insert(0, _rows(layer.came).T @ _rows(error))
        if at:
            error = (_rows(error) @ model.layers[-1].T).reshape(error.shape)
    by_outward = by_given.reshape(len(given), -1)
    by_hidden = by_outward @ model.layers[2][:-1].T
    by_across = across.by_sums(by_hidden)
    by_inward = inward.by_sums(by_hidden + by_across @ model.layers[1][:-1].T)
    pairs = (inward.came, by_inward), (across.came, by_across), (hidden, by_outward)
    return [*(np.vstack([came.T @ error, error.sum(axis=0)]) for came, error in pairs), *by_weights]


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
        (SETTING + 1, SETTING),
        (SETTING + 1, 5 * WIDTH),
        (inputs[1].shape[1], WIDTH),
        (WIDTH, WIDTH),
    )
    layers = [
        random.normal(0, size * shape[0] ** -0.5, shape).astype(np.float32)
        for shape, size in zip(shapes, (0.6, 0.6, 0.05, 1, 1), strict=True)
    ]
    model, optimisers = (
        StandIn(scales[0], scales[1], layers),
        [Soap(layer, steps, RATE, DECAY) for layer in layers],
    )
    spaced = (np.arange(_LOTS) + 0.5) / _LOTS
    lots: Ints = np.array([np.searchsorted(weights.cumsum(), spaced) for weights in lessons.weight])
    for step in range(1, steps + 1):
        rows = random.integers(len(lots), size=(PLAYERS, 1))
        chosen = rows, lots[rows, random.integers(_LOTS, size=(PLAYERS, HANDS_EACH))]
        found = gradients(model, lessons.setting[rows[:, 0]], lessons.hands[chosen], lessons.added[chosen])
        for soap, gradient in zip(optimisers, found, strict=True):
            soap.update(step, 100 * gradient)
    return model
