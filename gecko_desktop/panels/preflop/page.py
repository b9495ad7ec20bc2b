"""Solve's page for play before the flop: the game on the left, and its solution on the right."""

from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtCore import QTimer
from PySide6.QtGui import QShowEvent, QUndoStack
from PySide6.QtWidgets import QApplication, QProgressBar, QTabWidget, QWidget

from engine.base.jobs import Job
from engine.cards.combos import CELL_OF, cell_combos
from engine.scenario.model import Scenario
from engine.scenario.settings.gate import DEFAULT_POPULATION
from engine.solver.preflop.game import PreflopGame
from engine.solver.preflop.plan import Plan, usual_plans
from engine.solver.preflop.routes import rescaled
from engine.solver.preflop.solution import Solution
from engine.solver.preflop.solved import solution_of
from engine.solver.preflop.solver import ReadWorth, worth_of_reads
from engine.solver.real_hands import RealPlace
from engine.text.preflop import basis
from engine.text.preflop_charts import LINES_LOST, PREPARING, game_title, rough_basis, standing, worth_words
from engine.text.shoves import BOUNTIES_LEFT_OUT
from gecko_desktop.files import dialogs
from gecko_desktop.panels.preflop.browser import Browser
from gecko_desktop.panels.preflop.comparison import games_to_compare
from gecko_desktop.panels.preflop.editors import GameEditor, SizesEditor
from gecko_desktop.panels.preflop.kept_games import KeptGames
from gecko_desktop.panels.preflop.printing import write_charts
from gecko_desktop.panels.preflop.reads import ReadsEditor
from gecko_desktop.panels.preflop.solving import Solving
from gecko_desktop.panels.preflop.streets import Streets
from gecko_desktop.panels.review.population import chosen_population
from gecko_desktop.panels.train.install import train_place
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.theme.metrics import GAP, PAGE, SNUG
from gecko_desktop.widgets.controls import Choice, named, scrolled_column, small_button
from gecko_desktop.widgets.labels import Label
from gecko_desktop.widgets.layouts import Stretch, hbox, vbox
from gecko_desktop.workers.lane import Task

_OPEN = "Open a game"
_PREPARING_MS, _DRAGGING_MS = 2500, 300


class PreflopPage(QWidget):
    def __init__(self, workbench: Workbench, street_tabs: QWidget) -> None:
        super().__init__()
        self.setAccessibleName("Before the flop")
        self._bench, self._in_hand, self._usual = workbench, workbench.game_in_hand, usual_plans()
        self.plan = plan = self._in_hand.plan
        self._worth: dict[str, ReadWorth] = {}
        self.solving, self.kept = Solving(workbench, "preflop game"), KeptGames(workbench)
        self.browser = Browser(workbench, self.solving, self.edit, plan)
        self.game, self.sizes = (
            GameEditor(workbench, self.edit, plan),
            SizesEditor(workbench, self.edit, plan),
        )
        self.reads, self._before = ReadsEditor(workbench, self.edit, plan), QWidget()
        self.streets = Streets(workbench, self.solving, self.browser, self._before)
        self.flop, self.turned = self.streets.flop, self.streets.currentChanged
        self.usual = Choice("Usual games", on_choice=lambda name: self._open(self._usual[name]))
        self.usual.setPlaceholderText("Your own game")
        self.compare = Choice("Compare with", on_choice=self._compare, letters=16)
        self.compare.view().setMinimumWidth(26 * self.fontMetrics().height())
        for choice in (self.usual, self.compare):
            choice.setMaxVisibleItems(24)
        self.standing = Label(shrinks=True, name="State of the game")
        self.basis = Label(tone="muted", wrap=True, name="What the game's figures rest on")
        self.basis.setMinimumHeight(2 * self.fontMetrics().lineSpacing())  # The grid stays put.
        self.progress = named(QProgressBar(textVisible=False), "Progress of the game")
        self.progress.setFixedSize(110, 10)
        self.stop = small_button("Stop", "Stop or go on solving", self._stop, flat=False)
        self.print = small_button("PDF…", "Save this game's charts as a PDF", self._ask_to_print, flat=False)
        self.drill = small_button("Drill", "Drill this decision", self._drill, flat=False)
        self.study = small_button("Study", "Open this decision in Study", self._study, flat=False)
        self._opening = workbench.workers.lane(
            "game to study", workbench.open_scenario, on_fault=workbench.warn, doing="Opening in Study"
        )
        self._worth_lane = workbench.workers.lane(
            "worth of preflop reads", self._take_worth, on_fault=workbench.warn, doing="Pricing the reads"
        )
        self._printer = workbench.workers.lane(
            "print preflop charts",
            lambda path: workbench.tell(f"Saved {path.name}"),
            on_fault=workbench.warn,
            doing="Printing the charts",
        )
        self._keeper = QTimer(self, singleShot=True, interval=_DRAGGING_MS)
        self._keeper.timeout.connect(self._keep)
        self._lanes = self.solving.lane, self._other.lane, self._worth_lane, self._printer
        for lane in self._lanes:
            lane.busy_changed.connect(self._show_state)
            lane.progressed.connect(self._show_state)
        self._other.changed.connect(self._show_state)
        self._other.finished.connect(self._keep_other)
        self.solving.changed.connect(self._show_state)
        self.solving.finished.connect(self._finish)
        self.browser.moved.connect(self._show_worth)
        self.reads.line_chosen.connect(lambda line: self.browser.go(line, self.plan.game.big_blind))
        self.kept.chosen.connect(lambda game: self._open(Plan.of(game)))
        self.kept.listed.connect(self._offer_comparisons)
        self._in_hand.changed.connect(self._follow_game)
        workbench.stop_asked.connect(self._stop_all)
        self._lay_out(street_tabs)
        self._show(plan)
        QTimer.singleShot(_PREPARING_MS, self, self._explain_wait)

    @property
    def undo_stack(self) -> QUndoStack:
        """After the flop, its locks and sizes are undone first."""
        is_flop = self.streets.currentWidget() is self.flop and self.flop.undo_stack.count()
        return self.flop.undo_stack if is_flop else self._in_hand.undo_stack

    def go_to(self, plan: Plan, line: str, real: RealPlace | None = None) -> None:
        """`line` is in the plan's chips."""
        self.browser.flop, self.streets.real = (
            (real.board[:3], real if real.board else None) if real else ((), None)
        )
        self.edit(_OPEN, plan)
        self.browser.go(line, plan.game.big_blind)
        if real and real.combo is not None and not real.board:
            self.browser.chart.hand = int(CELL_OF[real.combo])
            self.browser.refresh()

    @property
    def _other(self) -> Solving:
        return self.browser.comparison.solving

    @property
    def _lacks_worth(self) -> bool:
        solution = self.solving.done
        return bool(solution and (solution.game.locks or solution.game.pool_seats) and not self._worth)

    def edit(self, label: str, plan: Plan, merge: object = None) -> None:
        if plan == self.plan:
            self._show_fields()
            return
        lost = len(self.plan.game.lines) - len(plan.game.lines) if plan.table != self.plan.table else 0
        self._in_hand.edit(label, plan, merge)
        if lost > 0 and label != _OPEN:
            self._bench.tell(LINES_LOST)

    def _lay_out(self, street_tabs: QWidget) -> None:
        self.tabs, side = named(QTabWidget(documentMode=True), "Parts of the game"), QWidget()
        for title, editor in (("Table", self.game), ("Sizes", self.sizes), ("Reads", self.reads)):
            self.tabs.addTab(scrolled_column(editor), title)
        self.tabs.addTab(self.kept, "Kept games")
        side.setFixedWidth(self.fontMetrics().horizontalAdvance("8" * 45))
        vbox(hbox(street_tabs, Stretch()), self.usual, (self.tabs, 1), on=side, margins=(GAP, GAP, 0, 0))
        bar = hbox(
            (self.standing, 1), self.progress, self.stop, self.compare, self.drill, self.study, self.print
        )
        vbox(bar, (self.browser, 1), self.basis, on=self._before, margins=PAGE, spacing=SNUG)
        hbox(side, (self.streets, 1), on=self, margins=0, spacing=0)
        self.setFocusProxy(self.browser)
        self.turned.connect(lambda at: self.setFocusProxy(self.flop if at else self.browser))

    def showEvent(self, event: QShowEvent) -> None:
        self._follow_game()

    def _follow_game(self) -> None:
        """Out of sight, it solves none of the games that other places pass through."""
        if not self.isVisible():
            self.solving.stop()
        elif self._in_hand.plan != self.plan:
            self._show(self._in_hand.plan)

    def _open(self, plan: Plan) -> None:
        if plan.game.seats != self.plan.game.seats:
            self.browser.start_again()
        self.edit(_OPEN, next((each for each in self._usual.values() if each.game == plan.game), plan))
        if not self.kept.hasFocus():
            self.setFocus()

    def _show(self, plan: Plan) -> None:
        is_new, self.plan, self.browser.plan = plan.game != self.solving.game, plan, plan
        self._bench.toast.hide()
        self._show_fields()
        if is_new:
            self._worth = {}
            self._worth_lane.cancel()
            self.solving.solve(plan.game, self.solving.solution)
        self._show_state()

    def _show_fields(self) -> None:
        for editor in (self.game, self.sizes, self.reads):
            editor.show_plan(self.plan)
        name = next((name for name, usual in self._usual.items() if usual.game == self.plan.game), None)
        self.usual.show_options([(name, name) for name in self._usual], name)
        self._offer_comparisons()

    def _offer_comparisons(self) -> None:
        other, games = self._other.game, games_to_compare(self.plan)
        options: list[tuple[str, PreflopGame | None]] = [
            ("No comparison" if other else "Compare with…", None)
        ]
        options += games.items()
        known = [*self.kept.games.values(), *([other] if other else [])]
        options += [(game_title(game), game) for game in dict.fromkeys(known) if game not in games.values()]
        if not self.compare.view().isVisible():
            self.compare.show_options(options, other)

    def _compare(self, game: PreflopGame | None) -> None:
        self._other.solve(game, self.solving.current)
        self._offer_comparisons()
        self.browser.refresh()

    def _finish(self) -> None:
        self._keep()
        if self._lacks_worth and self.solving.done:
            self._worth_lane.submit(partial(_worth, self.solving.done))

    def _keep(self) -> None:
        """Not each of the games that a slider passes through."""
        if QApplication.mouseButtons():
            self._keeper.start()
        elif solution := self.solving.done:
            self.kept.keep(solution)

    def _keep_other(self) -> None:
        if solution := self._other.done:
            self.kept.keep(solution, shown=False)

    def _take_worth(self, worth: dict[str, ReadWorth]) -> None:
        self._worth = worth
        self._show_worth()

    def _show_worth(self) -> None:
        solution, point, text = self.solving.current, self.browser.point, ""
        self.reads.show_worth(solution, self._worth)
        if solution and point and point.actor in self._worth:
            text = worth_words(str(point.actor), self._worth[str(point.actor)], solution)
        for push in (self.drill, self.study):
            push.setEnabled(bool(self.solving.done and point and len(point.choices) > 1))
        self.browser.worth.setText(text)
        self.browser.worth.setVisible(bool(self.plan.game.locks or self.plan.game.pool_seats))

    def _show_state(self) -> None:
        solving, busy = self.solving, next((lane for lane in self._lanes if lane.busy), None)
        state = standing(solving.current, busy=solving.lane.busy, stopped=solving.stopped)
        if self._printer.busy:
            state = "Printing the charts"
        self.standing.set_with_tip(solving.fault or f"{state} · {game_title(self.plan.game)}")
        is_sure = solving.done and solving.done.settled
        self.standing.set_tone("error" if solving.fault else "muted" if is_sure else "warning")
        self.progress.setVisible(bool(busy))
        self.progress.setRange(0, 100 if busy and busy.progress is not None else 0)
        self.progress.setValue(round(100 * ((busy and busy.progress) or 0)))
        self.stop.setText("Stop" if busy else "Go on")
        self.stop.setVisible(bool(busy) or solving.stopped or self._other.stopped or self._lacks_worth)
        self.print.setEnabled(bool(solving.done) and not self._printer.busy)
        explain = basis if solving.done else rough_basis
        text = solving.fault or (explain(solving.current) if solving.current else "")
        self.basis.setText(f"{BOUNTIES_LEFT_OUT} {text}" if self.plan.table.bounties_left_out else text)

    def _explain_wait(self) -> None:
        if not self.solving.solution and self.solving.lane.busy:
            self.browser.note.setText(PREPARING)

    def _stop(self) -> None:
        if any(lane.busy for lane in self._lanes):
            self._stop_all()
        else:
            self.solving.go_on()
            self._other.go_on()
            self._finish()

    def _stop_all(self) -> None:
        for solving in (self.solving, self._other):
            solving.stop()
        for lane in self._lanes:
            lane.cancel()

    def _drill(self) -> None:
        if point := self.browser.point:
            train_place(self._bench).drill_line(rescaled(point.line, 1 / self.plan.game.big_blind))

    def _study(self) -> None:
        """With the hand that is chosen on the grid, or else the one that mixes most."""
        if not ((point := self.browser.point) and (solution := self.solving.done)):
            return
        mixing = point.reach * (1.001 - np.max([choice.hands for choice in point.choices], axis=0))
        cell = int(mixing.argmax()) if self.browser.chart.hand is None else self.browser.chart.hand
        pool, combo = chosen_population(self._bench) or DEFAULT_POPULATION, int(cell_combos(cell)[0])

        def work(_: Job) -> Scenario:
            from engine.text.drills.preflop import study_at

            return study_at(solution.game, point.moves, combo, pool)

        self._opening.submit(work)

    def _ask_to_print(self) -> None:
        if solution := self.solving.done:

            def save(path: Path) -> None:
                self._printer.submit(partial(write_charts, solution, path))

            dialogs.ask_where_to_save(self, "Save the charts", "PDF (*.pdf)", "Preflop charts.pdf", save)


def _worth(solution: Solution, job: Task) -> dict[str, ReadWorth]:
    return worth_of_reads(solution, solution_of(solution.game.without_reads(), job), job)
