"""Fitting the multiway model by ridge regression, with the flop's luck regressed out beside it."""

from collections.abc import Sequence
from math import comb
from typing import NamedTuple

import numpy as np

from engine.base.arrays import Floats, Ints, ratio
from engine.cards.combos import CELL_OF, unblocked
from engine.equity.orderings import pot_shares
from engine.solver.preflop.finishes import HANDS, finishes
from engine.solver.preflop.flop_fit.luck import IN_CELL, every_flop
from engine.solver.preflop.flop_model import Flops, hand_traits
from engine.solver.preflop.multiway_fit.shards import Shard
from engine.solver.preflop.multiway_model import BROAD, POWERS, Features, MultiwayModel, features_of

# Chosen on held-out solves, which hardly tell three times more or less from these.
_RIDGE, _LUCK_RIDGE, _FINE_TRAITS = 50.0, 500.0, 0.2
_ROUNDS = 4  # Luck has a mean of 0, so its fit and the model's hardly disturb each other.
_COMBOS = np.bincount(CELL_OF)
_LEFT_BY_A_FLOP = comb(49, 2) / comb(52, 2)
_AT_ONCE = 512


class Examples(NamedTuple):
    """Solves with the same number of players. Arrays are [solve, player, hand]."""

    features: Features
    added: Floats
    weight: Floats
    luck: Floats  # [solve, player, measure, hand]: over all flops, its mean by `weight` is 0
    rake: Floats  # [solve]


def examples_of(shards: Sequence[Shard], luck_table: Floats) -> Examples:
    shard = Shard(*map(np.concatenate, zip(*shards, strict=True)))
    features, flops = features_of(Flops(*shard[:6])), shard.flop.astype(int)
    free = np.array([unblocked(every_flop()[0][flop]) for flop in flops], np.float32)[:, None]
    counts = free @ IN_CELL
    own = ratio((free * luck_table[flops].swapaxes(1, 2)) @ IN_CELL, counts, 0).astype(np.float32)[:, None]
    # A hand also gains when the flop suits its range better than the others'.
    of_range = own @ (features.held * counts / _COMBOS).astype(np.float32)[..., None]
    share, lead = features.share[:, :, None], of_range - of_range.mean(axis=1, keepdims=True)
    luck = np.concatenate(
        [np.broadcast_to(own, (*lead.shape[:3], HANDS)), own * (3 * share - 1), 6 * lead * share], axis=2
    )

    # A flop counts for a player by how much of the others' ranges it leaves.
    held = features.held * counts / _COMBOS
    left = held.sum(axis=2, keepdims=True) / _LEFT_BY_A_FLOP
    chance = left.prod(axis=1, keepdims=True) / left
    luck /= np.maximum(chance, 0.3)[..., None]
    # Only for three players is the mean share known closely enough.
    lucky = 8 * (shard.share - _showdown_shares(shard.ranges)) if len(left[0]) == 3 else 0 * shard.share
    luck = np.concatenate([luck, np.stack([lucky, lucky * features.edge], axis=2)], axis=2)
    # Hands outside a range count too, since the solver must know whether to bring them in.
    matters, noise = 0.5 + shard.ranges, (0.3 + features.circumstances[..., :1]) ** 2
    weight = chance * counts / _COMBOS * matters / matters.mean(axis=2, keepdims=True) / noise
    rake = -((held * shard.added).sum(axis=2) / held.sum(axis=2)).sum(axis=1)
    return Examples(features, shard.added, weight.astype(np.float32), luck.astype(np.float32), rake)


def _showdown_shares(ranges: Floats) -> Floats:
    """[solve, player, hand] before the flop, for three players."""
    others = [np.roll(ranges + 1e-6, turn, axis=1).reshape(-1, HANDS) for turn in (1, 2)]
    orders = np.array([finishes().against_two(*pair) for pair in zip(*others, strict=True)])
    return np.asarray(pot_shares(3, 0) @ orders).reshape(ranges.shape)


class _Regression:
    """Each row's figures [hand] are its `factors` [factor] times a matrix times its `terms` [term, hand]."""

    def __init__(self, factors: Floats, terms: Floats, weight: Floats, ridge: float) -> None:
        self._factors, self._terms, self._weight = factors, terms, weight
        many, more = factors.shape[1], terms.shape[1]
        gram = np.zeros((many * many, more * more))
        for rows in (slice(at, at + _AT_ONCE) for at in range(0, len(factors), _AT_ONCE)):
            pairs = (factors[rows, :, None] * factors[rows, None]).reshape(-1, many * many)
            gram += pairs.T @ ((terms[rows] * weight[rows, None]) @ terms[rows].swapaxes(1, 2)).reshape(
                len(pairs), -1
            )
        gram = gram.reshape(many, many, more, more).swapaxes(1, 2).reshape(many * more, -1)
        self._inverse = np.linalg.inv(gram + ridge * np.eye(len(gram)))

    def fitted(self, figures: Floats) -> tuple[Floats, Floats]:
        """The matrix, and the figures that it gives."""
        moments = self._factors.T @ (self._terms @ (figures * self._weight)[..., None])[..., 0]
        matrix = (self._inverse @ moments.ravel()).reshape(moments.shape).astype(np.float32)
        return matrix, ((self._factors @ matrix)[:, None] @ self._terms)[:, 0]


class Fit(NamedTuple):
    model: MultiwayModel
    luck: Floats  # [factor, measure]

    def without_luck(self, examples: Examples) -> Floats:
        """What the solves add to checking down, [solve, player, hand]."""
        return np.asarray(
            examples.added
            - ((examples.features.circumstances[..., :BROAD] @ self.luck)[:, :, None] @ examples.luck)[
                :, :, 0
            ]
        )


def fit(groups: Sequence[Examples]) -> Fit:
    def rows(arrays: list[Floats]) -> Floats:
        return np.concatenate([each.reshape(-1, *each.shape[2:]) for each in arrays], dtype=np.float32)

    rakes, paid = (
        np.vstack([each.features.rakes for each in groups]),
        np.hstack([each.rake for each in groups]),
    )
    more = rakes[:, 1:] - rakes[:, :1]  # The chances of the final pots sum to 1.
    later = np.linalg.solve(more.T @ more + 0.02 * np.eye(more.shape[1]), more.T @ (paid - rakes[:, 0]))
    final_pots = np.append(1 - later.sum(), later).astype(np.float32)
    added = rows(
        [
            each.added + (each.features.rakes @ final_pots)[:, None, None] * each.features.share
            for each in groups
        ]
    )
    powers, traits = _terms()
    weight, edge = rows([each.weight for each in groups]), rows([each.features.edge for each in groups])
    factors = rows([each.features.circumstances * (3 / each.added.shape[1]) for each in groups])
    terms = np.stack([edge**power for power in range(POWERS)], axis=1)[:, powers] * traits
    hands = _Regression(factors, terms, weight, _RIDGE)
    luck = _Regression(
        rows([each.features.circumstances[..., :BROAD] for each in groups]),
        rows([each.luck for each in groups]),
        weight,
        _LUCK_RIDGE,
    )
    priced = np.zeros_like(added)
    for _ in range(_ROUNDS):
        by_measure, lucky = luck.fitted(added - priced)
        by_term, priced = hands.fitted(added - lucky)
    vectors = np.array([by_term[:, powers == power] @ traits[powers == power] for power in range(POWERS)])
    return Fit(MultiwayModel(vectors, final_pots), by_measure)


def _terms() -> tuple[Ints, Floats]:
    """Each one's power of the edge, and its [hand] vector. The ridge holds a small vector back more."""
    row, column = np.divmod(np.arange(HANDS), 13)
    traits, ones = hand_traits().T, np.ones((1, HANDS))
    broad = np.array(
        [3 * traits[0], row == column, row < column, np.exp(-abs(row - column) / 2) * (row != column)]
    )
    broad, fine = (each - each.mean(axis=1, keepdims=True) for each in (broad, _FINE_TRAITS * traits[1:]))
    by_power = [np.vstack([3 * ones, broad, fine]), np.vstack([3 * ones, broad]), 2 * ones, ones]
    return np.repeat(np.arange(POWERS), [len(each) for each in by_power]), np.vstack(by_power).astype(
        np.float32
    )


def held_out_error(found: Fit, predicted: Floats, endings: Examples, flops: int) -> float:
    """The root mean square over the hands held, in pots, for endings that were each solved on so many flops.

    The misses on two halves of the flops are multiplied, so that the solves' own noise drops out.
    """
    halves = -1, flops // 2, 2, *predicted.shape[1:]
    weight, missed = endings.weight.reshape(halves), (found.without_luck(endings) - predicted).reshape(halves)
    by_half = ratio((missed * weight).sum(axis=1), weight.sum(axis=1), 0)
    return float(np.sqrt(max(np.average(by_half.prod(axis=1), weights=endings.features.held[::flops]), 0)))
