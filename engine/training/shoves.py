"""Shove or fold, at tables whose stacks are drawn from a span."""

from dataclasses import dataclass

import numpy as np

from engine.base.errors import InputError
from engine.base.jobs import Job
from engine.cards.combos import CELL_OF, COMBOS, combo_of
from engine.solver.shoves.charts import Charts, ShoveChart, solve_charts
from engine.solver.shoves.seating import Seating
from engine.training.obvious import OBVIOUS, plain_cells
from engine.training.question import Random

_HANDS_AT_A_TABLE, _MOST_TRIES = 8, 5000


@dataclass
class ShoveDealer:
    seating: Seating  # its blinds, antes and prizes, and without a span its stacks and locks too
    span: tuple[float, float] | None = (3, 15)  # in big blinds
    actions: tuple[str, ...] = ("shove", "call")
    skip_obvious: bool = False
    _charts: Charts | None = None
    _dealt: int = 0

    def draw(self, random: Random, job: Job) -> tuple[Charts, ShoveChart, int]:
        """The table's charts, the one that is asked about, and a combo."""
        if not self._charts or (self.span and self._dealt >= _HANDS_AT_A_TABLE):
            self._charts, self._dealt = self._table(random, job), 0
        self._dealt += 1
        charts, seats = self._charts, len(self.seating.stacks)
        for tries in range(_MOST_TRIES):
            job.check()
            deck, hero, facing = random.permutation(52).tolist(), random.integers(seats), tuple[int, ...]()
            for seat in range(hero + 1):
                chart, combo = charts.at(seat, facing), combo_of(*deck[2 * seat : 2 * seat + 2])
                if chart and random.random() < chart.hands[CELL_OF[combo]]:
                    facing += (seat,)
            if not chart or chart.turn.forced or chart.action not in self.actions:
                continue
            # Where every hand is obvious, an obvious one is better than none.
            if not (self.skip_obvious and tries < _MOST_TRIES / 2 and _is_obvious(charts, chart, combo)):
                return charts, chart, combo
        raise InputError("this table hardly ever has such a decision")

    def _table(self, random: Random, job: Job) -> Charts:
        seating = self.seating
        if self.span:
            depths = (2 * random.uniform(*self.span, len(seating.stacks))).round() / 2
            stacks = tuple((depths * seating.big_blind).tolist())
            terms = seating.terms.but(average_stack=None)
            seating = seating.but(stacks=stacks, terms=terms, other_stacks=(), locks={})
        return solve_charts(seating.setup(), seating.locks_that_apply, job=job)


def _is_obvious(charts: Charts, chart: ShoveChart, combo: int) -> bool:
    if abs(chart.gains[CELL_OF[combo]]) > OBVIOUS * charts.pot_worth[chart.turn.seat]:
        return True
    gains = chart.gains[CELL_OF]
    return bool(plain_cells(1.0 * np.array([gains < 0, gains >= 0]), np.ones(COMBOS))[CELL_OF[combo]])
