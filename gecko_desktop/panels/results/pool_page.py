"""Where the opponents leak. Each spot opens as a study."""

from engine.base.jobs import Job
from engine.histories.library import Library
from engine.scenario.model import Scenario
from engine.text import results as sheets
from engine.text.leaks import pool_advice, pool_title
from engine.tracker.books import Books
from engine.tracker.pool_leaks import PoolReport, PoolSpot, pool_leaks
from gecko_desktop.panels.results.page import Page, Work, study_of
from gecko_desktop.panels.results.sheet_view import SheetView
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.widgets.controls import button
from gecko_desktop.widgets.labels import Label
from gecko_desktop.widgets.layouts import hbox, vbox

_METHOD = (
    "Counted from heads-up bets after the flop. Break-even is the share of folds that a pure bluff needs, "
    "or of bluffs that a bluff-catcher needs. A spot is a leak only if the opponents are clearly on the "
    "wrong side of that and of the Pluribus players. Small bets are up to 42% of the pot, and large ones "
    "over 80%."
)


class PoolPage(Page):
    def __init__(self, workbench: Workbench, books: Books) -> None:
        super().__init__(workbench, books, "Pool leaks")
        self._spots: list[PoolSpot] = []
        self.summary = Label(bold=True, wrap=True, name="Bets counted")
        self.advice = Label(wrap=True, name="How to take advantage")
        self.table = SheetView("Pool leaks", -1)
        tip = "Opens one of your own hands at this spot"
        self.study = button("Study this spot", self._study, tip, primary=True)
        self.table.picked.connect(lambda row: self.advice.setText(pool_advice(self._spots[row])))
        self.table.opened.connect(self._study)
        self._studying = self.study_lane(self.study, workbench.warn)
        row = hbox((self.advice, 1), self.study)
        vbox(self.summary, row, (self.table, 1), Label(_METHOD, "muted", wrap=True), on=self.content)

    def work(self) -> Work:
        return lambda selection, _: pool_leaks(selection.one_game())

    def show_result(self, report: PoolReport) -> None:
        self._spots, who = report.spots, self.wanted.opponent or "Your opponents"
        none = "No spot stands out from chance; more hands may show some."
        found = "Their leaks come first." if report.leaks else none
        self.summary.setText(f"{who} faced {report.bets:,} heads-up bets in these games. {found}")
        self.advice.clear()
        self.study.setVisible(bool(report.spots))
        self.table.show_sheet(sheets.pool(report))
        if report.spots and self.table.row is None:
            self.table.pick(0)

    def _study(self) -> None:
        if self.table.row is None:
            return
        leak, books = self._spots[self.table.row], self.books

        def set_up(job: Job) -> Scenario:
            with Library.open(books.path, job) as library:
                (hand,) = library.fetch([leak.hand])
            study = study_of(hand, leak.turn, books, job)
            # The point is which hands gain, not what one hand did.
            caveat = "The EVs rest on the model of the pool, not on this count."
            notes = "\n\n".join([pool_advice(leak), caveat, study.notes])
            return study.but(title=pool_title(leak), notes=notes.strip(), hand=None, unit="bb")

        self._studying.submit(set_up)
