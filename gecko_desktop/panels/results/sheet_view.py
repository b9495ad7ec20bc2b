"""A sheet of figures as a table that sorts."""

from PySide6.QtCore import QModelIndex, Qt, Signal

from engine.text.results import Sheet
from gecko_desktop.widgets.tables import Column, Table


class SheetView(Table):
    """Signals give a row of the sheet, however the table is sorted."""

    picked = Signal(int)
    opened = Signal(int)

    def __init__(self, name: str, stretched: int = 0) -> None:
        super().__init__(name)
        self.sheet, self._stretched = Sheet((), ()), stretched
        header = self.horizontalHeader()
        header.setResizeContentsPrecision(40)
        header.setSortIndicator(-1, Qt.SortOrder.DescendingOrder)
        header.setSortIndicatorClearable(True)
        header.setSectionsClickable(True)
        header.sortIndicatorChanged.connect(lambda: self.show_sheet(self.sheet))
        self.selectionModel().currentRowChanged.connect(self._announce)
        self.activated.connect(self.open_row)

    def show_sheet(self, sheet: Sheet) -> None:
        """The row that had the same first cell stays selected."""
        header, kept = self.horizontalHeader(), None if self.row is None else self.sheet.rows[self.row][0]
        by = header.sortIndicatorSection()
        descending = header.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder
        self.sheet = sheet
        columns = [_column(sheet, at) for at in range(len(sheet.columns))]
        self.cells.fill(columns, (), by, descending)
        header.setSortIndicatorShown(by >= 0)  # It takes room in every heading.
        if columns:
            self.fit_columns(self._stretched % len(columns))
        if kept is not None and (same := [at for at, row in enumerate(sheet.rows) if row[0] == kept]):
            self.pick(same[0])

    def width_for(self, at: int) -> int:
        """Qt measures only some of the rows, and a sheet can have very many."""
        return min(max(self.sizeHintForColumn(at), self.horizontalHeader().sectionSizeHint(at)) + 8, 440)

    def open_row(self, index: QModelIndex) -> None:
        if self.isVisible():  # Some desktops send a click and an activation for one click.
            self.opened.emit(self.cells.order[index.row()])

    def _announce(self, index: QModelIndex) -> None:
        if index.isValid():
            self.picked.emit(self.cells.order[index.row()])


def _column(sheet: Sheet, at: int) -> Column:
    """Its values are the rows' numbers, so that a long sheet is not copied."""
    column = sheet.columns[at]
    return Column(
        column.heading,
        range(len(sheet.rows)),
        lambda row: sheet.text(row, at),
        lambda row: sheet.rows[row][at],
        cell_tips=sheet.tips,
        is_words=column.text is str,
        is_signed=column.signed,
    )
