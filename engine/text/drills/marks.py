"""What is said of an answer, and of a session's answers."""

import math

import numpy as np

from engine.text.formats import number
from engine.training.marking import Answer, Tally, mark, painting_score, points_off
from engine.training.question import MIXED, Question, Reply

_FEW_MIXED = 10


def verdict(question: Question, answer: Answer) -> str:
    right, loss = mark(question, answer)
    if isinstance(answer, np.ndarray):
        return f"{'Good' if right else 'Off'}: your range scores {painting_score(question, answer):.0%}."
    if question.form == "estimate":
        off = points_off(question, answer)
        miss = f", so you were {abs(off)} {'over' if off > 0 else 'under'}" if off else ""
        return f"{'Right' if right else 'Off'}. It is {question.figure:.0%}{miss}."
    chosen = question.choices[int(answer)]
    usual = max(question.choices, key=lambda choice: (choice.right, choice.frequency or 0, choice.ev or 0))
    if question.overruled:
        return "Right." if right else f"Not this time. The answer: {solution(question)}"
    if right and MIXED <= (often := chosen.frequency or 0) <= 1 - MIXED:
        return f"Right. This hand mixes: {chosen.do} {often:.0%} of the time."
    if right:
        return "Right." if chosen is usual else f"Close enough. {usual.label} is about as good."
    better = usual.label[0].lower() + usual.label[1:]
    if not loss:
        return f"Not this time: {better}."
    return f"{chosen.label} gives up {ev_words(loss, question)}: {better} is better."


def ev_words(value: float, question: Question, *, signed: bool = False, unit: bool = True) -> str:
    """To about a hundredth of the pot."""
    pot = question.scene.in_play * (question.blind_worth or 1)
    places = min(4, max(0, 2 - math.floor(math.log10(max(pot, 1e-3)))))
    return f"{number(value, places, signed=signed, trim=False)} {question.unit if unit else ''}".strip()


def solution(question: Question) -> str:
    """The answer, for a page on which none was given."""
    if question.form != "act":
        return f"{question.figure:.0%}." if question.form == "estimate" else "The range on the grid."
    return " or ".join(choice.label for choice in question.choices if choice.right) + "."


def reason(question: Question) -> str:
    if not question.overruled:
        return question.reason
    own = solution(question.ruled(question.overruled))
    return f"This is the coach's answer. Gecko's, with the figures below, is: {own} {question.reason}"


def choice_figures(choice: Reply, question: Question) -> tuple[str, str]:
    """How often it is played, and its EV."""
    often = "" if choice.frequency is None else f"{choice.frequency:.0%}"
    return often, "" if choice.ev is None else ev_words(choice.ev, question, signed=True, unit=False)


def miss_words(place: int, question: Question, answer: Answer) -> str:
    board = f" on {question.scene.board}" if question.scene.board else ""
    return f"{place}. {question.scene.cards}{board}. {verdict(question, answer)}"


def score_words(tally: Tally) -> str:
    lost = " and ".join(f"{number(loss, 2 if loss < 10 else 0)} {unit}" for unit, loss in tally.lost.items())
    given_up = f", {lost} given up" if lost else ""
    return f"{tally.right} of {tally.answers} right{given_up}." if tally.answers else ""


def frequency_words(tally: Tally) -> str:
    if tally.mixed < _FEW_MIXED:
        return ""
    if not (overplayed := tally.overplayed()):
        return f"Over {tally.mixed} mixed hands, your frequencies fit."
    do, yours, theirs = overplayed
    return f"Over {tally.mixed} mixed hands you {do} too often: {yours:.0%}, against {theirs:.0%}."
