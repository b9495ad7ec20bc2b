"""Where the betting is over: the ranges of those still in, and the way on to the flop."""

import random

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from engine.base.arrays import Floats
from engine.cards.combos import CELL_OF, cell_text
from engine.solver.preflop.solution import Point
from engine.text.formats import percent
from gecko_desktop.panels.preflop.chart import copy_button
from gecko_desktop.panels.range.copying import copy_range
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.theme.metrics import GAP, TIGHT
from gecko_desktop.theme.theme import colours
from gecko_desktop.widgets.controls import button
from gecko_desktop.widgets.grid.hand_grid import HandGrid
from gecko_desktop.widgets.grid.picture import Weights
from gecko_desktop.widgets.labels import Label
from gecko_desktop.widgets.layouts import grid_layout, hbox, vbox

_ACROSS = 3


class _Range(QWidget):
    def __init__(self, workbench: Workbench) -> None:
        super().__init__()
        self.title, self.grid = Label(bold=True, shrinks=True), HandGrid("Range")
        self.copy = copy_button(
            "Copy this range", lambda dialect: copy_range(workbench, self.grid.picture.weights, None, dialect)
        )
        vbox(hbox((self.title, 1), self.copy), (self.grid, 1), on=self, margins=0, spacing=TIGHT)

    def show_range(self, name: str, hands: Floats, share: float, at: int) -> None:
        self.title.setText(f"{name}: {percent(share)} of hands")
        self.grid.setAccessibleName(f"{name}'s range")
        self.copy.setAccessibleName(f"Copy {name}'s range")
        self.grid.describe = lambda cell: f"{cell_text(cell)}: {percent(float(hands[cell]), 0)}"
        self.grid.show_picture(Weights(hands.round(2)[CELL_OF], colours().player(at), counted=False))


class Ending(QWidget):
    flop_chosen = Signal(object)

    def __init__(self, workbench: Workbench) -> None:
        super().__init__()
        self._bench = workbench
        self.ranges: list[_Range] = []
        self.deal = button("Deal a flop", self._deal, "At random", primary=True)
        self.how = Label(tone="muted", wrap=True, name="The way on to the flop")
        self._grids = grid_layout(spacing=GAP)
        vbox(hbox(self.deal, (self.how, 1)), (self._grids, 1), on=self, margins=0)

    def show_point(self, point: Point) -> None:
        ranges = point.ranges
        while len(self.ranges) < len(ranges):
            self._grids.addWidget(pane := _Range(self._bench), *divmod(len(self.ranges), _ACROSS))
            self.ranges.append(pane)
        for at, pane in enumerate(self.ranges):
            pane.setVisible(at < len(ranges))
        for at, (name, hands) in enumerate(ranges.items()):
            share = float(point.reaches[point.names.index(name)][CELL_OF].mean())
            self.ranges[at].show_range(name, hands, share, at)
        self.deal.setVisible(bool(point.flop) and len(ranges) == 2)
        how = (
            "or choose one in the strip."
            if len(ranges) == 2
            else "Solve goes on to the flop with two players."
        )
        self.how.setText(how if point.flop else "")

    def _deal(self) -> None:
        self.flop_chosen.emit(tuple(sorted(random.sample(range(52), 3), reverse=True)))
