"""The window in which a coach's report is set up."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QLineEdit, QProgressBar

from engine.base.arrays import Ints
from engine.base.errors import InputError
from engine.base.jobs import Job
from engine.histories.library import Library
from engine.histories.notebook import Notebook
from engine.tracker.books import Books
from engine.tracker.filters import Filter
from gecko_desktop.files.dialogs import ask_where_to_save
from gecko_desktop.panels.review.population import chosen_grading
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.widgets.controls import Choice, TextBox, button, named
from gecko_desktop.widgets.labels import Label
from gecko_desktop.widgets.layouts import Stretch, add_row, grid_layout, hbox, set_visible, vbox

MOST_HANDS = 50
_ABOUT = "Of the filtered hands, as far as they are graded: results, leaks, EV lost and statistics."


class ReportWindow(QDialog):
    def __init__(self, workbench: Workbench, books: Books) -> None:
        super().__init__(workbench.window)
        self._bench, self._books, self._among, self._selected = workbench, books, Filter(), list[int]()
        self._chosen = "worst"
        self.setWindowTitle("Report")
        self.setAccessibleName("Report")
        self.title = named(QLineEdit(), "Title of the report")
        self.notes = TextBox("Notes of the report", "What to work on")
        self.notes.textChanged.connect(
            lambda: workbench.settings.setValue(self._key, self.notes.toPlainText())
        )
        self.hands = Choice("Hands of the report", on_choice=self._choose)
        self.message = Label(_ABOUT, "muted", wrap=True, name="About the report")
        self.bar = named(QProgressBar(), "Progress of the report")
        self._lane = workbench.workers.lane("report", self._finish, on_fault=self._fail)
        self._lane.progressed.connect(self._advance)
        self._lane.busy_changed.connect(self._show_work)
        self.stop = button("Stop", self._lane.cancel)
        self.save = button("Save as PDF…", self._ask_where, primary=True)
        self._tags: list[str] = []
        self._reading = workbench.workers.lane("report's tags", self._offer, on_fault=self._fail)
        grid = grid_layout(stretch={1: 1})
        for row, parts in enumerate({"Title": self.title, "Hands": self.hands, "Notes": self.notes}.items()):
            add_row(grid, row, caption := Label(parts[0], "muted"), parts[1])
        grid.setAlignment(caption, Qt.AlignmentFlag.AlignTop)
        buttons = hbox((self.bar, 1), self.stop, Stretch(), button("Close", self.close), self.save)
        vbox((grid, 1), self.message, buttons, on=self)
        self.resize(560, 340)
        self._show_work()

    def present(self, among: Filter, selected: Ints) -> None:
        if among.player != self._among.player or not self.title.text():
            self.title.setText(f"Report on {among.player or 'my play'}")
        self._among, self._selected = among, selected.tolist()
        self.notes.setPlainText(str(self._bench.settings.value(self._key, "")))
        self.message.set_toned(_ABOUT, "muted")
        self._choose("selected" if len(selected) > 1 else "worst")
        self._reading.submit(partial(_tags, self._books))
        self.show()
        self.raise_()

    @property
    def _key(self) -> str:
        """Of the notes on this player."""
        return f"report/notes-{self._among.player.encode(errors='replace').hex()}"

    def save_to(self, path: Path) -> None:
        books, among, chosen, selected = self._books, self._among, self._chosen, self._selected
        books.graded_by, texts = chosen_grading(self._bench), (self.title.text(), self.notes.toPlainText())

        def work(job: Job) -> str:
            from gecko_desktop.panels.results.report import Wanted, write_report

            hands = {"worst": None, "selected": selected}.get(chosen, [])
            if chosen.startswith("#"):
                hands = (books.select(among.but(tag=chosen[1:]), job, with_study=True).hands + 1).tolist()
            if hands and len(hands) > MOST_HANDS:
                raise InputError(f"A report holds at most {MOST_HANDS} hands, and these are {len(hands):,}.")
            return write_report(books, among, Wanted(*texts, hands), path, job)

        self._lane.submit(work)

    def _offer(self, tags: list[str]) -> None:
        self._tags, count = tags, len(self._selected)
        options = [("Those with the five costliest mistakes", "worst")]
        options += [(f"The {count:,} selected on the Hands tab", "selected")] * bool(count)
        options += [(f"Those tagged {tag}", f"#{tag}") for tag in tags]
        self.hands.show_options([*options, ("None", "none")], self._chosen)

    def _choose(self, chosen: str) -> None:
        self._chosen = chosen
        self._offer(self._tags)

    def _ask_where(self) -> None:
        ask_where_to_save(self, "Save the report", "PDF (*.pdf)", "report.pdf", self.save_to)

    def _show_work(self) -> None:
        self.bar.setValue(0)
        set_visible(self._lane.busy, self.bar, self.stop)
        self.save.setEnabled(not self._lane.busy)

    def _advance(self, done: float) -> None:
        self.bar.setValue(round(100 * done))

    def _finish(self, said: str) -> None:
        self.message.set_toned(said, "accent")
        if not self.isVisible():
            self._bench.tell(said)

    def _fail(self, fault: InputError) -> None:
        self.message.set_toned(str(fault), "error")
        if not self.isVisible():
            self._bench.warn(fault)


def _tags(books: Books, job: Job) -> list[str]:
    with Library.open(books.path, job) as library:
        return Notebook(library).tags()
