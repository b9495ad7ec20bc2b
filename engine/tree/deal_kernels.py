"""The inner loops of the dealer that lists its deals."""

import numpy as np

from engine.base.arrays import Floats, Ints
from engine.base.compiled import kernel

BLOCKED = 255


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
