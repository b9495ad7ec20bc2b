"""Grading a player's whole library with the review's own grading, and keeping what the leaks need of it."""

import contextlib
import os
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

import numpy as np

from engine.base.arrays import Bools, Floats, Ints
from engine.base.errors import InputError
from engine.base.jobs import CORES, Job, limit_threads
from engine.histories.library import Library
from engine.histories.played_hand import PlayedHand
from engine.histories.processes import in_own_process, warm_in_order
from engine.opponents.pool.betting import SIZES
from engine.opponents.pool.reading import Reading, Replay
from engine.opponents.population.files import PROFESSIONALS, SHIPPED, load_pool
from engine.opponents.population.model import KIND_OF, RAISE
from engine.ranges.marks import Mark, marks_on
from engine.review.grading import VERSION, Graded, grade
from engine.review.ranges import spots_of
from engine.review.setting import Settings
from engine.tracker.facts import ACTIONS, Row
from engine.tracker.filters import GRADES, SelectedHands
from engine.tracker.ledger import Ledger, Rows
from engine.tracker.situations import situation_of

STAMP = 1
# Amounts are in big blinds. `costs`, `uncertainties` and `strong` are by kind of action (fold; check or call;
# bet or raise): what its best option loses, how wrong that may be, and how often a strong player takes it.
# `sizing` is what the size of a bet lost beyond a strong player's sizes.
DECISION = np.dtype(
    [("hand", "<i4"), ("loss", "<f4"), ("costs", "<f4", 3), ("uncertainties", "<f4", 3), ("strong", "<f4", 3),
     ("sizing", "<f4"), ("turn", "<i2"), ("seat", "i1"), ("situation", "i1"), ("did", "i1"), ("best", "i1"),
     ("grade", "i1"), ("holding", "i1"), ("oversized", "?")]
)  # fmt: skip
HOLDINGS = {
    "two pair or better": Mark(Mark.OVERPAIR - 1),
    "top pair or an overpair": Mark.OVERPAIR | Mark.TOP_PAIR,
    "lesser pairs": Mark.MIDDLE_PAIR | Mark.WEAK_PAIR,
    "draws": Mark.DRAW,
    "no pair and no draw": Mark.ACE_HIGH | Mark.NOTHING,
}
_BATCH = 40  # Hands to a transaction: about half a second's work.
_FEW = 2 * _BATCH  # Hands that are graded before a process could start.
_MOST_PROCESSES = 4  # Each takes about 250 MB.

Seat = tuple[int, int]  # A hand's id, and a seat in it.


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
    graded: Ints  # [seat graded, (hand's id less one, seat)]. A walk is graded, and has no decision.
    decisions: Rows

    def done(self, ledger: Ledger) -> Bools:
        """[seat]"""
        done, (hands, seats) = np.zeros(len(ledger.seats), bool), self.graded.T
        known = hands < len(ledger.hands)
        done[ledger.first_seats[hands[known]] + seats[known]] = True
        return done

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


def stamp_of(population: str) -> int:
    """It changes with anything that outdates a grade: the method, the pool, or the strong players."""
    names = (population, PROFESSIONALS) if population else SHIPPED
    return zlib.crc32(repr((STAMP, VERSION, *(load_pool(name).checksum for name in names))).encode())


def read_grades(library: Library, population: str, known: Grades | None = None) -> Grades:
    """Only what is newer than `known` is read."""
    stamp, revision = stamp_of(population), library.revision
    if not known or (known.stamp, known.revision) != (stamp, revision):
        known = Grades(stamp, revision, 0, np.zeros((0, 2), np.int64), np.zeros(0, DECISION))
    query = "SELECT id, hand - 1, seat, decisions FROM grades WHERE id > ? AND +population = ? AND stamp = ?"
    rows = library.database.execute(f"{query} ORDER BY id", (known.last, population, stamp))
    last, graded, decisions = known.last, [known.graded], [known.decisions]
    while some := rows.fetchmany(5000):
        ids, hands, seats, blobs = zip(*some, strict=True)
        last = ids[-1]
        graded.append(np.column_stack([hands, seats]))
        decisions.append(np.frombuffer(b"".join(blobs), DECISION))
    if last == known.last:
        return known
    return Grades(stamp, revision, last, np.concatenate(graded), np.concatenate(decisions))


def forget_grades(library: Library, population: str) -> None:
    with library.writing() as database:
        database.execute("DELETE FROM grades WHERE population = ?", (population,))
        database.execute("UPDATE edition SET number = number + 1")


def gradable(selection: SelectedHands) -> Ints:
    """The selected seats whose cards were known from the deal. Those seen at showdown are a biased sample."""
    return np.asarray(selection.seats[selection.of_seats("face_up")])


def ungraded(selection: SelectedHands, grades: Grades) -> Ints:
    """[seat, (hand's id, seat)], newest first."""
    ledger, rows = selection.ledger, gradable(selection)[::-1]
    rows = rows[~grades.done(ledger)[rows]]
    hands = ledger.seats["hand"][rows]
    return np.column_stack([hands + 1, rows - ledger.first_seats[hands]])


def grade_seats(path: Path, population: str, seats: Ints, job: Job) -> None:
    """Grades are kept as they are made, so work that is stopped is taken up where it was left."""
    if len(seats) <= _FEW:
        _grade_seats(path, population, seats, 1, job)
    else:
        in_own_process(partial(_grade_in_the_background, path, population, seats), job)


def _grade_in_the_background(path: Path, population: str, seats: Ints, job: Job) -> None:
    limit_threads(1)
    if hasattr(os, "nice"):
        os.nice(10)  # The window, and the poker client beside it, come first.
    _grade_seats(path, population, seats, min(CORES, _MOST_PROCESSES), job)


def _grade_seats(path: Path, population: str, seats: Ints, processes: int, job: Job) -> None:
    work = partial(_grade_batch, path, population)
    _settings.cache_clear()
    batches = (seats[start : start + _BATCH].tolist() for start in range(0, len(seats), _BATCH))
    with contextlib.closing(warm_in_order(work, batches, processes)) as counts:
        for done in accumulate(counts):
            job.progress(done / len(seats))


@lru_cache(maxsize=1)
def _settings(path: Path, population: str) -> Settings:
    return Settings(population)


def _grade_batch(path: Path, population: str, seats: Sequence[Seat]) -> int:
    job, settings, stamp = Job(), _settings(path, population), stamp_of(population)
    with Library.open(path) as library:
        revision, rows = library.revision, []
        for (number, seat), hand in zip(seats, library.fetch([number for number, _ in seats]), strict=True):
            decisions = np.array(_decisions(hand, number, seat, settings, library, job), DECISION)
            rows.append((number, seat, population, stamp, decisions.tobytes()))
        with library.writing() as database:
            if library.revision == revision:
                database.executemany("INSERT OR REPLACE INTO grades VALUES (NULL, ?, ?, ?, ?, ?)", rows)
    return len(seats)


def _decisions(
    hand: PlayedHand, number: int, seat: int, settings: Settings, library: Library, job: Job
) -> list[Row]:
    if not any(action.seat == seat for action in hand.actions):
        return []
    replay = Replay(hand)
    strong = Reading(replay, load_pool(PROFESSIONALS))
    try:
        spots = spots_of(hand, seat, settings.of(hand, library, job, seat), replay)
        return [_row(grade(spot, job), number, strong) for spot in spots if spot.played]
    except InputError:  # Review says why; a hand that it cannot grade must not hold up the rest.
        return []


def _row(graded: Graded, number: int, strong: Reading) -> Row:
    spot, answer = graded.spot, graded.answer
    blind = graded.chip_worth * spot.hand.big_blind
    assert answer.played and graded.grade
    played, chances = answer[answer.played], strong.chances(spot.turn)[:, spot.combo]
    by_kind = np.append(chances[:RAISE], chances[RAISE:].sum())
    costs, uncertainties, often = np.zeros((3, 3))
    ground = graded.best_play or answer
    for option in sorted(ground.options, key=lambda option: -graded.loss_of(option.name)):
        kind = KIND_OF[option.do]
        costs[kind] = graded.loss_of(option.name) / blind
        uncertainties[kind] = ground.uncertainty(option) / blind
        often[kind] = 1e-6 + (by_kind[kind] if option.frequency is None else often[kind] + option.frequency)
    sizing, oversized = _sizing(graded, chances[RAISE:])
    marks = int(marks_on(np.array([spot.board]))[0, spot.combo]) if spot.board else 0
    holding = next((at for at, held in enumerate(HOLDINGS.values()) if marks & held), -1)
    return (
        number - 1, graded.loss / blind, costs, uncertainties, often / often.sum(),
        sizing / blind, spot.turn, spot.seat, situation_of(spot.hand, spot.turn), ACTIONS.index(played.do),
        ACTIONS.index(graded.advised.do), GRADES.index(graded.grade), holding, oversized,
    )  # fmt: skip


def _sizing(graded: Graded, sizes: Floats) -> tuple[float, bool]:
    """What the size lost beside the strong players', each at the nearest option; and if it was larger."""
    table, answer = graded.spot.table, graded.answer
    bets = {option.name: (option.to, option.ev) for option in answer.options if option.to is not None}
    if answer.played not in bets or len(bets) < 2:
        return 0.0, False
    totals, evs = np.array(list(bets.values())).T
    pot = table.in_play + table.to_call
    shares = (np.minimum(totals, table.covering_to) - table.level).clip(1e-9) / pot
    nearest = abs(np.log(shares[:, None] / SIZES)).argmin(axis=0)
    to, ev = bets[answer.played]
    usual_to, usual_ev = (np.average(each[nearest], weights=sizes + 1e-9) for each in (totals, evs))
    return float(usual_ev - ev), bool(to > usual_to)
