"""What the actions before the flop of a played hand say about each player's range."""

from typing import NamedTuple

import numpy as np

from engine.base.arrays import Floats
from engine.base.errors import InputError
from engine.cards.combos import COMBOS, unblocked
from engine.cards.deck import Cards
from engine.histories.played_hand import PlayedAction, PlayedHand
from engine.ranges.presets import FULL_RING, preset_range
from engine.ranges.text import parse_range
from engine.table.betting import PREFLOP

# A player's (call, raise) after so many raises.
_SITUATIONS = (
    ("limp", "open"),
    ("call", "three-bet"),
    ("call three-bet", "four-bet"),
    ("call four-bet", "five-bet"),
)
_FEWEST_COMBOS = 3


class PreflopReading(NamedTuple):
    presets: dict[int, str]  # By index in the hand's actions; those that no preset fits are left out.
    weights: list[Floats]  # Each seat's range after them.


def read_preflop(hand: PlayedHand, turns: int, seen: Cards) -> PreflopReading:
    """Presets for the first `turns` actions. One that would leave a range all but empty is not used."""
    reading = PreflopReading({}, [np.ones(COMBOS) for _ in hand.names])
    possible = unblocked(seen)
    raisers: list[int] = []
    limper = None
    for turn, action in enumerate(hand.actions[:turns]):
        if action.street != PREFLOP:
            break
        if text := _preset(hand, action, len(raisers), raisers[-1] if raisers else limper):
            narrowed = reading.weights[action.seat] * parse_range(text)
            if narrowed[possible].sum() >= _FEWEST_COMBOS:
                reading.presets[turn], reading.weights[action.seat] = text, narrowed
        if action.do == "raise":
            raisers.append(action.seat)
        elif action.do == "call" and limper is None:
            limper = action.seat
    return reading


def _preset(hand: PlayedHand, action: PlayedAction, raises: int, opponent: int | None) -> str | None:
    if action.do == "fold" or raises >= len(_SITUATIONS):
        return None
    position = _position(hand, action.seat)
    if action.do == "check":
        situation = "check"
    elif action.do == "raise" and not raises and position == "BB":
        situation = "raise limp"
    else:
        situation = _SITUATIONS[raises][action.do == "raise"]
    against = None if opponent is None or situation in _SITUATIONS[0] else _position(hand, opponent)
    try:
        return preset_range(position, situation, against, 2 if len(hand.names) == 2 else len(FULL_RING))
    except InputError:
        return None


def _position(hand: PlayedHand, seat: int) -> str:
    """The seat of a full table that is as far from the button."""
    if hand.positions[seat] in ("SB", "BB"):
        return hand.positions[seat]
    return FULL_RING[max(FULL_RING.index("BTN") - (len(hand.names) - 1 - seat), 0)]
