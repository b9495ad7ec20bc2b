"""One answer to a decision: each option with its EV as a bar, or how often it is taken."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from engine.review.answers import Answer
from engine.review.grading import Graded
from engine.text.review import Words
from gecko_desktop.theme.colours import faded
from gecko_desktop.theme.theme import colours, theme
from gecko_desktop.widgets.tables import LEFT, RIGHT

_ROWS = 4  # kept free, so that nothing below jumps from one decision to the next


class AnswerRow(NamedTuple):
    text: str
    do: str
    size: float  # as a share of the pot
    bar: float  # from -1 to 1
    figure: str
    best: bool = False
    played: bool = False
    often: str = ""


def grade_colour(graded: Graded) -> QColor:
    tokens, grade = colours(), "mistake" if graded.left_on_the_table else graded.grade
    inks = {"good": tokens.accent, "close": tokens.muted, "mistake": tokens.warning, "blunder": tokens.loss}
    return inks[grade] if grade else tokens.text


def rows_of(answer: Answer, words: Words) -> list[AnswerRow]:
    """Where best play gives frequencies, they are the bars."""
    reach = max(abs(option.ev) for option in answer.options) or 1
    oftenest = max(option.frequency or 0 for option in answer.options)
    rows = []
    for option, move in zip(answer.options, words.graded.spot.moves, strict=True):
        figure, played = words.ev(option.ev, signed=True), option.name == answer.played
        row = AnswerRow(
            words.option(option), option.do, move.pot_share, option.ev / reach, figure, played=played
        )
        if (often := option.frequency) is None:
            rows.append(row._replace(best=option == answer.best))
        else:
            rows.append(row._replace(bar=often, best=often == oftenest, often=f"{often:.0%}"))
    return rows


class AnswerTable(QWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.rows: Sequence[AnswerRow] = ()
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        theme().changed.connect(self.update)

    def show_rows(self, rows: Sequence[AnswerRow]) -> None:
        self.rows = rows
        texts = (" ".join(filter(None, (row.text, row.often, row.figure))) for row in rows)
        self.setAccessibleDescription("; ".join(texts))
        self.updateGeometry()
        self.update()

    @property
    def _line(self) -> int:
        return self.fontMetrics().height() + 8

    def sizeHint(self) -> QSize:
        return QSize(300, max(len(self.rows), _ROWS) * self._line + 6)

    def paintEvent(self, event: QPaintEvent) -> None:
        tokens, line, metrics = colours(), self._line, self.fontMetrics()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(tokens.border)
            painter.setBrush(tokens.surface)
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 4, 4)
            if not self.rows:
                return
            labels = [row.text + ("  (played)" if row.played else "") for row in self.rows]
            left = 16 + 1.12 * max(map(metrics.horizontalAdvance, labels))
            right = 16 + 1.12 * max(metrics.horizontalAdvance(row.figure) for row in self.rows)
            figures = right
            right += 1.3 * max(metrics.horizontalAdvance(row.often) for row in self.rows)
            low, high = min(0, *(row.bar for row in self.rows)), max(0.01, *(row.bar for row in self.rows))
            scale = max(self.width() - left - right, 0) / (high - low)
            inks = tokens.actions([(row.do, row.size) for row in self.rows])
            for at, (row, label, ink) in enumerate(zip(self.rows, labels, inks, strict=True)):
                box = QRectF(3, 3 + at * line, self.width() - 6, line)
                if row.best:
                    painter.fillRect(box, faded(tokens.selected, 0.8))
                start = left + scale * (min(row.bar, 0) - low)
                bar = QRectF(start, box.top() + 5, max(scale * abs(row.bar), 1.5), line - 10)
                if row.bar < 0:  # Hollow, and left of a line at nothing, so that it cannot pass for a win.
                    painter.setPen(tokens.loss)
                    painter.setBrush(QBrush(tokens.loss, Qt.BrushStyle.BDiagPattern))
                    painter.drawRect(bar)
                else:
                    painter.fillRect(bar, ink)
                if low < 0:
                    painter.fillRect(QRectF(left - scale * low - 0.5, box.top(), 1, line), tokens.muted)
                font = self.font()
                font.setBold(row.best)
                painter.setFont(font)
                painter.setPen(tokens.text)
                painter.drawText(box.adjusted(6, 0, 0, 0), LEFT, label)
                painter.drawText(box.adjusted(0, 0, -figures, 0), RIGHT, row.often)
                painter.setPen(tokens.loss if row.figure.startswith("−") else tokens.text)
                painter.drawText(box.adjusted(0, 0, -6, 0), RIGHT, row.figure)
