"""Every combo's equity against one uniform hand, and its chance of improving. Both are exact.

Improvement is the chance that the next card adds at least ten points of that equity. Everything is
counted in whole half-wins, so a gain of exactly ten points is never lost to rounding.
"""

from dataclasses import dataclass
from math import comb, perm
from typing import NamedTuple

import numpy as np

from engine.base.arrays import Floats, Ints
from engine.base.compiled import kernel
from engine.base.jobs import Job
from engine.cards.combos import COMBOS, HIGH_CARD, LOW_CARD, board_masks, unblocked
from engine.cards.deck import Cards, card_mask
from engine.equity.levels import MOST_LEVELS, runouts
from engine.equity.orderings import pot_shares
from engine.equity.showdown import Showdowns
from engine.equity.store import STORE

_HIGH, _LOW = HIGH_CARD.astype(np.uint8), LOW_CARD.astype(np.uint8)
_ALL, _WIDTH = 52, 64


class Prospects(NamedTuple):
    """Each is [board, hand], and 0 for a hand that the board or a dead card blocks."""

    equity: Floats
    improvement: Floats  # 0 on the river and before the flop


@dataclass(frozen=True)
class _Counts:
    points: Ints  # [board, combo]: two for each win and one for each tie
    better: Ints  # [board, combo]: next cards that improve

    @property
    def nbytes(self) -> int:
        return self.points.nbytes + self.better.nbytes


def against_uniform(boards: Ints, dead: Cards, hands: Ints, job: Job | None = None) -> Prospects:
    """`boards` is [board, card], with three to five cards or one row of none."""
    dealt = boards.shape[1]
    if not dealt:
        equity = STORE.get(("uniform preflop", frozenset(dead)), lambda: _before_the_flop(dead, job))[
            :, hands
        ]
        return Prospects(equity, np.zeros(equity.shape))
    counts = STORE.get(("uniform", board_masks(boards).tobytes(), dead), lambda: _count(boards, dead))
    unseen = 50 - dealt - len(dead)
    equity = counts.points.take(hands, axis=1) / _most_points(unseen, 5 - dealt)
    return Prospects(equity, counts.better.take(hands, axis=1) / unseen)


def _before_the_flop(dead: Cards, job: Job | None) -> Floats:
    everyone, weights = [np.arange(COMBOS)] * 2, [unblocked(dead)[None].astype(float)] * 2
    wins = Showdowns(np.empty((1, 0), int), dead, everyone, job).values(0, weights, pot_shares(2, 0))
    equity: Floats = wins * weights[0] / comb(50 - len(dead), 2)
    return equity


def _most_points(unseen: int, coming: int) -> int:
    """The points of a hand that cannot lose. The cards to come are counted in each order."""
    return 2 * comb(unseen - coming, 2) * perm(unseen, coming)


def _count(boards: Ints, dead: Cards) -> _Counts:
    rows, dealt = boards.shape
    if dealt == 3:
        free = np.nonzero((board_masks(boards) | card_mask(dead))[:, None] >> np.arange(52) & 1 == 0)[1]
        turns = np.column_stack([boards.repeat(len(free) // rows, axis=0), free])
        following = _count(turns, dead).points
        of_row: Ints = np.arange(len(turns), dtype=np.uint32).reshape(rows, -1)
    else:
        complete = runouts(boards, dead)
        following, of_row = np.empty(complete.levels.shape, np.int32), complete.of_row
        _river_points(complete.levels, following)
        if dealt == 5:
            return _Counts(following[of_row[:, 0]].astype(np.uint16), np.zeros((rows, COMBOS), np.uint8))
    counts = _Counts(np.zeros((rows, COMBOS), np.int32), np.zeros((rows, COMBOS), np.uint8))
    unseen = 50 - dealt - len(dead)
    _gather(following, of_row, unseen, _most_points(unseen, 5 - dealt), counts.points, counts.better)
    return counts


@kernel
def _river_points(levels: Ints, points: Ints) -> None:
    """Hands are counted by level, in all and for each card, so that blocked ones can be taken away."""
    counts = np.empty((MOST_LEVELS + 1, _WIDTH), np.int16)
    scores = np.zeros((MOST_LEVELS + 1, _WIDTH), np.int16)
    below = np.empty(_WIDTH, np.int16)
    for board in range(len(levels)):
        row, out = levels[board], points[board]
        top = np.uint8(0)
        for combo in range(COMBOS):
            top = max(top, row[combo])
        counts[: top + 1] = 0
        for combo in range(COMBOS):
            level = row[combo]
            counts[level, _HIGH[combo]] += 1
            counts[level, _LOW[combo]] += 1
        below[:] = 0
        for level in range(1, top + 1):
            cards = 0
            for card in range(_ALL):
                cards += counts[level, card]
            counts[level, _ALL] = cards // 2
            for card in range(_WIDTH):
                scores[level, card] = 2 * below[card] + counts[level, card]
                below[card] += counts[level, card]
        for combo in range(COMBOS):
            level = row[combo]
            # The hand's tie with itself was counted once and taken away twice.
            out[combo] = (
                scores[level, _ALL] - scores[level, _HIGH[combo]] - scores[level, _LOW[combo]] + (level > 0)
            )


@kernel
def _gather(following: Ints, of_row: Ints, unseen: int, most: int, points: Ints, better: Ints) -> None:
    for row in range(len(of_row)):
        total, count = points[row], better[row]
        for board in of_row[row]:
            after = following[board]
            for combo in range(COMBOS):
                total[combo] += after[combo]
        for board in of_row[row]:
            after = following[board]
            for combo in range(COMBOS):
                count[combo] += 10 * (after[combo] * unseen - total[combo]) >= most
