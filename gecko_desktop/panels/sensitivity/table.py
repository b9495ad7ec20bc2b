"""A chart as a table, at round steps. The CSV has every point."""

import math

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableWidgetItem

from engine.analysis.sensitivity.sweep import Index
from engine.text import formats
from engine.text.lines import opening
from engine.text.sensitivity import action_names
from gecko_desktop.panels.sensitivity.drawing import gap_colour, map_pixels
from gecko_desktop.panels.sensitivity.wording import readout, value_text
from gecko_desktop.theme.colours import ink_on
from gecko_desktop.view_models.plots import PlotData
from gecko_desktop.widgets.labels import tooltip
from gecko_desktop.widgets.tables import RIGHT, Matrix

_MOST_STEPS = 25


class ChartTable(Matrix):
    def __init__(self) -> None:
        super().__init__("Sensitivity table")
        self.chart: PlotData | None = None
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 6)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Interactive)
        self.setMouseTracking(True)
        self.itemEntered.connect(self._explain)

    def show_chart(self, chart: PlotData | None, marker: Index | None) -> None:
        self.chart = chart
        self.setRowCount(0)
        if not chart:
            return
        steps = [_steps(len(axis.values)) for axis in chart.sweep.axes]
        scenario = chart.sweep.pricer.game.scenario
        names = [
            [value_text(varied, axis.values[at], scenario) for at in chosen]
            for varied, axis, chosen in zip(chart.inputs, chart.sweep.axes, steps, strict=True)
        ]
        columns = names[0] if chart.plot.y else [*action_names(chart.sweep.pricer), "best"]
        self.setColumnCount(len(columns))
        self.setRowCount(len(steps[-1]))
        self.setHorizontalHeaderLabels(columns)
        self.setVerticalHeaderLabels(names[-1])
        (self._fill_map if chart.plot.y else self._fill_curve)(chart, steps)
        if marker:
            nearest = [
                min(range(len(chosen)), key=lambda at: abs(chosen[at] - here))
                for chosen, here in zip(steps, marker, strict=True)
            ]
            self.setCurrentCell(nearest[-1], nearest[0] if chart.plot.y else len(columns) - 1)
            font, here = self.font(), self.currentItem()
            font.setBold(True)
            here.setFont(font)
            here.setText(f"● {here.text()}")
        self.resizeColumnsToContents()
        if marker:
            self.scrollTo(self.currentIndex(), QAbstractItemView.ScrollHint.PositionAtCenter)

    def caption(self) -> str:
        if not self.chart:
            return ""
        places = ("across", "down")[-len(self.chart.inputs) :]
        inputs = zip(places, self.chart.inputs, strict=True)
        text = "; ".join(f"{place}: {each.words}" for place, each in inputs)
        keys = "● Nearest to now." + ("" if self.chart.sweep.possible.all() else " * Impossible.")
        return f"{opening(text)}. {keys}"

    def _fill_map(self, chart: PlotData, steps: list[range]) -> None:
        pixels = map_pixels(chart)
        for column, x in enumerate(steps[0]):
            for row, y in enumerate(steps[1]):
                self._put(row, column, (x, y), _verdict(chart, (x, y)), QColor(*pixels[x, y].tolist()))

    def _fill_curve(self, chart: PlotData, steps: list[range]) -> None:
        result = chart.sweep
        for row, x in enumerate(steps[0]):
            evs = [formats.ev(ev, result.pricer.game.scenario, trim=False) for ev in result.evs[:, x]]
            for column, text in enumerate([*evs, _verdict(chart, (x,))]):
                self._put(row, column, (x,), text, gap_colour() if result.best[x] < 0 else None)

    def _put(self, row: int, column: int, index: Index, text: str, fill: QColor | None) -> None:
        item = QTableWidgetItem(text)
        item.setData(Qt.ItemDataRole.UserRole, index)
        item.setTextAlignment(RIGHT)
        if fill:
            item.setBackground(fill)
            item.setForeground(ink_on(fill))
        self.setItem(row, column, item)

    def _explain(self, item: QTableWidgetItem) -> None:
        if self.chart:
            item.setToolTip(tooltip(readout(self.chart, tuple(item.data(Qt.ItemDataRole.UserRole)))))


def _steps(count: int) -> range:
    """A stride that reaches the last point, if there is one."""
    least = max(1, math.ceil((count - 1) / _MOST_STEPS))
    round_strides = (stride for stride in (1, 2, 5, 10, 20) if stride >= least and (count - 1) % stride == 0)
    return range(0, count, next(round_strides, least))


def _verdict(chart: PlotData, index: Index) -> str:
    result = chart.sweep
    scenario = result.pricer.game.scenario
    if result.best[index] < 0:
        return "illegal" if result.done[index] else ""
    if len(result.evs) == 1:
        return formats.ev(result.evs_at(index)[0], scenario, trim=False)
    margin = formats.ev(result.margin[index], scenario, signed=True, trim=False, unit=False)
    best = action_names(result.pricer)[result.best[index]]
    return f"{best} {margin}{'' if result.possible[index] else ' *'}"
