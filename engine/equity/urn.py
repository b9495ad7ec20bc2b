"""Dealing one player at a time from the cards that are left, and the luck that every kernel draws on."""

import numpy as np

from engine.base.arrays import Floats, Ints
from engine.base.compiled import inlined, kernel

CERTAIN = 1 << 52
STRIDE = np.uint64(0x9E3779B97F4A7C15)
_TRIES = 8  # to hit on a free hand, before every hand is looked at


class Urn:
    """Hands or cards to draw from. `masks` holds the cards of each as bits, and `weights` is [row, hand]."""

    def __init__(self, masks: Ints, weights: Floats) -> None:
        self.masks, self._weights = masks, np.array(weights, float, order="C", ndmin=2)
        self._running = self._weights.cumsum(axis=1)

    def draw(self, luck: Floats, used: Ints, rows: Ints | None = None) -> Ints:
        """A hand for each deal, whose cards join `used`. Where no hand with weight is free, any free one.

        `luck` runs from 0 to 1 through the hands in their order, so even luck gives an even spread.
        """
        rows = np.zeros(len(used), np.int64) if rows is None else rows
        return _draw(self.masks, self._weights, self._running, rows, np.ascontiguousarray(luck), used)

    def left(self, used: Ints) -> Floats:
        """The weight that each deal leaves free. Drawing in turn favours deals that leave little, by this."""
        return _left(self.masks, self._weights[0], used)


@inlined
def scrambled(number: int) -> int:
    """Luck below `CERTAIN` that depends on nothing but the number (SplitMix64)."""
    return stirred(np.uint64(number) * STRIDE)


@inlined
def stirred(mixed: np.uint64) -> int:
    """For a run of numbers, adding `STRIDE` each time spares a multiplication."""
    mixed = (mixed ^ mixed >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    mixed = (mixed ^ mixed >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return np.int64((mixed ^ mixed >> np.uint64(31)) >> np.uint64(12))  # type: ignore[return-value]


@inlined
def _free_weight(masks: Ints, weights: Floats, taken: int) -> float:
    left = 0.0
    for hand in range(len(masks)):
        left += 0.0 if masks[hand] & taken else weights[hand]
    return left


@kernel
def _left(masks: Ints, weights: Floats, used: Ints) -> Floats:
    left = np.empty(len(used))
    for deal in range(len(used)):
        left[deal] = _free_weight(masks, weights, used[deal])
    return left


@kernel
def _draw(masks: Ints, weights: Floats, running: Floats, rows: Ints, luck: Floats, used: Ints) -> Ints:
    hands = np.zeros(len(used), np.int64)
    for deal in range(len(used)):
        row, taken, aim = rows[deal], used[deal], luck[deal]
        key = int(aim * CERTAIN) * _TRIES
        for attempt in range(_TRIES):
            chosen, span, below = 0, len(masks), aim * running[row, -1]
            while span > 1:
                half = span // 2
                chosen, span = chosen + half * (running[row, chosen + half - 1] <= below), span - half
            if not masks[chosen] & taken and weights[row, chosen] > 0:
                break
            aim = scrambled(key + attempt) / CERTAIN
        else:
            left = _free_weight(masks, weights[row], taken)
            aim *= left
            for hand in range(len(masks)):
                if not masks[hand] & taken and (weights[row, hand] > 0 or left == 0):
                    chosen, aim = hand, aim - weights[row, hand]
                    if aim <= 0:
                        break
        hands[deal], used[deal] = chosen, taken | masks[chosen]
    return hands
