"""Am I winning? The headline figures, the graph, and the tables beside it."""

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QSplitter, QTabBar, QWidget

from engine.cards.combos import CELL_OF, cell_text
from engine.text import results as sheets
from engine.text.formats import number
from engine.tracker.books import Books
from engine.tracker.filters import SelectedHands
from engine.tracker.winnings import Winnings
from gecko_desktop.panels.results.headlines import Headlines
from gecko_desktop.panels.results.page import Page, Work
from gecko_desktop.panels.results.pictures import short
from gecko_desktop.panels.results.sheet_view import SheetView
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.theme.metrics import TIGHT
from gecko_desktop.theme.theme import colours, theme
from gecko_desktop.widgets.controls import named
from gecko_desktop.widgets.grid.hand_grid import HandGrid
from gecko_desktop.widgets.grid.picture import Heat
from gecko_desktop.widgets.labels import Label, tooltip
from gecko_desktop.widgets.layouts import vbox

_TABS = ("Position", "Stake", "Session", "Starting hand")


class _Shown:
    """The page's figures, which are worked out on a worker."""

    def __init__(self, selection: SelectedHands, by: str) -> None:
        chosen = selection.one_game()
        winnings, apart = Winnings(chosen), sheets.kept_apart(selection, chosen.wanted.game)
        verdict = sheets.win_rate(winnings) + (f" {apart}: see Game." if apart else "")
        if chosen.in_tournaments:
            verdict += " These are chips: the money is on the Tournaments tab."
        self.verdict = f"{verdict} {sheets.not_counted(selection)}".strip()
        self.summary, self.graph = sheets.summary(winnings), sheets.graph(winnings)
        self.cells, self.sheet = winnings.by_starting_hand(), sheets.totals(winnings, by)
        self.parts = [each.where for each in sheets.grouped(winnings, by)]
        self.new_import, self.wanted = sheets.new_import(selection), chosen.wanted


class WinningsPage(Page):
    hands_asked = Signal(object)  # The filter that shows them.

    def __init__(self, workbench: Workbench, books: Books) -> None:
        super().__init__(workbench, books, "Winnings")
        self.shown: _Shown | None = None
        self.verdict = Label(bold=True, wrap=True, name="Am I winning")
        self.new_import = Label(tone="warning", wrap=True, name="Hands to import again")
        self.headlines = Headlines()
        self.by = named(QTabBar(expanding=False, drawBase=False), "Table by")
        for title in _TABS:
            self.by.addTab(title)
        self.by.currentChanged.connect(lambda: self.refresh())
        self.table, self.grid = SheetView("Results table"), HandGrid("Winnings by starting hand")
        self.table.opened.connect(self._open)
        self.grid.describe = self._describe
        self._halves = QSplitter(childrenCollapsible=False)
        self._lay_out()
        theme().changed.connect(self._draw)

    def work(self) -> Work:
        by = sheets.GROUPINGS[self.by.currentIndex()]
        return lambda selection, _: _Shown(selection, by)

    def show_result(self, shown: _Shown) -> None:
        if not self.shown:
            from gecko_desktop.theme.plot import PlotView

            self.plot = PlotView("Winnings graph")
            self.plot.name_axes("Hands", "Big blinds")
            self._halves.insertWidget(0, self.plot)
            self._halves.setSizes([1300, 800])
        self.shown = shown
        self.verdict.setText(shown.verdict)
        self.new_import.set_or_hide(shown.new_import)
        self.headlines.show_figures(shown.summary)
        self.table.show_sheet(shown.sheet)
        won = np.full(169, np.nan)
        won[list(shown.cells)] = [total.net for total in shown.cells.values()]
        reach = (float(np.nanpercentile(abs(won), 90)) if shown.cells else 0) or 1
        by_combo = won[CELL_OF]
        self.grid.show_picture(Heat(by_combo, 1.0 * ~np.isnan(by_combo), short, (-reach, reach), True))
        self._draw()

    def _lay_out(self) -> None:
        side = QWidget()
        parts = self.by, (self.table, 1), Label("Big blinds won with each hand", "muted"), (self.grid, 2)
        vbox(*parts, on=side, margins=0, spacing=TIGHT)
        self._halves.addWidget(side)
        vbox(self.verdict, self.new_import, self.headlines, (self._halves, 1), on=self.content)

    def _draw(self) -> None:
        if not self.shown:
            return
        import pyqtgraph as pg

        tokens, graph = colours(), self.shown.graph
        self.plot.clear()
        legend = self.plot.addLegend(offset=(8, 8), colCount=4)
        legend.setLabelTextColor(tokens.text)
        self.plot.addItem(pg.InfiniteLine(0, 0, pen=tokens.muted))
        inks = tokens.series[2], tokens.series[4], tokens.series[0], tokens.series[1]
        for at, ((name, line), ink) in enumerate(zip(graph.lines.items(), inks, strict=True)):
            # Wide lines take Qt a hundred times as long to draw smooth.
            pen = pg.mkPen(ink, width=1 if at else 2)
            self.plot.plot(graph.hands, line, pen=pen, name=name, antialias=bool(at)).setZValue(4 - at)
        low, high = (end([end(line) for line in graph.lines.values()]) for end in (min, max))
        self.plot.setYRange(low, high + 0.08 * (high - low))  # Room for the legend.

    def _open(self, row: int) -> None:
        if self.shown and (where := self.shown.parts[row]):
            self.hands_asked.emit(self.shown.wanted.but(**dict(where)))

    def _describe(self, cell: int) -> str:
        total = self.shown.cells.get(cell) if self.shown else None
        if not total:
            return f"{cell_text(cell)}: never dealt"
        won, rate = sheets.whole(total.net), number(total.rate, 0, signed=True)
        return tooltip(f"{total.name}: {won} bb in {total.hands:,} hands, {rate} BB/100")
