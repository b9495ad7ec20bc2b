"""How often one kind of spot goes right: in drills, and in the user's real hands before and since."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from engine.base.jobs import Job
from engine.training.kinds import KINDS
from engine.training.progress import Progress

_LEAST, _MOST_POINTS = 10, 20  # decisions in a point, and points in a plot


class Trend(NamedTuple):
    counts: list[int]  # decisions so far, at the end of each run of them
    shares: list[float]  # right, in that run
    words: str
    began: int | None = None  # real decisions before the first drill


class Trends(NamedTuple):
    drilled: Trend
    played: Trend


def trends(kind: str, population: str, job: Job) -> Trends:
    answers = Progress().history(kind)
    marks = [right for _, right in answers]
    half = len(marks) // 2
    words = f"{kind}: {sum(marks)} of {len(marks)} right."
    if half >= _LEAST:
        words = f"{kind}: " + _change(marks[:half], marks[half:], "in your earlier answers", "in the later")
    return Trends(Trend(*_runs(marks), words), _in_real_hands(kind, answers[0][0], population, job))


def _in_real_hands(kind: str, began: float, population: str, job: Job) -> Trend:
    if kind not in KINDS:
        return Trend([], [], "Real hands are not sorted into this kind.")
    from engine.training.own import MISTAKE, own_decisions  # Loads numba.

    decisions, hands = own_decisions(population, job)
    here = np.isin(decisions["situation"], list(KINDS[kind]))
    marks = (decisions["grade"][here] < MISTAKE).tolist()
    if not marks:
        return Trend([], [], "None of your graded hands has this spot. Import hands, and open Results.")
    before = int((hands["time"][here] < began).sum())
    if min(before, len(marks) - before) >= _LEAST:
        words = _change(marks[:before], marks[before:], "before your first drill", "since")
    else:
        since = f"{len(marks) - before:,} of them since your first drill"
        words = f"{sum(marks) / len(marks):.0%} right in {len(marks):,} decisions, {since}."
    (early, then), (late, now) = _runs(marks[:before]), _runs(marks[before:])
    return Trend(
        [*early, *(before + count for count in late)], [*then, *now], f"In real hands: {words}", before
    )


def _runs(marks: Sequence[bool]) -> tuple[list[int], list[float]]:
    runs = (
        np.array_split(np.array(marks, float), max(1, min(_MOST_POINTS, len(marks) // _LEAST)))
        if marks
        else []
    )
    return np.cumsum([len(run) for run in runs], dtype=int).tolist(), [float(run.mean()) for run in runs]


def _change(before: Sequence[bool], after: Sequence[bool], then: str, now: str) -> str:
    first, second, overall = (sum(marks) / len(marks) for marks in (before, after, [*before, *after]))
    error = math.sqrt(overall * (1 - overall) * (1 / len(before) + 1 / len(after)))
    sure = "That could be luck." if abs(second - first) <= 2 * error else "That is more than luck."
    return f"{first:.0%} right {then}, and {second:.0%} {now}. {sure}"
