"""The hand library's tables, and how a hand is stored in them."""

import hashlib
import json
import operator
import sqlite3
import struct
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from engine.base.errors import InputError
from engine.histories.played_hand import POSITIONS, PlayedAction, PlayedHand
from engine.histories.sites.formats import SITES

VERSION = 1
APPLICATION = 0x4765636B  # "Geck"
RECORDER = 0  # In `seats`, the player id under which every hand is filed once, from its hero's seat.
SHOWDOWN = 4  # After the four streets, in `seats.street`.

_TABLES = (
    "CREATE TABLE hands (id INTEGER PRIMARY KEY, key INTEGER NOT NULL UNIQUE, body TEXT NOT NULL)",
    """CREATE TABLE players (
        id INTEGER PRIMARY KEY, name TEXT NOT NULL, site TEXT NOT NULL, hands INTEGER NOT NULL,
        UNIQUE (name, site))""",
    # Everything that the browser filters by, in the order in which it lists: a search is one range scan.
    # Amounts are in big blinds.
    """CREATE TABLE seats (
        player INTEGER NOT NULL, time INTEGER NOT NULL, hand INTEGER NOT NULL,
        position INTEGER, street INTEGER NOT NULL, pot REAL NOT NULL, net REAL,
        PRIMARY KEY (player, time, hand)) WITHOUT ROWID""",
    f"PRAGMA application_id = {APPLICATION}",
    f"PRAGMA user_version = {VERSION}",
)
_encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode
_NUMBERING_SITES = {site.name for site in SITES.values()}
_DIGITS_ONLY = str.maketrans("", "", "-: ")


class Entry(NamedTuple):
    """A hand made ready to be stored. The last four fields are by seat; three end with one for `RECORDER`."""

    key: int  # The same whenever this hand is imported.
    body: str  # The fields of `PlayedHand` in order, as JSON.
    site: str
    time: int
    pot: float
    names: Sequence[str | None]  # None for a seat that identifies no one.
    positions: Sequence[int | None]
    streets: Sequence[int]
    nets: Sequence[float | None]


def prepare(database: sqlite3.Connection) -> None:
    """Make the tables in an empty file. Anything else must be a library that this version can read."""
    if _is_empty(database):
        database.execute("PRAGMA journal_mode = WAL")  # So that browsing goes on during an import.
        with database:
            database.execute("BEGIN IMMEDIATE")
            for statement in _TABLES if _is_empty(database) else ():
                database.execute(statement)
    if database.execute("PRAGMA application_id").fetchone()[0] != APPLICATION:
        raise InputError("is a database, but not a Gecko hand library")
    if (version := database.execute("PRAGMA user_version").fetchone()[0]) > VERSION:
        raise InputError(f"is a library of version {version}, from a newer Gecko; this one reads {VERSION}")


def _is_empty(database: sqlite3.Connection) -> bool:
    return not database.execute("SELECT 1 FROM sqlite_master").fetchone()


def entry_of(hand: PlayedHand) -> Entry:
    names, hero, blind, won = hand.names, hand.hero, hand.big_blind, hand.won
    digits = hand.time.translate(_DIGITS_ONLY)
    time = int(digits) if len(digits) == 14 and digits.isdecimal() else 0
    folded = {seat: street for seat, do, _, street, _ in hand.actions if do == "fold"}
    last = SHOWDOWN if len(names) - len(folded) > 1 else hand.street
    streets = [folded.get(seat, last) for seat in (*range(len(names)), -1 if hero is None else hero)]
    nets = [net / blind for net in map(operator.sub, won, hand.put_in)] if won else [None] * len(names)
    return Entry(
        _key(hand),
        _encode(hand),
        hand.site,
        time,
        round(hand.total_pot / blind, 6),
        [name if seat == hero else None for seat, name in enumerate(names)] if hand.anonymous else names,
        _position_codes(hand.positions, hero),
        streets,
        [*nets, None if hero is None else nets[hero]],
    )


@cache
def _position_codes(positions: tuple[str, ...], hero: int | None) -> tuple[int | None, ...]:
    codes = tuple(map(POSITIONS.index, positions))
    return (*codes, None if hero is None else codes[hero])


def unpack(body: str) -> PlayedHand:
    hand = PlayedHand._make([tuple(field) if type(field) is list else field for field in json.loads(body)])
    return hand._replace(
        actions=tuple(map(PlayedAction._make, hand.actions)),
        cards=tuple(map(tuple, hand.cards)),
        other_boards=tuple(map(tuple, hand.other_boards)),
    )


def _key(hand: PlayedHand) -> int:
    """A site's number names a hand whoever recorded it. Any other hand is known by all that happened."""
    words, figures = [hand.site, hand.number], [*hand.stacks]
    if not (hand.number and hand.site in _NUMBERING_SITES):
        words += [hand.time, *hand.names]
        figures += sum(hand.cards, hand.board)
        for seat, _, to, _, _ in hand.actions:
            figures += seat, to
    identity = "\n".join(words).encode() + struct.pack(f"<{len(figures)}d", *figures)
    return int.from_bytes(hashlib.blake2b(identity, digest_size=8).digest(), signed=True)
