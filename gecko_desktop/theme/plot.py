"""A pyqtgraph plot in the theme's colours. pyqtgraph is slow to load: import this inside a tab's factory."""

import html

import pyqtgraph as pg
from PySide6.QtWidgets import QWidget

from gecko_desktop.theme.theme import colours, theme

pg.setConfigOptions(antialias=True)


class PlotView(pg.PlotWidget):  # type: ignore[misc]
    """No context menu, no SI prefixes, and no zooming by accident."""

    def __init__(self, name: str, parent: QWidget | None = None) -> None:
        super().__init__(parent, enableMenu=False)
        self.setAccessibleName(name)
        self.setMouseEnabled(False, False)
        self.hideButtons()
        self.showGrid(x=True, y=True, alpha=0.15)
        self.setMinimumSize(160, 110)
        for side in ("left", "bottom", "right", "top"):
            self.getAxis(side).enableAutoSIPrefix(False)
        self._apply_theme()
        theme().changed.connect(self._apply_theme)

    def name_axes(self, bottom: str, left: str) -> None:
        """Names are plain text."""
        for side, name in (("bottom", bottom), ("left", left)):
            text = html.escape(name)
            if self.getAxis(side).labelText != text:
                self.setLabel(side, text)

    def _apply_theme(self) -> None:
        self.setBackground(colours().surface)
        for side in ("left", "bottom", "right", "top"):
            self.getAxis(side).setPen(colours().muted)
            self.getAxis(side).setTextPen(colours().muted)
