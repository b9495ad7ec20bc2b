"""A sheet of figures as a table that sorts."""

from typing import Any

from PySide6.QtCore import QModelIndex, Qt, Signal
from PySide6.QtWidgets import QHeaderView, QTableView

from engine.text.results import Sheet
from gecko_desktop.theme.theme import colours
from gecko_desktop.widgets.labels import tooltip
from gecko_desktop.widgets.tables import LEFT, RIGHT, Index, RowsModel, show_as_rows, sorted_rows

_ROLE = Qt.ItemDataRole
_LONGEST = 200  # Characters of a cell.


class _Model(RowsModel):
    def __init__(self) -> None:
        super().__init__()
        self.sheet = Sheet((), ())
        self.order: list[int] = []

    def arrange(self, sheet: Sheet, column: int, falling: bool) -> None:
        self.beginResetModel()
        self.sheet, self.order = sheet, list(range(len(sheet.rows)))
        if 0 <= column < len(sheet.columns):
            self.order = sorted_rows([row[column] for row in sheet.rows], falling)
        self.endResetModel()

    def shape(self) -> tuple[int, int]:
        return len(self.order), len(self.sheet.columns)

    def head(self, column: int, role: int) -> Any:
        if role == _ROLE.TextAlignmentRole:
            return self._alignment(column)
        return (
            self._indent(column) + self.sheet.columns[column].heading if role == _ROLE.DisplayRole else None
        )

    def data(self, index: Index, role: int = _ROLE.DisplayRole) -> Any:
        if not index.isValid():
            return None
        sheet, row, column = self.sheet, self.order[index.row()], index.column()
        if role == _ROLE.DisplayRole:
            return self._indent(column) + sheet.text(row, column)[:_LONGEST]
        if role == _ROLE.TextAlignmentRole:
            return self._alignment(column)
        if role == _ROLE.ToolTipRole and sheet.tips:
            return tooltip(sheet.tips[row][: 10 * _LONGEST])
        if role == _ROLE.ForegroundRole and sheet.columns[column].signed:
            return {"+": colours().gain, "-": colours().loss}.get(sheet.text(row, column)[:1])
        return None

    def _indent(self, column: int) -> str:
        """Words would otherwise touch the figure on their left."""
        return "   " if column and self._alignment(column) == LEFT != self._alignment(column - 1) else ""

    def _alignment(self, column: int) -> Qt.AlignmentFlag:
        return LEFT if self.sheet.columns[column].text is str else RIGHT


class SheetView(QTableView):
    """Signals give a row of the sheet, however the table is sorted."""

    picked = Signal(int)
    opened = Signal(int)

    def __init__(self, name: str, stretched: int = 0) -> None:
        super().__init__()
        self._model, self._stretched = _Model(), stretched
        show_as_rows(self, name)
        self.setModel(self._model)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        header = self.horizontalHeader()
        header.setResizeContentsPrecision(40)
        header.setSortIndicator(-1, Qt.SortOrder.DescendingOrder)
        header.setSortIndicatorClearable(True)
        header.setSectionsClickable(True)
        header.sortIndicatorChanged.connect(lambda: self.show_sheet(self.sheet))
        self.selectionModel().currentRowChanged.connect(self._announce)
        self.activated.connect(self.open_row)

    @property
    def sheet(self) -> Sheet:
        return self._model.sheet

    @property
    def row(self) -> int | None:
        current = self.currentIndex()
        return self._model.order[current.row()] if current.isValid() else None

    def show_sheet(self, sheet: Sheet) -> None:
        """The row that had the same first cell stays selected."""
        header, kept = self.horizontalHeader(), None if self.row is None else self.sheet.rows[self.row][0]
        column = header.sortIndicatorSection()
        self._model.arrange(sheet, column, header.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder)
        header.setSortIndicatorShown(column >= 0)  # It takes room in every heading.
        header.setSectionResizeMode(QHeaderView.ResizeMode.Interactive)
        self.resizeColumnsToContents()
        for at in range(len(sheet.columns)):
            self.setColumnWidth(at, min(self.columnWidth(at) + 8, 440))
        if sheet.columns:
            header.setSectionResizeMode(self._stretched % len(sheet.columns), QHeaderView.ResizeMode.Stretch)
        if kept is not None and (same := [at for at, row in enumerate(sheet.rows) if row[0] == kept]):
            self.pick(same[0])

    def pick(self, row: int) -> None:
        self.setCurrentIndex(self._model.index(self._model.order.index(row), 0))

    def open_row(self, index: QModelIndex) -> None:
        if self.isVisible():  # Some desktops send a click and an activation for one click.
            self.opened.emit(self._model.order[index.row()])

    def _announce(self, index: QModelIndex) -> None:
        if index.isValid():
            self.picked.emit(self._model.order[index.row()])
