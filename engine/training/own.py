"""The user's own graded decisions, as Results keeps them."""

from collections.abc import Collection
from functools import partial

import numpy as np

from engine.base.jobs import Job
from engine.histories.library import default_path
from engine.scenario.settings.leanings import GradedBy
from engine.tracker.books import Books
from engine.tracker.filters import GRADES, Filter
from engine.tracker.grades import DECISION, grade_parts, ungraded
from engine.tracker.leaks import Leak
from engine.tracker.ledger import Rows
from engine.training.spots import Decision, SpotSource, fresh_spots, own_spots, pool_spots

MISTAKE = GRADES.index("mistake")
_ENOUGH_MISTAKES, _GRADED_AT_ONCE = 20, 150


def own_decisions(by: GradedBy, job: Job, *, grading: bool = False) -> tuple[Rows, Rows]:
    """Oldest first, with each one's hand. `grading` grades the newest hands if few mistakes are known."""
    if not default_path().exists():
        return np.zeros(0, DECISION), np.zeros(0, [("time", int)])
    books = Books(default_path(), by)
    selection, grades = books.select(Filter(), job, with_study=True), books.grades(job)
    few = (grades.of(selection)["grade"] >= MISTAKE).sum() < _ENOUGH_MISTAKES
    if grading and few and len(parts := ungraded(selection, grades, _GRADED_AT_ONCE)):
        grade_parts(books.path, by, parts, job)
    decisions = books.grades(job).of(selection)
    return decisions, selection.ledger.hands[decisions["hand"]]


def mistakes(by: GradedBy, job: Job, random: np.random.Generator) -> SpotSource:
    """In a new order each time, in which the costlier tend to come first."""
    decisions, _ = own_decisions(by, job, grading=True)
    wrong = decisions[decisions["grade"] >= MISTAKE]
    order = np.argsort(random.exponential(size=len(wrong)) / np.sqrt(wrong["loss"].clip(0.01)))
    return partial(own_spots, by.population, _listed(wrong[order]))


def like_these(by: GradedBy, situations: Collection[int], job: Job, leak: Leak | None = None) -> SpotSource:
    """Fresh hands with the betting that the user really meets there, or failing that with the pool's."""
    decisions, _ = own_decisions(by, job)
    met = _listed(decisions[np.isin(decisions["situation"], list(situations))])
    examples = [(each.hand, each.turn) for each in leak.examples] if leak else []
    if not set(examples) <= set(met):  # The leak is another player's, or another pool's.
        met = examples
    if met:
        return partial(fresh_spots, by.population, met)
    return partial(pool_spots, by.population, range(4), situations=situations)


def _listed(decisions: Rows) -> list[Decision]:
    return list(zip((decisions["hand"] + 1).tolist(), decisions["turn"].tolist(), strict=True))
