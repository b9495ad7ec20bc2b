"""A grid that turns the mouse and the keyboard into strokes. What a stroke means is up to its owner."""

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QFocusEvent, QKeyEvent, QKeySequence, QMouseEvent
from PySide6.QtWidgets import QWidget

from engine.ranges.cells import and_better, on_the_way, rectangle
from gecko_desktop.widgets.grid.hand_grid import HandGrid

Key, Modifier = Qt.Key, Qt.KeyboardModifier

HELP = """Drag: paint, or erase if the first cell is already painted
Shift+drag: a rectangle
Ctrl+click: this hand and better
Right-click: single suits
Alt+click: make it My hand
Keys: arrows move, Shift+arrows select, Space paints, + paints this hand and better,
Delete erases, Enter opens the suits, H picks My hand, 1 to 9 and 0 set the brush,
Ctrl+A selects all, Ctrl+C and Ctrl+V copy and paste, Esc drops a stroke"""


def _is_own(event: QKeyEvent) -> bool:
    """Keys that the grid keeps, even where a menu has them as shortcuts."""
    keys = QKeySequence.StandardKey
    return event.key() == Key.Key_Escape or any(map(event.matches, (keys.Copy, keys.SelectAll, keys.Delete)))


class PaintGrid(HandGrid):
    stroke_began = Signal(int, bool)  # the first cell; whether the stroke erases whatever that cell holds
    stroke_covered = Signal(object)  # every cell of the stroke so far, as a frozenset
    stroke_ended = Signal(bool)  # whether it is to be kept
    suits_wanted = Signal(int)
    hand_wanted = Signal(int)
    brush_wanted = Signal(float)
    copy_wanted = Signal()

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__("Range grid", parent)
        self.picking = False  # A click picks My hand instead of painting.
        self._first: int | None = None
        self._last = 0
        self._covered: frozenset[int] = frozenset()
        self._modifiers = Modifier.NoModifier

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent) and _is_own(event):
            event.accept()
            return True
        return super().event(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        cell = self.cell_at(event.position())
        if cell is None or self._first is not None:
            return
        self.outline_from(None)
        self.move_cursor(cell, shown=False)
        if event.button() == Qt.MouseButton.RightButton:
            self.suits_wanted.emit(cell)
        elif event.button() != Qt.MouseButton.LeftButton:
            return
        elif self.picking or event.modifiers() & Modifier.AltModifier:
            self.hand_wanted.emit(cell)
        else:
            self._first = self._last = cell
            self._covered, self._modifiers = frozenset(), event.modifiers()
            self.stroke_began.emit(cell, False)
            self._reach(cell)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._first is None:
            super().mouseMoveEvent(event)
        elif (cell := self.cell_at(event.position(), nearest=True)) is not None and cell != self._last:
            self._reach(cell)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._end(keep=True)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._end(keep=True)
        super().focusOutEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if event.reason() == QContextMenuEvent.Reason.Keyboard:
            self.suits_wanted.emit(self.cursor_cell)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, cell = event.key(), self.cursor_cell
        start = cell if self._anchor is None else self._anchor
        if key == Key.Key_Escape:
            self._end(keep=False)
            self.outline_from(None)
        elif self._first is not None:
            return
        elif event.matches(QKeySequence.StandardKey.Copy):
            self.copy_wanted.emit()
        elif event.matches(QKeySequence.StandardKey.SelectAll):
            self.move_cursor(168)
            self.outline_from(0)
        elif key in (Key.Key_Space, Key.Key_Delete, Key.Key_Backspace, Key.Key_Plus):
            self.stroke_began.emit(cell, key in (Key.Key_Delete, Key.Key_Backspace))
            cells = and_better(cell) if key == Key.Key_Plus else rectangle(start, cell)
            self.stroke_covered.emit(frozenset(cells))
            self.stroke_ended.emit(True)
        elif key in (Key.Key_Return, Key.Key_Enter):
            self.suits_wanted.emit(cell)
        elif key == Key.Key_H:
            self.hand_wanted.emit(cell)
        elif Key.Key_0 <= key <= Key.Key_9:
            self.brush_wanted.emit((key - Key.Key_0 or 10) / 10)
        else:
            super().keyPressEvent(event)
            if self.cursor_cell != cell:
                self.outline_from(start if event.modifiers() & Modifier.ShiftModifier else None)

    def _reach(self, cell: int) -> None:
        if self._first is None:
            return
        passed = on_the_way(self._last, cell)
        if self._modifiers & Modifier.ShiftModifier:
            covered = frozenset(rectangle(self._first, cell))
        elif self._modifiers & Modifier.ControlModifier:
            covered = self._covered.union(*map(and_better, passed))
        else:
            covered = self._covered.union(passed)
        self._last = cell
        if covered != self._covered:
            self._covered = covered
            self.stroke_covered.emit(covered)

    def _end(self, keep: bool) -> None:
        if self._first is not None:
            self._first = None
            self.stroke_ended.emit(keep)
