"""Progress by kind of spot: in drills, and in the real hands played since."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from engine.base.jobs import Job
from engine.text.drills.progress import Trend, Trends, trends
from engine.text.formats import number, percent
from engine.training.progress import Progress, Standing
from gecko_desktop.panels.review.population import chosen_grading
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.theme.theme import colours, theme
from gecko_desktop.widgets.labels import Label
from gecko_desktop.widgets.layouts import grid_layout
from gecko_desktop.widgets.tables import figure_table

if TYPE_CHECKING:
    from gecko_desktop.theme.plot import PlotView

_HEADINGS = ("Kind of spot", "Answers", "Right", "bb lost each", "Due")


class ProgressPage(QWidget):
    def __init__(self, workbench: Workbench) -> None:
        super().__init__()
        self._bench, self.plots = workbench, list["PlotView"]()
        self.shown: Trends | None = None
        self.kinds = figure_table("Kinds of spot", _HEADINGS)
        self.drilled = Label(bold=True, wrap=True, name="Progress in drills")
        self.played = Label(bold=True, wrap=True, name="Progress in real hands")
        self.kinds.selectionModel().currentRowChanged.connect(self._ask)
        self._listing = workbench.workers.lane("progress", self._list)
        self._tracing = workbench.workers.lane("progress in one kind", self._show)
        for lane in (self._listing, self._tracing):
            lane.failed.connect(workbench.warn)
        theme().changed.connect(self._apply_theme)
        self._grid = grid_layout(self, stretch={0: 2, 1: 3})
        self._grid.addWidget(self.kinds, 0, 0, 4, 1)
        self._grid.addWidget(self.drilled, 0, 1)
        self._grid.addWidget(self.played, 2, 1)

    def showEvent(self, event: QShowEvent) -> None:
        if not self.plots:
            from gecko_desktop.theme.plot import PlotView

            for row, name, axis in (
                (1, "In drills", "Answers"),
                (3, "In real hands", "Your real decisions of this kind"),
            ):
                self.plots.append(plot := PlotView(name))
                plot.name_axes(axis, "Right (%)")
                plot.setYRange(0, 100)
                self._grid.addWidget(plot, row, 1)
        self._listing.submit(lambda _: Progress().standings())

    @property
    def _kind(self) -> str:
        return "" if self.kinds.row is None else str(self.kinds.cells.columns[0].values[self.kinds.row])

    def _list(self, standings: list[Standing]) -> None:
        chosen = self._kind
        rows = [
            [kind, f"{answers:,}", percent(right, 0), number(loss, trim=False), str(due or "")]
            for kind, answers, right, loss, due in standings
        ]
        self.kinds.clear()
        self.kinds.show_texts(_HEADINGS, rows)
        if rows:
            self.kinds.pick(next((at for at, row in enumerate(rows) if row[0] == chosen), 0))
        else:
            self.drilled.setText("Answer a few hands under Drill, and your progress shows here.")

    def _ask(self) -> None:
        if kind := self._kind:
            by = chosen_grading(self._bench)

            def work(job: Job) -> Trends:
                return trends(kind, by, job)

            self._tracing.submit(work)

    def _apply_theme(self) -> None:
        if self.shown:
            self._show(self.shown)

    def _show(self, shown: Trends) -> None:
        import pyqtgraph as pg

        self.shown = shown
        for label, plot, trend, colour in zip(
            (self.drilled, self.played), self.plots, shown, (colours().accent, colours().gain), strict=True
        ):
            label.setText(trend.words)
            plot.clear()
            _draw(plot, trend, pg.mkPen(colour, width=2))
            if trend.began is not None:
                pen, words = pg.mkPen(colours().muted, style=Qt.PenStyle.DashLine), "first drilled"
                options = {"position": 0.08, "color": colours().muted, "anchors": [(1, 0.5), (1, 0.5)]}
                plot.addItem(pg.InfiniteLine(trend.began, pen=pen, label=words, labelOpts=options))


def _draw(plot: "PlotView", trend: Trend, pen: object) -> None:
    if trend.counts:
        shares = [100 * share for share in trend.shares]
        plot.plot(
            trend.counts,
            shares,
            pen=pen,
            symbol="o",
            symbolSize=7,
            symbolPen=pen,
            symbolBrush=colours().surface,
        )
    plot.setXRange(0, max([*trend.counts, 10]))
