"""Sliding a sigmoid along a score until a range's average meets a target."""

from math import exp, log

import numpy as np

from engine.base.arrays import Floats
from engine.base.compiled import kernel

_WIDEST = 640.0  # Scores further than this from a row's highest would overflow as odds.
_CLOSE = 1e-10  # in log odds, so a tiny target is met as closely as a large one
_NEVER = 1e-14


def fitted_sigmoid(scores: Floats, weights: Floats, targets: Floats) -> Floats:
    """`sigmoid(scores + shift)`, each row shifted so that its weighted average is that row's target.

    A hand of no weight follows the curve without moving it. A row of no weight counts its hands alike.

    >>> fitted_sigmoid(np.array([[0.0, 2.0]]), np.ones((1, 2)), np.array([0.5])).round(4)
    array([[0.2689, 0.7311]])
    """
    odds: Floats = scores - scores.max(axis=1, keepdims=True)
    np.exp(np.maximum(odds, -_WIDEST, out=odds), out=odds)
    _fit_rows(odds, np.ascontiguousarray(weights, float), np.array(targets, float))
    return odds


@kernel
def _fit_rows(odds: Floats, weights: Floats, targets: Floats) -> None:
    alike = np.ones(odds.shape[1])
    for row in range(len(odds)):
        own, target = odds[row], targets[row]
        if target < _NEVER or target > 1 - _NEVER:
            own[:] = target > 0.5
            continue
        factor = _factor(own, weights[row] if weights[row].sum() > 0 else alike, log(target / (1 - target)))
        for hand in range(len(own)):
            own[hand] = own[hand] * factor / (1 + own[hand] * factor)


@kernel
def _factor(odds: Floats, weights: Floats, wanted: float) -> float:
    """Newton's method on the log odds of the average, halving a bracket whenever it strays or stalls."""
    low, high, total, weighted = wanted, wanted + _WIDEST, 0.0, 0.0
    for hand in range(len(odds)):
        total += weights[hand]
        weighted += weights[hand] * odds[hand]
    shift, last = min(max(wanted - np.log(weighted / total), low), high), np.inf
    for _ in range(200):
        factor, taken, left, spread = exp(shift), 0.0, 0.0, 0.0
        for hand in range(len(odds)):
            stays = 1 / (1 + odds[hand] * factor)
            goes = odds[hand] * factor * stays
            taken += weights[hand] * goes
            left += weights[hand] * stays
            spread += weights[hand] * goes * stays
        miss = np.log(taken / left) - wanted
        if abs(miss) < _CLOSE:
            break
        low, high = (low, shift) if miss > 0 else (shift, high)
        step = shift - miss / (spread / taken + spread / left)
        shift, last = step if low < step < high and abs(miss) < 0.9 * last else (low + high) / 2, abs(miss)
    return exp(shift)
