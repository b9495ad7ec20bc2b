"""A plot's colours, marks and legend."""

import html
from collections.abc import Iterator
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from engine.analysis.sensitivity.sweep import boundary
from engine.base.arrays import Floats
from engine.text.formats import ev_scale
from engine.text.sensitivity import action_names
from gecko_desktop.panels.sensitivity import wording
from gecko_desktop.theme.colours import mix
from gecko_desktop.theme.theme import colours
from gecko_desktop.view_models.plots import PlotData
from gecko_desktop.widgets.labels import tooltip

PALEST, DEEPEST = 0.18, 0.95  # of an action's colour on a map, at a tie and at the widest margin
_LABEL_ROOM = 0.09  # of the plot's width
_STYLES = (Qt.PenStyle.SolidLine, Qt.PenStyle.DashLine, Qt.PenStyle.DashDotLine)
_WIDTH, _MARGIN, _SWATCH = 232, 8, 18


def dots(*points: Any, **style: Any) -> Any:
    """Drawn afresh each time: cached dots are bitmaps, which an SVG gets wrong."""
    return pg.ScatterPlotItem(*points, useCache=False, **style)


def gap_colour() -> QColor:
    return mix(colours().surface, colours().muted, 0.3)


def line_style(action: int, actions: int) -> Qt.PenStyle:
    """Several sizes have neighbouring colours."""
    return _STYLES[action % len(_STYLES) if actions > 3 else 0]


def axes_of(chart: PlotData) -> list[Floats]:
    scenario = chart.sweep.pricer.game.scenario
    pairs = zip(chart.sweep.axes, chart.inputs, strict=True)
    return [np.array(axis.values, float) * wording.shown_per_unit(varied, scenario) for axis, varied in pairs]


def curve_items(chart: PlotData) -> Iterator[Any]:
    result, varied = chart.sweep, chart.inputs[0]
    scenario = result.pricer.game.scenario
    xs, evs = axes_of(chart)[0][result.done], result.evs[:, result.done] / ev_scale(scenario)
    edges = np.concatenate([xs[:1], (xs[:-1] + xs[1:]) / 2, xs[-1:]])
    for start, end in np.flatnonzero(np.diff(np.isnan(evs[0]), prepend=False, append=False)).reshape(-1, 2):
        gap = pg.LinearRegionItem(
            (edges[start], edges[end]), brush=gap_colour(), pen=pg.mkPen(None), movable=False
        )
        gap.setZValue(-10)
        yield gap
    for action, (colour, ys) in enumerate(zip(wording.action_colours(result.pricer), evs, strict=True)):
        pen = pg.mkPen(colour, width=2.5, style=line_style(action, len(evs)))
        yield pg.PlotCurveItem(xs, ys, pen=pen, connect="finite")
        if len(xs) < 20:
            yield dots(xs[ys == ys], ys[ys == ys], size=5, pen=None, brush=colour)
    unit, legal = wording.shown_per_unit(varied, scenario), ~np.isnan(evs[0])
    labelled = [chart.best_size.size * unit] if chart.best_size else []
    for flip in wording.nearest_flips(chart):
        x = flip.at * unit
        crowded = any(abs(x - other) < _LABEL_ROOM * (xs[-1] - xs[0]) for other in labelled)
        labelled += [] if crowded else [x]
        words = "" if crowded else wording.value_text(varied, flip.at, scenario)
        yield from _pointed_out(x, float(np.interp(x, xs[legal], evs[flip.above, legal])), "o", words, xs)
    if best := chart.best_size:
        words = f"best {wording.value_text(varied, best.size, scenario)}"
        yield from _pointed_out(best.size * unit, best.ev / ev_scale(scenario), "d", words, xs)


def _pointed_out(x: float, y: float, symbol: str, words: str, xs: Floats) -> Iterator[Any]:
    ink = colours().text
    yield dots([x], [y], symbol=symbol, size=10, pen=pg.mkPen(ink, width=1.5), brush=colours().surface)
    along = (x - xs[0]) / (xs[-1] - xs[0])
    label = pg.TextItem(anchor=(0 if along < 0.04 else 1 if along > 0.96 else 0.5, 1.1))
    label.setHtml(f'<b style="color:{ink.name()}">{html.escape(words)}</b>')
    label.setPos(x, y)
    yield label


def map_items(chart: PlotData) -> Iterator[Any]:
    (xs, ys), scenario = axes_of(chart), chart.sweep.pricer.game.scenario
    image = pg.ImageItem(map_pixels(chart), levels=(0, 255), axisOrder="col-major")
    across, up = ((values[-1] - values[0]) / max(len(values) - 1, 1) for values in (xs, ys))
    image.setRect(QRectF(xs[0] - across / 2, ys[0] - up / 2, len(xs) * across, len(ys) * up))
    image.setZValue(-10)
    yield image
    ends = boundary(chart.sweep).reshape(-1, 2) * [
        wording.shown_per_unit(each, scenario) for each in chart.inputs
    ]
    yield pg.PlotCurveItem(*ends.T, pen=pg.mkPen(colours().text, width=2), connect="pairs")


def map_pixels(chart: PlotData) -> Any:
    """[x, y, red green blue]. A point that is not done borrows from a coarser one that is."""
    result = chart.sweep
    palette = colours().surface, *wording.action_colours(result.pricer), gap_colour()
    surface, *inks = np.array([(colour.red(), colour.green(), colour.blue()) for colour in palette])
    margin = np.nan_to_num(result.margin)
    depth = np.where(result.best < 0, 1, PALEST + (DEEPEST - PALEST) * np.sqrt(margin / (margin.max() or 1)))
    pixels = surface + (np.array(inks)[result.best] - surface) * (depth * result.done)[..., None]
    filled = result.done.copy()
    for stride in (2, 4, 8, 16, 32):
        coarse = np.ix_(*(np.arange(count) // stride * stride for count in filled.shape))
        borrows = ~filled & result.done[coarse]
        pixels[borrows] = pixels[coarse][borrows]
        filled |= borrows
    return pixels.astype(np.uint8)


class Legend(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.chart: PlotData | None = None
        self.cautions: list[str] = []
        self.findings: list[str] = []
        self.setFixedWidth(_WIDTH)
        self.setAccessibleName("Plot legend")

    def show_chart(self, chart: PlotData | None) -> None:
        self.chart = chart
        self.cautions, self.findings = (list(chart.notes), wording.findings(chart)) if chart else ([], [])
        text = "\n".join([*self.cautions, *self.findings])
        self.setAccessibleDescription(text)
        self.setToolTip(tooltip(text))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self.paint(painter)

    def paint(self, painter: QPainter) -> None:
        painter.fillRect(self.rect(), colours().surface)
        if not self.chart:
            return
        painter.setFont(self.font())
        decision, top = self.chart.sweep.pricer.decision, 4
        if decision:
            top = self._paragraph(painter, top, wording.decision_name(decision), colours().muted)
        top = self._keys(painter, top, self.chart) + 4
        for text in self.cautions:
            top = self._paragraph(painter, top, text, colours().warning)
        for text in self.findings:
            top = self._paragraph(painter, top, text, colours().text)

    def _keys(self, painter: QPainter, top: int, chart: PlotData) -> int:
        result, metrics = chart.sweep, self.fontMetrics()
        inks = zip(action_names(result.pricer), wording.action_colours(result.pricer), strict=True)
        keys: list[tuple[str, QPen | QBrush]] = [
            (name, QBrush(colour) if chart.plot.y else QPen(colour, 3, line_style(at, len(result.evs))))
            for at, (name, colour) in enumerate(inks)
        ]
        if not result.possible.all():
            keys.append(("impossible", QBrush(colours().muted, Qt.BrushStyle.BDiagPattern)))
        if (result.done & (result.best < 0)).any():
            keys.append(("illegal", QBrush(gap_colour())))
        left, row = _MARGIN, metrics.height() + 2
        for name, ink in keys:
            text = metrics.elidedText(name, Qt.TextElideMode.ElideRight, _WIDTH - 2 * _MARGIN - _SWATCH - 5)
            width = _SWATCH + 5 + metrics.horizontalAdvance(text)
            if left + width > _WIDTH - _MARGIN:
                left, top = _MARGIN, top + row
            if isinstance(ink, QBrush):
                painter.fillRect(left, top + 2, _SWATCH, row - 5, ink)
            else:
                painter.setPen(ink)
                painter.drawLine(left, top + row // 2, left + _SWATCH, top + row // 2)
            painter.setPen(colours().text)
            painter.drawText(left + _SWATCH + 5, top + 1 + metrics.ascent(), text)
            left += width + 12
        return top + row

    def _paragraph(self, painter: QPainter, top: int, text: str, ink: QColor) -> int:
        """One that does not fit is left to the tooltip."""
        room = QRect(_MARGIN, top, _WIDTH - 2 * _MARGIN, self.height())
        needed = self.fontMetrics().boundingRect(room, Qt.TextFlag.TextWordWrap, text)
        if needed.bottom() < self.height():
            painter.setPen(ink)
            painter.drawText(room, Qt.TextFlag.TextWordWrap, text)
        return needed.bottom() + 6
