"""The library's live sessions, and the hands that the user has attached to them."""

import secrets
import sqlite3
import zlib
from collections.abc import Mapping

import msgspec

from engine.histories.library import Library

NO_SESSION = 0


class Session(msgspec.Struct, frozen=True, omit_defaults=True):
    """One sitting at a live cash game."""

    start: str  # As `2025-01-31 19:30:00`, on the user's own clock.
    currency: str
    buy_ins: tuple[float, ...]
    cash_out: float
    hours: float | None = None
    venue: str = ""
    blinds: tuple[float, ...] = ()  # The small and the big one, and any straddle.
    notes: str = ""

    @property
    def spent(self) -> float:
        return round(sum(self.buy_ins), 2)

    @property
    def net(self) -> float:
        return round(self.cash_out - self.spent, 2)

    @property
    def big_blind(self) -> float:
        """0 if it is not known."""
        return self.blinds[:2][-1] if self.blinds else 0.0


_decode = msgspec.json.Decoder(Session).decode


def new_id() -> int:
    """Drawn before the session is written, so that an undo step can name it."""
    return 1 + secrets.randbits(48)


class LiveLog:
    def __init__(self, library: Library) -> None:
        self.library, self._run = library, library.database.execute

    @property
    def stamp(self) -> int:
        """It differs after any change."""
        query = """SELECT (SELECT group_concat(id || body) FROM live_sessions),
            (SELECT group_concat(hand || ' ' || session) FROM session_hands)"""
        return zlib.crc32(repr(self._run(query).fetchone()).encode())

    def sessions(self) -> dict[int, Session]:
        """By id, oldest first."""
        try:
            found = [(id_, _decode(body)) for id_, body in self._run("SELECT id, body FROM live_sessions")]
        except (TypeError, msgspec.DecodeError):
            raise sqlite3.DatabaseError("a live session in it is damaged") from None
        return dict(sorted(found, key=lambda each: each[1].start))

    def write(self, sessions: Mapping[int, Session | None]) -> None:
        """All or none. None removes one; its hands stay attached, in case it comes back."""
        with self.library.writing():
            for id_, session in sessions.items():
                self._run("DELETE FROM live_sessions WHERE id = ?", (id_,))
                if session:
                    body = msgspec.json.encode(session).decode()
                    self._run("INSERT INTO live_sessions VALUES (?, ?)", (id_, body))

    def attached(self) -> dict[int, int]:
        """By the hand's id: the session that the user chose for it, or `NO_SESSION`."""
        return dict(self._run("SELECT hand, session FROM session_hands"))

    def attach(self, hands: Mapping[int, int | None]) -> None:
        """None takes the user's choice back."""
        with self.library.writing():
            for hand, session in hands.items():
                self._run("DELETE FROM session_hands WHERE hand = ?", (hand,))
                if session is not None:
                    self._run("INSERT INTO session_hands VALUES (?, ?)", (hand, session))
