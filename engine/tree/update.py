"""How one action changes a range: prior × probability ÷ frequency = posterior."""

import numpy as np

from engine.base.arrays import Floats
from engine.base.errors import InputError
from engine.base.jobs import Job
from engine.tree.analysis import Analysis
from engine.tree.view import view_of


def range_update(analysis: Analysis, line: str, job: Job | None = None) -> dict[str, Floats]:
    """Figures by combo for the player who takes a line's last action, which must be on the first street.

    `prior` and `posterior` are shares of that player's own range, whatever the others hold.
    """
    decision = view_of(analysis, line, job=job).taken
    if decision is None:
        raise InputError("name a line, such as bet/call")
    if decision.depth:
        raise InputError("is on a later street, where the hands differ by card", line)
    taken = decision.lines.index(line)
    prior = decision.weights / (decision.weights.sum() or 1)
    after = prior * np.nan_to_num(decision.probabilities[taken])
    update = {
        "prior": prior,
        "probability": decision.probabilities[taken],
        "posterior": after / (after.sum() or 1),
        "ev": decision.evs[taken],
    }
    if decision.node.spec.policy == "gate":
        from engine.opponents.gate.policy import prospects

        ranges, hands = analysis.play.dealer.ranges, prospects(decision.situation)
        for name, figures in (("equity", hands.equity), ("improvement", hands.improvement)):
            update[name] = ranges.by_combo(decision.seat, figures[0], np.nan)
    return update
