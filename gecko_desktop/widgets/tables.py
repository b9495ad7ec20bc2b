"""The window's one table of rows, and the base of its matrices of cells."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor, QFont
from PySide6.QtWidgets import QHeaderView, QTableView, QTableWidget

from gecko_desktop.theme.theme import colours
from gecko_desktop.widgets.labels import tooltip

Index = QModelIndex | QPersistentModelIndex
TOP = QModelIndex()  # the parent of a model's top-level rows
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
Role = Qt.ItemDataRole
_LONGEST_CELL, _LONGEST_TIP = 200, 2000  # in characters


class Column(NamedTuple):
    title: str
    values: Sequence[Any]
    text: Callable[[Any], str] = str
    key: Callable[[Any], Any] = lambda value: value  # for sorting
    tip: str = ""  # of the heading
    cell_tips: Sequence[str] = ()  # by row
    is_words: bool = False  # Words are set to the left, and figures to the right.
    is_signed: bool = False  # Gains and losses are coloured.
    is_drawn: bool = False  # A delegate draws it, so its text is for tooltips and screen readers.


class RowStyle(NamedTuple):
    tip: str = ""
    bold: bool = False
    swatch: QColor | None = None  # beside the first cell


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


class ColumnsModel(RowsModel):
    """A value is written out only when its cell is asked for."""

    columns: Sequence[Column] = ()
    styles: Sequence[RowStyle] = ()
    order: Sequence[int] = ()  # the rows as shown, by their numbers as given
    heading_alignment: Qt.AlignmentFlag | None = None  # or else that of the column

    def fill(
        self,
        columns: Sequence[Column],
        styles: Sequence[RowStyle] = (),
        by: int = -1,
        descending: bool = True,
    ) -> None:
        self.beginResetModel()
        self.columns, self.styles = columns, styles
        self.order = range(len(columns[0].values) if columns else 0)
        if 0 <= by < len(columns):
            self.order = _sorted_rows([*map(columns[by].key, columns[by].values)], descending)
        self.endResetModel()

    def shape(self) -> tuple[int, int]:
        return len(self.order), len(self.columns)

    def head(self, column: int, role: int) -> Any:
        if role == Role.TextAlignmentRole:
            return self.heading_alignment or (LEFT if self.columns[column].is_words else RIGHT)
        if role == Role.ToolTipRole:
            return tooltip(self.columns[column].tip)
        return self._indent(column) + self.columns[column].title if role == Role.DisplayRole else None

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if not index.isValid():
            return None
        row, column = self.order[index.row()], self.columns[index.column()]
        value, style = column.values[row], self.styles[row] if self.styles else RowStyle()
        if role == Role.AccessibleTextRole:
            return column.text(value)
        if role == Role.DisplayRole and not column.is_drawn:
            return self._indent(index.column()) + column.text(value)[:_LONGEST_CELL]
        if role == Role.TextAlignmentRole:
            return LEFT if column.is_words else RIGHT
        if role == Role.ToolTipRole:
            tip = column.cell_tips[row] if column.cell_tips else style.tip
            in_full = column.text(value) if column.is_words or column.is_drawn else ""
            return tooltip((tip or in_full)[:_LONGEST_TIP])
        if role == Role.ForegroundRole and column.is_signed:
            return {"+": colours().gain, "-": colours().loss}.get(column.text(value)[:1])
        if role == Role.FontRole and style.bold:
            font = QFont()
            font.setBold(True)
            return font
        return style.swatch if role == Role.DecorationRole and not index.column() else None

    def _indent(self, column: int) -> str:
        """Words would otherwise touch the figure on their left."""
        after_figure = column and not self.columns[column - 1].is_words
        return "   " if after_figure and self.columns[column].is_words else ""


class Table(QTableView):
    """Rows of one line each, selected whole. Tab leaves the table rather than walking its cells.

    It shows the columns in `cells`, unless it is given a model, as rows that are edited or read lazily need.
    """

    def __init__(
        self, name: str, model: RowsModel | None = None, *, padding: int = 6, striped: bool = True
    ) -> None:
        super().__init__(showGrid=False, wordWrap=False)
        self.cells = ColumnsModel(self)
        self.setModel(self.cells if model is None else model)
        self.setAccessibleName(name)
        self.setAlternatingRowColors(striped)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.verticalHeader().hide()
        if padding < 6:  # The style's least height would otherwise win.
            self.verticalHeader().setMinimumSectionSize(1)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + padding)
        self.horizontalHeader().setHighlightSections(False)  # Otherwise it asks the model about every row.

    @property
    def row(self) -> int | None:
        """The current row, by its number as given, however the table is sorted."""
        current = self.currentIndex()
        return self.cells.order[current.row()] if current.isValid() else None

    def pick(self, row: int) -> None:
        self.setCurrentIndex(self.cells.index(self.cells.order.index(row), 0))

    def clear(self) -> None:
        """The headings stay."""
        self.cells.fill([column._replace(values=()) for column in self.cells.columns])

    def show_texts(
        self,
        heading: Sequence[str],
        rows: Sequence[Sequence[str]],
        text_columns: int = 1,
        styles: Sequence[RowStyle] = (),
    ) -> None:
        """The last column of words takes the spare width; figures get what they need."""
        cells = self.cells
        columns = [
            Column(title, texts, is_words=at < text_columns)
            for at, (title, *texts) in enumerate(zip(heading, *rows, strict=True))
        ]
        if len(rows) == len(cells.order) and list(heading) == [column.title for column in cells.columns]:
            cells.columns, cells.styles = columns, styles
            cells.repaint()
        else:
            cells.fill(columns, styles)
        self.fit_columns(text_columns - 1)

    def fit_columns(self, stretched: int) -> None:
        header, modes = self.horizontalHeader(), QHeaderView.ResizeMode
        for at in range(len(self.cells.columns)):
            header.setSectionResizeMode(at, modes.Stretch if at == stretched else modes.Interactive)
            if at != stretched:
                header.resizeSection(at, self.width_for(at))

    def width_for(self, at: int) -> int:
        column = self.cells.columns[at]
        longest = max([column.title, *map(column.text, column.values)], key=len)
        return min(self.fontMetrics().horizontalAdvance(longest), 200) + 16


def figure_table(name: str, heading: Sequence[str], padding: int = 0) -> Table:
    """A few close rows, with no stripes."""
    table = Table(name, padding=padding, striped=False)
    table.show_texts(heading, ())
    return table


class Matrix(QTableWidget):
    """Read-only cells that have a heading on both sides."""

    def __init__(self, name: str, rows: int = 0, columns: int = 0) -> None:
        super().__init__(rows, columns)
        self.setAccessibleName(name)
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QTableWidget.SelectionMode.NoSelection)
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)


def _sorted_rows(keys: Sequence[Any], descending: bool) -> list[int]:
    """Rows with no figure, None or NaN, go last either way."""
    known = {row: key for row, key in enumerate(keys) if key is not None and key == key}
    blank = [row for row in range(len(keys)) if row not in known]
    return sorted(known, key=known.__getitem__, reverse=descending) + blank
