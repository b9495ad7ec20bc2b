"""How the drills have gone, and what is due."""

import time
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from engine.base.jobs import Job
from engine.scenario.settings.leanings import GradedBy
from engine.text.drills.kinds import KINDS
from engine.training.progress import Progress
from engine.training.trends import LEAST, is_beyond_luck, real_marks, runs


class Trend(NamedTuple):
    counts: list[int]  # decisions so far, at the end of each run of them
    shares: list[float]  # right, in that run
    words: str
    began: int | None = None  # real decisions before the first drill


class Trends(NamedTuple):
    drilled: Trend
    played: Trend


def trends(kind: str, by: GradedBy, job: Job) -> Trends:
    answers = Progress().history(kind)
    marks = [right for _, right in answers]
    half = len(marks) // 2
    words = f"{kind}: {sum(marks)} of {len(marks)} right."
    if half >= LEAST:
        words = f"{kind}: " + _change(marks[:half], marks[half:], "in your earlier answers", "in the later")
    return Trends(Trend(*runs(marks), words), _in_real_hands(kind, answers[0][0], by, job))


def _in_real_hands(kind: str, began: float, by: GradedBy, job: Job) -> Trend:
    if kind not in KINDS:
        return Trend([], [], "Real hands are not sorted into this kind.")
    marks, before = real_marks(KINDS[kind], began, by, job)
    if not marks:
        return Trend([], [], "None of your graded hands has this spot. Import hands, and open Results.")
    if min(before, len(marks) - before) >= LEAST:
        words = _change(marks[:before], marks[before:], "before your first drill", "since")
    else:
        since = f"{len(marks) - before:,} of them since your first drill"
        words = f"{sum(marks) / len(marks):.0%} right in {len(marks):,} decisions, {since}."
    (early, then), (late, now) = runs(marks[:before]), runs(marks[before:])
    return Trend(
        [*early, *(before + count for count in late)], [*then, *now], f"In real hands: {words}", before
    )


def _change(before: Sequence[bool], after: Sequence[bool], then: str, now: str) -> str:
    sure = "That is more than luck." if is_beyond_luck(before, after) else "That could be luck."
    return f"{np.mean(before):.0%} right {then}, and {np.mean(after):.0%} {now}. {sure}"


def due_words(count: int, later: float | None) -> str:
    if count:
        return f"{count:,} missed hand{' is' if count == 1 else 's are'} due."
    if later is None:
        return "Nothing is due. Hands that you miss come back here."
    minutes = max((later - time.time()) / 60, 1)
    unit, length = ("minute", 1) if minutes < 90 else ("hour", 60) if minutes < 2160 else ("day", 1440)
    size = round(minutes / length)
    return f"Nothing is due. The next comes back in {size} {unit}{'' if size == 1 else 's'}."
