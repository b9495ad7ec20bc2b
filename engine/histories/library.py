"""The hand library: every hand imported, in one SQLite file."""

import contextlib
import itertools
import operator
import os
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property, reduce
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Self

import msgspec

from engine.base.errors import Cancelled, InputError
from engine.base.folders import user_data
from engine.base.jobs import Job
from engine.histories import schema
from engine.histories.corrections import improves, is_same_hand, may_be_misread
from engine.histories.old_hands import put_right, was_for_study
from engine.histories.played_hand import PlayedHand, folded

if TYPE_CHECKING:
    from engine.base.arrays import Ints

Row = tuple[Any, ...]

_COUNT_PLAYERS = """INSERT INTO players (name, site, hands, folded) VALUES {}
    ON CONFLICT (name, site) DO UPDATE SET hands = hands + excluded.hands"""
_PLAYER_IDS = "SELECT name, id FROM (VALUES {}) CROSS JOIN players ON name = column1 AND site = column2"
_ADD_HANDS = "INSERT INTO hands VALUES {}"
_ADD_STAKES = "INSERT OR IGNORE INTO stakes VALUES {}"
_ADD_SEATS = "INSERT OR REPLACE INTO seats VALUES {}"
_FOR_STUDY = "INSERT OR REPLACE INTO for_study VALUES {}"
_ROWS_AT_ONCE = 64  # A statement for each row takes twice as long.
_MOST_LOOK_ALIKES = 100
_STEPS_BETWEEN_LOOKS = 200_000  # At the cancel flag.


class KnownPlayer(NamedTuple):
    name: str
    site: str
    hands: int


class Filed(NamedTuple):
    id: int
    new: bool
    corrected: bool = False  # It was there, but read differently.


class Bookmark(NamedTuple):
    """A watched file when it was last read."""

    size: int
    modified: int
    checksum: int
    hands: int
    last: int = 0  # The id of its last hand, which may have been half written.


class Search(NamedTuple):
    player: str | None = None  # As spelt, or failing that in any letter case.
    site: str | None = None  # The player's; otherwise all who have that name.


def default_path() -> Path:
    return user_data("hands.sqlite")


class Library:
    """For one thread at a time. Any number may be open on the same file."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self.database = database

    @classmethod
    @contextlib.contextmanager
    def open(cls, path: Path | None = None, job: Job | None = None) -> Iterator[Self]:
        """The user's own library unless another is named, made if need be. `job` can cancel a search."""
        path = path or default_path()
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(f"the library's folder cannot be made: {error.strerror}", str(path)) from None
        try:
            with contextlib.closing(
                sqlite3.connect(
                    path.absolute(), timeout=schema.PATIENCE, isolation_level=None, cached_statements=32
                )
            ) as db:
                library = cls(db)
                try:
                    schema.prepare(db, library._refile_old_hands)
                except InputError as fault:
                    raise fault.within(str(path)) from None
                db.execute("PRAGMA synchronous = NORMAL")
                db.execute("PRAGMA cache_size = -4000")
                if job:
                    db.set_progress_handler(lambda: job.cancelled, _STEPS_BETWEEN_LOOKS)
                yield library
        except sqlite3.Error as error:
            if job and job.cancelled:
                raise Cancelled from None
            raise InputError(f"the hand library cannot be used: {error}", str(path)) from None

    def __len__(self) -> int:
        return int(self.database.execute("SELECT coalesce(max(id), 0) FROM hands").fetchone()[0])

    def add(self, hands: Iterable[PlayedHand]) -> list[Filed]:
        return self.add_entries(list(map(schema.entry_of, hands)))

    def add_entries(self, entries: Sequence[schema.Entry]) -> list[Filed]:
        """File all of these or, after any failure, none. A better reading of a hand replaces the old one."""
        filed: list[Filed] = []
        fresh: dict[int, schema.Entry] = {}
        keys = ",".join([str(entry.key) for entry in entries])
        with self.writing() as database:
            rows = database.execute(f"SELECT key, id, body FROM hands WHERE key IN ({keys})")
            stored, last = {key: (number, body) for key, number, body in rows}, len(self)
            inherits = database.execute("SELECT 1 FROM inherited").fetchone()
            for entry in entries:
                number, body = stored.get(entry.key) or (self._inherited(entry) if inherits else (0, ""))
                corrected = bool(number) and body != entry.body and self._withdraw(number, body, entry)
                filed.append(Filed(number or last + 1, not number, corrected))
                if not number:
                    number = last = last + 1
                elif not corrected:
                    continue
                fresh[number], stored[entry.key] = entry, (number, entry.body)
            self._file(fresh)
        return filed

    def hands(self, player: str | None = None, site: str | None = None) -> Iterator[PlayedHand]:
        """All hands or one player's, oldest first. Those without a time come first, as they were imported."""
        ids = self.find(Search(player, site))
        for start in range(0, len(ids), 500):
            yield from (hand for hand in self.fetch(ids[start : start + 500]) if site in (None, hand.site))

    def fetch(self, ids: "Sequence[int] | Ints") -> list[PlayedHand]:
        listed = ",".join(str(int(each)) for each in ids)
        bodies = dict(self.database.execute(f"SELECT id, body FROM hands WHERE id IN ({listed})"))
        try:
            return [self._with_hero(schema.unpack(bodies[int(each)])) for each in ids]
        except (KeyError, TypeError, msgspec.DecodeError):
            raise sqlite3.DatabaseError("a hand in it is missing or damaged") from None

    def recent(self, site: str, big_blind: float, limit: int) -> list[PlayedHand]:
        """The newest cash hands at one site and stake, newest first."""
        query = (
            "SELECT hand FROM stakes WHERE site = ? AND big_blind = ? ORDER BY time DESC, hand DESC LIMIT ?"
        )
        return self.fetch([number for (number,) in self.database.execute(query, (site, big_blind, limit))])

    def find(self, search: Search) -> "Ints":
        """The ids of all hands or one player's, oldest first."""
        import numpy as np  # Importing hands should not wait for it to load.

        players = [schema.EVERYONE] if search.player is None else self.player_ids(search.player, search.site)
        # As one text, since a million rows handed to Python one by one would hold the GIL for a second.
        matches = f"SELECT hand FROM seats WHERE player IN ({','.join(map(str, players))})"
        query = f"SELECT group_concat(hand, ' ') FROM ({matches} ORDER BY time, hand LIMIT -1)"
        return np.fromstring(self.database.execute(query).fetchone()[0] or "", dtype=np.int64, sep=" ")

    def span(self, first: int, last: int) -> dict[int, PlayedHand]:
        """By id. A hand that is damaged is left out."""
        hands = {}
        rows = self.database.execute("SELECT id, body FROM hands WHERE id BETWEEN ? AND ?", (first, last))
        for number, body in rows:
            with contextlib.suppress(TypeError, msgspec.DecodeError):
                hands[number] = self._with_hero(schema.unpack(body))
        return hands

    @property
    def edition(self) -> int:
        """It rises when a hand that is stored changes, and so outdates what was worked out from it."""
        return int(self.database.execute("SELECT number FROM edition").fetchone()[0])

    @contextlib.contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        with self.database as database:
            database.execute("BEGIN IMMEDIATE")
            yield database

    def player_ids(self, name: str, site: str | None = None) -> list[int]:
        query = "SELECT id FROM players WHERE {} = ? AND site = coalesce(?, site)"
        rows = self.database.execute(query.format("name"), (name, site)).fetchall()
        rows = rows or self.database.execute(query.format("folded"), (folded(name), site)).fetchall()
        return [found for (found,) in rows]

    def names_of(self, ids: Iterable[int]) -> dict[int, KnownPlayer]:
        query = f"SELECT id, name, site, hands FROM players WHERE id IN ({','.join(map(str, ids))})"
        return {number: KnownPlayer(*rest) for number, *rest in self.database.execute(query)}

    def ids_of(self, names: Iterable[str | None], site: str) -> dict[str | None, int]:
        """Of those who are known at the site by exactly these names."""
        return dict(self._in_batches(_PLAYER_IDS, [(name, site) for name in names if name is not None]))

    def players(self, prefix: str = "", limit: int = 50) -> list[KnownPlayer]:
        """Those whose names start so, whatever the case, most hands first."""
        query = """SELECT name, site, hands FROM players WHERE substr(folded, 1, length(?1)) = ?1
            ORDER BY hands DESC LIMIT ?2"""
        return list(map(KnownPlayer._make, self.database.execute(query, (folded(prefix), limit))))

    def screen_names(self) -> list[str]:
        """The user's own. In a hand that names no hero, whoever has one of these is the hero."""
        return [name for (name,) in self.database.execute("SELECT name FROM screen_names ORDER BY rowid")]

    def set_screen_names(self, names: Iterable[str]) -> None:
        wanted = {folded(name): name for name in (" ".join(each.split()) for each in names) if name}
        with self.writing() as database:
            changed = set(wanted) ^ set(map(folded, self.screen_names()))
            database.execute("DELETE FROM screen_names")
            database.executemany("INSERT INTO screen_names VALUES (?)", [(name,) for name in wanted.values()])
            self._own_names = frozenset(wanted)
            if changed:
                database.execute("DELETE FROM ledger")
                database.execute("UPDATE edition SET number = number + 1")

    def watched_folders(self) -> list[Path]:
        rows = self.database.execute("SELECT path FROM watched ORDER BY rowid")
        return [Path(os.fsdecode(path)) for (path,) in rows]

    def set_watched_folders(self, folders: Iterable[Path]) -> None:
        """The hands of a folder that is no longer watched stay."""
        rows = [(os.fsencode(folder.absolute()),) for folder in folders]
        with self.writing() as database:
            database.execute("DELETE FROM watched")
            database.executemany("INSERT OR IGNORE INTO watched VALUES (?)", rows)
            database.execute(
                """DELETE FROM bookmarks WHERE NOT EXISTS (
                    SELECT 1 FROM watched WHERE substr(bookmarks.path, 1, length(path)) = path)"""
            )

    def bookmarks(self) -> dict[Path, Bookmark]:
        rows = self.database.execute("SELECT * FROM bookmarks")
        return {Path(os.fsdecode(path)): Bookmark(*rest) for path, *rest in rows}

    def keep_bookmarks(self, bookmarks: Mapping[Path, Bookmark]) -> None:
        rows = [(os.fsencode(file), *bookmark) for file, bookmark in bookmarks.items()]
        with self.writing():
            self._in_batches("INSERT OR REPLACE INTO bookmarks VALUES {}", rows)

    @cached_property
    def _own_names(self) -> frozenset[str]:
        return frozenset(map(folded, self.screen_names()))

    def _with_hero(self, hand: PlayedHand) -> PlayedHand:
        if hand.hero is not None or not self._own_names:
            return hand
        names = enumerate(schema.known_names(hand))
        return hand._replace(hero=next((at for at, n in names if n and folded(n) in self._own_names), None))

    def _inherited(self, entry: schema.Entry) -> tuple[int, str]:
        """The id and body of this hand as an earlier version read it, under another key; or 0."""
        hand = schema.unpack(entry.body)
        query = "SELECT id, body FROM inherited CROSS JOIN hands ON id = hand WHERE likeness = ? LIMIT ?"
        alike = self.database.execute(query, (schema.likeness_code(hand), _MOST_LOOK_ALIKES)).fetchall()
        return next((row for row in alike if is_same_hand(hand, schema.unpack(row[1]))), (0, ""))

    def _withdraw(self, number: int, body: str, entry: schema.Entry) -> bool:
        """Take a hand out, if the entry reads it better, and say so."""
        try:
            old = schema.unpack(body)
        except (TypeError, msgspec.DecodeError):  # Anything is better than a damaged hand.
            old = schema.unpack(entry.body)
        else:
            if not improves(schema.unpack(entry.body), old):
                return False
        run, time = self.database.execute, schema.entry_of(old).time
        leave = "DELETE FROM seats WHERE player = ? AND time = ? AND hand = ?"
        run(leave, (schema.EVERYONE, time, number))
        for name, player in self.ids_of(set(old.names), old.site).items():
            if run(leave, (player, time, number)).rowcount:
                run("UPDATE players SET hands = hands - ? WHERE id = ?", (old.names.count(name), player))
                run("DELETE FROM profiles WHERE player = ?", (player,))
                run("DELETE FROM players WHERE id = ? AND hands < 1", (player,))
        stake = old.site, old.big_blind, time, number
        run("DELETE FROM stakes WHERE site = ? AND big_blind = ? AND time = ? AND hand = ?", stake)
        run("DELETE FROM inherited WHERE likeness = ? AND hand = ?", (schema.likeness_code(old), number))
        run("DELETE FROM hands WHERE id = ?", (number,))
        run("DELETE FROM grades WHERE hand = ?", (number,))
        run("DELETE FROM ledger WHERE page = ?", ((number - 1) // schema.PAGE,))
        run("UPDATE edition SET number = number + 1")
        return True

    def _refile_old_hands(self, version: int) -> None:
        """Each keeps its id, and with that its tags and note."""
        run = self.database.execute
        rows = run("SELECT id, key, body FROM old_hands ORDER BY id")
        while some := rows.fetchmany(5000):
            hands, entries = {}, {}
            for number, key, body in some:
                try:
                    old = schema.unpack(body)
                except (TypeError, msgspec.DecodeError):  # One damaged hand must not shut out the rest.
                    entries[number] = schema.Entry(key, body, "", 0, None, ())
                    continue
                hands[number] = hand = put_right(old)
                entries[number] = schema.entry_of(hand)
                if (hand.tournament, hand.big_blind) != (old.tournament, old.big_blind):
                    run("DELETE FROM grades WHERE hand = ?", (number,))
            keys = ",".join(str(entry.key) for entry in entries.values())
            taken = {key for (key,) in run(f"SELECT key FROM hands WHERE key IN ({keys})")}
            for number, entry in entries.items():
                if entry.key in taken:  # It was stored twice, and both may have notes.
                    entries[number] = entry._replace(key=number)
                taken.add(entry.key)
            self._file(entries)
            alike = [(schema.likeness_code(h), at) for at, h in hands.items() if may_be_misread(h, version)]
            self._in_batches("INSERT OR IGNORE INTO inherited VALUES {}", sorted(alike))
            self._in_batches(_FOR_STUDY, [(at, False) for at, hand in hands.items() if was_for_study(hand)])
        run("DELETE FROM players WHERE hands < 1")

    def _file(self, fresh: Mapping[int, schema.Entry]) -> None:
        self._in_batches(_ADD_HANDS, [(number, each.key, each.body) for number, each in fresh.items()])
        self._in_batches(_ADD_SEATS, self._seats(fresh))
        cash = [(each.site, each.stake, each.time, number) for number, each in fresh.items() if each.stake]
        self._in_batches(_ADD_STAKES, cash)

    def _seats(self, fresh: Mapping[int, schema.Entry]) -> list[Row]:
        """The rows for these hands, whose players are counted first."""
        by_site: dict[str, Counter[str | None]] = defaultdict(Counter)
        for site, entries in itertools.groupby(fresh.values(), lambda entry: entry.site):
            by_site[site].update([name for entry in entries for name in entry.names])
        ids = {site: self._count_players(site, counts) for site, counts in by_site.items()}
        rows: list[Row] = [(schema.EVERYONE, entry.time, number) for number, entry in fresh.items()]
        for number, (_, _, site, time, _, names) in fresh.items():
            players = ids[site]
            rows += [(players[name], time, number) for name in names if name is not None]
        return rows

    def _count_players(self, site: str, hands: Counter[str | None]) -> dict[str | None, int]:
        """Each one's id."""
        counted = [(name, site, count, folded(name)) for name, count in hands.items() if name is not None]
        self._in_batches(_COUNT_PLAYERS, counted)
        return self.ids_of(hands, site)

    def _in_batches(self, statement: str, rows: Sequence[Row]) -> list[Row]:
        """What the statement returns, with its `{}` standing for many rows at a time."""
        returned: list[Row] = []
        start = 0
        while start < len(rows):
            # Only two sizes, so that the statements stay compiled.
            size = _ROWS_AT_ONCE if start + _ROWS_AT_ONCE <= len(rows) else 1
            values: list[object] = reduce(operator.iadd, rows[start : start + size], [])
            returned += self.database.execute(_for_rows(statement, size, len(rows[0])), values)
            start += size
        return returned


@cache
def _for_rows(statement: str, rows: int, columns: int) -> str:
    return statement.format(",".join([f"({','.join('?' * columns)})"] * rows))
