"""What an answer earns, and what a sitting adds up to."""

import math
from collections import Counter
from typing import NamedTuple

import numpy as np

from engine.base.arrays import Bools, Floats
from engine.cards.combos import unblocked
from engine.cards.deck import parse_cards
from engine.ranges.cells import cell_sums
from engine.text.formats import number
from engine.training.question import MIXED, Question, Reply

Answer = int | float | Bools  # a choice's number, an estimate from 0 to 1, or the 169 cells as painted
PASS = 0.6  # of a painted range's score
_FEW_MIXED = 10


class Marked(NamedTuple):
    right: bool
    verdict: str
    loss: float | None = None  # in the question's unit; None where it has no EVs


def mark(question: Question, answer: Answer) -> Marked:
    if isinstance(answer, np.ndarray):
        score = painting_score(question, answer)
        return Marked(score >= PASS, f"{'Good' if score >= PASS else 'Off'}: your range scores {score:.0%}.")
    if question.form == "estimate":
        off = round(100 * answer) - round(100 * question.figure)
        right = abs(off) <= round(100 * question.leeway)
        miss = f", so you were {abs(off)} {'over' if off > 0 else 'under'}" * bool(off)
        return Marked(right, f"{'Right' if right else 'Off'}. It is {question.figure:.0%}{miss}.")
    return _mark_choice(question, question.choices[int(answer)])


def _mark_choice(question: Question, chosen: Reply) -> Marked:
    right = [choice for choice in question.choices if choice.right]
    usual = max(right, key=lambda choice: (choice.frequency or 0, choice.ev or 0))
    if chosen.right:
        mixed = MIXED <= (chosen.frequency or 0) <= 1 - MIXED
        verdict = (
            f"Right. This hand mixes: {chosen.do} {chosen.frequency or 0:.0%} of the time."
            if mixed
            else "Right."
        )
        if chosen is not usual and not mixed:
            verdict = f"Close enough. {usual.label} is about as good."
        return Marked(True, verdict, None if chosen.ev is None else 0.0)
    better = usual.label[0].lower() + usual.label[1:]
    if chosen.ev is None:
        return Marked(False, f"Not this time: {better}.")
    loss = max(choice.ev or 0 for choice in right) - chosen.ev
    return Marked(False, f"{chosen.label} gives up {ev_words(loss, question)}: {better} is better.", loss)


def ev_words(value: float, question: Question, *, signed: bool = False, unit: bool = True) -> str:
    """To about a hundredth of the pot."""
    pot = question.scene.in_play * (question.blind_worth or 1)
    places = min(4, max(0, 2 - math.floor(math.log10(max(pot, 1e-3)))))
    return f"{number(value, places, signed=signed, trim=False)} {question.unit * unit}".strip()


def solution(question: Question) -> str:
    """The answer, for a page on which none was given."""
    if question.form != "act":
        return f"{question.figure:.0%}." if question.form == "estimate" else "The range on the grid."
    return " or ".join(choice.label for choice in question.choices if choice.right) + "."


def choice_figures(choice: Reply, question: Question) -> tuple[str, str]:
    """How often it is played, and its EV."""
    often = "" if choice.frequency is None else f"{choice.frequency:.0%}"
    return often, "" if choice.ev is None else ev_words(choice.ev, question, signed=True, unit=False)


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


class Sitting:
    """A mixed hand has no wrong action, so how often each is taken can be judged only over many."""

    def __init__(self) -> None:
        self.answers = self.right = self.mixed = 0
        self.lost: dict[str, float] = {}  # by unit
        self.misses: list[str] = []
        self._taken = Counter[str]()
        self._expected: dict[str, tuple[float, float]] = {}  # by action: the mean count and its variance

    def add(self, question: Question, answer: Answer, earned: Marked) -> None:
        self.answers += 1
        self.right += earned.right
        self.add_loss(question, earned)
        if not earned.right:
            board = f" on {question.scene.board}" * bool(question.scene.board)
            self.misses.append(f"{self.answers}. {question.scene.cards}{board}. {earned.verdict}")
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

    @property
    def score(self) -> str:
        lost = " and ".join(
            f"{number(loss, 2 if loss < 10 else 0)} {unit}" for unit, loss in self.lost.items()
        )
        return f"{self.right} of {self.answers} right{f', {lost} given up' * bool(lost)}." * bool(
            self.answers
        )

    @property
    def frequencies(self) -> str:
        if self.mixed < _FEW_MIXED:
            return ""

        def surprise(do: str) -> float:
            mean, variance = self._expected[do]
            return (self._taken[do] - mean) / math.sqrt(variance + 0.25)

        do = max(self._expected, key=surprise)
        if surprise(do) < 2:
            return f"Over {self.mixed} mixed hands, your frequencies fit."
        yours, theirs = self._taken[do] / self.mixed, self._expected[do][0] / self.mixed
        return f"Over {self.mixed} mixed hands you {do} too often: {yours:.0%}, against {theirs:.0%}."
