"""A decision in a pot of three or more after the flop, priced against the pool.

No solve says what best play is there. What strong players do with the hand stands in for it: the pool's
prices overrule them only by a wide margin, and the wider the less data there is.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from engine.base.jobs import Job
from engine.opponents.pool.rollouts import Lineup
from engine.opponents.pool.trust import believed
from engine.opponents.population.files import PROFESSIONALS, load_pool
from engine.opponents.population.model import KIND_OF
from engine.payouts.structures import priced
from engine.review.answers import Answer, Option, Prices
from engine.review.decisions import PlayedSpot, Ranges, Worth
from engine.table.settlement import Settlement
from engine.tree.multiway import Multiway, price_moves

FEW_DECISIONS = 30  # A spot with fewer like it in the fitted hands lies outside the data.
_USUAL = 0.25  # An action that strong players take this often is one of their plays.
_MOSTLY = 0.5
_MARGIN = 2  # uncertainties, with plenty of data, and twice as many with none


def pool_prices(spot: PlayedSpot, ranges: Ranges, job: Job) -> Prices:
    table, setting, reading = spot.table, spot.setting, spot.reading
    icm, bounties = (
        priced(spot.hand, setting.terms) if setting.terms and Worth(spot).in_prizes else (None, ())
    )
    terms = Settlement(table, table, setting.rake, icm, tuple(bounties))
    lineup = Lineup(reading.pool, reading.offsets, spot.seat, load_pool(PROFESSIONALS))
    decision = Multiway(terms, spot.state, spot.board, (), spot.combo, ranges, lineup)
    found = price_moves(decision, spot.moves, job, hero_only=True)
    evs = found.payoffs.value[:, spot.seat] - found.giving_up
    return Prices(evs, found.errors, ranges, found.equity, found.folds)


@dataclass(frozen=True, eq=False)
class Judge:
    spot: PlayedSpot
    answer: Answer

    def is_usual(self, option: Option) -> bool:
        return bool(self.spot.professionals[KIND_OF[option.do]] >= _USUAL)

    @cached_property
    def advised(self) -> Option:
        """The best of strong players' plays, or of those that clearly beat them all."""
        options, best = self.answer.options, self.answer.best
        usual = max(filter(self.is_usual, options), key=lambda option: option.ev, default=best)
        kinds = {each.do for each in options if self.is_usual(each) or self._overrules(each, usual)}
        sound = [option for option in options if option.do in kinds]
        best = best if best in sound else max(sound, key=lambda option: option.ev, default=best)
        # The pool's replies to a size that it has hardly met are a guess, so a familiar one comes first.
        tried = (each for each in sound if each.do == best.do and self._evidence(each) >= FEW_DECISIONS)
        familiar = max(tried, key=lambda option: option.ev, default=best)
        return best if self._overrules(best, familiar) else familiar

    def falls_short(self, option: Option) -> bool:
        advised = self.advised
        return advised.ev - option.ev > self.answer.uncertainty_between(advised, option)

    def grade_of(self, option: Option) -> Literal["good", "close", "mistake"]:
        advised, is_usual = self.advised, self.is_usual(option)
        if not self.falls_short(option):
            gains = option.ev > advised.ev and self._evidence(option) >= FEW_DECISIONS
            return "good" if is_usual or gains or KIND_OF[option.do] == KIND_OF[advised.do] else "close"
        if self._is_standard(option):
            return "good"
        return "close" if is_usual and not self._overrules(advised, option) else "mistake"

    @property
    def thin_data(self) -> int | None:
        """The like decisions behind the verdict, if they are few and more could change it."""
        answer, advised = self.answer, self.advised
        played = answer[answer.played] if answer.played else advised
        others = [option for option in answer.options if KIND_OF[option.do] != KIND_OF[advised.do]]
        rival = played if played != advised else max(others, key=lambda option: option.ev, default=advised)
        # The worth of a bet lies in the replies to it, which only the data can tell.
        clear = advised.ev - rival.ev > _MARGIN * answer.uncertainty_between(advised, rival)
        if clear and not (advised.to or played.to):
            return None
        like = round(self._evidence(advised, played))
        return like if like < FEW_DECISIONS else None

    def _is_standard(self, option: Option) -> bool:
        """What strong players mostly do is no mistake, unless the hand ends here and arithmetic decides."""
        goes_on = any(move.do in ("check", "call") and not move.after.finished for move in self.spot.moves)
        return goes_on and bool(self.spot.professionals[KIND_OF[option.do]] >= _MOSTLY)

    def _overrules(self, one: Option, other: Option) -> bool:
        margin = _MARGIN * (2 - believed(self.spot.population, self._evidence(one, other)))
        return one.ev - other.ev > margin * self.answer.uncertainty_between(one, other)

    def _evidence(self, *options: Option) -> float:
        return float(min(self.spot.evidence[self.answer.options.index(option)] for option in options))
