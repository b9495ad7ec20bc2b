"""The base of the panels that price a scenario many times over."""

import time

from engine.base.jobs import Job
from engine.scenario.game import Game
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.widgets.panel import Panel

_PAUSE_SECONDS = 0.15  # longer than the gaps within a stroke


class SlowPanel(Panel):
    """Work ends at Stop or at the next edit, and is not begun again for a click that changes nothing."""

    follows_estimates = False
    complete = False  # The panel shows the whole answer to what was last asked.

    def __init__(self, workbench: Workbench, name: str) -> None:
        super().__init__(workbench, name)
        self._asked: tuple[Game, object] | None = None
        self.document.changed.connect(self._abandon)
        self.document.replaced.connect(self.forget)
        self.lane.doing = name
        self.lane.stopped.connect(self._stop)

    def question(self, game: Game) -> object:
        """Whatever the work depends on, besides the game."""
        raise NotImplementedError

    def show_stopped(self) -> None:
        self.workbench.tell(f"{self.accessibleName()} stopped with what it had so far. F5 starts it again.")

    def forget(self) -> None:
        self._asked = None

    def ask(self) -> None:
        analysis = self.results.analysis
        asked = (analysis.game, self.question(analysis.game)) if analysis else None
        if asked and asked == self._asked and self.isVisible() and (self.lane.busy or self.complete):
            return
        self._asked = None
        super().ask()
        if self.lane.busy:
            self._asked = asked

    def _stop(self) -> None:
        self.forget()
        self.show_stopped()

    def _abandon(self) -> None:
        # Typed work is left to finish, so that the picture keeps moving through a drag.
        if self.lane.busy and not self.document.scenario.typed:
            self.lane.cancel()
            self.forget()


def wait_for_a_pause(game: Game, job: Job) -> None:
    """On the worker. While edits to ranges keep coming, the tree should have the cores to itself."""
    if not game.scenario.typed:
        time.sleep(_PAUSE_SECONDS)
        job.check()
