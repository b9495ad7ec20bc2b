"""The tree under the mouse and the keyboard."""

from typing import NamedTuple

from PySide6.QtCore import QAbstractItemModel, QEvent, QModelIndex, QPoint, QSize, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import (
    QApplication,
    QLineEdit,
    QMenu,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from engine.scenario.game import Game
from engine.table.betting import Do
from gecko_desktop.panels.tree.cells import Handle
from gecko_desktop.panels.tree.columns import Column
from gecko_desktop.panels.tree.commands import Commands
from gecko_desktop.panels.tree.menus import TreeMenus
from gecko_desktop.panels.tree.row_painter import BUTTON
from gecko_desktop.panels.tree.view import TreeView
from gecko_desktop.widgets.number_field import PIXELS_PER_STEP
from gecko_desktop.widgets.tables import Index

_Key, _Held = Qt.Key, Qt.KeyboardModifier
_VERBS: dict[str, Do] = {"f": "fold", "x": "check", "c": "call", "b": "bet", "r": "raise"}


class CellDelegate(QStyledItemDelegate):
    typed = Signal(object, str)  # the cell's index, and the new text

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(40, option.fontMetrics.height() + 6)

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        editor = QLineEdit(index.data(Qt.ItemDataRole.EditRole), parent, maxLength=1_000_000)
        title = index.model().headerData(index.column(), Qt.Orientation.Horizontal)
        editor.setAccessibleName(f"{title} editor")
        editor.selectAll()
        return editor

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        """Figures arrive while the user types, and must not replace what is typed."""

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        if isinstance(editor, QLineEdit) and editor.isModified():
            editor.setModified(False)
            self.typed.emit(index, editor.text())

    def updateEditorGeometry(self, editor: QWidget, option: QStyleOptionViewItem, index: Index) -> None:
        box = option.rect
        if index.column() == Column.POLICY:
            box.setWidth(max(box.width(), 300))
        elif index.column() == Column.SIZE:
            box.setLeft(min(box.left(), box.right() - 64))
        editor.setGeometry(box)


class _Press(NamedTuple):
    x: float
    handle: Handle | None
    game: Game
    was_current: bool


class TreeEditor(TreeView):
    def __init__(self, commands: Commands) -> None:
        super().__init__(commands.document)
        self.commands, self.menus = commands, TreeMenus(commands, self)
        self._press: _Press | None = None
        self._steps: int | None = None  # how far the drag has gone, once it is one
        delegate = CellDelegate(self)
        delegate.typed.connect(self._type_in)
        self.setItemDelegate(delegate)

    def offer_actions(self) -> None:
        self._pop_up(self.menus.add_menu(self.line), self.tree.index_of(self.line))

    def offer_policies(self) -> None:
        if self.line:
            self._pop_up(self.menus.policy_menu(self.line), self.tree.index_of(self.line, Column.POLICY))

    def rename(self) -> None:
        self._open_editor(self.tree.index_of(self.line))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        index, point = self.indexAt(event.position().toPoint()), event.position().toPoint()
        was_current = index == self.currentIndex()
        super().mousePressEvent(event)
        if event.button() != Qt.MouseButton.LeftButton or not index.isValid():
            return
        index = self.indexAt(point)  # The press may have closed an editor, and so changed the tree.
        if index != self.currentIndex():
            return
        self.document.select_line(self.line)  # Takes the range panel back from a player or the history.
        self.document.end_merge()
        on_button = point.x() > self.visualRect(index).right() - BUTTON
        if index.column() == Column.LINE and on_button:
            self.offer_actions()
        elif index.column() == Column.POLICY and (on_button or self.tree.cell(index).typed_as is None):
            self.offer_policies()
        else:
            self._press = _Press(point.x(), self._handle_at(point), self.document.game, was_current)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if not self._press:
            self._hover(self.indexAt(point))
            drags = self._handle_at(point) is not None
            self.viewport().setCursor(Qt.CursorShape.SizeHorCursor if drags else Qt.CursorShape.ArrowCursor)
            return
        moved = point.x() - self._press.x
        dragging = self._steps is not None or abs(moved) >= QApplication.startDragDistance() / 2
        steps = round(moved / PIXELS_PER_STEP)
        if self._press.handle and dragging and steps != self._steps:
            self._steps = steps
            self.commands.nudge(self._press.handle, steps, self._press.game)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        press, dragged, self._press, self._steps = self._press, self._steps is not None, None, None
        self.document.end_merge()
        if not dragged:
            super().mouseReleaseEvent(event)
            if press and press.was_current and self.currentIndex().column() != Column.LINE:
                self._open_editor(self.currentIndex())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        index = self.indexAt(point)
        if event.button() == Qt.MouseButton.LeftButton and self.visualRect(index).contains(point):
            self._open_editor(index)

    def leaveEvent(self, event: QEvent) -> None:
        self._hover(QModelIndex())

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_mouse = event.reason() == QContextMenuEvent.Reason.Mouse
        index = self.indexAt(event.pos()) if by_mouse else self.currentIndex()
        index = index if index.isValid() else self.tree.index_of("")
        self.setCurrentIndex(index)
        menu = self.menus.row_menu(self.line, self.tree.cell(index).handles, self.rename)
        menu.popup(event.globalPos()) if by_mouse else self._pop_up(menu, index)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, held, text, index = event.key(), event.modifiers(), event.text().lower(), self.currentIndex()
        cell, step = self.tree.cell(index), {_Key.Key_Up: 1, _Key.Key_Down: -1}.get(_Key(key), 0)
        if self.state() == self.State.EditingState:
            super().keyPressEvent(event)
        elif step and held & _Held.AltModifier and self.line:
            self.commands.move(self.line, -step)
        elif step and held & _Held.ShiftModifier:
            for handle in cell.handles[:1]:
                self.commands.nudge(handle, step)
        elif key in (_Key.Key_Left, _Key.Key_Right):
            self._sideways(1 if key == _Key.Key_Right else -1)
        elif key in (_Key.Key_Delete, _Key.Key_Backspace) and self.line:
            self.commands.remove(self.line)
        elif key == _Key.Key_Insert or text == "+":
            self.offer_actions()
        elif key in (_Key.Key_Return, _Key.Key_Enter, _Key.Key_F2):
            chooses = index.column() == Column.POLICY and cell.typed_as is None
            self.offer_policies() if chooses else self._open_editor(index)
        elif text == "p":
            self.offer_policies()
        elif text in _VERBS:
            self._add(_VERBS[text])
        elif text and text in "0123456789." and cell.handles:
            if editor := self._open_editor(index):
                editor.insert(text)
        elif not text.isalnum():  # Qt would search the rows for it.
            super().keyPressEvent(event)

    def _add(self, do: Do) -> None:
        """The action after the selected line; a check, call or fold that is there already is selected."""
        children = self.document.game.node(self.line).children
        if there := next((c for c in children if c.move.do == do and not c.move.aggressive), None):
            self.document.select_line(there.line)
        else:
            self.commands.add(self.line, do)

    def _sideways(self, step: int) -> None:
        index = self.currentIndex()
        if not index.column() and self.tree.rowCount(index) and self.isExpanded(index) != (step > 0):
            self.setExpanded(index, step > 0)
            return
        columns = [column for column in Column if not self.isColumnHidden(column)]
        at = columns.index(Column(index.column())) + step if index.column() in columns else 0
        if at < 0 and index.parent().isValid():
            self.setCurrentIndex(index.parent())
        elif 0 <= at < len(columns):
            self.setCurrentIndex(index.siblingAtColumn(columns[at]))

    def _open_editor(self, index: QModelIndex) -> QLineEdit | None:
        if self.tree.cell(index).typed_as is not None and self.state() != self.State.EditingState:
            self.setCurrentIndex(index)
            self.edit(index)
        editor = self.indexWidget(index)
        return editor if isinstance(editor, QLineEdit) else None

    def _type_in(self, index: QModelIndex, text: str) -> None:
        if index.isValid():
            self.commands.type_in(self.tree.line_at(index), Column(index.column()), text)

    def _handle_at(self, point: QPoint) -> Handle | None:
        index = self.indexAt(point)
        handles, box = self.tree.cell(index).handles, self.visualRect(index)
        part = (point.x() - box.left()) * len(handles) // max(box.width(), 1)
        return handles[min(max(part, 0), len(handles) - 1)] if handles else None

    def _hover(self, index: QModelIndex) -> None:
        line = self.tree.line_at(index) if index.isValid() else None
        if line != self.hovered:
            self.hovered = line
            self.viewport().update()

    def _pop_up(self, menu: QMenu, index: QModelIndex) -> None:
        menu.popup(self.viewport().mapToGlobal(self.visualRect(index).bottomLeft()))
