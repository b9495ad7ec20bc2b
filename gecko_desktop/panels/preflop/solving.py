"""One game being solved in the background, with the best answer so far."""

import time
from functools import partial

from PySide6.QtCore import QObject, Signal

from engine.base.errors import InputError
from engine.solver.preflop.game import PreflopGame
from engine.solver.preflop.kept import kept_strategy
from engine.solver.preflop.plan import with_locks_placed
from engine.solver.preflop.solution import Solution
from engine.solver.preflop.solver import solve_preflop
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.workers.lane import Task

_BETWEEN_ANSWERS = 0.25  # seconds. The first ones come faster than they can be drawn.
_REMEMBERED = 3  # for Undo to be instant; nine seats take 50 MB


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
        self._recent: dict[PreflopGame, Solution] = {}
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
        if game and game not in self._recent:
            self._submit(like)
            return
        self.lane.cancel()
        self.solution, self.stale = self._recent.get(game) if game else None, False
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
        self.lane.submit(partial(solved, self.game, like, tuple(self._focus)))
        self.changed.emit()

    def _take(self, solution: Solution) -> None:
        self.solution, self.stale = solution, self.lane.outdated
        self.changed.emit()

    def _finish(self, solution: Solution) -> None:
        if self.game and not self.lane.outdated:
            self._recent.pop(self.game, None)
            self._recent = dict([*self._recent.items(), (self.game, solution)][-_REMEMBERED:])
        self._take(solution)
        if self.done:
            self.finished.emit()

    def _refuse(self, fault: InputError) -> None:
        self.fault = str(fault)
        self.changed.emit()


def solved(game: PreflopGame, like: Solution | None, focus: tuple[str, ...], job: Task) -> Solution:
    """A kept strategy is measured again, so one that no longer holds is solved on, not shown as done."""
    game = with_locks_placed(game)
    start = None if like and like.game == game else kept_strategy(game)
    if start is None and like and len(like.game.stacks) == len(game.stacks):
        start = like.strategy
    due = 0.0

    def answer(solution: Solution) -> None:
        nonlocal due
        if time.monotonic() >= due:
            job.publish(solution)
            due = time.monotonic() + _BETWEEN_ANSWERS

    return solve_preflop(game, start=start, focus=focus, job=job, on_answer=answer)
