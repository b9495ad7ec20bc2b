"""The names of the seats at each size of table."""

from engine.base.errors import InputError

FULL_RING = ("UTG", "UTG+1", "MP", "LJ", "HJ", "CO", "BTN", "SB", "BB")
_HEADS_UP = "heads-up BTN"


def positions(seats: int) -> tuple[str, ...]:
    """The seats in the order in which they act before the flop. Heads-up, the button is the small blind."""
    if not 2 <= seats <= len(FULL_RING):
        raise InputError(f"a table has 2 to 9 seats, not {seats}")
    if seats == 2:
        return ("BTN", "BB")
    early = FULL_RING[: max(seats - 6, seats == 6)]
    return early + FULL_RING[len(early) - seats :]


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
