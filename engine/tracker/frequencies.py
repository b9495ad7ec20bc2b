"""The habits that a coach counts, and those in which a player is far from best play."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.opponents.population.model import KIND_OF
from engine.table.betting import Do
from engine.tracker.grades import AFTER_THE_FLOP, BEFORE_THE_FLOP
from engine.tracker.ledger import Rows
from engine.tracker.sample import Sample
from engine.tracker.statistics import STATISTICS


class Habit(NamedTuple):
    statistic: str
    do: Do
    verb: str
    where: str  # It reads on from "You fold too often".
    may_be_dropped: bool = False  # Never doing it is a sound way to play, so only too much is a leak.

    @property
    def kind(self) -> int:
        return KIND_OF[self.do]


# Statistics that only repeat others, such as VPIP, are left out.
HABITS = (
    Habit("open", "raise", "open", "when first in"),
    Habit("limp", "call", "limp", "when first in", may_be_dropped=True),
    Habit("three_bet", "raise", "3-bet", "against an open"),
    Habit("call_open", "call", "call", "against an open"),
    Habit("squeeze", "raise", "squeeze", "against an open and a call"),
    Habit("defend_bb", "fold", "fold", "in the big blind against steals"),
    Habit("fold_to_three_bet", "fold", "fold", "to 3-bets after opening"),
    Habit("four_bet", "raise", "4-bet", "against 3-bets after opening"),
    Habit("fold_to_four_bet", "fold", "fold", "to 4-bets"),
    Habit("c_bet_flop", "bet", "c-bet", "on the flop"),
    Habit("c_bet_turn", "bet", "barrel", "on the turn"),
    Habit("c_bet_river", "bet", "barrel", "on the river"),
    Habit("delayed_c_bet", "bet", "bet", "on the turn after checking the flop as the raiser"),
    Habit("fold_to_c_bet_flop", "fold", "fold", "to flop c-bets"),
    Habit("fold_to_c_bet_turn", "fold", "fold", "to turn barrels"),
    Habit("check_raise_flop", "raise", "check-raise", "on the flop"),
    Habit("donk_bet", "bet", "lead", "into the preflop raiser on the flop", may_be_dropped=True),
    Habit("probe", "bet", "probe", "on the turn after the raiser checks the flop"),
    Habit("river_bluff", "bet", "bluff", "on the river"),
    Habit("fold_to_river_bet", "fold", "fold", "to river bets"),
)


class Far(NamedTuple):
    habit: Habit
    side: int  # 1 for too often, and -1 for too seldom.
    part: int
    decisions: Rows


def far_from_best_play(sample: Sample) -> Iterator[Far]:
    for habit in HABITS:
        statistic, decisions = STATISTICS[habit.statistic], sample.chances(habit.statistic)
        side = sample.best_play(habit.statistic, decisions).side
        if side > 0 or (side and not habit.may_be_dropped):
            part = BEFORE_THE_FLOP if statistic.is_preflop else AFTER_THE_FLOP
            yield Far(habit, side if habit.kind in statistic.kinds else -side, part, decisions)
