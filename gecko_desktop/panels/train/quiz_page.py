"""Making a quiz from chosen spots, and opening one."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QShowEvent, QUndoStack
from PySide6.QtWidgets import QFileDialog, QListWidget, QPlainTextEdit, QProgressBar, QWidget

from engine.base.errors import InputError
from engine.base.jobs import Job
from engine.base.stored import write_record
from engine.text.drills.marks import solution
from engine.text.drills.scenes import prompt
from engine.training.question import Question
from engine.training.quiz import Quiz, keep_draft, merged, read_draft, read_quiz
from gecko_desktop.files.dialogs import ask_where_to_save
from gecko_desktop.files.opening import QUIZ_SUFFIX
from gecko_desktop.panels.hands.felt import Felt
from gecko_desktop.panels.train.pictures import show_scene
from gecko_desktop.panels.train.printing import write_pdf
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.widgets.controls import ButtonRow, TextField, button, finish_typing, named
from gecko_desktop.widgets.labels import Label
from gecko_desktop.widgets.layouts import Stretch, hbox, vbox
from gecko_desktop.widgets.undo import UndoStep

_FILTER = f"Gecko quizzes (*{QUIZ_SUFFIX})"
_HOW = (
    "To add a spot, click Add to quiz after answering it in a drill. "
    "In Review or Study, choose Study > Add this decision to a quiz."
)
_KEEP_AFTER_MS = 500


class QuizPage(QWidget):
    changed = Signal()
    take_asked = Signal(object)  # a Quiz

    def __init__(self, workbench: Workbench) -> None:
        super().__init__()
        self._bench, self.quiz, self._writable = workbench, Quiz(), True
        self.undo_stack = QUndoStack(self)
        workbench.undo_group.addStack(self.undo_stack)
        self.title, self.spots = TextField("Quiz title", "Title"), named(QListWidget(), "Spots of the quiz")
        self.spots.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.note = named(
            QPlainTextEdit(placeholderText="Your note, shown with the answer"), "Note on this spot"
        )
        self.note.setTabChangesFocus(True)
        self.felt, self.about = Felt(), Label(wrap=True, name="About this spot")
        self.felt.setMinimumSize(320, 190)
        self.rights, self._ruling = ButtonRow("Right answers"), Label("Right answers", "muted")
        self.rights.setToolTip("Click to overrule Gecko's answer")
        self.rights.clicked.connect(self._overrule)
        self._keeper = QTimer(self, singleShot=True, interval=_KEEP_AFTER_MS)
        self._keeper.timeout.connect(self._keep)
        self._reading = workbench.workers.lane("quiz", lambda use: use(), on_fault=workbench.warn)
        self._printing = workbench.workers.lane(
            "print quiz", workbench.tell, on_fault=workbench.warn, doing="Printing the quiz"
        )
        self._printing.busy_changed.connect(self._show_printing)
        self.printed = named(QProgressBar(format="Making the PDF: %p%"), "Progress of the PDF")
        self._printing.progressed.connect(lambda done: self.printed.setValue(round(100 * done)))
        self.stop = button("Stop", self._printing.cancel, "Stop making the PDF")
        self.title.entered.connect(lambda title: self._edit("Name the quiz", self.quiz.but(title=title)))
        self.spots.currentRowChanged.connect(self._show_spot)
        self.note.textChanged.connect(self._take_note)
        workbench.closing.connect(lambda: self._keep() if self._keeper.isActive() else None)
        self._lay_out()
        self._show_printing()
        try:
            self.quiz = read_draft()
        except InputError as error:
            self._writable = False  # So that it is not written over.
            workbench.warn(error)
        self._kept = self.quiz
        self._show(self.quiz)
        self._keeper.stop()

    def showEvent(self, event: QShowEvent) -> None:
        self._keeper.start()  # Another window may have changed the draft.

    def add(self, question: Question) -> None:
        try:
            self._edit("Add a spot", self.quiz.with_question(question))
        except InputError as error:
            self._bench.warn(error)
            return
        self.spots.setCurrentRow(self.spots.count() - 1)

    def open(self, path: Path, *, to_edit: bool = False) -> None:
        def use(quiz: Quiz) -> Callable[[], object]:
            return lambda: self._edit("Open a quiz", quiz) if to_edit else self.take_asked.emit(quiz)

        self._reading.submit(lambda _: use(read_quiz(path)))

    def save(self, path: Path) -> None:
        try:
            write_record(self.quiz, path)
            self._bench.tell(f"Saved {path.name}.")
        except InputError as error:
            self._bench.warn(error)

    def print_to(self, path: Path) -> None:
        quiz = self.quiz

        def work(job: Job) -> str:
            write_pdf(quiz, path, job)
            return f"Saved {path.name}."

        self._printing.submit(work)

    def _show_printing(self) -> None:
        busy = self._printing.busy
        self.printed.setValue(0)
        self.printed.setVisible(busy)
        self.stop.setVisible(busy)
        self._pdf.setVisible(not busy)

    def _lay_out(self) -> None:
        self._for_a_spot = [
            button("Move up", lambda: self._move(-1)),
            button("Move down", lambda: self._move(1)),
            button("Remove", lambda: self._move(None)),
        ]
        self._pdf = button(
            "Save as PDF…",
            lambda: self._ask_where(".pdf", "PDF (*.pdf)", self.print_to),
            "To print, with an answer page",
        )
        self._for_a_quiz = [
            button(
                "Start a new quiz",
                lambda: self._edit("Start a new quiz", Quiz()),
                "Undo brings this one back",
            ),
            button("Try it", lambda: self.take_asked.emit(self.quiz)),
            self._pdf,
            button("Save quiz…", lambda: self._ask_where(QUIZ_SUFFIX, _FILTER, self.save), primary=True),
        ]
        moves = hbox(*self._for_a_spot)
        left = vbox(self.title, (self.spots, 1), moves)
        right = vbox((self.felt, 3), self.about, hbox(self._ruling, (self.rights, 1)), (self.note, 1))
        halves = hbox((left, 2), (right, 3))
        files = hbox(
            button("Take a quiz…", lambda: self._ask_which(to_edit=False)),
            button("Edit a quiz…", lambda: self._ask_which(to_edit=True)),
            Stretch(),
            self.printed,
            self.stop,
            *self._for_a_quiz,
        )
        vbox((halves, 1), files, on=self)

    def _edit(self, label: str, quiz: Quiz, merge: object = None) -> None:
        if quiz != self.quiz:
            self.undo_stack.push(UndoStep(label, self.quiz, quiz, merge, self._show))

    def _show(self, quiz: Quiz) -> None:
        self.quiz, row = quiz, self.spots.currentRow()
        self.title.show_text(quiz.title)
        self.spots.blockSignals(True)
        self.spots.clear()
        for at, each in enumerate(quiz.questions, 1):
            board = f" on {each.scene.board}" if each.scene.board else ""
            self.spots.addItem(f"{at}. {each.scene.cards}{board}. {each.kind}")
        self.spots.setCurrentRow(min(max(row, 0), len(quiz.questions) - 1))
        self.spots.blockSignals(False)
        for widget in (*self._for_a_quiz, *self._for_a_spot, self.note):
            widget.setEnabled(bool(quiz.questions))
        self._show_spot(self.spots.currentRow())
        self._keeper.start()
        self.changed.emit()

    def _show_spot(self, row: int) -> None:
        question = self.quiz.questions[row] if row >= 0 else None
        if question:
            show_scene(self.felt, question.scene)
            own = (
                f" Gecko's was: {solution(question.ruled(question.overruled))}" if question.overruled else ""
            )
            self.about.setText(
                "\n".join([*question.scene.story, prompt(question), f"Answer: {solution(question)}{own}"])
            )
        else:
            self.felt.clear("This quiz has no spots yet.")
            self.about.setText(_HOW)
        choices = question.choices if question else ()
        self.rights.offer([each.label for each in choices], [each.label for each in choices if each.right])
        self._ruling.setVisible(bool(choices))
        if (note := question.note if question else "") != self.note.toPlainText():
            self.note.blockSignals(True)
            self.note.setPlainText(note)
            self.note.blockSignals(False)

    def _take_note(self) -> None:
        questions, row = list(self.quiz.questions), self.spots.currentRow()
        if row >= 0:
            questions[row] = questions[row].but(note=self.note.toPlainText())
            self._edit("Write a note", self.quiz.but(questions=questions), row)

    def _overrule(self, choice: int) -> None:
        questions, row = list(self.quiz.questions), self.spots.currentRow()
        rights = [right != (at == choice) for at, right in enumerate(questions[row].rights)]
        if any(rights):
            questions[row] = questions[row].ruled(rights)
            self._edit("Overrule an answer", self.quiz.but(questions=questions))
        else:
            self._bench.tell("A spot needs a right answer. Choose the new one first.")
            self._show_spot(row)

    def _move(self, step: int | None) -> None:
        questions, row = list(self.quiz.questions), self.spots.currentRow()
        moved, to = questions.pop(row), max(row + (step or 0), 0)
        questions[to:to] = [moved] if step else []
        self._edit("Move a spot" if step else "Remove a spot", self.quiz.but(questions=questions))
        self.spots.setCurrentRow(min(to, len(questions) - 1))

    def _keep(self) -> None:
        try:
            if self._writable:
                self._kept = keep_draft(self.quiz, self._kept)
                if self._kept != self.quiz:
                    self._take_in(self._kept)
        except InputError as error:
            self._bench.warn(error)

    def _take_in(self, draft: Quiz) -> None:
        """Another window's changes go into every undo step too, so that Undo takes back only this one's."""
        for at in range(self.undo_stack.count()):
            if isinstance(step := self.undo_stack.command(at), UndoStep):
                with suppress(InputError):  # That step's quiz has no room for them.
                    step.before, step.after = (merged(self.quiz, q, draft) for q in (step.before, step.after))
        chosen = [each.key for each in self.quiz.questions][self.spots.currentRow() :][:1]
        self._show(draft)
        for row, question in enumerate(draft.questions):
            if question.key in chosen:
                self.spots.setCurrentRow(row)
        self._bench.tell("The quiz now has another window's changes too.")

    def _ask_which(self, *, to_edit: bool) -> None:
        if name := QFileDialog.getOpenFileName(self, "Open a quiz", "", f"{_FILTER};;All files (*)")[0]:
            self.open(Path(name), to_edit=to_edit)

    def _ask_where(self, suffix: str, kinds: str, write: Callable[[Path], None]) -> None:
        finish_typing()
        ask_where_to_save(self, "Save the quiz", kinds, f"quiz{suffix}", write)
