"""One gate's figures: its curves and grids, a hand's exact update, and sampling an action."""

import re
from collections.abc import Sequence
from html import escape
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor, QResizeEvent
from PySide6.QtWidgets import QLabel, QSizePolicy, QSpinBox, QTabBar, QWidget

from engine.base.arrays import Floats
from engine.base.errors import InputError
from engine.cards.combos import CELL_OF, COMBOS, cell_text, combo_cards, combo_of, combo_text
from engine.scenario.game import Game
from engine.text.formats import NO_FIGURE, number, percent
from gecko_desktop.document.document import Document
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.theme.colours import faded
from gecko_desktop.theme.metrics import TIGHT
from gecko_desktop.theme.plot import PlotView
from gecko_desktop.theme.theme import colours
from gecko_desktop.view_models.gates.edits import carry_on
from gecko_desktop.view_models.gates.reading import BINS, DRAW, EQUITIES, GateReading, Update
from gecko_desktop.view_models.gates.sites import GateSite
from gecko_desktop.widgets.cards import CardsField
from gecko_desktop.widgets.controls import Choice, named, small_button
from gecko_desktop.widgets.grid.hand_grid import PickingGrid
from gecko_desktop.widgets.grid.picture import Heat
from gecko_desktop.widgets.labels import Label, tooltip
from gecko_desktop.widgets.layouts import add_row, grid_layout, vbox

_TOP, _FLOOR = -0.06, -0.36  # The histogram's strip, below the probabilities' zero.
_KEY = "Solid lines have no draw, dots are the selected hand, and the range lies beneath."
_ROOM_FOR_BOTH = 520  # the height from which curves and grids show together


def select_site(document: Document, site: GateSite, action: int | None = None) -> None:
    """Select one of a decision's actions: by default its check or call."""
    if site.entry is not None:
        document.select_history(site.entry)
    elif (node := document.game.nodes.get(site.line)) and node.children:
        lines = [child.line for child in node.children]
        passive = [child.line for child in node.children if child.move.do in ("check", "call")]
        document.select_line(
            (passive or lines)[0] if action is None or action >= len(lines) else lines[action]
        )


def selected_action(game: Game, site: GateSite, line: str) -> int | None:
    if site.entry is not None:
        return site.table(game).legal.index(game.scenario.history[site.entry].do)
    lines = [child.line for child in game.node(site.line).children]
    return lines.index(line) if line in lines else None


def target_addresses(game: Game, site: GateSite) -> list[str]:
    if site.entry is None:
        return [f"{child.line}.frequency" for child in game.node(site.line).children]
    taken = game.scenario.history[site.entry].do
    return [f"{site.place}.{'frequency' if do == taken else f'others.{do}'}" for do in site.table(game).legal]


class UpdateGrids(QWidget):
    """A cell's figure is the sum over its combos, as a share of the whole range."""

    picked = Signal(int)  # a cell

    def __init__(self) -> None:
        super().__init__()
        self.grids = [PickingGrid(name) for name in ("Range before", "Range after", "Change in range")]
        self.captions = [Label(tone="muted", centred=True) for _ in self.grids]
        self._cells: Floats = np.zeros((3, 169))
        layout = grid_layout(self, margins=0, spacing=TIGHT)
        add_row(layout, 0, *self.captions)
        add_row(layout, 1, *self.grids)
        for caption, grid in zip(self.captions, self.grids, strict=True):
            caption.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            grid.setMinimumSize(13 * 12, 13 * 10)
            grid.describe = self._describe
            grid.picked.connect(self.picked)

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


class Curves(QWidget):
    equity_clicked = Signal(float)

    def __init__(self) -> None:
        super().__init__()
        self.legend = named(QLabel(wordWrap=True, textFormat=Qt.TextFormat.RichText), "Weighted averages")
        self.plot = PlotView("Hand strength curves")
        self.plot.setRange(xRange=(-0.025, 1.04), yRange=(_FLOOR, 1.1), padding=0)
        equities = [(tenths / 10, f"{10 * tenths}%") for tenths in range(11)]
        equities[5] = 0.5, "equity"
        self.plot.getAxis("bottom").setTicks([equities, []])
        self.plot.getAxis("left").setWidth(self.fontMetrics().horizontalAdvance("combos") + 10)
        self.plot.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self.solid: list[pg.PlotCurveItem] = []
        self.dashed: list[pg.PlotCurveItem] = []
        self.bars: list[pg.PlotCurveItem] = []
        self.marker = pg.InfiniteLine(label="", labelOpts={"position": 0.96})
        self.dots = pg.ScatterPlotItem(size=10)
        self.dots.setZValue(10)
        self.plot.addItem(self.marker)
        self.plot.addItem(self.dots)
        self.plot.scene().sigMouseClicked.connect(self._click)
        vbox(self.legend, (self.plot, 1), on=self, margins=0, spacing=TIGHT)

    def present(self, reading: GateReading, combo: int, tints: Sequence[QColor]) -> None:
        while len(self.solid) < len(tints):
            for items, depth in ((self.solid, 2), (self.dashed, 1), (self.bars, -len(self.bars))):
                items.append(pg.PlotCurveItem())
                items[-1].setZValue(depth)
                self.plot.addItem(items[-1])
        stacked = reading.histogram.cumsum(axis=0)
        heights = _FLOOR + (_TOP - _FLOOR) * stacked / stacked.max()
        drawing = [move.aggressive and "draw_boost" in reading.parts for move in reading.options]
        for action, (solid, dashed, bars) in enumerate(zip(self.solid, self.dashed, self.bars, strict=True)):
            for item in (solid, bars):
                item.setVisible(action < len(tints))
            dashed.setVisible(action < len(tints) and drawing[action])
            if action < len(tints):
                tint = tints[action]
                solid.setData(EQUITIES, reading.curves[action], pen=pg.mkPen(tint, width=2))
                dashes = pg.mkPen(tint, width=2, style=Qt.PenStyle.DashLine)
                dashed.setData(EQUITIES, reading.draw_curves[action], pen=dashes)
                bars.setData(BINS, heights[action], stepMode="center", fillLevel=_FLOOR, brush=tint, pen=None)

        equity = float(reading.equity[combo])
        equities, chances = np.full(len(tints), equity), reading.probabilities[:, combo]
        self.dots.setData(equities, chances, brush=list(tints), pen=pg.mkPen(colours().text))
        self.marker.setPen(faded(colours().text, 0.45))
        self.marker.label.setColor(colours().text)
        self.marker.label.setFormat(_hand_inputs(reading, combo))
        self.marker.setValue(equity)
        strip = (_TOP + 2 * _FLOOR) / 3, f"{np.count_nonzero(reading.prior):,}\ncombos"
        self.plot.getAxis("left").setTicks([[(0, "0%"), (0.5, "50%"), (1, "100%"), strip], []])
        self._explain(reading, tints, any(drawing))

    def _explain(self, reading: GateReading, tints: Sequence[QColor], dashed: bool) -> None:
        keys = [
            f'<span style="color:{tint.name()}">●</span> {escape(words)} {percent(average, 2)}'
            for tint, words, average in zip(tints, reading.words, reading.averages, strict=True)
        ]
        note = f'<span style="color:{colours().muted.name()}">dashed: {DRAW:.0%} improvement</span>'
        self.legend.setText(" &nbsp; ".join(keys + ([note] if dashed else [])))
        against = "a uniform hand" if reading.settings.against == "uniform" else "the opponent's range"
        tip = f"Each action's probability by equity against {against}. {_KEY} Click to select a hand."
        self.plot.setToolTip(tooltip(tip))

    def _click(self, event: Any) -> None:
        self.equity_clicked.emit(self.plot.getViewBox().mapSceneToView(event.scenePos()).x())


class GateCharts(QWidget):
    """The owner places the controls that choose what is shown: `hand`, `action_choice` and `views`."""

    reading: GateReading  # It is hidden until there is one.

    def __init__(self, workbench: Workbench) -> None:
        super().__init__()
        self._workbench, self._document = workbench, workbench.document
        self.action = self.combo = 0
        self.curves, self.grids = Curves(), UpdateGrids()
        self.curves.equity_clicked.connect(
            lambda equity: self._document.select_combo(self.reading.nearest(equity))
        )
        self.grids.picked.connect(self._pick_cell)
        self.views = QTabBar(drawBase=False, expanding=False, usesScrollButtons=False)
        self.views.setAccessibleName("Hand strength view")
        for title in ("Curves", "Ranges"):
            self.views.addTab(title)
        self.views.currentChanged.connect(self._arrange)
        self.hand = CardsField("Hand to follow", (2,), 20)
        self.hand.picked.connect(lambda cards: self._document.select_combo(combo_of(*cards)))
        self.action_choice = Choice("Action to update on", on_choice=self._pick_action)

        tip = "prior × likelihood ÷ frequency = posterior (multiple)"
        self.updates = [
            Label(name=f"Update for the {of}", tip=tip, selectable=True) for of in ("hand", "class")
        ]
        self.seed = named(QSpinBox(prefix="seed ", minimum=0, maximum=9999, value=1), "Seed")
        sample = small_button("Sample", "Sample an action for this hand", self._sample, flat=False)
        carry = small_button(
            "Carry on", "Carry this range on to the next decision", self._carry_on, flat=False
        )
        foot = grid_layout(spacing=TIGHT, stretch={0: 1})
        add_row(foot, 0, self.updates[0], self.seed, sample, carry)
        foot.addWidget(self.updates[1], 1, 0, 1, 4)
        for label in self.updates:
            label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        for view in (self.curves, self.grids):
            view.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
        vbox((self.curves, 1), (self.grids, 1), foot, on=self, margins=0, spacing=TIGHT)
        self._arrange()

    def present(self, reading: GateReading, action: int | None, combo: int) -> None:
        """Without an `action`, the one last looked at stays."""
        self.reading, self.combo = reading, combo
        self.action = min(self.action, len(reading.options) - 1) if action is None else action
        self.hand.set_cards(combo_cards(combo), reading.board + reading.dead)
        self.action_choice.show_options([(words, at) for at, words in enumerate(reading.words)], self.action)
        tints = colours().moves(reading.options)
        self.curves.present(reading, combo, tints)
        self.grids.present(reading, self.action, combo)
        for label, words in zip(self.updates, (_hand_update, _class_update), strict=True):
            label.setText(words(reading, self.action, combo))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        both, ranges = self.height() >= _ROOM_FOR_BOTH, self.views.currentIndex() == 1
        self.views.setEnabled(not both)
        self.curves.setVisible(both or not ranges)
        self.grids.setVisible(both or ranges)

    def _pick_cell(self, cell: int) -> None:
        if (members := (cell == CELL_OF) & self.reading.live).any():
            self._document.select_combo(self.reading.likeliest(members))

    def _pick_action(self, action: int) -> None:
        self.present(self.reading, action, self.combo)
        if self.reading.site.entry is None:
            select_site(self._document, self.reading.site, action)

    def _sample(self) -> None:
        seed = self.seed.value()
        self._pick_action(self.reading.sample(self.combo, seed))
        drawn = self.reading.words[self.action]
        self._workbench.tell(f"Seed {seed} drew {drawn} for {combo_text(self.combo)}.")
        self.seed.setValue((seed + 1) % (self.seed.maximum() + 1))

    def _carry_on(self) -> None:
        reading, combo = self.reading, self.combo
        try:
            carried = carry_on(self._document.scenario, reading.site, self.action)
        except InputError as error:
            self._workbench.warn(error)
            return
        if self._document.edit("Carry the range on", lambda _: carried.scenario):
            if len(reading.dealt) > len(self._document.selection.cards):
                self._document.select_cards(reading.dealt)
            self._document.select_combo(combo)
            select_site(self._document, carried.site)


def _hand_update(reading: GateReading, action: int, combo: int) -> str:
    update = reading.update(action, combo)
    return f"{combo_text(combo)}: {_arithmetic(update)}" + ("" if update.prior else "; not in the range")


def _class_update(reading: GateReading, action: int, combo: int) -> str:
    cell = int(CELL_OF[combo])
    update = reading.class_update(action, cell)
    points = number(100 * (update.posterior - update.prior), signed=True, trim=False)
    change = "" if points == NO_FIGURE else f", {points} points"
    combos = "1 combo" if update.combos == 1 else f"{update.combos} combos"
    return f"{cell_text(cell)}: {_arithmetic(update)}{change}, {combos}"


def _arithmetic(update: Update) -> str:
    prior, posterior = (percent(share, 4, trim=False) for share in (update.prior, update.posterior))
    likelihood, frequency = (percent(share, 2, trim=False) for share in (update.likelihood, update.frequency))
    if not update.frequency:
        return f"{prior} before; the action is never taken"
    return f"{prior} × {likelihood} ÷ {frequency} = {posterior} ({number(update.multiple, trim=False)}×)"


def _hand_inputs(reading: GateReading, combo: int) -> str:
    draws = "" if len(reading.board) in (0, 5) else f", improvement {percent(reading.improvement[combo])}"
    return f"{combo_text(combo)}: equity {percent(reading.equity[combo])}{draws}"
