"""The situations that a coach would name. Every decision is in exactly one.

Grades store a situation's index, so any change to the list needs a new `grades.STAMP`.
"""

from functools import partial
from typing import NamedTuple

from engine.histories.played_hand import PlayedHand
from engine.histories.replay import final_table
from engine.table.betting import FLOP, PREFLOP, STREETS


class LeakSituation(NamedTuple):
    street: int
    where: str  # It reads on from "You fold too often".
    family: str  # The same for a wider situation, of which this is a part.
    raises: str  # What betting or raising is called here,
    calls: str  # and checking or calling.


def _family(street: int, family: str, raises: str, calls: str, **parts: str) -> dict[str, LeakSituation]:
    return {
        key: LeakSituation(street, where or family, family, raises, calls) for key, where in parts.items()
    }


def _after_the_flop(street: int) -> dict[str, LeakSituation]:
    name, bet = STREETS[street], "c-bet" if street == FLOP else "barrel"
    leader = "the preflop raiser" if street == FLOP else f"the {STREETS[street - 1]}'s last bettor"
    on, family = f"on the {name}", partial(_family, street)
    lead, bets = f"{on} as {leader}", f"against {name} bets"
    donk, stab, probe = f"{on} ahead of {leader}", f"{on} when checked to", f"{on} when no one has the lead"
    c_bets = f"against {name} c-bets" if street == FLOP else f"against a {bet}"
    situations = {
        **family(lead, "bet", "check", lead_in=f"{lead}, in position", lead_out=f"{lead}, out of position"),
        **family(f"{on} without the lead", "bet", "check", donk=donk, stab=stab, probe=probe),
        **family(bets, "raise", "call", c_bet=c_bets, bet=f"{bets} other than a {bet}"),
        **family(f"against {name} raises", "re-raise", "call", raised=""),
    }
    return {f"{name} {key}": each for key, each in situations.items()}


_SITUATIONS = {
    **_family(
        PREFLOP,
        "when first in",
        "open",
        "limp",
        early="when first in from early position",
        middle="when first in from middle position",
        CO="when first in from the cutoff",
        BTN="when first in on the button",
        SB="when first in from the small blind",
    ),
    **_family(PREFLOP, "against limpers", "raise", "limp", limpers=""),
    **_family(PREFLOP, "in the big blind against limpers", "raise", "check", option=""),
    **_family(
        PREFLOP,
        "in the big blind against a raise",
        "3-bet",
        "call",
        bb_BTN="in the big blind against button raises",
        bb_SB="in the big blind against small blind raises",
        bb_other="in the big blind against raises from before the button",
    ),
    **_family(PREFLOP, "in the small blind against a raise", "3-bet", "call", sb=""),
    **_family(PREFLOP, "outside the blinds against a raise", "3-bet", "call", cold=""),
    **_family(PREFLOP, "against a raise after limping", "re-raise", "call", limped=""),
    **_family(
        PREFLOP,
        "against 3-bets",
        "4-bet",
        "call",
        opened="against 3-bets after opening",
        squeezed="against 3-bets when someone else opened",
    ),
    **_family(PREFLOP, "against 4-bets", "5-bet", "call", four_bet=""),
    **_after_the_flop(1),
    **_after_the_flop(2),
    **_after_the_flop(3),
}
SITUATIONS = tuple(_SITUATIONS.values())
_INDEX = {key: at for at, key in enumerate(_SITUATIONS)}
_FIRST_IN = {
    "LJ": "middle",
    "HJ": "middle",
    "MP": "middle",
    "CO": "CO",
    "BTN": "BTN",
    "SB": "SB",
    "BB": "option",
}


def situation_of(hand: PlayedHand, turn: int) -> int:
    """The index in `SITUATIONS` of the decision at `hand.actions[turn]`, or at which the hand stops."""
    if turn < len(hand.actions):
        seat, street = hand.actions[turn].seat, hand.actions[turn].street
    else:
        table = final_table(hand)
        seat, street = table.seat, table.street
    key = _before_the_flop(hand, turn, seat) if street == PREFLOP else _later(hand, turn, seat, street)
    return _INDEX[key]


def _before_the_flop(hand: PlayedHand, turn: int, seat: int) -> str:
    past, position = hand.actions[:turn], hand.positions[seat]
    raisers = [action.seat for action in past if action.do == "raise"]
    callers = [action.seat for action in past if action.do == "call"]
    if not raisers:
        if hand.blinds[seat] >= max(*hand.blinds, hand.big_blind):
            return "option"
        return ("option" if position == "BB" else "limpers") if callers else _FIRST_IN.get(position, "early")
    if len(raisers) > 1:
        return "four_bet" if len(raisers) > 2 else "opened" if raisers[0] == seat else "squeezed"
    if seat in callers:
        return "limped"
    if position == "BB":
        raiser = hand.positions[raisers[0]]
        return f"bb_{raiser if raiser in ('BTN', 'SB') else 'other'}"
    return "sb" if position == "SB" else "cold"


def _later(hand: PlayedHand, turn: int, seat: int, street: int) -> str:
    past = hand.actions[:turn]
    live = set(range(len(hand.names))) - {action.seat for action in past if action.do == "fold"}
    bets = [action for action in past if action.do in ("bet", "raise")]
    now = [action.seat for action in bets if action.street == street]
    leader = next((action.seat for action in reversed(bets) if action.street == street - 1), None)
    if now:
        key = "raised" if len(now) > 1 else "c_bet" if now[0] == leader else "bet"
    elif leader == seat:
        key = "lead_in" if seat == max(live) else "lead_out"
    elif leader is not None and leader > seat:
        key = "donk"
    else:
        key = "stab" if leader is not None or seat == max(live) else "probe"
    return f"{STREETS[street]} {key}"
