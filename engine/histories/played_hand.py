"""A hand that was really played, the same whichever site recorded it."""

import re
import unicodedata
from typing import NamedTuple

from engine.cards.deck import Cards
from engine.histories import clocks
from engine.histories.summary import Summary
from engine.table.betting import BOARD_SIZES, Do

POSITIONS = ("UTG", "UTG+1", "UTG+2", "UTG+3", "MP", "LJ", "HJ", "CO", "BTN", "SB", "BB")
MOST_SEATS = 10
# What a player is called when the file gives no name. They identify no one.
SEAT_NAMES = frozenset(f"{word}{seat + 1}" for word in ("p", "Anon") for seat in range(MOST_SEATS))

# Each reads on from a count of hands or files.
_CAUSES = (
    ("^the game is not", "not No-Limit Hold'em"),
    ("is a tournament summary", "tournament summaries"),
    ("format", "in a format that Gecko does not read"),
    ("limit of", "too large"),
    ("archive|^cannot be read|^the file is", "could not be opened"),
    ("cut short", "cut short"),
    ("cancelled", "cancelled by the site"),
    ("still in play", "still in play"),
    ("pot of", "with a pot that does not add up"),
    ("stack of .* not recorded|no seat", "with a stack missing"),
    ("the (flop|turn|river)|dealt twice|board|posts more|blind", "against the betting rules"),
)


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
    tournament: str = ""  # The same for all hands of one tournament. Empty in a cash game.
    currency: str = ""  # See `currencies`. Empty for chips.
    group: str = ""  # Hands played together.
    note: str = ""
    ordinal: int = 0  # Its index in its file, skipped hands counted.
    bounties: tuple[float, ...] = ()  # By seat, the whole price on each head, in the buy-in's money.
    progressive: bool = False  # Half of a bounty is paid at once, and half goes on the winner's own head.
    stops_early: bool = False  # Someone is to act, or cards are to come. `won` is then None.
    bomb_pot: bool = False  # Everyone antes, and the betting begins on the flop.
    min_bet: float = 0  # Where it is not the big blind.
    own_number: bool = False  # `number` is the file's own, so another hand may have it too.
    utc_offset: int | None = None  # Of `time`, in minutes. With None it is taken for this computer's clock.
    play_money: bool = False
    cash_outs: tuple[tuple[int, int], ...] = ()  # Each seat that sold its share, and on which street.
    doubts: tuple[str, ...] = ()  # What an earlier Gecko did not keep, and only the file can tell.
    stated: Summary | None = None  # What it says of its tournament, and of the hero's money in that.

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

    @property
    def last_betting_street(self) -> int:
        return self.actions[-1].street if self.actions else int(self.bomb_pot)

    @property
    def moment(self) -> int:
        """Seconds since 1970 in UTC, or 0."""
        return clocks.seconds(self.time, self.utc_offset)

    @property
    def local_time(self) -> str:
        """As `time`, but on this computer's clock."""
        return self.time if self.utc_offset is None else clocks.local_time(self.moment)

    @property
    def is_known_by_number(self) -> bool:
        """A site's number names a hand whoever recorded it."""
        return bool(self.number) and self.site != "PHH" and not self.own_number

    @property
    def two_boards(self) -> bool:
        """The players bet on two boards at once, which is another game. A hand run twice is not that."""
        return self.bomb_pot and any(board[:3] != self.board[:3] for board in self.other_boards)

    @property
    def prize_currency(self) -> str:
        """Of its tournament's prizes and bounties, or empty if the file does not say."""
        return (self.stated and (self.stated.paid_in or self.stated.currency)) or ""

    @property
    def hero_is_out(self) -> bool:
        """Of chips."""
        return self.hero is not None and self.stacks[self.hero] + (self.net(self.hero) or 0) < 1e-6

    @property
    def button(self) -> int:
        """The seat that acts last after the flop."""
        return len(self.names) - 1

    @property
    def blind_seats(self) -> tuple[int | None, int | None]:
        """The small blind's and the big blind's, or None for one that no one owed."""
        big = self.big_blind_seat
        small = 1 - big if big or len(self.names) == 2 else None
        return self._if_posted(small), self._if_posted(big)

    def _if_posted(self, seat: int | None) -> int | None:
        if seat is None or self.bomb_pot:
            return None
        return seat if self.blinds[seat] or self.antes[seat] + self.dead[seat] >= self.stacks[seat] else None

    def seat_named(self, name: str) -> int | None:
        """The seat with that name, or failing that with it in another letter case."""
        if name in self.names:
            return self.names.index(name)
        return next((seat for seat, each in enumerate(self.names) if caseless(each) == caseless(name)), None)

    def effective_stack(self, seat: int) -> float:
        """At the deal: the most that the seat can lose."""
        return min(self.stacks[seat], sorted(self.stacks)[-2])

    def net(self, seat: int) -> float | None:
        """None if unknown. A hand that stops early is over for those who have folded."""
        if self.won is not None:
            return round(self.won[seat] - self.put_in[seat], 6)
        has_folded = self.stops_early and any(each[:2] == (seat, "fold") for each in self.actions)
        return 0 - self.put_in[seat] if has_folded else None


class Skipped(NamedTuple):
    """A hand, or a whole file, that could not be read."""

    file: str
    line: int
    reason: str
    whole_file: bool = False  # Or all the rest of it.
    text: str = ""  # The hand's own, for the user to copy.

    @property
    def cause(self) -> str:
        """The reason without its particulars, so that hands can be counted by it."""
        return next(
            (cause for sign, cause in _CAUSES if re.search(sign, self.reason)),
            "with text that cannot be read",
        )


def caseless(name: str) -> str:
    """A name without its letter case, in any script. Turkish has four forms of `i`."""
    if name.isascii():
        return name.lower()
    return unicodedata.normalize("NFKC", name).casefold().replace("i\u0307", "i").replace("ı", "i")


def _outside_the_blinds(count: int) -> tuple[str, ...]:
    late = ("MP", "LJ", "HJ", "CO", "BTN")[-(0, 1, 2, 3, 3, 4, 4, 5, 5, 5)[count] :]
    early = ("UTG", *(f"UTG+{step}" for step in range(1, count)))
    return (early[: count - len(late)] + late)[:count]


_OUTSIDE_THE_BLINDS = [_outside_the_blinds(count) for count in range(MOST_SEATS)]
