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
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Self

import msgspec

from engine.base.errors import Cancelled, InputError
from engine.base.folders import user_data
from engine.base.jobs import Job
from engine.base.places import faults_in
from engine.base.stored import locked
from engine.histories import schema
from engine.histories.corrections import completes, improves, is_same_hand, may_be_misread, plays_the_same
from engine.histories.old_hands import upgraded, was_for_study
from engine.histories.played_hand import PlayedHand, caseless

if TYPE_CHECKING:
    from engine.base.arrays import Ints

Row = tuple[Any, ...]
# Entered or pasted hands are for study. A watched folder, unlike the user, brings back no removed hand.
Origin = Literal["file", "watched", "study"]

_COUNT_PLAYERS = """INSERT INTO players (name, site, hands, folded) VALUES {}
    ON CONFLICT (name, site) DO UPDATE SET hands = hands + excluded.hands"""
_PLAYER_IDS = "SELECT name, id FROM (VALUES {}) CROSS JOIN players ON name = column1 AND site = column2"
_FOR_STUDY = "INSERT OR IGNORE INTO for_study VALUES {}"
_PLAYED = "INSERT OR REPLACE INTO tournament_hands VALUES {}"
_EVERY_HAND = "(SELECT *, 0 AS gone FROM hands UNION ALL SELECT *, 1 FROM removed)"
NEW_REVISION = "UPDATE edition SET number = number + 1"
_ROWS_AT_ONCE = 64  # A statement for each row takes twice as long.
_HANDS_AT_ONCE = 5000
_NO_HAND = 0, "", False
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
            db = sqlite3.connect(
                path.absolute(), timeout=schema.PATIENCE, isolation_level=None, cached_statements=32
            )
            with contextlib.closing(db):
                library = cls(db)
                with faults_in(str(path)):
                    schema.prepare(db, library._refile_old_hands)
                db.execute("PRAGMA synchronous = NORMAL")
                db.execute("PRAGMA cache_size = -4000")
                if job:
                    db.set_progress_handler(lambda: job.cancelled, _STEPS_BETWEEN_LOOKS)
                yield library
        except sqlite3.Error as error:
            if job and job.cancelled:
                raise Cancelled from None
            raise InputError(f"the hand library cannot be used: {error}", str(path)) from None

    @classmethod
    @contextlib.contextmanager
    def if_ready(cls) -> Iterator[Self | None]:
        """The user's library, for a look that must not wait: None if it is yet to be made or migrated."""
        with contextlib.ExitStack() as stack:
            library = None
            with contextlib.suppress(sqlite3.Error, InputError):  # Results says what is wrong with it.
                if (path := default_path()).is_file():
                    db = stack.enter_context(contextlib.closing(sqlite3.connect(path, timeout=0.1)))
                    library = cls(db) if schema.is_current(db) else None
            try:
                yield library
            except sqlite3.Error as error:
                raise InputError(f"the hand library cannot be used: {error}", str(path)) from None

    @classmethod
    @contextlib.contextmanager
    def in_memory(cls) -> Iterator[Self]:
        with contextlib.closing(sqlite3.connect(":memory:", isolation_level=None)) as db:
            library = cls(db)
            schema.prepare(db, library._refile_old_hands)
            yield library

    def __len__(self) -> int:
        return self.last_id - int(self.database.execute("SELECT count(*) FROM removed").fetchone()[0])

    @property
    def last_id(self) -> int:
        """Ids run from 1 to this. A hand that is removed keeps its own."""
        query = "SELECT max(id) FROM hands UNION ALL SELECT max(id) FROM removed"
        return max(number or 0 for (number,) in self.database.execute(query))

    def add(self, hands: Iterable[PlayedHand], origin: Origin = "file") -> list[Filed]:
        return self.add_entries(list(map(schema.entry_of, hands)), origin)

    def add_entries(self, entries: Sequence[schema.Entry], origin: Origin = "file") -> list[Filed]:
        """File all of these or, after any failure, none. A better reading of a hand replaces the old one."""
        filed: list[Filed] = []
        fresh: dict[int, schema.Entry] = {}
        with self.writing() as database:
            query = f"SELECT key, id, body, gone FROM {_EVERY_HAND} WHERE key IN ({{}})"
            rows = database.execute(query.format(_listed(entry.key for entry in entries)))
            stored, last = {row[0]: row[1:] for row in rows}, self.last_id
            inherits = database.execute("SELECT 1 FROM inherited").fetchone()
            for entry in entries:
                found = stored.get(entry.key) or (self._inherited(entry) if inherits else _NO_HAND)
                number, body, gone = found
                half = self._half_of(entry) if entry.begun not in (0, number) else None
                if half and number:  # The whole hand has come from another file meanwhile.
                    self._remove([entry.begun])
                elif half:
                    number, body, gone = half
                if not number:
                    number = last = last + 1
                    filed.append(Filed(number, True))
                elif gone and origin == "watched":
                    if half:
                        database.execute("REPLACE INTO removed VALUES (?, ?, ?)", (number, *entry[:2]))
                    filed.append(Filed(number, False))
                    continue
                elif gone or (body != entry.body and (half or _reads_better(entry, body))):
                    old = _hand(body)
                    self._withdraw(number, bool(old and plays_the_same(schema.unpack(entry.body), old)))
                    filed.append(Filed(number, bool(gone), not gone))
                else:
                    filed.append(Filed(number, False))
                    continue
                fresh[number], stored[entry.key] = entry, (number, entry.body, False)
            self._file(fresh)
            if origin == "study":
                self._in_batches(_FOR_STUDY, [(each.id, False) for each in filed if each.new])
            elif database.execute("SELECT 1 FROM for_study WHERE NOT chosen").fetchone():
                # A hand that was pasted, and now turns up in the user's own files.
                played = f"NOT chosen AND hand IN ({_listed(each.id for each in filed)})"
                if database.execute(f"DELETE FROM for_study WHERE {played}").rowcount:
                    database.execute(NEW_REVISION)
        return filed

    def replace(self, number: int, hand: PlayedHand) -> None:
        """It keeps the id, the tags and the note."""
        entry = schema.entry_of(hand)
        with self.writing() as database:
            self._withdraw(number)
            taken = database.execute(f"SELECT 1 FROM {_EVERY_HAND} WHERE key = ?", (entry.key,)).fetchone()
            self._file({number: entry._replace(key=number) if taken else entry})

    def remove(self, ids: "Sequence[int] | Ints") -> None:
        """From every list, total and profile, until they are restored or the user imports them again."""
        with self.writing():
            for start in range(0, len(ids), _HANDS_AT_ONCE):
                self._remove(ids[start : start + _HANDS_AT_ONCE])

    def restore(self, ids: "Sequence[int] | Ints") -> None:
        with self.writing() as database:
            for start in range(0, len(ids), _HANDS_AT_ONCE):
                some = _listed(ids[start : start + _HANDS_AT_ONCE])
                rows = database.execute(f"DELETE FROM removed WHERE id IN ({some}) RETURNING *").fetchall()
                entries = {number: _entry(key, body) for number, key, body in rows}
                self._file(entries)
                self._forget_profiles(entries.values())
            database.execute(NEW_REVISION)

    def removed(self) -> list[int]:
        return [number for (number,) in self.database.execute("SELECT id FROM removed")]

    def for_study(self) -> list[int]:
        """The ids of the hands that do not count as results."""
        return [number for (number,) in self.database.execute("SELECT hand FROM for_study")]

    def set_counted(self, ids: "Sequence[int] | Ints", counted: bool) -> None:
        change = "DELETE FROM for_study WHERE hand = ?" if counted else "REPLACE INTO for_study VALUES (?, 1)"
        with self.writing() as database:
            database.executemany(change, ((int(each),) for each in ids))
            database.execute(NEW_REVISION)

    def hands(self, player: str | None = None, site: str | None = None) -> Iterator[PlayedHand]:
        """All hands or one player's, oldest first. Those without a time come first, as they were imported."""
        return (hand for hand in self.stream(self.find(Search(player, site))) if site in (None, hand.site))

    def stream(self, ids: "Ints") -> Iterator[PlayedHand]:
        """As `fetch`, with only a few in memory at a time."""
        for start in range(0, len(ids), 500):
            yield from self.fetch(ids[start : start + 500])

    def fetch(self, ids: "Sequence[int] | Ints") -> list[PlayedHand]:
        """Also those that have been removed since their ids were found."""
        query = f"SELECT id, body FROM {_EVERY_HAND} WHERE id IN ({_listed(ids)})"
        bodies = dict(self.database.execute(query))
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
        matches = f"SELECT hand FROM seats WHERE player IN ({_listed(players)})"
        query = f"SELECT group_concat(hand, ' ') FROM ({matches} ORDER BY time, hand LIMIT -1)"
        return np.fromstring(self.database.execute(query).fetchone()[0] or "", dtype=np.int64, sep=" ")

    def span(self, first: int, last: int) -> dict[int, PlayedHand]:
        """By id, with those that are removed. A hand that is damaged is left out."""
        query = f"SELECT id, body FROM {_EVERY_HAND} WHERE id BETWEEN ? AND ?"
        rows = self.database.execute(query, (first, last))
        return {number: self._with_hero(hand) for number, body in rows if (hand := _hand(body))}

    @property
    def revision(self) -> int:
        """It rises when a hand that is stored changes, and so outdates what was worked out from it."""
        return int(self.database.execute("SELECT number FROM edition").fetchone()[0])

    @contextlib.contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """One writer at a time, until its checkpoint is done too.

        SQLite frees its own lock before that, and up to 3.51.2 a write meanwhile can corrupt the file.
        """
        file = self.database.execute("PRAGMA database_list").fetchone()[2]
        alone = locked(Path(file), schema.PATIENCE) if file else contextlib.nullcontext()
        with alone, self.database as database:
            database.execute("BEGIN IMMEDIATE")
            yield database

    def player_ids(self, name: str, site: str | None = None) -> list[int]:
        query = "SELECT id FROM players WHERE {} = ? AND site = coalesce(?, site) AND hands > 0"
        rows = self.database.execute(query.format("name"), (name, site)).fetchall()
        rows = rows or self.database.execute(query.format("folded"), (caseless(name), site)).fetchall()
        return [found for (found,) in rows]

    def names_of(self, ids: Iterable[int]) -> dict[int, KnownPlayer]:
        query = f"SELECT id, name, site, hands FROM players WHERE id IN ({_listed(ids)})"
        return {number: KnownPlayer(*rest) for number, *rest in self.database.execute(query)}

    def ids_of(self, names: Iterable[str | None], site: str) -> dict[str | None, int]:
        """Of those who have ever been known at the site by exactly these names."""
        return dict(self._in_batches(_PLAYER_IDS, [(name, site) for name in names if name is not None]))

    def players(self, prefix: str = "", limit: int = 50) -> list[KnownPlayer]:
        """Those whose names start so, whatever the case, most hands first."""
        query = """SELECT name, site, hands FROM players WHERE substr(folded, 1, length(?1)) = ?1
            AND hands > 0 ORDER BY hands DESC LIMIT ?2"""
        return list(map(KnownPlayer._make, self.database.execute(query, (caseless(prefix), limit))))

    def screen_names(self) -> list[str]:
        """The user's own. In a hand that names no hero, whoever has one of these is the hero."""
        return [name for (name,) in self.database.execute("SELECT name FROM screen_names ORDER BY rowid")]

    def set_screen_names(self, names: Iterable[str]) -> None:
        wanted = {caseless(name): name for name in (" ".join(each.split()) for each in names) if name}
        with self.writing() as database:
            changed = set(wanted) ^ set(map(caseless, self.screen_names()))
            database.execute("DELETE FROM screen_names")
            database.executemany("INSERT INTO screen_names VALUES (?)", [(name,) for name in wanted.values()])
            self._own_names = frozenset(wanted)
            if changed:
                database.execute("DELETE FROM ledger")
                database.execute(NEW_REVISION)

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
        return frozenset(map(caseless, self.screen_names()))

    def _with_hero(self, hand: PlayedHand) -> PlayedHand:
        if hand.hero is not None or not self._own_names:
            return hand
        names = enumerate(schema.known_names(hand))
        return hand._replace(hero=next((at for at, n in names if n and caseless(n) in self._own_names), None))

    def _inherited(self, entry: schema.Entry) -> Row:
        """The id and body of this hand as an earlier version read it, and whether it is removed."""
        hand = schema.unpack(entry.body)
        query = "SELECT hand FROM inherited WHERE likeness = ? LIMIT ?"
        alike = self.database.execute(query, (schema.fingerprint_code(hand), _MOST_LOOK_ALIKES)).fetchall()
        rows = (self._stored(number) for (number,) in alike)
        return next((row for row in rows if (old := _hand(row[1])) and is_same_hand(hand, old)), _NO_HAND)

    def _half_of(self, entry: schema.Entry) -> Row | None:
        """As `_inherited`, for this hand as it was read before all of it was written."""
        row = self._stored(entry.begun)
        return row if (old := _hand(row[1])) and completes(schema.unpack(entry.body), old) else None

    def _stored(self, number: int) -> Row:
        query = f"SELECT id, body, gone FROM {_EVERY_HAND} WHERE id = ?"
        return self.database.execute(query, (number,)).fetchone() or _NO_HAND

    def _withdraw(self, number: int, keep_grades: bool = False) -> None:
        """Take out a hand, and all that was worked out from it, to make way for another reading."""
        run = self.database.execute
        self._remove([number])
        for (body,) in run("DELETE FROM removed WHERE id = ? RETURNING body", (number,)).fetchall():
            if old := _hand(body):
                row = schema.fingerprint_code(old), number
                run("DELETE FROM inherited WHERE (likeness, hand) = (?, ?)", row)
        if not keep_grades:
            run("DELETE FROM grades WHERE hand = ?", (number,))
        run("DELETE FROM ledger WHERE page = ?", ((number - 1) // schema.PAGE,))

    def _remove(self, ids: "Sequence[int] | Ints") -> None:
        """The opposite of `_file`. A player left with no hands keeps an id, which the ledger has."""
        run, run_all = self.database.execute, self.database.executemany
        rows = run(f"DELETE FROM hands WHERE id IN ({_listed(ids)}) RETURNING *").fetchall()
        run_all("REPLACE INTO removed VALUES (?, ?, ?)", rows)
        entries = {number: _entry(key, body) for number, key, body in rows}
        run_all("DELETE FROM seats WHERE (player, time, hand) = (?, ?, ?)", self._seats(entries, -1))
        run_all("DELETE FROM stakes WHERE (site, big_blind, time, hand) = (?, ?, ?, ?)", _stakes(entries))
        run_all(
            "DELETE FROM tournament_hands WHERE (tournament, hand, eventful) = (?, ?, ?)", _played(entries)
        )
        self._forget_profiles(entries.values())
        run(NEW_REVISION)

    def _forget_profiles(self, entries: Iterable[schema.Entry]) -> None:
        players = {(name, entry.site) for entry in entries for name in entry.names}
        statement = "DELETE FROM profiles WHERE player = (SELECT id FROM players WHERE (name, site) = (?, ?))"
        self.database.executemany(statement, players)

    def _refile_old_hands(self, version: int) -> None:
        """Each keeps its id, and with that its tags and note."""
        run = self.database.execute
        if version == 3:  # It lacks only the index of tournaments.
            rows = run("SELECT * FROM hands WHERE id NOT IN (SELECT hand FROM stakes)")
            while some := rows.fetchmany(_HANDS_AT_ONCE):
                self._in_batches(_PLAYED, _played({number: _entry(*stored) for number, *stored in some}))
            return
        rows = run("SELECT id, key, body FROM old_hands ORDER BY id")
        while some := rows.fetchmany(_HANDS_AT_ONCE):
            hands, entries = {}, {}
            for number, key, body in some:
                if not (old := _hand(body)):  # One damaged hand must not shut out the rest.
                    entries[number] = _entry(key, body)
                    continue
                hands[number] = hand = upgraded(old)
                entries[number] = schema.entry_of(hand)
                if (hand.tournament, hand.big_blind) != (old.tournament, old.big_blind):
                    run("DELETE FROM grades WHERE hand = ?", (number,))
            keys = _listed(entry.key for entry in entries.values())
            taken = {key for (key,) in run(f"SELECT key FROM hands WHERE key IN ({keys})")}
            for number, entry in entries.items():
                if entry.key in taken:  # It was stored twice, and both may have notes.
                    entries[number] = entry._replace(key=number)
                taken.add(entry.key)
            self._file(entries)
            alike = [
                (schema.fingerprint_code(h), at) for at, h in hands.items() if may_be_misread(h, version)
            ]
            self._in_batches("INSERT OR IGNORE INTO inherited VALUES {}", sorted(alike))
            self._in_batches(_FOR_STUDY, [(at, False) for at, hand in hands.items() if was_for_study(hand)])

    def _file(self, fresh: Mapping[int, schema.Entry]) -> None:
        hands = [(number, each.key, each.body) for number, each in fresh.items()]
        self._in_batches("INSERT INTO hands VALUES {}", hands)
        self._in_batches("INSERT OR REPLACE INTO seats VALUES {}", self._seats(fresh))
        self._in_batches("INSERT OR IGNORE INTO stakes VALUES {}", _stakes(fresh))
        self._in_batches(_PLAYED, _played(fresh))

    def _seats(self, fresh: Mapping[int, schema.Entry], step: int = 1) -> list[Row]:
        """The rows for these hands, whose players' counts first go up or down by `step` for each."""
        by_site: dict[str, Counter[str | None]] = defaultdict(Counter)
        for site, entries in itertools.groupby(fresh.values(), lambda entry: entry.site):
            by_site[site].update([name for entry in entries for name in entry.names])
        ids = {site: self._count_players(site, counts, step) for site, counts in by_site.items()}
        rows: list[Row] = [(schema.EVERYONE, entry.time, number) for number, entry in fresh.items()]
        for number, (_, _, site, time, _, names, _, _, _) in fresh.items():
            players = ids[site]
            rows += [(players[name], time, number) for name in names if name is not None]
        return rows

    def _count_players(self, site: str, hands: Counter[str | None], step: int) -> dict[str | None, int]:
        """Each one's id."""
        counted = [
            (name, site, step * count, caseless(name)) for name, count in hands.items() if name is not None
        ]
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


def _listed(numbers: "Iterable[int] | Ints") -> str:
    return ",".join(map(str, map(int, numbers)))


def _hand(body: str) -> PlayedHand | None:
    """None if it is damaged."""
    try:
        return schema.unpack(body)
    except (TypeError, msgspec.DecodeError):
        return None


def _entry(key: int, body: str) -> schema.Entry:
    """Of a stored hand. One that is damaged is filed under no player."""
    hand = _hand(body)
    return schema.entry_of(hand)._replace(key=key) if hand else schema.Entry(key, body, "", 0, None, ())


def _reads_better(entry: schema.Entry, body: str) -> bool:
    old = _hand(body)
    return not old or improves(schema.unpack(entry.body), old)


def _stakes(entries: Mapping[int, schema.Entry]) -> list[Row]:
    return [(each.site, each.stake, each.time, number) for number, each in entries.items() if each.stake]


def _played(entries: Mapping[int, schema.Entry]) -> list[Row]:
    return [(each.tournament, number, each.eventful) for number, each in entries.items() if each.tournament]


@cache
def _for_rows(statement: str, rows: int, columns: int) -> str:
    return statement.format(",".join([f"({','.join('?' * columns)})"] * rows))
