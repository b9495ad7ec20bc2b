from pathlib import Path

from engine.scenario.file import load_scenario, scenario_from_data

CASES = Path(__file__).resolve().parents[1] / "fixtures" / "cases"


def case(name):
    return load_scenario(CASES / f"{name}.gecko")


def spot(board=None, players=2, stack=400, **fields):
    """Typed, unless there is a board."""
    names = ["Hero", "Villain", *(f"Seat {n}" for n in range(3, 10))][:players]
    held = {} if board is None else {"range": "22+, A2s+, KTs+, AJo+"}
    seated = [{"name": name, "stack": stack, **held} for name in names]
    tree = {"equity": 0.5} if board is None else {}
    return scenario_from_data(
        {"format": 1, "pot": 100, "board": board or "", "players": seated, "tree": tree, **fields}
    )
