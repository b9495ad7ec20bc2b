"""Each player's equity, win and tie. The colour beside a name is the key to the plot."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHeaderView, QTableWidget, QTableWidgetItem

from engine.text.formats import number, percent, with_error
from gecko_desktop.theme.theme import colours
from gecko_desktop.widgets.glossary import explain
from gecko_desktop.widgets.labels import tooltip

if TYPE_CHECKING:
    from engine.analysis.showdowns.line_equity import LineEquity

_COLUMNS = {
    "Player": "",
    "Combos": tooltip("The weighted number of combos that get here."),
    "Equity": explain("Equity"),
    "Win": tooltip("The part of the equity that comes from winning alone."),
    "Tie": tooltip("The part of the equity that comes from split pots."),
}


class SharesTable(QTableWidget):
    def __init__(self) -> None:
        super().__init__(0, len(_COLUMNS))
        self.setAccessibleName("Equities")
        self.setShowGrid(False)
        self.setAlternatingRowColors(True)
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QTableWidget.SelectionMode.NoSelection)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(1)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 5)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.horizontalHeader().setMinimumSectionSize(self.fontMetrics().horizontalAdvance("100.00% "))
        self.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        for column, (title, tip) in enumerate(_COLUMNS.items()):
            self.setHorizontalHeaderItem(column, _cell(title, column, tip))

    def show_shares(self, equity: LineEquity | None, names: Sequence[str] = ()) -> None:
        self.setRowCount(len(equity.seats) if equity else 0)
        if not equity:
            return
        shares = equity.shares
        parts = shares.equity, shares.win, shares.tie
        places = 3 if 0 < max(shares.error) < 0.0001 else 2
        for row, seat in enumerate(equity.seats):
            whole, win, tie = (percent(part[row], places, trim=False) for part in parts)
            figures = number(equity.combos[row], 1), with_error(whole, shares.error[row], 0.01, "%"), win, tie
            name = _cell(names[seat], 0, tooltip(names[seat]))
            name.setData(Qt.ItemDataRole.DecorationRole, colours().player(seat))
            self.setItem(row, 0, name)
            for column, text in enumerate(figures, 1):
                self.setItem(row, column, _cell(text, column))


def _cell(text: str, column: int, tip: str = "") -> QTableWidgetItem:
    cell = QTableWidgetItem(text)
    side = Qt.AlignmentFlag.AlignRight if column else Qt.AlignmentFlag.AlignLeft
    cell.setTextAlignment(side | Qt.AlignmentFlag.AlignVCenter)
    cell.setToolTip(tip)
    return cell
