"""What the tabs of Results share: each works out its figures on its own lane, and only while it is seen."""

from collections.abc import Callable
from typing import Any, NamedTuple

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QPushButton, QStackedWidget, QWidget

from engine.base.errors import InputError
from engine.base.jobs import Job
from engine.histories.played_hand import PlayedHand
from engine.scenario.model import Scenario
from engine.text.results import why_none
from engine.tracker.books import Books
from engine.tracker.filters import Filter, SelectedHands
from gecko_desktop.panels.results.sheet_view import SheetView
from gecko_desktop.panels.review.population import chosen_grading
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.widgets.labels import Label, Tone
from gecko_desktop.workers.lane import Lane

Work = Callable[[SelectedHands, Job], Any]


class Nothing(NamedTuple):
    why: str


class Page(QStackedWidget):
    table: SheetView
    with_study = False  # It also shows the hands that do not count as results.

    def __init__(self, workbench: Workbench, books: Books, title: str) -> None:
        super().__init__()
        self.bench, self.books, self.title = workbench, books, title
        self.wanted, self._stale = Filter(), True
        self.content, self.message = QWidget(), Label(tone="muted", wrap=True, centred=True)
        self.addWidget(self.message)
        self.addWidget(self.content)
        self.lane = workbench.workers.lane(f"results: {title}", self._receive)
        self.lane.failed.connect(lambda fault: self._say(str(fault), "error"))

    def work(self) -> Work:
        """What to run on a worker. It may touch no widget."""
        raise NotImplementedError

    def show_result(self, result: Any) -> None:
        raise NotImplementedError

    def csv(self) -> Callable[[Job], str]:
        """The table that is shown. This too is for a worker."""
        sheet = self.table.sheet
        return lambda _: sheet.csv

    def has_something(self, selection: SelectedHands) -> bool:
        return bool(len(selection.seats))

    def study_lane(self, push: QPushButton, on_fault: Callable[[InputError], None]) -> Lane:
        """Its work sets up a scenario, which then opens. Meanwhile the button says so."""
        lane, text = (
            self.bench.workers.lane(
                f"study: {self.title}", self.bench.open_scenario, doing="Opening in Study"
            ),
            push.text(),
        )
        lane.failed.connect(on_fault)
        lane.busy_changed.connect(lambda: push.setText("Setting up…" if lane.busy else text))
        return lane

    def outdate(self, wanted: Filter) -> None:
        self.wanted, self._stale = wanted, True
        if self.isVisible():
            self.refresh()

    def refresh(self) -> None:
        books, wanted, work, has_something = self.books, self.wanted, self.work(), self.has_something
        books.graded_by, self._stale = chosen_grading(self.bench), False

        def run(job: Job) -> Any:
            selection = books.select(wanted, job, with_study=self.with_study)
            return work(selection, job) if has_something(selection) else Nothing(why_none(selection))

        self.lane.submit(run)

    def showEvent(self, event: QShowEvent) -> None:
        if self._stale:
            self.refresh()

    def _receive(self, result: Any) -> None:
        if self.lane.outdated:
            return
        if isinstance(result, Nothing):
            self._say(result.why, "muted")
        else:
            self.setCurrentWidget(self.content)
            self.show_result(result)

    def _say(self, text: str, tone: Tone) -> None:
        self.message.set_toned(text, tone)
        self.setCurrentWidget(self.message)


def study_of(hand: PlayedHand, turn: int, books: Books, job: Job) -> Scenario:
    from engine.review.setting import Settings
    from engine.text.played_spot import study_decision

    seat = hand.actions[turn].seat if turn < len(hand.actions) else hand.hero
    return study_decision(
        hand, turn, Settings(books.graded_by.population).with_library(hand, books.path, job, seat)[0], job=job
    )
