"""One range at a point of a solve, in each of the ways that it can be coloured."""

from functools import partial

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from engine.base.arrays import Floats
from engine.cards.combos import cell_combos, cell_text, combo_text
from engine.ranges.cells import cell_means
from engine.solver.breakdown import blocker_scores, realisation
from engine.text.formats import ev, percent
from gecko_desktop.panels.range.colouring import Key, KeyEntry, by_equity, by_ev, with_scale
from gecko_desktop.panels.range.copying import copy_range
from gecko_desktop.panels.solver.look import Look
from gecko_desktop.panels.solver.tables import ActionLooks, paint_mix
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.theme.colours import ink_on
from gecko_desktop.theme.metrics import TIGHT
from gecko_desktop.theme.theme import colours
from gecko_desktop.widgets.controls import Switch, small_button
from gecko_desktop.widgets.grid.hand_grid import PickingGrid
from gecko_desktop.widgets.grid.inks import Inks
from gecko_desktop.widgets.grid.picture import Actions, Heat, Picture, Weights, count_text
from gecko_desktop.widgets.labels import Label, tooltip
from gecko_desktop.widgets.layouts import hbox, vbox

REALISATION = "Realisation is the EV over the share of the pot that equity alone would win."
_BLOCKERS = "Blocks their best quarter", "Blocks their worst quarter"


def modes(look: Look, *, acting: bool) -> list[str]:
    names = look.choices.names if acting and look.has_choice else []
    figures = ["EV", "Equity", *["Realisation"] * (not look.scenario.in_prizes), *_BLOCKERS]
    by_action = [f"{what} {name}" for what in ("EV of", "Regret of") for name in names]
    return ["Strategy" if acting else "Range", *figures, *by_action]


def _picture(look: Look, seat: int, mode: str, weights: Floats) -> tuple[Picture, list[KeyEntry]]:
    point, scenario, held = look.point, look.scenario, look.point.players[seat]
    if mode == "Strategy":
        return Actions(weights, np.nan_to_num(point.strategy), look.choices.hues), look.choices.key
    if mode == "Equity":
        return by_equity(held.equity, weights)
    if mode == "EV":
        return by_ev(held.ev, weights, scenario)
    if mode == "Realisation":
        realised = realisation(held.ev, held.equity, point.node.table.in_play)
        return with_scale(Heat(realised, weights, _points, (0, 2)), mode, "0%", "200%")
    if mode in _BLOCKERS:
        heat = Heat(blocker_scores(look.whole, seat)[_BLOCKERS.index(mode)], weights, _points)
        low, high = (percent(end, 0) for end in heat.ends(cell_means(heat.values, weights)))
        return with_scale(heat, "Share of it ruled out", low, high)
    what, _, name = mode.partition(" of ")
    if name:
        figures = (point.action_evs if what == "EV" else -point.regrets)[look.choices.names.index(name)]
        title = mode if what == "EV" else f"{name}, against the hand's best action"
        return by_ev(figures, weights, scenario, title, what != "EV")
    return Weights(weights, colours().player(seat), scaled=True), [
        KeyEntry((), "A full cell is the likeliest hand.")
    ]


def _points(share: float) -> str:
    return f"{100 * share:.0f}"


def _realised(look: Look, seat: int) -> float:
    held = look.point.players[seat]
    return float(realisation(held.mean(held.ev), held.mean(held.equity), look.point.node.table.in_play))


class SolvedRange(QWidget):
    """One player's grid, under a line of their figures."""

    def __init__(self, workbench: Workbench, name: str, switch: Switch | None) -> None:
        super().__init__()
        self.grid, self.title, self._key = PickingGrid(name), Label(bold=True, shrinks=True), Key()
        self._look: Look | None = None
        self._seat = 0
        self.grid.describe = self._describe
        top = hbox((self.title, 1))
        if switch:
            top.addWidget(switch)
        top.addWidget(small_button("Copy", f"Copy the range in: {name}", partial(self._copy, workbench)))
        vbox(top, (self.grid, 1), self._key, on=self, margins=0, spacing=TIGHT)

    def show_range(self, look: Look, seat: int, mode: str) -> None:
        self._look, self._seat = look, seat
        point, scenario = look.point, look.scenario
        held = point.players[seat]
        weights = held.weights * look.held(seat)
        picture, key = _picture(look, seat, mode, weights)
        self.grid.show_picture(picture, point.board)
        self._key.show_entries(key)
        figures = f"equity {percent(held.mean(held.equity))}, EV {ev(held.mean(held.ev), scenario)}"
        if not (scenario.in_prizes or np.isnan(realised := _realised(look, seat))):
            figures += f", realises {percent(realised, 0)}"
        tip = f"{count_text(float(held.weights.sum()))} combos. EVs count from here. {REALISATION}"
        self.title.set_with_tip(f"{scenario.names[seat]}: {figures}", tip)

    def forget(self) -> None:
        self._look = None

    def _copy(self, workbench: Workbench) -> None:
        if self._look:
            weights = self._look.point.players[self._seat].weights
            copy_range(workbench, (weights / (weights.max() or 1)).round(3))

    def _describe(self, cell: int) -> str:
        look, lines = self._look, []
        for combo in cell_combos(cell).tolist()[::-1]:
            if look and look.held(self._seat)[combo]:
                point, held = look.point, look.point.players[self._seat]
                acts = point.seat == self._seat
                mix = f"{look.choices.words(point.strategy[:, combo].tolist())}; " if acts else ""
                lines.append(f"{combo_text(combo)}: {mix}EV {look.ev(held.ev[combo])}")
        return tooltip("\n".join(lines) or f"{cell_text(cell)} is not in the range.")


class Totals(QWidget):
    """How often the whole range takes each action."""

    def __init__(self) -> None:
        super().__init__()
        self._shown: tuple[ActionLooks, list[float]] | None = None
        self.setAccessibleName("Actions of the whole range")
        self.setFixedHeight(3 * self.fontMetrics().height() + 16)

    def show_mix(self, choices: ActionLooks, shares: list[float]) -> None:
        self._shown = choices, shares
        self.setAccessibleDescription(choices.words(shares))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._shown:
            return
        (choices, shares), line, inks = self._shown, self.fontMetrics().height(), Inks()
        width, large, centre = self.width() / len(shares), self.font(), Qt.AlignmentFlag.AlignCenter
        large.setBold(True)
        large.setPointSizeF(1.5 * large.pointSizeF())
        with QPainter(self) as painter:
            for at, (name, hue, share) in enumerate(zip(choices.names, choices.hues, shares, strict=True)):
                box = QRectF(at * width, 0, width - (3 if at < len(shares) - 1 else 0), self.height() - 10)
                painter.fillRect(box, inks.fill(hue))
                painter.setPen(ink_on(inks.fill(hue)))
                painter.setFont(self.font())
                shown = self.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, int(width) - 6)
                painter.drawText(QRectF(box.x(), 4, box.width(), line), centre, shown)
                painter.setFont(large)
                painter.drawText(box.adjusted(0, line + 2, 0, 0), centre, percent(share))
            painter.setClipRect(0, self.height() - 7, self.width(), 7)
            paint_mix(painter, QRectF(0, self.height() - 7, self.width(), 100), shares, choices.hues)
