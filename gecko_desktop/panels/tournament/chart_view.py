"""One chart on the grid, with each hand's gain over folding. Painting or typing a range locks it."""

import math
from itertools import combinations

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from engine.base.arrays import Floats
from engine.cards.combos import CELL_OF, COMBOS
from engine.ranges.text import format_range
from engine.solver.shoves.charts import Charts, ShoveChart
from engine.text.shoves import gain_captions, gain_unit, hand_story, headline
from gecko_desktop.panels.range.copying import copy_range, offer_dialects
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.theme.metrics import TITLE
from gecko_desktop.theme.theme import colours
from gecko_desktop.widgets.controls import Choice, TextField, menu_button, named
from gecko_desktop.widgets.grid.paint_grid import PaintGrid
from gecko_desktop.widgets.grid.picture import Actions
from gecko_desktop.widgets.labels import Label, enlarged, tooltip
from gecko_desktop.widgets.layouts import hbox, vbox


class ChartView(QWidget):
    lock_asked = Signal(object)  # range text, or None to unlock
    facing_asked = Signal(object)

    def __init__(self, workbench: Workbench) -> None:
        super().__init__()
        self._bench = workbench
        self._shown: tuple[Charts, ShoveChart] | None = None
        self._stroke: tuple[Floats, float] | None = None  # the hands before it, and what it paints
        self._hands: Floats = np.zeros(169)
        self.headline = named(enlarged(Label(bold=True, wrap=True), TITLE), "Chart verdict")
        # Room for two lines, so that the grid stays put.
        self.headline.setMinimumHeight(2 * self.headline.fontMetrics().lineSpacing() + 2)
        self.story = Label(shrinks=True, name="Hand's gain")
        self.callers = Choice("Caller in between", letters=17, on_choice=self.facing_asked.emit)
        self.grid = named(PaintGrid(), "Chart grid")
        self.grid.describe = lambda cell: tooltip(hand_story(*self._shown, cell) if self._shown else "")
        self.grid.hovered.connect(self._tell)
        self.grid.stroke_began.connect(self._begin)
        self.grid.stroke_covered.connect(self._cover)
        self.grid.stroke_ended.connect(self._end)
        self.grid.copy_wanted.connect(self._copy)
        self.text = TextField("Chart's range", "no hands", on_enter=self.lock_asked.emit)
        self.text.setToolTip(
            tooltip("Type a read, such as 20% or 22+, A8+, and the other seats adjust to it")
        )
        self.lock = named(QCheckBox("Lock"), "Lock this chart")
        self.lock.setToolTip(tooltip("Hold this chart as it is, while the other seats adjust"))
        self.lock.clicked.connect(lambda locked: self.lock_asked.emit(self.text.text() if locked else None))

        top = hbox((self.headline, 1), self.callers)
        copy = menu_button("Copy", "Copy this range")
        offer_dialects(copy.menu(), self._copy)
        self.tools = hbox(self.lock, (self.text, 1), copy)
        vbox(top, self.story, (self.grid, 1), self.tools, on=self, margins=0)

    def show_chart(self, charts: Charts, chart: ShoveChart) -> None:
        self._shown, (seat, facing, forced) = (charts, chart), chart.turn
        seats = charts.setup.seats
        between = range(facing[0] + 1, seat) if facing else range(0)
        overcalls = []
        for count in range(1, len(between) + 1):
            for callers in combinations(between, count):
                if charts.at(seat, met := (facing[0], *callers)):
                    names = ", ".join(seats[each] for each in callers)
                    overcalls.append((f"After {names} {'call' if count > 1 else 'calls'} too", met))
        self.callers.show_options([("No caller between", facing[:1]), *overcalls], facing)
        self.callers.setVisible(bool(overcalls))
        self.headline.setText(headline(charts, chart))
        self.text.show_text(chart.text)
        self.lock.setChecked(chart.locked)
        for widget in (self.text, self.lock, self.grid):
            widget.setEnabled(not forced)
        if not self._stroke:
            self._draw(chart.hands)
        self._tell(-1)

    def _draw(self, hands: Floats) -> None:
        assert self._shown
        self._hands, often = hands, hands[CELL_OF]
        ink = colours().action("call" if self._shown[1].turn.facing else "raise", math.inf)
        self.grid.show_picture(
            Actions(np.ones(COMBOS), often[None], [ink], notes=gain_captions(*self._shown))
        )

    def _tell(self, cell: int) -> None:
        if self._shown:
            charts, chart = self._shown
            key = f"What a {chart.action} gains over folding, {gain_unit(charts)}. Paint to lock a read."
            self.story.setText(key if cell < 0 else hand_story(charts, chart, cell))
            self.story.set_tone("muted" if cell < 0 else "plain")

    def _begin(self, cell: int, erasing: bool) -> None:
        if self._shown:
            self._stroke = self._hands, float(not erasing and self._hands[cell] < 0.5)

    def _cover(self, cells: frozenset[int]) -> None:
        if self._stroke:
            self._draw(np.where(np.isin(np.arange(169), list(cells)), self._stroke[1], self._stroke[0]))

    def _end(self, keep: bool) -> None:
        stroke, self._stroke = self._stroke, None
        if stroke and keep:
            self.lock_asked.emit(format_range(self._hands.round(2)[CELL_OF]))
        elif stroke:
            self._draw(stroke[0])

    def _copy(self, dialect: str = "") -> None:
        copy_range(self._bench, self._hands.round(2)[CELL_OF], dialect=dialect)
