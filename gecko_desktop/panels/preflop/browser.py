"""Walks a solved game: the strip, the answer in words, and the grids."""

import re
from typing import cast

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QStackedWidget, QVBoxLayout, QWidget

from engine.base.errors import InputError
from engine.cards.deck import Cards
from engine.ranges.text import parse_range
from engine.solver.preflop.game import Lock
from engine.solver.preflop.lines import extended
from engine.solver.preflop.plan import Plan, written_out
from engine.solver.preflop.routes import Routes, rescaled
from engine.solver.preflop.solution import Point
from engine.text.preflop_charts import (
    RARE,
    ev_note,
    game_title,
    headline,
    held_note,
    how_often,
    line_words,
    locks_left_out,
    so_far,
)
from gecko_desktop.panels.preflop.chart import Chart
from gecko_desktop.panels.preflop.comparison import Comparison
from gecko_desktop.panels.preflop.editors import Edit
from gecko_desktop.panels.preflop.ending import Ending
from gecko_desktop.panels.preflop.solving import Solving
from gecko_desktop.panels.preflop.strip import PreflopStrip
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.theme.metrics import GAP, LEAD, SNUG, TIGHT
from gecko_desktop.theme.theme import theme
from gecko_desktop.widgets.controls import TextField
from gecko_desktop.widgets.labels import Label, enlarged, tooltip
from gecko_desktop.widgets.layouts import hbox, set_visible, vbox

_KEYS = "Keys: F, C, R and A, or 1 to 9, take an action. Backspace steps back, and + comes to this field."
_LETTERS = {"f": "fold", "c": "call", "r": "raise", "a": "all-in"}


class Browser(QWidget):
    moved = Signal()

    def __init__(self, workbench: Workbench, solving: Solving, edit: Edit, plan: Plan) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self._bench, self._solving, self._edit, self.plan = workbench, solving, edit, plan
        self.point: Point | None = None
        self.flop = Cards()  # It outlasts the line too.
        # The lines outlast edits, which may change the sizes and the blinds.
        self._line, self._furthest, self._big_blind = "", "", 1.0
        self.strip, self.chart, self.ending = PreflopStrip(), Chart(workbench), Ending(workbench)
        self.comparison = Comparison(workbench, self.chart)
        self.headline = enlarged(Label(bold=True, wrap=True, name="Best play before the flop"), LEAD)
        self.note = Label(tone="muted", wrap=True, name="How often this line comes")
        self.worth = Label(tone="accent", wrap=True, name="Worth of the reads")
        self.title = Label(bold=True, shrinks=True)
        self.typed = TextField("Add an action or a line", "Add: 3.5, 3x, or CO limp, BTN raise 4", self._type)
        self.typed.setToolTip(
            tooltip(f"Any action here, or a whole line, with sizes in big blinds.\n{_KEYS}")
        )
        self.typed.setFixedWidth(self.fontMetrics().horizontalAdvance(self.typed.placeholderText()) + 16)
        self._decision, self._left, self._right, self.views = (
            QWidget(),
            QWidget(),
            QWidget(),
            QStackedWidget(),
        )
        vbox(self.title, (self.chart.grid, 1), on=self._left, margins=0, spacing=SNUG)
        vbox((self.chart.table, 1), on=self._right, margins=0, spacing=SNUG)
        self._sides = hbox((self._left, 11), (self._right, 9), (self.comparison, 11), spacing=GAP)
        vbox(self.comparison.words, (self._sides, 1), self.chart, on=self._decision, margins=0, spacing=SNUG)
        for view in (QWidget(), self._decision, self.ending):
            self.views.addWidget(view)
        under = hbox((self.note, 1), self.typed)
        vbox(self.strip, self.headline, under, self.worth, (self.views, 1), on=self, margins=0, spacing=TIGHT)
        self.worth.hide()
        self.strip.line_chosen.connect(self._take)
        self.strip.flop_chosen.connect(self._deal)
        self.ending.flop_chosen.connect(self.deal)
        self.chart.lock_asked.connect(self._lock)
        solving.changed.connect(self.refresh)
        theme().changed.connect(self.refresh)

    def go(self, line: str, big_blind: float) -> None:
        """Stepping back forgets nothing of the line."""
        furthest = rescaled(self._furthest, big_blind / self._big_blind)
        if line and not f"{furthest}, ".startswith(f"{line}, "):
            furthest = line
        self._line, self._furthest, self._big_blind = line, furthest, big_blind
        self.refresh()

    def deal(self, flop: Cards) -> None:
        self.flop = flop
        self.refresh()

    def step_back(self) -> None:
        if self.point:
            self._take(self.point.line.rpartition(", ")[0])

    def start_again(self) -> None:
        self._line = self._furthest = ""

    def refresh(self) -> None:
        solving = self._solving
        if not (solution := solving.solution):
            return
        game, routes = solution.game, Routes(solution.game, solution.tree)
        stops, further = (routes.follow(line, self._big_blind)[0] for line in (self._line, self._furthest))
        if stops[-1].line not in [stop.line for stop in further]:
            further = stops
        self.point = point = solution.at_node(stops[-1].node)
        self.strip.show_stops(routes, further, stops[-1], self.flop)
        words = headline(point, game) if solving.done else so_far(headline(point, game), stale=solving.stale)
        self.headline.set_toned(words, "plain" if solving.done else "muted")
        left_out = locks_left_out(0 if solving.stale else len(self.plan.game.locks) - len(game.locks))
        rare = RARE if point.rough and (solution.settled or point.chance < 0.01) else ""
        cautions = list(filter(None, [rare, left_out, held_note(point, game)]))
        notes = [*cautions, how_often(point), ev_note(solution) if point.choices else ""]
        self.note.set_toned(" ".join(filter(None, notes)), "warning" if cautions else "muted")
        self.comparison.show_beside((point, solution) if point.choices else None)
        if point.choices:
            self._lay_out_for(bool(self.comparison.solving.game))
            self.title.set_with_tip(game_title(game))
            locks = routes.locks(self.plan.game)
            self.chart.show_point(point, solution, {line: lock.hands for line, lock in locks.items()})
        else:
            self.ending.show_point(point)
        self.views.setCurrentWidget(self._decision if point.choices else self.ending)
        for grid in (self.chart.grid, *(each.grid for each in self.ending.ranges)):
            grid.set_dimmed(solving.stale)
        for widget in (self.chart.table, self.chart.grid.totals):
            widget.setEnabled(not solving.stale)
        self.moved.emit()
        if point.rough:
            solving.refine(point.line)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        choices, key = self.point.choices if self.point else (), event.text().lower()
        wanted = [
            each
            for at, each in enumerate(choices, 1)
            if key == str(at) or each.name.split()[0] == _LETTERS.get(key)
        ]
        if wanted:
            self._take(wanted[0].line)
        elif key == "c" and self.point and self.point.actor:
            self._take(extended(self.point.line, self.point.actor, "call"))
        elif event.key() == Qt.Key.Key_Backspace:
            self.step_back()
        elif key == "+":
            self.typed.setFocus()
        else:
            super().keyPressEvent(event)

    def _deal(self, flop: Cards, line: str) -> None:
        self.flop = flop
        self._take(line)

    def _lay_out_for(self, comparing: bool) -> None:
        """The totals stand over the table, or over the grid when there are two."""
        set_visible(comparing, self.title, self.comparison, self.comparison.words)
        self._right.setVisible(not comparing)
        side, totals = self._left if comparing else self._right, self.chart.grid.totals
        if totals.parent() is not side:
            cast(QVBoxLayout, side.layout()).insertWidget(int(comparing), totals)

    def _take(self, line: str) -> None:
        """A line in the chips of the solution that is shown."""
        if solution := self._solving.solution:
            try:
                self._visit(line, solution.game.big_blind)
            except InputError as error:
                self._bench.warn(error)
            if self.isVisible() and not self.chart.grid.hasFocus():
                self.setFocus()

    def _visit(self, line: str, big_blind: float) -> None:
        """A line that the game lacks is added to it."""
        game, solution = self.plan.game, self._solving.solution
        stop = Routes(solution.game, solution.tree).follow(line, big_blind)[0][-1] if solution else None
        if not (solution and stop) or stop.line != rescaled(line, solution.game.big_blind / big_blind):
            plan = self.plan.with_line(rescaled(line, game.big_blind / big_blind))
            self._edit(f"Add {line_words(plan.game.lines[-1], game)}", plan, None)
        self.go(line, big_blind)

    def _type(self, text: str) -> None:
        game, text = self.plan.game, re.sub(r"(?i)(?<=\d) ?bb\b", "", text.strip())
        point, solution = self.point, self._solving.solution
        if text and text.split()[0].upper() not in game.names and solution and point and point.actor:
            action = f"raise {text}" if text[0].isdigit() else text
            before = rescaled(point.line, game.big_blind / solution.game.big_blind)
            text = extended(before, point.actor, rescaled(action, game.big_blind))
        else:
            text = rescaled(text, game.big_blind)
        try:
            self._visit(written_out(game, text), game.big_blind)
        except InputError as error:
            self._bench.warn(error)
        else:
            self.typed.show_text("")
            self.setFocus()

    def _lock(self, line: str, hands: str | None) -> None:
        solution = self._solving.solution
        assert solution
        game, old = self.plan.game, Routes(solution.game, solution.tree).locks(self.plan.game).get(line)
        locks, words = [lock for lock in game.locks if lock != old], line_words(line, solution.game)
        try:
            if hands is not None:
                parse_range(hands)
                locks.append(Lock(line=rescaled(line, game.big_blind / solution.game.big_blind), hands=hands))
            self._edit(
                f"{'Unlock' if hands is None else 'Lock'} {words}", self.plan.with_game(locks=locks), None
            )
        except InputError as error:
            self._bench.warn(error.within(words))
