"""How often each combo beats or ties each other one, which makes a heads-up showdown a single product."""

from dataclasses import dataclass
from math import comb

import numpy as np

from engine.base.arrays import Floats, Ints
from engine.base.compiled import kernel
from engine.cards.combos import COMBO_MASK, COMBOS, unblocked
from engine.cards.deck import Cards


@dataclass(frozen=True)
class Matchups:
    """Counts of runouts, float32[combo, other combo]; 0 where the two cannot be dealt together."""

    wins: Floats
    ties: Floats
    runouts: int

    @classmethod
    def from_wins(cls, wins: Ints, gone: Cards, coming: int) -> "Matchups":
        """`gone` is the board and the dead cards. Counts for impossible pairs are ignored."""
        live = unblocked(gone)
        possible = ((COMBO_MASK[:, None] & COMBO_MASK) == 0) & live & live[:, None]
        runouts = comb(48 - len(gone), coming)
        won = wins.astype(np.float32) * possible
        return cls(won, (runouts - won - won.T) * possible, runouts)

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
    wins = np.zeros((COMBOS, COMBOS), np.int16)
    _count_higher(levels, wins)
    # That also counted the runouts that block only the other combo, and every pair has as many.
    wins -= comb(50 - len(gone), 2) - comb(48 - len(gone), 2)
    return Matchups.from_wins(wins, gone, 2)


@kernel
def _count_higher(levels: Ints, wins: Ints) -> None:
    counts = np.empty(COMBOS, np.uint8)  # Bytes compare and count fastest, 255 boards at a time.
    for start in range(0, len(levels), 255):
        for combo in range(COMBOS):
            counts[:] = 0
            for board in range(start, min(start + 255, len(levels))):
                level, others = levels[board, combo], levels[board]
                if level:
                    for other in range(COMBOS):
                        counts[other] += level > others[other]
            for other in range(COMBOS):
                wins[combo, other] += counts[other]


@kernel
def _add_product(counts: Floats, combos: Ints, weights: Floats, scale: float, out: Floats) -> None:
    for hand in range(len(combos)):
        row, total = counts[combos[hand]], 0.0
        for other in range(COMBOS):
            total += row[other] * weights[other]
        out[hand] += scale * total
