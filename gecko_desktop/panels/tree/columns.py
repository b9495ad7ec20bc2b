"""The tree's columns, and which of them a scenario has use for."""

from enum import IntEnum

from engine.scenario.estimates import plays_out
from engine.scenario.game import Game
from engine.table.betting import RIVER
from engine.text.policies import PLAYS_BY
from gecko_desktop.widgets.glossary import explain
from gecko_desktop.widgets.labels import tooltip


class Column(IntEnum):
    LINE = 0
    SIZE = 1
    POLICY = 2
    FREQUENCY = 3
    EQUITY = 4
    EV = 5
    MARGIN = 6
    CHIP_EV = 7
    BUSTS = 8
    PIN = 9
    CONTRIBUTION = 10
    REALISATION = 11


LEFT_ALIGNED = (Column.LINE, Column.POLICY, Column.BUSTS)
# The selected line's workings repeat these, so they give way, in this order, where the tree has no room.
DISPENSABLE = (Column.CONTRIBUTION, Column.BUSTS, Column.CHIP_EV)
_HEADINGS = {
    Column.LINE: ("Line", explain("Line")),
    Column.SIZE: ("Size", tooltip('The total for the round: chips, "75%" of the pot, "3x" or "all-in".')),
    Column.POLICY: (PLAYS_BY, explain(PLAYS_BY)),
    Column.FREQUENCY: ("Freq.", explain("Frequency")),
    Column.EQUITY: (
        "Equity",
        tooltip("The hero's share at showdown. With side pots, one for each: 100 / 0."),
    ),
    Column.REALISATION: ("Eq. realised", explain("Realised equity")),
    Column.EV: ("EV", explain("EV")),
    Column.CONTRIBUTION: ("Adds", explain("Contribution")),
    Column.MARGIN: ("Margin", explain("Margin")),
    Column.PIN: ("vs pin", tooltip("The line's EV now, less its EV when the result was pinned.")),
    Column.CHIP_EV: ("Chip EV", explain("Chip EV")),
    Column.BUSTS: ("Busts", tooltip("The chance that an all-in player is knocked out, given the line.")),
}


def heading(column: Column, game: Game) -> tuple[str, str]:
    """The title and its tooltip."""
    if column == Column.EV and game.scenario.in_prizes:
        return "Prize EV", explain("ICM")
    return _HEADINGS[column]


def columns_in_use(game: Game, detailed: bool = True) -> set[Column]:
    scenario, nodes = game.scenario, game.nodes.values()
    unused = {
        Column.EQUITY: not scenario.typed,
        Column.REALISATION: not any(can_realise(game, node.line) for node in nodes)
        or not (detailed or any(node.spec.realisation is not None for node in nodes)),
        Column.POLICY: not detailed,
        Column.CONTRIBUTION: not detailed,
        Column.PIN: scenario.pin is None,
        Column.CHIP_EV: not scenario.in_prizes,
        Column.BUSTS: not scenario.in_prizes,
    }
    return {column for column in Column if not unused.get(column)}


def can_realise(game: Game, line: str) -> bool:
    """An unfinished line with cards to come can be worth more or less than its equity."""
    node = game.nodes[line]
    if not node.unfinished or not node.table.live[game.spot.hero] or plays_out(game.scenario):
        return False
    return node.table.street < RIVER or node.spec.realisation is not None
