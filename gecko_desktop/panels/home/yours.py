"""Home's column about the player: the last session, the costliest decisions and the drills that are due."""

from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from engine.base.folders import user_data
from engine.cards.deck import cards_text
from engine.table.betting import BOARD_SIZES, STREETS
from gecko_desktop.panels.home.cards import Card, Run, Shortlist
from gecko_desktop.panels.results.install import RESULTS, results_place
from gecko_desktop.panels.train.install import train_place
from gecko_desktop.shell.places import REVIEW
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.theme.metrics import DISPLAY, SNUG, WIDE
from gecko_desktop.theme.theme import colours
from gecko_desktop.widgets.controls import button, named
from gecko_desktop.widgets.labels import Label, enlarged
from gecko_desktop.widgets.layouts import Stretch, hbox, set_visible, vbox

if TYPE_CHECKING:
    from engine.tracker.lately import Costly, Lately
    from gecko_desktop.panels.review.place import ReviewPlace

_NEEDED = "engine.tracker.lately", "engine.text.results", "engine.text.pools"


class Sparkline(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.values: list[float] = []
        self.setMinimumHeight(60)

    def paintEvent(self, event: QPaintEvent) -> None:
        if len(values := self.values) < 2:
            return
        tokens, top = colours(), max(values)
        across, down = self.width() / (len(values) - 1), (self.height() - 2 * SNUG) / (top - min(values) or 1)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(0, SNUG + top * down)
            painter.setPen(tokens.border)
            painter.drawLine(0, 0, self.width(), 0)
            painter.setPen(QPen(tokens.loss if values[-1] < 0 else tokens.gain, 2))
            painter.drawPolyline([QPointF(at * across, -value * down) for at, value in enumerate(values)])


class Yours(QWidget):
    """Hidden until there is something to say."""

    def __init__(self, workbench: Workbench) -> None:
        super().__init__()
        self._bench, self._lately, self.due = workbench, cast("Lately | None", None), 0
        self._loading = workbench.workers.lane("load the tracker", self._read)
        self._reading = workbench.workers.lane("lately", self._show_lately)
        self._counting = workbench.workers.lane("what is due", self._show_due)
        self.won = enlarged(Label(bold=True, name="Won in the last session"), DISPLAY)
        self.when, self.graph = Label(tone="muted", wrap=True), named(Sparkline(), "Last session's graph")
        self.costliest, self.drills = Shortlist("Costliest decisions"), Label(wrap=True, name="Drills due")
        self._grade = button("Grade my hands", self._grade_hands, primary=True)
        self._drill = button("Drill them", self.drill, primary=True)
        figure = hbox(self.won, Stretch(), button("Its hands", self._show_hands))
        self._session = Card("Your last session", figure, self.when, (self.graph, 1))
        self._mistakes = Card("Your costliest recent decisions", (self.costliest, 1), self._grade)
        self._due = Card("Due", hbox((self.drills, 1), self._drill))
        vbox((self._session, 1), (self._mistakes, 1), self._due, Stretch(), on=self, margins=0, spacing=WIDE)
        set_visible(False, self._session, self._mistakes, self._due, self)

    def look(self) -> None:
        if user_data("training.sqlite").exists():
            self._counting.submit(_due)
        if user_data("hands.sqlite").exists():  # Importing the tracker would hold up the window.
            self._loading.submit(lambda _: [import_module(name) for name in _NEEDED])

    def _read(self, _: object) -> None:
        from engine.tracker.lately import lately
        from gecko_desktop.panels.review.population import chosen_grading

        self._bench.books.graded_by = chosen_grading(self._bench)
        self._reading.submit(partial(lately, self._bench.books))

    def drill(self) -> None:
        place = train_place(self._bench)
        if self.due:
            place.drill_due()

    def _show_lately(self, found: "Lately | None") -> None:
        from engine.text.results import last_session

        self._lately = found
        set_visible(bool(found), self._session, self._mistakes)
        self.setVisible(bool(found or self.drills.text()))
        if not found:
            return
        won, when = last_session(found.game, found.session)
        self.won.set_toned(won, "error" if found.session.net < 0 else "plain")
        self.when.setText(when)
        self.graph.values = found.graph.tolist()
        self.graph.update()
        ungraded = found.costliest is None
        none = (
            "Your latest hands are not graded yet." if ungraded else "No mistake in your latest graded hands."
        )
        self.costliest.offer([self._line(each) for each in found.costliest or ()], none)
        self._grade.setVisible(ungraded)

    def _line(self, costly: "Costly") -> tuple[str, str, Run]:
        hand, action = costly.hand, costly.hand.actions[costly.turn]
        held, board = (
            cards_text(hand.cards[action.seat]).replace(" ", ""),
            hand.board[: BOARD_SIZES[action.street]],
        )
        text = f"−{costly.loss:.1f} bb   {STREETS[action.street].capitalize()} {action.do}"
        text += f", {hand.positions[action.seat]} {held}" + (f" on {cards_text(board)}" if board else "")
        return text, f"{text}\n{hand.local_time[:16]}", partial(self._review, costly)

    def _review(self, costly: "Costly") -> None:
        cast("ReviewPlace", self._bench.show_place(REVIEW)).show_hand(costly.hand, costly.turn)

    def _show_due(self, due: tuple[int, str]) -> None:
        self.due, words = due
        self.drills.setText(words)
        self._drill.setVisible(bool(self.due))
        self._due.setVisible(bool(words))
        self.setVisible(bool(words or self._lately))

    def _show_hands(self) -> None:
        from engine.tracker.filters import Filter

        assert self._lately
        self._bench.show_place(RESULTS)
        wanted = Filter(game=self._lately.game).but(**dict(self._lately.session.where))
        results_place(self._bench).show_hands_of(wanted)

    def _grade_hands(self) -> None:
        self._bench.show_place(RESULTS)
        place = results_place(self._bench)
        place.tabs.setCurrentWidget(place.leaks)
        place.grader.start()


def _due(_: object) -> tuple[int, str]:
    from engine.text.drills.progress import due_words
    from engine.training.progress import Progress

    count, later = Progress().outlook()
    return count, due_words(count, later) if count or later else ""
