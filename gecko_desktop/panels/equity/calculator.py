"""The Equity place: hands or ranges against each other, with no betting and no scenario."""

from functools import partial

from PySide6.QtWidgets import QGridLayout, QWidget

from engine.base.errors import InputError
from engine.cards.deck import Cards, parse_cards
from engine.equity.result import EquityResult
from engine.ranges.text import parse_range
from engine.text.formats import percent, percent_with_error
from gecko_desktop.panels.range.plain_editor import PlainEditor
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.theme.metrics import CARD, GAP, LOOSE, TITLE
from gecko_desktop.widgets.cards import CardsField
from gecko_desktop.widgets.controls import TextField, button, small_button
from gecko_desktop.widgets.glossary import term_label
from gecko_desktop.widgets.labels import Label, enlarged
from gecko_desktop.widgets.layouts import Gap, Stretch, add_row, grid_layout, hbox, set_visible, vbox
from gecko_desktop.workers.lane import Task

_MOST_PLAYERS = 9
_EXAMPLE = ("AhKh", "QQ+, AQs+, 99, 44, KQ, QhJh"), "Kd 9h 4h"


class Calculator(QWidget):
    def __init__(self, workbench: Workbench) -> None:
        super().__init__()
        self.ranges, self._chosen = [*_EXAMPLE[0], *[""] * (_MOST_PLAYERS - 2)], 1
        self._count = 2
        self._lane = workbench.workers.lane("equity calculator", self._show_result, on_fault=self._refuse)
        self.board = CardsField("Equity board", height=48)
        self.dead = CardsField("Equity dead cards", range(30), 24)
        self.board.set_cards(parse_cards(_EXAMPLE[1]))
        self.editor, self._whose = PlainEditor(workbench, "Range"), Label(bold=True)
        self.status = Label(tone="muted", wrap=True, name="About the equities")
        self.add = button("Add a player", partial(self._recount, 1))
        self.drop = button("Remove the last", partial(self._recount, -1))
        rows = grid_layout(stretch={1: 1})
        titles = "Hand or range", "", "Equity", "Win", "Tie"
        add_row(rows, 0, *(Label(title, "muted") for title in titles), first=1)
        self.rows = [self._row(rows, seat) for seat in range(_MOST_PLAYERS)]
        clear = small_button("Clear", "Clear the board", lambda: self._deal(self.board, ()))
        cards = hbox(term_label("Board"), self.board, clear, term_label("Dead cards"), self.dead, Stretch())
        players = hbox(self.add, self.drop, Stretch())
        question = enlarged(Label("Who wins how often, if all the cards are dealt?", bold=True), TITLE)
        left = vbox(question, Gap(GAP), cards, Gap(GAP), rows, Gap(GAP), players, self.status, Stretch())
        right = vbox(self._whose, (self.editor, 1))
        hbox((left, 4), (right, 3), on=self, margins=CARD, spacing=LOOSE)
        for field in (self.board, self.dead):
            field.picked.connect(partial(self._deal, field))
        self.editor.edited.connect(lambda text: self._type(self._chosen, text))
        self._follow()

    def _row(self, grid: QGridLayout, seat: int) -> tuple[TextField, list[Label], list[QWidget]]:
        name = f"Player {seat + 1}"
        field = TextField(f"{name}'s range", "such as AhKh, or QQ+, AK, or 15%")
        field.entered.connect(partial(self._type, seat))
        figures = [Label(bold=kind == "equity", name=f"{name}'s {kind}") for kind in ("equity", "win", "tie")]
        for label in figures:
            label.setMinimumWidth(self.fontMetrics().horizontalAdvance("100.00%  "))
        enlarged(figures[0], TITLE)
        paint = small_button("Grid", f"Paint {name}'s range", partial(self._choose, seat), flat=False)
        widgets = [Label(name), field, paint, *figures]
        add_row(grid, seat + 1, *widgets)
        return field, figures, widgets

    def _choose(self, seat: int) -> None:
        self._chosen = seat
        self._whose.setText(f"Player {seat + 1}")
        self.editor.show_range(self.ranges[seat], self.board.cards + self.dead.cards)

    def _recount(self, by: int) -> None:
        self._count += by
        self.ranges[self._count - 1] = self.ranges[self._count - 1] or "random"
        self._chosen = self._count - 1
        self._follow()

    def _deal(self, field: CardsField, cards: Cards) -> None:
        field.set_cards(cards)
        self._follow()

    def _type(self, seat: int, text: str) -> None:
        try:
            parse_range(text)
        except InputError as fault:
            self.status.set_toned(f"Player {seat + 1}: {fault}", "error")
        else:
            self.ranges[seat], self._chosen = text, seat
            self._follow()

    def _follow(self) -> None:
        ranges, board, dead = self.ranges[: self._count], self.board.cards, self.dead.cards
        self.board.set_cards(board, dead)
        self.dead.set_cards(dead, board)
        for seat, (field, figures, widgets) in enumerate(self.rows):
            field.show_text(self.ranges[seat])
            set_visible(seat < self._count, *widgets)
            for label in figures:
                label.setEnabled(False)
        self.add.setEnabled(self._count < _MOST_PLAYERS)
        self.drop.setEnabled(self._count > 2)
        self._choose(self._chosen)
        self.status.set_toned("Calculating…", "muted")

        def work(job: Task) -> EquityResult:
            from engine.equity.calculator import compute_equity

            return compute_equity(ranges, board, dead, job=job)

        self._lane.submit(work)

    def _show_result(self, result: EquityResult) -> None:
        if self._lane.outdated:
            return
        for seat, (_, figures, _) in enumerate(self.rows[: len(result.equity)]):
            share = percent_with_error(result.equity[seat], result.error[seat], 2)
            texts = share, percent(result.win[seat]), percent(result.tie[seat])
            for label, text in zip(figures, texts, strict=True):
                label.setText(text)
                label.setEnabled(True)
        sampled = f"{result.trials:,} sampled deals, ± one standard error."
        self.status.set_toned("Exact." if result.exact else sampled, "muted")

    def _refuse(self, fault: InputError) -> None:
        for _, figures, _ in self.rows:
            for label in figures:
                label.clear()
        self.status.set_toned(str(fault), "error")
