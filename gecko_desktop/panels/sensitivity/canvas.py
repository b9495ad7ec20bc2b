"""The plot itself, with a marker at the scenario's own values that can be dragged or moved by key."""

import html
import textwrap
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent

from engine.analysis.sensitivity.sweep import Index
from engine.base.arrays import Bools, Floats
from engine.text.formats import ev_scale, ev_unit
from gecko_desktop.panels.sensitivity.drawing import axes_of, curve_items, dots, map_items
from gecko_desktop.panels.sensitivity.wording import axis_name, shown_per_unit
from gecko_desktop.theme.colours import faded
from gecko_desktop.theme.metrics import GAP, SNUG, TIGHT, WIDE
from gecko_desktop.theme.plot import PlotView
from gecko_desktop.theme.theme import colours
from gecko_desktop.view_models.plots import PlotData

_SPACING = 9  # pixels
_GRIP = 10  # pixels around the marker in which a press takes hold of it
_KEY_STEPS = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Down: (0, -1),
    Qt.Key.Key_Up: (0, 1),
}
Point = tuple[float, ...]  # a value for each input


def hatching(marked: Bools, width: int, height: int) -> Floats:
    """Pairs of points, [2 * segment, x or y] from 0 to 1, over the marked points of an evenly spaced grid."""
    if not marked.any() or width < 2 or height < 2:
        return np.empty((0, 2))
    starts = np.arange(-height, width, _SPACING)
    ys = np.broadcast_to(np.linspace(0, 1, height), (len(starts), height))
    xs = (starts[:, None] + np.arange(height)) / (width - 1)
    columns = (xs.clip(0, 1) * (marked.shape[0] - 1)).round().astype(int)
    rows = (ys * (marked.shape[1] - 1)).round().astype(int)
    inked = marked[columns, rows] & (xs >= 0) & (xs <= 1)
    steps = np.diff(inked.astype(np.int8), prepend=0, append=0)
    line, at = np.nonzero(steps)
    at[1::2] -= 1  # A run ends one before the step down.
    return np.stack([xs[line, at], ys[line, at]], axis=1)


class Canvas(PlotView):
    hovered = Signal(object)  # the index of the nearest point, or None
    grabbed = Signal()
    moved = Signal(object)  # a Point
    released = Signal()

    chart: PlotData | None = None
    marker: Point | None = None
    dragging = False

    def __init__(self) -> None:
        super().__init__("Sensitivity plot")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleDescription("The arrow keys move the marker, which edits the scenario.")
        self._drawn: list[Any] = []
        self.hatch, self._knob = pg.PlotCurveItem(), dots(size=13)
        self._upright, self._level = pg.InfiniteLine(), pg.InfiniteLine(angle=0)
        for depth, item in ((-5, self.hatch), (5, self._upright), (5, self._level), (6, self._knob)):
            item.setZValue(depth)
            self.addItem(item, ignoreBounds=True)
        self.getPlotItem().layout.setContentsMargins(SNUG, GAP, WIDE, TIGHT)
        for side in ("left", "bottom"):
            self.getAxis(side).setStyle(hideOverlappingLabels=False, maxTickLevel=1)
        self.getViewBox().sigResized.connect(self._fit)

    def show_chart(self, chart: PlotData | None) -> None:
        self.chart = chart
        for item in self._drawn:
            self.removeItem(item)
        self._drawn = list((map_items if chart.plot.y else curve_items)(chart)) if chart else []
        for item in self._drawn:
            self.addItem(item, ignoreBounds=True)
        values = tuple(each.value for each in chart.inputs if each.value is not None) if chart else ()
        if chart:
            self._frame(chart)
        self._fit()
        self.place_marker(values if chart and len(values) == len(chart.inputs) else None)

    def place_marker(self, point: Point | None) -> None:
        self.marker = point
        self._upright.setVisible(bool(point))
        self._level.setVisible(len(point or ()) == 2)
        self._knob.setVisible(bool(point))
        if point:
            x, y = self._on_axes(point)
            for line, place in ((self._upright, x), (self._level, y)):
                line.setPen(pg.mkPen(faded(colours().text, 0.7), width=1, style=Qt.PenStyle.DashLine))
                line.setValue(place)
            self._knob.setData([x], [y], pen=pg.mkPen(colours().surface, width=2), brush=colours().text)

    def pixel_of(self, point: Point) -> QPointF:
        return QPointF(self.mapFromScene(self.getViewBox().mapViewToScene(QPointF(*self._on_axes(point)))))

    def index_of(self, point: Point) -> Index:
        assert self.chart
        pairs = zip(self.chart.sweep.axes, point, strict=True)
        return tuple(int(np.abs(np.array(axis.values) - value).argmin()) for axis, value in pairs)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self._holds_marker(event.position()):
            self.dragging = True
            self.grabbed.emit()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Brings the marker here, wherever it was."""
        if event.button() == Qt.MouseButton.LeftButton and self._is_inside(event.position()):
            self._step_to(self._point_at(event.position()))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not self.chart:
            return
        point = self._point_at(event.position())
        if self.dragging:
            self.moved.emit(point)
        grip = Qt.CursorShape.SizeAllCursor if self.chart.plot.y else Qt.CursorShape.SizeHorCursor
        holds = self._holds_marker(event.position())
        self.viewport().setCursor(grip if holds else Qt.CursorShape.CrossCursor)
        self.hovered.emit(self.index_of(point) if self._is_inside(event.position()) else None)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self.dragging and event.button() == Qt.MouseButton.LeftButton:
            self.dragging = False
            self.released.emit()

    def leaveEvent(self, event: QEvent) -> None:
        self.hovered.emit(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        steps = _KEY_STEPS.get(Qt.Key(event.key()))
        if not (steps and self.chart and self.marker):
            event.ignore()
            return
        moves = zip(self.chart.inputs, self.marker, steps, strict=False)
        self._step_to(tuple(each.stepped(value, step) if step else value for each, value, step in moves))

    def _step_to(self, point: Point) -> None:
        self.grabbed.emit()
        self.moved.emit(point)
        self.released.emit()

    def _frame(self, chart: PlotData) -> None:
        scenario, axes = chart.sweep.pricer.game.scenario, axes_of(chart)
        if chart.plot.y:
            low, high = axes[1][0], axes[1][-1]
        else:
            evs = chart.sweep.evs[~np.isnan(chart.sweep.evs)] / ev_scale(scenario)
            low, high = (evs.min(), evs.max()) if evs.size else (0, 1)
            span = high - low if high - low > 1e-9 else abs(high) or 1
            low, high = low - 0.14 * span, high + 0.2 * span  # Room for the marker's knob, and for labels.
        # Without some padding the figures at the ends of an axis are left out.
        self.setXRange(axes[0][0], axes[0][-1], padding=0.025)
        self.setYRange(low, high, padding=0.05 if chart.plot.y else 0)

    def _fit(self) -> None:
        """Whatever depends on the plot's size in pixels."""
        if self.chart:
            self._name_axes(self.chart)
        self._hatch()

    def _name_axes(self, chart: PlotData) -> None:
        scenario, metrics, left = chart.sweep.pricer.game.scenario, self.fontMetrics(), self.getAxis("left")
        across, up, *_ = (*(axis_name(each, scenario) for each in chart.inputs), f"EV ({ev_unit(scenario)})")
        lines = textwrap.wrap(up, max(12, (self.height() - 50) // metrics.averageCharWidth()), max_lines=3)
        self.setLabel("bottom", html.escape(across))
        self.setLabel("left", f"<center>{'<br>'.join(map(html.escape, lines))}</center>")
        ends = self.getViewBox().viewRange()[1]
        figures = (f"{end:.0f}" if abs(end) > 20 else f"{end:.2f}" for end in ends)
        left.setWidth(len(lines) * metrics.height() + max(map(metrics.horizontalAdvance, figures)) + 14)

    def _hatch(self) -> None:
        box, possible = self.getViewBox(), self.chart.sweep.possible if self.chart else np.ones(1, bool)
        ends = hatching(~possible.reshape(len(possible), -1), int(box.width()), int(box.height()))
        spans = [(axis[0], axis[-1]) for axis in axes_of(self.chart)] if self.chart else []
        (left, right), (bottom, top) = spans + box.viewRange()[len(spans) :]
        xs, ys = left + ends[:, 0] * (right - left), bottom + ends[:, 1] * (top - bottom)
        self.hatch.setData(xs, ys, connect="pairs", pen=pg.mkPen(faded(colours().text, 0.25)))

    def _units(self) -> list[float]:
        assert self.chart
        return [shown_per_unit(each, self.chart.sweep.pricer.game.scenario) for each in self.chart.inputs]

    def _on_axes(self, point: Point) -> tuple[float, float]:
        """On a curve the marker's knob sits near the foot."""
        bottom, top = self.getViewBox().viewRange()[1]
        shown = [value * unit for value, unit in zip(point, self._units(), strict=True)]
        return shown[0], shown[1] if len(shown) > 1 else bottom + 0.06 * (top - bottom)

    def _point_at(self, pixel: QPointF) -> Point:
        assert self.chart
        place = self.getViewBox().mapSceneToView(self.mapToScene(pixel.toPoint()))
        shown = zip(self.chart.inputs, (place.x(), place.y()), self._units(), strict=False)
        return tuple(each.rounded(value / unit) for each, value, unit in shown)

    def _is_inside(self, pixel: QPointF) -> bool:
        frame = self.getViewBox().sceneBoundingRect()
        return bool(self.chart and frame.contains(self.mapToScene(pixel.toPoint())))

    def _holds_marker(self, pixel: QPointF) -> bool:
        if not self.marker:
            return False
        offset = pixel - self.pixel_of(self.marker)
        return abs(offset.x()) <= _GRIP and (len(self.marker) == 1 or abs(offset.y()) <= _GRIP)
