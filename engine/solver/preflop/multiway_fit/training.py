"""Fitting the multiway model by ridge regression."""

from collections.abc import Iterable, Sequence

import numpy as np

from engine.base.arrays import Floats, Ints
from engine.solver.preflop.finishes import HANDS
from engine.solver.preflop.flop_fit.means import Means, matters
from engine.solver.preflop.flop_model import hand_traits
from engine.solver.preflop.multiway_model import POWERS, MultiwayModel, features_of

_RIDGE, _FINE_TRAITS = 5.0, 0.3
_AT_ONCE = 512


def _regression(factors: Floats, terms: Floats, weight: Floats, figures: Floats) -> Floats:
    """The matrix by which each row's `factors` [factor] and `terms` [term, hand] best give its figures."""
    many, more = factors.shape[1], terms.shape[1]
    gram = np.zeros((many * many, more * more))
    for rows in (slice(at, at + _AT_ONCE) for at in range(0, len(factors), _AT_ONCE)):
        pairs = (factors[rows, :, None] * factors[rows, None]).reshape(-1, many * many)
        gram += pairs.T @ ((terms[rows] * weight[rows, None]) @ terms[rows].swapaxes(1, 2)).reshape(
            len(pairs), -1
        )
    gram = gram.reshape(many, many, more, more).swapaxes(1, 2).reshape(many * more, -1)
    moments = factors.T @ (terms @ (figures * weight)[..., None])[..., 0]
    return np.linalg.solve(gram + _RIDGE * np.eye(len(gram)), moments.ravel()).reshape(moments.shape)


def fit(groups: Sequence[Means]) -> MultiwayModel:
    """Each group has one number of players."""

    def rows(arrays: Iterable[Floats]) -> Floats:
        return np.concatenate([each.reshape(-1, *each.shape[2:]) for each in arrays], dtype=np.float32)

    pairs = [(features_of(each.endings), each.residual) for each in groups]
    rakes = np.vstack([each.rakes for each, _ in pairs])
    paid = -np.hstack([np.einsum("eph,eph->e", residual, each.held) for each, residual in pairs])
    more = rakes[:, 1:] - rakes[:, :1]  # The chances of the final pots sum to 1.
    later = np.linalg.solve(more.T @ more + 0.02 * np.eye(more.shape[1]), more.T @ (paid - rakes[:, 0]))
    final_pots = np.append(1 - later.sum(), later).astype(np.float32)
    added = rows(residual + (each.rakes @ final_pots)[:, None, None] * each.share for each, residual in pairs)
    (powers, traits), edge = _terms(), rows(each.edge for each, _ in pairs)
    by_term = _regression(
        rows(each.circumstances * (3 / each.edge.shape[1]) for each, _ in pairs),
        np.stack([edge**power for power in range(POWERS)], axis=1)[:, powers] * traits,
        rows(HANDS * matters(each.endings.ranges) for each in groups),
        added,
    )
    vectors = [by_term[:, powers == power] @ traits[powers == power] for power in range(POWERS)]
    return MultiwayModel(np.array(vectors, np.float32), final_pots)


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
