"""Beside the table: what the answer gave up, why, and the whole range. A range is painted here too."""

import re

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QApplication, QStackedWidget, QWidget

from engine.base.arrays import Bools
from engine.cards.combos import CELL_OF
from engine.cards.deck import parse_cards
from engine.text.drills.marks import choice_figures, reason, verdict
from engine.training.marking import Answer, Marked
from engine.training.question import Question
from gecko_desktop.panels.train.pictures import choice_colours, range_caption, show_range
from gecko_desktop.theme.metrics import LEAD
from gecko_desktop.widgets.controls import named
from gecko_desktop.widgets.grid.hand_grid import HandGrid
from gecko_desktop.widgets.grid.paint_grid import PaintGrid
from gecko_desktop.widgets.grid.picture import Weights
from gecko_desktop.widgets.labels import Label, enlarged
from gecko_desktop.widgets.layouts import vbox
from gecko_desktop.widgets.tables import RowStyle, figure_table

_PAINTING = "Drag to paint or erase. Shift+drag is a rectangle, and Ctrl+click a hand and better."
_MOST_ROWS = 6


class Feedback(QWidget):
    painting_done = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.painted: Bools = np.zeros(169, bool)
        self._stroke, self._blockers = (self.painted, True), tuple[int, ...]()
        self.verdict = named(enlarged(Label(bold=True, wrap=True), LEAD), "Mark")
        self.reason, self.note = (
            Label(wrap=True, name="Reason"),
            Label(tone="accent", wrap=True, name="Note"),
        )
        self.choices = figure_table("Choices", ["", "How often", "EV"], padding=2)
        self.choices.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.caption, self.basis = Label(tone="muted", wrap=True), Label(tone="muted", wrap=True)
        self.grid, self.canvas = HandGrid("Whole range"), named(PaintGrid(), "Range to paint")
        self.grid.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.waiting = Label(tone="muted", wrap=True, centred=True, name="Before the answer")
        self.canvas.stroke_began.connect(self._begin)
        self.canvas.stroke_covered.connect(self._cover)
        self.canvas.stroke_ended.connect(lambda keep: None if keep else self._paint(self._stroke[0]))
        self.canvas.suits_wanted.connect(self._finish)
        self._pages = QStackedWidget()
        for page in (self.waiting, self.grid, self.canvas):
            self._pages.addWidget(page)
        parts = self.verdict, self.reason, self.note, self.choices, self.caption, (self._pages, 1), self.basis
        vbox(*parts, on=self, margins=0)
        self.wait("")

    def wait(self, text: str) -> None:
        for widget in (self.verdict, self.reason, self.note, self.choices, self.caption, self.basis):
            widget.hide()
        self.waiting.setText(text)
        self._pages.setCurrentWidget(self.waiting)

    def offer_painting(self, question: Question) -> None:
        self.wait("")
        self._blockers = parse_cards(f"{question.scene.board} {question.scene.cards}")
        self._paint(np.zeros(169, bool))
        self.caption.setText(_PAINTING)
        self.caption.show()
        self._pages.setCurrentWidget(self.canvas)

    def show_answer(self, question: Question, answer: Answer, earned: Marked) -> None:
        painted = isinstance(answer, np.ndarray)
        texts = {
            self.verdict: verdict(question, answer),
            self.reason: reason(question),
            self.note: re.sub(r"\S{40}(?=\S)", "\\g<0>\N{ZERO WIDTH SPACE}", question.note),  # A link wraps.
            self.caption: range_caption(question) + (" Yours is outlined." if painted else ""),
            self.basis: question.basis,
        }
        for label, text in texts.items():
            label.setText(text)
            label.setVisible(bool(text))
        self.verdict.set_tone("accent" if earned.right else "error")
        self._show_choices(question, answer)
        show_range(self.grid, question)
        self.grid.light(answer[CELL_OF] if isinstance(answer, np.ndarray) else None, veil=False)
        self._pages.setCurrentWidget(self.grid)

    def _show_choices(self, question: Question, answer: Answer) -> None:
        table, choices = self.choices, question.choices
        table.setVisible(bool(choices))
        if not choices:
            return
        rows, styles = [], []
        for at, (choice, colour) in enumerate(zip(choices, choice_colours(question), strict=True)):
            rows.append(
                [choice.label + ("  (yours)" if at == answer else ""), *choice_figures(choice, question)]
            )
            styles.append(RowStyle(bold=choice.right, swatch=colour))
        ev = f"EV {question.unit}" if " " in question.unit else f"EV, {question.unit}"
        table.show_texts(["", "How often", ev], rows, styles=styles)
        table.setColumnHidden(1, choices[0].frequency is None)
        table.setColumnHidden(2, choices[0].ev is None)
        height = (
            min(len(choices), _MOST_ROWS) * table.rowHeight(0) + table.horizontalHeader().sizeHint().height()
        )
        table.setFixedHeight(height + 2 * table.frameWidth() + 2)

    def _begin(self, cell: int, erasing: bool) -> None:
        self._stroke = self.painted, not (erasing or self.painted[cell])

    def _cover(self, cells: frozenset[int]) -> None:
        self._paint(np.where(np.isin(np.arange(169), list(cells)), self._stroke[1], self._stroke[0]))

    def _paint(self, cells: Bools) -> None:
        self.painted = cells
        self.canvas.show_picture(Weights(1.0 * cells[CELL_OF], counted=False), self._blockers)

    def _finish(self) -> None:
        """The grid reports Enter and a right click alike."""
        if QApplication.mouseButtons() == Qt.MouseButton.NoButton:
            self.painting_done.emit()
