"""A grid on paper, which is always light."""

from collections.abc import Iterable

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QPainter, QPen

from engine.cards.combos import cell_text, unblocked
from gecko_desktop.theme.colours import LIGHT
from gecko_desktop.widgets.grid.hand_grid import Cells, caption, fill
from gecko_desktop.widgets.grid.inks import Inks
from gecko_desktop.widgets.grid.picture import Picture, faces_of


def print_grid(
    painter: QPainter,
    cells: Cells,
    picture: Picture,
    blocked_by: Iterable[int] = (),
    marked: int | None = None,
) -> None:
    """From the painter's origin. `marked` is a cell to ring."""
    faces, every = faces_of(picture, unblocked(tuple(blocked_by)), Inks(LIGHT)), np.ones(169, bool)
    painter.save()
    for layer in faces.layers:
        fill(painter, cells, layer, every)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.setFont(cells.font(QFont(), 0.38))
    for cell in range(169):
        box = cells.rect(cell)
        painter.setPen(QPen(LIGHT.border, 0.5))
        painter.drawRect(box)
        painter.setPen(LIGHT.text)
        if faces.captions and cells.has_two_lines:
            box.setHeight(0.6 * cells.height)
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, cell_text(cell))
    caption(painter, cells, faces.captions, every)
    if marked is not None:
        painter.setPen(QPen(LIGHT.text, 1.5))
        painter.drawRect(cells.rect(marked))
    painter.restore()
