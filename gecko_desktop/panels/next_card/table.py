"""The deck as a table, ranks across and suits down, with a figure on each card."""

from collections.abc import Mapping
from typing import NamedTuple

from PySide6.QtCore import QRect, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPen
from PySide6.QtWidgets import QHeaderView, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QTableWidgetItem

from engine.cards.deck import RANKS, card_text
from gecko_desktop.theme.colours import faded, ink_on
from gecko_desktop.theme.metrics import SMALL
from gecko_desktop.theme.suits import paint_suit
from gecko_desktop.theme.theme import colours
from gecko_desktop.widgets.labels import tooltip
from gecko_desktop.widgets.tables import Index, Matrix


class Face(NamedTuple):
    figure: str
    change: str  # from the average over all cards
    fill: QColor
    tip: str


def card_at(row: int, column: int) -> int:
    return 4 * (12 - column) + 3 - row


def place_of(card: int) -> tuple[int, int]:
    return 3 - card % 4, 12 - card // 4


class _Suits(QHeaderView):
    def paintSection(self, painter: QPainter, rect: QRect, row: int) -> None:
        painter.fillRect(rect, colours().window)
        paint_suit(painter, QRectF(rect).adjusted(6, 0, -6, 0), 3 - row)


class _Faces(QStyledItemDelegate):
    def __init__(self, table: "DeckTable") -> None:
        super().__init__(table)
        self._table = table

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        card, box = card_at(index.row(), index.column()), option.rect.adjusted(1, 1, -1, -1)
        face, centre = self._table.faces.get(card), Qt.AlignmentFlag.AlignCenter
        painter.save()
        painter.fillRect(box, face.fill if face else colours().window)
        ink = ink_on(face.fill) if face else colours().text
        if face:
            line = option.fontMetrics.height()
            both = box.height() >= 2 * line - 2
            painter.setPen(ink)
            painter.drawText(box.translated(0, -(line // 2 - 1) * both), centre, face.figure)
            if both:
                small = painter.font()
                small.setPointSizeF(SMALL * small.pointSizeF())
                painter.setFont(small)
                painter.setPen(faded(ink, 0.8))
                painter.drawText(box.translated(0, line // 2), centre, face.change)
        if card == self._table.stepped:
            painter.setPen(QPen(colours().text, 3, j=Qt.PenJoinStyle.MiterJoin))
            painter.drawRect(box.adjusted(1, 1, -2, -2))
        if option.state & QStyle.StateFlag.State_HasFocus:
            painter.setPen(QPen(ink, 1, Qt.PenStyle.DotLine))
            painter.drawRect(box.adjusted(3, 3, -4, -4))
        painter.restore()


class DeckTable(Matrix):
    picked = Signal(int)

    def __init__(self) -> None:
        super().__init__("Next cards", 4, 13)
        self.faces: Mapping[int, Face] = {}
        self.stepped: int | None = None
        self.setShowGrid(False)
        self.setItemDelegate(_Faces(self))
        self.setVerticalHeader(_Suits(Qt.Orientation.Vertical, self))
        self.verticalHeader().setFixedWidth(26)
        self.setVerticalHeaderLabels(["spades", "hearts", "diamonds", "clubs"])
        self.setHorizontalHeaderLabels(list(RANKS[::-1]))
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
            header.setSectionsClickable(False)
        self._cells = [QTableWidgetItem() for _ in range(52)]
        for card, cell in enumerate(self._cells):
            self.setItem(*place_of(card), cell)
        self.cellClicked.connect(self._pick)

    def show_faces(self, faces: Mapping[int, Face], stepped: int | None) -> None:
        self.faces, self.stepped = faces, stepped
        for card, cell in enumerate(self._cells):
            words = faces[card].tip if card in faces else f"{card_text(card)} cannot come."
            cell.setToolTip(tooltip(words))
            cell.setData(Qt.ItemDataRole.AccessibleTextRole, words)
        self.viewport().update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space) and self.currentRow() >= 0:
            self._pick(self.currentRow(), self.currentColumn())
        else:
            super().keyPressEvent(event)

    def _pick(self, row: int, column: int) -> None:
        if card_at(row, column) in self.faces:
            self.picked.emit(card_at(row, column))
