"""Which of a model's settings apply in a scenario. No compiled code, so the window may ask directly."""

from collections.abc import Iterator

from engine.players.player_model import PlayerModel
from engine.players.s_curve import Curve
from engine.scenario.model import Decision, PolicyChoice, Scenario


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
