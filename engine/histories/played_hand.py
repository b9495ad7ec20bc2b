"""A hand that was really played, the same whichever site recorded it."""

from typing import NamedTuple

from engine.cards.deck import Cards
from engine.table.betting import BOARD_SIZES, Do

POSITIONS = ("UTG", "UTG+1", "UTG+2", "UTG+3", "MP", "LJ", "HJ", "CO", "BTN", "SB", "BB")
MOST_SEATS = 10


class PlayedAction(NamedTuple):
    seat: int
    do: Do
    to: float  # The player's total for the round once it is done.
    street: int
    entry: int  # Its index in a PHH hand's `actions`; elsewhere its index among the hand's actions.


class PlayedHand(NamedTuple):
    """Seats are the players dealt in, in the order in which they act after the flop.

    Amounts are in the file's own units. Every hand of this type has been replayed under the betting rules.
    """

    site: str
    names: tuple[str, ...]
    stacks: tuple[float, ...]  # Before antes and blinds; no more than the cap at a capped table.
    antes: tuple[float, ...]  # Those that everyone owes, so that a short one makes a side pot.
    dead: tuple[float, ...]  # Dead blinds and a big-blind ante: anyone can win them whole.
    blinds: tuple[float, ...]  # Live blinds and straddles, as posted.
    big_blind: float
    big_blind_seat: int
    first: int  # Who acts first before the flop.
    actions: tuple[PlayedAction, ...]
    board: Cards
    cards: tuple[Cards, ...]  # Each seat's hole cards, or () if they never became known.
    face_up: tuple[bool, ...]  # Known from the deal. Cards seen only at showdown are a biased sample.
    put_in: tuple[float, ...]  # Antes included, uncalled chips excluded.
    won: tuple[float, ...] | None  # Taken from the pot, or paid for cashing out; None if not recorded.
    total_pot: float
    rake: float
    seats_listed: int  # With those who sat out.
    hero: int | None = None  # The seat of whoever recorded it.
    fees: float = 0  # Jackpot and other fees besides the rake.
    house_chips: float = 0  # Added to the pot by the site.
    difference: float = 0  # The summary's pot less the replayed pot, where they differ by a rounding or fee.
    other_boards: tuple[Cards, ...] = ()  # When run twice or more.
    idle_stacks: tuple[float, ...] = ()  # Of players seated but not dealt in.
    anonymous: bool = False  # Names other than the hero's do not identify a player from hand to hand.
    number: str = ""  # The site's.
    time: str = ""  # As `2024-01-31 23:59:00`, in the file's own time zone.
    table: str = ""
    tournament: str = ""  # Empty in a cash game.
    currency: str = ""
    group: str = ""  # Hands played together.
    note: str = ""
    ordinal: int = 0  # Its index in its file, skipped hands counted.

    @property
    def positions(self) -> tuple[str, ...]:
        count = len(self.names)
        if count == 2:
            return ("BB", "SB") if self.big_blind_seat == 0 else ("SB", "BB")
        blinds = ("SB", "BB") if self.big_blind_seat else ("BB",)
        return blinds + _OUTSIDE_THE_BLINDS[count - len(blinds)]

    @property
    def street(self) -> int:
        """The last street dealt."""
        return BOARD_SIZES.index(len(self.board))

    def net(self, seat: int) -> float | None:
        return None if self.won is None else round(self.won[seat] - self.put_in[seat], 6)


class Skipped(NamedTuple):
    """A hand, or a whole file, that could not be read."""

    file: str
    line: int
    reason: str
    whole_file: bool = False  # Or all the rest of it.


def _outside_the_blinds(count: int) -> tuple[str, ...]:
    late = ("MP", "LJ", "HJ", "CO", "BTN")[-(0, 1, 2, 3, 3, 4, 4, 5, 5, 5)[count] :]
    early = ("UTG", *(f"UTG+{step}" for step in range(1, count)))
    return (early[: count - len(late)] + late)[:count]


_OUTSIDE_THE_BLINDS = [_outside_the_blinds(count) for count in range(MOST_SEATS)]
