"""A quiz on paper: the questions, and from a new page on the answers."""

from collections.abc import Sequence
from html import escape
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPdfWriter, QPen, QTextDocument

from engine.base.jobs import Job
from engine.cards.combos import CELL_OF, cell_text, parse_combo, unblocked
from engine.cards.deck import RANKS, parse_cards
from engine.ranges.cells import cell_means
from engine.text.drills.marks import choice_figures, solution
from engine.text.drills.scenes import amount, prompt
from engine.training.question import Question
from engine.training.quiz import Quiz
from gecko_desktop.files.pdf import a4_pages
from gecko_desktop.theme.colours import LIGHT, mix

_SUITS = "♣♦♥♠"
_CELL, _GAP = QSizeF(23, 14), 14  # in dots, at 96 to the inch
_GRID = _CELL * 13


class Block(NamedTuple):
    """A heading or a spot: words, and perhaps a grid of hands beside them."""

    html: str
    fills: Sequence[QColor] = ()  # by cell
    marked: int | None = None
    caption: str = ""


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
        paper = _Paper(writer, painter)
        for done, block in enumerate(asked + answers):
            job.progress(done / (len(asked) + len(answers)))
            if done == len(asked):
                paper.turn()
            paper.add(block)


class _Paper:
    """Blocks are laid out one at a time and grids are painted: Qt takes minutes over 200 tables of hands."""

    def __init__(self, writer: QPdfWriter, painter: QPainter) -> None:
        self._writer, self._painter = writer, painter
        self._width, self._height = writer.width(), writer.height() - 2 * _GAP  # less the page's number
        self._top, self._page = 0.0, 1
        self._number_page()

    def turn(self) -> None:
        self._writer.newPage()
        self._top, self._page = 0, self._page + 1
        self._number_page()

    def add(self, block: Block) -> None:
        """One that would run over the foot of a page starts the next, unless this one is nearly empty."""
        grid_left = self._width - _GRID.width()
        words = self._laid_out(block.html, grid_left - _GAP if block.fills else self._width)
        caption = self._laid_out(f"<small>{escape(block.caption)}</small>", _GRID.width())
        beside = _GRID.height() + caption.size().height() if block.fills else 0
        if self._top + max(words.size().height(), beside) > self._height and self._top > self._height / 4:
            self.turn()
        if block.fills:
            self._paint_grid(block, grid_left)
            self._paint(caption, grid_left, self._top + _GRID.height())
        below_words = self._flow(words)
        self._top = max(self._top + beside, below_words) + _GAP

    def _flow(self, words: QTextDocument) -> float:
        """Over as many pages as a long note needs. Returns how far down the last of them it ends."""
        if self._top + words.size().height() <= self._height:
            self._paint(words, 0, self._top)
            return self._top + words.size().height()
        room = self._height - self._top
        words.setPageSize(QSizeF(words.textWidth(), room))
        for page in range(words.pageCount()):
            if page:
                self.turn()
            self._paint(words, 0, self._top - page * room, QRectF(0, page * room, self._width, room))
        return self._top + room

    def _laid_out(self, html: str, width: float) -> QTextDocument:
        document = QTextDocument()
        document.setDefaultFont(QFont(QFont().family(), 10))
        document.documentLayout().setPaintDevice(self._writer)
        document.setDocumentMargin(0)
        document.setTextWidth(width)
        document.setHtml(f"<body style='color:black'>{html}</body>")
        return document

    def _paint(self, document: QTextDocument, left: float, top: float, part: QRectF | None = None) -> None:
        self._painter.save()
        self._painter.translate(left, top)
        document.drawContents(self._painter, part or QRectF())
        self._painter.restore()

    def _paint_grid(self, block: Block, left: float) -> None:
        painter, (width, height) = self._painter, (_CELL.width(), _CELL.height())
        boxes = [
            QRectF(left + at % 13 * width, self._top + at // 13 * height, width, height) for at in range(169)
        ]
        painter.setPen(QPen(QColor("#bbb"), 0.5))
        for box, fill in zip(boxes, block.fills, strict=True):
            painter.setBrush(fill)
            painter.drawRect(box)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.setPen(QPen(QColor("black"), 1.5))
        painter.setFont(QFont(QFont().family(), 6))
        for cell, box in enumerate(boxes):
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, cell_text(cell))
        if block.marked is not None:
            painter.drawRect(boxes[block.marked])

    def _number_page(self) -> None:
        self._painter.setPen(QColor("black"))
        self._painter.setFont(QFont(QFont().family(), 8))
        foot = QRectF(0, self._height + _GAP, self._width, _GAP)
        self._painter.drawText(foot, Qt.AlignmentFlag.AlignCenter, str(self._page))


def _cards(text: str) -> str:
    return " ".join(
        f"<b style='color:{LIGHT.suits[card & 3].name()}'>{RANKS[card >> 2]}{_SUITS[card & 3]}</b>"
        for card in parse_cards(text)
    )


def _lines(*texts: str) -> str:
    return "<br>".join(escape(text).replace("\n", "<br>") for text in texts if text)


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
    words = f"{_lines(f'Stacks behind: {stacks}.{pot}', *scene.story)}<br><b>{escape(asked)}</b><br>{boxes}"
    if question.form == "estimate":
        words += "________ %"
    return Block(_spot(number, question, words), [QColor("white")] * 169 if question.form == "paint" else ())


def _answered(number: int, question: Question) -> Block:
    inks, rows = LIGHT.actions([(choice.do, at) for at, choice in enumerate(question.choices)]), []
    for choice, ink in zip(question.choices, inks, strict=True):
        often, ev = choice_figures(choice, question)
        figures = ", ".join(filter(None, [often, ev and f"EV {ev} {question.unit}"]))
        rows.append(f"<span style='color:{ink.name()}'>■</span> {escape(f'{choice.label}: {figures}')}")

    grid, scene = question.grid, question.scene
    live = unblocked(parse_cards(scene.board if grid.plays else f"{scene.board} {scene.cards}"))
    held = cell_means(grid.weights, live, 0)
    fills = [LIGHT.passive] * 169
    if grid.plays:
        shares = [cell_means(play, grid.weights * live, 0) for play in grid.probabilities]
        fills = [inks[max(range(len(inks)), key=lambda at: shares[at][cell])] for cell in range(169)]
    shades = [
        mix(LIGHT.surface, fill, 0.7 * share**0.5)
        for fill, share in zip(fills, held / (held.max() or 1), strict=True)
    ]
    marked = scene.cards if grid.plays else question.real_cards
    real = f"They held {question.real_cards}." if question.real_cards else ""
    note = f"<br><i>{_lines(question.note)}</i>" if question.note else ""
    words = "<br>".join([f"<b>{escape(solution(question))}</b>", *rows, _lines(question.reason, real)])
    return Block(
        _spot(number, question, f"{words}{note}<br><small>{escape(question.basis)}</small>"),
        shades,
        int(CELL_OF[parse_combo(marked)]) if marked else None,
        f"{grid.title}. Colours are the usual plays." if grid.plays else f"{grid.title}.",
    )
