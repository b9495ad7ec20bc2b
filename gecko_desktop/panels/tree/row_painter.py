"""Painting a whole row in one call: Qt's cell-by-cell way costs a dozen Python calls for each cell."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QPoint, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPen, QPolygonF, QStaticText

from gecko_desktop.panels.tree.cells import Cell
from gecko_desktop.panels.tree.columns import LEFT_ALIGNED, Column
from gecko_desktop.theme.colours import faded, mix
from gecko_desktop.theme.metrics import SMALL
from gecko_desktop.theme.theme import colours

INDENT = 13
PAD = 5
BUTTON = 17  # the width of a row's "+", and of a policy's arrow
_GAP = 4
_MOST_LAID = 2000
_BOLD_IF_BEST = Column.LINE, Column.MARGIN
_CENTRE = int(Qt.AlignmentFlag.AlignCenter)


class TreeRow(NamedTuple):
    cells: Sequence[Cell]
    depth: int
    colour: QColor | None  # of the action
    share: float  # its frequency
    expanded: bool | None  # None for a line that ends
    best: bool
    caution: bool
    selected: bool
    hovered: bool
    focus: int | None  # the column that the keyboard is in
    dimmed: bool


class _Words(NamedTuple):
    """Text that is ready to draw, and its place within a cell."""

    text: QStaticText
    left: int
    top: int
    width: int


class RowPainter:
    def __init__(self, font: QFont) -> None:
        self._bold, self._small = QFont(font), QFont(font)
        self._bold.setBold(True)
        self._small.setPointSizeF(max(6.0, SMALL * font.pointSizeF()))
        self._plain = font
        self._metrics = QFontMetrics(font), QFontMetrics(self._bold)
        self._small_metrics = QFontMetrics(self._small)
        # Shaping text takes longer than drawing it, and an edit leaves most cells as they were.
        self._laid: dict[tuple[object, ...], tuple[_Words, _Words | None]] = {}

    def width(self, cell: Cell, bold: bool = False) -> int:
        aside = self._small_metrics.horizontalAdvance(cell.aside) + _GAP + 2 if cell.aside else 0
        return self._metrics[bold].horizontalAdvance(cell.text) + aside + 2 * PAD

    def paint(self, painter: QPainter, row: TreeRow, boxes: dict[Column, QRect], whole: QRect) -> None:
        tokens = colours()
        fill = mix(tokens.surface, tokens.text, 0.04) if row.hovered else tokens.surface
        painter.fillRect(whole, tokens.selected if row.selected else fill)
        for column, box in boxes.items():
            cell = row.cells[column]
            if column == Column.LINE:
                self._line(painter, row, box)
                continue
            if column == Column.FREQUENCY and row.colour and row.share:
                bar = QRectF(box.left() + 2, box.top() + 2, (box.width() - 4) * row.share, box.height() - 4)
                painter.fillRect(bar, faded(row.colour, 0.1 if row.dimmed else 0.25))
            inner = box.adjusted(PAD, 0, -PAD, 0)
            if column == Column.POLICY and cell.text:
                inner.setRight(box.right() - BUTTON + 3)
                _arrow(painter, QPointF(box.right() - BUTTON / 2 + 2, box.center().y() + 1), True, 0.8)
            if cell.text:
                self._text(painter, row, column, inner)
        if row.focus in boxes:
            painter.setPen(tokens.accent)
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRect(boxes[Column(row.focus)].adjusted(0, 0, -1, -1))

    def _line(self, painter: QPainter, row: TreeRow, box: QRect) -> None:
        tokens, left = colours(), box.left() + row.depth * INDENT
        painter.setPen(faded(tokens.border, 0.7))
        for level in range(1, row.depth):
            x = box.left() + level * INDENT + INDENT // 2
            painter.drawLine(x, box.top(), x, box.bottom())
        if row.expanded is not None:
            _arrow(painter, QPointF(left + INDENT / 2, box.center().y() + 1), row.expanded, 1)
        left += INDENT
        if row.colour:
            painter.fillRect(left, box.top() + 4, 4, box.height() - 8, row.colour)
            left += 8
        inner = QRect(QPoint(left, box.top()), box.bottomRight())
        if row.selected or row.hovered:
            self._badge(painter, inner, "+", tokens.accent)
        if row.caution:
            self._badge(painter, inner, "!", tokens.warning)
        self._text(painter, row, Column.LINE, inner)

    def _badge(self, painter: QPainter, room: QRect, sign: str, colour: QColor) -> None:
        """Takes its place from the right-hand end of `room`."""
        badge = QRect(room.right() - BUTTON + 1, room.center().y() - 6, 14, 14)
        room.setRight(room.right() - BUTTON)
        painter.fillRect(badge, faded(colour, 0.2))
        painter.setFont(self._bold)
        painter.setPen(colour)
        painter.drawText(badge, _CENTRE, sign)

    def _text(self, painter: QPainter, row: TreeRow, column: Column, box: QRect) -> None:
        tokens, cell = colours(), row.cells[column]
        bold, is_faint = row.best and column in _BOLD_IF_BEST, row.dimmed and cell.figure
        x, y, room, height = box.x(), box.y(), box.width(), box.height()
        key = cell.text, cell.aside, bold, column in LEFT_ALIGNED, room, height
        if key not in self._laid:
            if len(self._laid) > _MOST_LAID:
                self._laid.clear()
            self._laid[key] = self._lay_out(*key)
        main, aside = self._laid[key]
        ink = getattr(tokens, "text" if cell.tone == "plain" else cell.tone)
        painter.setFont(self._bold if bold else self._plain)
        painter.setPen(faded(ink, 0.4) if is_faint else ink)
        painter.drawStaticText(x + main.left, y + main.top, main.text)
        if cell.typed_as is not None and column != Column.LINE:
            painter.setPen(QPen(tokens.accent, 1, Qt.PenStyle.DotLine))
            painter.drawLine(x + main.left, y + height - 3, x + main.left + main.width - 1, y + height - 3)
        if aside:
            painter.setFont(self._small)
            painter.setPen(faded(tokens.muted, 0.4) if is_faint else tokens.muted)
            painter.drawStaticText(x + aside.left, y + aside.top, aside.text)

    def _lay_out(
        self, text: str, aside: str, bold: bool, leftward: bool, room: int, height: int
    ) -> tuple[_Words, _Words | None]:
        metrics, small = self._metrics[bold], self._small_metrics
        if (width := metrics.horizontalAdvance(text)) > room:
            # A number cut short would be read as another number.
            text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, room) if leftward else "…"
            width = metrics.horizontalAdvance(text)
        aside = aside and small.elidedText(aside, Qt.TextElideMode.ElideRight, room - width - _GAP)
        beside = small.horizontalAdvance(aside) + _GAP if aside else 0
        # Numbers keep their right edge in line; only an error, which every row then has, follows them.
        follows = leftward or aside.startswith("±")
        left = 0 if leftward else room - width - beside * follows
        main = _Words(_static(text), left, (height - metrics.height()) // 2, width)
        if not aside:
            return main, None
        start = left + width + _GAP if follows else left - beside
        return main, _Words(_static(aside), start, (height - small.height()) // 2, beside - _GAP)


def _static(text: str) -> QStaticText:
    words = QStaticText(" ".join(text.splitlines()))
    words.setTextFormat(Qt.TextFormat.PlainText)
    return words


def _arrow(painter: QPainter, centre: QPointF, down: bool, scale: float) -> None:
    corners = ((-4, -2), (4, -2), (0, 2.5)) if down else ((-2, -4), (-2, 4), (2.5, 0))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colours().muted)
    painter.drawPolygon(QPolygonF([centre + QPointF(x, y) * scale for x, y in corners]))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
