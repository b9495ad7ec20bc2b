"""A range before an action, after it, and the change."""

import re

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from engine.base.arrays import Floats
from engine.cards.combos import CELL_OF, COMBOS, cell_text
from engine.study.formats import number, percent
from engine.study.gates.reading import GateReading
from gecko_desktop.widgets.grid.hand_grid import HandGrid
from gecko_desktop.widgets.grid.picture import Heat
from gecko_desktop.widgets.labels import Label


class _PickingGrid(HandGrid):
    picked = Signal(int)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (cell := self.cell_at(event.position())) is not None:
            self.move_cursor(cell, shown=False)
            self.picked.emit(cell)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.picked.emit(self.cursor_cell)
        else:
            super().keyPressEvent(event)


class UpdateGrids(QWidget):
    """A cell's figure is the sum over its combos, as a share of the whole range."""

    picked = Signal(int)  # a cell

    def __init__(self) -> None:
        super().__init__()
        self.grids = [_PickingGrid(name) for name in ("Range before", "Range after", "Change in range")]
        self.captions = [Label(tone="muted") for _ in self.grids]
        self._cells: Floats = np.zeros((3, 169))
        layout = QGridLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(2)
        for column, (caption, grid) in enumerate(zip(self.captions, self.grids, strict=True)):
            caption.setAlignment(Qt.AlignmentFlag.AlignCenter)
            caption.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            grid.setMinimumSize(13 * 12, 13 * 10)
            grid.describe = self._describe
            grid.picked.connect(self.picked)
            layout.addWidget(caption, 0, column)
            layout.addWidget(grid, 1, column)

    def present(self, reading: GateReading, action: int, combo: int) -> None:
        self._cells = reading.cells(action)
        most, swing = float(self._cells[:2].max()), max(float(np.abs(self._cells[2]).max()), 1e-9)
        captions = (
            f"Before: 0 to {percent(most, 2)}",
            f"After {reading.options[action].do}: same scale" if reading.averages[action] else "Never taken",
            f"Change: ±{number(100 * swing)} points",
        )
        for at, (grid, cells) in enumerate(zip(self.grids, self._cells, strict=True)):
            change = at == 2
            figures = np.where(self._cells[0] > 0, cells, np.nan)[CELL_OF]
            limits = (-swing, swing) if change else (0, most)
            picture = Heat(figures, np.ones(COMBOS), _points, limits, signed=change)
            grid.show_picture(picture, reading.board + reading.dead)
            grid.mark(combo)
            self.captions[at].setText(captions[at])

    def _describe(self, cell: int) -> str:
        before, after, change = self._cells[:, cell]
        points = number(100 * change, 3, signed=True)
        return f"<b>{cell_text(cell)}</b> {percent(before, 3)} → {percent(after, 3)} ({points} points)"


def _points(share: float) -> str:
    return re.sub(r"\b0\.", ".", number(100 * share, 2, trim=False))
