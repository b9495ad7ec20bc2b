"""The whole table at a glance: every chart's share of hands, and the pressure between each pair."""

import math
from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QHeaderView, QTableWidgetItem, QWidget

from engine.solver.shoves.charts import Charts
from engine.solver.shoves.pressure import Pressures
from engine.text.formats import number, percent
from engine.text.shoves import gain_scale, headline
from gecko_desktop.theme.colours import mix
from gecko_desktop.theme.metrics import GAP, PAGE, SNUG
from gecko_desktop.theme.theme import colours
from gecko_desktop.widgets.controls import Choice
from gecko_desktop.widgets.labels import Label, tooltip
from gecko_desktop.widgets.layouts import Gap, Stretch, set_visible, vbox
from gecko_desktop.widgets.tables import Matrix

_MEASURES = {
    "Risk premium": "The equity that an all-in needs beyond 50%.",
    "Bubble factor": "What losing an all-in costs, over what winning gains.",
}


class _SeatMatrix(Matrix):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.horizontalHeader().setMinimumSectionSize(24)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.horizontalHeader().setHighlightSections(False)
        self.verticalHeader().setHighlightSections(False)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)

    def shape(self, rows: Sequence[str], columns: Sequence[str]) -> None:
        self.setRowCount(len(rows))
        self.setColumnCount(len(columns))
        self.setVerticalHeaderLabels(list(rows))
        self.setHorizontalHeaderLabels([name.replace("UTG+", "U+") for name in columns])
        height = self.fontMetrics().height() + (8 if len(rows) > 6 else 14)
        self.verticalHeader().setDefaultSectionSize(height)
        heading = self.horizontalHeader().sizeHint().height()
        self.setFixedHeight(heading + self.verticalHeader().length() + 2 * self.frameWidth())

    def put(self, row: int, column: int, text: str = "", tip: str = "", fill: QColor | None = None) -> None:
        if not (item := self.item(row, column)):
            self.setItem(row, column, item := QTableWidgetItem())
        item.setText(text)
        item.setToolTip(tooltip(tip))
        item.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
        item.setBackground(fill or (colours().surface if text else colours().window))
        item.setFlags(
            Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable if text else Qt.ItemFlag.NoItemFlags
        )


class Overview(QWidget):
    picked = Signal(int, object)  # a seat, and the shove that it faces, if any

    def __init__(self) -> None:
        super().__init__()
        self.shares, self.pressure = _SeatMatrix("Every chart"), _SeatMatrix("Pressure")
        self.measure = Choice("Measure of pressure", on_choice=self._use_measure)
        self._measure = "Risk premium"
        self.worths, self._about = _SeatMatrix("Worth of each stack"), Label(tone="muted", wrap=True)
        self._shown: tuple[Charts, Pressures] | None = None
        self.shares.currentCellChanged.connect(self._pick)
        self.shares.cellClicked.connect(self._pick)
        self.shares.setSelectionMode(Matrix.SelectionMode.SingleSelection)
        vbox(
            Label("Shoves first in, and calls against each seat's shove", "muted"),
            self.shares,
            Gap(GAP),
            self.worths,
            Gap(GAP),
            self.measure,
            self.pressure,
            self._about,
            Stretch(),
            on=self,
            margins=PAGE,
            spacing=SNUG,
        )

    def show_charts(self, charts: Charts, pressures: Pressures) -> None:
        self._shown, seats = (charts, pressures), charts.setup.seats
        self.shares.blockSignals(True)
        self.shares.shape(
            seats, ["Shove", *(f"vs {seat}" if len(seats) < 7 else seat for seat in seats[:-1])]
        )
        for seat, column in np.ndindex(len(seats), len(seats)):
            if chart := charts.at(seat, (column - 1,) if column else ()):
                ink = colours().action("call" if column else "raise", math.inf)
                text = "in" if chart.turn.forced else percent(chart.share, 0) + ("*" if chart.locked else "")
                fill = mix(colours().surface, ink, 0.1 + 0.5 * chart.share)
                self.shares.put(seat, column, text, headline(charts, chart), fill)
            else:
                self.shares.put(seat, column)
        self.shares.blockSignals(False)
        self._show_worths(charts, pressures)
        self._use_measure(self._measure)

    def point_at(self, seat: int, facing: tuple[int, ...]) -> None:
        self.shares.blockSignals(True)
        self.shares.setCurrentCell(seat, facing[0] + 1 if facing else 0)
        for item in self.shares.findItems("", Qt.MatchFlag.MatchContains):
            if item:
                font = item.font()
                font.setUnderline(item is self.shares.currentItem())
                item.setFont(font)
        if chosen := self.shares.currentItem():  # The usual highlight would paint a shove in a call's colour.
            palette = self.shares.palette()
            palette.setColor(
                QPalette.ColorRole.Highlight, mix(chosen.background().color(), colours().text, 0.15)
            )
            self.shares.setPalette(palette)
        self.shares.blockSignals(False)

    def _pick(self, row: int, column: int) -> None:
        if (item := self.shares.item(row, column)) and item.text():
            self.picked.emit(row, (column - 1,) if column else ())

    def _show_worths(self, charts: Charts, pressures: Pressures) -> None:
        setup, (scale, places) = charts.setup, gain_scale(charts)
        self.worths.shape(["Equity", "This hand"] if setup.in_prizes else ["bb won"], setup.seats)
        for seat, name in enumerate(setup.seats):
            now, change = pressures.equity[seat], (charts.ev[seat] - pressures.equity[seat]) / scale
            if setup.in_prizes:
                tip = f"{name}'s stack is worth {now:,.2f} before the hand"
                self.worths.put(0, seat, _brief(now), tip)
            tip = f"What {name} wins in this hand, on average: {number(change, places + 1, signed=True)}"
            self.worths.put(int(setup.in_prizes), seat, ("+" if change > 0 else "") + _brief(change), tip)

    def _use_measure(self, measure: str) -> None:
        assert self._shown
        self._measure, (charts, pressures) = measure, self._shown
        seats, in_prizes = charts.setup.seats, charts.setup.in_prizes
        options = [(f"{name} of each row against each column", name) for name in _MEASURES]
        self.measure.show_options(options, measure)
        set_visible(in_prizes, self.measure, self.pressure)
        self._about.setText(
            _MEASURES[measure] if in_prizes else "Give the payouts to see ICM and risk premiums."
        )
        self.pressure.shape(seats, seats)
        for seat, rival in np.ndindex(len(seats), len(seats)):
            factor = pressures.bubble_factors.item(seat, rival)
            premium = pressures.risk_premiums.item(seat, rival)
            if np.isnan(factor):
                self.pressure.put(seat, rival)
                continue
            text = (
                number(factor, trim=False)
                if measure == "Bubble factor"
                else percent(premium, int(len(seats) < 7), signed=True, trim=False)
            )
            tip = (
                f"All in against {seats[rival]}, with no blinds, {seats[seat]} needs {percent(0.5 + premium)}"
            )
            ink = colours().loss if premium > 0 else colours().gain
            self.pressure.put(
                seat, rival, text, tip, mix(colours().surface, ink, min(0.55, 2 * abs(premium)))
            )


def _brief(value: float) -> str:
    """Three digits, since nine columns leave room for no more."""
    for size, suffix in ((1e6, "M"), (1e3, "k"), (1, "")):
        if abs(value) >= size or not suffix:
            break
    scaled = float(value / size)
    return number(scaled, (abs(scaled) < 10) + (abs(scaled) < 100), trim=False) + suffix
