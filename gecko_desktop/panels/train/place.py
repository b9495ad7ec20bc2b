"""The Train place: the drills, the progress made in them, and quizzes."""

from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QShowEvent, QUndoStack
from PySide6.QtWidgets import QCheckBox, QListWidget, QTabWidget, QWidget

from engine.base.errors import InputError
from engine.base.jobs import Job
from engine.text.drills.progress import due_words
from engine.training.progress import Progress
from engine.training.question import Deal, Drill, Question
from engine.training.quiz import Quiz
from gecko_desktop.panels.train import sources
from gecko_desktop.panels.train.progress_page import ProgressPage
from gecko_desktop.panels.train.quiz_page import QuizPage
from gecko_desktop.panels.train.table import DrillTable
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.theme.metrics import TIGHT
from gecko_desktop.widgets.controls import named, scrolled_column
from gecko_desktop.widgets.labels import tooltip
from gecko_desktop.widgets.layouts import Stretch, hbox, vbox

if TYPE_CHECKING:
    from engine.tracker.leaks import Leak
    from engine.tree.profile import StrategyProfile

Kind = TypeVar("Kind", bound=sources.DrillSource)
_KINDS = (
    sources.Due,
    sources.Mistakes,
    sources.Leaks,
    sources.WholeHandsSource,
    sources.PreflopSource,
    sources.Shoves,
    sources.PoolSource,
    sources.Trees,
    sources.Equity,
    sources.PriceSkill,
    sources.Painting,
    sources.QuizSource,
)
_LAST, _SKIP, _AUTO_ADVANCE = "train/drill", "train/skip", "train/hurry"
_LOOK_EVERY_MS = 30_000


class TrainPlace(QTabWidget):
    def __init__(self, workbench: Workbench) -> None:
        super().__init__()
        self.setAccessibleName("Train")
        self.setDocumentMode(True)
        self._bench, self._started = workbench, False
        self.table, self.quiz, self.progress = (
            DrillTable(workbench),
            QuizPage(workbench),
            ProgressPage(workbench),
        )
        self.sources = [kind(workbench) for kind in _KINDS]
        self.drills = named(QListWidget(), "Drills")
        self.drills.addItems([source.title for source in self.sources])
        self.skip = self._switch("Skip obvious hands", _SKIP, True, "Deal only decisions that are not plain")
        self.auto_advance = self._switch(
            "Move on when right", _AUTO_ADVANCE, False, "Stop for feedback only after a miss"
        )
        self._to_add: list[Callable[[Job], Question]] = []
        self._adding = workbench.workers.lane(
            "spot for the quiz", self._added, on_fault=workbench.warn, doing="Adding to the quiz"
        )
        self._adding.failed.connect(lambda _: self._added(None))
        self._lay_out()

        names = [kind.__name__ for kind in _KINDS]
        last = str(workbench.settings.value(_LAST))
        self.drills.setCurrentRow(
            0 if self._count_due() else names.index(last if last in names else "PreflopSource")
        )
        self.drills.currentRowChanged.connect(self._start)
        self.drills.clicked.connect(self.table.take_keys)
        for source in self.sources:
            source.changed.connect(lambda source=source: self._restart(source))
        self.skip.clicked.connect(lambda: self._restart(self.source))
        self.auto_advance.clicked.connect(self._use_auto_advance)
        self.table.answered.connect(self._count_due)
        self.table.again_asked.connect(self._start)
        self.table.quiz_asked.connect(lambda deal: self.add_to_quiz(lambda _: deal))
        self.quiz.take_asked.connect(self._take_quiz)
        self.quiz.changed.connect(self._count_spots)
        self.currentChanged.connect(self._turn_page)
        clock = QTimer(self, interval=_LOOK_EVERY_MS)
        clock.timeout.connect(lambda: self._count_due() if self.isVisible() else None)
        clock.start()
        self.setFocusProxy(self.table)
        self._use_auto_advance()
        self._count_spots()

    @property
    def source(self) -> sources.DrillSource:
        return self.sources[self.drills.currentRow()]

    @property
    def undo_stack(self) -> QUndoStack | None:
        if not self.currentIndex() and isinstance(self.source, sources.GameSource):
            return self._bench.game_in_hand.undo_stack
        return self.quiz.undo_stack if self.currentWidget() is self.quiz else None

    def choose(self, kind: type[Kind]) -> Kind:
        """Turn to a drill without starting it: the caller sets it up, and that starts it."""
        source = next(each for each in self.sources if isinstance(each, kind))
        self.drills.blockSignals(True)
        self.drills.setCurrentRow(self.sources.index(source))
        self.drills.blockSignals(False)
        self.setCurrentIndex(0)
        return source

    def drill_due(self) -> None:
        self._restart(self.choose(sources.Due))

    def drill_leak(self, leak: "Leak") -> None:
        self.choose(sources.Leaks).use(leak)

    def drill_study(self) -> None:
        self.choose(sources.Trees).use_study()

    def drill_play(self, play: "StrategyProfile", line: str | None, rules: str = "") -> None:
        self.choose(sources.Trees).use(play, line, rules)

    def drill_line(self, line: str) -> None:
        """Of the game in hand, in big blinds."""
        self.choose(sources.PreflopSource).use(line)

    def add_to_quiz(self, make: Callable[[Job], Deal], *, show: bool = False) -> None:
        def work(job: Job) -> Question:
            deal = make(job)
            return deal.in_full(job) if deal.in_full else deal.question

        self._to_add.append(work)
        if not self._adding.busy:
            self._added(None)
        if show:
            self.setCurrentWidget(self.quiz)
        else:
            self.table.take_keys()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        # Whoever opened the place may be about to name a drill.
        QTimer.singleShot(0, self, lambda: self.table.take_keys() if self._started else self._start())

    def _switch(self, text: str, key: str, usual: bool, tip: str) -> QCheckBox:
        box = named(QCheckBox(text), text)
        box.setToolTip(tooltip(tip))
        box.setChecked(bool(self._bench.settings.value(key, usual, bool)))
        box.toggled.connect(lambda checked: self._bench.settings.setValue(key, checked))
        return box

    def _lay_out(self) -> None:
        side, page = QWidget(), QWidget()
        self.drills.setSpacing(TIGHT)
        self.drills.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.drills.setFixedHeight(self.drills.count() * (self.drills.sizeHintForRow(0) + 4) + 6)
        for source in self.sources:
            source.hide()
        vbox(self.drills, *self.sources, Stretch(), self.skip, self.auto_advance, on=side)
        area = scrolled_column(side)
        area.setFixedWidth(self.fontMetrics().horizontalAdvance("8" * 29))
        hbox(area, (self.table, 1), on=page, margins=0)
        for tab, title in ((page, "Drill"), (self.progress, "Progress"), (self.quiz, "Quiz")):
            self.addTab(tab, title)

    def _start(self) -> None:
        chosen, self._started = self.source, True
        for source in self.sources:
            source.setVisible(source is chosen)
        self.skip.setEnabled(chosen.skips)
        if self.isVisible():
            self._bench.undo_group.setActiveStack(self.undo_stack)  # type: ignore[arg-type]
        if not isinstance(chosen, sources.Due | sources.QuizSource):
            self._bench.settings.setValue(_LAST, type(chosen).__name__)
        try:
            make = chosen.maker(self.skip.isChecked())
        except InputError as error:
            make = _refusing(error)
        length = len(chosen.questions) if isinstance(chosen, sources.QuizSource) else 0
        self.table.start(make, chosen.when_empty, length)

    def _restart(self, source: sources.DrillSource) -> None:
        if source is self.source:
            self._start()
            self.table.take_keys()

    def _use_auto_advance(self) -> None:
        self.table.auto_advance = self.auto_advance.isChecked()
        self.table.take_keys()

    def _turn_page(self, index: int) -> None:
        self._bench.undo_group.setActiveStack(self.undo_stack)  # type: ignore[arg-type]
        if not index:
            self.table.take_keys()

    def _count_due(self) -> int:
        try:
            count, later = Progress().outlook()
        except InputError:  # It is reported where it matters: on an answer, or under Progress.
            return 0
        self.drills.item(0).setText(sources.Due.title + (f" ({count:,})" if count else ""))
        self.sources[0].caption.setText(due_words(count, later))
        return count

    def _count_spots(self) -> None:
        count = len(self.quiz.quiz.questions)
        self.setTabText(self.indexOf(self.quiz), "Quiz" + (f" ({count})" if count else ""))

    def _added(self, question: Question | None) -> None:
        if question:
            self.quiz.add(question)
        if self._to_add:
            self._adding.submit(self._to_add.pop(0))

    def _take_quiz(self, quiz: Quiz) -> None:
        source = self.choose(sources.QuizSource)
        source.questions = quiz.questions
        count = len(quiz.questions)
        source.caption.setText(f"{quiz.title or 'A quiz':.120}: {count} spot{'s' if count != 1 else ''}.")
        self._restart(source)


def _refusing(error: InputError) -> Callable[[Job], Drill]:
    def refuse(_: Job) -> Drill:
        raise error

    return refuse
