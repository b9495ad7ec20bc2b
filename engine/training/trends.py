"""How often one kind of spot goes right: in drills, and in the user's real hands before and since."""

import math
from collections.abc import Collection, Sequence

import numpy as np

from engine.base.jobs import Job
from engine.scenario.settings.leanings import GradedBy

LEAST, _MOST_POINTS = 10, 20  # decisions in a point, and points in a plot


def real_marks(situations: Collection[int], began: float, by: GradedBy, job: Job) -> tuple[list[bool], int]:
    """Whether each real decision was right, and how many came before the time `began`."""
    from engine.training.own import MISTAKE, own_decisions  # Loads numba.

    decisions, hands = own_decisions(by, job)
    here = np.isin(decisions["situation"], list(situations))
    return (decisions["grade"][here] < MISTAKE).tolist(), int((hands["time"][here] < began).sum())


def runs(marks: Sequence[bool]) -> tuple[list[int], list[float]]:
    """The decisions so far at the end of each run of them, and the share that was right in it."""
    count = max(1, min(_MOST_POINTS, len(marks) // LEAST))
    parts = np.array_split(np.array(marks, float), count) if marks else []
    return np.cumsum([len(run) for run in parts], dtype=int).tolist(), [float(run.mean()) for run in parts]


def is_beyond_luck(before: Sequence[bool], after: Sequence[bool]) -> bool:
    """A two-proportion z-test, at two standard errors."""
    first, second, overall = (sum(marks) / len(marks) for marks in (before, after, [*before, *after]))
    return abs(second - first) > 2 * math.sqrt(overall * (1 - overall) * (1 / len(before) + 1 / len(after)))
