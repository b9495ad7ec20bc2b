"""Solve's page for play before the flop: the game on the left, and its solution on the right."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QApplication, QProgressBar, QTabWidget, QWidget

from engine.solver.preflop.game import PreflopGame
from engine.solver.preflop.plan import Plan, usual_plans
from engine.solver.preflop.solution import Solution
from engine.solver.preflop.solved import solution_of
from engine.solver.preflop.solver import ReadWorth, worth_of_reads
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
from gecko_desktop.shell.workbench import Workbench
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
        self.undo_stack = self._in_hand.undo_stack
        self.plan = plan = self._in_hand.plan
        self._worth: dict[str, ReadWorth] = {}
        self.solving, self.kept = Solving(workbench, "preflop game"), KeptGames(workbench)
        self.browser = Browser(workbench, self.solving, self.edit, plan)
        self.game, self.sizes = (
            GameEditor(workbench, self.edit, plan),
            SizesEditor(workbench, self.edit, plan),
        )
        self.reads, self.flop_asked = ReadsEditor(workbench, self.edit, plan), self.browser.ending.flop_asked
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
        self._worth_lane = workbench.workers.lane(
            "worth of preflop reads", self._take_worth, on_fault=workbench.warn
        )
        self._printer = workbench.workers.lane(
            "print preflop charts", lambda path: workbench.tell(f"Saved {path.name}"), on_fault=workbench.warn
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
        vbox(hbox(street_tabs, Stretch()), self.usual, (self.tabs, 1), on=side, margins=(8, 6, 0, 0))
        bar = hbox((self.standing, 1), self.progress, self.stop, self.compare, self.print)
        main = vbox(bar, (self.browser, 1), self.basis, margins=(8, 6, 8, 4), spacing=4)
        hbox(side, (main, 1), on=self, margins=0, spacing=0)
        self.setFocusProxy(self.browser)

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

    def _ask_to_print(self) -> None:
        if solution := self.solving.done:

            def save(path: Path) -> None:
                self._printer.submit(partial(write_charts, solution, path))

            dialogs.ask_where_to_save(self, "Save the charts", "PDF (*.pdf)", "Preflop charts.pdf", save)


def _worth(solution: Solution, job: Task) -> dict[str, ReadWorth]:
    return worth_of_reads(solution, solution_of(solution.game.without_reads(), job), job)
