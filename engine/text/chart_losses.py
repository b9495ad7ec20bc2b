"""What a preflop chart loses against the solve."""

from typing import TYPE_CHECKING

from engine.cards.combos import cell_text
from engine.edits.new_spot import USUAL_STACK
from engine.ranges.charts import Turn

if TYPE_CHECKING:
    from engine.solver.preflop.charted import Comparison

_NAMED = 6


def loss_words(compared: "Comparison", turn: Turn) -> str:
    game = f"{turn.depth or USUAL_STACK:g} bb deep" + (
        f" against {compared.against}" if compared.against else ""
    )
    if compared.loss is None:
        return f"Best play, {game}. Edit it to make it your own."
    said = f"Beside best play, {game}, it loses {100 * compared.loss:.1f} bb in 100 such decisions."
    faults = (
        (hand, "in" if compared.too_often[hand] > 0 else "left out") for hand in compared.costliest[:_NAMED]
    )
    hands = [f"{cell_text(hand)} {fault} ({compared.losses[hand]:.2f} bb)" for hand, fault in faults]
    return f"{said} Costliest, with the loss each time: {', '.join(hands)}." if hands else said
