"""The player's leaks, costliest first, and for the one selected its hands, its trend and its examples."""

from functools import partial
from typing import TYPE_CHECKING, cast

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from engine.base.jobs import Job
from engine.cards.combos import CELL_OF, cell_text
from engine.cards.deck import cards_text
from engine.histories.library import Library
from engine.histories.played_hand import PlayedHand
from engine.ranges.cells import cell_sums
from engine.scenario.settings.leanings import GradedBy
from engine.table.betting import BOARD_SIZES
from engine.text import results as sheets
from engine.text.formats import number
from engine.text.leaks import leak_detail, leak_title
from engine.tracker.books import Books
from engine.tracker.filters import SelectedHands
from engine.tracker.winnings import CONFIDENCE
from gecko_desktop.panels.hands.wording import Wording
from gecko_desktop.panels.results.grader import Grader
from gecko_desktop.panels.results.page import Page, Work
from gecko_desktop.panels.results.sheet_view import SheetView
from gecko_desktop.panels.results.winnings_page import short
from gecko_desktop.panels.review.population import (
    POPULATION_SETTING,
    STANDARD_SETTING,
    chosen_grading,
    population_options,
    standard_options,
)
from gecko_desktop.shell.places import REVIEW
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.theme.theme import colours, theme
from gecko_desktop.widgets.controls import Choice, button, named
from gecko_desktop.widgets.grid.hand_grid import HandGrid
from gecko_desktop.widgets.grid.picture import Heat
from gecko_desktop.widgets.labels import Label, enlarged, tooltip
from gecko_desktop.widgets.layouts import hbox, set_visible, splitter, vbox
from gecko_desktop.workers.library import in_library

if TYPE_CHECKING:
    from engine.tracker.grades import Example
    from engine.tracker.leaks import Leak
    from gecko_desktop.panels.review.place import ReviewPlace
    from gecko_desktop.theme.plot import PlotView

_METHOD = (
    "A leak's cost is what your decisions lose, for 100 hands dealt, beyond what best play would with the "
    "same cards. Multiway, strong players stand in for it. ± covers the luck of the deal, not the "
    "models' own error."
)


class _Shown:
    """The page's figures, which are worked out on a worker."""

    def __init__(self, books: Books, selection: SelectedHands, job: Job) -> None:
        from engine.tracker.leaks import find_leaks

        selection = selection.one_game()
        self.report = find_leaks(selection, books.grades(job))
        self.summary = sheets.graded(self.report, selection)
        ids = sorted({example.hand for leak in self.report.leaks for example in leak.examples})
        with Library.open(books.path, job) as library:
            self.hands = dict(zip(ids, library.fetch(ids), strict=True))  # The examples.


class LeaksPage(Page):
    def __init__(self, workbench: Workbench, books: Books) -> None:
        super().__init__(workbench, books, "Leaks")
        self.shown: _Shown | None = None
        self.leak: Leak | None = None
        self._plot: PlotView | None = None
        self.grader = Grader(workbench, books)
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
        self.table, self.examples = SheetView("Leaks"), SheetView("Worst examples", stretched=3)
        self.table.picked.connect(self._show_leak)
        self.examples.clicked.connect(self.examples.open_row)
        self.examples.opened.connect(self._review)
        self.examples.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.heading = named(enlarged(Label(bold=True, wrap=True), 1.2), "Leak")
        self.detail = Label(wrap=True, name="About the leak")
        self.drill = button("Drill this", lambda: workbench.drill_asked.emit(self.leak), primary=True)
        self.grid, self._trend = HandGrid("The leak by starting hand"), Label(tone="muted")
        self.grid.describe = self._describe
        self._invitation = Label("Its worst examples: click one to review it", "muted")
        self._about = QWidget()
        self._pictures = vbox(Label("Big blinds that it cost, by hand", "muted"), (self.grid, 5), self._trend)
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
        self.table.show_sheet(sheets.leaks(report))
        set_visible(bool(report.leaks), self._about, self._invitation, self.examples)
        if report.leaks and self.table.row is None:
            self.table.pick(0)

    def _lay_out(self) -> None:
        left = QWidget()
        choices = Label("Grade by", "muted"), self.standard, Label("Pool", "muted"), self.pool
        top = hbox((self.summary, 1), self.resume, self.again, *choices)
        parts = (self.table, 1), self._invitation, (self.examples, 1), Label(_METHOD, "muted", wrap=True)
        vbox(*parts, on=left, margins=(0, 0, 4, 0))
        title = hbox((self.heading, 1), (self.drill, Qt.AlignmentFlag.AlignTop))
        vbox(title, self.detail, (self._pictures, 1), on=self._about, margins=(4, 0, 0, 0))
        halves = splitter(left, self._about, sizes=(1000, 1000))
        vbox(top, (halves, 1), on=self.content)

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
        if leak_title(leak) != self.heading.text():
            self.examples.scrollToTop()
        self.heading.setText(leak_title(leak))
        self.detail.setText(f"It costs {sheets.cost(leak)}. {leak_detail(leak)}")
        self.drill.setVisible("Train" in self.bench.places.titles)
        self._trend.setText(f"Its cost over time: {leak.trend}")
        costs = cell_sums(leak.by_combo)
        costly = costs >= min(max(0.02 * costs.max(), 0.05), costs.max())
        reach = float(np.percentile(costs[costly], 90))

        def caption(cost: float) -> str:
            return number(-cost, 1) if -cost < 9.95 else short(-cost)

        values = np.where(costly, -costs, np.nan)[CELL_OF]
        self.grid.show_picture(Heat(values, 1.0 * costly[CELL_OF], caption, (-reach, reach), True))
        columns = [sheets.SheetColumn(name) for name in ("Seat", "Hand", "Board", "Facing", "Played", "Best")]
        columns.append(sheets.SheetColumn("Lost, bb", lambda loss: number(loss, 1, trim=False)))
        rows = [_example_row(self.shown.hands[example.hand], example) for example in leak.examples]
        self.examples.setCurrentIndex(self.examples.model().index(-1, -1))
        self.examples.show_sheet(sheets.Sheet(columns, rows))
        self._draw_trend()

    def _draw_trend(self) -> None:
        if not self.leak:
            return
        import pyqtgraph as pg

        from gecko_desktop.theme.plot import PlotView

        if not self._plot:
            self._plot = PlotView("The leak's trend")
            self._plot.name_axes("Hands, oldest first", "BB/100")
            self._plot.sizeHint = self._plot.minimumSize  # It would ask for 600 by 480.
            self._pictures.addWidget(self._plot, 2)
        hands, costs, errors = np.array(self.leak.spans).T
        ink = colours().loss
        self._plot.clear()
        self._plot.addItem(pg.InfiniteLine(0, 0, pen=colours().muted))
        self._plot.addItem(pg.ErrorBarItem(x=hands, y=costs, height=2 * CONFIDENCE * errors, pen=ink))
        self._plot.plot(hands, costs, pen=ink, symbol="o", symbolSize=6, symbolBrush=ink, symbolPen=None)
        self._plot.setXRange(0, hands[0] + hands[-1])

    def _describe(self, cell: int) -> str:
        cost = cell_sums(self.leak.by_combo)[cell] if self.leak else 0
        return tooltip(f"{cell_text(cell)}: {number(cost, 1)} bb lost" if cost > 0 else cell_text(cell))

    def _review(self, row: int) -> None:
        if self.leak and self.shown:
            example = self.leak.examples[row]
            hand = self.shown.hands[example.hand]._replace(hero=example.seat)
            cast("ReviewPlace", self.bench.show_place(REVIEW)).show_hand(hand, example.turn)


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
