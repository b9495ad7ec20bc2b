"""What an answer earns, and what a session adds up to."""

import math
from collections import Counter
from typing import NamedTuple

import numpy as np

from engine.base.arrays import Bools, Floats
from engine.cards.combos import unblocked
from engine.cards.deck import parse_cards
from engine.ranges.cells import cell_sums
from engine.training.question import MIXED, Question

Answer = int | float | Bools  # a choice's number, an estimate from 0 to 1, or the 169 cells as painted
PASS = 0.6  # of a painted range's score


class Marked(NamedTuple):
    right: bool
    loss: float | None = None  # in the question's unit; None where it has no EVs


def mark(question: Question, answer: Answer) -> Marked:
    if isinstance(answer, np.ndarray):
        return Marked(painting_score(question, answer) >= PASS)
    if question.form == "estimate":
        return Marked(abs(points_off(question, answer)) <= round(100 * question.leeway))
    chosen = question.choices[int(answer)]
    if chosen.ev is None or question.overruled:
        return Marked(chosen.right)
    best = max(choice.ev or 0 for choice in question.choices if choice.right)
    return Marked(chosen.right, 0.0 if chosen.right else max(best - chosen.ev, 0.0))


def points_off(question: Question, estimate: float) -> int:
    return round(100 * estimate) - round(100 * question.figure)


def painting_score(question: Question, cells: Bools) -> float:
    """The overlap with the model's range: 0 for any two cards, 1 for the best that whole cells can do."""
    live = unblocked(parse_cards(f"{question.scene.cards} {question.scene.board}"))
    sizes, model = cell_sums(live), cell_sums(question.grid.weights * live)
    model = model / (model.sum() or 1)

    def overlap(painted: Bools | Floats) -> float:
        return float(np.minimum(model, painted * sizes / ((painted * sizes).sum() or 1)).sum())

    ranks = np.argsort(np.argsort(-model / np.maximum(sizes, 1)))
    best, naive = max(overlap(ranks < count) for count in range(1, 170)), overlap(np.ones(169))
    if best - naive < 0.01:
        return min(overlap(cells) / (best or 1), 1.0)
    return float(np.clip((overlap(cells) - naive) / (best - naive), 0, 1))


class Tally:
    """A mixed hand has no wrong action, so how often each is taken can be judged only over many."""

    def __init__(self) -> None:
        self.answers = self.right = self.mixed = 0
        self.lost: dict[str, float] = {}  # by unit
        self.misses: list[tuple[int, Question, Answer]] = []  # with their numbers
        self._taken = Counter[str]()
        self._expected: dict[str, tuple[float, float]] = {}  # by action: the mean count and its variance

    def add(self, question: Question, answer: Answer, earned: Marked) -> None:
        self.answers += 1
        self.right += earned.right
        self.add_loss(question, earned)
        if not earned.right:
            self.misses.append((self.answers, question, answer))
        chances: dict[str, float] = {}
        for choice in question.choices:
            chances[choice.do] = chances.get(choice.do, 0) + (choice.frequency or 0)
        if sum(chance >= MIXED for chance in chances.values()) > 1:
            self.mixed += 1
            self._taken[question.choices[int(answer)].do] += 1
            for do, chance in chances.items():
                mean, variance = self._expected.get(do, (0, 0))
                self._expected[do] = mean + chance, variance + max(chance * (1 - chance), 0)

    def add_loss(self, question: Question, earned: Marked) -> None:
        if earned.loss:
            self.lost[question.unit] = self.lost.get(question.unit, 0) + earned.loss

    def overplayed(self) -> tuple[str, float, float] | None:
        """An action taken two standard errors too often with mixed hands: its share, and the right one."""

        def excess(do: str) -> float:
            mean, variance = self._expected[do]
            return (self._taken[do] - mean) / math.sqrt(variance + 0.25)

        do = max(self._expected, key=excess)
        shares = self._taken[do] / self.mixed, self._expected[do][0] / self.mixed
        return (do, *shares) if excess(do) >= 2 else None
