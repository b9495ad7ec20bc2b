"""An action as a solve's tables name it."""

from engine.scenario.model import Scenario
from engine.scenario.spot import Move
from engine.text.formats import amount, percent


def action_name(move: Move, scenario: Scenario) -> str:
    """`Check`, `Bet 1.82 (33%)`, `All-in 97.5`. A raise's share is of the pot after calling."""
    if not move.aggressive:
        return move.do.capitalize()
    table, size = move.before, amount(move.to, scenario, unit=False)
    if move.all_in or not table.in_play:
        return f"{'All-in' if move.all_in else 'Bet'} {size}"
    return f"{move.do.capitalize()} {size} ({percent(move.pot_share, 0)})"
