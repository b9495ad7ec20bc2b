"""Each range's equity, from its weakest hand to its strongest."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, Qt, Signal
from PySide6.QtGui import QMouseEvent

from engine.base.arrays import Floats
from gecko_desktop.theme.plot import PlotView
from gecko_desktop.theme.theme import colours

if TYPE_CHECKING:
    from engine.analysis.showdowns.line_equity import Distribution

_TICKS = [[(step / 4, f"{25 * step}%") for step in range(5)]]


def hand_at(curve: Distribution, share: float) -> int:
    """The place in the curve of the hand that has this share of the range below it."""
    return int(np.clip(np.searchsorted(curve.edges, share, "right") - 1, 0, len(curve.combos) - 1))


class DistributionPlot(PlotView):
    pointed = Signal(object)  # the share of the range under the mouse, or None
    picked = Signal(int)  # a combo

    def __init__(self) -> None:
        super().__init__("Equity distributions")
        self.curves: tuple[Distribution, ...] = ()
        self._lines: list[pg.PlotCurveItem] = []
        self._marks = pg.ScatterPlotItem(size=10)
        self._cursor = pg.InfiniteLine()
        self._marks.setZValue(1)
        self._cursor.hide()
        self.addItem(self._marks)
        self.addItem(self._cursor)
        self.name_axes("Share of the range, weakest first", "Equity")
        self.setRange(xRange=(-0.02, 1.07), yRange=(-0.04, 1.05), padding=0)  # Room for the last labels.
        for side in ("left", "bottom"):
            self.getAxis(side).setTicks(_TICKS)

    def show_curves(self, curves: tuple[Distribution, ...], marked: dict[int, int | None]) -> None:
        """`marked` has the combo, if any, to mark on each seat's curve."""
        self.curves = curves
        while len(self._lines) < len(curves):
            # As segments, wide antialiased lines are drawn many times faster than as one path.
            self._lines.append(pg.PlotCurveItem())
            self._lines[-1].setSegmentedLineMode("on")
            self.addItem(self._lines[-1])
        for at, line in enumerate(self._lines):
            line.setVisible(at < len(curves))
        spots = []
        for line, curve in zip(self._lines, curves, strict=False):
            colour = colours().player(curve.seat)
            line.setData(*_corners(curve), pen=pg.mkPen(colour, width=2))
            for at in np.flatnonzero(curve.combos == marked.get(curve.seat)).tolist():
                place = curve.edges[at : at + 2].mean(), curve.equities[at]
                spots.append({"pos": place, "brush": colour, "pen": colours().text})
        self._marks.setData(spots)
        self._cursor.setPen(colours().muted)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        share = self._point(event).x()
        self._point_at(share if 0 <= share <= 1 and self.curves else None)

    def leaveEvent(self, event: QEvent) -> None:
        self._point_at(None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = self._point(event)
        if event.button() == Qt.MouseButton.LeftButton and self.curves and 0 <= point.x() <= 1:
            hands = [(curve, hand_at(curve, point.x())) for curve in self.curves]
            curve, at = min(hands, key=lambda hand: abs(hand[0].equities[hand[1]] - point.y()))
            self.picked.emit(int(curve.combos[at]))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """pyqtgraph never saw the press."""

    def _point(self, event: QMouseEvent) -> QPointF:
        return QPointF(self.getViewBox().mapSceneToView(self.mapToScene(event.position().toPoint())))

    def _point_at(self, share: float | None) -> None:
        self._cursor.setVisible(share is not None)
        self._cursor.setPos(share or 0)
        self.pointed.emit(share)


def _corners(curve: Distribution) -> tuple[Floats, Floats]:
    """A staircase with one step for each run of hands that look equal."""
    firsts = np.flatnonzero(np.diff(curve.equities.round(3), prepend=-1))
    return np.repeat(np.append(curve.edges[firsts], 1), 2)[1:-1], np.repeat(curve.equities[firsts], 2)
