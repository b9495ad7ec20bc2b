"""One decision over many flops, turns or rivers: a plot by texture beside a table, with a filter."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from engine.base.errors import InputError
from engine.base.files import write_whole
from engine.scenario.game import Game, Node
from engine.solver.reports import ReportRow, average, by_texture, texture_kinds, textures
from engine.text.formats import ev, ev_scale, ev_unit, percent
from engine.text.solves import report_csv
from gecko_desktop.files import dialogs
from gecko_desktop.panels.range.colouring import Key
from gecko_desktop.panels.solver.look import share_text
from gecko_desktop.panels.solver.tables import ActionLooks, SolveTable, cards_column, mix_column
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.theme.metrics import GAP, SNUG, TIGHT
from gecko_desktop.theme.plot import PlotView
from gecko_desktop.theme.theme import colours
from gecko_desktop.widgets.controls import Choice, Switch, button, named
from gecko_desktop.widgets.grid.inks import Inks
from gecko_desktop.widgets.layouts import Stretch, hbox, vbox
from gecko_desktop.widgets.tables import Column


class Figure(NamedTuple):
    title: str
    of: Callable[[ReportRow], float]
    text: Callable[[float], str] = share_text
    scale: float = 100  # for the plot
    unit: str = "%"


class ReportView(QWidget):
    board_picked = Signal(object)
    redrawn = Signal()

    def __init__(self, workbench: Workbench, what: str, first: QWidget, above: QWidget | None = None) -> None:
        """`first` leads the row of controls, and `above` stands over the plot."""
        super().__init__()
        self._bench, self._what = workbench, what
        self._shown: tuple[Sequence[ReportRow], Game, Node] | None = None
        self.rows: list[ReportRow] = []  # that the filter lets through
        self._only: tuple[str, str] | None = None  # a kind of texture, and one of its names
        self._figures: list[Figure] = []
        self.figure = Switch("Figure to plot", [""], self._show)
        self.grouping = Switch("Texture", [""], self._show)
        self.only = Choice(f"Filter the {what}", on_choice=self._filter, letters=12)
        self.only.setMaxVisibleItems(24)
        self.grouped = named(QCheckBox("Group rows"), "Group rows")
        self.grouped.clicked.connect(lambda: self._show())
        self.plot, self.table = PlotView(f"{what.capitalize()} by texture"), SolveTable(what.capitalize())
        self._key = Key()
        self.table.picked.connect(lambda: self.board_picked.emit(self.chosen.board) if self.chosen else None)
        export = button("Export CSV…", self._save)
        controls = hbox(first, self.figure, self.grouping, self.only, self.grouped, Stretch(), export)
        left = vbox(*([(above, 1)] if above else []), (self.plot, 1), self._key, spacing=TIGHT)
        vbox(controls, (hbox((left, 11), (self.table, 9), spacing=GAP), 1), on=self, margins=0, spacing=SNUG)

    @property
    def chosen(self) -> ReportRow | None:
        return None if self.grouped.isChecked() or self.table.current < 0 else self.rows[self.table.current]

    @property
    def shown_figure(self) -> Figure:
        return self._figures[self.figure.currentIndex()]

    def show_rows(self, rows: Sequence[ReportRow], game: Game, node: Node) -> None:
        kept, scrolled = self.chosen, self.table.verticalScrollBar().value()
        self._shown, self._figures = (rows, game, node), _figures(game, node)
        self.figure.offer([each.title for each in self._figures])
        self.grouping.offer([f"by {kind.replace('_', ' ')}" for kind in texture_kinds(rows[0].board)])
        self._show()
        for at in (at for at, row in enumerate(self.rows) if kept and row.board == kept.board):
            self.table.selectRow(self.table.cells.order.index(at))
        self.table.verticalScrollBar().setValue(scrolled)

    def forget(self) -> None:
        self._shown = None

    def _filter(self, only: tuple[str, str] | None) -> None:
        self._only = only
        self._show()

    def _show(self) -> None:
        if not self._shown:
            return
        rows, game, node = self._shown
        kinds = list(texture_kinds(rows[0].board))
        found = [(kind, name) for kind in kinds for name in by_texture(rows, kind)]
        only = self._only if self._only in found else None
        self.only.show_options([(f"All {self._what}", None), *((f"Only: {e[1]}", e) for e in found)], only)
        self.rows = [row for row in rows if not only or textures(row.board)[only[0]] == only[1]]
        groups, choices = (
            by_texture(self.rows, kinds[self.grouping.currentIndex()]),
            ActionLooks.at(node, game.scenario),
        )
        listed = [average(each) for each in groups.values()] if self.grouped.isChecked() else self.rows
        first = Column("Texture", list(groups), is_words=True)
        if listed is self.rows:
            is_flop = len(rows[0].board) == 3
            first = cards_column(
                "Flop" if is_flop else "Card", [r.board if is_flop else r.board[-1:] for r in listed]
            )
        total, actor = sum(row.weight for row in rows) or 1, game.scenario.names[node.table.seat]
        tip = "How often this decision is met there"
        self.table.fill(
            [
                first,
                Column("Weight", [row.weight / total for row in listed], share_text, tip=tip),
                mix_column(f"{actor}'s strategy, %", [row.frequencies for row in listed], choices),
                *(
                    Column(f.title.replace(" ", "\n", 1), [*map(f.of, listed)], f.text)
                    for f in self._figures[1:4]
                ),
            ]
        )
        self._draw(groups, choices, actor)
        self.redrawn.emit()

    def _draw(self, groups: dict[str, list[ReportRow]], choices: ActionLooks, actor: str) -> None:
        means, places, figure = (
            [average(each) for each in groups.values()],
            np.arange(len(groups)),
            self.shown_figure,
        )
        self.plot.clear()
        self.plot.showGrid(x=False, y=True)
        self.plot.getAxis("bottom").setTicks([list(enumerate(name.removesuffix("-high") for name in groups))])
        self.plot.setXRange(-0.6, len(groups) - 0.4, 0)
        self._key.show_entries(choices.key)
        if not self.figure.currentIndex():
            floor = np.zeros(len(groups))
            for at, hue in reversed(list(enumerate(choices.hues))):
                shares = 100 * np.nan_to_num([mean.frequencies[at] for mean in means])
                fill = Inks().fill(hue)
                self.plot.addItem(
                    pg.BarGraphItem(x=places, y0=floor, height=shares, width=0.7, brush=fill, pen=None)
                )
                floor = floor + shares
            self.plot.setYRange(0, 100, 0.02)
            self.plot.name_axes("", f"{actor}, %")
            return
        for at, (group, mean) in enumerate(zip(groups.values(), means, strict=True)):
            values = figure.scale * np.array([*map(figure.of, group)])
            if len(values := values[~np.isnan(values)]):
                spread = at + 0.5 * ((np.arange(len(values)) + 0.5) / len(values) - 0.5)
                self.plot.addItem(
                    pg.ScatterPlotItem(spread, values, size=7, brush=colours().accent, pen=None)
                )
                line = [at - 0.35, at + 0.35], [figure.scale * figure.of(mean)] * 2
                self.plot.plot(*line, pen=pg.mkPen(colours().text, width=2))
        self.plot.enableAutoRange(axis="y")
        self.plot.name_axes("Each dot is a board, and each line their average", figure.unit)

    def _save(self) -> None:
        if not self._shown:
            return
        rows = self.rows if self.grouped.isChecked() else [self.rows[at] for at in self.table.cells.order]
        text = report_csv(rows, *self._shown[1:])
        if target := dialogs.file_to_save(
            self, Path(f"{self._what}.csv"), "Export the report", "CSV (*.csv)"
        ):
            try:
                write_whole(target, text)
                self._bench.tell(f"Saved {target.name}")
            except InputError as error:
                self._bench.warn(error)


def _figures(game: Game, node: Node) -> list[Figure]:
    """The strategy's own figure is how often it bets or raises, or where it cannot, goes on."""
    scenario, choices = game.scenario, ActionLooks.at(node, game.scenario)
    names = [f"{scenario.names[seat]:.10}" for seat in game.spot.table.contenders]
    money = partial(ev, scenario=scenario, trim=False, unit=False), 1 / ev_scale(scenario), ev_unit(scenario)
    counted = [child.move.aggressive for child in node.children]
    counted = counted if any(counted) else [child.move.do != "fold" for child in node.children]

    def field(name: str, at: int) -> Callable[[ReportRow], float]:
        return lambda row: float(getattr(row, name)[at])

    return [
        Figure("Strategy", lambda row: float(np.dot(row.frequencies, counted)), partial(percent, places=0)),
        *(Figure(f"{name} EV", field("ev", at), *money) for at, name in enumerate(names)),
        *(Figure(f"{name} equity", field("equity", at)) for at, name in reversed(list(enumerate(names)))),
        *(Figure(name, field("frequencies", at)) for at, name in enumerate(choices.names)),
    ]
