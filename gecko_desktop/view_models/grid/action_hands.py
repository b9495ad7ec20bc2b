"""Editing which hands take an action, so that its siblings always give way and cover the rest."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import get_args

import numpy as np

from engine.base.arrays import Bools, Floats, ratio
from engine.base.errors import InputError
from engine.cards.combos import COMBOS
from engine.cards.deck import Cards, cards_text, parse_cards
from engine.ranges.painting import fixed_weights, with_combos, with_term
from engine.ranges.text import format_range, weighted
from engine.scenario.checks import is_rest
from engine.scenario.frequencies import frequencies
from engine.scenario.game import Game
from engine.scenario.lines import find, name_of, parent_of, rewrite
from engine.scenario.model import REST, Action, Decision, Scenario
from engine.scenario.spot import Move
from engine.table.betting import Do

NOT_READY = "is still being worked out; try again in a moment"
_PASSIVE_FIRST = get_args(Do)


@dataclass(frozen=True)
class ActionHands:
    """The `hands` of the action that ends `line`; with `cards`, its hands when just those are dealt.

    Each edit takes `shown`, the decision's present probabilities [action, combo]. A decision that has
    another policy becomes a `hands` decision that starts from them.
    """

    line: str
    cards: Cards = ()

    def move(self, game: Game) -> Move:
        return game.node(self.line).move

    def fixed_chances(self, scenario: Scenario) -> Floats | None:
        """The chance that each hand takes the action, if the scenario alone tells it."""
        decision, index = self._place(scenario)
        if decision.chooses_by not in ("hands", "frequency"):
            return None
        texts = self._texts(decision, None)
        by_card = not self.cards and any(action.hands_by_card for action in decision.actions)
        if by_card or any(not is_rest(text) and fixed_weights(text) is None for text in texts):
            return None
        chances: Floats = _probabilities(texts, None, decision.actions)[index]
        return chances

    def text(self, scenario: Scenario, shown: Floats | None) -> str | None:
        """None until `shown` is known, if the policy is one that has to be worked out."""
        decision, index = self._place(scenario)
        if shown is None and decision.chooses_by not in ("hands", "frequency"):
            return None
        return self._texts(decision, shown)[index]

    def with_text(self, scenario: Scenario, shown: Floats | None, text: str) -> Scenario:
        decision, index = self._place(scenario)
        texts = self._texts(decision, shown)
        weights = None if is_rest(text) else fixed_weights(text)
        if weights is not None and index:
            now = _probabilities(texts, shown, decision.actions)
            crowded = now[:index].sum(axis=0) + weights > 1 + 1e-9
            if crowded.any() and any(not is_rest(earlier) for earlier in texts[:index]):
                texts = _painted(texts, decision.actions, index, now, crowded, weights)
        rest = next((at for at, other in enumerate(texts) if is_rest(other) and at != index), None)
        if is_rest(text) and rest is not None:
            texts[rest] = range_text(_probabilities(texts, shown, decision.actions)[rest])
        elif not is_rest(text) and rest is None and len(texts) > 1:
            texts[_fallback(decision.actions, index)] = REST
        texts[index] = text
        return self._written(scenario, shown, texts)

    def painted(self, scenario: Scenario, shown: Floats | None, chosen: Bools, weight: float) -> Scenario:
        decision, index = self._place(scenario, choosing=True)
        texts = self._texts(decision, shown)
        now = _probabilities(texts, shown, decision.actions)
        return self._written(scenario, shown, _painted(texts, decision.actions, index, now, chosen, weight))

    def with_category(self, scenario: Scenario, shown: Floats | None, name: str, weight: float) -> Scenario:
        """Give the action a category by name, so that it is read again on each card."""
        decision, index = self._place(scenario, choosing=True)
        texts = self._texts(decision, shown)
        covered = any(map(is_rest, texts[:index] + texts[index + 1 :]))
        shares = dict.fromkeys(range(index if weight else 0), 0.0)
        if not covered:
            shares = dict.fromkeys(range(len(texts)), 0.0)
            shares[_fallback(decision.actions, index)] = round(1 - weight, 12)
        for at, share in (shares | {index: weight}).items():
            if not is_rest(texts[at]):
                texts[at] = with_term(texts[at], name, share)
        return self._written(scenario, shown, texts)

    def continuing(self, scenario: Scenario, shown: Floats | None, share: float) -> Scenario:
        """Facing a bet, fold all but the best `share` of the range. Raises keep their hands."""
        decision, _ = self._place(scenario)
        verbs = [action.do for action in decision.actions]
        if "fold" not in verbs or len(verbs) < 2:
            raise InputError("needs a fold and another action to choose between", parent_of(self.line))
        fold = verbs.index("fold")
        stay = _fallback(decision.actions, fold)
        texts = self._texts(decision, shown) if len(verbs) > 2 else [REST, REST]
        if len(verbs) == 2:
            texts[stay] = f"best {100 * share:.4g}%"
            return self._written(scenario, shown, texts)
        for at in range(len(texts)):
            if is_rest(texts[at]) and at not in (fold, stay):
                texts[at] = range_text(_probabilities(texts, shown, decision.actions)[at])
        texts[fold], texts[stay] = f"worst {100 * (1 - share):.4g}%", REST
        return self._written(scenario, shown, texts)

    def _place(self, scenario: Scenario, choosing: bool = False) -> tuple[Decision, int]:
        decision = find(scenario, parent_of(self.line))
        labels = [action.label for action in decision.actions] if decision else []
        if decision is None or name_of(self.line) not in labels:
            raise InputError("the tree has no such line", self.line)
        if choosing and len(labels) < 2:
            raise InputError("is the only action here, so every hand takes it; add another", self.line)
        return decision, labels.index(name_of(self.line))

    def _key(self, action: Action) -> str:
        """How this action spells the cards, if it names them already."""
        keys = (key for key in action.hands_by_card or () if parse_cards(key) == self.cards)
        return next(keys, cards_text(self.cards))

    def _texts(self, decision: Decision, shown: Floats | None, by_card: bool = True) -> list[str]:
        actions = decision.actions
        if decision.chooses_by == "hands":
            own = [
                (a.hands_by_card or {}).get(self._key(a)) if self.cards and by_card else None for a in actions
            ]
            return [(a.hands or "") if text is None else text for a, text in zip(actions, own, strict=True)]
        if decision.chooses_by == "frequency":
            texts = [weighted("random", round(share, 9)) if share else "" for share in frequencies(actions)]
        elif shown is None:
            raise InputError(NOT_READY, self.line)
        else:
            texts = [range_text(row) for row in shown]
        index = [action.label for action in actions].index(name_of(self.line))
        texts[_fallback(actions, index)] = REST
        return texts

    def _written(self, scenario: Scenario, shown: Floats | None, texts: Sequence[str]) -> Scenario:
        decision, _ = self._place(scenario)
        converted = decision.chooses_by != "hands"
        if self.cards and decision.chooses_by not in ("hands", "frequency"):
            cause = "plays differently on each card; lock it first, or step out to edit every card at once"
            raise InputError(cause, self.line)
        usual = self._texts(decision, shown, by_card=False) if self.cards else texts
        actions = []
        for action, hands, text in zip(decision.actions, usual, texts, strict=True):
            by_card = {} if converted else dict(action.hands_by_card or {})
            if self.cards:
                by_card.pop(key := self._key(action), None)
                by_card |= {key: text} if text != hands else {}
            actions.append(action.model_copy(update={"hands": hands, "hands_by_card": by_card or None}))
        changed = decision.model_copy(update={"policy": "hands", "actions": tuple(actions)})
        return rewrite(scenario, parent_of(self.line), lambda _: changed)


def _fallback(actions: Sequence[Action], index: int) -> int:
    """The sibling that takes the hands that this action lets go."""
    others = [at for at in range(len(actions)) if at != index]
    return min(others, key=lambda at: _PASSIVE_FIRST.index(actions[at].do), default=index)


def range_text(probabilities: Floats) -> str:
    """Worked-out chances as text, to a tenth of a percent."""
    return _range_text(probabilities.astype(float).round(3).tobytes())


@lru_cache(maxsize=16)  # Each move of a stroke starts again from the same strategy.
def _range_text(probabilities: bytes) -> str:
    chances = np.frombuffer(probabilities)
    return format_range(np.nan_to_num(chances), ~np.isnan(chances))


def _probabilities(texts: Sequence[str], shown: Floats | None, actions: Sequence[Action]) -> Floats:
    """[action, combo]. Plain text is read directly, since `shown` may be an edit behind."""
    rows, left = np.zeros((len(texts), COMBOS)), np.ones(COMBOS)
    for at, text in enumerate(texts):
        if not is_rest(text):
            weights = fixed_weights(text)
            if weights is None:
                weights = np.zeros(COMBOS) if shown is None else np.nan_to_num(shown[at]).round(6)
            rows[at] = np.minimum(weights, left)
            left = left - rows[at]
    rows[next((at for at, text in enumerate(texts) if is_rest(text)), _fallback(actions, -1))] += left
    return rows


def _painted(
    texts: Sequence[str],
    actions: Sequence[Action],
    index: int,
    now: Floats,
    chosen: Bools,
    weight: Floats | float,
) -> list[str]:
    """One sibling takes up the change if it can, and the others shrink in proportion if it cannot."""
    rests = [at for at, text in enumerate(texts) if is_rest(text) and at != index]
    spare = rests[0] if rests else _fallback(actions, index)
    after = now.copy()
    after[[index, spare]] = 0
    after *= np.minimum(1, ratio(np.asarray(1 - weight), after.sum(axis=0), 1.0))
    after[index] = weight
    after[spare] = 1 - after.sum(axis=0)
    after = after.round(9).clip(0, 1)
    painted = list(texts)
    for at, text in enumerate(texts):
        # What a rule takes on other cards is unknown here, so one that could crowd this action is pinned.
        in_the_way = (at < index or not rests) and np.any(weight)
        pinned = at in (index, spare) or in_the_way
        changed = chosen if pinned else chosen & (np.abs(after[at] - now[at]) > 1e-9)
        if not is_rest(text) and changed.any():
            painted[at] = with_combos(text, changed, after[at])
    return painted
