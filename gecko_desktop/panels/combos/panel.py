"""The Combos tab: which hands gain from which action at the selected decision."""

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
from engine.tree.analysis import Analysis
from gecko_desktop.document.selection import Selection
from gecko_desktop.panels.combos.table import ComboDelegate, ComboModel
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.theme.metrics import BAR, TIGHT
from gecko_desktop.view_models.grid.combo_table import ComboTable, combo_table
from gecko_desktop.widgets.controls import named, small_button
from gecko_desktop.widgets.labels import Label
from gecko_desktop.widgets.layouts import hbox, vbox
from gecko_desktop.widgets.panel import Panel
from gecko_desktop.widgets.tables import Table
from gecko_desktop.workers.lane import Work

_BLUFFS = "equity<35%"


def _decisions(game: Game, line: str) -> list[str]:
    """The decision at which the line's action was taken, and the one that it leads to."""
    return [at for at in dict.fromkeys((parent_of(line), line)) if game.node(at).children]


def _title(game: Game, decision: str) -> str:
    name = game.scenario.names[game.node(decision).table.seat]
    return f"{name} after {decision}" if decision else f"{name} at the start"


class CombosPanel(Panel):
    def __init__(self, workbench: Workbench) -> None:
        super().__init__(workbench, "Combos")
        self._table: ComboTable | None = None
        self._asked: tuple[object, ...] = ()
        self._decision = named(QComboBox(minimumContentsLength=20), "Decision")
        self._decision.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self._decision.activated.connect(self.ask)
        self._filter = named(QLineEdit(clearButtonEnabled=True), "Filter combos")
        self._filter.setPlaceholderText("Filter: flush draw, equity<30%, AK")
        self._filter.textChanged.connect(self._fill)
        self.document.replaced.connect(self._filter.clear)
        self._bluffs = small_button("Best bluffs", "Best bluffs", self._list_bluffs, flat=False)
        self._bluffs.setToolTip("Weak hands, by what betting gains them")
        self.status = Label(tone="muted", shrinks=True)
        self.model = ComboModel()
        self.view = self._table_view()
        bar = hbox((self._decision, 2), (self._filter, 3), (self._bluffs, 0))
        vbox(bar, self.view, self.status, on=self, margins=BAR, spacing=TIGHT)

    def request(self, analysis: Analysis, selection: Selection) -> Work | None:
        game, line = analysis.game, selection.line
        decisions = [] if analysis.scenario.typed else _decisions(game, line)
        titles = [_title(game, at) for at in decisions]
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
        if self.model.show_table(table, combos):
            self._fit_columns()
        with QSignalBlocker(self.view.horizontalHeader()):
            self.view.horizontalHeader().setSortIndicator(self.model.sort_column, self.model.order)
        self._show_selected()
        self.status.set_toned(fault or self._summary(table, len(combos)), "error" if fault else "muted")

    def _summary(self, table: ComboTable | None, listed: int) -> str:
        if table is None:
            return "There is no decision between hands here. Give the players ranges, and add an action."
        board = f" on {cards_text(table.board)}" if table.board else ""
        averaged = ", averaged over the cards to come" if table.is_averaged else ""
        rough = "" if table.exact else ", estimated, so each row is rough"
        hint = " Double-click one to make it My hand." if table.seat == self.document.game.spot.hero else ""
        return f"{listed} combos{board}{averaged}, EVs in {ev_unit(table.scenario)}{rough}.{hint}"

    def _fit_columns(self) -> None:
        longest_hand = max(set(self._table.names), key=len) if self._table and self._table.board else ""
        for at, column in enumerate(self.model.columns):
            texts = *column.title.splitlines(), longest_hand if column.key == "hand" else "-000.00"
            self.view.setColumnWidth(at, max(map(self.fontMetrics().horizontalAdvance, texts)) + 22)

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
