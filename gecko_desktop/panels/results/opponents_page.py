"""The opponents who were met most often, each with the user's note."""

from PySide6.QtCore import Signal

from engine.base.jobs import Job
from engine.histories.library import Library
from engine.text import results as sheets
from engine.tracker.books import Books
from engine.tracker.comparison import opponents
from engine.tracker.filters import SelectedHands
from gecko_desktop.panels.results.notebook_queue import NotebookQueue
from gecko_desktop.panels.results.page import Page, Work
from gecko_desktop.panels.results.sheet_view import SheetView
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.widgets.controls import TextField, button
from gecko_desktop.widgets.labels import Label
from gecko_desktop.widgets.layouts import hbox, vbox


class OpponentsPage(Page):
    player_chosen = Signal(str)

    def __init__(self, workbench: Workbench, books: Books, notes: NotebookQueue) -> None:
        super().__init__(workbench, books, "Opponents")
        self._notes, self._noted = notes, ""
        self.table = SheetView("Opponents", stretched=-1)
        self.about, self.note = Label(bold=True), TextField("Note on the player", "Your note")
        self.theirs = button("Their statistics", self._see_theirs)
        self.table.picked.connect(lambda row: self._show_note(self.table.sheet.rows[row][0]))
        self.table.opened.connect(self._see_theirs)
        self.note.entered.connect(self._keep_note)
        heading, below = Label("Opponents met most often", bold=True), hbox((self.about, 1), self.theirs)
        vbox(heading, self.table, below, self.note, on=self.content)

    def work(self) -> Work:
        return _listed

    def show_result(self, sheet: sheets.Sheet) -> None:
        self.table.show_sheet(sheet)
        if self.table.row is None:
            self._show_note(self.wanted.player)

    def _see_theirs(self) -> None:
        self.player_chosen.emit(self._noted)

    def _show_note(self, name: str) -> None:
        def show(note: str) -> None:
            if name == self._noted and not self.note.isModified():
                self.note.show_text(note)

        none = "Pick an opponent to note" if self.table.sheet.rows else "These hands name no opponent"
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


def _listed(selection: SelectedHands, job: Job) -> sheets.Sheet:
    with Library.open(job=job) as library:
        return sheets.opponents(opponents(selection.one_game(), library))
