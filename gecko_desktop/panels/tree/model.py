"""The tree as a Qt model. A line keeps its id, so selection, expansion and editors outlive an edit."""

from typing import Any, overload

from PySide6.QtCore import QAbstractItemModel, QModelIndex, QObject, Qt

from engine.scenario.lines import parent_of
from gecko_desktop.panels.tree.cells import Cell, TreeSheet
from gecko_desktop.panels.tree.columns import LEFT_ALIGNED, Column, heading
from gecko_desktop.widgets.labels import tooltip
from gecko_desktop.widgets.tables import LEFT, RIGHT, TOP, Index, Role

_LAST = max(Column)
_READ_ONLY = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
_EDITABLE = _READ_ONLY | Qt.ItemFlag.ItemIsEditable


class TreeModel(QAbstractItemModel):
    """Rows are worked out only when they are asked for, so the size of the tree hardly matters."""

    def __init__(self, sheet: TreeSheet, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.sheet = sheet
        self._lines: list[str] = []  # by id
        self._ids: dict[str, int] = {}
        self._positions: dict[str, int] = {}  # among siblings
        self._rows: dict[str, tuple[Cell, ...]] = {}
        self._seen: set[str] = set()
        self._number_lines()

    def show(self, sheet: TreeSheet) -> bool:
        """Returns whether the tree has changed its shape."""
        old = self.sheet.game
        reshaped = sheet.game is not old and list(sheet.game.nodes) != list(old.nodes)
        self._seen.update(self._rows)
        if reshaped:
            self._reshape(sheet)
        else:
            self.sheet, self._rows = sheet, {}
        if heading(Column.EV, old) != heading(Column.EV, sheet.game):
            self.headerDataChanged.emit(Qt.Orientation.Horizontal, Column.EV, Column.EV)
        return reshaped

    def announce(self) -> None:
        """Say that the rows once read have changed. Qt then reads them all again, so do it seldom."""
        nodes, seen, self._seen = self.sheet.game.nodes, self._seen, set()
        for line in {parent_of(line) for line in seen if line and line in nodes}:
            first, last = nodes[line].children[0], nodes[line].children[-1]
            self.dataChanged.emit(self.index_of(first.line), self.index_of(last.line, _LAST))
        if seen:
            self.dataChanged.emit(self.index_of(""), self.index_of("", _LAST))

    def line_at(self, index: Index) -> str:
        return self._lines[index.internalId()]

    def index_of(self, line: str, column: int = 0) -> QModelIndex:
        if line not in self._positions:
            return QModelIndex()
        return self.createIndex(self._positions[line], column, self._ids[line])

    def cells(self, line: str) -> tuple[Cell, ...]:
        if line not in self._rows:
            self._rows[line] = self.sheet.row(line)
        return self._rows[line]

    def cell(self, index: Index) -> Cell:
        return self.cells(self.line_at(index))[index.column()] if index.isValid() else Cell()

    def index(self, row: int, column: int, parent: Index = TOP) -> QModelIndex:
        if not (0 <= row < self.rowCount(parent) and 0 <= column < len(Column)):
            return QModelIndex()
        line = self.sheet.game.nodes[self.line_at(parent)].children[row].line if parent.isValid() else ""
        return self.createIndex(row, column, self._ids[line])

    @overload
    def parent(self, /) -> QObject | None: ...
    @overload
    def parent(self, child: Index, /) -> QModelIndex: ...
    def parent(self, child: Index | None = None, /) -> QModelIndex | QObject | None:
        if child is None:
            return QObject.parent(self)
        line = self.line_at(child) if child.isValid() else ""
        return self.index_of(parent_of(line)) if line else QModelIndex()

    def rowCount(self, parent: Index = TOP) -> int:
        if not parent.isValid():
            return 1
        node = self.sheet.game.nodes.get(self.line_at(parent))
        return len(node.children) if node and not parent.column() else 0

    def columnCount(self, parent: Index = TOP) -> int:
        return len(Column)

    def flags(self, index: Index) -> Qt.ItemFlag:
        if not index.isValid():
            return Qt.ItemFlag.NoItemFlags
        if not index.column():  # Asked of every row that is laid out, so it must not work the row out.
            return _EDITABLE if self.line_at(index) else _READ_ONLY
        return _READ_ONLY if self.cell(index).typed_as is None else _EDITABLE

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if role == Role.DisplayRole and index.isValid():
            return self.cell(index).text
        if role == Role.AccessibleTextRole and index.isValid():
            return " ".join(self.cell(index)[:2]).strip()
        if role == Role.ToolTipRole:
            return tooltip(self.cell(index).tip) or None
        return self.cell(index).typed_as if role == Role.EditRole else None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if orientation != Qt.Orientation.Horizontal or not 0 <= section < len(Column):
            return None
        (title, tip), left = heading(Column(section), self.sheet.game), section in LEFT_ALIGNED
        by_role: dict[int, Any] = {
            Role.DisplayRole: f" {title}" if left else title,
            Role.ToolTipRole: tip,
            Role.TextAlignmentRole: LEFT if left else RIGHT,
        }
        return by_role.get(role)

    def _reshape(self, sheet: TreeSheet) -> None:
        self.layoutAboutToBeChanged.emit()
        held = self.persistentIndexList()
        self.sheet, self._rows = sheet, {}
        self._number_lines()
        self.changePersistentIndexList(held, [self.index_of(self.line_at(i), i.column()) for i in held])
        self.layoutChanged.emit()

    def _number_lines(self) -> None:
        nodes = self.sheet.game.nodes
        self._positions = {"": 0}
        for line, node in nodes.items():
            self._positions.update((child.line, row) for row, child in enumerate(node.children))
            if line not in self._ids:
                self._ids[line] = len(self._lines)
                self._lines.append(line)
