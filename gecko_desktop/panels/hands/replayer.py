"""One hand, action by action, with the buttons that review it and turn a decision into a scenario."""

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QHeaderView,
    QPushButton,
    QToolButton,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from engine.histories.frames import Frame, frames, likely_question
from engine.histories.played_hand import PlayedHand
from engine.table.betting import STREETS
from gecko_desktop.panels.hands.felt import Felt
from gecko_desktop.panels.hands.wording import Wording
from gecko_desktop.theme.icons import icon
from gecko_desktop.theme.metrics import GAP
from gecko_desktop.widgets.controls import button, named
from gecko_desktop.widgets.labels import Label, tooltip
from gecko_desktop.widgets.layouts import Gap, Stretch, hbox, vbox

_TWO_BOARDS = "A hand bet on two boards counts in your results, but is not graded or studied."
_STEP_MS = 900


class Replayer(QWidget):
    study_asked = Signal(object, int)  # The hand, and the index of the action.
    review_asked = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.hand: PlayedHand | None = None
        self._frames: list[Frame] = []
        self._viewer: int | None = None
        self._in_big_blinds = False
        self._timer = QTimer(self, interval=_STEP_MS)
        self._timer.timeout.connect(self._play_on)

        self.heading, self.question = Label(tone="muted", wrap=True), Label(bold=True, wrap=True)
        self.felt = Felt()
        self.steps = named(QTreeWidget(), "Actions")
        self.steps.setRootIsDecorated(False)
        self.steps.setHeaderLabels(["Street", "Seat", "Player", "Action"])
        self.steps.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.steps.currentItemChanged.connect(self._show)
        self.steps.itemActivated.connect(self.ask_to_study)
        self.play = QToolButton()
        self.play.setText("Play")
        self.play.setCheckable(True)
        self.play.toggled.connect(self._set_playing)
        self.all_cards = QCheckBox("Show all known cards")
        self.all_cards.toggled.connect(self._show)
        tip = "Open this decision as a scenario (Ctrl+Enter)"
        self.study = button("Study this decision", self.ask_to_study, tip)
        self.review = QPushButton("Review", default=True)
        self.review.setToolTip(tooltip("Grade every decision of this hand (Enter in the list)"))
        self.review.clicked.connect(self.ask_to_review)
        self._lay_out()
        self.show_hand(None)

    @property
    def turn(self) -> int:
        return self.steps.currentIndex().row()

    def show_hand(self, hand: PlayedHand | None, viewer: int | None = None) -> None:
        """`viewer` is the seat to see it from."""
        self.play.setChecked(False)
        self.hand, self._viewer, self._frames = hand, viewer, frames(hand) if hand else []
        self._list_steps(likely_question(self._frames, viewer))

    def use_big_blinds(self, wanted: bool) -> None:
        if wanted != self._in_big_blinds:
            self._in_big_blinds = wanted
            self._list_steps(self.turn)

    def go_to(self, turn: int) -> None:
        if item := self.steps.topLevelItem(max(0, min(turn, len(self._frames) - 1))):
            self.steps.setCurrentItem(item)

    def ask_to_study(self) -> None:
        if self.study.isEnabled():
            self.play.setChecked(False)
            self.study_asked.emit(self.hand, self.turn)

    def ask_to_review(self) -> None:
        """From the viewer's seat, if their cards are known."""
        if (hand := self.hand) and self.review.isEnabled():
            self.play.setChecked(False)
            has_cards = self._viewer is not None and hand.cards[self._viewer]
            self.review_asked.emit(hand._replace(hero=self._viewer) if has_cards else hand)

    def _lay_out(self) -> None:
        self._buttons = [
            self._button("chevron-first", "First action", "Alt+Home", -1000),
            self._button("chevron-left", "Previous action", "Alt+Left", -1),
            self.play,
            self._button("chevron-right", "Next action", "Alt+Right", 1),
            self._button("chevron-last", "Result", "Alt+End", 1000),
        ]
        for control in self._buttons:
            control.setMinimumWidth(34)
        controls = hbox(*self._buttons, Gap(GAP), self.all_cards, Stretch(), self.study, self.review)
        vbox(self.heading, (self.felt, 5), self.question, controls, (self.steps, 2), on=self, margins=0)

    def _button(self, picture: str, name: str, keys: str, step: int) -> QToolButton:
        control = named(QToolButton(), name)
        control.setIcon(icon(picture))
        control.setToolTip(tooltip(f"{name} ({keys})"))
        control.setShortcut(keys)
        control.clicked.connect(lambda: self.go_to(self.turn + step))
        return control

    def _list_steps(self, turn: int) -> None:
        self.steps.blockSignals(True)
        self.steps.clear()
        if hand := self.hand:
            words = Wording(hand, self._in_big_blinds)
            for frame in self._frames:
                if (action := frame.action) is None:
                    item = QTreeWidgetItem(["Result", "", "", words.outcome()])
                else:
                    who = hand.positions[action.seat], hand.names[action.seat]
                    item = QTreeWidgetItem([STREETS[action.street].capitalize(), *who, words.step(frame)])
                    font = self.font()
                    font.setBold(action.seat == self._viewer)
                    for column in (1, 2, 3):
                        item.setData(column, Qt.ItemDataRole.FontRole, font)
                self.steps.addTopLevelItem(item)
            self.go_to(turn)
        self.steps.blockSignals(False)
        self._show()

    def _show(self) -> None:
        hand = self.hand
        for control in (*self._buttons, self.all_cards):
            control.setEnabled(hand is not None)
        self.review.setEnabled(hand is not None and not hand.two_boards)
        if hand is None or self.turn < 0:
            self.felt.clear()
            self.heading.clear()
            self.question.clear()
            self.study.setEnabled(False)
            return
        words, frame = Wording(hand, self._in_big_blinds), self._frames[self.turn]
        # What was shown later would colour the judgement of a decision, so it stays hidden until the end.
        if self.all_cards.isChecked() or frame.action is None:
            open_seats = frozenset(range(len(hand.names)))
        else:
            open_seats = frozenset([frame.action.seat if self._viewer is None else self._viewer])
        self.felt.show_frame(words, frame, self._viewer or 0, open_seats)
        self.heading.setText(words.heading() + (f"\n{_TWO_BOARDS}" if hand.two_boards else ""))
        self.question.setText(words.question(frame))
        self.study.setEnabled(frame.is_decision and not hand.two_boards)

    def _set_playing(self, playing: bool) -> None:
        if not playing:
            self._timer.stop()
            return
        if self.turn == len(self._frames) - 1:
            self.go_to(0)
        self._timer.start()

    def _play_on(self) -> None:
        self.go_to(self.turn + 1)
        self.play.setChecked(self.turn < len(self._frames) - 1)
