"""One game being solved in the background, with the best answer so far."""

import time
from functools import partial

from PySide6.QtCore import QObject, Signal

from engine.base.errors import InputError
from engine.solver.preflop.game import PreflopGame
from engine.solver.preflop.solution import Solution
from engine.solver.preflop.solved import remembered, solution_of
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.workers.lane import Task

_BETWEEN_ANSWERS = 0.25  # seconds. The first ones come faster than they can be drawn.


class Solving(QObject):
    changed = Signal()
    finished = Signal()

    def __init__(self, workbench: Workbench, name: str) -> None:
        super().__init__(workbench)
        self.game: PreflopGame | None = None
        self.solution: Solution | None = None
        self.stale = False  # The solution is of an earlier game.
        self.stopped, self.fault = False, ""
        self._focus: list[str] = []
        self.lane = workbench.workers.lane(name, self._finish, on_fault=self._refuse)
        self.lane.partial.connect(self._take)

    @property
    def current(self) -> Solution | None:
        return None if self.stale else self.solution

    @property
    def done(self) -> Solution | None:
        return None if self.lane.busy or self.stopped or self.fault else self.current

    def solve(self, game: PreflopGame | None, like: Solution | None = None) -> None:
        """It starts from the game's kept strategy, or else from `like`."""
        self.game, self.stale, self.stopped, self.fault, self._focus = game, True, False, "", []
        known = remembered(game) if game else None
        if game and not known:
            self._submit(like)
            return
        self.lane.cancel()
        self.solution, self.stale = known, False
        self.changed.emit()
        self.finished.emit()

    def refine(self, line: str) -> None:
        """Solve a rare line as finely as a common one."""
        if self.done and line not in self._focus:
            self._focus.append(line)
            self._submit(self.solution)

    def stop(self) -> None:
        if self.lane.busy:
            self.stopped = True
            self.lane.cancel()
            self.changed.emit()

    def go_on(self) -> None:
        if self.stopped:
            self.stopped = False
            self._submit(self.current)

    def _submit(self, like: Solution | None) -> None:
        assert self.game
        self.lane.submit(partial(_solve, self.game, like, tuple(self._focus)))
        self.changed.emit()

    def _take(self, solution: Solution) -> None:
        self.solution, self.stale = solution, self.lane.outdated
        self.changed.emit()

    def _finish(self, solution: Solution) -> None:
        self._take(solution)
        if self.done:
            self.finished.emit()

    def _refuse(self, fault: InputError) -> None:
        self.fault = str(fault)
        self.changed.emit()


def _solve(game: PreflopGame, like: Solution | None, focus: tuple[str, ...], job: Task) -> Solution:
    due = 0.0

    def answer(solution: Solution) -> None:
        nonlocal due
        if time.monotonic() >= due:
            job.publish(solution)
            due = time.monotonic() + _BETWEEN_ANSWERS

    return solution_of(game, job, focus, like, answer)
