"""The one filter behind the list, the graph, the statistics and the leaks, and the hands that it selects."""

import datetime
import json
import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated, Any, Literal, NamedTuple, Self

import numpy as np
from pydantic import Field, field_validator

from engine.base.arrays import Bools, Floats, Ints
from engine.base.errors import InputError
from engine.base.places import faults_in
from engine.base.records import Record
from engine.histories.clocks import seconds
from engine.histories.currencies import currency_named
from engine.histories.library import Library
from engine.histories.notebook import Notebook
from engine.histories.played_hand import POSITIONS
from engine.ranges.text import parse_range
from engine.table.betting import FLOP, STREETS
from engine.tracker.facts import ACTIONS, POTS, SHOWDOWN, TEXTURES
from engine.tracker.ledger import GAMES, Ledger, Stakes
from engine.tracker.statistics import STATISTICS, VPIP

GRADES = ("good", "close", "mistake", "blunder")
ORDERS = ("out of position", "in position")
TABLES = {"heads-up": (2, 2), "short-handed": (3, 6), "full ring": (7, 10)}
CHOICES: dict[str, tuple[str, ...]] = {
    "game": GAMES,
    "kind": ("multi-table", "knockout", "single-table", "spin", "satellite"),
    "table": tuple(TABLES),
    "position": POSITIONS,
    "against": POSITIONS,
    "order": ORDERS,
    "situation": tuple(STATISTICS),
    "taken": ("yes", "no"),
    "pot": POTS,
    "texture": TEXTURES,
    "reached": (*STREETS[1:], "showdown"),
    "action": ACTIONS,
    "street": tuple(STREETS),
    "result": ("won", "lost", "even"),
    "grade": GRADES,
}
_LAST_DAY = "2999-12-31"  # That every system's clock can place.
_OF_ANYTHING = ("player", "days", "since", "until", "game", "site")
_OF_SITUATIONS = ("position", "against", "order", "least_stack", "most_stack", "situation")
_OF_TOURNAMENTS = ("tournament", "kind", "least_buy_in", "most_buy_in")


class Filter(Record):
    """An empty field lets every hand through."""

    format: Literal[1] = 1
    player: str = ""  # Whose seat the hands are seen from; otherwise the hero's.
    # Of the table.
    days: Annotated[int, Field(ge=0, le=10**5)] = 0  # Back from today, which counts as one.
    since: str = ""
    until: str = ""
    game: str = ""
    site: str = ""
    big_blind: Annotated[float, Field(ge=0)] = 0
    currency: str | None = None
    table: str = ""
    pot: str = ""
    least_pot: Annotated[float, Field(ge=0)] = 0
    most_pot: Annotated[float, Field(ge=0)] = 0
    texture: str = ""
    opponent: str = ""
    tag: str = ""
    live_session: int = 0  # Its id.
    # Of the tournament.
    tournament: str = ""  # Its number, or a part of its name.
    kind: str = ""
    least_buy_in: Annotated[float, Field(ge=0)] = 0
    most_buy_in: Annotated[float, Field(ge=0)] = 0
    # Of the seat.
    position: str = ""
    against: str = ""  # The position of the raiser whom it faced, or of its one opponent on the flop.
    order: str = ""  # On the flop.
    least_stack: Annotated[float, Field(ge=0)] = 0  # Effective, in big blinds.
    most_stack: Annotated[float, Field(ge=0)] = 0
    situation: str = ""  # A statistic of which it had a chance,
    taken: str = ""  # and whether it took that.
    cards: str = ""
    reached: str = ""
    action: str = ""
    street: str = ""  # Of the action.
    result: str = ""
    grade: str = ""  # The worst in the hand; a mistake includes a blunder.

    @field_validator(*CHOICES)
    @classmethod
    def _offered(cls, value: str, about: Any) -> str:
        choices = CHOICES[about.field_name]
        if value and value not in choices:
            raise ValueError(f"should be one of {', '.join(choices)}, not {value!r:.40}")
        return value

    @field_validator("currency")
    @classmethod
    def _spelt_as_today(cls, value: str | None) -> str | None:
        return value and currency_named(value)

    @field_validator("since", "until")
    @classmethod
    def _dated(cls, value: str) -> str:
        try:
            if ":" in value:
                return datetime.datetime.fromisoformat(value.replace("/", "-")).isoformat(" ")[:19]
            return value and datetime.date.fromisoformat(value.replace("/", "-")).isoformat()
        except ValueError:
            raise ValueError(f"should be a date such as 2025-01-31, not {value!r:.40}") from None

    @property
    def picks_by_outcome(self) -> bool:
        is_outcome = bool(self.situation) and not STATISTICS[self.situation].kinds
        pots = self.least_pot or self.most_pot
        return is_outcome or bool(self.result or self.reached or pots or self.grade or self.tag)

    @property
    def picks_by_play(self) -> bool:
        """It keeps the hands in which one action was chosen, and drops those in which it was not."""
        if self.situation:  # Only the decisions from there on are then judged.
            return self.picks_by_outcome or bool(self.action or self.taken or self._looks_ahead)
        return self.picks_by_outcome or bool(self.action or self.pot or self.against or self.order)

    @property
    def _looks_ahead(self) -> bool:
        return STATISTICS[self.situation].is_preflop and bool(self.pot or self.order or self.texture)

    @property
    def asks_of_tournaments(self) -> bool:
        return any(getattr(self, field) for field in _OF_TOURNAMENTS)

    @property
    def asks_of_hands(self) -> bool:
        """Of a hand itself, and not only of when and where it was played."""
        return bool(self.model_dump(exclude_defaults=True).keys() - {*_OF_TOURNAMENTS, *_OF_ANYTHING})

    @property
    def period(self) -> tuple[float, float]:
        """Its first and last second. What has no time, which is 0, fits only a filter without dates."""
        if not (self.days or self.since or self.until):
            return -math.inf, math.inf
        first_days = [min(self.since, _LAST_DAY)] if self.since else []
        if self.days:
            first_days.append((datetime.date.today() - datetime.timedelta(self.days - 1)).isoformat())
        last = seconds(f"{min(self.until, _LAST_DAY)} 23:59:59"[:19]) if self.until else math.inf
        return max([1, *map(seconds, first_days)]), last

    def takes(self, game: Stakes) -> bool:
        at_site = self.site.casefold() in ("", game.site.casefold())
        return at_site and self.big_blind in (0, game.big_blind) and self.currency in (None, game.currency)

    @property
    def text(self) -> str:
        """As it is saved."""
        return json.dumps({"format": self.format, **self.model_dump(exclude_defaults=True)})

    @classmethod
    def from_text(cls, text: str) -> Self:
        try:
            return cls.from_data(json.loads(text))
        except ValueError as error:
            raise InputError(f"this saved filter cannot be read: {error}") from None


class Marks(NamedTuple):
    """By hand, the big blinds that its mistakes lost, and its worst grade. NaN and -1 until graded."""

    lost: Floats
    worst: Ints

    def of(self, id_: int) -> tuple[str, float | None]:
        """A walk has no grade, and loses nothing."""
        if id_ > len(self.lost) or math.isnan(lost := float(self.lost[id_ - 1])):
            return "", None
        return (*GRADES, "")[self.worst[id_ - 1]], lost


@dataclass(frozen=True, eq=False)
class SelectedHands:
    ledger: Ledger
    wanted: Filter
    tables: Bools  # [hand]: those that fit all that the filter asks of the table.
    own: Ints  # [hand]: the player's row in the ledger's seats, or -1.
    hands: Ints  # Oldest first. With nothing asked of a seat, those without a hero too.
    rival: Ints | None  # As `own`, for the opponent whom the filter names.
    for_study: int = 0  # How many more fit the filter, but do not count as results.

    @cached_property
    def seats(self) -> Ints:
        """The player's rows, oldest first."""
        rows = self.own[self.hands]
        return rows[rows >= 0]

    def of_seats(self, field: str) -> np.ndarray:
        return self.ledger.seats[field][self.seats]

    def of_hands(self, field: str) -> np.ndarray:
        """For each of `seats`."""
        return self.ledger.hands[field][self._seated]

    @cached_property
    def _seated(self) -> Ints:
        return self.hands[self.own[self.hands] >= 0]

    @property
    def in_tournaments(self) -> bool:
        return self.wanted.game.endswith("tournament")

    def hands_by_game(self) -> dict[str, int]:
        """How many of `seats` there are, of each kind that has any."""
        counts = np.bincount(self.ledger.kinds[self._seated]).tolist()
        return {kind: count for kind, count in zip(GAMES, counts, strict=False) if count}

    def one_game(self) -> Self:
        """Kinds of game are never added up. Left to choose, it takes the first of `GAMES` that was played."""
        if self.wanted.game:
            return self
        kinds = self.ledger.kinds
        first = int(kinds[self._seated].min()) if len(self.seats) else 0
        kept, wanted = kinds == first, self.wanted.but(game=GAMES[first])
        return replace(self, wanted=wanted, tables=self.tables & kept, hands=self.hands[kept[self.hands]])

    @cached_property
    def opponents(self) -> Bools:
        """[seat]: the opponent who is named, or else everyone at those tables but the player and the hero."""
        ledger = self.ledger
        others = np.repeat(self.tables & (self.rival is None), ledger.hands["players"])
        if self.rival is not None:
            others[self.rival[self.tables & (self.rival >= 0)]] = True
        for rows in (self.own, _heroes(ledger)):
            others[rows[rows >= 0]] = False
        return others

    @cached_property
    def pool(self) -> Ints:
        """The rows of the whole field at those tables, in the position and situation that are asked for."""
        others = self.opponents if self.rival is None else replace(self, rival=None).opponents
        return _in_situation(self.ledger, np.flatnonzero(others), self.wanted)

    def listed(self, order: Literal["time", "pot", "net", "stack"]) -> Ints:
        """The hands' ids in rising order."""
        if order == "time":
            return self.hands + 1
        rows = self.own[self.hands]
        if order == "pot":
            keys = self.ledger.hands["pot"][self.hands]
        else:
            keys = np.where(rows >= 0, np.nan_to_num(self.ledger.seats[order][rows]), 0)
        return self.hands[np.argsort(keys, kind="stable")] + 1


def select(
    ledger: Ledger,
    library: Library,
    wanted: Filter,
    worst: Ints | None = None,
    among: Bools | None = None,
    *,
    with_study: bool = False,
) -> SelectedHands:
    """`worst` is each seat's worst grade, or -1; it is needed only to filter by grade.

    `among` is the hands whose tournament or live session fits, if the filter asks anything of those.
    """
    own = _seats_of(ledger, library, wanted.player) if wanted.player else _heroes(ledger)
    tables = ledger.present.copy() if among is None else ledger.present & among
    for fits in _table_tests(ledger, library, wanted):
        tables &= fits
    rival = _seats_of(ledger, library, wanted.opponent) if wanted.opponent else None
    if rival is not None:
        tables &= rival >= 0
        rows, seats = rival[tables], ledger.seats
        tables[tables.copy()] = (seats["taken"][rows] & VPIP != 0) | (seats["reached"][rows] >= FLOP)
    hands = ledger.by_time[tables[ledger.by_time]]
    seated = hands[own[hands] >= 0]
    if is_placed := any(getattr(wanted, field) for field in _OF_SITUATIONS):
        seated = ledger.seats["hand"][_in_situation(ledger, own[seated], wanted)].astype(np.int64)
    tests = list(_seat_tests(ledger, own[seated], wanted, worst))
    if tests or is_placed or wanted.player:
        hands = seated[np.all(tests, axis=0)] if tests else seated
    if with_study:
        return SelectedHands(ledger, wanted, tables, own, hands, rival)
    counted = hands[ledger.counted[hands]]
    for_study = len(hands) - len(counted)
    return SelectedHands(ledger, wanted, tables & ledger.counted, own, counted, rival, for_study)


def _heroes(ledger: Ledger) -> Ints:
    return np.where(ledger.hands["hero"] >= 0, ledger.first_seats + ledger.hands["hero"], -1)


def _seats_of(ledger: Ledger, library: Library, name: str) -> Ints:
    own = np.full(len(ledger.hands), -1)
    for player in library.player_ids(name):
        rows = np.flatnonzero(ledger.seats["player"] == player)
        own[ledger.seats["hand"][rows]] = rows
    return own


def _table_tests(ledger: Ledger, library: Library, wanted: Filter) -> Iterator[Bools]:
    hands = ledger.hands
    if wanted.days or wanted.since or wanted.until:
        first, last = wanted.period
        yield (hands["time"] >= first) & (hands["time"] <= last)
    if wanted.game:
        yield ledger.kinds == GAMES.index(wanted.game)
    if wanted.site or wanted.big_blind or wanted.currency is not None:
        yield ledger.by_game(wanted.takes)
    if wanted.table:
        least, most = TABLES[wanted.table]
        yield (hands["players"] >= least) & (hands["players"] <= most)
    if wanted.pot:
        yield hands["pots"] & 1 << POTS.index(wanted.pot) != 0
    if wanted.texture:
        yield hands["textures"] & 1 << TEXTURES.index(wanted.texture) != 0
    if wanted.least_pot:
        yield hands["pot"] >= wanted.least_pot
    if wanted.most_pot:
        yield hands["pot"] <= wanted.most_pot
    if wanted.tag:
        yield np.isin(np.arange(1, len(hands) + 1), Notebook(library).tagged(wanted.tag))


def rival_fields(situation: str) -> tuple[str, ...]:
    """Those of a seat that say whom it was against."""
    if not situation:
        return "raiser", "rival"
    return ("raiser",) if STATISTICS[situation].is_preflop else ("rival",)


def _in_situation(ledger: Ledger, rows: Ints, wanted: Filter) -> Ints:
    """Each test looks only at the rows that are left, of which there may be millions."""
    seats = ledger.seats
    if wanted.situation:
        rows = rows[seats["chances"][rows] & STATISTICS[wanted.situation].bits != 0]
    if wanted.position:
        rows = rows[seats["position"][rows] == POSITIONS.index(wanted.position)]
    if wanted.against:
        fits = [
            seats[field][rows] == POSITIONS.index(wanted.against) for field in rival_fields(wanted.situation)
        ]
        rows = rows[np.any(fits, axis=0)]
    if wanted.order:
        rows = rows[seats["last"][rows] == ORDERS.index(wanted.order)]
    if wanted.least_stack or wanted.most_stack:
        stacks = seats["stack"][rows]
        rows = rows[(stacks >= wanted.least_stack) & (stacks <= (wanted.most_stack or math.inf))]
    return rows


def _seat_tests(ledger: Ledger, rows: Ints, wanted: Filter, worst: Ints | None) -> Iterator[Bools]:
    seats = ledger.seats
    if wanted.situation and wanted.taken:
        yield (seats["taken"][rows] & STATISTICS[wanted.situation].bits != 0) == (wanted.taken == "yes")
    if wanted.cards:
        with faults_in("cards"):
            held = parse_range(wanted.cards) > 0
        yield np.append(held, False)[seats["combo"][rows]]
    if wanted.reached:
        street = SHOWDOWN if wanted.reached == "showdown" else STREETS.index(wanted.reached)
        yield seats["reached"][rows] >= street
    if wanted.action or wanted.street:
        bits = (
            1 << 5 * street + index
            for street, name in enumerate(STREETS)
            for index, do in enumerate(ACTIONS)
            if wanted.street in ("", name) and wanted.action in ("", do)
        )
        yield seats["actions"][rows] & sum(bits) != 0
    if wanted.result:
        yield np.sign(seats["net"][rows].round(9)) == {"won": 1, "lost": -1, "even": 0}[wanted.result]
    if wanted.grade:
        assert worst is not None
        yield worst[rows] >= 2 if wanted.grade == "mistake" else worst[rows] == GRADES.index(wanted.grade)
