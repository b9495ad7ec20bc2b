"""Hands dealt at a table that plays by the user's preflop charts, and elsewhere by the game's solve."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from engine.base.arrays import Bools, Floats
from engine.base.errors import InputError
from engine.base.jobs import Job
from engine.cards.combos import CELL_OF, COMBOS, combo_of
from engine.ranges.charts import Turn, find_chart, own_charts, range_in_force
from engine.solver.preflop.charted import position_names, raises_at, solved_hands, turn_at
from engine.solver.preflop.solution import Choice, Point, Solution
from engine.training.obvious import OBVIOUS, plain_cells
from engine.training.question import MIXED, Random, draw

_MOST_TRIES = 100_000
_MOST_TURNS = 2  # that one seat is asked about in a hand


class Decision(NamedTuple):
    point: Point
    choices: list[Choice]  # those on offer
    chances: Floats  # [choice, combo]
    own: bool  # by the user's chart, not the solve
    pot_worth: float  # in the unit of the EVs
    obvious: Bools  # [combo]

    @property
    def raises(self) -> int:
        return sum(move.aggressive for move in self.point.moves)


class PreflopDealer:
    def __init__(
        self,
        solution: Solution,
        position: str = "",
        raises: int | None = None,
        *,
        only_own: bool = False,
        skip_obvious: bool = False,
    ) -> None:
        self.solution, self.names = solution, position_names(solution.game)
        self._position, self._raises, self._only_own, self._skip = position, raises, only_own, skip_obvious
        self._own, self._at = own_charts(), cache(self._decision)
        self._worth = solution.game.worth_of(solution.game.big_blind) / solution.game.big_blind

    def draw(self, random: Random, job: Job) -> tuple[Decision, int, Floats]:
        """A decision, the combo that meets it, and the range that does."""
        obvious = None
        for tries in range(_MOST_TRIES):
            job.check()
            hero = self.names.index(self._position) if self._position else random.integers(len(self.names))
            deck = random.permutation(52).tolist()
            combos = [combo_of(*deck[2 * at : 2 * at + 2]) for at in range(len(self.names))]
            met = [each for each in self._play(combos, random) if each[0].point.table.seat == hero]
            # Taking one of the turns blindly keeps each as common as it is.
            if (turn := random.integers(_MOST_TURNS)) < len(met) and self._wanted(decision := met[turn][0]):
                held = np.prod(
                    [np.ones(COMBOS), *(each.chances[taken] for each, taken in met[:turn])], axis=0
                )
                if not (self._skip and decision.obvious[combos[hero]]):
                    return decision, combos[hero], held
                obvious = decision, combos[hero], held
            if obvious and tries > _MOST_TRIES / 5:  # Where every hand is obvious, that is better than none.
                return obvious
        raise InputError(
            "that position hardly ever meets that situation"
            + (" with a chart of yours" if self._only_own else "")
        )

    def _wanted(self, decision: Decision) -> bool:
        return self._raises in (None, decision.raises) and (decision.own or not self._only_own)

    def _play(self, combos: list[int], random: Random) -> Iterator[tuple[Decision, int]]:
        """Every decision of one hand with the choice made, until a line is too rare to be well solved."""
        line = ""
        while decision := self._at(line):
            taken = draw(random, decision.chances[:, combos[decision.point.table.seat]])
            if len(decision.choices) > 1:
                yield decision, taken
            line = decision.choices[taken].line

    def _decision(self, line: str) -> Decision | None:
        point, game = self.solution.at(line), self.solution.game
        if not point.choices or point.rough:
            return None
        turn = turn_at(game, point.moves, point.table)
        own = self._by_charts(point, turn) if turn else None
        choices, chances = own or (list(point.choices), np.array([c.hands[CELL_OF] for c in point.choices]))
        pot_worth = float(self._worth[game.order[point.table.seat]] * point.table.in_play)
        # By kind of action, since two sizes of raise are often worth the same.
        dos, evs = np.array([c.move.do for c in choices]), np.array([c.evs[CELL_OF] for c in choices])
        plays = np.array([chances[dos == do].sum(axis=0) for do in np.unique(dos)])
        worths = np.array([evs[dos == do].max(axis=0) for do in np.unique(dos)])
        near_best = worths >= worths.max(axis=0) - OBVIOUS * pot_worth
        clear = (near_best.sum(axis=0) == 1) & ((plays * near_best).sum(axis=0) > 1 - MIXED)
        obvious = clear | plain_cells(plays, point.reach[CELL_OF] + (own is not None))[CELL_OF]
        return Decision(point, choices, chances, own is not None, pot_worth, obvious)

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
