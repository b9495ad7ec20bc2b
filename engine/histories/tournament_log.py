"""The library's tournaments: their summaries, what the user has said of them, and which hands are theirs."""

import sqlite3
import zlib
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

import msgspec

from engine.histories.library import NEW_REVISION, Library
from engine.histories.played_hand import caseless
from engine.histories.summary import Finisher, Summary, SummaryFile, combined, tournament_key

Filing = Literal["new", "known", "corrected"]
_ENTERED = "entered"  # In place of an entry: the user's own word.
_decode = msgspec.json.Decoder(Summary).decode


class Logged(NamedTuple):
    read: Summary | None = None  # From the site's files.
    entered: Summary | None = None

    @property
    def summary(self) -> Summary:
        return (self.entered or Summary()).over(self.read)


class TournamentLog:
    def __init__(self, library: Library) -> None:
        self.library, self._run = library, library.database.execute

    @property
    def stamp(self) -> tuple[int, int]:
        """It differs after any change."""
        count, newest = self._run("SELECT count(*), max(id) FROM summaries").fetchone()
        return count, newest or 0

    def sites(self) -> list[str]:
        rows = self._run("SELECT DISTINCT json_extract(body, '$.site') FROM summaries WHERE json_valid(body)")
        return [site for (site,) in rows if site]

    def add(self, files: Sequence[SummaryFile]) -> list[Filing]:
        """All or none. A site writes a summary again as the tournament goes on, and the latest counts."""
        if not files:
            return []
        with self.library.writing():
            return [self._add(each) for each in files]

    def enter(self, site: str, number: str, entered: Summary | None) -> None:
        """The user's corrections, or all of a tournament that has no file. None takes them back."""
        key = tournament_key(site, number)
        with self.library.writing():
            self._run("DELETE FROM summaries WHERE (tournament, entry) = (?, ?)", (key, _ENTERED))
            if entered:
                self._write(key, _ENTERED, entered.but(site=site, number=number), None)

    def logged(self, key: int | None = None) -> dict[int, Logged]:
        """By key: every tournament that has a summary, or only one."""
        query = "SELECT tournament, entry, body FROM summaries"
        read: dict[int, list[Summary]] = defaultdict(list)
        entered: dict[int, Summary] = {}
        for at, entry, body in (
            self._run(query) if key is None else self._run(f"{query} WHERE tournament = {key}")
        ):
            if entry == _ENTERED:
                entered[at] = _summary(body)
            else:
                read[at].append(_summary(body))
        return {
            at: Logged(combined(read[at]) if at in read else None, entered.get(at))
            for at in read.keys() | entered.keys()
        }

    def as_played(self, key: int, summary: Summary, names: Iterable[str]) -> Summary:
        """For a summary that does not say who the user is: the result of the first of these who is in it."""
        query = "SELECT finishers FROM summaries WHERE tournament = ? AND finishers IS NOT NULL"
        if not (row := self._run(query, (key,)).fetchone()):
            return summary
        try:
            lines = zlib.decompress(row[0]).split(b"\n")
            for name in names:
                # A field has thousands, so only the lines that could be the user's are decoded.
                start = msgspec.json.encode([caseless(name)])[:-1] + b","
                rows = [msgspec.json.decode(line)[1:] for line in lines if line.startswith(start)]
                if rows:
                    return summary.as_played_by(rows[0][0], [Finisher(*each) for each in rows])
        except (zlib.error, TypeError, msgspec.DecodeError):
            raise sqlite3.DatabaseError("a tournament summary in it is damaged") from None
        return summary

    def hand_ids(self) -> dict[int, str]:
        """By key, as text: a million rows handed to Python one by one would take a second."""
        return dict(self._run("SELECT tournament, group_concat(hand, ' ') FROM tournament_hands GROUP BY 1"))

    def eventful(self) -> list[int]:
        """The ids of the hands in which the hero won or paid money, or lost every chip."""
        return [hand for (hand,) in self._run("SELECT hand FROM tournament_hands WHERE eventful")]

    def ids_of(self, key: int) -> list[int]:
        return [
            hand for (hand,) in self._run("SELECT hand FROM tournament_hands WHERE tournament = ?", (key,))
        ]

    def _add(self, file: SummaryFile) -> Filing:
        summary, entry, finishers = file
        key = tournament_key(summary.site or "", summary.number or "")
        lines = (msgspec.json.encode([caseless(each.name), *each]) for each in finishers)
        listed = zlib.compress(b"\n".join(lines)) if finishers else None
        query = "SELECT body, finishers FROM summaries WHERE (tournament, entry) = (?, ?)"
        if row := self._run(query, (key, entry)).fetchone():
            old = _summary(row[0])
            summary = summary.over(old)  # A file that was renamed or pasted says less.
            if _progress(file.summary) < _progress(old) or (summary, listed) == (old, row[1]):
                return "known"
        self._write(key, entry, summary, listed)
        return "corrected" if row else "new"

    def _write(self, key: int, entry: str, summary: Summary, finishers: bytes | None) -> None:
        body = msgspec.json.encode(summary).decode()
        self._run("REPLACE INTO summaries VALUES (NULL, ?, ?, ?, ?)", (key, entry, body, finishers))
        # They were priced without these payouts.
        graded = "DELETE FROM grades WHERE hand IN (SELECT hand FROM tournament_hands WHERE tournament = ?)"
        if self._run(graded, (key,)).rowcount:
            self._run(NEW_REVISION)


def _summary(body: str) -> Summary:
    try:
        return _decode(body)
    except (TypeError, msgspec.DecodeError):
        raise sqlite3.DatabaseError("a tournament summary in it is damaged") from None


def _progress(summary: Summary) -> tuple[float, ...]:
    """How late in the tournament it was written."""
    settled = sum(last + 1 - first for first, last, _ in summary.prizes or ())
    won = (summary.prize or 0) + (summary.bounties or 0) + (summary.ticket or 0)
    return summary.prize is not None, summary.re_entries or 0, summary.entries or 0, settled, won
