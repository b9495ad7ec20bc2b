"""One hand's way through the advisor's rules, in numbers and in words."""

from typing import NamedTuple

import numpy as np

from engine.opponents.advisor.policy import rules_of
from engine.opponents.advisor.rules import AdvisorRule, Figures, Test
from engine.opponents.population.model import CALL, FOLD
from engine.opponents.situation import Situation
from engine.table.betting import Do, Table, chips_text, exceeds


class Check(NamedTuple):
    """One figure against its threshold."""

    figure: str
    value: float
    threshold: float
    below: bool
    passed: bool
    terms: dict[str, float]  # they add up to the threshold: where it starts, then each adjustment

    @property
    def text(self) -> str:
        relation = "is below" if self.below == self.passed else "is at least"
        return f"{self.figure} {self.value:.3f} {relation} {self.threshold:.3f}"


class Trial(NamedTuple):
    rule: str
    action: Do
    to: float | None
    share: float  # how often the hand follows this rule; only charts mix
    checks: tuple[Check, ...]
    barred: str
    charted: bool

    @property
    def title(self) -> str:
        return action_text(self.action, self.to)

    @property
    def why_not(self) -> str:
        failed = next((check for check in self.checks if not check.passed), None)
        if failed and not self.barred:
            return failed.text + (" (the hard gate)" if "hard gate" in failed.terms else "")
        return self.barred or "the chart leaves this hand out"


class Ruling(NamedTuple):
    trials: tuple[Trial, ...]  # in order, as far as the last rule that the hand follows
    fired: Trial
    rule: AdvisorRule
    all_in: bool

    @property
    def action(self) -> Do:
        return self.fired.action

    @property
    def to(self) -> float | None:
        return self.fired.to

    @property
    def decisive(self) -> Trial:
        """The rule that explains the action: for a fold the failed call, and for a check the value bet."""
        missed = [trial for trial in self.trials if trial is not self.fired]
        if self.fired.checks or self.fired.charted or not missed:
            return self.fired
        return missed[-1 if self.action == "fold" else 0]

    @property
    def reason(self) -> str:
        trial = self.decisive
        if trial.charted:
            plays = (f"{each.title} ({each.share:.0%})" for each in self.trials if each.share)
            text = f"{trial.rule}: {', '.join(plays)}"
        elif trial is not self.fired:
            text = f"no {trial.rule}: {trial.why_not}"
        else:
            why = ", and ".join(check.text for check in trial.checks)
            text = f"{trial.rule}: {why or 'nothing else is allowed'}"
        return f"{text[0].upper()}{text[1:]}."


def action_text(action: Do, to: float | None) -> str:
    return action if to is None else f"{action}{' to' * (action == 'raise')} {chips_text(to)}"


def verdict_for(situation: Situation, at: int) -> Ruling:
    """For the hand at this place among the actor's, in a situation with one board."""

    def own(figures: Figures) -> float:
        return float(np.broadcast_to(figures, (1, len(situation.hands)))[0, at])

    def checked(test: Test) -> Check:
        terms = {name: own(term) for name, term in test.terms.items()}
        shown = {name: term for place, (name, term) in enumerate(terms.items()) if term or not place}
        passed = bool(own(test.passed * 1.0))
        return Check(test.figure, own(test.values), own(test.threshold), test.below, passed, shown)

    table, rules, trials, taken = situation.table, rules_of(situation), [], 0.0
    for rule in rules:
        share, action = max(0.0, round(own(rule.reach) - taken, 9)), _action(table, rule.kind)
        checks = tuple(check for check in map(checked, rule.tests) if check.terms != {"hard gate": 0})
        to = own(rule.to) if action in ("bet", "raise") else None
        trials.append(Trial(rule.name, action, to, share, checks, rule.barred, np.ndim(rule.chart) > 0))
        if (taken := taken + share) > 1 - 1e-8:
            break
    chosen = int(np.argmax([trial.share for trial in trials]))
    to = trials[chosen].to
    all_in = to is not None and not exceeds(min(table.all_in_to, table.covering_to), to)
    return Ruling(tuple(trials), trials[chosen], rules[chosen], all_in)


def _action(table: Table, kind: int) -> Do:
    if kind == FOLD:
        return "fold"
    if kind == CALL:
        return "call" if table.to_call else "check"
    return "raise" if table.level else "bet"
