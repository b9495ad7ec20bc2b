"""The grid itself: pairs on the diagonal, suited hands above it. It shows a picture and edits nothing."""

from collections.abc import Callable, Iterable

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QAccessible,
    QAccessibleEvent,
    QBrush,
    QFont,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QPixmap,
)
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from engine.base.arrays import Bools, Floats
from engine.cards.combos import CELL_OF, COMBOS, cell_text, unblocked
from engine.ranges.cells import cell_sums
from gecko_desktop.widgets.grid.faces import Layer, faces_of
from gecko_desktop.widgets.grid.inks import Inks
from gecko_desktop.widgets.grid.picture import Picture, Weights

_ROW, _COLUMN = np.divmod(np.arange(169), 13)
_SIZES = np.bincount(CELL_OF)
_CAPTIONS_FROM = 22  # The height of a cell that has room for two lines.
_MOVES = {
    Qt.Key.Key_Left: (0, -1),
    Qt.Key.Key_Right: (0, 1),
    Qt.Key.Key_Up: (-1, 0),
    Qt.Key.Key_Down: (1, 0),
    Qt.Key.Key_Home: (0, -12),
    Qt.Key.Key_End: (0, 12),
    Qt.Key.Key_PageUp: (-12, 0),
    Qt.Key.Key_PageDown: (12, 0),
}


class HandGrid(QWidget):
    """`describe(cell)` gives a cell's tooltip, as HTML."""

    hovered = Signal(int)  # the cell under the mouse or the keyboard's cursor; -1 for none

    def __init__(self, name: str, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.describe: Callable[[int], str] = cell_text
        self.picture: Picture = Weights(np.zeros(COMBOS))
        self.cursor_cell = 0
        self.lit: Bools | None = None
        self._live = unblocked(())
        self._marked: int | None = None
        self._outline_from: int | None = None
        self._cursor_shown = True
        self._hovered = -1
        self._dimmed = False
        self._lettering: tuple[object, QPixmap] | None = None
        self.setAccessibleName(name)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def show_picture(self, picture: Picture, blocked_by: Iterable[int] = ()) -> None:
        self.picture, self._live = picture, unblocked(blocked_by)
        self.update()

    def set_dimmed(self, dimmed: bool) -> None:
        """Fade the picture, to say that it is out of date."""
        self._dimmed = dimmed
        self.update()

    def light(self, combos: Bools | None) -> None:
        """Make the cells that hold these combos stand out, and fade the others."""
        self.lit = combos
        self.update()

    def mark(self, combo: int | None) -> None:
        """Ring one combo's cell."""
        self._marked = None if combo is None else int(CELL_OF[combo])
        self.update()

    def outline_from(self, corner: int | None) -> None:
        """Stretch the cursor to a rectangle."""
        self._outline_from = corner
        self.update()

    def move_cursor(self, cell: int, shown: bool = True) -> None:
        self.cursor_cell, self._cursor_shown = cell, shown
        self.setAccessibleDescription(cell_text(cell))
        QAccessible.updateAccessibility(QAccessibleEvent(self, QAccessible.Event.DescriptionChanged))
        self._hover(cell)
        self.update()

    def cell_rect(self, cell: int) -> QRectF:
        left, top, width, height = self._layout()
        return QRectF(left[cell], top[cell], width, height)

    def cell_at(self, point: QPointF, nearest: bool = False) -> int | None:
        left, top, width, height = self._layout()
        row, column = int((point.y() - top[0]) // height), int((point.x() - left[0]) // width)
        inside = min(max(row, 0), 12), min(max(column, 0), 12)
        return 13 * inside[0] + inside[1] if nearest or inside == (row, column) else None

    def sizeHint(self) -> QSize:
        return QSize(13 * 26, 13 * 26)

    def minimumSizeHint(self) -> QSize:
        return QSize(13 * 17, 13 * 11)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent):
            if (cell := self.cell_at(QPointF(event.pos()))) is not None:
                QToolTip.showText(event.globalPos(), self.describe(cell), self, self.cell_rect(cell).toRect())
            return True
        return super().event(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        cell = self.cell_at(event.position())
        self._hover(-1 if cell is None else cell)

    def leaveEvent(self, event: QEvent) -> None:
        self._hover(-1)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if move := _MOVES.get(Qt.Key(event.key())):
            row, column = np.clip(np.add(divmod(self.cursor_cell, 13), move), 0, 12)
            self.move_cursor(int(13 * row + column))
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        inks = Inks()
        faces = faces_of(self.picture, self._live, inks)
        none, whole = np.zeros(169), np.ones(169)
        with QPainter(self) as painter:
            painter.fillRect(self.cell_rect(0).united(self.cell_rect(168)), inks.empty)
            painter.setOpacity(0.4 if self._dimmed else 1)
            for layer in faces.layers:
                self._fill(painter, layer)
            self._caption(painter, faces.captions, inks)
            painter.setOpacity(1)
            painter.drawPixmap(0, 0, self._letters(inks))
            if self.lit is not None:
                lit = cell_sums(self.lit & self._live) > 0
                self._fill(painter, Layer(inks.veil, none, whole, whole * ~lit))
                painter.setPen(QPen(inks.text, 1))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                for cell in np.flatnonzero(lit):
                    painter.drawRect(self.cell_rect(int(cell)).adjusted(0, 0, -1, -1))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            if self._marked is not None:
                painter.setPen(QPen(inks.marked, 3))
                painter.drawRect(self.cell_rect(self._marked).adjusted(1, 1, -1, -1))
            if self.hasFocus() and self._cursor_shown:
                corner = self.cursor_cell if self._outline_from is None else self._outline_from
                painter.setPen(QPen(inks.text, 2))
                painter.drawRect(
                    self.cell_rect(corner).united(self.cell_rect(self.cursor_cell)).adjusted(1, 1, -1, -1)
                )

    def _hover(self, cell: int) -> None:
        if cell != self._hovered:
            self._hovered = cell
            self.hovered.emit(cell)

    def _layout(self) -> tuple[Floats, Floats, float, float]:
        """Every cell's left and top, and their size: the one map for both drawing and hit tests."""
        scale = self.devicePixelRatioF()
        across, down = max(self.width() * scale // 13, 1), max(self.height() * scale // 13, 1)
        across, down = min(across, down * 3 // 2), min(down, across * 5 // 4)  # Whole pixels, nearly square.
        margin = (self.width() * scale - 13 * across) // 2
        return (margin + _COLUMN * across) / scale, _ROW * down / scale, across / scale, down / scale

    def _fill(self, painter: QPainter, layer: Layer) -> None:
        left, top, width, height = self._layout()
        tall = np.maximum(layer.height * height, 2)  # Any weight at all can be seen.
        blocks = np.stack([left + layer.left * width, top + height - tall, layer.width * width, tall], axis=1)
        for block in blocks[(layer.height > 1e-4) & (layer.width > 1e-3)].tolist():
            painter.fillRect(QRectF(*block), layer.colour)

    def _font(self, share: float) -> QFont:
        cell, font = self.cell_rect(0), QFont(self.font())
        font.setPixelSize(max(7, min(round(min(cell.width(), cell.height() * 1.6) * share), 15)))
        return font

    def _caption(self, painter: QPainter, captions: dict[int, str], inks: Inks) -> None:
        left, top, width, height = self._layout()
        if height >= _CAPTIONS_FROM:
            painter.setFont(self._font(0.32))
            painter.setPen(inks.caption)
            for cell, caption in captions.items():
                box = QRectF(left[cell], top[cell] + height / 2, width, height / 2 - 1)
                painter.drawText(box, Qt.AlignmentFlag.AlignCenter, caption)

    def _letters(self, inks: Inks) -> QPixmap:
        """Lines, names and the marks on blocked cells. They seldom change, so they are drawn once."""
        scale = self.devicePixelRatioF()
        key = (self.size(), scale, inks.text.rgb(), self._live.tobytes(), self.font())
        if self._lettering and self._lettering[0] == key:
            return self._lettering[1]
        pixmap = QPixmap(self.size() * scale)
        pixmap.setDevicePixelRatio(scale)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            font = self._font(0.38)
            for cell, left in enumerate(cell_sums(self._live)):
                box = self.cell_rect(cell)
                painter.setPen(Qt.PenStyle.NoPen)
                if not left:
                    painter.fillRect(box, QBrush(inks.line, Qt.BrushStyle.BDiagPattern))
                elif left < _SIZES[cell]:
                    corner, side = box.topRight(), box.height() / 5
                    painter.setBrush(inks.faint)
                    painter.drawPolygon([corner, corner - QPointF(side, 0), corner + QPointF(0, side)])
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.setPen(QPen(inks.line, 0))
                painter.drawRect(box.adjusted(0, 0, -(cell % 13 == 12) / scale, -(cell > 155) / scale))
                font.setBold(cell % 14 == 0)
                painter.setFont(font)
                painter.setPen(inks.text if left else inks.faint)
                if box.height() >= _CAPTIONS_FROM:
                    box.adjust(0, 2, 0, -box.height() * 0.42)
                painter.drawText(box, Qt.AlignmentFlag.AlignCenter, cell_text(cell))
        self._lettering = key, pixmap
        return pixmap
