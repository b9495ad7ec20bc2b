"""Every answer given, and the missed questions with the time at which each comes back.

Each answer is one SQLite transaction, so a kill loses at most the hand in play.
"""

import json
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from fsrs import Card, Rating, Scheduler

from engine.base.errors import InputError
from engine.base.folders import user_data
from engine.base.stored import refuse_newer
from engine.training.marking import Marked
from engine.training.question import Question

FORMAT = 1
_SCHEMA = f"""
BEGIN;
CREATE TABLE IF NOT EXISTS answers (id INTEGER PRIMARY KEY, time REAL, kind TEXT, correct INTEGER, loss REAL);
CREATE TABLE IF NOT EXISTS missed (key TEXT PRIMARY KEY, kind TEXT, due REAL, schedule TEXT, question TEXT);
CREATE INDEX IF NOT EXISTS by_kind ON answers (kind);
CREATE INDEX IF NOT EXISTS by_due ON missed (due);
PRAGMA user_version = {FORMAT};
COMMIT;
"""
_MOST_DUE = 100  # at one time


class Standing(NamedTuple):
    kind: str
    answers: int
    right: float  # as a share
    loss: float | None  # big blinds an answer, of those that had EVs
    due: int


class Progress:
    """Every call opens the file anew, so any thread may call, and two windows keep each other's work."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or user_data("training.sqlite")

    def record(self, question: Question, earned: Marked, now: float | None = None) -> int:
        """Returns the answer's number. From its first miss on, a question is scheduled by FSRS."""
        now = time.time() if now is None else now
        with self._opened() as database:
            row = now, question.kind, earned.right, _in_blinds(question, earned)
            number = database.execute("INSERT INTO answers VALUES (NULL, ?, ?, ?, ?)", row).lastrowid
            kept = database.execute("SELECT schedule FROM missed WHERE key = ?", [question.key]).fetchone()
            if kept or not earned.right:
                card, _ = Scheduler().review_card(
                    Card.from_json(kept[0]) if kept else Card(number),
                    Rating.Good if earned.right else Rating.Again,
                    datetime.fromtimestamp(now, UTC),
                )
                database.execute(
                    "INSERT INTO missed VALUES (?, ?, ?, ?, ?) "
                    "ON CONFLICT (key) DO UPDATE SET due = excluded.due, schedule = excluded.schedule",
                    (question.key, question.kind, card.due.timestamp(), card.to_json(), _text(question)),
                )
        return int(number or 0)

    def complete(self, number: int, question: Question, earned: Marked) -> None:
        """Put in what was not yet worked out when the answer was given."""
        with self._opened() as database:
            database.execute(
                "UPDATE answers SET loss = ? WHERE id = ?", (_in_blinds(question, earned), number)
            )
            database.execute("UPDATE missed SET question = ? WHERE key = ?", (_text(question), question.key))

    def forget(self, question: Question) -> None:
        with self._opened() as database:
            database.execute("DELETE FROM missed WHERE key = ?", [question.key])

    def due(self, now: float | None = None) -> list[Question]:
        """The longest overdue first."""
        query = "SELECT question FROM missed WHERE due <= ? ORDER BY due LIMIT ?"
        rows = self._rows(query, time.time() if now is None else now, _MOST_DUE)
        try:
            return [Question.from_data(json.loads(text)) for (text,) in rows]
        except ValueError as error:
            raise InputError(f"holds a question that cannot be read: {error}", str(self.path)) from None

    def outlook(self, now: float | None = None) -> tuple[int, float | None]:
        """How many are due, and when the next of the others is."""
        now = time.time() if now is None else now
        query = (
            "SELECT (SELECT count(*) FROM missed WHERE due <= ?), (SELECT min(due) FROM missed WHERE due > ?)"
        )
        return next(((count, later) for count, later in self._rows(query, now, now)), (0, None))

    def standings(self) -> list[Standing]:
        """By kind of spot, the most practised first."""
        due = "SELECT count(*) FROM missed WHERE missed.kind = answers.kind AND due <= ?"
        query = (
            f"SELECT kind, count(*), avg(correct), avg(loss), ({due}) FROM answers GROUP BY 1 ORDER BY 2 DESC"
        )
        return [Standing(*row) for row in self._rows(query, time.time())]

    def history(self, kind: str) -> list[tuple[float, bool]]:
        """Each answer's time and whether it was right, oldest first."""
        rows = self._rows("SELECT time, correct FROM answers WHERE kind = ? ORDER BY id", kind)
        return [(when, bool(right)) for when, right in rows]

    def _rows(self, query: str, *values: object) -> list[sqlite3.Row]:
        if not self.path.exists():
            return []
        with self._opened() as database:
            return database.execute(query, values).fetchall()

    @contextmanager
    def _opened(self) -> Iterator[sqlite3.Connection]:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(self.path, timeout=0.5)) as database:
                version = database.execute("PRAGMA user_version").fetchone()[0]
                refuse_newer(version, FORMAT, str(self.path))
                if not version:
                    database.executescript(_SCHEMA)
                with database:
                    yield database
        except (sqlite3.Error, OSError) as error:
            raise InputError(f"your progress cannot be read or kept: {error}", str(self.path)) from None


def _in_blinds(question: Question, earned: Marked) -> float | None:
    if not question.blind_worth or question.form != "act":
        return None
    return 0.0 if earned.right else earned.loss and earned.loss / question.blind_worth


def _text(question: Question) -> str:
    return question.model_dump_json(exclude_defaults=True)
