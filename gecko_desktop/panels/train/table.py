"""The drill itself: a question on the drawn table, a key for each action, and the feedback beside it."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QRegularExpression, Qt, Signal
from PySide6.QtGui import QKeyEvent, QRegularExpressionValidator
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QPushButton, QSizePolicy, QWidget

from engine.base.errors import InputError
from engine.base.jobs import Job
from engine.scenario.file import scenario_from_text
from engine.text.drills.marks import frequency_words, miss_words, score_words, verdict
from engine.text.drills.scenes import prompt
from engine.text.lines import opening
from engine.training.marking import Answer, Marked, Tally, mark
from engine.training.progress import Progress
from engine.training.question import Deal, Question, Reply
from gecko_desktop.panels.hands.felt import Felt
from gecko_desktop.panels.train.feedback import Feedback
from gecko_desktop.panels.train.pictures import show_scene
from gecko_desktop.panels.train.supply import Maker, Supply
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.theme.metrics import GAP, LEAD, PAGE, WIDE
from gecko_desktop.theme.theme import theme
from gecko_desktop.widgets.controls import button, named
from gecko_desktop.widgets.labels import Label, enlarged, menu_text
from gecko_desktop.widgets.layouts import hbox, vbox

_KEYS = "F folds, C checks or calls, and R or a number bets.\nSpace deals the next hand."
_MOST_MISSES = 10
_WAIT = "Getting ready…"
_ALSO = {"X": "C", "K": "C", "R": "1", "B": "1"}
_NEXT_KEYS = (Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_Enter)


def keys_for(choices: Sequence[Reply]) -> list[str]:
    """A key means the same in every spot: F, C, and the sizes from 1 up, or R where there is one."""
    keys: list[str] = []
    for choice in choices:
        letter = {"fold": "F", "check": "C", "call": "C"}.get(choice.do)
        keys.append(letter if letter and letter not in keys else str(1 + sum(map(str.isdigit, keys))))
    return keys if "2" in keys else [key.replace("1", "R") for key in keys]


class DrillTable(QWidget):
    answered = Signal()
    again_asked = Signal()
    quiz_asked = Signal(object)  # the Deal

    def __init__(self, workbench: Workbench) -> None:
        super().__init__()
        self._bench, self.progress, self.supply = workbench, Progress(), Supply(workbench)
        self.tally, self.auto_advance = Tally(), False  # If so, a right answer deals the next hand.
        self.deal: Deal | None = None
        self.given: tuple[Answer, Marked] | None = None
        self._moving_on, self._at_the_end, self._last_mark = False, "", ""
        self._length = 0  # of a quiz
        self._full: Question | None = None
        self._to_complete: list[Callable[[Job], Callable[[], None]]] = []
        self._completing = workbench.workers.lane("drill in full", self._completed)
        self._completing.failed.connect(lambda _: self._completed(lambda: None))  # It stays without a study.
        self._opening = workbench.workers.lane(
            "drill to study", workbench.open_scenario, doing="Opening in Study"
        )
        self._opening.failed.connect(workbench.warn)

        self.felt, self.feedback = Felt(large_cards=True), Feedback()
        self.felt.setMinimumSize(400, 240)
        self.story = Label(wrap=True, name="The hand so far")
        self.story.setAlignment(Qt.AlignmentFlag.AlignBottom)
        self.story.setMinimumHeight(4 * self.fontMetrics().lineSpacing() + 4)  # The table stays put.
        self.prompt = named(enlarged(Label(bold=True, wrap=True), LEAD), "Question")
        self.score = Label(wrap=True, name="This session")
        self.score.setMinimumHeight(2 * self.fontMetrics().lineSpacing())
        self.buttons: list[QPushButton] = []
        self.estimate = named(QLineEdit(placeholderText="Type a percentage, such as 35"), "Estimate")
        self.estimate.setValidator(QRegularExpressionValidator(QRegularExpression(r"\d{1,2}")))
        self.estimate.textEdited.connect(lambda text: self._confirm() if len(text) == 2 else None)
        self.go = button("Next hand", self._confirm, primary=True)
        self.study = button("Open in Study", self._study, "S does the same")
        self.to_quiz = button("Add to quiz", self._add_to_quiz, "Q does the same")
        self.forget = button("Do not ask again", self._forget, "Take this hand off the schedule")
        self.feedback.painting_done.connect(self._confirm)
        self.supply.changed.connect(self._advance)
        theme().changed.connect(self._show)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._lay_out()

    @property
    def question(self) -> Question | None:
        return self._full or (self.deal.question if self.deal else None)

    def start(self, make: Maker, at_the_end: str = "", length: int = 0) -> None:
        self._length = length
        self.tally, self.deal, self.given, self._full = Tally(), None, None, None
        self._moving_on, self._at_the_end, self._last_mark = True, at_the_end, ""
        self.supply.start(make)
        self._show()

    def answer(self, answer: Answer) -> None:
        if not (deal := self.deal) or self.given:
            return
        earned = mark(deal.question, answer)
        self.given = answer, earned
        self.tally.add(deal.question, answer, earned)
        if isinstance(answer, int):
            self.supply.choose(answer)
        try:
            number = self.progress.record(deal.question, earned)
            if deal.in_full and not earned.right:
                self._complete(deal, answer, number)
        except InputError as error:
            self._bench.warn(error)
        self._moving_on = self.auto_advance and earned.right and deal.question.form == "act"
        self._last_mark = verdict(deal.question, answer) if self._moving_on else ""
        self.answered.emit()
        self._advance()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        typed, question = event.text().upper(), self.question
        if event.isAutoRepeat():  # A held key must not answer hands unseen.
            return
        if event.key() in _NEXT_KEYS:
            self._confirm()
        elif self.given and typed in ("S", "Q"):
            (self.study if typed == "S" else self.to_quiz).click()
        elif question and not self.given and typed:
            keys = [_ALSO.get(key, key) for key in keys_for(question.choices)]
            if (key := _ALSO.get(typed, typed)) in keys:
                self.answer(keys.index(key))
        else:
            super().keyPressEvent(event)

    def take_keys(self) -> None:
        form = self.question.form if self.question and not self.given else "act"
        if self.isVisible():
            {"estimate": self.estimate, "paint": self.feedback.canvas}.get(form, self).setFocus()

    def _lay_out(self) -> None:
        tools, self._actions = QHBoxLayout(), QHBoxLayout()
        strip = QWidget()
        strip.setLayout(self._actions)
        strip.setFixedHeight(3 * self.fontMetrics().lineSpacing() + 8)
        self._actions.setContentsMargins(0, 0, 0, 0)
        for widget in (self.estimate, self.go):
            widget.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
            self._actions.addWidget(widget, 1)
        left = vbox((self.felt, 1), self.story, self.prompt, strip, self.score)
        for push in (self.study, self.to_quiz, self.forget):
            push.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            tools.addWidget(push)
        right = vbox((self.feedback, 1), tools)
        row = hbox(on=self, margins=PAGE, spacing=WIDE)
        for column, share in ((left, 11), (right, 9)):
            column.setSpacing(GAP)
            half = QWidget()
            half.setLayout(column)
            column.setContentsMargins(0, 0, 0, 0)
            half.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
            row.addWidget(half, share)

    @property
    def _continuation(self) -> Deal | str | None:
        """What follows the answer: the hand's next question, its end, or None while that is worked out."""
        if not (self.deal and self.deal.then and self.given) or self.supply.fault:
            return ""
        return self.supply.continuations.get(int(self.given[0]))

    @property
    def _over(self) -> bool:
        ended = self.supply.ended and (self.tally.answers or self._at_the_end)
        return not self.deal and bool(ended or self.supply.fault)

    def _confirm(self) -> None:
        question = self.question
        if self.given:
            self._moving_on = True
            self._advance()
        elif self._over:
            self.again_asked.emit()
        elif question and question.form == "estimate" and self.estimate.text():
            self.answer(int(self.estimate.text()) / 100)
        elif question and question.form == "paint" and self.feedback.painted.any():
            self.answer(self.feedback.painted)

    def _advance(self) -> None:
        if self._moving_on and (continuation := self._continuation) is not None:
            if isinstance(continuation, Deal):
                self.supply.follow(continuation)
            self.deal = continuation if isinstance(continuation, Deal) else self.supply.take()
            self.given, self._full, self._moving_on = None, None, self.deal is None
            self.estimate.clear()
            if self.deal and self.deal.question.form == "paint":
                self.feedback.offer_painting(self.deal.question)
            self._show()
        elif self.given:
            self._show()

    def _show(self) -> None:
        question, given, continuation = self.question, self.given, self._continuation
        focus = self.window().focusWidget()
        mine = focus is None or focus is self or self.isAncestorOf(focus)
        place = (
            f"Spot {self.tally.answers + (not given)} of {self._length}." if self._length and question else ""
        )
        self.score.setText(f"{place} {score_words(self.tally)} {frequency_words(self.tally)}".strip())
        self._show_buttons(question.choices if question and not given else ())
        self.estimate.setVisible(bool(question and question.form == "estimate" and not given))
        self.go.setVisible(bool(given or self._over or (question and question.form != "act")))
        for push in (self.study, self.to_quiz, self.forget):
            push.setVisible(bool(given))
        if not question:
            self._show_no_question()
        else:
            show_scene(self.felt, question.scene)
            self.story.setText("\n".join(question.scene.story))
            self.prompt.setText(
                continuation if continuation and isinstance(continuation, str) else prompt(question)
            )
            self.prompt.set_tone("muted" if given else "plain")
            goes_on = "Next hand" if isinstance(continuation, str) else "Play on"
            self.go.setText(f"{goes_on}  (Space)" if given else "Answer  (Enter)")
            if given:
                self.feedback.show_answer(question, *given)
                self.study.setEnabled(bool(question.study or (self.deal and self.deal.in_full)))
                self.forget.setVisible(not given[1].right or bool(self.deal and not self.deal.in_full))
            elif question.form != "paint":
                how = _KEYS if question.form == "act" else "Two digits answer at once."
                self.feedback.wait(f"{self._last_mark}\n\n{how}".strip())
        if mine:
            self.take_keys()

    def _show_no_question(self) -> None:
        supply = self.supply
        words = "Dealing…" if self._bench.results.warm else "Dealing… The first time can take a while."
        if supply.fault:
            words = f"{opening(str(supply.fault)).rstrip('.')}."
        elif supply.ended:
            words = (
                f"That is all: {score_words(self.tally)}" if self.tally.answers else self._at_the_end or _WAIT
            )
        elif supply.progress:
            words = f"Getting ready… {supply.progress:.0%}"
        self.felt.clear("")
        self.story.clear()
        self.prompt.setText(words)
        self.prompt.set_tone("warning" if supply.fault else "plain")
        misses = [miss_words(*miss) for miss in self.tally.misses[:_MOST_MISSES]] if supply.ended else []
        self.feedback.wait("\n\n".join(["You missed:", *misses]) if misses else "")
        self.go.setText("Start again")

    def _show_buttons(self, choices: Sequence[Reply]) -> None:
        for at in range(len(self.buttons), len(choices)):
            self.buttons.append(push := QPushButton())
            push.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            push.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
            push.clicked.connect(partial(self._click, at))
            self._actions.insertWidget(at, push, 1)
        for at, push in enumerate(self.buttons):
            push.setVisible(at < len(choices))
        for push, choice, key in zip(self.buttons, choices, keys_for(choices), strict=False):
            push.setText(f"{menu_text(choice.label)}\n{key}")
            push.setAccessibleName(choice.label)

    def _click(self, choice: int, checked: bool = False) -> None:
        self.setFocus()
        self.answer(choice)

    def _complete(self, deal: Deal, answer: Answer, number: int) -> None:
        """A missed question comes back, so it is stored whole."""
        tally = self.tally

        def work(job: Job) -> Callable[[], None]:
            assert deal.in_full
            full = deal.in_full(job)
            earned = mark(full, answer)
            self.progress.complete(number, full, earned)
            return partial(show, full, earned)

        def show(full: Question, earned: Marked) -> None:
            if mark(deal.question, answer).loss is None:
                tally.add_loss(full, earned)
            if deal is self.deal:
                self._full, self.given = full, (answer, earned)
                self._show()

        self._to_complete.append(work)
        if not self._completing.busy:
            self._completed(lambda: None)

    def _completed(self, show: Callable[[], None]) -> None:
        show()
        if self._to_complete:
            self._completing.submit(self._to_complete.pop(0))

    def _study(self) -> None:
        if (deal := self.deal) and (question := self.question):
            in_full = deal.in_full if not question.study else None
            self._opening.submit(
                lambda job: scenario_from_text((in_full(job) if in_full else question).study)
            )

    def _add_to_quiz(self) -> None:
        if self.deal:  # The next one may be on its way.
            self.quiz_asked.emit(self.deal)

    def _forget(self) -> None:
        try:
            if self.question:
                self.progress.forget(self.question)
        except InputError as error:
            self._bench.warn(error)
        self.answered.emit()
        self.setFocus()
        self._confirm()
