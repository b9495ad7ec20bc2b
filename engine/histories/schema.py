"""The hand library's tables, and how a hand is stored in them."""

import hashlib
import sqlite3
import struct
import time
from collections.abc import Callable, Sequence
from typing import NamedTuple

import msgspec

from engine.base.errors import InputError
from engine.base.stored import refuse_newer
from engine.histories.corrections import fingerprint, without_accents
from engine.histories.played_hand import SEAT_NAMES, PlayedHand, caseless
from engine.histories.summary import Summary, tournament_key

VERSION = 4
PATIENCE = 120  # Seconds to wait for another writer, who may be migrating a large library.
APPLICATION = 0x4765636B  # "Geck"
EVERYONE = 0  # In `seats`, the player id under which every hand is filed once.
PAGE = 2048  # Hands to a page of the ledger.

_VERSION_1 = (
    "CREATE TABLE hands (id INTEGER PRIMARY KEY, key INTEGER NOT NULL UNIQUE, body TEXT NOT NULL)",
    """CREATE TABLE players (
        id INTEGER PRIMARY KEY, name TEXT NOT NULL, site TEXT NOT NULL, hands INTEGER NOT NULL,
        UNIQUE (name, site))""",
    """CREATE TABLE seats (
        player INTEGER NOT NULL, time INTEGER NOT NULL, hand INTEGER NOT NULL,
        position INTEGER, street INTEGER NOT NULL, pot REAL NOT NULL, net REAL,
        PRIMARY KEY (player, time, hand)) WITHOUT ROWID""",
    f"PRAGMA application_id = {APPLICATION}",
)
_VERSION_2 = (
    "ALTER TABLE players ADD COLUMN folded TEXT",
    "UPDATE players SET folded = folded(name)",
    "ALTER TABLE seats RENAME TO old_seats",
    """CREATE TABLE seats (
        player INTEGER NOT NULL, time INTEGER NOT NULL, hand INTEGER NOT NULL,
        PRIMARY KEY (player, time, hand)) WITHOUT ROWID""",
    "INSERT INTO seats SELECT player, time, hand FROM old_seats",
    "DROP TABLE old_seats",
    # The cash hands.
    """CREATE TABLE stakes (
        site TEXT NOT NULL, big_blind REAL NOT NULL, time INTEGER NOT NULL, hand INTEGER NOT NULL,
        PRIMARY KEY (site, big_blind, time, hand)) WITHOUT ROWID""",
    # Hands of earlier versions, by which to find one that has another key when it is read again.
    """CREATE TABLE inherited (
        likeness INTEGER NOT NULL, hand INTEGER NOT NULL, PRIMARY KEY (likeness, hand)) WITHOUT ROWID""",
    "CREATE TABLE screen_names (name TEXT PRIMARY KEY)",
    # Paths are bytes, since a file's name need not be valid text.
    "CREATE TABLE watched (path BLOB PRIMARY KEY)",
    """CREATE TABLE bookmarks (
        path BLOB PRIMARY KEY, size INTEGER NOT NULL, modified INTEGER NOT NULL, checksum INTEGER NOT NULL,
        hands INTEGER NOT NULL)""",
    # What the user has written: see `notebook`.
    "CREATE TABLE tags (tag TEXT NOT NULL, hand INTEGER NOT NULL, PRIMARY KEY (tag, hand)) WITHOUT ROWID",
    "CREATE INDEX tags_of_hands ON tags (hand)",
    "CREATE TABLE hand_notes (hand INTEGER PRIMARY KEY, note TEXT NOT NULL)",
    "CREATE TABLE player_notes (name TEXT PRIMARY KEY, note TEXT NOT NULL)",
    "CREATE TABLE filters (name TEXT PRIMARY KEY, body TEXT NOT NULL)",
    # The rest is worked out from the hands, and worked out again when it is missing or has another `stamp`.
    # The library's revision, which rises whenever a stored hand, or who its hero is, changes.
    "CREATE TABLE edition AS SELECT 0 AS number",
    """CREATE TABLE games (
        id INTEGER PRIMARY KEY, site TEXT NOT NULL, currency TEXT NOT NULL, big_blind REAL NOT NULL,
        UNIQUE (site, currency, big_blind))""",
    """CREATE TABLE ledger (
        page INTEGER PRIMARY KEY, stamp INTEGER NOT NULL, last INTEGER NOT NULL,
        hands BLOB NOT NULL, seats BLOB NOT NULL, bets BLOB NOT NULL)""",
    """CREATE TABLE grades (
        id INTEGER PRIMARY KEY AUTOINCREMENT, hand INTEGER NOT NULL, seat INTEGER NOT NULL,
        population TEXT NOT NULL, stamp INTEGER NOT NULL, decisions BLOB NOT NULL,
        UNIQUE (hand, seat, population))""",
    """CREATE TABLE profiles (
        player INTEGER NOT NULL, stamp INTEGER NOT NULL, hands INTEGER NOT NULL, state BLOB NOT NULL,
        PRIMARY KEY (player, stamp))""",
    "PRAGMA user_version = 2",
)
_VERSION_3 = (
    # They keep their ids, and so their tags and notes. Their keys keep a watched folder from adding them.
    "CREATE TABLE removed (id INTEGER PRIMARY KEY, key INTEGER NOT NULL UNIQUE, body TEXT NOT NULL)",
    # Hands that are no part of the results: by the user's choice, or since they were entered or pasted.
    "CREATE TABLE for_study (hand INTEGER PRIMARY KEY, chosen INTEGER NOT NULL)",
    "ALTER TABLE bookmarks ADD COLUMN last INTEGER NOT NULL DEFAULT 0",
    # Every hand is filed afresh from `old_hands`.
    "ALTER TABLE hands RENAME TO old_hands",
    _VERSION_1[0],
    "UPDATE players SET hands = 0",
    "DELETE FROM bookmarks",  # The watched files are read again, for what the old hands lack.
    "UPDATE edition SET number = number + 1 WHERE EXISTS (SELECT 1 FROM old_hands)",
    *(f"DELETE FROM {table}" for table in ("seats", "stakes", "ledger", "games", "profiles")),
    "PRAGMA user_version = 3",
)
_VERSION_4 = (
    # See `tournament_log`. A tournament goes by its `tournament_key`.
    """CREATE TABLE summaries (
        id INTEGER PRIMARY KEY AUTOINCREMENT, tournament INTEGER NOT NULL, entry TEXT NOT NULL,
        body TEXT NOT NULL, finishers BLOB, UNIQUE (tournament, entry))""",
    """CREATE TABLE tournament_hands (
        tournament INTEGER NOT NULL, hand INTEGER NOT NULL, eventful INTEGER NOT NULL,
        PRIMARY KEY (tournament, hand)) WITHOUT ROWID""",
    # See `live_log`.
    "CREATE TABLE live_sessions (id INTEGER PRIMARY KEY AUTOINCREMENT, body TEXT NOT NULL)",
    "CREATE TABLE session_hands (hand INTEGER PRIMARY KEY, session INTEGER NOT NULL)",
    "DELETE FROM bookmarks",  # The watched files are read again, for their buy-ins and summaries.
    "PRAGMA user_version = 4",
)
_DIGITS_ONLY = str.maketrans("", "", "-: ")


class Entry(NamedTuple):
    """A hand made ready to be stored."""

    key: int  # The same whenever this hand is imported.
    body: str  # The fields of `PlayedHand` in order, as JSON.
    site: str
    time: int
    stake: float | None  # The big blind of a cash hand for money.
    names: Sequence[str | None]  # By seat; None for one that identifies no one.
    tournament: int = 0  # Its key.
    eventful: bool = False  # In a tournament: the hero won or paid money, or lost every chip.
    begun: int = 0  # The id of what stood at this place in its file when that was last read.


def pack(hand: PlayedHand) -> str:
    return msgspec.json.encode(hand).decode()


unpack = msgspec.json.Decoder(PlayedHand).decode  # Fields added since a hand was stored take their defaults.


def prepare(database: sqlite3.Connection, refile: Callable[[int], None]) -> None:
    """Make the tables in an empty file, or migrate an older library. Anything else is left as it is.

    `refile` is told the old version, and files the old hands in the new tables within the same transaction.
    """
    if is_current(database):
        return
    _keep_a_log(database)
    with database:
        database.execute("BEGIN IMMEDIATE")
        version = _version(database)  # Another program may have got here first.
        if version == VERSION:
            return
        database.create_function("folded", 1, caseless)
        for statements in (_VERSION_1, _VERSION_2, _VERSION_3, _VERSION_4)[version:]:
            for statement in statements:
                database.execute(statement)
        refile(version)
        database.execute("DROP TABLE IF EXISTS old_hands")


def is_current(database: sqlite3.Connection) -> bool:
    return _version(database) == VERSION


def _version(database: sqlite3.Connection) -> int:
    """0 for an empty file. In one statement, so that no one can make the tables between two looks."""
    application, version, tables = database.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if tables and application != APPLICATION:
        raise InputError("is a database, but not a Gecko hand library")
    if tables:
        refuse_newer(version, VERSION)
    return int(version) if tables else 0


def _keep_a_log(database: sqlite3.Connection) -> None:
    """So that browsing goes on during an import. SQLite does not wait for the lock that this needs."""
    deadline = time.monotonic() + PATIENCE
    while True:
        try:
            database.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if not error.sqlite_errorname.startswith("SQLITE_BUSY") or time.monotonic() > deadline:
                raise
            time.sleep(0.01)


def entry_of(hand: PlayedHand) -> Entry:
    when = _time_code(hand.time) if hand.time else 0
    stake = None if hand.tournament or hand.play_money else hand.big_blind
    entry = Entry(_key(hand), pack(hand), hand.site, when, stake, known_names(hand))
    if not hand.tournament:
        return entry
    told = hand.stated or Summary()
    eventful = hand.hero_is_out or bool(told.place or told.prize or told.bounties or told.rebuys)
    key = tournament_key(hand.site, hand.tournament)
    return entry._replace(tournament=key, eventful=eventful or told.ticket is not None)


def known_names(hand: PlayedHand) -> Sequence[str | None]:
    """By seat, or None where the name identifies no one."""
    if hand.anonymous:
        return [name if seat == hand.hero else None for seat, name in enumerate(hand.names)]
    return [None if name in SEAT_NAMES else name for name in hand.names]


def _time_code(when: str) -> int:
    digits = when.translate(_DIGITS_ONLY)
    return int(digits) if len(digits) == 14 and digits.isdecimal() else 0


def _key(hand: PlayedHand) -> int:
    """A hand that has no site's number is known by all that happened, however its file was decoded."""
    words, figures = [hand.site, hand.number], [*hand.stacks]
    if not hand.is_known_by_number:
        words += [hand.time, *hand.names]
        figures += sum(hand.cards, hand.board)
        for action in hand.actions:
            figures += action.seat, action.to
    return _code(list(map(without_accents, words)), figures)


def fingerprint_code(hand: PlayedHand) -> int:
    return _code(*fingerprint(hand))


def _code(words: list[str], figures: list[float]) -> int:
    identity = "\n".join(words).encode() + struct.pack(f"<{len(figures)}d", *figures)
    return int.from_bytes(hashlib.blake2b(identity, digest_size=8).digest(), signed=True)
