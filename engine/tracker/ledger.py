"""The ledger: every hand's facts as arrays, so that a filter over a million hands is a few masks.

It is kept in the library a page at a time, and only pages with new or corrected hands are worked out.
"""

import contextlib
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.base.arrays import Bools, Ints
from engine.base.jobs import CORES, Job
from engine.histories.currencies import PLAY_MONEY
from engine.histories.library import Library
from engine.histories.played_hand import PlayedHand
from engine.histories.processes import in_order, in_own_process
from engine.histories.schema import PAGE
from engine.tracker.facts import BET, HAND, NO_HAND, SEAT, STAMP, Row, facts_of

Rows = NDArray[np.void]
_PAGES_WORTH_A_PROCESS = 3
GAMES = ("cash", "tournament", "play-money", "play-tournament")  # No two of these are ever added up.


class Stakes(NamedTuple):
    site: str
    currency: str
    big_blind: float  # 0 in a tournament.

    @property
    def kind(self) -> str:
        return GAMES[2 * (self.currency == PLAY_MONEY) + (not self.big_blind)]

    @property
    def is_money(self) -> bool:
        return self.currency not in ("", PLAY_MONEY)

    @property
    def unit(self) -> str:
        """Amounts may be added up only where this is the same."""
        return self.currency if self.is_money else f"{self.site} chips"


@dataclass(frozen=True, eq=False)
class Ledger:
    hands: Rows  # By id, less one.
    seats: Rows
    bets: Rows
    games: Mapping[int, Stakes]
    revision: int
    present: Bools  # [hand]: not removed.
    counted: Bools  # [hand]: present, and not just for study.

    @cached_property
    def first_seats(self) -> Ints:
        """[hand]: its first row in `seats`."""
        players = self.hands["players"]
        return np.asarray(np.cumsum(players, dtype=np.int64) - players)

    @cached_property
    def by_time(self) -> Ints:
        """The hands, oldest first. Those without a time come first, as they were imported."""
        order = np.argsort(self.hands["time"], kind="stable")
        return order[self.hands["players"][order] > 0]

    @cached_property
    def games_played(self) -> list[Stakes]:
        played = np.flatnonzero(np.bincount(self.hands["game"][self.present])).tolist()
        return sorted(self.games[at] for at in played if at)

    def by_game(self, figure: Callable[[Stakes], int], kind: type = bool) -> np.ndarray:
        """[hand]: a figure of its game."""
        figures: np.ndarray = np.zeros(max(self.games, default=0) + 1, kind)
        figures[list(self.games)] = [figure(game) for game in self.games.values()]
        return np.asarray(figures[self.hands["game"]])

    @cached_property
    def kinds(self) -> Ints:
        """[hand]: its place in `GAMES`."""
        return self.by_game(lambda game: GAMES.index(game.kind), np.int8)


def read_ledger(path: Path, job: Job, known: Ledger | None = None) -> Ledger:
    """Of the library as it is now: `known` itself, if nothing has changed."""
    while True:
        with Library.open(path, job) as library:
            count, revision = library.last_id, library.revision
            if known and (len(known.hands), known.revision) == (count, revision):
                return known
            missing = _missing(library, count)
        if len(missing) > _PAGES_WORTH_A_PROCESS:
            in_own_process(partial(_write_pages, path, missing, CORES), job)
        else:
            _write_pages(path, missing, 1, job)
        with Library.open(path, job) as library:
            library.database.execute("BEGIN")  # One state of the library, whatever is being imported.
            if not _missing(library, count):
                return _read(library, count, job)


def _missing(library: Library, count: int) -> list[int]:
    written = dict(library.database.execute("SELECT page, last FROM ledger WHERE stamp = ?", (STAMP,)))
    pages = range(-(-count // PAGE))
    return [page for page in pages if written.get(page, 0) < min((page + 1) * PAGE, count)]


def _read(library: Library, count: int, job: Job) -> Ledger:
    run, parts = library.database.execute, (bytearray(), bytearray(), bytearray())
    for page in run("SELECT hands, seats, bets FROM ledger WHERE page * ? < ? ORDER BY page", (PAGE, count)):
        job.check()
        for part, more in zip(parts, page, strict=True):
            part.extend(more)
    games = {each: Stakes(*rest) for each, *rest in run("SELECT * FROM games")}
    hands, seats, bets = (np.frombuffer(*each) for each in zip(parts, (HAND, SEAT, BET), strict=True))
    ids = np.arange(1, len(hands) + 1)
    present = ~np.isin(ids, library.removed())
    counted = present & ~np.isin(ids, library.for_study())
    return Ledger(hands, seats, bets, games, library.revision, present, counted)


def _write_pages(path: Path, pages: list[int], processes: int, job: Job) -> None:
    with contextlib.closing(in_order(partial(_write_page, path), iter(pages), processes)) as written:
        for done, _ in enumerate(written, 1):
            job.progress(done / len(pages))


def _write_page(path: Path, page: int) -> None:
    with Library.open(path) as library:
        revision, last = library.revision, min((page + 1) * PAGE, library.last_id)
        hands = library.span(page * PAGE + 1, last)
        names: dict[str, set[str]] = defaultdict(set)
        for hand in hands.values():
            names[hand.site].update(hand.names)
        ids = {site: library.ids_of(named, site) for site, named in names.items()}
        games = {game: _game_id(library, game) for game in set(map(game_of, hands.values()))}
        rows: tuple[list[Row], list[Row], list[Row]] = [], [], []
        for row in range(page * PAGE, last):
            each = hands.get(row + 1)
            whole, seats, bets = (
                facts_of(each, row, games[game_of(each)], ids[each.site]) if each else (NO_HAND, [], [])
            )
            rows[0].append(whole)
            rows[1].extend(seats)
            rows[2].extend(bets)
        blobs = [np.array(*each).tobytes() for each in zip(rows, (HAND, SEAT, BET), strict=True)]
        with library.writing() as database:
            if library.revision == revision:
                statement = "INSERT OR REPLACE INTO ledger VALUES (?, ?, ?, ?, ?, ?)"
                database.execute(statement, (page, STAMP, last, *blobs))


def game_of(hand: PlayedHand) -> Stakes:
    currency = PLAY_MONEY if hand.play_money else "" if hand.tournament else hand.currency
    return Stakes(hand.site, currency, 0 if hand.tournament else hand.big_blind)


def _game_id(library: Library, game: Stakes) -> int:
    run = library.database.execute
    with library.writing():
        run("INSERT OR IGNORE INTO games VALUES (NULL, ?, ?, ?)", game)
    return int(run("SELECT id FROM games WHERE (site, currency, big_blind) = (?, ?, ?)", game).fetchone()[0])
