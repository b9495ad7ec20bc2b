"""What each hand makes on a flop of three or more beyond its share of a showdown, as `multiway_fit` fits it.

A player's circumstances are sixty numbers: depth, position, their own range, the others', and the stakes.
Each has a learned vector over the hands for each power of the hand's edge, and the residual is their sum.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from engine.base.arrays import Floats
from engine.base.folders import resource
from engine.base.stored import refuse_newer
from engine.solver.preflop.finishes import DEALT, HANDS
from engine.solver.preflop.flop_model import Flops, hand_traits, matchups

FORMAT = 1
WEIGHTS = resource("multiway-model.npz")
POWERS = 4
_MOST_SOLVED = 4  # players
IN_PRIZES = 6  # The last so many circumstances are 0 in chips.

_HALF_DEEP = np.array([0.7, 4, 15])  # pots behind, for three measures of depth that run from 0 to 1
_BET = np.array([0, 0.4, 1.5, 5, 15])  # pots that two players may each put in, for the rake


class Features(NamedTuple):
    circumstances: Floats  # [ending, player, circumstance]
    # [ending, player, hand]:
    held: Floats  # how often
    share: Floats  # of a showdown, roughly
    edge: Floats  # 0 for an even share, and never beyond 2 either way
    rakes: Floats  # [ending, pot]: from each of some final pots


def features_of(flops: Flops) -> Features:
    ranges = flops.ranges.astype(np.float32) + np.float32(1e-7)  # Denormal numbers are very slow.
    players, rows = ranges.shape[1], ranges.reshape(-1, HANDS)
    won, met = (rows @ matchups()).reshape(2, *ranges.shape)
    odds, held = met / won - 1, ranges * DEALT.astype(np.float32)
    widths = held.sum(axis=2, keepdims=True)
    held *= _blocking(met / widths)
    held /= held.sum(axis=2, keepdims=True)
    share = 1 / (1 + odds.sum(axis=1, keepdims=True) - odds)
    means = np.einsum("eph,eph->ep", share, held)[..., None]
    whole = means.sum(axis=1, keepdims=True)
    share /= whole

    # Prizes shrink one of these about as much as they swell the other.
    gain, loss = np.maximum(flops.wins - 1, 1e-6)[..., None], np.maximum(-flops.losses, 1e-6)[..., None]
    stack = np.minimum(np.sqrt(gain * loss), flops.stack_to_pot[:, None, None])
    depth, bend = stack / (stack + _HALF_DEEP), np.tanh(np.log(loss / gain).round(4) / 2)
    rakes = np.minimum(
        np.reshape(flops.rake, (-1, 1)) / 100 * (1 + 2 * np.minimum(flops.stack_to_pot[:, None], _BET)),
        flops.rake_cap[:, None],
    )

    ones = np.ones(widths.shape)
    place, crowd = (ones * each for each in seating(players))
    lead = np.tanh(3 * (players * means / whole - 1))
    kinds = np.tanh(
        np.dstack([(held.reshape(-1, HANDS) @ _kinds()).reshape(*held.shape[:2], -1), widths - 0.2])
    )
    theirs, behind = of_others(kinds), later_less_earlier(kinds[..., :2])
    parts = [
        _products(depth, ones, place, place**2 - 0.6, crowd, lead),
        0.35 * _products(depth[..., :2], kinds, theirs, behind),  # The fit holds small ones back more.
        _products(depth[..., 1:2] * place, lead, crowd, kinds[..., :1], theirs[..., :1]),
        depth[..., :1] * (of_others(depth) - depth)[..., :2],
        ones * 4 * rakes[:, None, 2:3] * depth[..., :1],
        _products(depth[..., :2], bend, np.minimum(bend, 0), of_others(bend)),
    ]
    edge = 2 - 4 / (players * share + 1)
    return Features(np.dstack(parts).astype(np.float32), held, share, edge, rakes.astype(np.float32))


def of_others(own: Floats) -> Floats:
    """From each player's figures [ending, player, ...] to the mean of the other players'."""
    if own.shape[1] == 2:
        return own[:, ::-1]
    return np.asarray((own.sum(axis=1, keepdims=True) - own) / (own.shape[1] - 1))


def later_less_earlier(own: Floats) -> Floats:
    """From figures [ending, player, figure] to how much higher they are behind each player than in front."""
    places = np.arange(own.shape[1], dtype=np.float32)
    return np.asarray(
        np.sign(places - places[:, None]) / places[-1] @ (own - own.mean(axis=1, keepdims=True))
    )


def seating(players: int) -> tuple[Floats, Floats]:
    """[player, 1]: each one's place in the order of play, and how crowded the pot is."""
    place = np.linspace(-1, 1, players, dtype=np.float32)[:, None]
    return place, np.full_like(place, 2 - 6 / min(players, _MOST_SOLVED))


def _blocking(left: Floats) -> Floats:
    """From what each hand leaves of each range, to what it leaves of the others' together."""
    return np.asarray(left.prod(axis=1, keepdims=True) / left)


def _products(first: Floats, *others: Floats) -> Floats:
    return (first[..., None] * np.dstack(others)[:, :, None]).reshape(*first.shape[:2], -1)


@cache
def _kinds() -> Floats:
    """[hand, kind]: their means over a range describe it, and are near 0 for a usual one."""
    row, column = np.divmod(np.arange(HANDS), 13)
    high, low, strength = np.minimum(row, column), np.maximum(row, column), hand_traits()[:, 0]
    premium = (low < 2) | ((row == column) & (high < 4))
    kinds = np.column_stack([premium, row == column, row < column, low < 5, high == 0])
    return np.column_stack([3 * (strength - 1.7), 2 * (kinds - [0.08, 0.18, 0.45, 0.3, 0.3])]).astype(
        np.float32
    )


class MultiwayModel(NamedTuple):
    hands: Floats  # [power, circumstance, hand]
    final_pots: Floats  # how much each of `Features.rakes` counts

    def residuals(self, flops: Flops) -> Floats:
        return self.priced(features_of(flops))

    def priced(self, features: Features) -> Floats:
        """[ending, player, hand]. Betting only moves chips, so that part is made to sum to nothing."""
        values = self._sum(features, slice(-IN_PRIZES))
        values -= np.einsum("eph,eph->e", values, features.held)[:, None, None] / values.shape[1]
        values -= (features.rakes @ self.final_pots)[:, None, None] * features.share
        if features.circumstances[..., -IN_PRIZES:].any():
            values += self._sum(features, slice(-IN_PRIZES, None))
        return values

    def _sum(self, features: Features, some: slice) -> Floats:
        edge, values = features.edge, np.zeros_like(features.edge)
        chosen = features.circumstances[..., some].reshape(edge.size // HANDS, -1) * (3 / edge.shape[1])
        for vectors in self.hands[::-1]:
            values *= edge
            values += (chosen @ vectors[some]).reshape(edge.shape)
        return values


@cache
def shipped_model() -> MultiwayModel:
    with np.load(WEIGHTS) as stored:
        refuse_newer(int(stored["format"]), FORMAT, str(WEIGHTS))
        return MultiwayModel(*(stored[name].astype(np.float32) for name in MultiwayModel._fields))


def ship(model: MultiwayModel) -> None:
    np.savez(WEIGHTS, format=FORMAT, hands=model.hands.astype(np.float16), final_pots=model.final_pots)
    shipped_model.cache_clear()
