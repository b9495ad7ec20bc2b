"""A decision's two answers, best play's and that against these opponents, and the grade that they give.

A play that best play makes is never a mistake. A mistake loses against best play and against these opponents.
"""

import math
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Literal

from engine.base.arrays import Floats
from engine.base.jobs import Job
from engine.opponents.population.model import KIND_OF
from engine.review import heads_up, multiway, preflop
from engine.review.answers import Answer, Option, answer_of
from engine.review.charted import chart_frequencies
from engine.review.decisions import PlayedSpot, Ranges, Worth
from engine.review.ranges import Narrowing
from engine.scenario.settings.leanings import Standard
from engine.solver.rounds import Effort
from engine.table.betting import PREFLOP

Grade = Literal["good", "close", "mistake", "blunder"]
Remark = Literal["exploit", "leaves money"]

VERSION = 4  # Raised whenever the method changes enough that stored grades should be made again.
MIXED = 0.1  # An action that best play takes this often is one of its plays.
_NEXT_TO_NOTHING = 0.25  # of a loss's uncertainty
_BLUNDER_POTS, _BLUNDER_BLINDS = 0.25, 3  # a blunder loses both


@dataclass(frozen=True, eq=False)
class Graded:
    spot: PlayedSpot
    answer: Answer  # against these opponents
    best_play: Answer | None  # There is none for three or more players after the flop.
    chip_worth: float = 1.0  # in the unit of the EVs, which is prize money where `in_prizes`
    in_prizes: bool = False
    standard: Standard = "both"

    @property
    def ranges(self) -> Ranges:
        return self.answer.ranges

    @property
    def equity(self) -> float:
        return self.answer.equity

    @property
    def grade(self) -> Grade | None:
        return None if self.answer.played is None else self.grade_of(self.answer.played)

    @property
    def loss(self) -> float:
        return 0.0 if self.answer.played is None else self.loss_of(self.answer.played)

    @cached_property
    def advised(self) -> Option:
        """One of best play's own, unless a good option clearly does better against these opponents."""
        if not self.best_play:
            return self.judge.advised
        answer = self.answer if self.standard == "both" else self.best_play
        good = [option for option in answer.options if self._standing(option.name) == "good"]
        best = answer.best if answer.best in good or not good else max(good, key=lambda option: option.ev)
        if self.standard != "both":
            return best
        if not self._gains(best):
            return self.by_the_book
        # An exploit risks no more than it must: the smallest size that is about as good.
        alike = (each for each in good if each.do == best.do and self._gains(each))
        return next(
            (each for each in alike if best.ev - each.ev <= answer.uncertainty_between(best, each)), best
        )

    @cached_property
    def by_the_book(self) -> Option:
        """Of best play's own plays, the one that is worth most against these opponents."""
        usual = (option for option in self.answer.options if self.is_usual(option.name))
        return max(usual, key=lambda each: (not self._is_timid(each), each.ev), default=self.answer.best)

    @cached_property
    def judge(self) -> multiway.Judge:
        """For where there is no best play."""
        return multiway.Judge(self.spot, self.answer)

    @cached_property
    def charted(self) -> Floats | None:
        """By option: how often the user's chart takes it, if they grade by their charts and have this one."""
        by_charts = self.standard == "charts" and self.spot.table.street == PREFLOP
        return chart_frequencies(self.spot, self.best_play) if by_charts and self.best_play else None

    @property
    def remark(self) -> Remark | None:
        """What there is to say of a good play on which the two answers disagree."""
        answer, name = self.answer, self.answer.played
        if not name or self.standard != "both" or self.grade != "good":
            return None
        if self.best_play and not self.is_sound(name):
            return "exploit"
        short = self.pool_loss_of(name) > answer.uncertainty_between(self.advised, answer[name])
        return "leaves money" if short else None

    @property
    def left_on_the_table(self) -> float:
        """By a sound play, against these opponents."""
        name = self.answer.played
        return self.pool_loss_of(name) if name and self.remark == "leaves money" else 0.0

    def is_usual(self, name: str) -> bool:
        """It is a play of the user's chart, or of best play, or multiway of strong players."""
        at = [option.name for option in self.answer.options].index(name)
        if self.charted is not None:
            return bool(self.charted[at] >= MIXED)
        if self.best_play:
            return (self.best_play[name].frequency or 0) >= MIXED
        return self.judge.is_usual(self.answer[name])

    def is_sound(self, name: str) -> bool:
        """Best play makes it, or it loses next to nothing against best play."""
        return bool(
            self.best_play and (self.is_usual(name) or self.best_play.is_near_best(self.best_play[name]))
        )

    def loss_of(self, name: str) -> float:
        """What an option loses whichever answer is right."""
        if not self.best_play:
            return self.pool_loss_of(name)
        loss = self.best_play.loss_of(self.best_play[name])
        return min(loss, self.pool_loss_of(name)) if self.standard == "both" else loss

    def pool_loss_of(self, name: str) -> float:
        """Against the advised option, since the highest of several estimates is the most flattered."""
        return max(self.answer[self.advised.name].ev - self.answer[name].ev, 0.0)

    def grade_of(self, name: str) -> Grade:
        if (standing := self._standing(name)) != "mistake" or self.is_usual(name):
            return standing
        table, answer = self.spot.table, self.best_play or self.answer
        sure = (self.loss_of(name) - answer.uncertainty(answer[name]) / 2) / self.chip_worth
        large = sure > max(_BLUNDER_POTS * table.in_play, _BLUNDER_BLINDS * table.big_blind)
        return "blunder" if large else "mistake"

    def _standing(self, name: str) -> Literal["good", "close", "mistake"]:
        answer, best_play, option = self.answer, self.best_play, self.answer[name]
        if self.charted is not None:
            return "good" if self.is_usual(name) else "mistake"
        if not best_play:
            return self.judge.grade_of(option)
        if self.is_usual(name):
            return "good"
        heeds_the_pool = self.standard == "both"
        if heeds_the_pool and self._gains(option):
            return "good"
        if self.is_sound(name):
            kinds = {KIND_OF[each.do] for each in best_play.options if self.is_usual(each.name)}
            own = best_play[name]
            is_free = best_play.loss_of(own) <= _NEXT_TO_NOTHING * best_play.uncertainty(own)
            return "good" if is_free or KIND_OF[option.do] in kinds else "close"
        doubt = answer.uncertainty_between(option, self.by_the_book)
        holds_up = self.by_the_book.ev - option.ev <= _NEXT_TO_NOTHING * doubt
        return "close" if heeds_the_pool and holds_up else "mistake"

    def _gains(self, option: Option) -> bool:
        """Clearly, against these opponents: over best play's own, and any other action that it prefers."""
        answer, best_play = self.answer, self.best_play or self.answer
        sounder = (
            each
            for each in answer.options
            if each.do != option.do and best_play[each.name].ev > best_play[option.name].ev
        )
        least = self._least_gain(option)
        return all(
            option.ev - other.ev > max(answer.uncertainty_between(option, other), least)
            for other in (self.by_the_book, *sounder)
        )

    def _least_gain(self, option: Option) -> float:
        """Before the flop an exploit that plays on must repay its risk, at a size that the pool has met."""
        if not (self.best_play and self._is_unread_preflop):
            return 0.0
        like = self.spot.evidence[self.answer.options.index(option)]
        if (option.to and like < multiway.FEW_DECISIONS) or self._is_timid(option):
            return math.inf
        return 0.0 if option.do == "fold" else self.best_play.loss_of(self.best_play[option.name])

    def _is_timid(self, option: Option) -> bool:
        """It does less than best play mostly does in an unraised pot, where a raise is always underpriced."""
        if not (self.best_play and self._is_unread_preflop) or any(m.aggressive for m in self.spot.past):
            return False
        return KIND_OF[option.do] < KIND_OF[self.best_play.favourite.do]

    @property
    def _is_unread_preflop(self) -> bool:
        """Such prices leave out how badly a pool plays after the flop."""
        return self.spot.table.street == PREFLOP and not self.spot.setting.reads


def grade(spot: PlayedSpot, job: Job, standard: Standard = "both", effort: Effort = "usual") -> Graded:
    """More `effort` goes into best play alone."""
    assert isinstance(spot.reading, Narrowing)
    spot.reading.estimated(spot.turn, job)
    errors = partial(spot.best_play_errors, doubt=_range_doubt(spot, job))
    worth, prices = Worth(spot), spot.reading.best_prices(spot, job, effort)
    best_play = prices and answer_of(spot, prices, errors, worth.chip)
    return Graded(spot, _against(spot, spot.ranges, job), best_play, worth.chip, worth.in_prizes, standard)


def with_ranges(graded: Graded, ranges: Ranges, job: Job) -> Graded:
    """These stand in for the estimated ones."""
    return replace(graded, answer=_against(graded.spot, ranges, job))


def _against(spot: PlayedSpot, ranges: Ranges, job: Job) -> Answer:
    if spot.table.street == PREFLOP:
        prices = preflop.pool_prices(spot, ranges, job)
    elif heads_up.is_heads_up(spot.table):
        prices = heads_up.pool_prices(spot, ranges, job)
    else:
        prices = multiway.pool_prices(spot, ranges, job)
    errors = partial(spot.pool_errors, doubt=_range_doubt(spot, job))
    return answer_of(spot, prices._replace(frequencies=None), errors, Worth(spot).chip)


def _range_doubt(spot: PlayedSpot, job: Job) -> float:
    return preflop.range_doubt(spot, job) if heads_up.is_heads_up(spot.table) else 0.0
