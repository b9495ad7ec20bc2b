"""A quick solve in which some first-street decisions are played as given, wholly or in part.

This is a data-biased response (Johanson and Bowling, 2009). The later streets are then solved for the ranges
that really come to them. Solved for best play's ranges, they would let any hand beat a player who has others.
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from engine.base.arrays import Floats
from engine.base.jobs import Job
from engine.solver.exact.batch import Stored
from engine.solver.exact.kernels import LEARN, TINY, Pass
from engine.solver.exact.street import pack, unpack
from engine.solver.quick.solver import QuickSolver


class Leaning(NamedTuple):
    chances: Floats  # [action, hand]
    trust: float  # how often the player acts by them. The rest of the time they play best.


class _Decision(NamedTuple):
    """As the kernels store them."""

    regrets: Stored
    given: Floats  # times the trust
    free: float  # the rest
    average: Floats  # of the free part


class LeaningSolver(QuickSolver):
    def lean(self, leanings: Mapping[str, Leaning]) -> None:
        """By line, once allocated."""
        self._leaning: dict[str, _Decision] = {}
        for line, (chances, trust) in leanings.items():
            regrets = self.streets[0].stored_at(self.solved[line])[0]
            given = np.zeros(regrets.shape, np.float32)
            pack(given, trust * chances[:, None])
            self._leaning[line] = _Decision(regrets, given, 1 - trust, np.zeros_like(given))

    def values(self, how: Pass, seat: int, averaging: int, job: Job) -> Floats:
        """A seat learns against the blend, which stands in for its opponent's regrets meanwhile."""
        theirs = [each for line, each in self._leaning.items() if self.solved[line].table.seat != seat]
        kept = [(each, each.regrets.copy()) for each in theirs if how.task == LEARN]
        for (regrets, given, free, average), learned in kept:
            now = np.maximum(learned, TINY)
            now /= now.sum(axis=0)
            average += how.blend * (now - average)
            regrets[:] = given + free * now
        values = super().values(how, seat, averaging, job)
        for each, learned in kept:
            each.regrets[:] = learned
        return values

    def free_strategies(self) -> dict[str, Floats]:
        """By line, [action, 1, hand]: how each leaning decision is played the rest of the time."""
        combos = self.dealer.ranges.combos
        return {
            line: unpack(each.average, len(combos[self.solved[line].table.seat]), np.float64)
            for line, each in self._leaning.items()
        }
