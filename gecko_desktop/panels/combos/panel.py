"""The Combos tab: which hands gain from which action at the selected decision."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QModelIndex, QSignalBlocker, Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QApplication, QComboBox, QLineEdit

from engine.base.errors import InputError
from engine.cards.combos import combo_text
from engine.cards.deck import cards_text
from engine.scenario.game import Game
from engine.scenario.lines import parent_of
from engine.text.formats import ev_unit
from gecko_desktop.document.selection import Selection
from gecko_desktop.panels.combos.table import ComboDelegate, ComboModel
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.view_models.grid.combo_table import ComboTable, combo_table
from gecko_desktop.widgets.controls import small_button
from gecko_desktop.widgets.labels import Label
from gecko_desktop.widgets.layouts import hbox, vbox
from gecko_desktop.widgets.panel import Panel
from gecko_desktop.widgets.tables import Table
from gecko_desktop.workers.lane import Work

if TYPE_CHECKING:
    from engine.tree.analysis import Analysis

_BLUFFS = "equity<35%"


def _decisions(game: Game, line: str) -> list[str]:
    """The decision at which the line's action was taken, and the one that it leads to."""
    return [at for at in dict.fromkeys((parent_of(line), line)) if game.node(at).children]


class CombosPanel(Panel):
    def __init__(self, workbench: Workbench) -> None:
        super().__init__(workbench, "Combos")
        self._table: ComboTable | None = None
        self._asked: tuple[object, ...] = ()
        self._decision = QComboBox(
            sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self._decision.setMinimumContentsLength(20)
        self._decision.setAccessibleName("Decision")
        self._decision.activated.connect(self.ask)
        self._filter = QLineEdit(
            placeholderText="Filter: flush draw, equity<30%, AK", clearButtonEnabled=True
        )
        self._filter.setAccessibleName("Filter combos")
        self._filter.textChanged.connect(self._fill)
        self.document.replaced.connect(self._filter.clear)
        self._bluffs = small_button("Best bluffs", "Best bluffs", self._list_bluffs, flat=False)
        self._bluffs.setToolTip("Weak hands, by what betting gains them")
        self.status = Label(tone="muted", shrinks=True)
        self.model = ComboModel()
        self.view = self._table_view()
        bar = hbox((self._decision, 2), (self._filter, 3), (self._bluffs, 0))
        vbox(bar, self.view, self.status, on=self, margins=(6, 4, 6, 2), spacing=3)

    def request(self, analysis: Analysis, selection: Selection) -> Work | None:
        game, line = analysis.game, selection.line
        decisions = [] if analysis.scenario.typed else _decisions(game, line)
        names = [game.scenario.names[game.node(at).table.seat] for at in decisions]
        titles = [
            f"{name} after {at}" if at else f"{name} at the start"
            for name, at in zip(names, decisions, strict=True)
        ]
        if (line, titles) != self._asked:
            self._asked = (line, titles)
            self._decision.clear()
            self._decision.addItems(titles)
        if not decisions:
            self.present(None)
            return None
        decision = decisions[self._decision.currentIndex()]
        return lambda job: combo_table(analysis, decision, line, selection.cards, job)

    def present(self, result: ComboTable | None) -> None:
        self._table = result
        self._bluffs.setEnabled(result is not None and result.bet_gain is not None)
        self._fill()

    def _table_view(self) -> Table:
        view = Table("Combos table", self.model)
        view.setItemDelegate(ComboDelegate(self.model))
        view.horizontalHeader().setStretchLastSection(True)
        view.setSortingEnabled(True)
        view.horizontalHeader().sortIndicatorChanged.connect(self._show_selected)
        view.selectionModel().currentRowChanged.connect(self._select)
        view.activated.connect(self._hold)
        copy = QShortcut(QKeySequence.StandardKey.Copy, view, context=Qt.ShortcutContext.WidgetShortcut)
        copy.activated.connect(lambda: QApplication.clipboard().setText(self.model.as_text()))
        return view

    def _fill(self) -> None:
        table, fault = self._table, ""
        try:
            combos = table.combos(self._filter.text()) if table else np.empty(0, np.intp)
        except InputError as error:
            combos, fault = table.combos() if table else np.empty(0, np.intp), str(error)
        titles = [column.title for column in self.model.columns]
        self.model.show_table(table, combos)
        if titles != [column.title for column in self.model.columns]:
            self._fit_columns()
        with QSignalBlocker(self.view.horizontalHeader()):
            self.view.horizontalHeader().setSortIndicator(self.model.sort_column, self.model.order)
        self._show_selected()
        self.status.set_tone("error" if fault else "muted")
        self.status.setText(fault or self._summary(table, len(combos)))

    def _summary(self, table: ComboTable | None, listed: int) -> str:
        if table is None:
            return "There is no decision between hands here. Give the players ranges, and add an action."
        game = self.document.game
        parts = [f"{listed} combos{f' on {cards_text(table.board)}' if table.board else ''}"]
        parts += ["averaged over the cards to come"] if table.is_averaged else []
        parts += [
            f"EVs in {ev_unit(table.scenario)}",
            *([] if table.exact else ["sampled, so each row is rough"]),
        ]
        return (
            ", ".join(parts)
            + "."
            + (" Double-click one to make it My hand." if table.seat == game.spot.hero else "")
        )

    def _fit_columns(self) -> None:
        metrics = self.fontMetrics()
        for at, column in enumerate(self.model.columns):
            widest = (
                max(set(self._table.names), key=len) if self._table and column.key == "hand" else "-000.00"
            )
            self.view.setColumnWidth(
                at, max(metrics.horizontalAdvance(t) for t in (*column.title.splitlines(), widest)) + 22
            )

    def _show_selected(self) -> None:
        """The selection follows its combo through sorting and edits."""
        rows = np.flatnonzero(self.model.combos == self.document.selection.combo)
        with QSignalBlocker(self.view.selectionModel()):
            flags = self.view.selectionModel().SelectionFlag
            index = self.model.index(int(rows[0]), 0) if rows.size else QModelIndex()
            self.view.selectionModel().setCurrentIndex(index, flags.ClearAndSelect | flags.Rows)
        self.view.viewport().update()

    def _select(self, index: QModelIndex) -> None:
        if index.isValid():
            self.document.select_combo(int(self.model.combos[index.row()]))

    def _hold(self, index: QModelIndex) -> None:
        if self._table and self._table.seat == self.document.game.spot.hero:
            self.document.set("hand", combo_text(int(self.model.combos[index.row()])))

    def _list_bluffs(self) -> None:
        self.model.sorted_by, self.model.order = "margin of betting", Qt.SortOrder.DescendingOrder
        self._filter.setText(_BLUFFS)
        self._fill()
        self.view.scrollToTop()
