"""Every seat's shove, call and overcall chart at once: `solve_charts(ShoveTable(...))`.

They are the decisions of a preflop game in which whoever enters is all in.
"""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from engine.base.arrays import Floats
from engine.base.errors import InputError
from engine.base.jobs import Job
from engine.base.places import faults_in
from engine.cards.combos import CELL_OF
from engine.equity.orderings import pot_shares
from engine.ranges.text import parse_range
from engine.solver.preflop.betting import betting_tree
from engine.solver.preflop.endings import Worth
from engine.solver.preflop.finishes import HANDS, finishes
from engine.solver.preflop.game import Lock
from engine.solver.preflop.solution import Solution, range_text
from engine.solver.preflop.solver import solve_preflop
from engine.solver.shoves.game import ShoveTable, Turn, turns_of

ACCURACY = 0.05  # percent of the pot
_CLEAR = 0.05  # big blinds


@dataclass(frozen=True, eq=False)
class ShoveChart:
    """One seat's decision. Arrays are over the 169 hands, in the order of the grid's cells."""

    name: str
    turn: Turn
    hands: Floats  # how often each goes all in
    gains: Floats  # what that gains over folding, in chips or prize money
    reach: float  # the chance that the decision comes up
    locked: bool

    @property
    def action(self) -> str:
        return "call" if self.turn.facing else "shove"

    @property
    def share(self) -> float:
        """Of all 1,326 combos."""
        return float(self.hands[CELL_OF].mean())

    @property
    def text(self) -> str:
        return range_text(self.hands)


@dataclass(frozen=True, eq=False)
class Charts:
    setup: ShoveTable
    charts: dict[str, ShoveChart]  # by name, in the order of play
    ev: Floats  # by seat: chips won, or prize equity after the hand
    pot: float  # blinds and antes
    pot_worth: Floats  # by seat: what winning that is worth to it
    regrets: Floats  # by seat: what its best response gains, at the charts that are not locked

    @property
    def exploitability(self) -> float:
        """The most that any seat gains by deviating alone, as a percentage of the pot's mean worth."""
        return float(100 * self.regrets.max() / self.pot_worth.mean())

    def at(self, seat: int, facing: tuple[int, ...] = ()) -> ShoveChart | None:
        """A seat's chart after the seats `facing` have gone all in, if it has a turn then."""
        if max((seat, *facing)) >= len(self.setup.seats):
            return None
        return self.charts.get(Turn(seat, facing, False).name(self.setup.seats))

    def equity(self, chart: ShoveChart, hand: int) -> float | None:
        """A hand's share at a showdown with the one or two whom the chart faces."""
        facing = chart.turn.facing
        faced = [self.at(seat, facing[:before]) for before, seat in enumerate(facing)]
        ranges = [shove.hands for shove in faced if shove and shove.hands.any()]
        if len(facing) not in (1, 2) or len(ranges) < len(facing):
            return None
        chances: Floats
        if len(ranges) == 1:
            chances = finishes().two_way[:, hand] @ ranges[0]
        else:
            chances = finishes().against_two(*ranges)[:, hand]
        return float(pot_shares(len(ranges) + 1, 0) @ chances / chances.sum())


def solve_charts(
    setup: ShoveTable,
    locks: Mapping[str, str] | None = None,
    accuracy: float = ACCURACY,
    job: Job | None = None,
) -> Charts:
    """`locks` holds charts, by name, to range text. The same input always gives the same charts."""
    game, locks = setup.game(), locks or {}
    turns = turns_of(game, betting_tree(game))
    by_name, held = {turn.name(setup.seats): turn for turn in turns}, []
    for name, text in locks.items():
        if name not in by_name:
            raise InputError(f"this table has no chart called {name!r}", "lock")
        with faults_in(name):
            parse_range(text)
        if not by_name[name].forced:
            held.append(Lock(line=turns[by_name[name]][1], hands=text))

    pot = setup.posted().in_play
    finer = min(len(turns) / 200, 1)  # A few charts take no time to solve well past the accuracy.
    pot_worth = setup.worth_of(pot)
    blinds = float(pot_worth.mean()) / Worth(game).unit
    solution = solve_preflop(game.but(locks=held), finer * accuracy / 100 * blinds, job=job)
    charts = {
        name: _chart(solution, name, turn, turns[turn][0], name in locks) for name, turn in by_name.items()
    }
    ev, regrets = (np.array([*by_seat.values()]) for by_seat in (solution.ev, solution.gains))
    return Charts(setup, charts, ev, pot, pot_worth, regrets)


def _chart(solution: Solution, name: str, turn: Turn, node: int, locked: bool) -> ShoveChart:
    hands, gains, reach = np.ones(HANDS), np.zeros(HANDS), float(solution.reach[node])
    if not turn.forced:
        children = np.array(solution.tree.children(node))
        folded, entered = solution.evs[children].astype(float) * solution.unit
        hands, gains = solution.played(children, hands)[1], entered - folded
        if not locked:
            # A small total can hide a wrong hand in a chart that seldom comes up. A seat acts only once, so
            # where its gain is clear, that is the answer.
            hands = np.where(np.abs(gains) > _CLEAR * solution.unit, gains > 0, hands)
    return ShoveChart(name, turn, hands, gains, reach, locked)
