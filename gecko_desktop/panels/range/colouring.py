"""The four ways to colour the grid, and the key that explains the one in use."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from engine.base.arrays import Floats
from engine.ranges.cells import cell_means
from engine.scenario.model import Scenario
from engine.text.formats import ev, ev_scale, number, percent
from gecko_desktop.theme.theme import colours
from gecko_desktop.view_models.grid.hand_figures import HandStrategy
from gecko_desktop.view_models.grid.sheet import RangeSheet
from gecko_desktop.view_models.grid.subjects import StartingRange
from gecko_desktop.widgets.grid.inks import Inks
from gecko_desktop.widgets.grid.picture import Actions, Heat, Picture, Weights

Mode = Literal["Weight", "Action", "Equity", "EV"]


class KeyEntry(NamedTuple):
    swatches: tuple[QColor, ...]
    text: str


def action_colours(choices: HandStrategy) -> list[QColor]:
    return colours().moves(choices.moves)


def coloured(sheet: RangeSheet, mode: Mode) -> tuple[Picture, list[KeyEntry]]:
    """The picture and its key. Where a mode has no figures, weights are shown and the key says so."""
    inks, choices, held = Inks(), sheet.choices, sheet.held
    if mode == "Action" and choices:
        hues = action_colours(choices)
        labels = [
            f"{label} {percent(share)}" for label, share in zip(choices.labels, choices.shares, strict=True)
        ]
        key = action_key(hues, labels)
        if not sheet.move and choices.line:
            key.insert(0, KeyEntry((), f"After {choices.line.replace('/', ', ')}:"))
        captioned = sheet.figures.taken if sheet.move else None
        return Actions(choices.weights, choices.probabilities, hues, captioned), key
    if mode == "Equity" and not np.isnan(sheet.equity).all():
        return by_equity(sheet.equity, held)
    if mode == "EV" and not np.isnan(sheet.ev).all():
        title = f"EV of {choices.labels[sheet.figures.taken]}" if choices and sheet.move else "EV"
        return by_ev(sheet.ev, held, sheet.scenario, title, bool((cell_means(sheet.ev, held) < 0).any()))
    hue = inks.weight
    if sheet.move:
        hue = action_colours(choices)[sheet.figures.taken] if choices else colours().moves([sheet.move])[0]
    key = [KeyEntry((inks.fill(hue),), "takes this action" if sheet.move else "in the range")]
    key += [KeyEntry((inks.ghost,), "rest of the range")] if sheet.move else []
    if mode != "Weight" and sheet.has_figures:
        key.append(KeyEntry((), f"(no {mode if mode == 'EV' else mode.lower()} to show here)"))
    is_fixed = type(sheet.subject) is StartingRange or not (sheet.is_read_only or sheet.scenario.history)
    key += [KeyEntry((), "(full cell: likeliest hand)")] if sheet.is_thinned else []
    return Weights(sheet.weights, hue, sheet.within, scaled=not is_fixed, in_shares=sheet.is_thinned), key


def action_key(hues: Sequence[QColor], labels: Sequence[str]) -> list[KeyEntry]:
    return [KeyEntry((Inks().fill(hue),), label) for hue, label in zip(hues, labels, strict=True)]


def by_equity(equity: Floats, held: Floats) -> tuple[Picture, list[KeyEntry]]:
    return with_scale(Heat(equity, held, lambda share: f"{100 * share:.0f}", (0, 1)), "Equity", "0%", "100%")


def by_ev(
    evs: Floats, held: Floats, scenario: Scenario, title: str = "EV", signed: bool = False
) -> tuple[Picture, list[KeyEntry]]:
    scale = ev_scale(scenario)
    heat = Heat(evs, held, lambda value: short_figure(value / scale), signed=signed)
    low, high = (ev(end, scenario) for end in heat.ends(cell_means(evs, held)))
    return with_scale(heat, title, low, high)


def with_scale(heat: Heat, title: str, low: str, high: str) -> tuple[Picture, list[KeyEntry]]:
    inks = Inks()
    swatches = tuple(inks.heat(at / 8, heat.signed) for at in range(9))
    return heat, [KeyEntry((), f"{title}:  {low}"), KeyEntry(swatches, high)]


def short_figure(value: float) -> str:
    """At most five characters, to fit a cell."""
    size = abs(value)
    if size >= 9999.5:
        return f"{value / 1e6:.2g}M" if size >= 999_500 else f"{value / 1e3:.0f}k"
    return number(value, 0 if size >= 100 else 1 if size >= 1 else 2)


class Key(QWidget):
    """One line under the grid: the key to its colours, or while a cell is pointed at, that cell's figures."""

    def __init__(self) -> None:
        super().__init__()
        self.entries: list[KeyEntry] = []
        self.setAccessibleName("Colour key")
        self.setFixedHeight(self.fontMetrics().height() + 2)

    def show_entries(self, entries: list[KeyEntry]) -> None:
        if entries != self.entries:
            self.entries = entries
            self.setAccessibleDescription(", ".join(entry.text for entry in entries))
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        metrics, x, side = self.fontMetrics(), 0.0, 10
        with QPainter(self) as painter:
            painter.setPen(colours().text)
            for swatches, text in self.entries:
                for swatch in swatches:
                    painter.fillRect(QRectF(x, (self.height() - side) / 2, side, side), swatch)
                    x += side
                x += 4 if swatches else 0
                shown = metrics.elidedText(text, Qt.TextElideMode.ElideRight, int(self.width() - x))
                painter.drawText(
                    QRectF(x, 0, self.width(), self.height()), Qt.AlignmentFlag.AlignVCenter, shown
                )
                x += metrics.horizontalAdvance(text) + (12 if swatches else 5)
