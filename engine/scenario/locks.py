"""Locks as a scenario holds them: decisions whose hands or frequencies are written out, and so not solved."""

import numpy as np

from engine.base.arrays import Floats
from engine.ranges.text import format_range
from engine.scenario.lines import join, rewrite
from engine.scenario.model import REST, Decision, Scenario

LOCKING = "hands", "frequency"
_MARK = "Locked: "  # It comes first, since lists cut titles short.


def is_locked(decision: Decision | None) -> bool:
    return bool(decision and decision.policy in LOCKING and len(decision.actions) > 1)


def locked_lines(decision: Decision, line: str = "") -> list[str]:
    """Those at this point of a tree, and below it."""
    below = (found for each in decision.actions for found in locked_lines(each, join(line, each.label)))
    return [*[line] * is_locked(decision), *below]


def marked(title: str, scenario: Scenario) -> str:
    """The title of a solve, which must not pass for the equilibrium if it has locks."""
    return _MARK + title.removeprefix(_MARK) if locked_lines(scenario.tree) else title


def freed(scenario: Scenario, *lines: str) -> Scenario:
    """With best play at these decisions."""

    def free(decision: Decision) -> Decision:
        actions = [each.but(hands=None, hands_by_card=None, frequency=None) for each in decision.actions]
        return decision.but(policy="best", actions=actions)

    for line in lines:
        scenario = rewrite(scenario, line, free)
    return scenario


def played_by(scenario: Scenario, line: str, chances: Floats, places: int = 3) -> Scenario:
    """With one decision written out as hands. A hand with no chances takes the first action."""

    def lock(decision: Decision) -> Decision:
        texts = [REST, *(format_range(each.round(places)) for each in np.nan_to_num(chances[1:]))]
        actions = [
            a.but(hands=text, hands_by_card=None) for a, text in zip(decision.actions, texts, strict=True)
        ]
        return decision.but(policy="hands", actions=actions)

    return rewrite(scenario, line, lock)
