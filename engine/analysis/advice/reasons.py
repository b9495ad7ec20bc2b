"""One hand's way through the advisor's rules."""

from typing import NamedTuple

import numpy as np

from engine.opponents.advisor.policy import rules_of
from engine.opponents.advisor.rules import AdvisorRule, Figures, Test
from engine.opponents.population.model import CALL, FOLD
from engine.opponents.situation import Situation
from engine.table.betting import Do, Table, exceeds


class Check(NamedTuple):
    """One figure against its threshold."""

    figure: str
    value: float
    threshold: float
    below: bool
    passed: bool
    terms: dict[str, float]  # they add up to the threshold: where it starts, then each adjustment


class RuleResult(NamedTuple):
    rule: str
    action: Do
    to: float | None
    share: float  # how often the hand follows this rule; only charts mix
    checks: tuple[Check, ...]
    barred: str
    charted: bool


class RuleTrace(NamedTuple):
    trials: tuple[RuleResult, ...]  # in order, as far as the last rule that the hand follows
    fired: RuleResult
    rule: AdvisorRule
    all_in: bool

    @property
    def action(self) -> Do:
        return self.fired.action

    @property
    def to(self) -> float | None:
        return self.fired.to

    @property
    def decisive(self) -> RuleResult:
        """The rule that explains the action: for a fold the failed call, and for a check the value bet."""
        missed = [trial for trial in self.trials if trial is not self.fired]
        if self.fired.checks or self.fired.charted or not missed:
            return self.fired
        return missed[-1 if self.action == "fold" else 0]


def verdict_for(situation: Situation, at: int) -> RuleTrace:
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
        trials.append(RuleResult(rule.name, action, to, share, checks, rule.barred, np.ndim(rule.chart) > 0))
        if (taken := taken + share) > 1 - 1e-8:
            break
    chosen = int(np.argmax([trial.share for trial in trials]))
    to = trials[chosen].to
    all_in = to is not None and not exceeds(min(table.all_in_to, table.covering_to), to)
    return RuleTrace(tuple(trials), trials[chosen], rules[chosen], all_in)


def _action(table: Table, kind: int) -> Do:
    if kind == FOLD:
        return "fold"
    if kind == CALL:
        return "call" if table.to_call else "check"
    return "raise" if table.level else "bet"
