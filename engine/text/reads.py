"""Sentences about the user's reads."""

from engine.scenario.spot import Move
from engine.table.betting import PREFLOP, STREETS


def broken_read(who: str, move: Move) -> str:
    when = "before the flop" if move.street == PREFLOP else f"on the {STREETS[move.street]}"
    return (
        f"Your read is contradicted: it leaves {who} no hand to {move.do} with {when}, and yet they did. "
        f"That {move.do} is taken as anyone's in the pool."
    )
