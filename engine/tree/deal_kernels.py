"""The inner loops of the dealer that lists its deals."""

import numpy as np

from engine.base.arrays import Floats, Ints
from engine.base.compiled import kernel

BLOCKED = 255


@kernel
def draw_hands(masks: Ints, weights: Floats, luck: Floats, used: Ints, importance: Floats) -> Ints:
    """Give one player a hand in each deal, from the cards that are left.

    Drawing from what is left favours deals that leave little, and `importance` undoes exactly that.
    """
    hands = np.zeros(len(used), dtype=np.int64)
    running = np.cumsum(weights)
    for deal in range(len(used)):
        taken, left = used[deal], 0.0
        for hand in range(len(masks)):
            left += weights[hand] if masks[hand] & taken == 0 else 0.0
        if left == 0:
            importance[deal] = 0
            continue
        # A free hand found at the first try is a fair draw, and saves the scan.
        chosen = min(np.searchsorted(running, luck[deal, 0] * running[-1], side="right"), len(masks) - 1)
        if masks[chosen] & taken or weights[chosen] == 0:
            aim = luck[deal, 1] * left
            for hand in range(len(masks)):
                if masks[hand] & taken == 0 and weights[hand] > 0:
                    chosen = hand
                    aim -= weights[hand]
                    if aim < 0:
                        break
        hands[deal] = chosen
        used[deal] |= masks[chosen]
        importance[deal] *= left / weights[chosen]
    return hands


@kernel
def place_hands(ranks: Ints, masks: Ints, boards: Ints, used: Ints, rivals: Ints) -> Ints:
    """[deal, hand]: twice the number of rivals that the hand beats, plus one if it ties with any."""
    places = np.zeros((len(boards), len(masks)), dtype=np.uint8)
    for deal in range(len(boards)):
        row, own = places[deal], ranks[boards[deal]]
        for rival in rivals[deal]:
            for hand in range(len(masks)):
                row[hand] = (row[hand] + 2 * (own[hand] > rival)) | (own[hand] == rival)
        for hand in range(len(masks)):
            if masks[hand] & used[deal]:
                row[hand] = BLOCKED
    return places


@kernel
def score(rows: Ints, weights: Floats, patterns: Ints, places: Ints, payoffs: Floats, out: Floats) -> None:
    """Add each deal's weight times `payoffs[its rivals' pattern, each hand's place]` to its row."""
    paid = np.zeros(BLOCKED + 1)
    for deal in range(len(rows)):
        if weights[deal] != 0:
            for place in range(payoffs.shape[1]):
                paid[place] = weights[deal] * payoffs[patterns[deal], place]
            row, placed = out[rows[deal]], places[deal]
            for hand in range(len(placed)):
                row[hand] += paid[placed[hand]]
