"""The usual statistics beside the pool's, and the opponents, each with the user's note."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from engine.base.jobs import Job
from engine.histories.library import Library
from engine.text import results as sheets
from engine.tracker.books import Books
from engine.tracker.comparison import compare, opponents
from engine.tracker.filters import SelectedHands
from gecko_desktop.panels.results.notebook_queue import NotebookQueue
from gecko_desktop.panels.results.page import Page, Work
from gecko_desktop.panels.results.sheet_view import SheetView
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.widgets.controls import TextField, button
from gecko_desktop.widgets.labels import Label
from gecko_desktop.widgets.layouts import hbox, splitter, vbox

_YARDSTICKS = (
    "The pool is everyone else in these games. Pluribus is the bot and its professional opponents, "
    "six-handed, 100 bb deep and without rake; of the filter, only the position applies to them."
)


class _Shown:
    """The page's figures, which are worked out on a worker."""

    def __init__(self, selection: SelectedHands, job: Job) -> None:
        selection = selection.one_game()
        with Library.open(job=job) as library:
            self.opponents = sheets.opponents(opponents(selection, library))
        who, kind = selection.wanted.player or "You", selection.wanted.game
        self.heading = f"{who}, in {len(selection.seats):,} {kind} hands"
        self.statistics = sheets.statistics(compare(selection))


class StatisticsPage(Page):
    player_chosen = Signal(str)

    def __init__(self, workbench: Workbench, books: Books, notes: NotebookQueue) -> None:
        super().__init__(workbench, books, "Statistics")
        self._notes, self._noted = notes, ""
        self.heading = Label(bold=True, name="Whose statistics")
        self.table, self.opponents = SheetView("Statistics", -1), SheetView("Opponents", stretched=-1)
        self.about, self.note = Label(bold=True), TextField("Note on the player", "Your note")
        self.theirs = button("Their statistics", self._see_theirs)
        self.mine = button("Back to mine", lambda: self.player_chosen.emit(""))
        self.opponents.picked.connect(lambda row: self._show_note(self.opponents.sheet.rows[row][0]))
        self.opponents.opened.connect(self._see_theirs)
        self.note.entered.connect(self._keep_note)

        left, right = QWidget(), QWidget()
        buttons = hbox((self.about, 1), self.theirs, self.mine)
        vbox(self.heading, self.table, Label(_YARDSTICKS, "muted", wrap=True), on=left)
        vbox(Label("Opponents met most often", bold=True), self.opponents, buttons, self.note, on=right)
        halves = splitter(left, right, sizes=(1250, 800))
        vbox(halves, on=self.content, margins=0)

    def work(self) -> Work:
        return _Shown

    def show_result(self, shown: _Shown) -> None:
        self.heading.setText(shown.heading)
        self.table.show_sheet(shown.statistics)
        self.opponents.show_sheet(shown.opponents)
        self.mine.setVisible(bool(self.wanted.player))
        if self.opponents.row is None:
            self._show_note(self.wanted.player)

    def csv(self) -> Callable[[Job], str]:
        sheet = (self.opponents if self.opponents.hasFocus() else self.table).sheet
        return lambda _: sheet.csv

    def _see_theirs(self) -> None:
        self.player_chosen.emit(self._noted)

    def _show_note(self, name: str) -> None:
        def show(note: str) -> None:
            if name == self._noted and not self.note.isModified():
                self.note.show_text(note)

        none = "Pick an opponent to note" if self.opponents.sheet.rows else "These hands name no opponent"
        self.about.setText(f"Note on {name:.40}" if name else none)
        self.theirs.setVisible(bool(name) and name != self.wanted.player)
        self.note.setEnabled(bool(name))
        if name != self._noted:
            self._noted = name
            self.note.show_text("")
            self._notes.ask(lambda notebook: notebook.player_note(name), show)

    def _keep_note(self, note: str) -> None:
        name = self._noted
        self.note.show_text(note)
        self._notes.ask(
            lambda notebook: notebook.set_player_note(name, note), lambda _: self.outdate(self.wanted)
        )
