"""The equity gate itself: sharing target frequencies out among the hands of a range.

Arrays are [row, hand], one row for each board, and targets are [action, row]. Every step gives a
fitted share of the hands that are still left, so the averages hold whatever the shape.
"""

import numpy as np

from engine.base.arrays import Floats, ratio
from engine.equity.improvement import Prospects
from engine.opponents.gate.shift import fitted_sigmoid
from engine.scenario.settings.gate import GateShape


def allocate(
    hands: Prospects, weights: Floats, targets: Floats, shape: GateShape, *, preflop: bool
) -> Floats:
    """[(fold, call, raise), row, hand]. Checking is calling with nothing folding; betting is raising."""
    fold, call, raises = targets
    equity, improvement = hands
    credited = equity + shape.draw_credit * improvement if shape.draw_credit else equity
    if preflop:
        going_on = _share(shape.slope, credited, weights, call + raises, fold)
        raising = going_on * _share(shape.value_slope, equity, weights * going_on, raises, call)
        return np.stack([1 - going_on, going_on - raising, raising])

    bluffs = shape.bluff_share * raises
    passive = 1 - _share(shape.value_slope, equity, weights, raises - bluffs, fold + call + bluffs)
    if bluffs.any():
        weakness = shape.draw_boost * improvement - shape.bluff_slope * equity
        passive *= 1 - _share(1, weakness, weights * passive, bluffs, fold + call)
    strength = shape.slope * credited
    if shape.nut_slope and fold.any():
        # A strong range is crowded near 100%, where a sigmoid alone would fold the nuts with the rest.
        strength += shape.nut_slope * np.log1p(0.05 / (1.002 - equity))
    calling = passive * _share(1, strength, weights * passive, call, fold)
    return np.stack([passive - calling, calling, 1 - passive])


def split_sizes(scores: Floats, weights: Floats, targets: Floats, slope: float) -> list[Floats]:
    """Each size's share of a hand's aggression. Sizes run from the largest, which the top scores favour."""
    left, shares = np.ones(scores.shape), []
    for size in range(len(targets) - 1):
        shares.append(
            left * _share(slope, scores, weights * left, targets[size], targets[size + 1 :].sum(axis=0))
        )
        left = left - shares[-1]
    return [*shares, left]


def polarity(equity: Floats, weights: Floats) -> Floats:
    """How far each hand is from the middle of its range."""
    middle = ratio((equity * weights).sum(axis=1), weights.sum(axis=1), 0.5)
    return np.abs(equity - middle[:, None])


def _share(slope: float, scores: Floats, weights: Floats, taken: Floats, left: Floats) -> Floats:
    if not (taken.any() and left.any()):
        return np.full(scores.shape, float(taken.any()))
    return fitted_sigmoid(slope * scores, weights, ratio(taken, taken + left, 0))
