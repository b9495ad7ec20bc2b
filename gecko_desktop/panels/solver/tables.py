"""A sortable table of figures, in which a column can show cards or a mix of actions."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QPainter
from PySide6.QtWidgets import QHeaderView, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from engine.cards.deck import Cards, cards_text
from engine.scenario.game import Node
from engine.scenario.model import Scenario
from engine.text.actions import action_name
from engine.text.formats import percent
from gecko_desktop.theme.suits import stamp_card
from gecko_desktop.theme.theme import colours
from gecko_desktop.widgets.grid.inks import Inks
from gecko_desktop.widgets.labels import tooltip
from gecko_desktop.widgets.tables import LEFT, RIGHT, Index, RowsModel, show_as_rows, sorted_rows

Role = Qt.ItemDataRole
_CARD_WIDTH = 27


class ActionLooks(NamedTuple):
    """A decision's actions as they are shown."""

    names: list[str]
    kinds: list[tuple[str, float]]

    @classmethod
    def at(cls, node: Node, scenario: Scenario) -> "ActionLooks":
        moves = [child.move for child in node.children]
        return cls([action_name(move, scenario) for move in moves], [(move.do, move.to) for move in moves])

    @property
    def hues(self) -> list[QColor]:
        return colours().actions(self.kinds)

    def words(self, shares: Sequence[float]) -> str:
        pairs = sorted(zip(shares, self.names, strict=True), reverse=True)
        return ", ".join(f"{name} {percent(share, 0)}" for share, name in pairs if share >= 0.005)

    def boldness(self, shares: Sequence[float]) -> float:
        """Sorts by how often it bets or raises, and then by how seldom it folds."""
        worth = ({"fold": 0.0, "bet": 1.0, "raise": 1.0}.get(do, 0.01) for do, _ in self.kinds)
        return float(np.dot(shares, list(worth)))


class SolveColumn(NamedTuple):
    title: str
    values: Sequence[Any]
    text: Callable[[Any], str] = str
    key: Callable[[Any], Any] = lambda value: value
    tip: str = ""
    choices: ActionLooks | None = None  # if the values are mixes
    is_cards: bool = False


def mix_column(title: str, mixes: Sequence[Any], choices: ActionLooks) -> SolveColumn:
    return SolveColumn(title, mixes, choices.words, choices.boldness, "Sorts by bets and raises", choices)


def cards_column(title: str, cards: Sequence[Cards]) -> SolveColumn:
    return SolveColumn(
        title, cards, cards_text, lambda each: ([card >> 2 for card in each], each), is_cards=True
    )


def paint_mix(painter: QPainter, box: QRectF, shares: Sequence[float], hues: Sequence[QColor]) -> None:
    inks, left = Inks(), box.left()
    painter.setPen(inks.text)
    for share, hue in zip(np.nan_to_num(shares).tolist(), hues, strict=True):
        part, text = QRectF(left, box.top(), share * box.width(), box.height()), f"{100 * share:.0f}"
        painter.fillRect(part, inks.fill(hue))
        if part.width() >= painter.fontMetrics().horizontalAdvance(text) + 2 and share >= 0.005:
            painter.drawText(part, Qt.AlignmentFlag.AlignCenter, text)
        left += part.width()


class _Model(RowsModel):
    def __init__(self, parent: QTableView) -> None:
        super().__init__(parent)
        self.columns: Sequence[SolveColumn] = ()
        self.order: list[int] = []

    def fill(self, columns: Sequence[SolveColumn], by: int, descending: bool) -> None:
        self.beginResetModel()
        self.columns, self.order = columns, list(range(len(columns[0].values) if columns else 0))
        if 0 <= by < len(columns):
            self.order = sorted_rows([*map(columns[by].key, columns[by].values)], descending)
        self.endResetModel()

    def shape(self) -> tuple[int, int]:
        return len(self.order), len(self.columns)

    def head(self, column: int, role: int) -> Any:
        if role == Role.ToolTipRole:
            return tooltip(self.columns[column].tip)
        return self.columns[column].title if role == Role.DisplayRole else None

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        column = self.columns[index.column()]
        value, is_drawn = column.values[self.order[index.row()]], bool(column.choices) or column.is_cards
        if role == Role.TextAlignmentRole:
            return LEFT if isinstance(value, str) else RIGHT
        if role == Role.ToolTipRole and (column.choices or isinstance(value, str)):
            return tooltip(column.text(value))
        shown = role == Role.AccessibleTextRole or (role == Role.DisplayRole and not is_drawn)
        return column.text(value) if shown else None


class _Delegate(QStyledItemDelegate):
    def __init__(self, model: _Model) -> None:
        super().__init__(model)
        self._model = model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        column, box = self._model.columns[index.column()], QRectF(option.rect).adjusted(3, 2, -3, -2)
        value = column.values[self._model.order[index.row()]]
        painter.save()
        if column.choices:
            paint_mix(painter, box, value, column.choices.hues)
        for at, card in enumerate(value if column.is_cards else ()):
            stamp_card(
                painter, QRectF(box.x() + at * _CARD_WIDTH, box.y(), _CARD_WIDTH - 1, box.height()), card
            )
        painter.restore()


class SortedTable(QTableView):
    """Signals carry a row's number among the values as they were given."""

    picked = Signal(int)  # by a double click or Enter
    pointed = Signal(int)  # -1 for none

    def __init__(self, name: str) -> None:
        super().__init__()
        show_as_rows(self, name, padding=8)
        self.rows = _Model(self)
        self._by, self._descending = "", True
        self.setModel(self.rows)
        self.setItemDelegate(_Delegate(self.rows))
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.horizontalHeader().sectionClicked.connect(self._sort)
        self.doubleClicked.connect(lambda: self.picked.emit(self.current))
        self.selectionModel().selectionChanged.connect(lambda: self.pointed.emit(self.current))

    @property
    def current(self) -> int:
        selected = self.selectionModel().selectedRows()
        return self.rows.order[selected[0].row()] if selected else -1

    def fill(self, columns: Sequence[SolveColumn]) -> None:
        """The order stays as the user chose it, for as long as a column has that title."""
        by = next((at for at, column in enumerate(columns) if column.title == self._by), -1)
        self.rows.fill(columns, by, self._descending)
        header, metrics, modes = self.horizontalHeader(), self.fontMetrics(), QHeaderView.ResizeMode
        orders = Qt.SortOrder.AscendingOrder, Qt.SortOrder.DescendingOrder
        header.setSortIndicatorShown(by >= 0)
        header.setSortIndicator(by, orders[self._descending])
        wide = next((at for at, column in enumerate(columns) if column.choices), 0)
        for at, column in enumerate(columns):
            header.setSectionResizeMode(at, modes.Stretch if at == wide else modes.Fixed)
            if at != wide:
                longest = max(map(column.text, column.values), key=len, default="")
                width = min(metrics.horizontalAdvance(longest), 150)
                width = len(longest.split()) * _CARD_WIDTH - 6 if column.is_cards else width
                title = max(map(metrics.horizontalAdvance, column.title.split("\n"))) + 14 * (at == by)
                header.resizeSection(at, max(width, title) + 14)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.current >= 0:
            self.picked.emit(self.current)
        elif event.key() == Qt.Key.Key_Escape:
            self.clearSelection()
        elif event.text().lower() == "s":
            self._sort(self.currentIndex().column())
        elif event.text().isdigit() or event.key() == Qt.Key.Key_Backspace:
            event.ignore()  # These step through the tree.
        else:
            super().keyPressEvent(event)

    def _sort(self, section: int) -> None:
        if section >= 0:
            title = self.rows.columns[section].title
            self._by, self._descending = title, not (title == self._by and self._descending)
            self.fill(self.rows.columns)
            self.setCurrentIndex(self.rows.index(0, section))
            self.clearSelection()
