"""A quiz on paper: the questions, and from a new page on the answers."""

from html import escape
from pathlib import Path

import numpy as np

from engine.base.jobs import Job
from engine.cards.combos import CELL_OF, COMBOS, parse_combo
from engine.cards.deck import RANKS, parse_cards
from engine.text.drills.marks import choice_figures, reason, solution
from engine.text.drills.scenes import amount, prompt
from engine.training.question import Question
from engine.training.quiz import Quiz
from gecko_desktop.files.pdf import a4_pages
from gecko_desktop.theme.colours import LIGHT
from gecko_desktop.widgets.grid.hand_grid import Cells
from gecko_desktop.widgets.grid.picture import Actions, Picture, Weights
from gecko_desktop.widgets.paper import Block, Paper, PrintedGrid, lines

_SUITS = "♣♦♥♠"
_CELLS = Cells(0, 25, 17, 1)  # in dots, at 96 to the inch


def quiz_blocks(quiz: Quiz) -> tuple[list[Block], list[Block]]:
    """The questions, and the answers."""
    numbered = list(enumerate(quiz.questions, 1))
    return (
        [Block(f"<h1>{escape(quiz.title or 'Quiz')}</h1>"), *(_asked(*each) for each in numbered)],
        [Block("<h1>Answers</h1>"), *(_answered(*each) for each in numbered)],
    )


def write_pdf(quiz: Quiz, path: Path, job: Job) -> None:
    asked, answers = quiz_blocks(quiz)
    with a4_pages(path, quiz.title or "Quiz", job) as (writer, painter):
        paper = Paper(writer, painter, _CELLS)
        for done, block in enumerate(asked + answers):
            job.progress(done / (len(asked) + len(answers)))
            if done == len(asked):
                paper.turn()
            paper.add(block)


def _cards(text: str) -> str:
    return " ".join(
        f"<b style='color:{LIGHT.suits[card & 3].name()}'>{RANKS[card >> 2]}{_SUITS[card & 3]}</b>"
        for card in parse_cards(text)
    )


def _spot(number: int, question: Question, words: str) -> str:
    scene = question.scene
    board = f" on {_cards(scene.board)}" if scene.board else ""
    who = f"{escape(scene.names[scene.seat])} with {_cards(scene.cards)}"
    return f"<big><b>{number}.</b> {who}{board}</big><br>{words}"


def _asked(number: int, question: Question) -> Block:
    scene = question.scene
    live = (seat for seat, still_in in enumerate(scene.live) if still_in)
    stacks = ", ".join(f"{scene.names[seat]} {amount(scene, scene.stacks[seat])}" for seat in live)
    asked = prompt(question).replace(", and press Enter", "")
    boxes = " &nbsp; &nbsp; ".join(
        f"☐&nbsp;{escape(c.label).replace(' ', '&nbsp;')}" for c in question.choices
    )
    pot = f" Pot {amount(scene, scene.in_play)}." if question.form != "act" else ""
    words = f"{lines(f'Stacks behind: {stacks}.{pot}', *scene.story)}<br><b>{escape(asked)}</b><br>{boxes}"
    if question.form == "estimate":
        words += "________ %"
    return Block(
        _spot(number, question, words),
        PrintedGrid(Weights(np.zeros(COMBOS))) if question.form == "paint" else None,
    )


def _answered(number: int, question: Question) -> Block:
    inks, rows = LIGHT.actions([(choice.do, choice.size) for choice in question.choices]), []
    for choice, ink in zip(question.choices, inks, strict=True):
        often, ev = choice_figures(choice, question)
        figures = ", ".join(filter(None, [often, ev and f"EV {ev} {question.unit}"]))
        rows.append(f"<span style='color:{ink.name()}'>■</span> {escape(f'{choice.label}: {figures}')}")

    grid, scene = question.grid, question.scene
    blocked = parse_cards(scene.board if grid.plays else f"{scene.board} {scene.cards}")
    picture: Picture = Weights(grid.weights, counted=False, scaled=True)
    if grid.plays:
        picture = Actions(grid.weights, grid.probabilities, inks)
    marked = scene.cards if grid.plays else question.real_cards
    real = f"They held {question.real_cards}." if question.real_cards else ""
    note = f"<br><i>{lines(question.note)}</i>" if question.note else ""
    words = "<br>".join([f"<b>{escape(solution(question))}</b>", *rows, lines(reason(question), real)])
    return Block(
        _spot(number, question, f"{words}{note}<br><small>{escape(question.basis)}</small>"),
        PrintedGrid(
            picture, f"{grid.title}.", blocked, int(CELL_OF[parse_combo(marked)]) if marked else None
        ),
    )
