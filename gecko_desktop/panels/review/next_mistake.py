"""The buttons that step from mistake to mistake: in the hand, and on through the list that it came from."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from gecko_desktop.panels.review.population import chosen_grading
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.widgets.controls import button
from gecko_desktop.widgets.labels import Label
from gecko_desktop.widgets.layouts import hbox

if TYPE_CHECKING:
    from engine.tracker.mistakes import HandsToReview, Mistake


class NextMistake(QWidget):
    turn_asked = Signal(int)
    hand_asked = Signal(object, int)  # And the turn.

    def __init__(self, workbench: Workbench) -> None:
        super().__init__()
        self._bench, self._row, self._turn = workbench, 0, -1
        self._hands: HandsToReview | None = None
        self._wrong: Sequence[int] = ()  # The turns of the mistakes in the hand that is shown.
        self._seen: set[tuple[int, int]] = set()
        self._trail: list[Mistake] = []
        self._lane = workbench.workers.lane("next mistake", self._arrive, on_fault=workbench.warn)
        self._lane.busy_changed.connect(self._show)
        self._lane.progressed.connect(self._show)
        self.status = Label(tone="muted", shrinks=True, name="Place in the list")
        self.back = button("Back", self._go_back, "To the mistake before (Alt+B)")
        self.next = button("Next mistake", self.go_on, "In this hand, and then in the next ones (Alt+N)")
        self.stop = button("Stop", self._lane.cancel, "The grades made so far are kept")
        self.back.setShortcut("Alt+B")
        self.next.setShortcut("Alt+N")
        hbox((self.status, 1), self.stop, self.back, self.next, on=self, margins=0)
        self._show()

    def follow(self, hands: "HandsToReview | None", row: int = 0) -> None:
        """The hand that is shown is this row of a list, or of none."""
        self._lane.cancel()
        self._hands, self._row, self._seen, self._trail, self._wrong = hands, row, set(), [], ()
        self._show()

    def note(self, wrong: Sequence[int], turn: int) -> None:
        """Of the hand that is shown: its mistakes' turns, and the one that is selected."""
        self._wrong, self._turn = wrong, turn
        if turn in wrong and not self._lane.busy:
            self._seen.add((self._row, turn))
        self._show()

    def go_on(self) -> None:
        if hands := self._hands:
            hands.books.graded_by = chosen_grading(self._bench)
            self._lane.submit(partial(hands.next_mistake, self._row, frozenset(self._seen)))
        else:
            self.turn_asked.emit(min(self._wrong, key=lambda turn: (turn <= self._turn, turn)))

    def _arrive(self, found: "Mistake | None") -> None:
        if found:
            self._trail.append(found)
            self._open(found)
        else:
            self._bench.tell("There is no other mistake from here to the end of the list.")

    def _go_back(self) -> None:
        self._lane.cancel()
        left = self._trail.pop()
        self._seen.discard((left.row, left.turn))
        self._open(self._trail[-1])

    def _open(self, mistake: "Mistake") -> None:
        self._row, self._wrong = mistake.row, ()
        self._seen.add((mistake.row, mistake.turn))
        self.hand_asked.emit(mistake.hand, mistake.turn)

    def _show(self) -> None:
        hands, busy = self._hands, self._lane.busy
        self.next.setEnabled(bool(hands) or any(turn != self._turn for turn in self._wrong))
        self.stop.setVisible(busy)
        self.back.setVisible(len(self._trail) > 1)
        count = len(hands.ids) if hands else 0
        row = max(self._row, round((self._lane.progress or 0) * count) * busy)
        self.status.setText(f"{'Grading hand' if busy else 'Hand'} {row + 1:,} of {count:,}" if hands else "")
