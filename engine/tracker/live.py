"""Live sessions with their hands, and what those in one currency earned by the hour."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from engine.base.arrays import Ints
from engine.histories.clocks import seconds
from engine.histories.library import Library
from engine.histories.live_log import NO_SESSION, LiveLog, Session
from engine.tracker.filters import Filter
from engine.tracker.ledger import Ledger, Stakes
from engine.tracker.winnings import CONFIDENCE

SITE = "Live"
FEW = 10  # Sessions, which are too few for an interval.
_WRITTEN_UP_WITHIN = 48 * 3600  # Seconds from the start of a session. A hand's time is when it was entered.


class LiveSessions(NamedTuple):
    by_id: dict[int, Session]  # Oldest first.
    of_hand: Ints  # [hand]: its session's id, or `NO_SESSION`.
    attached: dict[int, int]  # By the hand's id, where the user has chosen.

    def chosen(self, wanted: Filter) -> dict[int, Session]:
        """Of the filter, the dates, the site and the stake apply."""
        first, last = wanted.period
        return {
            id_: each
            for id_, each in self.by_id.items()
            if first <= seconds(each.start) <= last and wanted.takes(game_of(each))
        }

    @property
    def hand_counts(self) -> Counter[int]:
        return Counter(self.of_hand[self.of_hand != NO_SESSION].tolist())


def game_of(session: Session) -> Stakes:
    return Stakes(SITE, session.currency, session.big_blind)


def read_live(library: Library, ledger: Ledger) -> LiveSessions:
    """A live cash hand goes with the last session that began before it, unless the user says otherwise."""
    log, of_hand = LiveLog(library), np.full(len(ledger.hands), NO_SESSION)
    sessions, attached = log.sessions(), log.attached()
    if sessions:
        rows = np.flatnonzero(ledger.by_game(lambda game: game.site == SITE and game.big_blind > 0))
        starts, times = (
            np.array([seconds(each.start) for each in sessions.values()]),
            ledger.hands["time"][rows],
        )
        latest = np.searchsorted(starts, times, "right") - 1
        is_near = (latest >= 0) & (times - starts[latest] < _WRITTEN_UP_WITHIN)
        of_hand[rows[is_near]] = np.array(list(sessions))[latest[is_near]]
        for hand, session in attached.items():
            if hand <= len(of_hand) and (session in sessions or session == NO_SESSION):
                of_hand[hand - 1] = session
        of_hand[~ledger.present] = NO_SESSION
    return LiveSessions(sessions, of_hand, attached)


class Earnings:
    """Sessions without hours count in the profit, and not in the hourly rate."""

    def __init__(self, sessions: Sequence[Session], currency: str) -> None:
        self.sessions, self.currency, self.count = sessions, currency, len(sessions)
        self.timed = [each for each in sessions if each.hours]
        self.net = round(sum(each.net for each in sessions), 2)
        self.hours = sum(each.hours or 0 for each in self.timed)
        self.wins = sum(each.net > 0 for each in sessions)

    @property
    def hourly(self) -> float | None:
        return sum(each.net for each in self.timed) / self.hours if self.hours else None

    @property
    def big_blinds_hourly(self) -> float | None:
        known = [each for each in self.timed if each.big_blind]
        hours = sum(each.hours or 0 for each in known)
        return sum(each.net / each.big_blind for each in known) / hours if hours else None

    @cached_property
    def error(self) -> float | None:
        """The standard error of `hourly`, as of any ratio: it holds for a mix of stakes and lengths."""
        if (count := len(self.timed)) < FEW or (hourly := self.hourly) is None:
            return None
        squares = sum((each.net - hourly * (each.hours or 0)) ** 2 for each in self.timed)
        return math.sqrt(squares * count / (count - 1)) / self.hours

    @property
    def interval(self) -> tuple[float, float] | None:
        """Of the true hourly rate, at 95%, by Student's t."""
        if self.error is None or self.hourly is None:
            return None
        z, free = CONFIDENCE, len(self.timed) - 1
        t = z + (z**3 + z) / (4 * free) + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * free**2)  # Fisher's series
        return self.hourly - t * self.error, self.hourly + t * self.error

    def grouped(self, by: Callable[[Session], Any]) -> "dict[Any, Earnings]":
        groups = defaultdict(list)
        for each in self.sessions:
            groups[by(each)].append(each)
        return {name: Earnings(groups[name], self.currency) for name in sorted(groups)}


def earnings_of(sessions: Sequence[Session]) -> list[Earnings]:
    """One for each currency, the most played first."""
    currencies = Counter(each.currency for each in sessions).most_common()
    return [Earnings([each for each in sessions if each.currency == name], name) for name, _ in currencies]
