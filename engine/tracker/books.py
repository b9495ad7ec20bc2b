"""A library's ledger and grades, held in memory between one filter and the next."""

import contextlib
import threading
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from engine.base.jobs import Job
from engine.histories.library import Library
from engine.histories.live_log import LiveLog
from engine.histories.tournament_log import TournamentLog
from engine.scenario.settings.leanings import GradedBy
from engine.tracker.filters import Filter, Marks, SelectedHands, select
from engine.tracker.ledger import Ledger, Stakes, read_ledger
from engine.tracker.live import LiveSessions, game_of, read_live
from engine.tracker.tournaments import Tournaments, read_tournaments

if TYPE_CHECKING:
    from engine.tracker.grades import Grades
    from engine.tracker.leaks import LeakReport
    from engine.tracker.sample import Sample


class Contents(NamedTuple):
    """Enough to tell whether a library has changed."""

    ledger: Ledger
    summarised_sites: list[str]
    live_games: list[Stakes]
    stamp: tuple[int, ...]

    @property
    def is_empty(self) -> bool:
        return not (self.ledger.present.any() or self.summarised_sites or self.live_games)


class Books:
    """Any thread may ask. Each answer is of the library as it is then.

    Grading is imported when it is needed, so that results never wait for numba.
    """

    def __init__(self, path: Path, graded_by: GradedBy | None = None) -> None:
        self.path, self.graded_by = path, graded_by or GradedBy()
        self._ledger: Ledger | None = None
        self._grades: Grades | None = None
        self._tournaments: Tournaments | None = None
        self._locks = threading.Lock(), threading.Lock(), threading.Lock()

    def ledger(self, job: Job) -> Ledger:
        with _held(self._locks[0], job):
            self._ledger = read_ledger(self.path, job, self._ledger)
            return self._ledger

    def contents(self, job: Job) -> Contents:
        ledger = self.ledger(job)
        with Library.open(self.path, job) as library:
            log, live = TournamentLog(library), LiveLog(library)
            games = sorted(set(map(game_of, live.sessions().values())))
            return Contents(ledger, log.sites(), games, (*log.stamp, live.stamp))

    def live(self, job: Job, ledger: Ledger | None = None) -> LiveSessions:
        ledger = ledger or self.ledger(job)
        with Library.open(self.path, job) as library:
            return read_live(library, ledger)

    def tournaments(self, job: Job, ledger: Ledger | None = None) -> Tournaments:
        ledger = ledger or self.ledger(job)
        with _held(self._locks[2], job), Library.open(self.path, job) as library:
            self._tournaments = read_tournaments(library, ledger, job, self._tournaments)
            return self._tournaments

    def grades(self, job: Job) -> "Grades":
        from engine.tracker.grades import read_grades

        with _held(self._locks[1], job), Library.open(self.path, job) as library:
            self._grades = read_grades(library, self.graded_by, self._grades)
            return self._grades

    def sample(self, selection: SelectedHands, job: Job) -> "Sample | None":
        """What is graded of these hands, or None if no hand of the library is."""
        with Library.open(self.path, job) as library:
            if not library.database.execute("SELECT 1 FROM grades").fetchone():
                return None
        from engine.tracker.sample import Sample

        return Sample(selection, self.grades(job))

    def marks(self, selection: SelectedHands, job: Job) -> Marks:
        count, sample = len(selection.ledger.hands), self.sample(selection, job)
        return sample.by_hand() if sample else Marks(np.full(count, np.nan), np.full(count, -1))

    def select(self, wanted: Filter, job: Job, *, with_study: bool = False) -> SelectedHands:
        """Hands that were entered or pasted for study are left out unless asked for."""
        ledger = self.ledger(job)
        worst = self.grades(job).worst(ledger) if wanted.grade else None
        among = self.tournaments(job, ledger).hands_fitting(wanted) if wanted.asks_of_tournaments else None
        if wanted.live_session:
            among = (self.live(job, ledger).of_hand == wanted.live_session) & (
                True if among is None else among
            )
        with Library.open(self.path, job) as library:
            return select(ledger, library, wanted, worst, among, with_study=with_study)

    def leaks(self, wanted: Filter, job: Job) -> "LeakReport":
        from engine.tracker.leaks import find_leaks

        return find_leaks(self.select(wanted, job).one_game(), self.grades(job))

    def grade(self, wanted: Filter, job: Job, *, and_the_rest: bool = False) -> None:
        """The selected hands that are not yet graded so, and then perhaps all of the player's others."""
        from engine.tracker.grades import grade_parts, ungraded

        grades = self.grades(job)
        parts = ungraded(self.select(wanted.but(grade=""), job).one_game(), grades)
        if and_the_rest:
            rest = ungraded(self.select(Filter(player=wanted.player), job), grades)
            parts = np.concatenate([parts, rest[~np.isin(rest[:, 0], parts[:, 0])]])
        if len(parts):
            grade_parts(self.path, self.graded_by, parts, job)


@contextlib.contextmanager
def _held(lock: threading.Lock, job: Job) -> Iterator[None]:
    while not lock.acquire(timeout=0.05):
        job.check()
    try:
        yield
    finally:
        lock.release()
