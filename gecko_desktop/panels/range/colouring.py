"""The four ways to colour the grid, and the key that explains the one in use."""

from typing import Literal, NamedTuple

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from engine.ranges.cells import cell_means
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
    return colours().actions([(move.do, move.to) for move in choices.moves])


def coloured(sheet: RangeSheet, mode: Mode) -> tuple[Picture, list[KeyEntry]]:
    """The picture and its key. Where a mode has no figures, weights are shown and the key says so."""
    inks, choices, held = Inks(), sheet.choices, sheet.held
    if mode == "Action" and choices:
        hues = action_colours(choices)
        key = [
            KeyEntry((inks.fill(hue),), f"{label} {percent(share)}")
            for hue, label, share in zip(hues, choices.labels, choices.shares, strict=True)
        ]
        if not sheet.move and choices.line:
            key.insert(0, KeyEntry((), f"After {choices.line.replace('/', ', ')}:"))
        captioned = sheet.figures.taken if sheet.move else None
        return Actions(choices.weights, choices.probabilities, hues, captioned), key
    if mode == "Equity" and not np.isnan(sheet.equity).all():
        heat = Heat(sheet.equity, held, lambda share: f"{100 * share:.0f}", (0, 1))
        return heat, scale_key("Equity", "0%", "100%", heat, inks)
    if mode == "EV" and not np.isnan(sheet.ev).all():
        scale, means = ev_scale(sheet.scenario), cell_means(sheet.ev, held)
        heat = Heat(sheet.ev, held, lambda value: short_figure(value / scale), signed=bool((means < 0).any()))
        low, high = (ev(end, sheet.scenario) for end in heat.ends(means))
        title = f"EV of {choices.labels[sheet.figures.taken]}" if choices and sheet.move else "EV"
        return heat, scale_key(title, low, high, heat, inks)
    hue = inks.weight
    if sheet.move:
        hue = action_colours(choices)[sheet.figures.taken] if choices else colours().action(sheet.move.do)
    key = [KeyEntry((inks.fill(hue),), "takes this action" if sheet.move else "in the range")]
    key += [KeyEntry((inks.ghost,), "rest of the range")] if sheet.move else []
    if mode != "Weight" and sheet.has_figures:
        key.append(KeyEntry((), f"(no {mode if mode == 'EV' else mode.lower()} to show here)"))
    is_fixed = type(sheet.subject) is StartingRange or not (sheet.is_read_only or sheet.scenario.history)
    key += [KeyEntry((), "(full cell: likeliest hand)")] if sheet.is_thinned else []
    return Weights(sheet.weights, hue, sheet.within, scaled=not is_fixed, in_shares=sheet.is_thinned), key


def scale_key(title: str, low: str, high: str, heat: Heat, inks: Inks) -> list[KeyEntry]:
    return [
        KeyEntry((), f"{title}:  {low}"),
        KeyEntry(tuple(inks.heat(at / 8, heat.signed) for at in range(9)), high),
    ]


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
