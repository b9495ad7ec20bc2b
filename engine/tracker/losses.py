"""Where the EV goes: what a player's mistakes lose for 100 hands dealt, in all and by group."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from engine.base.arrays import Floats, Ints
from engine.histories.played_hand import POSITIONS
from engine.table.betting import STREETS
from engine.tracker.facts import ACTIONS
from engine.tracker.grades import AFTER_THE_FLOP, BEFORE_THE_FLOP, DECISION, POT_KINDS, Example
from engine.tracker.ledger import Rows
from engine.tracker.sample import MISTAKE, STREET_OF, Sample, Span, lost_by

GROUPS: dict[str, tuple[str, ...]] = {
    "street": tuple(STREETS),
    "position": POSITIONS,
    "pot": POT_KINDS,
    "action": ACTIONS,
}


class Loss(NamedTuple):
    """As a `Leak`'s, the cost is in big blinds for 100 hands dealt, so the groups add up to the whole."""

    by: str
    name: str
    decisions: int
    mistakes: int
    cost: float
    error: float
    trend: str
    spans: tuple[Span, ...]
    by_combo: Floats
    examples: tuple[Example, ...]


class Losses:
    """While grading goes on, each part of a hand is a rate over the hands in which that part is graded."""

    def __init__(self, sample: Sample) -> None:
        self._sample, self.hands = sample, (sample.hands(BEFORE_THE_FLOP), sample.hands(AFTER_THE_FLOP))
        wrong = [each.compress(each["grade"] >= MISTAKE) for each in sample.fair]
        # As bytes, since NumPy would copy field by field.
        self._wrong = np.concatenate([each.view(np.uint8) for each in wrong]).view(DECISION)

    @cached_property
    def total(self) -> Loss:
        return self._loss("", "", sum(map(len, self._sample.fair)), self._wrong)

    def grouped(self, by: str) -> list[Loss]:
        counts = sum(
            np.bincount(self._groups(by, each), minlength=len(GROUPS[by])) for each in self._sample.fair
        )
        groups = self._groups(by, self._wrong)
        return [
            self._loss(by, name, count, self._wrong.compress(groups == at))
            for at, (name, count) in enumerate(zip(GROUPS[by], np.asarray(counts).tolist(), strict=True))
            if count
        ]

    def _groups(self, by: str, decisions: Rows) -> Ints:
        if by == "position":
            selection = self._sample.selection
            return np.asarray(selection.ledger.seats["position"][selection.own[decisions["hand"]]])
        return np.asarray(
            STREET_OF[decisions["situation"]]
            if by == "street"
            else decisions["pot" if by == "pot" else "did"]
        )

    def _loss(self, by: str, name: str, count: int, wrong: Rows) -> Loss:
        sample, lost, is_later = self._sample, lost_by(wrong), STREET_OF[wrong["situation"]] > 0
        rates = 100 * lost / np.where(is_later, self.hands[AFTER_THE_FLOP], self.hands[BEFORE_THE_FLOP])
        return Loss(
            *(by, name, count, len(wrong), float(rates.sum()), float(np.linalg.norm(rates))),
            *sample.trend(AFTER_THE_FLOP if is_later.any() else BEFORE_THE_FLOP, wrong, lost),
            sample.by_combo(wrong, lost),
            sample.examples(wrong, lost),
        )
