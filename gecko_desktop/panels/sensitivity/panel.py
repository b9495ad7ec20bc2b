"""The Sensitivity tab."""

from typing import NamedTuple

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QStackedWidget, QWidget

from engine.analysis.inputs.access import Input, move_input
from engine.analysis.sensitivity.prices import Pricer
from engine.analysis.sensitivity.sweep import Index
from engine.base.errors import InputError
from engine.scenario.game import Game
from engine.scenario.model import Scenario
from engine.scenario.plots import Plot, PlotAxis
from engine.text.inputs import list_inputs
from engine.text.sensitivity import csv_text
from engine.tree.analysis import Analysis
from gecko_desktop.document.selection import Selection
from gecko_desktop.panels.sensitivity.canvas import Canvas, Point
from gecko_desktop.panels.sensitivity.controls import Controls
from gecko_desktop.panels.sensitivity.drawing import Legend
from gecko_desktop.panels.sensitivity.export import ExportButton, Picture
from gecko_desktop.panels.sensitivity.slow_panel import SlowPanel, wait_for_a_pause
from gecko_desktop.panels.sensitivity.table import ChartTable
from gecko_desktop.panels.sensitivity.wording import readout
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.theme.metrics import GAP, SNUG, TIGHT
from gecko_desktop.theme.theme import theme
from gecko_desktop.view_models.plots import PlotData, decision_for, default_plot, draw_chart
from gecko_desktop.widgets.labels import Label, tooltip
from gecko_desktop.widgets.layouts import hbox, vbox
from gecko_desktop.widgets.panel import Veil
from gecko_desktop.workers.lane import Task, Work

FOLLOWING = -1
_HINT = "Drag the marker to edit the scenario. Right-click any number to plot it."
_TOO_SLOW = "This tree is slow to price, so a plot of it can take minutes. Click Keep to draw it."


class Shown(NamedTuple):
    game: Game
    plot: Plot
    line: str | None  # the selected line, if the plot was chosen for it
    choices: list[Input]
    chart: PlotData | None = None
    fault: str = ""
    final: bool = True


class SensitivityPanel(SlowPanel):
    veiled = False  # The controls stay clear, so that a plot that no longer works can be changed.

    def __init__(self, workbench: Workbench) -> None:
        super().__init__(workbench, "Sensitivity")
        self.shown: Shown | None = None
        self._current = 0 if self.document.scenario.plots else FOLLOWING
        self._held: tuple[Scenario, PlotData, Point | None] | None = None
        self.export = ExportButton(workbench, "plot", self._picture)
        self.controls = Controls(self.export)
        self.canvas, self.table, self.legend = Canvas(), ChartTable(), Legend()
        self.readout = Label(_HINT, "muted", name="Plot readout")
        self.readout.setContentsMargins(GAP, TIGHT, GAP, SNUG)
        self.readout.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._lay_out()

        self.controls.picked.connect(self._pick)
        self.controls.edited.connect(self._store)
        self.controls.refused.connect(workbench.warn)
        self.controls.keep.clicked.connect(self._keep_or_remove)
        self.controls.table.toggled.connect(self._redraw)
        self.canvas.hovered.connect(self._read_out)
        self.canvas.grabbed.connect(self._grab)
        self.canvas.moved.connect(self._move)
        self.canvas.released.connect(self._release)
        self.document.changed.connect(self._list_saved)
        self.document.replaced.connect(self._start_afresh)
        theme().changed.connect(self._redraw)
        self._list_saved()

    def _lay_out(self) -> None:
        self._pages, self._figure = QStackedWidget(), QWidget()
        self._pages.addWidget(self.canvas)
        self._pages.addWidget(self.table)
        hbox((self._pages, 1), self.legend, on=self._figure, margins=0, spacing=0)
        vbox(self.controls, (self._figure, 1), self.readout, on=self, margins=0, spacing=0)
        self._cover = Veil(self._figure)

    def plot(self, address: str, second: bool = False, decision: str | None = None) -> None:
        """Show and save a plot of this input; or with `second`, a map of it and the one that is shown."""
        axis, plots = PlotAxis(address=address), self.document.scenario.plots
        if second and self.shown and self.shown.plot.x.address != address:
            wanted = self.shown.plot.but(y=axis)
        else:
            if decision is None:
                decision = decision_for(self.document.game, address, self.document.selection.line)
            wanted = Plot(x=axis, decision=decision)
        self._current = plots.index(wanted) if wanted in plots else FOLLOWING
        self._store(wanted)

    def question(self, game: Game) -> object:
        return self._saved() or self.document.selection.line

    def ask(self) -> None:
        if not self._held:  # A marker moves along the curve that it was picked up from.
            super().ask()

    def request(self, analysis: Analysis, selection: Selection) -> Work:
        game, saved, shown, self.complete = analysis.game, self._saved(), self.shown, False
        line = None if saved else selection.line
        # The plot chosen for a line stays while the line is selected, so that it does not jump with edits.
        kept = shown.plot if shown and not saved and shown.line == line else None

        def work(job: Task) -> Shown:
            wait_for_a_pause(game, job)
            plot = saved or default_plot(game, selection.line, job, kept)
            start = Shown(game, plot, line, list_inputs(game))
            if not saved and Pricer.about(game).slow_to_plot:
                return start._replace(fault=_TOO_SLOW)
            try:
                chart = draw_chart(
                    game, start.plot, job, lambda draft: job.publish(start._replace(chart=draft, final=False))
                )
            except InputError as error:
                return start._replace(fault=f"This plot cannot be drawn. {error}")
            return start._replace(chart=chart)

        return work

    def present(self, result: Shown) -> None:
        self.shown, self.complete = result, result.final and not self.lane.outdated
        plotted = result.chart.inputs if result.chart else ()
        self.controls.show_plot(result.game, result.plot, result.choices, plotted)
        self._redraw()

    def show_state(self) -> None:
        fault = str(self.results.error or self.error or (self.shown.fault if self.shown else ""))
        self._cover.setGeometry(self._figure.rect())
        self._cover.cover(bool(fault) or (self.dimmed and not self._held), fault)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._cover.setGeometry(self._figure.rect())

    def _redraw(self) -> None:
        chart, as_table = self.shown and self.shown.chart, self.controls.table.isChecked()
        self._pages.setCurrentIndex(as_table)
        self.canvas.show_chart(chart)
        self.legend.show_chart(chart)
        if as_table:
            marker = self.canvas.marker
            self.table.show_chart(chart, self.canvas.index_of(marker) if marker else None)
        self._read_out(None)
        self.show_state()

    def _read_out(self, index: Index | None) -> None:
        chart = self.canvas.chart
        if chart and index:
            text = readout(chart, index)
        elif chart and not chart.sweep.done.all():
            text = f"Working: {chart.sweep.done.sum()} of {chart.sweep.done.size} points."
        else:
            text = self.table.caption() if self.controls.table.isChecked() else _HINT
        cut = self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, self.width() - 16)
        self.readout.set_toned(cut, "plain" if index else "muted")
        self.canvas.setToolTip(tooltip(text) if text != self.readout.text() else "")

    def _saved(self) -> Plot | None:
        plots = self.document.scenario.plots
        return plots[self._current] if 0 <= self._current < len(plots) else None

    def _list_saved(self) -> None:
        self._current = min(self._current, len(self.document.scenario.plots) - 1)
        self.controls.show_saved(self.document.scenario.plots, self._current)

    def _start_afresh(self) -> None:
        self.shown, self._held, self._current = None, None, 0
        self._redraw()

    def _pick(self, place: int) -> None:
        self._current = place
        self._list_saved()
        self.ask()

    def _store(self, plot: Plot) -> None:
        plots = list(self.document.scenario.plots)
        place = len(plots) if self._current == FOLLOWING else self._current
        label, plots[place : place + 1] = "Change plot" if self._saved() else "Add plot", [plot]
        self.document.edit(label, lambda scenario: scenario.but(plots=tuple(plots)))
        self._pick(place)

    def _keep_or_remove(self) -> None:
        if self._saved():
            plots = tuple(plot for at, plot in enumerate(self.document.scenario.plots) if at != self._current)
            self.document.edit("Remove plot", lambda scenario: scenario.but(plots=plots))
        elif self.shown:
            self._store(self.shown.plot)

    def _grab(self) -> None:
        if self.canvas.chart:
            self.lane.cancel()
            self._held = (self.document.scenario, self.canvas.chart, self.canvas.marker)

    def _move(self, point: Point) -> None:
        if not self._held:
            return
        start, chart, was = self._held

        def change(_: Scenario) -> Scenario:
            # Each move starts afresh, so that narrowing a range and widening it again loses nothing.
            scenario = start
            for at, (varied, value) in enumerate(zip(chart.inputs, point, strict=True)):
                if not was or value != was[at]:
                    scenario = move_input(scenario, varied, value)
            return scenario

        if self.document.edit(f"Set {' and '.join(each.words for each in chart.inputs)}", change, merge=self):
            self.canvas.place_marker(point)

    def _release(self) -> None:
        self._held = None
        self.document.end_merge()
        if not self.results.stale:
            self.ask()

    def _picture(self) -> Picture | None:
        chart, canvas, legend = self.canvas.chart, self.canvas, self.legend
        if not chart or not self.complete or self.results.stale:
            return None
        canvas.resize(self._pages.size())

        def paint(painter: QPainter) -> None:
            painter.save()
            canvas.render(painter, QRectF(canvas.rect()), canvas.rect())
            painter.restore()
            painter.translate(canvas.width(), 0)
            legend.paint(painter)

        size = QSize(canvas.width() + legend.width(), canvas.height())
        return Picture(size, paint, lambda: csv_text(chart.sweep))
