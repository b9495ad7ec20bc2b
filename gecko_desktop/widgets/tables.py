"""Tables of text and of figures."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtWidgets import (
    QHeaderView,
    QTableView,
    QTreeWidget,
    QTreeWidgetItem,
)

from gecko_desktop.widgets.controls import named
from gecko_desktop.widgets.labels import tooltip

Index = QModelIndex | QPersistentModelIndex
TOP = QModelIndex()  # the parent of a model's top-level rows
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
Role = Qt.ItemDataRole


def show_as_rows(view: QTableView, name: str, *, padding: int = 6, striped: bool = True) -> None:
    """Rows of one line each, selected whole. Tab leaves the table rather than walking its cells."""
    view.setAccessibleName(name)
    view.setShowGrid(False)
    view.setWordWrap(False)
    view.setAlternatingRowColors(striped)
    view.setTabKeyNavigation(False)
    view.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
    view.verticalHeader().hide()
    view.verticalHeader().setDefaultSectionSize(view.fontMetrics().height() + padding)
    view.horizontalHeader().setHighlightSections(False)  # Otherwise it asks the model about every row.


def sorted_rows(keys: Sequence[Any], descending: bool) -> list[int]:
    """Rows with no figure, None or NaN, go last either way."""
    blank = [key is None or key != key for key in keys]
    known = sorted(
        (row for row in range(len(keys)) if not blank[row]), key=keys.__getitem__, reverse=descending
    )
    return known + [row for row in range(len(keys)) if blank[row]]


class RowsModel(QAbstractTableModel):
    """Flat rows under headings. A subclass gives `shape`, `head` and `data`."""

    def shape(self) -> tuple[int, int]:
        raise NotImplementedError

    def head(self, column: int, role: int) -> Any:
        raise NotImplementedError

    def rowCount(self, parent: Index = TOP) -> int:
        return 0 if parent.isValid() else self.shape()[0]

    def columnCount(self, parent: Index = TOP) -> int:
        return 0 if parent.isValid() else self.shape()[1]

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        is_heading = orientation == Qt.Orientation.Horizontal and 0 <= section < self.shape()[1]
        return self.head(section, role) if is_heading else None

    def repaint(self) -> None:
        """Unlike a reset, this keeps the selection and the scroll position."""
        rows, columns = self.shape()
        if rows:
            self.dataChanged.emit(self.index(0, 0), self.index(rows - 1, columns - 1))


class TextModel(RowsModel):
    def __init__(self) -> None:
        super().__init__()
        self.heading: Sequence[str] = ()
        self.rows: Sequence[Sequence[str]] = ()
        self._text_columns = 0

    def fill(self, heading: Sequence[str], rows: Sequence[Sequence[str]], text_columns: int) -> None:
        if heading == self.heading and len(rows) == len(self.rows):
            self.rows = rows
            self.repaint()
            return
        self.beginResetModel()
        self.heading, self.rows, self._text_columns = heading, rows, text_columns
        self.endResetModel()

    def shape(self) -> tuple[int, int]:
        return len(self.rows), len(self.heading)

    def head(self, column: int, role: int) -> Any:
        return self._cell(self.heading[column], column, role)

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        return (
            self._cell(self.rows[index.row()][index.column()], index.column(), role)
            if index.isValid()
            else None
        )

    def _cell(self, text: str, column: int, role: int) -> Any:
        if role == Role.TextAlignmentRole:
            return LEFT if column < self._text_columns else RIGHT
        if role == Role.ToolTipRole and column < self._text_columns:
            return tooltip(text)
        return text if role == Role.DisplayRole else None


class TextTable(QTableView):
    """The last column of words takes the spare width; figures get what they need."""

    def __init__(self, name: str) -> None:
        super().__init__()
        show_as_rows(self, name)
        self.cells = TextModel()
        self.cells.setParent(self)
        self.setModel(self.cells)

    def fill(self, heading: Sequence[str], rows: Sequence[Sequence[str]], text_columns: int = 1) -> None:
        self.cells.fill(heading, rows, text_columns)
        header, modes = self.horizontalHeader(), QHeaderView.ResizeMode
        for column, texts in enumerate(zip(heading, *rows, strict=True)):
            header.setSectionResizeMode(column, modes.Stretch if column == text_columns - 1 else modes.Fixed)
            if column != text_columns - 1:
                header.resizeSection(
                    column, min(self.fontMetrics().horizontalAdvance(max(texts, key=len)), 200) + 16
                )


def figure_table(name: str, headings: Sequence[str]) -> QTreeWidget:
    """Words in the first column and figures in the others."""
    table = named(QTreeWidget(), name)
    table.setRootIsDecorated(False)
    table.setUniformRowHeights(True)
    table.setHeaderItem(figure_row(headings))
    table.setIndentation(14)
    table.header().setStretchLastSection(False)
    table.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
    table.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
    return table


def figure_row(cells: Sequence[str], tip: str = "", *, bold: bool = False) -> QTreeWidgetItem:
    row = QTreeWidgetItem(list(cells))
    font = row.font(0)
    font.setBold(bold)
    for column in range(len(cells)):
        row.setToolTip(column, tooltip(tip))
        row.setFont(column, font)
        if column:
            row.setTextAlignment(column, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
    return row
