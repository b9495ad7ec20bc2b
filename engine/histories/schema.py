"""The hand library's tables, and how a hand is stored in them."""

import hashlib
import json
import sqlite3
from collections.abc import Iterator

from engine.base.errors import InputError
from engine.histories.played_hand import POSITIONS, PlayedAction, PlayedHand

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
_POSITION_CODES = {position: code for code, position in enumerate(POSITIONS)}
_DIGITS_ONLY = str.maketrans("", "", "-: ")

SeatRow = tuple[int | None, int, float, float | None]  # Position, street, pot, net.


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


def pack(hand: PlayedHand) -> tuple[int, str]:
    """The key that is the same whenever this hand is imported, and the hand's fields in order as JSON."""
    body = _encode(hand)
    if hand.number and hand.site != "PHH":
        identity = f"{hand.site} {hand.number} {[float(stack) for stack in hand.stacks]}"
    else:
        identity = body.rpartition(",")[0]  # All but its place in the file.
    digest = hashlib.blake2b(identity.encode(), digest_size=8).digest()
    return int.from_bytes(digest, signed=True), body


def unpack(body: str) -> PlayedHand:
    hand = PlayedHand._make([tuple(field) if type(field) is list else field for field in json.loads(body)])
    return hand._replace(
        actions=tuple(map(PlayedAction._make, hand.actions)),
        cards=tuple(map(tuple, hand.cards)),
        other_boards=tuple(map(tuple, hand.other_boards)),
    )


def time_code(hand: PlayedHand) -> int:
    digits = hand.time.translate(_DIGITS_ONLY)
    return int(digits) if len(digits) == 14 and digits.isdecimal() else 0


def seat_rows(hand: PlayedHand) -> Iterator[SeatRow]:
    """One for each seat, and a last one for `RECORDER`."""
    folded = {action.seat: action.street for action in hand.actions if action.do == "fold"}
    last = SHOWDOWN if len(hand.names) - len(folded) > 1 else hand.street
    blind, won = hand.big_blind, hand.won
    pot = round(hand.total_pot / blind, 6)
    rows = [
        (
            _POSITION_CODES[position],
            folded.get(seat, last),
            pot,
            (won[seat] - put_in) / blind if won else None,
        )
        for seat, (position, put_in) in enumerate(zip(hand.positions, hand.put_in, strict=True))
    ]
    yield from rows
    yield (None, last, pot, None) if hand.hero is None else rows[hand.hero]
