"""The heads-up showdown for every hand at once, in time linear in the two ranges.

The opponent's weights are summed by level, both in all and for each card. A hand then faces the sum
for all, less the sums for its own two cards, plus its own combo, which those took away twice.
"""

import numpy as np

from engine.base.arrays import Floats, Ints
from engine.base.compiled import kernel
from engine.cards.combos import COMBOS, HIGH_CARD, LOW_CARD
from engine.equity.levels import MOST_LEVELS

WIDTH = 56  # The 52 cards, padded to whole vectors.
_ALL = 52
_ROUNDING = 1e-14
_EITHER = np.array([0.0, 1.0])  # A look-up, where the compiler would make a branch that can't be predicted.
_HANDS = np.array([np.arange(COMBOS), HIGH_CARD, LOW_CARD], np.uint16)


def hands_of(combos: Ints) -> Ints:
    """uint16[3, hand]: each hand's combo, higher card and lower card, as the kernels take them."""
    return _HANDS.take(combos, axis=1)


def twins(combos: Ints, others: Ints) -> Ints:
    """uint16[hand]: where each combo stands among `others`, or past their end."""
    places = np.full(COMBOS, len(others), np.uint16)
    places[others] = np.arange(len(others))
    return places[combos]


@kernel
def new_sums() -> Floats:
    """Room for `sweep` to work in."""
    return np.empty((MOST_LEVELS + 1, WIDTH))


@kernel
def sweep(
    levels: Ints,
    mine: Ints,
    theirs: Ints,
    twin: Ints,
    weights: Floats,
    payoffs: tuple[float, float, float],
    sums: Floats,
    out: Floats,
) -> None:
    """Add to `out` each of my hands' payoffs (win, tie, lose) on one board, times their weights."""
    win, tie, lose = payoffs
    top = np.uint8(0)
    for combo in range(COMBOS):
        top = max(top, levels[combo])
    flat = sums.reshape(-1)
    flat[: (top + 1) * WIDTH] = 0.0
    for hand in range(len(weights)):
        row = np.uint64(levels[theirs[0, hand]]) * np.uint64(WIDTH)
        weight = weights[hand]
        flat[row + theirs[1, hand]] += weight
        flat[row + theirs[2, hand]] += weight
        flat[row + np.uint64(_ALL)] += weight
    flat[:WIDTH] = 0.0

    # Turn each row of weights into what a hand of that level is paid, starting from losing to all.
    paid = sums[MOST_LEVELS]
    paid[:] = 0.0
    if lose:
        for level in range(1, top + 1):
            for card in range(WIDTH):
                paid[card] += lose * sums[level, card]
    for level in range(1, top + 1):
        at_level = sums[level]
        for card in range(WIDTH):
            weight, before = at_level[card], paid[card]
            at_level[card] = before + (tie - lose) * weight
            paid[card] = before + (win - lose) * weight

    last = np.uint64(max(len(weights), 1) - 1)
    for hand in range(len(out) if len(weights) else 0):
        row = np.uint64(levels[mine[0, hand]]) * np.uint64(WIDTH)
        same = (
            weights[min(np.uint64(twin[hand]), last)] * _EITHER[np.uint64((twin[hand] <= last) & (row > 0))]
        )
        others = flat[row + np.uint64(_ALL)] - flat[row + mine[1, hand]] - flat[row + mine[2, hand]]
        out[hand] += others + tie * same


@kernel
def sweep_rows(
    start: int,
    stop: int,
    levels: Ints,
    runouts: Ints,
    mine: Ints,
    theirs: Ints,
    twin: Ints,
    weights: Floats,
    payoffs: tuple[float, float, float],
    out: Floats,
) -> None:
    """Set some rows of `out` to the sum of `sweep` over each row's runouts."""
    sums = new_sums()
    for row in range(start, stop):
        out[row] = 0.0
        row_weights = weights[row // (len(out) // len(weights))]
        for board in runouts[row]:
            sweep(levels[board], mine, theirs, twin, row_weights, payoffs, sums, out[row])


@kernel
def mass_rows(
    start: int, stop: int, free: Ints, mine: Ints, theirs: Ints, twin: Ints, weights: Floats, out: Floats
) -> None:
    """Set some rows of `out` to the weight of their hands that share no card with mine or the row."""
    by_high, by_low = np.empty(52), np.empty(52)
    live = np.zeros(weights.shape[1] + 1)
    for row in range(start, stop):
        row_weights, row_free, row_out = weights[row // (len(out) // len(weights))], free[row], out[row]
        by_high[:] = 0.0
        by_low[:] = 0.0
        run, last = 0.0, np.uint16(52)
        for hand in range(len(row_weights)):
            weight = live[hand] = row_weights[hand] * row_free[theirs[0, hand]]
            # Sorted combos come in runs of one high card, which add up faster in a register.
            run = weight + (run if theirs[1, hand] == last else 0.0)
            last = theirs[1, hand]
            by_high[last] = run
            by_low[theirs[2, hand]] += weight
        total = 0.0
        for card in range(52):
            total += by_high[card]
            by_low[card] += by_high[card]
        for hand in range(len(row_out)):
            mass = total - by_low[mine[1, hand]] - by_low[mine[2, hand]] + live[twin[hand]]
            mass *= row_free[mine[0, hand]]
            row_out[hand] = mass if mass > _ROUNDING * total else 0.0
