"""What the tests of sweeps and break-evens share."""

from pathlib import Path

from engine.analysis.inputs.access import set_input
from engine.analysis.sensitivity.prices import Pricer
from engine.scenario.file import load_scenario, scenario_from_data
from engine.scenario.game import build_game

CASES = Path(__file__).parents[1] / "fixtures" / "cases"
BLOCK_BET = CASES / "typed-block-bet.gecko"
RIVER = CASES / "heads-up-river.gecko"


def case(name, changes=None):
    scenario = load_scenario(CASES / f"{name}.gecko")
    for address, value in (changes or {}).items():
        scenario = set_input(scenario, address, value)
    return scenario


def typed(*actions, **fields):
    players = [{"name": "Hero", "stack": 400}, {"name": "Villain", "stack": 400}]
    return scenario_from_data(
        {"format": 1, "pot": 100, "players": players, "tree": {"actions": actions}} | fields
    )


def pricer_of(scenario, decision=None):
    return Pricer.at(build_game(scenario), decision)
