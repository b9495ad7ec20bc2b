"""A sortable table of figures, in which a column can show cards or a mix of actions."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QPainter
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem, QTableView

from engine.cards.deck import Cards, cards_text
from engine.scenario.game import Node
from engine.scenario.model import Scenario
from engine.text.actions import action_name
from engine.text.formats import percent
from gecko_desktop.panels.range.colouring import KeyEntry, action_key
from gecko_desktop.theme.suits import stamp_card
from gecko_desktop.theme.theme import colours
from gecko_desktop.widgets.grid.inks import Inks
from gecko_desktop.widgets.tables import Column, ColumnsModel, Index, Table

_CARD_WIDTH = 27


class ActionLooks(NamedTuple):
    """A decision's actions as they are shown."""

    names: list[str]
    kinds: list[tuple[str, float]]

    @classmethod
    def at(cls, node: Node, scenario: Scenario) -> "ActionLooks":
        moves = [child.move for child in node.children]
        return cls(
            [action_name(move, scenario) for move in moves], [(move.do, move.pot_share) for move in moves]
        )

    @property
    def hues(self) -> list[QColor]:
        return colours().actions(self.kinds)

    @property
    def key(self) -> list[KeyEntry]:
        return action_key(self.hues, self.names)

    def words(self, shares: Sequence[float]) -> str:
        """`71% bet 1.81, 29% check`. A size's share of the pot would be taken for another frequency."""
        names = (name.partition(" (")[0].lower() for name in self.names)
        pairs = sorted(zip(shares, names, strict=True), reverse=True)
        return ", ".join(f"{percent(share, 0)} {name}" for share, name in pairs if share >= 0.005)

    def aggression(self, shares: Sequence[float]) -> float:
        """Sorts by how often it bets or raises, and then by how seldom it folds."""
        worth = ({"fold": 0.0, "bet": 1.0, "raise": 1.0}.get(do, 0.01) for do, _ in self.kinds)
        return float(np.dot(shares, list(worth)))


class Mix(NamedTuple):
    """How often each action is taken, as a cell's value."""

    shares: Sequence[float]
    actions: ActionLooks


def mix_column(title: str, mixes: Sequence[Any], actions: ActionLooks) -> Column:
    return Column(
        title,
        [Mix(shares, actions) for shares in mixes],
        lambda mix: actions.words(mix.shares),
        lambda mix: actions.aggression(mix.shares),
        "Sorts by bets and raises",
        is_drawn=True,
    )


def cards_column(title: str, cards: Sequence[Cards]) -> Column:
    return Column(title, cards, cards_text, lambda each: ([card >> 2 for card in each], each), is_drawn=True)


def paint_mix(painter: QPainter, box: QRectF, shares: Sequence[float], hues: Sequence[QColor]) -> None:
    inks, left = Inks(), box.left()
    painter.setPen(inks.text)
    for share, hue in zip(np.nan_to_num(shares).tolist(), hues, strict=True):
        part, text = QRectF(left, box.top(), share * box.width(), box.height()), f"{100 * share:.0f}"
        painter.fillRect(part, inks.fill(hue))
        if part.width() >= painter.fontMetrics().horizontalAdvance(text) + 2 and share >= 0.005:
            painter.drawText(part, Qt.AlignmentFlag.AlignCenter, text)
        left += part.width()


class _Delegate(QStyledItemDelegate):
    def __init__(self, model: ColumnsModel) -> None:
        super().__init__(model)
        self._model = model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        column, box = self._model.columns[index.column()], QRectF(option.rect).adjusted(3, 2, -3, -2)
        value = column.values[self._model.order[index.row()]]
        painter.save()
        if isinstance(value, Mix):
            paint_mix(painter, box, value.shares, value.actions.hues)
        for at, card in enumerate(value if column.text is cards_text else ()):
            stamp_card(
                painter, QRectF(box.x() + at * _CARD_WIDTH, box.y(), _CARD_WIDTH - 1, box.height()), card
            )
        painter.restore()


class SolveTable(Table):
    """Signals carry a row's number among the values as they were given."""

    picked = Signal(int)  # by a double click or Enter
    pointed = Signal(int)  # -1 for none

    def __init__(self, name: str) -> None:
        super().__init__(name, padding=8)
        self.cells.heading_alignment = Qt.AlignmentFlag.AlignCenter
        self._by, self._descending = "", True
        self.setItemDelegate(_Delegate(self.cells))
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.horizontalHeader().sectionClicked.connect(self._sort)
        self.doubleClicked.connect(lambda: self.picked.emit(self.current))
        self.selectionModel().selectionChanged.connect(lambda: self.pointed.emit(self.current))

    @property
    def current(self) -> int:
        selected = self.selectionModel().selectedRows()
        return self.cells.order[selected[0].row()] if selected else -1

    def fill(self, columns: Sequence[Column]) -> None:
        """The order stays as the user chose it, for as long as a column has that title."""
        by = next((at for at, column in enumerate(columns) if column.title == self._by), -1)
        self.cells.fill(columns, (), by, self._descending)
        order = Qt.SortOrder.DescendingOrder if self._descending else Qt.SortOrder.AscendingOrder
        self.horizontalHeader().setSortIndicatorShown(by >= 0)
        self.horizontalHeader().setSortIndicator(by, order)
        mixes = (at for at, column in enumerate(columns) if column.is_drawn and column.text is not cards_text)
        self.fit_columns(next(mixes, 0))

    def width_for(self, at: int) -> int:
        column, advance = self.cells.columns[at], self.fontMetrics().horizontalAdvance
        longest = max(map(column.text, column.values), key=len, default="")
        width = (
            len(longest.split()) * _CARD_WIDTH - 6
            if column.text is cards_text
            else min(advance(longest), 190)
        )
        title = max(map(advance, column.title.split("\n"))) + (14 if column.title == self._by else 0)
        return max(width, title) + 14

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
            title = self.cells.columns[section].title
            self._by, self._descending = title, not (title == self._by and self._descending)
            self.fill(self.cells.columns)
            self.setCurrentIndex(self.cells.index(0, section))
            self.clearSelection()
