"""Where a gate's target frequencies come from: typed in, the population, or the player's own model."""

import numpy as np

from engine.base.arrays import Floats
from engine.base.places import faults_in
from engine.opponents.action_shares import action_targets
from engine.opponents.population.files import load_population
from engine.opponents.population.model import Population
from engine.opponents.profiles.model_settings import player_frequencies
from engine.opponents.situation import Situation
from engine.scenario.frequencies import frequencies
from engine.scenario.settings.gate import GateSettings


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
