"""The money won in tournaments: the headline figures, the graph, the totals and the list."""

import datetime
from collections.abc import Callable

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QSplitter, QTabBar, QWidget

from engine.base.jobs import Job
from engine.histories.library import Library
from engine.histories.summary import Summary
from engine.histories.tournament_log import TournamentLog
from engine.text import tournaments as words
from engine.tracker.books import Books
from engine.tracker.entered_tournament import TITLES, entered_from, form_of
from engine.tracker.filters import Filter, SelectedHands
from engine.tracker.returns import by_currency
from engine.tracker.tournaments import Tournament
from gecko_desktop.panels.results.changes import Changes, on_delete
from gecko_desktop.panels.results.headlines import Headlines, ProfitGraph
from gecko_desktop.panels.results.page import Page, Work
from gecko_desktop.panels.results.sheet_view import SheetView
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.theme.metrics import TIGHT
from gecko_desktop.widgets.controls import Choice, button, named
from gecko_desktop.widgets.form import Form
from gecko_desktop.widgets.labels import Label
from gecko_desktop.widgets.layouts import Stretch, hbox, set_visible, splitter, vbox

_HINTS = {
    "buy_in": "The part that goes to the prizes",
    "bounty": "The part that goes on your head",
    "re_entries": "How many",
    "rebuys": "What they cost in all",
    "entries": "In the whole field",
    "prize": "In cash",
}


class _Shown:
    """The page's figures, which are worked out on a worker."""

    def __init__(self, books: Books, wanted: Filter, currency: str, by: str, job: Job) -> None:
        everything = books.tournaments(job)
        chosen = everything.chosen(wanted)
        totals = by_currency(chosen)
        self.currencies = [each.currency for each in totals]
        self.returns = next(
            (each for each in totals if each.currency == currency), totals[0] if totals else None
        )
        none = "No tournament fits this filter." if everything.listed else words.NONE_YET
        self.verdict = words.verdict(self.returns) if self.returns else "" if chosen else none
        self.cautions, self.headlines = words.cautions(chosen, wanted), words.headlines(self.returns, chosen)
        self.totals = words.totals([self.returns] if self.returns else [], by)
        self.tournaments = chosen[::-1]
        self.sheet = words.listed(self.tournaments)


class TournamentsPage(Page):
    hands_asked = Signal(object)  # The filter that shows them.

    def __init__(self, workbench: Workbench, books: Books, changes: Changes) -> None:
        super().__init__(workbench, books, "Tournaments")
        self.shown: _Shown | None = None
        self._changes, self._currency = changes, ""
        self.verdict = Label(bold=True, wrap=True, name="Am I winning in tournaments")
        self.cautions = Label(tone="warning", wrap=True, name="Tournaments left out")
        self.currency = Choice("Currency", on_choice=self._use_currency)
        self.headlines, self.graph = Headlines(), ProfitGraph("Tournament profit graph")
        self.by = named(QTabBar(expanding=False, drawBase=False), "Totals by")
        for title in words.GROUPINGS:
            self.by.addTab(title.capitalize())
        self.by.currentChanged.connect(lambda: self.refresh())
        self.totals, self.table = SheetView("Tournament totals"), SheetView("Tournaments", stretched=2)
        self.add = button("Add…", lambda: self._edit(None), "A tournament that you played live")
        self.correct = button("Correct…", lambda: self._edit(self.chosen), "Say what its files do not")
        self.remove = button("Remove", self._remove, "From this list. Its hands stay. Delete")
        self.its_hands = button("Show its hands", self._ask_for_hands)
        self.table.picked.connect(self._follow_choice)
        self.table.opened.connect(
            lambda: (self.its_hands if self.its_hands.isEnabled() else self.correct).click()
        )
        on_delete(self.table, self.remove)
        self._lay_out()

    @property
    def chosen(self) -> Tournament | None:
        row = self.table.row
        return None if row is None or not self.shown else self.shown.tournaments[row]

    def has_something(self, selection: SelectedHands) -> bool:
        return True

    def work(self) -> Work:
        books, currency, by = self.books, self._currency, words.GROUPINGS[self.by.currentIndex()]
        return lambda selection, job: _Shown(books, selection.wanted, currency, by, job)

    def show_result(self, shown: _Shown) -> None:
        kept, self.shown, returns = self.chosen, shown, shown.returns
        self.verdict.setText(shown.verdict)
        self.cautions.set_or_hide(shown.cautions)
        self.currency.show_options([(each, each) for each in shown.currencies], returns and returns.currency)
        self.currency.setVisible(len(shown.currencies) > 1)
        self.headlines.show_figures(shown.headlines)
        set_visible(bool(returns), self._top)
        if returns:
            axes = "Tournaments", f"Profit, {returns.currency}".strip(", ")
            self.graph.show_profit(np.ones(returns.count), returns.wins - returns.costs, axes)
        self.totals.show_sheet(shown.totals)
        self.table.show_sheet(shown.sheet)
        self.table.setCurrentIndex(self.table.rootIndex())
        for row in (at for at, each in enumerate(shown.tournaments) if kept and each.key == kept.key):
            self.table.pick(row)
        self._follow_choice()

    def _lay_out(self) -> None:
        side, below = QWidget(), QWidget()
        vbox(self.by, (self.totals, 1), on=side, margins=0, spacing=TIGHT)
        self._top = splitter(self.graph, side, sizes=(1100, 1000))
        buttons = hbox(self.add, self.correct, self.remove, Stretch(), self.its_hands)
        vbox((self.table, 1), buttons, on=below, margins=0)
        halves = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False)
        for half in (self._top, below):
            halves.addWidget(half)
        halves.setSizes([1000, 1300])
        top = hbox((self.verdict, 1), self.currency)
        vbox(top, self.cautions, self.headlines, (halves, 1), on=self.content)

    def _use_currency(self, currency: str) -> None:
        self._currency = currency
        self.refresh()

    def _follow_choice(self) -> None:
        chosen = self.chosen
        for push in (self.correct, self.remove):
            push.setEnabled(bool(chosen))
        self.its_hands.setEnabled(bool(chosen and chosen.hands))

    def _ask_for_hands(self) -> None:
        if chosen := self.chosen:
            summary = chosen.summary
            self.hands_asked.emit(Filter(site=summary.site or "", tournament=summary.number or ""))

    def _edit(self, tournament: Tournament | None) -> None:
        usual = self.shown and self.shown.returns and self.shown.returns.currency
        texts = (
            form_of(tournament)
            if tournament
            else {"time": str(datetime.date.today()), "currency": usual or "$"}
        )
        title = f"{'Correct' if tournament else 'Add'} a tournament"

        def take(form: dict[str, str]) -> None:
            if not tournament or form != texts:
                self._keep(title, tournament, entered_from(form, tournament))

        Form(self, title, TITLES, texts, take, _HINTS).open()

    def _remove(self) -> None:
        if chosen := self.chosen:
            named = Summary(site=chosen.summary.site, number=chosen.summary.number, removed=True)
            self._keep("Remove a tournament", chosen, named.over(chosen.logged.entered))
            self._changes.offer_undo("Removed 1 tournament.")

    def _keep(self, label: str, tournament: Tournament | None, entered: Summary) -> None:
        def writing(said: Summary | None) -> Callable[[Library], None]:
            return lambda library: TournamentLog(library).enter(
                entered.site or "", entered.number or "", said
            )

        self._changes.make(
            label, writing(entered), writing(tournament.logged.entered if tournament else None)
        )
