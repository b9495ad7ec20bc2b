"""Grading the library in the background, with its progress and Stop."""

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QProgressBar, QWidget

from engine.base.errors import InputError
from engine.scenario.settings.leanings import GradedBy
from engine.tracker.books import Books
from engine.tracker.filters import Filter
from gecko_desktop.panels.results.settings import GRADING_SETTING
from gecko_desktop.panels.review.population import chosen_grading
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.widgets.controls import button, named
from gecko_desktop.widgets.labels import Label
from gecko_desktop.widgets.layouts import hbox

_LOOK_MS = 5000


class Grader(QWidget):
    """It shows only while it works."""

    graded = Signal()  # Some more hands are.

    def __init__(self, workbench: Workbench, books: Books) -> None:
        super().__init__()
        self._bench, self._books = workbench, books
        self._task: tuple[Filter, GradedBy] | None = None
        self.stopped = False  # By the user or a fault, so it does not start again by itself.
        self.bar = named(QProgressBar(), "Grading progress")
        self.bar.setMaximumWidth(220)
        self.stop = named(button("Stop", self._stop, "The grades made so far are kept"), "Stop grading")
        self.lane = workbench.workers.lane("grading", lambda _: self._end(), on_fault=self._fail)
        self.lane.progressed.connect(self._advance)
        self._timer = QTimer(self, interval=_LOOK_MS)
        self._timer.timeout.connect(self.graded)
        doing = Label("Grading in the background: the filtered hands first, from the newest back…", "accent")
        hbox((doing, 1), self.bar, self.stop, on=self, margins=0)
        self.hide()

    def start(self, wanted: Filter | None = None) -> None:
        books, chosen = self._books, wanted or Filter()
        books.graded_by = chosen_grading(self._bench)
        if self._task == (task := (chosen, books.graded_by)):
            return
        self._task, self.stopped = task, False
        self._bench.settings.setValue(GRADING_SETTING, True)
        self.bar.setRange(0, 0)
        self.lane.submit(lambda job: books.grade(chosen, job, and_the_rest=True))
        self._timer.start()
        self.show()

    def _advance(self, done: float) -> None:
        self.bar.setRange(0, 100 if done else 0)
        self.bar.setValue(round(100 * done))

    def _stop(self) -> None:
        self.stopped = True
        self.lane.cancel()
        self._end()

    def _fail(self, fault: InputError) -> None:
        self._bench.warn(f"Grading stopped. {fault}")
        self._stop()

    def _end(self) -> None:
        if not self.lane.busy:
            self._task = None
            self._bench.settings.setValue(GRADING_SETTING, False)
            self._timer.stop()
            self.hide()
            self.graded.emit()
