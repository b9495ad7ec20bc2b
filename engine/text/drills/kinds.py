"""The kinds of spot by which progress is kept. They are the situations that leaks are named for."""

from collections.abc import Sequence

from engine.histories.made_up import after_moves, new_hand
from engine.histories.played_hand import PlayedHand
from engine.scenario.spot import Move
from engine.table.betting import PREFLOP, STREETS, Table
from engine.text.lines import opening
from engine.tracker.situations import SITUATIONS, situation_of

STAGE_NAMES = ("First in", "Facing an open", "Facing a three-bet", "Facing a four-bet")  # by raises so far
KINDS = {
    opening(family): frozenset(at for at, each in enumerate(SITUATIONS) if each.family == family)
    for family in dict.fromkeys(each.family for each in SITUATIONS)
}


def kind_in_hand(hand: PlayedHand, turn: int) -> str:
    return opening(SITUATIONS[situation_of(hand, turn)].family)


def kind_in_tree(table: Table, past: Sequence[Move]) -> str:
    """A scenario need not tell its positions, or who had the lead."""
    if table.street == PREFLOP:
        return "Before the flop, in a study"
    if not any(move.street < table.street or move.aggressive for move in past):
        return f"On the {STREETS[table.street]}, before any bet"
    moves = [*past, Move(table, "check", table)]
    return kind_in_hand(after_moves(new_hand(len(table.stacks)), moves, (), ()), len(past))
