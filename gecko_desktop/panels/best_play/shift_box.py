"""Locking the selected decision, and shifting it some points away from best play."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QSlider, QWidget

from engine.analysis.reads.deviation import Deviation
from engine.cards.deck import cards_text
from engine.scenario.game import Game
from engine.text.formats import number, percent
from engine.text.lines import action_words, line_words
from gecko_desktop.panels.best_play.locking import Locking, decision_of
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.widgets.controls import Choice, button, named
from gecko_desktop.widgets.labels import Label, tooltip
from gecko_desktop.widgets.layouts import Stretch, hbox, vbox

_MOST_POINTS = 50


class ShiftBox(QWidget):
    def __init__(self, workbench: Workbench, locking: Locking) -> None:
        super().__init__()
        self._document, self._locking = workbench.document, locking
        self._deviation: Deviation | None = None
        self._gesture = 0
        tip = "Once the others adjust to a lock, other hands come here than in best play."
        self._title, self.state = Label(bold=True, wrap=True), Label(wrap=True, tip=tip)
        self._action = Choice("Action to shift", on_choice=self._document.select_line)
        self.slider = named(QSlider(Qt.Orientation.Horizontal), "Points more often than best play")
        self.slider.setRange(-_MOST_POINTS, _MOST_POINTS)
        self.slider.setPageStep(5)
        self.slider.setTickPosition(QSlider.TickPosition.TicksBelow)
        self.slider.setTickInterval(10)
        self.slider.setToolTip(tooltip("Take the action more or less often. The closest hands change first."))
        self.slider.valueChanged.connect(self._shift)
        self.slider.sliderPressed.connect(self._begin)
        tip = "Locking writes the decision out as hands, which you can then paint."
        self._lock = button("Lock or unlock", locking.toggle, tip)

        scale = hbox(Label("too seldom", "muted"), Stretch(), Label("too often", "muted"))
        row = hbox((self._action, 1), self._lock)
        vbox(self._title, self.state, Stretch(), self.slider, scale, row, on=self, margins=0)

    def show_decision(self, game: Game, line: str) -> str | None:
        """Returns the line of the action that the slider moves."""
        node, scenario = decision_of(game, line), game.scenario
        self.setEnabled(node is not None)
        self._lock.setText("Unlock" if node and node.spec.chooses_by == "hands" else "Lock")
        if not node:
            self._deviation = None
            self._title.setText("Lock a decision")
            self.state.setText("Select an action in the tree.")
            return None
        line = line or node.children[0].line
        where = f"after {line_words(game, node.line)}" if node.line else "at the start"
        self._title.setText(f"{scenario.names[node.table.seat]} {where}")
        actions = [(action_words(child, scenario), child.line) for child in node.children]
        self._action.show_options(actions, line)
        if not self._deviation or self._deviation.line != line:
            self._deviation = None
            self.slider.setEnabled(False)
            self.state.setText("Finding best play here…")
        return line

    def show_deviation(self, deviation: Deviation) -> None:
        self._deviation, move = deviation, deviation.best.node.children[deviation.action].move
        points = 100 * (deviation.frequency - deviation.best_frequency)
        self.slider.setEnabled(True)
        if not self.slider.isSliderDown() and not self._locking.busy:
            with QSignalBlocker(self.slider):
                self.slider.setValue(round(points))
        now = deviation.frequency if deviation.in_tree is None else deviation.in_tree
        does = f"{move.do.capitalize()}s {percent(now)}"
        if deviation.cards:
            does += f" on {cards_text(deviation.cards)}"
        if percent(now) != percent(deviation.frequency):
            ranges = "whole ranges" if deviation.freed.hand else "ranges"
            does += f" in the tree. With best play's {ranges} that is {percent(deviation.frequency)}"
        lean = f"{number(abs(points), 0)} points too {'often' if points > 0 else 'seldom'}"
        self.state.setText(
            f"{does}: {lean}. Best play is {percent(deviation.best_frequency)}."
            if abs(points) >= 0.5
            else f"{does}, as often as best play does."
        )

    def forget(self) -> None:
        self._deviation = None
        self.state.clear()

    def _begin(self) -> None:
        self._gesture += 1

    def _shift(self, points: int) -> None:
        if deviation := self._deviation:
            merge = ("shift", deviation.line, deviation.cards, self._gesture)
            self._locking.write(f"Shift {deviation.line}", lambda _: deviation.shifted(points / 100), merge)
