"""Live sessions: the hourly rate, the graph, the totals and the list."""

import datetime
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtCore import QLocale, Qt, Signal
from PySide6.QtWidgets import QSplitter, QTabBar, QWidget

from engine.base.errors import InputError
from engine.base.jobs import Job
from engine.histories.library import Library
from engine.histories.live_log import LiveLog, Session, new_id
from engine.text import live as words
from engine.tracker.books import Books
from engine.tracker.entered_session import TITLES, form_of, session_from
from engine.tracker.filters import Filter, SelectedHands
from engine.tracker.live import earnings_of
from engine.tracker.session_file import AmbiguousDates, not_yet_in, read_sessions, sessions_csv
from gecko_desktop.files import dialogs
from gecko_desktop.panels.results.changes import Changes, on_delete
from gecko_desktop.panels.results.headlines import Headlines, ProfitGraph
from gecko_desktop.panels.results.page import Page, Work
from gecko_desktop.panels.results.sheet_view import SheetView
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.theme.metrics import TIGHT
from gecko_desktop.widgets.controls import Choice, button, named
from gecko_desktop.widgets.form import Form
from gecko_desktop.widgets.labels import Label
from gecko_desktop.widgets.layouts import Stretch, hbox, splitter, vbox

_HINTS = {
    "start": "2025-01-31, or with a time",
    "blinds": "1/3",
    "buy_ins": "300, or 300 + 200",
    "cash_out": "What you left with",
    "hours": "5.5 or 5:30",
}


class _Shown:
    """The page's figures, which are worked out on a worker."""

    def __init__(self, books: Books, wanted: Filter, currency: str, by: str, job: Job) -> None:
        live = books.live(job)
        chosen = live.chosen(wanted)
        totals = earnings_of(list(chosen.values()))
        self.currencies, self.hands = [each.currency for each in totals], live.hand_counts
        self.earnings = next((each for each in totals if each.currency == currency), next(iter(totals), None))
        none = "No live session fits this filter." if live.by_id else words.NONE_YET
        self.verdict = words.verdict(self.earnings) if self.earnings else none
        self.totals = words.totals([self.earnings] if self.earnings else [], by)
        self.sessions, self.last = list(chosen.items())[::-1], next(reversed(live.by_id.values()), None)
        self.sheet = words.listed(dict(self.sessions), self.hands)


class LivePage(Page):
    hands_asked = Signal(object)  # The filter that shows them.
    added = Signal()

    def __init__(self, workbench: Workbench, books: Books, changes: Changes) -> None:
        super().__init__(workbench, books, "Live")
        self.shown: _Shown | None = None
        self._changes, self._currency, self._file = changes, "", Path()
        self._reading = workbench.workers.lane("import sessions", self._add_read, on_fault=self._refuse)
        self.verdict = Label(bold=True, wrap=True, name="Am I winning live")
        self.report = Label(tone="muted", wrap=True, name="Sessions imported")
        self.currency = Choice("Currency of the sessions", on_choice=self._use_currency)
        self.headlines, self.graph = Headlines(), ProfitGraph("Live profit graph")
        self.by = named(QTabBar(expanding=False, drawBase=False), "Sessions by")
        for title in words.GROUPINGS:
            self.by.addTab(title.capitalize())
        self.by.currentChanged.connect(lambda: self.refresh())
        self.totals, self.table = SheetView("Session totals"), SheetView("Live sessions", stretched=-1)
        self.add = button("Add a session…", self.add_session, primary=True)
        self.edit = button("Edit…", lambda: self._edit(self.chosen))
        self.remove = button("Remove", self._remove, "Its hands stay. Delete")
        self.importing = button("Import CSV…", self.choose_file, "A spreadsheet, or a bankroll app's export")
        tip = "Live hands entered within two days of its start, and those attached on the Hands tab"
        self.its_hands = button("Show its hands", self._ask_for_hands, tip)
        self.table.picked.connect(self._follow_choice)
        self.table.opened.connect(self.edit.click)
        on_delete(self.table, self.remove)
        self._lay_out()

    @property
    def chosen(self) -> tuple[int, Session] | None:
        row = self.table.row
        return None if row is None or not self.shown else self.shown.sessions[row]

    def has_something(self, selection: SelectedHands) -> bool:
        return True

    def work(self) -> Work:
        books, currency, by = self.books, self._currency, words.GROUPINGS[self.by.currentIndex()]
        return lambda selection, job: _Shown(books, selection.wanted, currency, by, job)

    def show_result(self, shown: _Shown) -> None:
        kept, earnings = self.chosen, shown.earnings
        self.table.setCurrentIndex(self.table.rootIndex())
        self.shown = shown
        self.verdict.setText(shown.verdict)
        self.currency.show_options(
            [(each, each) for each in shown.currencies], earnings and earnings.currency
        )
        self.currency.setVisible(len(shown.currencies) > 1)
        self.headlines.show_figures(words.headlines(earnings) if earnings else [])
        self._top.setVisible(bool(earnings))
        if earnings:
            is_timed = len(earnings.timed) == earnings.count
            steps, nets = np.array(
                [(each.hours if is_timed else 1, each.net) for each in earnings.sessions]
            ).T
            self.graph.show_profit(
                steps, nets, ("Hours" if is_timed else "Sessions", f"Profit, {earnings.currency}")
            )
        self.totals.show_sheet(shown.totals)
        self.table.show_sheet(shown.sheet)
        for row in (at for at, (id_, _) in enumerate(shown.sessions) if kept and id_ == kept[0]):
            self.table.pick(row)
        self._follow_choice()

    def csv(self) -> Callable[[Job], str]:
        sessions = [session for _, session in self.shown.sessions[::-1]] if self.shown else []
        return lambda _: sessions_csv(sessions)

    def add_session(self) -> None:
        self._edit(None)

    def choose_file(self) -> None:
        kinds = "CSV (*.csv *.tsv *.txt);;All files (*)"
        dialogs.ask_for_files(
            self, "Import live sessions", lambda names: self.read(Path(names[0])), kinds, one=True
        )

    def read(self, path: Path, day_first: bool | None = None) -> None:
        self._file, currency, library_path = path, self._usual_currency, self.books.path

        def work(job: Job) -> tuple[dict[int, Session], str]:
            file = read_sessions(path, currency, day_first)
            with Library.open(library_path, job) as library:
                new = not_yet_in(LiveLog(library).sessions().values(), file.sessions)
            return new, words.imported(file, len(new))

        self._reading.submit(work)

    @property
    def _usual_currency(self) -> str:
        last = self.shown and self.shown.last
        return last.currency if last else QLocale().currencySymbol() or "$"

    def _lay_out(self) -> None:
        side, below = QWidget(), QWidget()
        vbox(self.by, (self.totals, 1), on=side, margins=0, spacing=TIGHT)
        self._top = splitter(self.graph, side, sizes=(1100, 1000))
        buttons = hbox(self.add, self.edit, self.remove, self.importing, Stretch(), self.its_hands)
        vbox((self.table, 1), buttons, on=below, margins=0)
        halves = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False)
        for half in (self._top, below):
            halves.addWidget(half)
        halves.setSizes([1000, 1300])
        vbox(
            hbox((self.verdict, 1), self.currency), self.report, self.headlines, (halves, 1), on=self.content
        )
        self.report.hide()

    def _use_currency(self, currency: str) -> None:
        self._currency = currency
        self.refresh()

    def _follow_choice(self) -> None:
        chosen = self.chosen
        for push in (self.edit, self.remove):
            push.setEnabled(bool(chosen))
        self.its_hands.setEnabled(bool(chosen and self.shown and self.shown.hands[chosen[0]]))

    def _ask_for_hands(self) -> None:
        if chosen := self.chosen:
            self.hands_asked.emit(Filter(live_session=chosen[0]))

    def _edit(self, chosen: tuple[int, Session] | None) -> None:
        """A new session starts as the last one did."""
        id_, old = chosen or (new_id(), None)
        like = old or (self.shown and self.shown.last)
        texts = form_of(like) if like else {"currency": self._usual_currency}
        if not old:
            texts |= {
                "start": str(datetime.date.today()),
                "buy_ins": "",
                "cash_out": "",
                "hours": "",
                "notes": "",
            }
        title = f"{'Edit' if old else 'Add'} a session"

        def take(form: dict[str, str]) -> None:
            if not old or form != texts:
                self._keep(title, {id_: old}, {id_: session_from(form)})

        Form(self.window(), title, TITLES, texts, take, _HINTS).open()

    def _remove(self) -> None:
        if chosen := self.chosen:
            self._keep("Remove a session", dict([chosen]), {chosen[0]: None})
            self._changes.offer_undo("Removed 1 session.")

    def _add_read(self, read: tuple[dict[int, Session], str]) -> None:
        new, told = read
        if new:
            self._keep("Import sessions", dict.fromkeys(new), new)
        self.report.set_or_hide(told)
        self.added.emit()

    def _refuse(self, fault: InputError) -> None:
        if isinstance(fault, AmbiguousDates):
            question = f"The dates in {self._file.name} could be read either way. Which part comes first?"
            if answer := dialogs.ask(self.window(), question, "The day", "The month"):
                self.read(self._file, answer == "The day")
        else:
            self.bench.warn(f"No session was imported. {fault}", lasting=True)

    def _keep(
        self, label: str, before: Mapping[int, Session | None], after: Mapping[int, Session | None]
    ) -> None:
        def write(sessions: Mapping[int, Session | None], library: Library) -> None:
            LiveLog(library).write(sessions)

        self.report.hide()
        self._changes.make(label, partial(write, after), partial(write, before))
        self.added.emit()
