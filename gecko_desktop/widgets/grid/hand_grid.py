"""The grid itself: pairs on the diagonal, suited hands above it. It shows a picture and edits nothing."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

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

from engine.base.arrays import Bools
from engine.cards.combos import CELL_OF, COMBOS, cell_text, unblocked
from engine.ranges.cells import cell_sums
from gecko_desktop.theme.theme import theme
from gecko_desktop.widgets.grid.inks import Inks
from gecko_desktop.widgets.grid.picture import Faces, Layer, Picture, Weights, faces_of

_ROW, _COLUMN = np.divmod(np.arange(169), 13)
_SIZES = np.bincount(CELL_OF)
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


class Cells(NamedTuple):
    """The one map between cells and pixels, for both drawing and hit tests."""

    margin: float
    width: float
    height: float
    scale: float  # device pixels to a logical one

    @classmethod
    def fitting(cls, room: QSize, scale: float) -> "Cells":
        """Nearly square cells of whole device pixels, so that every line is sharp."""
        across, down = max(room.width() * scale // 13, 1), max(room.height() * scale // 13, 1)
        across, down = min(across, down * 2), min(down, across * 5 // 4)
        return cls((room.width() * scale - 13 * across) // 2 / scale, across / scale, down / scale, scale)

    @property
    def has_two_lines(self) -> bool:
        return self.height >= 22

    def rect(self, cell: int) -> QRectF:
        row, column = divmod(cell, 13)
        return QRectF(self.margin + column * self.width, row * self.height, self.width, self.height)

    def block(self, corner: int, opposite: int) -> QRectF:
        return self.rect(corner).united(self.rect(opposite))

    def at(self, point: QPointF) -> tuple[int, int]:
        """A row and a column, which may lie outside the grid."""
        return int(point.y() // self.height), int((point.x() - self.margin) // self.width)

    def touching(self, area: QRectF) -> Bools:
        (top, left), (bottom, right) = self.at(area.topLeft()), self.at(area.bottomRight())
        return (top <= _ROW) & (bottom >= _ROW) & (left <= _COLUMN) & (right >= _COLUMN)

    def font(self, usual: QFont, share: float) -> QFont:
        font = QFont(usual)
        room = min(self.width, self.height * (1.2 if self.has_two_lines else 1.7))
        font.setPixelSize(max(7, min(round(room * share), 15)))
        return font


def fill(painter: QPainter, cells: Cells, layer: Layer, wanted: Bools) -> None:
    tall = np.maximum(layer.height * cells.height, 2)  # Any weight at all can be seen.
    left, bottom = cells.margin + (_COLUMN + layer.left) * cells.width, (_ROW + 1) * cells.height
    blocks = np.stack([left, bottom - tall, layer.width * cells.width, tall], axis=1)
    for block in blocks[wanted & (layer.height > 1e-4) & (layer.width > 1e-3)].tolist():
        painter.fillRect(QRectF(*block), layer.colour)


def caption(painter: QPainter, cells: Cells, captions: dict[int, str], wanted: Bools) -> None:
    if cells.has_two_lines:
        painter.setFont(cells.font(painter.font(), 0.32))
        for cell in captions.keys() & np.flatnonzero(wanted).tolist():
            box = cells.rect(cell).adjusted(0, cells.height / 2, 0, -1)
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, captions[cell])


def lettering(cells: Cells, room: QSize, live: Bools, usual: QFont, inks: Inks) -> QPixmap:
    """Lines and names. A cell has a corner marked if some of it is blocked, and is hatched if all is."""
    pixmap = QPixmap(room * cells.scale)
    pixmap.setDevicePixelRatio(cells.scale)
    pixmap.fill(Qt.GlobalColor.transparent)
    font, letters = cells.font(usual, 0.38), 2 if cells.width < 18 else 3
    with QPainter(pixmap) as painter:
        for cell, left in enumerate(cell_sums(live)):
            box = cells.rect(cell)
            painter.setPen(Qt.PenStyle.NoPen)
            if not left:
                painter.fillRect(box, QBrush(inks.line, Qt.BrushStyle.BDiagPattern))
            elif left < _SIZES[cell]:
                corner, side = box.topRight(), min(box.height() / 5, 8)
                painter.setBrush(inks.faint)
                painter.drawPolygon([corner, corner - QPointF(side, 0), corner + QPointF(0, side)])
            painter.setPen(QPen(inks.line, 0))
            painter.drawLines([box.topLeft(), box.topRight(), box.topLeft(), box.bottomLeft()])
            font.setBold(cell % 14 == 0)
            painter.setFont(font)
            painter.setPen(inks.text if left else inks.faint)
            if cells.has_two_lines:
                box.adjust(0, 2, 0, -box.height() * 0.42)
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, cell_text(cell)[:letters])
        painter.setPen(QPen(inks.line, 0))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(cells.block(0, 168).adjusted(0, 0, -1 / cells.scale, -1 / cells.scale))
    return pixmap


class HandGrid(QWidget):
    """`describe(cell)` gives a cell's tooltip, as HTML."""

    hovered = Signal(int)  # the cell under the mouse or the keyboard's cursor; -1 for none

    def __init__(self, name: str, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.describe: Callable[[int], str] = cell_text
        self.picture: Picture = Weights(np.zeros(COMBOS))
        self.cursor_cell = 0
        self.lit: Bools | None = None
        self._veiled = True
        self._inks, self._faces = Inks(), Faces([], {})
        self._blockers: tuple[int, ...] = ()
        self._live = unblocked(())
        self._marked: int | None = None
        self._anchor: int | None = None
        self._cursor_shown, self._dimmed, self._hovered = True, False, -1
        self._lettering: tuple[object, QPixmap] | None = None
        self.setAccessibleName(name)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        theme().changed.connect(self._apply_theme)

    def show_picture(self, picture: Picture, blocked_by: Iterable[int] = ()) -> None:
        if (blockers := tuple(blocked_by)) != self._blockers:
            self._blockers, self._live = blockers, unblocked(blockers)
            self.update()
        before, self._faces = self._faces, faces_of(picture, self._live, self._inks)
        self.picture = picture
        changed = self._faces.cells_unlike(before)
        for area in (
            [self.rect()] if len(changed) > 26 else (self.cell_rect(c).toAlignedRect() for c in changed)
        ):
            self.update(area)

    def set_dimmed(self, dimmed: bool) -> None:
        """Fade the picture, to say that it is out of date."""
        if dimmed != self._dimmed:
            self._dimmed = dimmed
            self.update()

    def light(self, combos: Bools | None, veil: bool = True) -> None:
        """Outline the cells that hold these combos, and with `veil` fade the others."""
        self.lit, self._veiled = combos, veil
        self.update()

    def mark(self, combo: int | None) -> None:
        """Ring one combo's cell."""
        if (cell := None if combo is None else int(CELL_OF[combo])) != self._marked:
            self._marked = cell
            self.update()

    def outline_from(self, corner: int | None) -> None:
        """Stretch the cursor to a rectangle."""
        self._anchor = corner
        self.update()

    def move_cursor(self, cell: int, shown: bool = True) -> None:
        self.cursor_cell, self._cursor_shown = cell, shown
        self.setAccessibleDescription(cell_text(cell))
        QAccessible.updateAccessibility(QAccessibleEvent(self, QAccessible.Event.DescriptionChanged))
        self._hover(cell if shown else -1)
        self.update()

    def cell_rect(self, cell: int) -> QRectF:
        return self._cells.rect(cell)

    def cell_at(self, point: QPointF, nearest: bool = False) -> int | None:
        place = self._cells.at(point)
        row, column = (min(max(at, 0), 12) for at in place)
        return 13 * row + column if nearest or (row, column) == place else None

    def tip(self, cell: int) -> str:
        gone, told = _SIZES[cell] - cell_sums(self._live)[cell], self.describe(cell)
        if not (told and 0 < gone < _SIZES[cell]):
            return told
        blocked = f"known cards block {gone:.0f} of its {_SIZES[cell]:.0f} combos"
        return f"{told}<p><i>Marked corner: {blocked}.</i></p>"

    def sizeHint(self) -> QSize:
        return QSize(13 * 26, 13 * 26)

    def minimumSizeHint(self) -> QSize:
        return QSize(13 * 17, 13 * 11)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent):
            if (cell := self.cell_at(QPointF(event.pos()))) is not None:
                QToolTip.showText(event.globalPos(), self.tip(cell), self, self.cell_rect(cell).toRect())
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
        cells, inks = self._cells, self._inks
        wanted, key = cells.touching(QRectF(event.rect())), (cells, self.size(), inks, self._blockers)
        if not self._lettering or self._lettering[0] != key:
            self._lettering = key, lettering(cells, self.size(), self._live, self.font(), inks)
        with QPainter(self) as painter:
            painter.fillRect(cells.block(0, 168), inks.empty)
            painter.setOpacity(0.4 if self._dimmed else 1)
            for layer in self._faces.layers:
                fill(painter, cells, layer, wanted)
            painter.setPen(inks.caption)
            caption(painter, cells, self._faces.captions, wanted)
            painter.setOpacity(1)
            painter.drawPixmap(0, 0, self._lettering[1])
            self._highlight(painter, cells)

    @property
    def _cells(self) -> Cells:
        return Cells.fitting(self.size(), self.devicePixelRatioF())

    def _highlight(self, painter: QPainter, cells: Cells) -> None:
        inks = self._inks
        if self.lit is not None:
            painter.setPen(QPen(inks.text, 1))
            for cell, lit in enumerate(cell_sums(self.lit & self._live)):
                if lit:
                    painter.drawRect(cells.rect(cell).adjusted(0, 0, -1, -1))
                elif self._veiled:
                    painter.fillRect(cells.rect(cell), inks.veil)
        if self._marked is not None:
            painter.setPen(QPen(inks.marked, 3))
            painter.drawRect(cells.rect(self._marked).adjusted(1, 1, -1, -1))
        if self.hasFocus() and self._cursor_shown:
            corner = self.cursor_cell if self._anchor is None else self._anchor
            painter.setPen(QPen(inks.text, 2))
            painter.drawRect(cells.block(corner, self.cursor_cell).adjusted(1, 1, -1, -1))

    def _hover(self, cell: int) -> None:
        if cell != self._hovered:
            self._hovered = cell
            self.hovered.emit(cell)

    def _apply_theme(self) -> None:
        self._inks = Inks()
        self.show_picture(self.picture, self._blockers)
        self.update()


class PickingGrid(HandGrid):
    """A grid to choose a cell in, and never to paint."""

    picked = Signal(int)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (cell := self.cell_at(event.position())) is not None:
            self.move_cursor(cell, shown=False)
            self.picked.emit(cell)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.picked.emit(self.cursor_cell)
        else:
            super().keyPressEvent(event)
