"""What the tabs about money share: a row of headline figures, and the graph of a running total."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtWidgets import QWidget

from engine.base.arrays import Floats
from gecko_desktop.theme.metrics import TITLE
from gecko_desktop.theme.theme import colours, theme
from gecko_desktop.widgets.labels import Label, enlarged
from gecko_desktop.widgets.layouts import grid_layout, set_visible, vbox

_POINTS = 1500


class Headlines(QWidget):
    def __init__(self, least: int = 4) -> None:
        super().__init__()
        self.labels: list[tuple[Label, Label, Label]] = []
        self._grid, self._least = grid_layout(self, margins=0, row_spacing=0), least

    def show_figures(self, figures: Sequence[tuple[str, str, str]]) -> None:
        """Each is its name, its figure, and a line more."""
        wanted = max(len(figures), self._least)
        while len(self.labels) < wanted:
            labels = Label(tone="muted"), enlarged(Label(bold=True), TITLE), Label(tone="muted", wrap=True)
            for down, label in enumerate(labels):
                self._grid.addWidget(label, down, len(self.labels))
            self.labels.append(labels)
        for across, labels in enumerate(self.labels):
            self._grid.setColumnStretch(across, across < wanted)
            set_visible(across < wanted, *labels)
            for label, text in zip(
                labels, figures[across] if across < len(figures) else ("",) * 3, strict=True
            ):
                label.setText(text)

    @property
    def figures(self) -> dict[str, str]:
        return {name.text(): figure.text() for name, figure, _ in self.labels if name.text()}


class ProfitGraph(QWidget):
    """Its plot is built when there is something to draw, since pyqtgraph is slow to load."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self._name, self._column = name, vbox(on=self, margins=0)
        self.line: tuple[Floats, Floats] | None = None

    def show_profit(self, steps: Floats, profits: Floats, axes: tuple[str, str]) -> None:
        """Each result takes the graph on by its step."""
        if self.line is None:
            from gecko_desktop.theme.plot import PlotView

            self.plot = PlotView(self._name)
            self._column.addWidget(self.plot)
            theme().changed.connect(self._draw)
        at = np.unique(np.linspace(0, len(steps), _POINTS).round().astype(np.int64))
        self.line = np.append(0, steps.cumsum())[at], np.append(0, profits.cumsum())[at]
        self.plot.name_axes(*axes)
        self._draw()

    def _draw(self) -> None:
        import pyqtgraph as pg

        self.plot.clear()
        self.plot.addItem(pg.InfiniteLine(0, 0, pen=colours().muted))
        self.plot.plot(*self.line or (), pen=pg.mkPen(colours().series[2], width=2), antialias=False)
