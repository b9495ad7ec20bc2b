"""What each hand makes on a heads-up flop beyond its equity, by a small network that `flop_fit` fits.

The network is asked once for each player. It reads both ranges and the stakes, never who raised, and gives
coefficients for a learned vector of each hand and for powers of the hand's equity.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from engine.base.arrays import Floats
from engine.base.folders import resource
from engine.base.stored import refuse_newer
from engine.equity.orderings import pot_shares
from engine.solver.preflop.finishes import DEALT, HANDS, finishes

FORMAT = 1
WEIGHTS = resource("flop-model.npz")

# The network's outputs. The first two are coefficients of `Features.terms`.
TERMS = 8
IN_CHIPS, IN_PRIZES, RAKE = slice(0, TERMS), slice(TERMS, 5 * TERMS), 5 * TERMS
BY_HAND = RAKE + 1  # where the coefficients of the hands' vectors begin

_DEEPEST = 200  # pots: no solve was deeper


class Flops(NamedTuple):
    """Endings that go to a flop with the same number of players. Amounts are in pots, before any rake."""

    ranges: Floats  # [ending, player, hand], first to act first: weights of combos, the largest being 1
    stack_to_pot: Floats  # [ending]: the second largest stack
    rake: float | Floats  # percent of the final pot
    rake_cap: Floats  # [ending]; infinite if there is none
    # [ending, player]: the utility of winning and of losing the whole effective stack, where losing the
    # present pot is 0 and winning it is 1. In chips they are 1 + the stack, and minus the stack.
    wins: Floats
    losses: Floats

    def only(self, endings: int | slice | list[int]) -> "Flops":
        """One number gives that ending's fields alone."""
        return Flops._make([np.asarray(each)[endings] if np.ndim(each) else each for each in self])


class Features(NamedTuple):
    """All that is known of some endings before the network is asked."""

    inputs: Floats  # [ending, player, input]
    equity: Floats  # [ending, player, hand]
    met: Floats  # [ending, player, hand]: the part of all hands that the other range is, given this one
    shares: Floats  # [ending, player, hand]: how often each is held
    terms: Floats  # [ending, player, term, hand]
    room: Floats  # [ending, 1, 1]: for betting, from 0 when all in to 1
    prizes: Floats  # [ending, player, 4]: how far each player's `wins` and `losses` are from chips, own first
    least_rake: Floats  # [ending]
    more_rake: Floats  # [ending]: the most that betting may add


def features_of(flops: Flops) -> Features:
    ranges = flops.ranges.astype(np.float32) + np.float32(1e-7)  # Denormal numbers are very slow.
    won, met = (ranges[:, ::-1].reshape(-1, HANDS) @ matchups()).reshape(2, *ranges.shape)
    equity, shares = won / met, ranges * DEALT.astype(np.float32)
    widths = shares.sum(axis=2, keepdims=True)
    shares *= met
    shares /= shares.sum(axis=2, keepdims=True)
    terms = np.ones((len(ranges), 2, TERMS, HANDS), np.float32)
    edge = 4 * equity - 2
    for power in (1, 2, 3):
        np.multiply(terms[:, :, power - 1], edge, out=terms[:, :, power])
    terms[:, :, 4] = 3 * (met / widths[:, ::-1] - 1)  # what the hand blocks
    # Large pots are played against the other's best hands. And a hand that is far ahead or far behind
    # plays on unlike one that flips with everything.
    best = (ranges * np.square(np.square(equity + np.float32(0.3))))[:, ::-1].reshape(-1, HANDS)
    won_best, met_best = (best @ matchups()).reshape(2, *ranges.shape)
    squares = (ranges[:, ::-1].reshape(-1, HANDS) @ _squares()).reshape(ranges.shape)
    terms[:, :, 5] = 20 * (won_best / met_best - equity) + 1
    terms[:, :, 6] = 30 * (squares / met - equity**2) - 1
    terms[:, :, 7] = terms[:, :, 6] * edge

    stack = flops.stack_to_pot[:, None]
    gain, loss = np.array([flops.wins - 1 - stack, flops.losses + stack]) / (1 + stack)
    depth = np.minimum(flops.stack_to_pot, _DEEPEST)
    least, most = (
        np.minimum(flops.rake / 100 * pots, flops.rake_cap) for pots in (1, 1 + 2 * depth / (1 + depth / 3))
    )
    stakes = np.column_stack(
        [np.log1p(depth), *(depth / (depth + half) for half in (0.7, 3, 15)), least, most]
    )

    moments = (terms[:, :, 1:] @ shares[..., None])[..., 0]
    traits = (shares.reshape(-1, HANDS) @ hand_traits()).reshape(len(ranges), 2, -1)
    prizes = np.tanh(np.dstack([gain, loss]), dtype=np.float32)
    odds = np.log((np.dstack([flops.wins - 1, -flops.losses]).clip(0) + 0.02) / (stack[..., None] + 0.02))
    odds = np.tanh(np.dstack([odds / 2, odds[..., 0] - odds[..., 1]]), dtype=np.float32)
    own = np.concatenate([traits, moments, np.log(widths + 0.01), widths, prizes, odds], axis=2)
    last_to_act = np.broadcast_to([[0], [1]], widths.shape)
    inputs = np.concatenate([last_to_act, stakes[:, None].repeat(2, axis=1), own, own[:, ::-1]], axis=2)
    # A bounty is worth more without limit, but a player can always fold away from a loss.
    prizes = np.dstack([gain, prizes[..., 1], prizes[:, ::-1]])
    room = (depth / (depth + 1))[:, None, None]
    figures = (
        inputs,
        equity,
        met,
        shares,
        terms,
        room,
        prizes,
        least,
        most - least,
    )
    return Features(*(each.astype(np.float32, copy=False) for each in figures))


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
        """[ending, player, hand]. Betting only moves chips, so that part is made to sum to nothing."""
        by_hand = outputs[:, BY_HAND : BY_HAND + len(self.hands)] @ self.hands
        outputs = outputs.reshape(len(features.room), 2, 1, -1)
        values = by_hand.reshape(features.equity.shape) + (outputs[..., IN_CHIPS] @ features.terms)[:, :, 0]
        values -= np.einsum("eph,eph->e", values, features.shares)[:, None, None] / 2
        values *= features.room
        rake = features.least_rake + features.more_rake * raked_share(outputs[:, :, 0])
        values -= rake[:, None, None] * features.equity
        if features.prizes.any():
            weights = features.prizes[:, :, None] @ outputs[..., IN_PRIZES].reshape(-1, 2, 4, TERMS)
            values += (weights @ features.terms)[:, :, 0]
        return np.asarray(values)


def raked_share(outputs: Floats) -> Floats:
    """Of `more_rake`, from outputs [ending, player, output]."""
    return np.asarray((1 + np.tanh(outputs[:, :, RAKE].sum(axis=1))) / 2)


@cache
def shipped_model() -> FlopModel:
    with np.load(WEIGHTS) as stored:
        version, centre, scale, hands, *layers = stored.values()
    refuse_newer(int(version), FORMAT, str(WEIGHTS))
    return FlopModel(centre, scale, hands, layers)


def ship(model: FlopModel) -> None:
    np.savez(WEIGHTS, FORMAT, model.centre, model.scale, model.hands, *model.layers)
    shipped_model.cache_clear()


@cache
def matchups() -> Floats:
    """[2, other, hand]: the share of the pot won, times the chance of meeting; and that chance."""
    won = np.tensordot(pot_shares(2, 0), finishes().two_way, 1)
    return np.ascontiguousarray([won.T, finishes().two_way.sum(axis=0).T], np.float32)


@cache
def _squares() -> Floats:
    """As the first of `matchups`, for the square of the share."""
    won, met = matchups()
    return np.asarray(won**2 / met)


@cache
def hand_traits() -> Floats:
    """[hand, trait]: what makes hands alike. The first is the equity against any two cards."""
    row, column = np.divmod(np.arange(HANDS), 13)
    high, low = np.minimum(row, column), np.maximum(row, column)
    strength = pot_shares(2, 0) @ finishes().two_way.sum(axis=2)
    paired, suited, gap = row == column, row < column, low - high
    straights = np.where(paired, 0, np.maximum(5 - gap, 0) / 4) + 0.25 * ((high == 0) & (low > 8))
    ranks = [((high == rank) * 1.0 + (low == rank)) / (1 + paired) for rank in range(13)]
    pairs = [paired * np.exp(-(((high - rank) / 2) ** 2)) for rank in (0, 3, 6, 9, 12)]
    bands = [np.exp(-(((strength - middle) / 0.05) ** 2)) for middle in np.linspace(0.35, 0.7, 6)]
    kinds = [
        suited,
        straights,
        suited * straights,
        suited & (high == 0),
        (low < 5) & ~paired,
        gap + high == 1,
    ]
    return np.column_stack([3 * strength, *ranks, *pairs, *bands, *kinds]).astype(np.float32)
