"""The advisor after the flop: calls go by win_prob, and bets and raises by hs.

The opponents' ranges count once, in those figures. No threshold looks at how wide a range is.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from math import prod

import numpy as np

from engine.base.arrays import Floats, ratio
from engine.equity.strength import Strengths
from engine.opponents.advisor.rules import AdvisorRule, Figures, Price, Test, legal_total, meets_hard_gate
from engine.opponents.population.model import CALL, FOLD, RAISE
from engine.opponents.profiles.model_settings import model_of
from engine.opponents.profiles.tendencies import facing
from engine.opponents.situation import Situation
from engine.scenario.settings.advisor import AdvisorConfig
from engine.scenario.settings.player_model import POPULATION
from engine.table.betting import RIVER, STREETS


@dataclass(frozen=True)
class Postflop:
    situation: Situation
    config: AdvisorConfig
    figures: Strengths

    def rules(self) -> list[AdvisorRule]:
        legal = self.situation.table.legal
        if self.price.to_call:
            raises = [self._value_raise(), self._semi_bluff()] if "raise" in legal else []
            return [*map(self._gated, raises), self._call(), AdvisorRule("fold", FOLD)]
        bets = [self._value_bet(), self._protection_bet(), self._semi_bluff(), self._bluff()]
        return [*map(self._gated, bets if len(legal) > 1 else []), AdvisorRule("check", CALL)]

    @cached_property
    def price(self) -> Price:
        return Price.at(self.situation.table)

    def _call(self) -> AdvisorRule:
        config, price, street = self.config, self.price, self.situation.table.street
        terms: dict[str, Figures] = {
            "call_base": config.call_base,
            "pot odds": config.call_w_pot_odds * (price.pot_odds - config.call_base),
        }
        if street < RIVER and not price.last_call:
            terms["draw"] = -config.call_w_draw * (self.figures.ppot - config.call_ppot_base).clip(0)
            terms["opponent keeps betting"] = config.adapt_w_barrel * self._lean(
                f"{STREETS[street + 1]}_cbet"
            )
        return AdvisorRule("call", CALL, (self._test("win_prob", terms),))

    def _value_raise(self) -> AdvisorRule:
        config, price = self.config, self.price
        depth = np.clip((price.spr - config.spr_threshold) / config.spr_span, 0, 1)
        terms: dict[str, Figures] = {
            "raise_base": config.raise_base,
            "protection": -config.raise_w_protection * self.figures.npot,
            "draw": -config.raise_w_draw * self.figures.ppot,
            "large bet": config.large_bet_w * max(0, price.bet_ratio - config.large_bet_ratio),
            "stack to pot": config.spr_penalty_max * depth,
            "opponent's folds": config.adapt_w_value * self._lean(self._folds),
        }
        return self._for_value("value raise", self._test("hs", terms))

    def _value_bet(self) -> AdvisorRule:
        terms: dict[str, Figures] = {
            "value_hs_min": self.config.value_hs_min,
            "fragile": self.config.value_w_fragile * (1 - self.figures.rpot),
            "opponent's folds": self.config.adapt_w_value * self._lean(self._folds),
        }
        return self._for_value("value bet", self._test("hs", terms))

    def _for_value(self, name: str, test: Test) -> AdvisorRule:
        spare = ratio(self.figures.hs - test.threshold, 1 - test.threshold, 1.0).clip(0, 1)
        return AdvisorRule(name, RAISE, (test,), self._total(self.config.size_value * spare))

    def _protection_bet(self) -> AdvisorRule:
        tests = (
            self._test("hs", {"protection_hs_min": self.config.protection_hs_min}),
            self._test("npot", {"protection_npot_min": self.config.protection_npot_min}),
        )
        return AdvisorRule(
            "protection bet", RAISE, tests, self._total(self.config.size_protection), 1, self._last_card
        )

    def _semi_bluff(self) -> AdvisorRule:
        config = self.config
        terms: dict[str, Figures] = {
            "semi_bluff_ppot_min": config.semi_bluff_ppot_min,
            "nut draw": -config.semi_bluff_w_nuts * self.figures.nutpot,
            "opponent's folds": -config.adapt_w_bluff * self._lean(self._folds),
        }
        tests = [self._test("ppot", terms)]
        barred = self._last_card or self._nothing_to_steal
        if not barred and self.price.bet_ratio > config.semi_bluff_max_bet_ratio + 1e-9:
            barred = f"the bet faced is {self.price.bet_ratio:.0%} of the pot, above semi_bluff_max_bet_ratio"
        if self.price.to_call:  # A made hand that failed the raise's threshold is no bluff.
            tests.append(Test("hs", self.figures.hs, {"hard_gate_hs": config.hard_gate_hs}, below=True))
        to = self._total(0 if self.price.to_call else config.size_semi_bluff)
        return AdvisorRule("semi-bluff", RAISE, tuple(tests), to, barred=barred)

    def _bluff(self) -> AdvisorRule:
        to, hs = self._total(self.config.size_bluff), self.figures.hs
        held = self.situation.held * np.isfinite(hs)
        whole = ratio(np.nansum(held * hs, axis=1, keepdims=True), held.sum(axis=1, keepdims=True), 0.0)
        folds = prod(getattr(model_of(self.situation, seat), self._folds) for seat in self._opponents)
        cost = self.price.cost(to)
        tests = (
            Test("hs", hs, {"bluff_hs_max": self.config.bluff_hs_max}, below=True),
            Test("the range's hs", whole, {"bluff_range_hs_min": self.config.bluff_range_hs_min}),
            Test("chance of folds", folds, {"break-even": cost / (self.price.pot + cost)}),
        )
        return AdvisorRule("bluff", RAISE, tests, to, barred=self._nothing_to_steal)

    def _gated(self, rule: AdvisorRule) -> AdvisorRule:
        hs = self.figures.hs
        least = self.config.hard_gate_threshold * meets_hard_gate(hs, rule.to, self.price, self.config)
        return replace(rule, tests=(*rule.tests, Test("hs", hs, {"hard gate": least})))

    def _test(self, figure: str, terms: dict[str, Figures]) -> Test:
        return Test.of(figure, getattr(self.figures, figure), terms, self.config.threshold_max)

    def _total(self, extra: Figures) -> Floats:
        table, price = self.situation.table, self.price
        setting = "size_raise_base" if price.to_call else f"bet_{STREETS[table.street]}_base"
        pots = getattr(self.config, setting) + extra
        return legal_total(
            table, price.posted + price.to_call + pots * (price.pot + price.to_call), self.config
        )

    def _lean(self, field: str) -> float:
        """How far above the population's the frequency is, among the opponents who can still act."""
        seats = [seat for seat in self._opponents if self.situation.table.stacks[seat]]
        leans = [getattr(model_of(self.situation, s), field) - getattr(POPULATION, field) for s in seats]
        return float(np.mean(leans)) if leans else 0.0

    @property
    def _opponents(self) -> list[int]:
        return [seat for seat in self.situation.table.contenders if seat != self.situation.seat]

    @property
    def _folds(self) -> str:
        """The field for how often an opponent folds to the actor's bet or raise."""
        return str(facing(self.situation.table.street, raised=bool(self.price.to_call)).folds)

    @property
    def _last_card(self) -> str:
        return "no cards are to come" if self.situation.table.street == RIVER else ""

    @property
    def _nothing_to_steal(self) -> str:
        all_in = not all(self.situation.table.stacks[seat] for seat in self._opponents)
        return "an opponent is all in and cannot fold" if all_in else ""
