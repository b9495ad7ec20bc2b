"""How far the prices of one hand's options can be trusted, in Review and in Study alike.

Each is an error in an equity or a frequency, times the chips that ride on it. See docs/review.md.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.base.arrays import Floats, larger_of_each_pair
from engine.edits.options import effective_to
from engine.opponents.pool.trust import believed, like_moves
from engine.opponents.population.files import load_population
from engine.scenario.settings.leanings import GameKind
from engine.scenario.spot import Move
from engine.table.betting import PREFLOP, Table

_SOLVE_ERROR = 0.02  # what other sizes, or slightly other ranges, would change in best play
_POOL_ERROR = 0.045  # with plenty of data
_THIN_DATA = 0.35  # the further error, over the root of the number of like decisions
_NO_DATA = 15  # like decisions: what the pool's play elsewhere is worth here
_HUGE = 2.5  # pots


@dataclass(eq=False)
class DecisionPoint:
    """The moves that a player chooses between."""

    table: Table
    past: Sequence[Move]
    moves: Sequence[Move]
    population: str
    game: GameKind

    @property
    def risked(self) -> Floats:
        """[move]: the chips that it puts in."""
        most, already = effective_to(self.table), self.table.bets[self.table.seat]
        return np.array([min(move.to, most) - already for move in self.moves]).clip(0)

    @cached_property
    def evidence(self) -> Floats:
        """For each move, how many fitted decisions are like the least familiar one that it rests on."""
        return np.array(like_moves(self.population, self.game, self.moves, self.past))

    def best_play_errors(self, spread: float, doubt: float = 0) -> Floats:
        """[move, other], in chips. `spread` is the standard deviation of the hand's equity over the range.

        `doubt` is a further error in that range.
        """
        return larger_of_each_pair(self._solve_error(doubt) * self._at_stake(spread))

    def pool_errors(self, spread: float, doubt: float = 0) -> Floats:
        """The same against the opponents. With best play to stand in, the pool errs as far as believed."""
        # As far as a pool of made-up hands is not believed, it is as good as one with no data.
        real = load_population(self.population).believed
        thin = real / (self.evidence + _NO_DATA) + (1 - real) / _NO_DATA
        errors = np.hypot(_POOL_ERROR, _THIN_DATA * np.sqrt(thin))
        if self.table.street == PREFLOP or len(self.table.contenders) == 2:
            errors = np.hypot(self._solve_error(doubt), errors * believed(self.population, self.evidence))
        return larger_of_each_pair(errors * self._at_stake(spread))

    def _solve_error(self, doubt: float) -> float:
        """Before the flop, the prices come with their own."""
        return (_SOLVE_ERROR + doubt) * (self.table.street != PREFLOP)

    def _at_stake(self, spread: float) -> Floats:
        """[move]. A call that ends the hand is the surer, the more alike the hand fares against all."""
        pot, stakes = self.table.in_play, []
        for move, risked in zip(self.moves, self.risked.tolist(), strict=True):
            if move.do == "fold":
                stakes.append(0.0)
            elif move.after.finished:
                stakes.append(2 * spread * (pot + risked))
            else:  # Cap an overbet's uncertainty, or no overbet could ever be a mistake.
                stakes.append(min(pot + risked, _HUGE * pot))
        return np.array(stakes)


def widest_spread(equity: float) -> float:
    """That of a hand which beats each opposing one outright or not at all."""
    return math.sqrt(max(equity * (1 - equity), 0))
