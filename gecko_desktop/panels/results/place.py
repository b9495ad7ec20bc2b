"""The Results place: one filter above tabs, and below them whatever is being imported or graded."""

from functools import cached_property
from pathlib import Path
from typing import cast

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QMenu, QPushButton, QStackedWidget, QTabWidget, QWidget

from engine.base.arrays import Ints
from engine.base.files import write_whole
from engine.base.jobs import Job
from engine.tracker.books import Contents
from engine.tracker.filters import Filter
from engine.tracker.ledger import GAMES
from gecko_desktop.files.dialogs import ask_where_to_save
from gecko_desktop.panels.hands.importer import Importer
from gecko_desktop.panels.hands.sources import TITLE
from gecko_desktop.panels.results.changes import Changes
from gecko_desktop.panels.results.filter_bar import FilterBar
from gecko_desktop.panels.results.grader import Grader
from gecko_desktop.panels.results.hands_page import HandsPage
from gecko_desktop.panels.results.leaks_page import LeaksPage
from gecko_desktop.panels.results.live_page import LivePage
from gecko_desktop.panels.results.notebook_queue import NotebookQueue
from gecko_desktop.panels.results.opponents_page import OpponentsPage
from gecko_desktop.panels.results.outlook_page import OutlookPage
from gecko_desktop.panels.results.page import Page
from gecko_desktop.panels.results.pool_page import PoolPage
from gecko_desktop.panels.results.report_window import ReportWindow
from gecko_desktop.panels.results.statistics_page import StatisticsPage
from gecko_desktop.panels.results.tournaments_page import TournamentsPage
from gecko_desktop.panels.results.winnings_page import WinningsPage
from gecko_desktop.shell.menus import add_entry
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.theme.metrics import DISPLAY, PAGE, TIGHT, WIDE
from gecko_desktop.widgets.controls import button, named
from gecko_desktop.widgets.labels import Label, enlarged
from gecko_desktop.widgets.layouts import Stretch, hbox, vbox

_INVITATION = (
    "Import your hand histories, or drop them on this window. Gecko shows what you win, how you play beside\n"
    "your opponents, and which habits cost you most. Nothing leaves this computer."
)
_FEW_HANDS = 200  # So few are imported to be looked at, not to be added up.
_TICK_MS = 200  # Work that is done sooner is never mentioned.


class ResultsPlace(QWidget):
    def __init__(self, workbench: Workbench) -> None:
        super().__init__(workbench.window)
        self.hide()
        self.setAccessibleName("Results")
        self._bench, self.books = workbench, workbench.books
        books, notes = self.books, NotebookQueue(workbench)
        self.filters, self.importer = FilterBar(workbench, notes), Importer(workbench)
        self.winnings = WinningsPage(workbench, books)
        self.grader = grader = Grader(workbench, books)
        self.statistics, self.leaks = (
            StatisticsPage(workbench, books, grader),
            LeaksPage(workbench, books, grader),
        )
        self.opponents, self.pool = OpponentsPage(workbench, books, notes), PoolPage(workbench, books)
        changes = Changes(workbench, notes)
        self.hands = HandsPage(workbench, books, notes, changes, grader)
        self.tournaments = TournamentsPage(workbench, books, changes)
        self.live = LivePage(workbench, books, changes)
        self.undo_stack = changes.undo_stack
        self.outlook = OutlookPage(workbench, books)
        money = self.winnings, self.tournaments, self.live, self.outlook
        self._pages: list[Page] = [*money, self.statistics, self.leaks, self.opponents, self.pool, self.hands]
        self.tabs, self._stack = named(QTabWidget(), "Results tabs"), QStackedWidget()
        self.activity = Label(tone="accent", name="Results activity")
        self.export = button("Export CSV…", self._ask_where, "The table that is shown")
        self.report = button("Report…", self._make_report, "Leaks and chosen hands as one PDF, for a coach")
        for push in (self.export, self.report):
            push.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._contents: Contents | None = None
        self._looking = workbench.workers.lane("library", self._follow_library, on_fault=self._fail)
        self._exporting = workbench.workers.lane(
            "export results", workbench.tell, on_fault=workbench.warn, doing="Exporting"
        )
        self._ticker = QTimer(self, interval=_TICK_MS)
        self._ticker.timeout.connect(self._show_activity)
        for lane in (self._looking, self._exporting, *(page.lane for page in self._pages)):
            lane.busy_changed.connect(self._follow_work)
        self.filters.changed.connect(self._outdate)
        for named_by in (self.statistics, self.opponents):
            named_by.player_chosen.connect(self._show_statistics_of)
        self.hands.tagged.connect(self._follow_tags)
        changes.written.connect(self.look)
        for asking in (self.winnings, self.tournaments, self.live, self.statistics):
            asking.hands_asked.connect(self.show_hands_of)
        self.live.added.connect(lambda: self.tabs.setCurrentWidget(self.live))
        self.importer.tournaments_imported.connect(self._show_tournaments)
        grader.graded.connect(self._follow_grades)
        self.importer.imported.connect(self._show_imported)
        self.importer.changed.connect(self.look)
        self.importer.summed_up.connect(self._tell_if_hidden)
        self._lay_out()

    @property
    def page(self) -> Page:
        return cast(Page, self.tabs.currentWidget())

    @cached_property
    def report_window(self) -> ReportWindow:
        return ReportWindow(self._bench, self.books)

    def show_hands(self) -> None:
        self.tabs.setCurrentWidget(self.hands)

    def look(self) -> None:
        """For hands that have been added, here or by another program."""
        if self.isVisible():
            self._looking.submit(self.books.contents)

    def export_to(self, path: Path) -> None:
        table = self.page.csv()

        def export(job: Job) -> str:
            write_whole(path, "\ufeff" + table(job))  # Without the mark, Excel misreads `€` and `±`.
            return f"Exported to {path.name}"

        self._exporting.submit(export)

    def showEvent(self, event: QShowEvent) -> None:
        self.look()

    def _lay_out(self) -> None:
        importer, importing, corner = self.importer, QPushButton("Import"), QWidget()
        ways = {
            "Import files…": importer.choose_files,
            "Import a folder…": importer.choose_folder,
            f"{TITLE}…": lambda: importer.sources.present(),
            "Pick up new hands": importer.pick_up,
            "Import live sessions…": self.live.choose_file,
        }
        importing.setMenu(menu := QMenu(importing))
        for text, slot in ways.items():
            add_entry(menu, text, slot)
        hbox(self.activity, importing, self.export, self.report, on=corner, margins=(0, 0, 0, TIGHT))
        self.tabs.setCornerWidget(corner)
        for page in self._pages:
            self.tabs.addTab(page, page.title)
        full, empty = QWidget(), QWidget()
        vbox(self.filters, (self.tabs, 1), on=full, margins=0)
        pushes = [button(text, ways[text], primary=not at) for at, text in enumerate(list(ways)[:3])]
        pushes.append(button("Log a live session…", self.live.add_session))
        question = enlarged(Label("Am I winning, and where do I leak?", bold=True, centred=True), DISPLAY)
        invitation, buttons = Label(_INVITATION, "muted", centred=True), hbox(Stretch(), *pushes, Stretch())
        vbox(Stretch(2), question, invitation, buttons, Stretch(3), on=empty, spacing=WIDE)
        self._stack.addWidget(full)
        self._stack.addWidget(empty)
        vbox((self._stack, 1), self.grader, importer, on=self, margins=PAGE)

    def _follow_library(self, contents: Contents) -> None:
        if self._stack.currentIndex() != (page := int(contents.is_empty)):
            self._stack.setCurrentIndex(page)
            self.setFocus()  # Not in the filter's first field, which would swallow a pasted hand.
        if contents != self._contents:
            was, self._contents = self._contents, contents
            self.filters.offer_games(
                [*contents.ledger.games_played, *contents.live_games], contents.summarised_sites
            )
            self.filters.read_notebook()
            if not was and self.page is self.winnings:
                self.tabs.setCurrentWidget(self._first_page(contents))
            if was or self.page.currentWidget() is self.page.message:
                self._outdate()

    def _first_page(self, contents: Contents) -> Page:
        """Someone who plays no cash online starts at their own money."""
        plays_cash = (contents.ledger.kinds[contents.ledger.counted] == GAMES.index("cash")).any()
        if plays_cash:
            return self.winnings
        return (
            self.tournaments
            if contents.summarised_sites
            else self.live
            if contents.live_games
            else self.winnings
        )

    def _fail(self) -> None:
        self._outdate()  # The tab will say why.
        self._stack.setCurrentIndex(0)

    def _outdate(self) -> None:
        for page in self._pages:
            page.outdate(self.filters.wanted)

    def _follow_tags(self) -> None:
        self.filters.read_notebook()
        if self.filters.wanted.tag:
            self._outdate()

    def _follow_grades(self) -> None:
        if self.filters.wanted.grade and not self.grader.lane.busy:
            self._outdate()

    def _show_imported(self, ids: Ints) -> None:
        few = len(ids) < _FEW_HANDS
        self.hands.note_import(ids, only=few)
        if few:
            self.filters.use(Filter())
            self.show_hands()
        self._outdate()
        self.look()

    def _show_tournaments(self) -> None:
        self.tabs.setCurrentWidget(self.tournaments)
        self.look()

    def _show_statistics_of(self, name: str) -> None:
        self.filters.change("player", name)
        self.tabs.setCurrentWidget(self.statistics)

    def show_hands_of(self, wanted: Filter) -> None:
        self.hands.only_imported.setChecked(False)
        self.filters.use(wanted)
        self._outdate()
        self.show_hands()

    def _tell_if_hidden(self, counts: str) -> None:
        if not self.isVisible():
            self._bench.tell(f"Hands: {counts.removeprefix('Hands: ')}")

    def _follow_work(self) -> None:
        if not (self._looking.busy or self._exporting.busy or self.page.lane.busy):
            self._ticker.stop()
            self._show_activity()
        elif not self._ticker.isActive():
            self._ticker.start()

    def _show_activity(self) -> None:
        busy = [lane for lane in (self._exporting, self._looking, self.page.lane) if lane.busy]
        done = max((lane.progress or 0 for lane in busy), default=0)
        doing = "Exporting…" if self._exporting.busy else "Adding up new hands…" if done else "Updating…"
        self.activity.setText(f"{doing}{f' {done:.0%}' if done else ''}  " if busy else "")
        self.export.setEnabled(not busy and self.page.currentWidget() is self.page.content)

    def _make_report(self) -> None:
        self.report_window.present(self.filters.wanted, self.hands.selected_ids)

    def _ask_where(self) -> None:
        name = f"{self.page.title.lower()}.csv"
        ask_where_to_save(self, "Export as CSV", "CSV (*.csv)", name, self.export_to)
