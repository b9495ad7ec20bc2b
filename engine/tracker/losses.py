"""Where the EV goes: what a player's mistakes lose for 100 hands dealt, in all and by group."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from engine.base.arrays import Floats, Ints
from engine.histories.played_hand import POSITIONS
from engine.table.betting import STREETS
from engine.tracker.facts import ACTIONS
from engine.tracker.grades import AFTER_THE_FLOP, BEFORE_THE_FLOP, DECISION, POT_KINDS, Example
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
        # As bytes, since NumPy would copy field by field.
        self._decisions = np.concatenate([each.view(np.uint8) for each in sample.fair]).view(DECISION)
        self._wrong = np.flatnonzero(self._decisions["grade"] >= MISTAKE)

    @cached_property
    def total(self) -> Loss:
        return self._loss("", "", len(self._decisions), self._wrong)

    def grouped(self, by: str) -> list[Loss]:
        decisions, ledger = self._decisions, self._sample.selection.ledger
        if by == "position":
            groups = ledger.seats["position"][ledger.first_seats[decisions["hand"]] + decisions["seat"]]
        elif by == "street":
            groups = STREET_OF[decisions["situation"]]
        else:
            groups = decisions["pot" if by == "pot" else "did"]
        return [
            self._loss(by, GROUPS[by][at], count, self._wrong[groups[self._wrong] == at])
            for at, count in enumerate(np.bincount(groups).tolist())
            if count
        ]

    def _loss(self, by: str, name: str, count: int, rows: Ints) -> Loss:
        sample, wrong = self._sample, self._decisions[rows]
        lost, is_later = lost_by(wrong), STREET_OF[wrong["situation"]] > 0
        rates = 100 * lost / np.where(is_later, self.hands[AFTER_THE_FLOP], self.hands[BEFORE_THE_FLOP])
        return Loss(
            *(by, name, count, len(wrong), float(rates.sum()), float(np.linalg.norm(rates))),
            *sample.trend(AFTER_THE_FLOP if is_later.any() else BEFORE_THE_FLOP, wrong, lost),
            sample.by_combo(wrong, lost),
            sample.examples(wrong, lost),
        )
