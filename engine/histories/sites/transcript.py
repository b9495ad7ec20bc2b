"""What a hand's text says, gathered line by line before any of it is checked."""

import re
from dataclasses import dataclass, field

from engine.base.errors import InputError
from engine.cards.deck import Cards
from engine.histories.clocks import utc_offset
from engine.histories.referee import SLACK, Claim
from engine.histories.summary import Summary
from engine.table.betting import BOARD_SIZES, STREETS


@dataclass(eq=False)
class Occupant:
    """Someone in the list of seats, who may not have been dealt in."""

    seat: int
    name: str
    stack: float
    bounty: float = 0
    ante: float = 0
    dead: float = 0
    blind: float = 0
    bet: float = 0  # In this round.
    spent: float = 0  # In the whole hand, uncalled chips included.
    returned: float = 0
    collected: float = 0
    credited: float = 0  # What the summary says was won.
    paid_aside: float = 0  # By the site, outside the pot.
    cashed_out: float | None = None  # In place of any share of the pot.
    cash_out_street: int | None = None  # Where the file says when.
    cards: Cards = ()
    face_up: bool = False
    dealt_in: bool = False
    has_left: bool = False

    @property
    def hole_cards(self) -> Cards:
        """Both, or none."""
        return self.cards if len(self.cards) == 2 else ()


@dataclass
class Transcript:
    lines: list[str] = field(default_factory=list)
    file: str = ""  # Its name, which may say what the text does not.
    second_reading: bool = False
    in_doubt: bool = False  # Something in it could be read another way.
    site: str = ""  # Where the format does not settle it.
    own_number: bool = False
    anonymous: bool = False
    number: str = ""
    time: str = ""
    utc_offset: int | None = None
    table: str = ""
    tournament: str = ""
    currency: str = ""
    play_money: bool = False
    small_blind: float = 0  # The level's, by the header.
    big_blind: float = 0
    buy_in: tuple[float, ...] = ()  # Its parts, as the header lists them.
    stated: Summary | None = None  # Of the tournament, by a format that is not prose.
    cap: float | None = None
    button: int | None = None
    hero: Occupant | None = None
    players: list[Occupant] = field(default_factory=list)  # Clockwise.
    seats_listed: int = 0

    small_poster: Occupant | None = None
    big_poster: Occupant | None = None
    straddler: Occupant | None = None
    house_chips: float = 0
    dealt: bool = False
    street: int = 0
    moves: list[tuple[Occupant, Claim, float, int]] = field(default_factory=list)
    boards: list[Cards] = field(default_factory=lambda: [()])
    bets_on_two_boards: bool = False
    notes: list[str] = field(default_factory=list)

    in_summary: bool = False
    summary_board: Cards | None = None
    stated_pot: float | None = None
    pot_rounding: float = 0  # Of a pot stated as `1.32k`.
    rake: float | None = None
    fees: float = 0
    pot_line: str = ""

    def reads_otherwise(self) -> bool:
        """Asked where sites mean different things by the same words. The usual meaning is tried first."""
        self.in_doubt = True
        return self.second_reading

    def seat(self, number: int, name: str, stack: float) -> Occupant:
        """A seat with neither name nor stack is only counted."""
        player = Occupant(number, " ".join(name.split()) or f"p{self.seats_listed + 1}", stack)
        self.seats_listed += 1
        if self.seats_listed > 12:
            raise InputError("there are too many seats")
        if name or stack:
            if player.name in [other.name for other in self.players]:
                raise InputError("two players have the same name")
            self.players.append(player)
            self.players.sort(key=lambda each: each.seat)
        return player

    def drop_suffixes(self, suffix: re.Pattern[str]) -> None:
        """A site's id after a name, unless it is all that tells two players apart."""
        bare = [suffix.sub("", player.name) for player in self.players]
        for player, name in zip(self.players, bare, strict=True):
            if name and bare.count(name) == 1:
                player.name = name

    def keep_only_hero_face_up(self) -> None:
        """For formats that list the cards seen at showdown as if they had been seen from the deal."""
        seen = [player for player in self.players if player.face_up]
        if len(seen) > 1 and not all(player.face_up for player in self.players if player.dealt_in):
            for player in seen:
                player.face_up = player is self.hero

    def begin(self) -> None:
        """The cards are dealt. Whoever folded before that has declined a blind, and is not dealt in."""
        if not self.dealt and all(claim == "fold" for _, claim, _, _ in self.moves):
            for player, _, _, _ in self.moves:
                player.dealt_in = player.spent > 0
            self.moves = [move for move in self.moves if move[0].dealt_in]
        self.dealt = True

    def set_time(self, time: str, zone: str) -> None:
        self.time, self.utc_offset = time, utc_offset(time, zone)

    def add_house_chips(self, chips: float) -> None:
        self.house_chips += chips
        self.note("the site added to the pot")

    def post_ante(self, player: Occupant, chips: float) -> None:
        player.ante += self._spend(player, chips)

    def post_dead(self, player: Occupant, chips: float) -> None:
        player.dead += self._spend(player, chips)

    def post_live(self, player: Occupant, chips: float) -> None:
        player.blind = player.bet = round(player.blind + self._spend(player, chips), 6)

    def post_missed(self, player: Occupant, chips: float) -> None:
        """A small blind that was missed earlier. It is dead at most sites, and live at some."""
        (self.post_live if self.reads_otherwise() else self.post_dead)(player, chips)

    def post_small_blind(self, player: Occupant, chips: float) -> None:
        if self.small_poster or (
            self.big_poster and not self._next_after(self.button, player, self.big_poster)
        ):
            self.post_missed(player, chips)
        else:
            self.small_poster = player
            self.post_live(player, chips)

    def post_big_blind(self, player: Occupant, chips: float) -> None:
        """Newcomers post one too, and are not always listed last."""
        big, small = self.big_poster, self.small_poster
        if big and chips > max(big.blind, self.big_blind) + SLACK:
            self.straddler = player
        elif not big or (small and chips == big.blind and self._next_after(small.seat, player, big)):
            self.big_poster = player
        self.post_live(player, chips)

    def post_straddle(self, player: Occupant, total: float) -> None:
        self.straddler = player
        self.post_live(player, total - player.blind)

    def post_to_enter(self, player: Occupant, chips: float) -> None:
        """Missed blinds in one sum: a big blind's worth is live, and the rest is dead."""
        full = max(self.big_poster.blind if self.big_poster else 0, self.big_blind)
        if chips < full - SLACK and chips < player.stack - player.spent - SLACK:
            self.post_missed(player, chips)
        else:
            self.post_live(player, min(chips, full))
            self.post_dead(player, round(max(chips - full, 0), 6))

    def act(self, player: Occupant, claim: Claim, added: float = 0) -> None:
        if len(self.boards) > 1 and claim != "fold":
            self.bets_on_two_boards = True
        player.bet = round(player.bet + self._spend(player, added), 6)
        self.moves.append((player, claim, player.bet, self.street))

    def deal(self, street: int, cards: Cards, run: int | None = None) -> None:
        """`cards` end with the new ones. A street dealt again without its `run` starts another board."""
        before, count = BOARD_SIZES[street - 1], BOARD_SIZES[street] - BOARD_SIZES[street - 1]
        if len(cards) < count:
            raise InputError(f"the hand is cut short: the {STREETS[street]} has no cards")
        if run is None:
            run = len(self.boards) - (len(self.boards[-1]) <= before)
        if run == len(self.boards):
            self.boards.append(self.boards[0][:before])
        if run >= len(self.boards) or len(self.boards[run]) != before:
            raise InputError(f"the {STREETS[street]} is dealt out of order")
        self.boards[run] += cards[-count:]
        if run == 0:
            self.street = street
            for player in self.players:
                player.bet = 0

    def show(self, player: Occupant, cards: Cards, face_up: bool = False) -> None:
        if len(cards) > 2:
            raise InputError(f"the game is not No-Limit Hold'em: a player holds {len(cards)} cards")
        if len(cards) == 2 and not player.face_up:
            player.cards, player.face_up = cards, face_up

    def note(self, text: str) -> None:
        if text not in self.notes:
            self.notes.append(text)

    def _next_after(self, seat: int | None, player: Occupant, other: Occupant) -> bool:
        """Whether, going round from this seat, `player` is reached before `other`."""
        return seat is not None and (player.seat <= seat, player.seat) < (other.seat <= seat, other.seat)

    def _spend(self, player: Occupant, chips: float) -> float:
        player.dealt_in = True
        player.spent += chips
        return chips
