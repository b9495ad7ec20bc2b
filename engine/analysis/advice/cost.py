"""What a config costs a whole range at one decision, and how that moves with a setting."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from engine.analysis.advice.priced import on_its_board
from engine.base.arrays import Floats
from engine.opponents.advisor import policy as advisor
from engine.scenario.settings.advisor import AdvisorConfig
from engine.scenario.settings.s_curve import bounds_of
from engine.tree.view import DecisionView

_POINTS = 41


class CostCurve(NamedTuple):
    setting: str
    values: Floats
    losses: Floats


def range_loss(view: DecisionView, config: AdvisorConfig) -> float:
    """The mean EV that the config gives up against each hand's best listed action, all else as it is."""
    situation = on_its_board(view)
    situation = replace(situation, decision=situation.decision.model_copy(update={"advisor": config}))
    return mean_loss(view, advisor.probabilities(situation)[:, 0])


def mean_loss(view: DecisionView, chances: Floats) -> float:
    """`chances` is [action, the actor's hand]. NaN if no hand gets here."""
    hands = view.situation.hands
    evs, weights = view.evs[:, hands], (view.weights * view.mass)[hands]
    met = (weights > 0) & np.isfinite(evs).all(axis=0)
    losses = ((evs.max(axis=0) - evs) * chances).sum(axis=0)
    return float(np.average(losses[met], weights=weights[met])) if met.any() else np.nan


def cost_curve(view: DecisionView, config: AdvisorConfig, setting: str) -> CostCurve:
    low, high = bounds_of(AdvisorConfig, setting)
    now: float = getattr(config, setting)
    values = np.union1d(np.linspace(low, min(high, max(1, 3 * now)), _POINTS), [now])
    losses = []
    for value in values.tolist():
        view.job.check()
        losses.append(range_loss(view, config.but(**{setting: value})))
    return CostCurve(setting, values, np.array(losses))
