"""Small scenarios for these tests."""

from engine.analysis.advice.priced import advise
from engine.cards.combos import parse_combo
from engine.scenario.file import scenario_from_data
from tests.published import FIXTURES

CASES = FIXTURES / "cases"
ANSWERS = [{"do": "fold", "frequency": 0.4}, {"do": "call", "frequency": "rest"}]


def wager(do, to, name=None):
    return {"do": do, "to": to, "name": name, "policy": "frequency", "actions": ANSWERS}


def spot(board, mine, theirs, *, bet=None, stack=100, model=None, actions=None, **decision):
    """The hero is last to act in a pot of 10, after a check or a bet."""
    first = {"do": "bet", "to": bet} if bet else {"do": "check"}
    facing = [{"do": "fold"}, {"do": "call"}, *([wager("raise", "3x")] if bet and bet < stack else [])]
    actions = actions or (facing if bet else [{"do": "check"}, wager("bet", "50%")])
    players = [
        {"name": "Villain", "stack": stack, "range": theirs, "model": model},
        {"name": "Hero", "stack": stack, "range": mine},
    ]
    tree = {"actions": actions, **decision}
    data = {"pot": 10, "board": board, "players": players, "hero": "Hero", "history": [first], "tree": tree}
    return scenario_from_data({"format": 1, **data})


def preflop(seats, stack, *history, tree=None):
    """Blinds of 0.5 and 1, and any two cards for everyone."""
    names = ["BB", "SB"] if seats == 2 else ["SB", "BB", *(f"Seat {n}" for n in range(3, seats + 1))]
    blinds = {"SB": 0.5, "BB": 1}
    players = [
        {"name": name, "stack": stack - blinds.get(name, 0), "posted": blinds.get(name, 0), "range": "random"}
        for name in names
    ]
    entries = [{"do": entry} if isinstance(entry, str) else entry for entry in history]
    data = {
        "pot": 0,
        "big_blind": 1,
        "players": players,
        "hero": "BB",
        "history": entries,
        "tree": tree or {},
    }
    return scenario_from_data({"format": 1, **data})


def advice_for(scenario, hand, line="", **options):
    return advise(scenario, parse_combo(hand), line, **options)
