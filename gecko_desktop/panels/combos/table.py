"""The table of combos: its columns, its rows and how they are drawn."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QFont, QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from engine.base.arrays import Floats, Ints
from engine.cards.combos import COMBOS, combo_cards, combo_text
from engine.text.formats import ev, percent
from gecko_desktop.theme.suits import stamp_card
from gecko_desktop.theme.theme import colours
from gecko_desktop.view_models.grid.combo_table import ComboTable
from gecko_desktop.widgets.labels import tooltip
from gecko_desktop.widgets.tables import LEFT, RIGHT, Index, Role, RowsModel

_TOLERANCE = 1e-7  # EVs this close are equal


class ComboColumn(NamedTuple):
    key: str  # stays the same from one decision to the next, so that the sorting does
    title: str
    tip: str
    values: Floats | Ints
    text: Callable[[int], str]
    action: int | None = None  # the action whose EV this is
    is_words: bool = False


def columns_of(table: ComboTable) -> list[ComboColumn]:
    choices, scenario = table.choices, table.scenario

    def shares(key: str, title: str, tip: str, values: Floats) -> ComboColumn:
        return ComboColumn(key, title, tip, values, lambda combo: percent(values[combo], trim=False))

    def evs(key: str, title: str, tip: str, values: Floats, action: int | None = None) -> ComboColumn:
        write = partial(ev, scenario=scenario, signed=action is None, trim=False, unit=False)
        return ComboColumn(key, title, tip, values, lambda combo: write(values[combo]), action)

    def plays(combo: int) -> str:
        chances = zip(choices.labels, choices.probabilities[:, combo], strict=True)
        taken = [(label, chance) for label, chance in chances if chance >= 0.005]
        return ", ".join(
            label if chance > 0.995 else f"{label} {percent(chance, 0)}" for label, chance in taken
        )

    columns = [ComboColumn("combo", "Combo", "", np.arange(COMBOS), combo_text, is_words=True)]
    if table.board:
        name_of_hand = table.names.__getitem__
        columns.append(ComboColumn("hand", "Hand", "", table.strength, name_of_hand, is_words=True))
    columns += [
        shares("weight", "Weight", "How much of this combo gets here", choices.weights),
        shares("equity", "Equity", "Against the ranges that are still in", table.equity),
    ]
    for at, label in enumerate(choices.labels):
        tip = f"The player's own EV for {label} with this combo. The highest is in bold."
        columns.append(evs(f"ev {label}", f"EV\n{label}", tip, choices.evs[at], at))
    if len(choices.labels) > 1:
        title, tip = "Margin", "How much the best action gains over the next best"
        if table.selected is not None:
            label = choices.labels[table.selected]
            title, tip = f"Margin\n{label}", f"The EV of {label}, less that of the best other action"
        columns.append(evs("margin", title, tip, table.margin))
    if table.bet_gain is not None and list(table.folds) != [table.selected]:
        tip = "The EV of the best bet or raise, less that of the best other action"
        columns.append(evs("margin of betting", "Betting\ngains", tip, table.bet_gain))
    for at, folds in table.folds.items():
        label = choices.labels[at]
        tip = f"How often everyone folds to {label}, given the cards that this combo blocks"
        columns.append(shares(f"folds {label}", f"Folds to\n{label}", tip, folds))
    order = choices.probabilities[-1 if table.selected is None else table.selected]
    columns.append(ComboColumn("plays", "Plays", "What is done with it now", order, plays, is_words=True))
    return columns


class ComboModel(RowsModel):
    def __init__(self) -> None:
        super().__init__()
        self.table: ComboTable | None = None
        self.columns: list[ComboColumn] = []
        self.combos: Ints = np.empty(0, np.intp)
        self.sorted_by, self.order = "equity", Qt.SortOrder.DescendingOrder

    @property
    def sort_column(self) -> int:
        keys = [column.key for column in self.columns]
        wanted = (self.sorted_by, self.sorted_by.partition(" ")[0], "equity")
        return next((keys.index(key) for key in wanted if key in keys), -1)

    def show_table(self, table: ComboTable | None, combos: Ints) -> bool:
        """Returns whether the columns are new."""
        columns = columns_of(table) if table else []
        retitled = [column.title for column in columns] != [column.title for column in self.columns]
        same_shape = len(combos) == len(self.combos) and not retitled
        if not same_shape:
            self.beginResetModel()
        self.table, self.columns, self.combos = table, columns, combos
        self._put_in_order()
        self.repaint() if same_shape else self.endResetModel()
        return retitled

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        if 0 <= column < len(self.columns):
            self.sorted_by, self.order = self.columns[column].key, order
            self._put_in_order()
            self.repaint()

    def shape(self) -> tuple[int, int]:
        return len(self.combos), len(self.columns)

    def head(self, column: int, role: int) -> Any:
        if role == Role.DisplayRole:
            return self.columns[column].title
        if role == Role.TextAlignmentRole:
            return LEFT if self.columns[column].is_words else Qt.AlignmentFlag.AlignCenter
        return tooltip(self.columns[column].tip) if role == Role.ToolTipRole else None

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if role == Role.DisplayRole and index.isValid():
            return self.columns[index.column()].text(int(self.combos[index.row()]))
        return None

    def as_text(self) -> str:
        """Tab-separated, for a spreadsheet."""
        rows = [[column.title for column in self.columns]]
        rows += [[column.text(combo) for column in self.columns] for combo in self.combos.tolist()]
        return "\n".join("\t".join(map(_as_plain_text, row)) for row in rows)

    def _put_in_order(self) -> None:
        if self.table and self.columns:
            sign = 1 if self.order == Qt.SortOrder.AscendingOrder else -1
            # Rounded, so that hands which differ only in suit stay together. No figure sorts last.
            keys = (self.combos, self.table.equity, self.columns[self.sort_column].values)
            by = [keys[0], *(values[self.combos].round(7) for values in keys[1:])]
            self.combos = self.combos[np.lexsort([sign * key for key in by])]


def _as_plain_text(cell: str) -> str:
    """An action's name must not become a formula, or start a new cell."""
    cell = " ".join(cell.split())
    is_number = cell.lstrip("+-").replace(".", "", 1).isdigit()
    return f"'{cell}" if cell.startswith(("=", "+", "-", "@")) and not is_number else cell


class ComboDelegate(QStyledItemDelegate):
    """Draws a cell in one call, where Qt's own delegate would ask the model for seven roles."""

    def __init__(self, model: ComboModel) -> None:
        super().__init__(model)
        self._model = model

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(60, option.fontMetrics.height() + 6)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        model, tokens, box = self._model, colours(), QRectF(option.rect)
        column, combo = model.columns[index.column()], int(model.combos[index.row()])
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(box, tokens.selected)
        if column.key == "combo":
            for at, card in enumerate(combo_cards(combo)):
                stamp_card(painter, QRectF(box.x() + 4 + 29 * at, box.y() + 1, 28, box.height() - 2), card)
            return
        value, ink, font = column.values[combo], tokens.text, QFont(option.font)
        if column.key.startswith("margin") and abs(value) > _TOLERANCE:
            ink = tokens.gain if value > 0 else tokens.loss
        if model.table and column.action is not None:
            font.setBold(bool(value >= model.table.choices.evs[:, combo].max() - _TOLERANCE))
        painter.setFont(font)
        painter.setPen(ink)
        painter.drawText(box.adjusted(4, 0, -8, 0), LEFT if column.is_words else RIGHT, column.text(combo))
