"""A report of many flops: a table of them, and a plot by texture."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from engine.base.errors import InputError
from engine.base.files import write_whole
from engine.cards.deck import parse_cards
from engine.cards.textures import TEXTURES, texture_of
from engine.scenario.game import Game, Node
from engine.solver.kept.flops import FlopsReport, averages, by_texture, figures_of, first_decisions, flops_csv
from engine.text.formats import ev, ev_scale, ev_unit, percent
from engine.text.lines import mix_words
from engine.tree.results import MEANINGFUL
from gecko_desktop.files import dialogs
from gecko_desktop.panels.range.colouring import Key
from gecko_desktop.panels.solver.tables import ActionLooks, SolveTable, cards_column, mix_column
from gecko_desktop.panels.solver.views import Switch, share_text
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.theme.plot import PlotView
from gecko_desktop.theme.theme import colours, theme
from gecko_desktop.widgets.controls import button, named
from gecko_desktop.widgets.grid.inks import Inks
from gecko_desktop.widgets.labels import Label, enlarged
from gecko_desktop.widgets.layouts import hbox, vbox
from gecko_desktop.widgets.tables import Column

_GROUPINGS = ["by high card", "by suits", "by pairing", "by straights"]  # as `TEXTURES` has them


class FlopsPage(QWidget):
    flop_asked = Signal(object)

    def __init__(self, workbench: Workbench) -> None:
        super().__init__()
        self.shown: tuple[Path, FlopsReport, Game] | None = None
        self._bench = workbench
        self.headline = named(enlarged(Label(bold=True, wrap=True), 1.2), "Over all the flops")
        self.standing, self._key = Label(tone="muted", shrinks=True), Key()
        self.decision = Switch("Decision", [""], self._show)
        self.figure = Switch("Figure to plot", [""], self._draw)
        self.grouping = Switch("Texture", _GROUPINGS, self._draw)
        self.plot, self.table = PlotView("Flops by texture"), SolveTable("Flops")
        self._browse = button("Solve this flop to browse", self._ask, "A report keeps only these figures")
        self._export = button("Export CSV…", self._save)
        self.table.picked.connect(self._ask)
        self.table.pointed.connect(lambda row: self._browse.setEnabled(row >= 0))
        top = hbox((self.standing, 1), self._browse, self._export)
        switches = hbox(self.decision, self.figure, self.grouping, (self._key, 1))
        vbox(top, self.headline, switches, (self.plot, 2), (self.table, 3), on=self, margins=(8, 6, 8, 6))
        theme().changed.connect(self._show)

    def show_report(self, path: Path, report: FlopsReport, game: Game) -> None:
        before = self.shown[1] if self.shown and self.shown[0] == path else None
        selected = before.flops[self.table.current] if before and self.table.current >= 0 else None
        is_new, self.shown = before is None, (path, report, game)
        names, (first, second) = game.scenario.names, first_decisions(game)
        decisions = [f"{names[first.table.seat]} first"]
        if second:
            decisions.append(f"{names[second.table.seat]} after a check")
        self.decision.offer(decisions, int(len(first.children) == 1 and bool(second)) if is_new else None)
        playing = report.flops[0].ev
        self.figure.offer(["Strategy", *(f"{what} {name}" for what in ("EV", "Equity") for name in playing)])
        count = f"{len(report.flops):,}" + (f" of {len(report.planned):,}" if report.waiting else "")
        title = " ".join(report.title.split())
        how = "by quick solves" if report.effort else f"each to {report.accuracy:g}% of the pot"
        self.standing.set_with_tip(f"{title:.70} · {count} flops, {how}")
        scrolled = self.table.verticalScrollBar().value()
        self._show()
        if selected and selected in report.flops:
            self.table.selectRow(self.table.cells.order.index(report.flops.index(selected)))
        self.table.verticalScrollBar().setValue(0 if is_new else scrolled)

    @property
    def _node(self) -> Node:
        assert self.shown
        return first_decisions(self.shown[2])[self.decision.currentIndex()] or self.shown[2].root

    def _actions(self) -> tuple[str, ActionLooks, list[str]]:
        """Who acts at the chosen decision, how, and the names of those figures."""
        assert self.shown
        game, node = self.shown[2], self._node
        names = [f"frequency {child.line}" for child in node.children]
        return game.scenario.names[node.table.seat], ActionLooks.at(node, game.scenario), names

    def _show(self) -> None:
        if not self.shown:
            return
        (_, report, game), (actor, choices, lines) = self.shown, self._actions()
        flops, means = report.flops, averages(report.flops)
        boards, figures = [parse_cards(flop.board) for flop in flops], [figures_of(flop) for flop in flops]
        money: Callable[[float], str] = partial(ev, scenario=game.scenario, trim=False, unit=False)
        textures = [", ".join(texture_of(board)[1:3]).removesuffix(", unpaired") for board in boards]
        self.table.fill(
            [
                cards_column("Flop", boards),
                Column("Texture", textures, is_words=True),
                Column("Weight", [flop.weight for flop in flops], partial(percent, places=2, trim=False)),
                mix_column(f"{actor}'s strategy, %", [[f[line] for line in lines] for f in figures], choices),
                *(Column(f"{name} EV", [flop.ev[name] for flop in flops], money) for name in flops[0].ev),
                *(Column(f"{n} equity", [flop.equity[n] for flop in flops], share_text) for n in flops[0].ev),
            ]
        )
        mix = mix_words(self._node, [means[line] for line in lines], game.scenario)
        over = "On the flops solved so far" if report.waiting else "Over these flops"
        worth = ev(means[f"ev {actor}"], game.scenario)
        self.headline.setText(
            f"{over}, {actor}: {mix}. EV {worth}."
            if report.effort or report.accuracy <= MEANINGFUL
            else "No verdict: these flops are solved too roughly."
        )
        self._browse.setEnabled(False)
        self._draw()

    def _draw(self) -> None:
        assert self.shown
        (_, report, game), (actor, choices, lines), inks = self.shown, self._actions(), Inks()
        groups = by_texture(report.flops, list(TEXTURES)[self.grouping.currentIndex()])
        means, places = [averages(group) for group in groups.values()], np.arange(len(groups))
        self.plot.clear()
        self.plot.showGrid(x=False, y=True)
        ticks = [(at, f"{name} ({len(group)})") for at, (name, group) in enumerate(groups.items())]
        self.plot.getAxis("bottom").setTicks([ticks])
        self.plot.setXRange(-0.6, len(groups) - 0.4, 0)
        self._key.show_entries(choices.key)
        if not self.figure.currentIndex():
            floor = np.zeros(len(groups))
            for line, hue in zip(lines[::-1], choices.hues[::-1], strict=True):
                shares = np.array([100 * mean[line] for mean in means])
                bars = pg.BarGraphItem(
                    x=places, y0=floor, height=shares, width=0.7, brush=inks.fill(hue), pen=None
                )
                self.plot.addItem(bars)
                floor = floor + shares
            self.plot.setYRange(0, 100, 0.02)
            self.plot.name_axes("", f"{actor}, %")
            return
        what, _, player = self.figure.currentText().partition(" ")
        name, scale = f"{what.lower()} {player}", 1 / ev_scale(game.scenario) if what == "EV" else 100
        for at, (group, mean) in enumerate(zip(groups.values(), means, strict=True)):
            values = [scale * figures_of(flop)[name] for flop in group]
            spread = at + 0.5 * ((np.arange(len(group)) + 0.5) / len(group) - 0.5)
            self.plot.addItem(pg.ScatterPlotItem(spread, values, size=7, brush=colours().accent, pen=None))
            self.plot.plot(
                [at - 0.35, at + 0.35], [scale * mean[name]] * 2, pen=pg.mkPen(colours().text, width=2)
            )
        self.plot.enableAutoRange(axis="y")
        self.plot.name_axes(
            "Each dot is a flop, and each line their average", ev_unit(game.scenario) if what == "EV" else "%"
        )

    def _ask(self) -> None:
        if self.shown and self.table.current >= 0:
            self.flop_asked.emit(parse_cards(self.shown[1].flops[self.table.current].board))

    def _save(self) -> None:
        assert self.shown
        path, report, _ = self.shown
        if target := dialogs.file_to_save(self, Path(f"{path.stem}.csv"), "Export the flops", "CSV (*.csv)"):
            try:
                write_whole(target, flops_csv([report.flops[row] for row in self.table.cells.order]))
                self._bench.tell(f"Saved {target.name}")
            except InputError as error:
                self._bench.warn(error)
