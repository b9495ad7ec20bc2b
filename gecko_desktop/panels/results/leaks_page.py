"""The player's leaks and where their EV goes, and for the row selected its hands, trend and examples."""

from collections.abc import Callable
from functools import partial
from itertools import chain
from typing import TYPE_CHECKING, cast

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTabBar, QWidget

from engine.base.jobs import Job, spread
from engine.cards.combos import cell_text
from engine.cards.deck import cards_text
from engine.histories.library import Library
from engine.histories.played_hand import PlayedHand
from engine.ranges.cells import cell_sums
from engine.scenario.settings.leanings import GradedBy
from engine.table.betting import BOARD_SIZES
from engine.text import results as sheets
from engine.text.formats import number
from engine.text.leaks import grid_title, leak_detail, leak_title, loss_title
from engine.tracker.books import Books
from engine.tracker.filters import SelectedHands
from engine.tracker.winnings import CONFIDENCE
from gecko_desktop.panels.hands.wording import Wording
from gecko_desktop.panels.results.grader import Grader
from gecko_desktop.panels.results.page import Page, Work
from gecko_desktop.panels.results.pictures import costs_by_hand
from gecko_desktop.panels.results.sheet_view import SheetView
from gecko_desktop.panels.review.population import (
    POPULATION_SETTING,
    STANDARD_SETTING,
    chosen_grading,
    population_options,
    standard_options,
)
from gecko_desktop.shell.places import REVIEW
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.theme.metrics import LEAD, SNUG, TIGHT
from gecko_desktop.theme.theme import colours, theme
from gecko_desktop.widgets.controls import Choice, button, named
from gecko_desktop.widgets.grid.hand_grid import HandGrid
from gecko_desktop.widgets.labels import Label, enlarged, tooltip
from gecko_desktop.widgets.layouts import add_row, grid_layout, hbox, splitter, vbox
from gecko_desktop.workers.library import in_library

if TYPE_CHECKING:
    from engine.tracker.grades import Example
    from engine.tracker.leaks import Leak
    from engine.tracker.losses import Loss
    from gecko_desktop.panels.review.place import ReviewPlace
    from gecko_desktop.theme.plot import PlotView

_METHOD = (
    "EV lost is what your mistakes lose, for 100 hands dealt. A leak is a habit that chance cannot explain, "
    "and costs what it loses beyond best play with the same cards. ± covers only the luck of the deal."
)
_GROUPS = ("street", "position", "pot", "action")


class _Shown:
    """The page's figures, which are worked out on a worker."""

    def __init__(self, books: Books, selection: SelectedHands, job: Job) -> None:
        from engine.tracker.leaks import find_leaks

        selection = selection.one_game()
        self.report = report = find_leaks(selection, books.grades(job))
        self.summary = sheets.graded(report, selection)
        whole = [report.losses.total] if report.losses.total.decisions else []
        groups = spread(report.losses.grouped, _GROUPS, job)
        self.losses = {by: [*whole, *each] for by, each in zip(_GROUPS, groups, strict=True)}
        rows: list[Leak | Loss] = [*report.leaks, *chain(*self.losses.values())]
        ids = sorted({example.hand for row in rows for example in row.examples})
        with Library.open(books.path, job) as library:
            self.hands = dict(zip(ids, library.fetch(ids), strict=True))  # The examples.


class LeaksPage(Page):
    def __init__(self, workbench: Workbench, books: Books, grader: Grader) -> None:
        super().__init__(workbench, books, "Leaks")
        self.shown: _Shown | None = None
        self.leak: Leak | None = None
        self._chosen: Leak | Loss | None = None
        self._plot: PlotView | None = None
        self.grader = grader
        self.grader.graded.connect(self._look_again)
        self.summary = Label(bold=True, wrap=True, name="Graded so far")
        self.pool = Choice("Opponents' pool", letters=9, on_choice=partial(self._use, POPULATION_SETTING))
        self.standard = Choice("Grade by", letters=13, on_choice=partial(self._use, STANDARD_SETTING))
        self.resume = button("Go on grading", self._resume)
        self.again = button(
            "Grade again", self._forget, "After new payouts, or many new hands of your opponents"
        )
        self._forgetting = workbench.workers.lane("forget grades", lambda _: self._resume())
        self._forgetting.failed.connect(workbench.warn)
        self.table, self.losses = SheetView("Leaks"), SheetView("EV lost")
        self.by = named(QTabBar(expanding=False, drawBase=False), "EV lost by")
        for title in _GROUPS:
            self.by.addTab(title.capitalize())
        self.by.currentChanged.connect(self._list_losses)
        self.examples = SheetView("Worst examples", stretched=3)
        self.table.picked.connect(self._show_leak)
        self.losses.picked.connect(self._show_loss)
        self.examples.clicked.connect(self.examples.open_row)
        self.examples.opened.connect(self._review)
        self.examples.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.heading = named(enlarged(Label(bold=True, wrap=True), LEAD), "Leak")
        self.detail = Label(wrap=True, name="About the leak")
        self.drill = button("Drill this", lambda: workbench.drill_asked.emit(self.leak), primary=True)
        self.grid = HandGrid("The leak by starting hand")
        self._caption, self._trend = Label(tone="muted", shrinks=True), Label(tone="muted", shrinks=True)
        self.grid.describe = self._describe
        self._about, self._pictures = QWidget(), grid_layout(stretch={0: 3, 1: 2})
        self._lay_out()
        theme().changed.connect(self._draw_trend)

    def work(self) -> Work:
        return partial(_Shown, self.books)

    def show_result(self, shown: _Shown) -> None:
        self.shown, report = shown, shown.report
        if report.waiting and not self.grader.stopped:
            self.grader.start(self.wanted)
        self.summary.setText(shown.summary)
        self._show_choices(self.books.graded_by)
        self.resume.setVisible(bool(report.waiting) and self.grader.stopped)
        self.again.setVisible(bool(report.hands) and not report.waiting)
        is_first = bool(report.leaks) and not self.table.sheet.rows
        self.table.show_sheet(sheets.leaks(report))
        self.table.setVisible(bool(report.leaks))
        self._about.setVisible(bool(report.losses.total.decisions))
        self._list_losses()
        if is_first:
            self.table.pick(0)

    def csv(self) -> Callable[[Job], str]:
        sheet = (self.losses if self.losses.hasFocus() or self.table.isHidden() else self.table).sheet
        return lambda _: sheet.csv

    def _lay_out(self) -> None:
        left = QWidget()
        choices = Label("Grade by", "muted"), self.standard, Label("Pool", "muted"), self.pool
        top = hbox((self.summary, 1), self.resume, self.again, *choices)
        lost = vbox(self.by, self.losses, spacing=TIGHT)
        vbox((self.table, 1), (lost, 1), Label(_METHOD, "muted", wrap=True), on=left, margins=(0, 0, SNUG, 0))
        title = hbox((self.heading, 1), (self.drill, Qt.AlignmentFlag.AlignTop))
        add_row(self._pictures, 0, self._caption, self._trend)
        add_row(self._pictures, 1, self.grid)
        invitation = Label("The worst examples: click one to review it", "muted")
        parts = title, self.detail, (self._pictures, 2), invitation, (self.examples, 1)
        vbox(*parts, on=self._about, margins=(SNUG, 0, 0, 0))
        vbox(top, (splitter(left, self._about, sizes=(1000, 1000)), 1), on=self.content)

    def _list_losses(self) -> None:
        if self.shown:
            self.losses.show_sheet(sheets.losses(self.shown.losses[_GROUPS[self.by.currentIndex()]]))
            if self.table.row is None and self.losses.row is None and self.losses.sheet.rows:
                self.losses.pick(0)

    def _look_again(self) -> None:
        if not (self.lane.busy and self.grader.lane.busy):
            self.outdate(self.wanted)

    def _use(self, setting: str, chosen: str) -> None:
        self.bench.settings.setValue(setting, chosen)
        self._show_choices(chosen_grading(self.bench))
        self._resume()

    def _show_choices(self, by: GradedBy) -> None:
        self.pool.show_options(population_options(), by.population)
        self.standard.show_options(standard_options(), by.standard)

    def _resume(self) -> None:
        self.grader.stopped = False
        self.outdate(self.wanted)

    def _forget(self) -> None:
        from engine.tracker.grades import forget_grades

        self._forgetting.submit(in_library(partial(forget_grades, by=self.books.graded_by)))

    def _show_leak(self, row: int) -> None:
        assert self.shown
        self.leak = leak = self.shown.report.leaks[row]
        self._show_row(
            leak, leak_title(leak), f"It costs {sheets.cost(leak)}. {leak_detail(leak)}", self.losses
        )

    def _show_loss(self, row: int) -> None:
        assert self.shown
        self.leak, loss = None, self.shown.losses[_GROUPS[self.by.currentIndex()]][row]
        title = loss_title(loss)
        self._show_row(loss, f"EV lost {title[0].lower()}{title[1:]}", sheets.loss_detail(loss), self.table)

    def _show_row(self, leak: "Leak | Loss", title: str, detail: str, other: SheetView) -> None:
        assert self.shown
        self._chosen = leak
        other.selectionModel().clear()
        if title != self.heading.text():
            self.examples.scrollToTop()
        self.heading.setText(title)
        self.detail.setText(detail)
        self.drill.setVisible(bool(self.leak) and "Train" in self.bench.places.titles)
        self._caption.setText(grid_title(self.leak.statistic if self.leak else ""))
        self._trend.setText(f"Over time: {leak.trend}")
        self.grid.show_picture(costs_by_hand(leak.by_combo))
        columns = [sheets.SheetColumn(name) for name in ("Seat", "Hand", "Board", "Facing", "Played", "Best")]
        columns.append(sheets.SheetColumn("Lost, bb", lambda loss: number(loss, 1, trim=False)))
        rows = [_example_row(self.shown.hands[example.hand], example) for example in leak.examples]
        self.examples.setCurrentIndex(self.examples.model().index(-1, -1))
        self.examples.show_sheet(sheets.Sheet(columns, rows))
        self._draw_trend()

    def _draw_trend(self) -> None:
        if not self._chosen:
            return
        import pyqtgraph as pg

        from gecko_desktop.theme.plot import PlotView

        if not self._plot:
            self._plot = PlotView("The leak's trend")
            self._plot.name_axes("Hands, oldest first", "BB/100")
            self._plot.sizeHint = self._plot.minimumSize  # It would ask for 600 by 480.
            self._pictures.addWidget(self._plot, 1, 1)
        hands, costs, errors = np.array(self._chosen.spans).T
        ink = colours().loss
        self._plot.clear()
        self._plot.addItem(pg.InfiniteLine(0, 0, pen=colours().muted))
        self._plot.addItem(pg.ErrorBarItem(x=hands, y=costs, height=2 * CONFIDENCE * errors, pen=ink))
        self._plot.plot(hands, costs, pen=ink, symbol="o", symbolSize=6, symbolBrush=ink, symbolPen=None)
        self._plot.setXRange(0, hands[0] + hands[-1])

    def _describe(self, cell: int) -> str:
        cost = cell_sums(self._chosen.by_combo)[cell] if self._chosen else 0
        unit = "times" if self.leak and self.leak.statistic else "bb lost"
        return tooltip(f"{cell_text(cell)}: {number(cost, 1)} {unit}" if cost > 0 else cell_text(cell))

    def _review(self, row: int) -> None:
        from engine.tracker.mistakes import HandsToReview

        if self._chosen and self.shown:
            examples = self._chosen.examples
            example, place = examples[row], cast("ReviewPlace", self.bench.show_place(REVIEW))
            place.show_hand(self.shown.hands[example.hand]._replace(hero=example.seat), example.turn)
            ids = list(dict.fromkeys(each.hand for each in examples))
            place.mistakes.follow(
                HandsToReview(self.books, np.array(ids), self.wanted.player), ids.index(example.hand)
            )


def _example_row(hand: PlayedHand, example: "Example") -> tuple[str | float, ...]:
    action, words = hand.actions[example.turn], Wording(hand, in_big_blinds=True)
    bets = [each for each in hand.actions[: example.turn] if each.do in ("bet", "raise")]
    faced = bets[-1] if bets and bets[-1].street == action.street else None
    return (
        hand.positions[example.seat],
        cards_text(sorted(hand.cards[example.seat], reverse=True)),
        cards_text(hand.board[: BOARD_SIZES[action.street]]),
        f"{hand.positions[faced.seat]} {words.action(faced)}" if faced else "",
        words.action(action),
        example.better,
        example.loss,
    )
