"""One strip from the first card to the river: the game's browser, and after it the flop's."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from engine.base.errors import InputError
from engine.base.jobs import Job
from engine.cards.deck import Cards, cards_text
from engine.solver.preflop.onward import flop_scenario
from engine.solver.preflop.solution import Point, Solution
from engine.solver.real_hands import RealPlace, with_actions
from engine.text.preflop_charts import game_title, line_words
from gecko_desktop.panels.preflop.browser import Browser as GameBrowser
from gecko_desktop.panels.preflop.solving import Solving
from gecko_desktop.panels.solver.browser import Browser, Place
from gecko_desktop.shell.workbench import Workbench

if TYPE_CHECKING:
    from engine.solver.browsing import Solve


class Streets(QStackedWidget):
    def __init__(self, workbench: Workbench, solving: Solving, browser: GameBrowser, before: QWidget) -> None:
        """`before` is the page that holds the game's browser."""
        super().__init__()
        self._bench, self._solving, self._browser, self._before = workbench, solving, browser, before
        self.real: RealPlace | None = None  # whose sizes and place the next flop is to have
        self._asked: tuple[Solution, str, Cards] | None = None
        self._line = ""  # that led to the flop which is shown
        self.flop = Browser(workbench)
        self.flop.strip.before = browser.strip.lead_in
        self.lane = workbench.workers.lane("flop of a game", self._take, on_fault=self._refuse)
        self.addWidget(before)
        self.addWidget(self.flop)
        self.flop.strip.flop_chosen.connect(browser.deal)
        browser.moved.connect(self._follow)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Backspace:  # The flop's browser is at its start.
            self._browser.step_back()
        else:
            super().keyPressEvent(event)

    def _follow(self) -> None:
        point, solution, board = self._browser.point, self._solving.done, self._browser.flop
        if not (point and point.flop and len(point.table.contenders) == 2 and board):
            self._turn_to(self._before)
        elif not solution:
            self.lane.cancel()
            self._asked = None
            self.flop.wait("Solving the game before the flop…")
        elif (solution, point.line, board) != self._asked or self.real:
            self._asked, real, self.real = (solution, point.line, board), self.real, None
            self.lane.submit(partial(_solve, solution, point, board, real))
            self.flop.wait("Solving the flop…")
            self._browser.ending.how.setText("Solving the flop…")
        elif not self.lane.busy:
            self._turn_to(self.flop)

    def _take(self, found: "tuple[Solve, Point, Place | None]") -> None:
        if self.lane.outdated:
            return
        solve, point, place = found
        # Another flop keeps the line, so that flops can be compared.
        kept = self.flop.place if self.flop.solve and point.line == self._line else None
        self._line, self.flop.lock.preflop = point.line, point.moves
        if self._browser.point and self._browser.point.line == point.line:
            self.flop.show_solve(solve, place or kept)
            self._turn_to(self.flop)
        else:
            self._asked = None

    def _refuse(self, fault: InputError) -> None:
        self._bench.warn(fault)
        self._asked = None
        self._browser.deal(())

    def _turn_to(self, page: QWidget) -> None:
        if page is not self.currentWidget():
            self.setCurrentWidget(page)
            if self.isVisible():
                (self.flop if page is self.flop else self._browser).setFocus()


def _solve(
    solution: Solution, point: Point, board: Cards, real: RealPlace | None, job: Job
) -> "tuple[Solve, Point, Place | None]":
    from engine.solver.variants import solve_soon

    game, place = solution.game, None
    scenario = flop_scenario(game, point, cards_text(board))
    if real:
        scenario, line = with_actions(scenario, real.actions)
        place = Place(line, real.board[3:], real.combo)
    return (
        solve_soon(scenario.but(title=f"{line_words(point.line, game)}; {game_title(game)}"), job),
        point,
        place,
    )
