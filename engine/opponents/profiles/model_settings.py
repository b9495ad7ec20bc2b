"""What a player's model says in a scenario. No compiled code, so the window may ask directly."""

from collections.abc import Iterator

import numpy as np

from engine.base.arrays import Floats
from engine.opponents.profiles.tendencies import tendencies_at
from engine.opponents.situation import Situation
from engine.scenario.model import Decision, PolicyChoice, Scenario
from engine.scenario.settings.player_model import POPULATION, PlayerModel
from engine.scenario.settings.s_curve import Curve


def model_of(situation: Situation, seat: int) -> PlayerModel:
    return situation.scenario.players[seat].model or POPULATION


def player_frequencies(situation: Situation) -> Floats:
    """[1, kind]: how often the actor's model folds, checks or calls, and bets or raises here."""
    fields = tendencies_at(situation.table, situation.past)
    folds, calls, raises = fields.frequencies(model_of(situation, situation.seat))
    if "fold" not in situation.table.legal:
        folds, calls = 0, folds + calls
    if not {"bet", "raise"} & set(situation.table.legal):
        calls, raises = calls + raises, 0
    return np.array([[folds, calls, raises]])


def curve_of(scenario: Scenario, model: PlayerModel) -> Curve:
    """Each setting as the model changes it, or else as the scenario's first advisor config to do so."""
    choices = (*scenario.history, *_points(scenario.tree))
    sources: list[Curve] = [model, *(choice.advisor for choice in choices if choice.advisor)]
    settings = {}
    for name, field in Curve.model_fields.items():
        values = (getattr(source, name) for source in sources)
        settings[name] = next((value for value in values if value != field.default), field.default)
    return Curve(**settings)


def _points(decision: Decision) -> Iterator[PolicyChoice]:
    yield decision
    for action in decision.actions:
        yield from _points(action)
