"""The shipped preflop ranges: model-made starting points, by position and situation."""

from functools import cache
from typing import Any

from engine.base.errors import InputError
from engine.base.folders import resource
from engine.base.toml import read_toml
from engine.ranges.library import SavedRange
from engine.ranges.text import format_range, parse_range

SHORT_STACK = 40  # Big blinds. The presets are made for 100, and below this they mislead.
FULL_RING = ("UTG", "UTG+1", "MP", "LJ", "HJ", "CO", "BTN", "SB", "BB")

# Each situation's table in the file, and for a reply, whether it is the raise or the call.
SITUATIONS = {
    "open": ("open", ""),
    "call": ("facing-open", "call"),
    "three-bet": ("facing-open", "raise"),
    "call three-bet": ("facing-three-bet", "call"),
    "four-bet": ("facing-three-bet", "raise"),
    "call four-bet": ("facing-four-bet", "call"),
    "five-bet": ("facing-four-bet", "raise"),
    "limp": ("limp", ""),
    "check": ("facing-limp", "call"),
    "raise limp": ("facing-limp", "raise"),
}

_HEADS_UP = "heads-up BTN"
_GROUP = {"UTG": "early", "UTG+1": "early", "MP": "early", "LJ": "middle", "HJ": "middle"}
_AFTER_FLOP = ("SB", "BB", *FULL_RING[:-2], _HEADS_UP)


def positions(seats: int) -> tuple[str, ...]:
    """The seats in the order in which they act before the flop. Heads-up, the button is the small blind."""
    if not 2 <= seats <= len(FULL_RING):
        raise InputError(f"a table has 2 to 9 seats, not {seats}")
    if seats == 2:
        return ("BTN", "BB")
    early = FULL_RING[: max(seats - 6, seats == 6)]
    return early + FULL_RING[len(early) - seats :]


def preset_range(position: str, situation: str, opponent: str | None = None, seats: int = 6) -> str:
    """The chance that each hand takes this action, as range text. `opponent` is who raised or limped."""
    if situation not in SITUATIONS:
        raise InputError(f"{situation!r} is not a situation; choose from {', '.join(SITUATIONS)}")
    table, reply = SITUATIONS[situation]
    seat = full_ring_seat(position, seats)
    other = full_ring_seat(opponent, seats) if opponent else ""
    spot = _spot(table, seat, other)
    if spot not in _tables()[table] or seat == other:
        against = f" against {opponent}" if opponent else ""
        raise InputError(f"there is no preset for {position} to {situation}{against}")
    return _text(_tables()[table][spot], reply)


def preset_library() -> list[SavedRange]:
    """Every preset, with its situation as its folder. Positions are those of a nine-seat table."""
    return [
        SavedRange(folder=situation.capitalize(), name=spot[0].upper() + spot[1:], text=_text(entry, reply))
        for situation, (table, reply) in SITUATIONS.items()
        for spot, entry in _tables()[table].items()
    ]


@cache
def _tables() -> dict[str, Any]:
    return read_toml(resource("ranges", "presets.toml").read_text("utf-8"))


def full_ring_seat(position: str, seats: int) -> str:
    """The seat at a full table with as many players behind it: six-handed, UTG plays like the lojack."""
    names = positions(seats)
    if seats == 2 and position in ("BTN", "SB"):
        return _HEADS_UP
    if position in names:
        return FULL_RING[names.index(position) - seats]
    if position in FULL_RING[-seats:]:
        return position
    raise InputError(f"{position!r} is not a position at {seats} seats; choose from {', '.join(names)}")


def _spot(table: str, seat: str, other: str) -> str:
    if table == "open":
        return seat
    if table == "limp":
        return _GROUP.get(seat, seat)
    if table == "facing-limp":
        return f"{seat} vs a small blind's limp" if other in ("SB", _HEADS_UP) else f"{seat} vs a limp"
    if not other:
        return ""
    if table == "facing-open":
        return f"{seat if seat in FULL_RING[-3:] else 'in position'} vs {_GROUP.get(other, other)}"
    if table == "facing-four-bet":
        return f"vs {_GROUP.get(other, 'late')}"
    if seat == _HEADS_UP:
        return "heads-up"
    last_to_act = _AFTER_FLOP.index(seat) > _AFTER_FLOP.index(other)
    return f"{_GROUP.get(seat, 'late')} {'in' if last_to_act else 'out of'} position"


def _text(entry: Any, reply: str) -> str:
    if reply == "call":
        return format_range((parse_range(entry["continue"]) - parse_range(entry["raise"])).round(6))
    return format_range(parse_range(entry[reply] if reply else entry))
