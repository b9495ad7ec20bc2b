"""Where a gate's target frequencies come from: typed in, the population, or the player's own model."""

import numpy as np

from engine.base.arrays import Floats
from engine.base.places import faults_in
from engine.opponents.population.files import load_population
from engine.opponents.population.model import CALL, FOLD, KIND_OF, RAISE, Population, nearest_kind
from engine.opponents.profiles.model_settings import player_frequencies
from engine.opponents.situation import Situation
from engine.scenario.frequencies import frequencies
from engine.scenario.settings.gate import GateSettings
from engine.scenario.spot import Move


def settings_of(situation: Situation) -> GateSettings:
    """A history entry that gives no frequency has only the population to go by."""
    settings = situation.decision.gate or GateSettings()
    untyped = all(action.frequency is None for action in situation.decision.actions)
    if settings.targets == "typed" and untyped and len(situation.past) < len(situation.scenario.history):
        return settings.but(targets="population")
    return settings


def population_of(situation: Situation) -> Population:
    with faults_in(f"{situation.place}.gate.population"):
        return load_population(settings_of(situation).population)


def population_frequencies(situation: Situation) -> Floats:
    """[board, (fold, check or call, bet or raise)]"""
    return population_of(situation).predict(situation.table, situation.past, situation.boards)


def targets(situation: Situation) -> Floats:
    """[action, board or 1]"""
    if len(situation.options) == 1:
        return np.ones((1, 1))
    match settings_of(situation).targets:
        case "typed":
            return np.array(frequencies(situation.decision.actions, situation.place))[:, None]
        case "population":
            return action_targets(situation, population_frequencies(situation))
        case "player":
            return action_targets(situation, player_frequencies(situation))


def action_targets(situation: Situation, by_kind: Floats) -> Floats:
    """[action, row] from [row, kind]. A kind that is not listed goes to the nearest that is."""
    kinds = np.array([KIND_OF[option.do] for option in situation.options])
    given = [action.frequency for action in situation.decision.actions]
    parts = np.array([part if isinstance(part, float) else 0.0 for part in given])
    usual = np.array([_how_usual(option) for option in situation.options])
    shares = np.zeros((len(kinds), 3))
    for kind in (FOLD, CALL, RAISE):
        takers = kinds == nearest_kind(kind, kinds)
        split = parts[takers] if parts[takers].all() else usual[takers]
        shares[takers, kind] = split / split.sum()
    return shares @ by_kind.T


def _how_usual(move: Move) -> float:
    """A size's claim on the aggression: most at two thirds of the pot, and little for a huge one."""
    table = move.before
    if not (move.aggressive and table.in_play):
        return 1.0
    size = (min(move.to, table.covering_to) - table.level) / (table.in_play + table.to_call)
    return float((1 + 2 * np.log(1.5 * size) ** 2) ** -2)
