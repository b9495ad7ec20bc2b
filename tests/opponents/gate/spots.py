"""Small scenarios with a gate in them."""

from pathlib import Path

from engine.analysis.analyse import analyse
from engine.scenario.file import scenario_from_data
from gecko_desktop.view_models.gates.reader import read_gate
from gecko_desktop.view_models.gates.sites import GateSite

EXAMPLE = Path(__file__).parents[3] / "resources" / "examples" / "equity-gate.gecko"
REPLIES = (
    {"do": "fold", "frequency": 0.3},
    {"do": "call", "frequency": "rest"},
    {"do": "raise", "to": "3x", "frequency": 0.15},
)


def spot(tree, board="Kh 9h 7s 2c", hero="random", villain="random", **fields):
    players = [
        {"name": "Hero", "stack": 1000, "range": hero},
        {"name": "Villain", "stack": 1000, "range": villain},
    ]
    return scenario_from_data(
        {"format": 1, "pot": 100, "board": board, "players": players, "tree": tree} | fields
    )


def facing_a_bet(actions=REPLIES, gate=None, to=50, **fields):
    """Villain's gate stands after the line `bet`."""
    return spot(
        {"actions": [{"do": "bet", "to": to, "policy": "gate", "gate": gate, "actions": actions}]}, **fields
    )


def reading(scenario, line="bet", cards=()):
    return read_gate(analyse(scenario), GateSite(line), cards)
