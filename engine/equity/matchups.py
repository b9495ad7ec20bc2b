"""How often each combo beats or ties each other one, which makes a heads-up showdown a single product."""

from dataclasses import dataclass
from math import comb

import numpy as np

from engine.base.arrays import Bools, Floats, Ints
from engine.base.compiled import kernel
from engine.cards.combos import COMBO_MASK, COMBOS, unblocked
from engine.cards.deck import Cards

# Levels are compared and counted as bytes, in whole vectors: runs of boards that a byte can count.
_RUN, _BYTES = 236, 128


@dataclass(frozen=True)
class Matchups:
    """Counts of runouts, float32[combo, other combo]; 0 where the two cannot be dealt together."""

    wins: Floats
    ties: Floats
    runouts: int

    @classmethod
    def from_wins(cls, wins: Ints, gone: Cards, coming: int) -> "Matchups":
        """`gone` is the board and the dead cards. Counts for impossible pairs are ignored."""
        runouts, live = comb(48 - len(gone), coming), unblocked(gone)
        won, tied = wins.astype(np.float32), np.empty((COMBOS, COMBOS), np.float32)
        _fill_ties(live, runouts, won, tied)
        return cls(won, tied, runouts)

    @property
    def nbytes(self) -> int:
        return self.wins.nbytes + self.ties.nbytes

    def gains(self, mine: Ints, theirs: Ints, weights: Floats, win: float, tie: float) -> Floats:
        """For each of my hands, `win` times the weight that it beats plus `tie` times what it ties."""
        spread = np.zeros(COMBOS)
        spread[theirs[0]] = weights
        out = np.zeros(mine.shape[1])
        for counts, payoff in ((self.wins, win), (self.ties, tie)):
            if payoff:
                _add_product(counts, mine[0], spread, payoff / self.runouts, out)
        return out


def flop_matchups(levels: Ints, gone: Cards) -> Matchups:
    """From the levels on all of a flop's runouts."""
    # Counting higher levels takes in the runouts that block only the other combo. Every pair has as many.
    blocked = comb(50 - len(gone), 2) - comb(48 - len(gone), 2)
    return Matchups.from_wins(count_higher(levels, levels) - blocked, gone, 2)


def count_higher(first: Ints, second: Ints) -> Ints:
    """[hand, other hand]: on how many boards the first is higher, from two sets of levels [board, hand]."""
    boards, others = second.shape
    rows = np.zeros((boards + -boards % 4, others + -others % _BYTES), np.uint8)
    own = np.zeros((first.shape[1], len(rows)), np.uint8)
    rows[:boards, :others], own[:, :boards] = second, first.T
    wins = np.zeros((len(own), rows.shape[1]), np.int16)
    _count_higher(own, rows, wins)
    return wins[:, :others]


@kernel
def _count_higher(own: Ints, levels: Ints, wins: Ints) -> None:
    counts = np.empty(levels.shape[1], np.uint8)
    for start in range(0, len(levels), _RUN):
        for hand in range(len(own)):
            counts[:] = 0
            for board in range(start, min(start + _RUN, len(levels)), 4):
                a, b, c, d = levels[board], levels[board + 1], levels[board + 2], levels[board + 3]
                mine = own[hand, board], own[hand, board + 1], own[hand, board + 2], own[hand, board + 3]
                for other in range(len(counts)):
                    higher = (mine[0] > a[other]) + (mine[1] > b[other]) + (mine[2] > c[other])
                    counts[other] += higher + (mine[3] > d[other])
            for other in range(len(counts)):
                wins[hand, other] += counts[other]


@kernel
def _fill_ties(live: Bools, runouts: int, wins: Floats, ties: Floats) -> None:
    """Also clears the wins of pairs that cannot be dealt."""
    for combo in range(COMBOS):
        for other in range(combo + 1):
            if live[combo] and live[other] and not COMBO_MASK[combo] & COMBO_MASK[other]:
                ties[combo, other] = ties[other, combo] = runouts - wins[combo, other] - wins[other, combo]
            else:
                ties[combo, other] = ties[other, combo] = wins[combo, other] = wins[other, combo] = 0


@kernel
def _add_product(counts: Floats, combos: Ints, weights: Floats, scale: float, out: Floats) -> None:
    for hand in range(len(combos)):
        row, total = counts[combos[hand]], 0.0
        for other in range(COMBOS):
            total += row[other] * weights[other]
        out[hand] += scale * total
