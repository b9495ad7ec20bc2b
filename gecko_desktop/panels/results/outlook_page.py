"""What my results mean: the chance that I am a winner, the futures that may come, and the risk of ruin."""

from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from engine.base.errors import InputError
from engine.base.jobs import Job
from engine.text import outlook as words
from engine.text.formats import number
from engine.tracker.books import Books
from engine.tracker.filters import SelectedHands
from engine.tracker.outlook import Outlook, look_ahead, track_records
from engine.tracker.typed import read_count, read_money
from gecko_desktop.panels.results.headlines import Headlines
from gecko_desktop.panels.results.page import Nothing, Page, Work
from gecko_desktop.panels.results.sheet_view import SheetView
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.theme.colours import faded
from gecko_desktop.theme.metrics import WIDE
from gecko_desktop.theme.theme import colours, theme
from gecko_desktop.widgets.controls import Choice, TextField
from gecko_desktop.widgets.labels import Label
from gecko_desktop.widgets.layouts import Gap, Stretch, hbox, splitter, vbox

if TYPE_CHECKING:
    from gecko_desktop.theme.plot import PlotView

_SETTING = "results/outlook"
_FIELDS = {"length": "Look ahead", "bankroll": "Bankroll", "rate": "True rate"}


class _Shown(NamedTuple):
    games: list[str]
    outlook: Outlook


class OutlookPage(Page):
    def __init__(self, workbench: Workbench, books: Books) -> None:
        super().__init__(workbench, books, "Outlook")
        self.outlook: Outlook | None = None
        self._game, self._plots = "", list["PlotView"]()
        self.game = Choice("Game of the outlook", on_choice=self._use_game, letters=14)
        self.fields = {
            key: TextField(name, on_enter=partial(self._enter, key)) for key, name in _FIELDS.items()
        }
        self.fields["rate"].setPlaceholderText("unknown")
        self._units = {key: Label(tone="muted") for key in _FIELDS}
        self.fault = Label(tone="error", wrap=True, name="Fault in the outlook")
        self.verdict, self.basis = Label(bold=True, wrap=True, name="Outlook"), Label(tone="muted", wrap=True)
        self.headlines, self.table = Headlines(), SheetView("Downswings and bankrolls")
        self._lay_out()
        theme().changed.connect(self._draw)

    def has_something(self, selection: SelectedHands) -> bool:
        return True

    def work(self) -> Work:
        books, game, typed = self.books, self._game, self._typed

        def work(selection: SelectedHands, job: Job) -> _Shown | Nothing:
            if not (records := {words.title(each): each for each in track_records(books, selection, job)}):
                return Nothing(words.TOO_FEW)
            chosen = game if game in records else next(iter(records))
            record, given = records[chosen], typed.get(chosen, {})
            rate = given["rate"] * words.rate_scale(record) if "rate" in given else None
            return _Shown(list(records), look_ahead(record, given.get("length"), given.get("bankroll"), rate))

        return work

    def show_result(self, shown: _Shown) -> None:
        self.outlook = outlook = shown.outlook
        record, self._game = outlook.record, words.title(outlook.record)
        self.game.show_options([(each, each) for each in shown.games], self._game)
        rate = "" if outlook.rate is None else number(outlook.rate / words.rate_scale(record), 2)
        texts = f"{outlook.length:,}", number(outlook.bankroll, 2, commas=True), rate
        units = words.STEPS[record.kind], words.unit(record), words.rate_unit(record)
        for key, text, unit in zip(_FIELDS, texts, units, strict=True):
            self.fields[key].show_text(text)
            self._units[key].setText(unit)
        self.fault.hide()
        self.verdict.setText(words.verdict(outlook))
        self.basis.setText(words.basis(outlook))
        self.headlines.show_figures(words.headlines(outlook))
        self.table.show_sheet(words.risks(outlook))
        self.table.setFixedHeight(
            self.table.horizontalHeader().height() + self.table.verticalHeader().length() + 4
        )
        self._draw()

    @property
    def _typed(self) -> dict[str, dict[str, Any]]:
        """By game, and by field."""
        kept = self.bench.settings.value(_SETTING)
        return kept if isinstance(kept, dict) else {}

    def _lay_out(self) -> None:
        row = hbox(self.game, Stretch())
        for key, field in self.fields.items():
            field.setMaximumWidth(field.fontMetrics().horizontalAdvance("88,888,888.88"))
            field.setAlignment(Qt.AlignmentFlag.AlignRight)
            row.addLayout(hbox(Gap(WIDE), Label(_FIELDS[key], "muted"), field, self._units[key]))
        left, right = QWidget(), QWidget()
        self._columns = vbox(on=left, margins=0), vbox(self.table, on=right, margins=0)
        halves = splitter(left, right, sizes=(1200, 900))
        vbox(self.verdict, self.headlines, row, self.fault, (halves, 1), self.basis, on=self.content)

    def _use_game(self, game: str) -> None:
        self._game = game
        self.refresh()

    def _enter(self, key: str, text: str) -> None:
        assert self.outlook
        given = {name: value for name, value in self._typed.get(self._game, {}).items() if name != key}
        try:
            if text := text.strip().lower().removesuffix("bb").removesuffix("%"):
                given[key] = read_count(text) if key == "length" else read_money(text, signed=key == "rate")
            record = self.outlook.record
            record.check(
                given.get("length"), given.get("bankroll"), given.get("rate", 0) * words.rate_scale(record)
            )
        except InputError as fault:
            self.fault.set_or_hide(f"{_FIELDS[key]}: {fault.cause}")
            return
        self.bench.settings.setValue(_SETTING, self._typed | {self._game: given})
        self.refresh()

    def _draw(self) -> None:
        if not (outlook := self.outlook):
            return
        import pyqtgraph as pg

        from gecko_desktop.theme.plot import PlotView

        if not self._plots:
            self._plots = [PlotView("Possible futures"), PlotView("Risk by bankroll")]
            for column, plot in zip(self._columns, self._plots, strict=True):
                column.insertWidget(0, plot, 1)
        (futures, risks), tokens, unit = self._plots, colours(), words.unit(outlook.record)
        for plot, corner in zip(self._plots, (8, -8), strict=True):
            plot.clear()
            plot.addLegend(offset=(corner, 8)).setLabelTextColor(tokens.text)
        futures.name_axes(f"{words.STEPS[outlook.record.kind].capitalize()} from now", f"Profit, {unit}")
        for outer in (0, 1):
            edges = (pg.PlotCurveItem(outlook.played, outlook.bands[at]) for at in (outer, -1 - outer))
            futures.addItem(pg.FillBetweenItem(*edges, brush=faded(tokens.series[0], 0.16)))
        for at, path in enumerate(outlook.examples):
            futures.plot(
                outlook.played, path, pen=faded(tokens.muted, 0.6), name=None if at else "Some futures"
            )
        middle = pg.mkPen(tokens.series[0], width=2)
        futures.plot(
            outlook.played, outlook.bands[2], pen=middle, name="The middle, with 70% and 95% of them"
        )
        dashed = pg.mkPen(tokens.loss, style=Qt.PenStyle.DashLine)
        futures.plot(outlook.played[[0, -1]], [-outlook.bankroll] * 2, pen=dashed, name="Bankroll lost")
        futures.addItem(pg.InfiniteLine(0, 0, pen=tokens.muted))
        risks.name_axes(f"Amount, {unit}", "Chance, %")
        chances = np.linspace(1, 0.005, 200)
        for amounts, ink, name in (
            (outlook.downswings, tokens.series[0], "Of a downswing so deep"),
            (outlook.depths, tokens.loss, "Of losing such a bankroll"),
        ):
            risks.plot(
                np.quantile(amounts, 1 - chances), 100 * chances, pen=pg.mkPen(ink, width=2), name=name
            )
        risks.addItem(pg.InfiniteLine(outlook.bankroll, pen=dashed))
