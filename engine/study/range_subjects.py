"""What the range grid can edit: a starting range, a history entry's hands, or an action's."""

from dataclasses import dataclass

import numpy as np

from engine.base.arrays import Bools, Floats
from engine.base.errors import InputError
from engine.cards.deck import parse_cards
from engine.ranges.categories import CATEGORIES, membership
from engine.ranges.painting import with_combos, with_term
from engine.ranges.rules import parse_rule, range_on_board
from engine.ranges.text import format_range, weighted
from engine.scenario.model import Scenario
from engine.study.action_hands import ActionHands


@dataclass(frozen=True)
class StartingRange:
    seat: int

    def text(self, scenario: Scenario, shown: Floats | None) -> str:
        return scenario.players[self.seat].range or ""

    def with_text(self, scenario: Scenario, shown: Floats | None, text: str) -> Scenario:
        """A starting range holds only hands, so category words become the hands that they name."""
        if parse_rule(text).reads_board or parse_rule(text).reads_equity:
            text = format_range(range_on_board(text, parse_cards(scenario.board)))
        players = list(scenario.players)
        players[self.seat] = players[self.seat].but(range=text)
        return scenario.model_copy(update={"players": tuple(players)})

    def painted(self, scenario: Scenario, shown: Floats | None, chosen: Bools, weight: float) -> Scenario:
        return self.with_text(scenario, shown, with_combos(self.text(scenario, shown), chosen, weight))

    def with_category(self, scenario: Scenario, shown: Floats | None, name: str, weight: float) -> Scenario:
        chosen = membership(parse_cards(scenario.board))[list(CATEGORIES).index(name)]
        return self.painted(scenario, shown, chosen, weight)


@dataclass(frozen=True)
class HistoryHands:
    """`shown` has one row: the chance that each hand took the action."""

    index: int

    def text(self, scenario: Scenario, shown: Floats | None) -> str | None:
        entry = scenario.history[self.index]
        if entry.policy in (None, "hands") and entry.hands is not None:
            return entry.hands
        if entry.policy in (None, "frequency"):
            return weighted("random", entry.frequency or 1)
        return None if shown is None else format_range(np.nan_to_num(shown[0]).round(3), ~np.isnan(shown[0]))

    def with_text(self, scenario: Scenario, shown: Floats | None, text: str) -> Scenario:
        history = list(scenario.history)
        history[self.index] = history[self.index].but(hands=text, policy=None)
        return scenario.model_copy(update={"history": tuple(history)})

    def painted(self, scenario: Scenario, shown: Floats | None, chosen: Bools, weight: float) -> Scenario:
        return self.with_text(scenario, shown, with_combos(self._start(scenario, shown), chosen, weight))

    def with_category(self, scenario: Scenario, shown: Floats | None, name: str, weight: float) -> Scenario:
        return self.with_text(scenario, shown, with_term(self._start(scenario, shown), name, weight))

    def _start(self, scenario: Scenario, shown: Floats | None) -> str:
        text = self.text(scenario, shown)
        if text is None:
            raise InputError("is still being worked out; try again in a moment", f"history.{self.index}")
        return text


Subject = StartingRange | HistoryHands | ActionHands
