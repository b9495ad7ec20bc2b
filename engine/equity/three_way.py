"""The exact three-way showdown for every hand at once, by inclusion and exclusion.

Two hands can be dealt together `1 - cards shared + (1 if the same combo)` times. The first two terms
are products of sums that a card-by-card matrix keeps for each opponent as the levels rise. The last
is a heads-up sweep, left to the caller.
"""

import numpy as np

from engine.base.arrays import Floats, Ints
from engine.base.compiled import inlined, kernel
from engine.equity.heads_up import WIDTH
from engine.equity.levels import MOST_LEVELS

# An opponent's hands that are below mine, not above mine, and all of them.
BELOW, UP_TO, ALL = range(3)

# A tally holds weights by both cards, then a row by one card, then a row that starts with the total.
_BY_CARD, _TOTAL, _TALLY_ROWS = 52, 53, 54


@kernel
def _group(levels: Ints, hands: Ints, starts: Ints, order: Ints) -> None:
    """Sort hands so that those of level l are `order[starts[l]:starts[l + 1]]`."""
    starts[:] = 0
    for hand in range(hands.shape[1]):
        starts[levels[hands[0, hand]]] += 1
    for level in range(MOST_LEVELS):
        starts[level + 1] += starts[level]
    for hand in range(hands.shape[1]):
        level = levels[hands[0, hand]]
        starts[level] -= 1
        order[starts[level]] = hand


@kernel
def _add(tally: Floats, hands: Ints, weights: Floats, order: Ints, start: int, stop: int, by: float) -> None:
    total = 0.0
    for place in range(start, stop):
        hand = order[place]
        high, low, weight = hands[1, hand], hands[2, hand], by * weights[hand]
        tally[high, low] += weight
        tally[low, high] += weight
        tally[_BY_CARD, high] += weight
        tally[_BY_CARD, low] += weight
        total += weight
    tally[_TOTAL, 0] += total


@inlined
def _without(tally: Floats, high: int, low: int) -> float:
    """The weight of the hands that hold neither card."""
    return tally[_TOTAL, 0] - tally[_BY_CARD, high] - tally[_BY_CARD, low] + tally[high, low]  # type: ignore[no-any-return]


@inlined
def _holding(tally: Floats, card: int, high: int, low: int) -> float:
    """The weight of the hands that hold `card` and neither of the others."""
    return tally[_BY_CARD, card] - tally[high, card] - tally[low, card]  # type: ignore[no-any-return]


@kernel
def _add_pairs(one: Floats, two: Floats, mine: Ints, order: Ints, start: int, stop: int, out: Floats) -> None:
    for place in range(start, stop):
        hand = order[place]
        high, low = mine[1, hand], mine[2, hand]
        shared = 0.0
        for card in range(WIDTH):
            shared += _holding(one, card, high, low) * _holding(two, card, high, low)
        for own in (high, low):
            shared -= _holding(one, own, high, low) * _holding(two, own, high, low)
        out[hand] += _without(one, high, low) * _without(two, high, low) - shared


@kernel
def pair_rows(
    start: int,
    stop: int,
    levels: Ints,
    runouts: Ints,
    hands: tuple[Ints, Ints, Ints],
    weights: tuple[Floats, Floats],
    terms: Floats,
    out: Floats,
) -> None:
    """Add `terms[i, j]` for each pair of hands from the first opponent's set i and the second's set j."""
    mine, first, second = hands
    starts, order = np.empty((3, MOST_LEVELS + 1), np.uint16), np.empty((3, levels.shape[1]), np.uint16)
    one, two = np.empty((_TALLY_ROWS, WIDTH)), np.empty((_TALLY_ROWS, WIDTH))
    my_order, order_one, order_two = order[0], order[1], order[2]
    for row in range(start, stop):
        weights_one = weights[0][row // (len(out) // len(weights[0]))]
        weights_two = weights[1][row // (len(out) // len(weights[1]))]
        row_out = out[row]
        for board in runouts[row]:
            for seat in range(3):
                _group(levels[board], hands[seat], starts[seat], order[seat])
            for term in range(3):
                if terms[term, BELOW] == 0 and terms[term, UP_TO] == 0 and terms[term, ALL] == 0:
                    continue
                one[:] = 0.0
                two[:] = 0.0
                # How far into each of the three sets the tallies have come.
                done_one = starts[1, 1]
                done_below = done_up_to = starts[2, 1]
                if terms[term, ALL]:
                    _add(two, second, weights_two, order_two, done_below, starts[2, -1], terms[term, ALL])
                for level in range(1, MOST_LEVELS):
                    if starts[0, level] == starts[0, level + 1]:
                        continue
                    reach = starts[1, MOST_LEVELS if term == ALL else level + term]
                    _add(one, first, weights_one, order_one, done_one, reach, 1.0)
                    below, up_to = starts[2, level], starts[2, level + 1]
                    if terms[term, BELOW]:
                        _add(two, second, weights_two, order_two, done_below, below, terms[term, BELOW])
                    if terms[term, UP_TO]:
                        _add(two, second, weights_two, order_two, done_up_to, up_to, terms[term, UP_TO])
                    done_one, done_below, done_up_to = reach, below, up_to
                    _add_pairs(one, two, mine, my_order, starts[0, level], starts[0, level + 1], row_out)


@kernel
def ordered_rows(
    start: int,
    stop: int,
    levels: Ints,
    runouts: Ints,
    hands: tuple[Ints, Ints, Ints],
    weights: tuple[Floats, Floats],
    payoff: float,
    rising: bool,
    out: Floats,
) -> None:
    """Add `payoff` for each deal in which mine > first > second, or if not `rising` the reverse."""
    mine, first, second = hands
    starts, order = np.empty((3, MOST_LEVELS + 1), np.uint16), np.empty((3, levels.shape[1]), np.uint16)
    two, pairs = np.empty((_TALLY_ROWS, WIDTH)), np.empty((_TALLY_ROWS, WIDTH))
    beside, order_two = np.empty(WIDTH), order[2]
    for row in range(start, stop):
        weights_one = weights[0][row // (len(out) // len(weights[0]))]
        weights_two = weights[1][row // (len(out) // len(weights[1]))]
        for board in runouts[row]:
            for seat in range(3):
                _group(levels[board], hands[seat], starts[seat], order[seat])
            two[:] = 0.0
            pairs[:] = 0.0  # The pairs passed so far, by a card of the first hand and one of the second.
            for step in range(1, MOST_LEVELS):
                level = step if rising else MOST_LEVELS - step
                for place in range(starts[0, level], starts[0, level + 1]):
                    hand = order[0, place]
                    high, low = mine[1, hand], mine[2, hand]
                    out[row, hand] += payoff * (_without(pairs, high, low) + pairs[low, high])
                for place in range(starts[1, level], starts[1, level + 1]):
                    hand = order[1, place]
                    high, low, weight = first[1, hand], first[2, hand], weights_one[hand]
                    for card in range(WIDTH):
                        beside[card] = weight * _holding(two, card, high, low)
                    beside[high] = beside[low] = weight * _without(two, high, low)
                    for line in (high, low, np.uint16(_BY_CARD)):
                        for card in range(WIDTH):
                            pairs[line, card] += beside[card]
                    pairs[high, low] -= beside[low]
                    pairs[low, high] -= beside[high]
                    pairs[_TOTAL, 0] += beside[high]
                _add(two, second, weights_two, order_two, starts[2, level], starts[2, level + 1], 1.0)
