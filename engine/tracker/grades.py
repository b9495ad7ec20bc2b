"""Grading a player's whole library with the review's own grading, and keeping what the leaks need of it.

Each seat is graded in two parts, since decisions before the flop take a small share of the time.
"""

import contextlib
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from engine.base.arrays import Bools, Floats, Ints
from engine.base.errors import InputError
from engine.base.jobs import CORES, Job, limit_threads
from engine.histories.library import Library
from engine.histories.played_hand import PlayedHand
from engine.histories.processes import in_own_process, lower_priority, warm_in_order
from engine.opponents.population.files import PROFESSIONALS, SHIPPED, load_pool
from engine.opponents.population.model import KIND_OF, RAISE
from engine.ranges.marks import holdings_on
from engine.review.grading import VERSION, Graded, grade
from engine.review.ranges import spots_of
from engine.review.setting import Settings
from engine.scenario.settings.leanings import GradedBy, Standard
from engine.table.betting import FLOP, PREFLOP, RIVER, TURN
from engine.tracker.facts import ACTIONS, Row, chances_by_turn
from engine.tracker.filters import GRADES, SelectedHands
from engine.tracker.ledger import Ledger, Rows
from engine.tracker.situations import situation_of

STAMP = 3
# Amounts are in big blinds. `costs`, `uncertainties` and `strong` are by kind of action (fold; check or call;
# bet or raise): what its best option loses, how wrong that may be, and how often best play takes it.
# `sizing` is what the size of a bet lost beyond best play's sizes. Multiway, strong players stand in for it.
# `chances` are the statistics' bits, `pot` is a place in `POT_KINDS`, and `free` says that a check was legal.
DECISION = np.dtype(
    [("hand", "<i4"), ("loss", "<f4"), ("costs", "<f4", 3), ("uncertainties", "<f4", 3), ("strong", "<f4", 3),
     ("sizing", "<f4"), ("turn", "<i2"), ("seat", "i1"), ("situation", "i1"), ("did", "i1"), ("best", "i1"),
     ("grade", "i1"), ("holding", "i1"), ("oversized", "?"), ("chances", "<u4"), ("pot", "i1"),
     ("free", "?")]
)  # fmt: skip
POT_KINDS = ("unraised", "single-raised", "3-bet", "4-bet", "multiway")  # As the pot stood at the decision.
BEFORE_THE_FLOP, AFTER_THE_FLOP = range(2)
_STREETS = (PREFLOP,), (FLOP, TURN, RIVER)  # of each part
_EFFORT = np.array([1, 10])  # of each part, roughly
_BATCH = 60  # Effort to a transaction: a second or two of work.
_FEW = 200  # This much is done before a process could start.
_RUN = 250  # Hands, within which the biggest pots come first.
_MOST_PROCESSES = 4  # Each takes about 250 MB.

Part = tuple[int, int, int]  # A hand's id, a seat in it, and which part of its decisions.


class Example(NamedTuple):
    hand: int  # Its id in the library.
    seat: int
    turn: int
    loss: float  # In big blinds.
    better: str = ""  # What was best to do.


@dataclass(frozen=True, eq=False)
class Grades:
    """All that one model has graded, in the order of the work."""

    stamp: int
    revision: int
    last: int  # The newest row read.
    graded: Ints  # [part graded, (hand's id less one, seat, part)]. A walk is graded, and has no decision.
    decisions: Rows

    def done(self, ledger: Ledger) -> Bools:
        """[part, seat]"""
        return _done(self, ledger)

    def worst(self, ledger: Ledger) -> Ints:
        """[seat]: an index in `GRADES`, or -1."""
        worst = np.full(len(ledger.seats), -1, np.int8)
        known = self.decisions["hand"] < len(ledger.hands)
        rows = ledger.first_seats[self.decisions["hand"][known]] + self.decisions["seat"][known]
        np.maximum.at(worst, rows, self.decisions["grade"][known])
        return worst

    def of(self, selection: SelectedHands) -> Rows:
        """The player's decisions in the selected hands, oldest first."""
        ledger, hands = selection.ledger, self.decisions["hand"]
        places = np.full(max(len(ledger.hands), hands.max(initial=0) + 1), -1)
        places[selection.hands] = np.arange(len(selection.hands))
        rows = np.flatnonzero(places[hands] >= 0)
        rows = rows[(selection.own - ledger.first_seats)[hands[rows]] == self.decisions["seat"][rows]]
        return np.asarray(self.decisions.take(rows[np.argsort(places[hands[rows]], kind="stable")]))


@lru_cache(maxsize=1)  # Every filter asks.
def _done(grades: Grades, ledger: Ledger) -> Bools:
    done, (hands, seats, parts) = np.zeros((2, len(ledger.seats)), bool), grades.graded.T
    done[AFTER_THE_FLOP] = ledger.seats["actions"] >> len(ACTIONS) == 0
    known = hands < len(ledger.hands)
    done[parts[known], ledger.first_seats[hands[known]] + seats[known]] = True
    return done


def is_fair(hands: Ints, done: Bools, part: int) -> Bools:
    """Which of these hands are graded and a fair sample. The big pots of an unfinished run are not."""
    if part == BEFORE_THE_FLOP or done.all():
        return done
    return ~np.isin(hands // _RUN, hands[~done] // _RUN)


def stamp_of(by: GradedBy) -> int:
    """It changes with anything that outdates a grade: the method, the pool, or the strong players."""
    names = (by.population, PROFESSIONALS) if by.population else SHIPPED
    return zlib.crc32(repr((STAMP, VERSION, by, *(load_pool(name).checksum for name in names))).encode())


def _keys(by: GradedBy) -> list[str]:
    """What the rows of each part are filed under. No population has a slash in its name."""
    return [f"{by.population}/{by.standard}/{part}" for part in (BEFORE_THE_FLOP, AFTER_THE_FLOP)]


def read_grades(library: Library, by: GradedBy, known: Grades | None = None) -> Grades:
    """Only what is newer than `known` is read."""
    stamp, revision = stamp_of(by), library.revision
    if not known or (known.stamp, known.revision) != (stamp, revision):
        known = Grades(stamp, revision, 0, np.zeros((0, 3), np.int64), np.zeros(0, DECISION))
    rows = library.database.execute(
        "SELECT id, hand - 1, seat, population = ?2, decisions FROM grades "
        "WHERE id > ?3 AND +population IN (?1, ?2) AND stamp = ?4 ORDER BY id",
        (*_keys(by), known.last, stamp),
    )
    last, graded, decisions = known.last, [known.graded], [known.decisions]
    while some := rows.fetchmany(5000):
        ids, *columns, blobs = zip(*some, strict=True)
        last = ids[-1]
        graded.append(np.column_stack(columns))
        decisions.append(np.frombuffer(b"".join(blobs), DECISION))
    if last == known.last:
        return known
    return Grades(stamp, revision, last, np.concatenate(graded), np.concatenate(decisions))


def forget_grades(library: Library, by: GradedBy) -> None:
    with library.writing() as database:
        database.execute("DELETE FROM grades WHERE population IN (?, ?)", _keys(by))
        database.execute("UPDATE edition SET number = number + 1")


def gradable(selection: SelectedHands) -> Ints:
    """The selected seats whose cards were known from the deal. Those seen at showdown are a biased sample."""
    return np.asarray(selection.seats[selection.of_seats("face_up")])


def ungraded(selection: SelectedHands, grades: Grades, newest: int | None = None) -> Ints:
    """[to do, (hand's id, seat, part)], perhaps of only so many hands.

    It goes run by run, newest first. In each, what is before the flop comes first, then the biggest pots.
    """
    ledger, rows = selection.ledger, gradable(selection)[::-1]
    done = grades.done(ledger)
    rows = rows[~done[:, rows].all(axis=0)][:newest]
    before, after = (rows[~each[rows]] for each in done)
    rows = np.append(
        before, after[np.argsort(-ledger.hands["pot"][ledger.seats["hand"][after]], kind="stable")]
    )
    hands = ledger.seats["hand"][rows]
    parts = np.column_stack(
        [hands + 1, rows - ledger.first_seats[hands], np.arange(len(rows)) >= len(before)]
    )
    return parts[np.argsort(-(hands // _RUN), kind="stable")]


def grade_parts(path: Path, by: GradedBy, parts: Ints, job: Job) -> None:
    """Grades are kept as they are made, so work that is stopped is taken up where it was left."""
    if _EFFORT[parts[:, 2]].sum() <= _FEW:
        _grade_parts(path, by, parts, 1, job)
    else:
        in_own_process(partial(_grade_in_the_background, path, by, parts), job)


def _grade_in_the_background(path: Path, by: GradedBy, parts: Ints, job: Job) -> None:
    limit_threads(1)
    lower_priority()  # The window, and the poker client beside it, come first.
    _grade_parts(path, by, parts, min(CORES, _MOST_PROCESSES), job)


def _grade_parts(path: Path, by: GradedBy, parts: Ints, processes: int, job: Job) -> None:
    work, effort = partial(_grade_batch, path, by), _EFFORT[parts[:, 2]].cumsum()
    _settings.cache_clear()
    ends = [*(np.flatnonzero(np.diff((effort - 1) // _BATCH)) + 1).tolist(), len(parts)]
    batches = (parts[start:end].tolist() for start, end in pairwise([0, *ends]))
    with contextlib.closing(warm_in_order(work, batches, processes)) as finished:
        for (revision, rows), end in zip(finished, ends, strict=True):
            # Opened anew each time, since a connection must not be carried into a fork.
            with Library.open(path) as library, library.writing() as database:
                if library.revision == revision:
                    database.executemany("INSERT OR REPLACE INTO grades VALUES (NULL, ?, ?, ?, ?, ?)", rows)
            job.progress(effort[end - 1] / effort[-1])


@lru_cache(maxsize=1)
def _settings(path: Path, population: str) -> Settings:
    return Settings(population)


def _grade_batch(path: Path, by: GradedBy, parts: Sequence[Part]) -> tuple[int, list[Row]]:
    """The library's revision, and the rows for the one process that writes."""
    stamp, keys, settings = stamp_of(by), _keys(by), _settings(path, by.population)
    with Library.open(path) as library:
        revision, rows = library.revision, []
        for part, hand in zip(parts, library.fetch([part[0] for part in parts]), strict=True):
            decisions = np.array(_decisions(hand, part, settings, by.standard, library), DECISION)
            rows.append((*part[:2], keys[part[2]], stamp, decisions.tobytes()))
    return revision, rows


def _decisions(
    hand: PlayedHand, part: Part, settings: Settings, standard: Standard, library: Library
) -> list[Row]:
    (number, seat, which), job = part, Job(repeatable=True)
    if not any(action.seat == seat for action in hand.actions):
        return []
    try:
        setting = settings.of(hand, library, job, seat)
        spots = spots_of(hand, seat, setting, streets=_STREETS[which])
        chances = chances_by_turn(hand)
        return [
            _row(grade(spot, job, standard), number, chances.get(spot.turn, 0))
            for spot in spots
            if spot.played
        ]
    except InputError:  # Review says why; a hand that it cannot grade must not hold up the rest.
        return []


def _row(graded: Graded, number: int, chances: int) -> Row:
    spot, answer = graded.spot, graded.answer
    blind = graded.chip_worth * spot.hand.big_blind
    assert answer.played and graded.grade
    ground, kinds = graded.best_play or answer, [KIND_OF[option.do] for option in answer.options]
    losses = np.array([graded.loss_of(option.name) for option in answer.options]) / blind
    costs, uncertainties = np.zeros((2, 3))
    for at in np.argsort(-losses):
        costs[kinds[at]] = losses[at]
        uncertainties[kinds[at]] = ground.uncertainty(ground.options[at]) / blind
    usual = _usual(graded) + 1e-4  # So that a kind of action that is never taken still has sizes.
    played, bets = answer[answer.played], np.equal(kinds, RAISE)
    sizing, oversized = 0.0, False
    if played.to is not None:
        totals = [option.to for option in answer.options if option.to is not None]
        sizing = graded.loss / blind - np.average(losses[bets], weights=usual[bets])
        oversized = played.to > np.average(totals, weights=usual[bets]) * (1 + 1e-9)
    holding = int(holdings_on(spot.board)[spot.combo]) if spot.board else -1
    raises = sum(move.aggressive and move.street == PREFLOP for move in spot.past)
    pot = POT_KINDS.index("multiway") if spot.board and len(spot.rivals) > 1 else min(raises, 3)
    return (
        number - 1, graded.loss / blind, costs, uncertainties, np.bincount(kinds, usual, 3) / usual.sum(),
        sizing, spot.turn, spot.seat, situation_of(spot.hand, spot.turn), ACTIONS.index(played.do),
        ACTIONS.index(graded.advised.do), GRADES.index(graded.grade), holding, oversized, chances, pot,
        "check" in spot.table.legal,
    )  # fmt: skip


def _usual(graded: Graded) -> Floats:
    """[option]: how often the user's chart takes it, or best play, or multiway the strong players."""
    if graded.charted is not None:
        return graded.charted
    if graded.best_play:
        return np.array([option.frequency for option in graded.best_play.options])
    return graded.spot.strong_plays[:, graded.spot.combo]
