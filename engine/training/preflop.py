"""Hands dealt at a table that plays by the user's preflop charts, and elsewhere by the game's solve."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.base.arrays import Bools, Floats
from engine.base.errors import InputError
from engine.base.jobs import Job
from engine.cards.combos import CELL_OF, COMBOS
from engine.ranges.charts import Turn, find_chart, own_charts, range_in_force
from engine.solver.preflop.charted import position_names, raises_at, solved_hands, turn_at
from engine.solver.preflop.solution import Choice, Point, Solution
from engine.training.obvious import OBVIOUS, plain_cells
from engine.training.question import MIXED, Random, draw

_MOST_TRIES = 2000
_RAREST = 1e-4  # Decisions that come less often than this in the solve are not dealt.


@dataclass(eq=False)
class Decision:
    point: Point
    choices: list[Choice]  # those on offer
    chances: Floats  # [choice, combo]
    own: bool  # by the user's chart, not the solve
    pot_worth: float  # in the unit of the EVs
    held: Floats  # the range that comes here

    @property
    def raises(self) -> int:
        return sum(move.aggressive for move in self.point.moves)

    @cached_property
    def obvious(self) -> Bools:
        """[combo]. It goes by kind of action, since two sizes of raise are often worth the same."""
        dos = np.array([choice.move.do for choice in self.choices])
        evs = np.array([choice.evs[CELL_OF] for choice in self.choices])
        plays = np.array([self.chances[dos == do].sum(axis=0) for do in np.unique(dos)])
        worths = np.array([evs[dos == do].max(axis=0) for do in np.unique(dos)])
        near_best = worths >= worths.max(axis=0) - OBVIOUS * self.pot_worth
        clear = (near_best.sum(axis=0) == 1) & ((plays * near_best).sum(axis=0) > 1 - MIXED)
        return np.asarray(clear | plain_cells(plays, self.held)[CELL_OF])


class PreflopDealer:
    def __init__(
        self,
        solution: Solution,
        position: str = "",
        raises: int | None = None,
        *,
        only_own: bool = False,
        skip_obvious: bool = False,
        line: str | None = None,
    ) -> None:
        """With a `line`, only the decision after it, as the solve plays it."""
        self.solution, self.names = solution, position_names(solution.game)
        self._own, self._skip, game = own_charts(), skip_obvious, solution.game
        self._worth = game.worth_of(game.big_blind)[game.order] / game.big_blind
        wanted = (
            {self.as_solved(solution.at(line)): 1.0}
            if line is not None
            else {
                decision: chance
                for decision, chance in self._decisions("", np.ones((len(self.names), COMBOS)))
                if position in ("", self.names[decision.point.table.seat])
                and raises in (None, decision.raises)
                and (decision.own or not only_own)
            }
        )
        if not wanted:
            charted = " with a chart of yours" if only_own else ""
            raise InputError(f"that position hardly ever meets that situation{charted}")
        self._wanted, self._chances = list(wanted), np.array(list(wanted.values()))

    def draw(self, random: Random, job: Job) -> tuple[Decision, int]:
        """A decision and a combo, each as often as it comes. If all are obvious, one is better than none."""
        for _ in range(_MOST_TRIES):
            job.check()
            decision = self._wanted[draw(random, self._chances)]
            combo = draw(random, decision.held)
            if not (self._skip and decision.obvious[combo]):
                break
        return decision, combo

    def as_solved(self, point: Point) -> Decision:
        chances = np.array([choice.hands[CELL_OF] for choice in point.choices])
        pot_worth = float(self._worth[point.table.seat] * point.table.in_play)
        return Decision(point, list(point.choices), chances, False, pot_worth, point.reach[CELL_OF])

    def _decisions(self, line: str, ranges: Floats) -> Iterator[tuple[Decision, float]]:
        """Those from here on that are well solved, with their chances. `ranges` are [seat, combo]."""
        point = self.solution.at(line)
        if not point.choices or point.rough or not (chance := float(ranges.mean(axis=1).prod())):
            return
        turn, seat = turn_at(self.solution.game, point.moves, point.table), point.table.seat
        own = self._by_charts(point, turn) if turn else None
        choices, chances = own or (list(point.choices), np.array([c.hands[CELL_OF] for c in point.choices]))
        if len(choices) > 1:
            pot_worth = float(self._worth[seat] * point.table.in_play)
            yield Decision(point, choices, chances, own is not None, pot_worth, ranges[seat]), chance
        for choice, often in zip(choices, chances, strict=True):
            if point.chance * choice.share > _RAREST:
                narrowed = ranges.copy()
                narrowed[seat] *= often
                yield from self._decisions(choice.line, narrowed)

    def _by_charts(self, point: Point, calling: Turn) -> tuple[list[Choice], Floats] | None:
        """A chart names no size, so its raise is the one that the solve makes most."""
        raising = max(raises_at(point), key=lambda choice: choice.share, default=None)
        has_call, has_raise = (find_chart(self._own, turn) for turn in (calling, calling.alternative))
        if not raising or not (has_call or has_raise):
            return None
        calls, raises = (
            range_in_force(self._own, turn, solved_hands(point, calls=turn.calls)[CELL_OF])
            for turn in (calling, calling.alternative)
        )
        if calling.situation == "limp" and not has_call:  # An opening chart alone means raise or fold.
            calls = np.zeros(COMBOS)
        choices = [*(choice for choice in point.choices if not choice.move.aggressive), raising]
        calls = calls if any(choice.name == "call" for choice in choices) else np.zeros(COMBOS)
        chances = {"fold": 1 - calls - raises, "call": calls, "check": 1 - raises, "raise": raises}
        return choices, np.array([chances[choice.move.do] for choice in choices]).clip(0, 1)
