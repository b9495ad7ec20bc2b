"""Questions worked out ahead on a worker, so that the next one is there when the key is pressed."""

from collections import deque
from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtCore import QObject, Signal

from engine.base.errors import InputError
from engine.base.jobs import Job
from engine.training.question import Deal, Drill
from gecko_desktop.shell.workbench import Workbench

_AHEAD = 4
Maker = Callable[[Job], Drill]


class Supply(QObject):
    changed = Signal()

    def __init__(self, workbench: Workbench) -> None:
        super().__init__(workbench)
        self.random = np.random.default_rng()
        self.ready = deque[Deal]()
        self.continuations: dict[int, Deal | str] = {}  # of the hand in play, by choice
        self.ended = False  # The drill has no more.
        self.fault: InputError | None = None
        self._drill: Drill | None = None
        self._in_play: Deal | None = None
        self._wanted: list[int] = []
        self._lane = workbench.workers.lane("drill", self._receive, on_fault=self._fail)
        self._lane.progressed.connect(self.changed)

    @property
    def progress(self) -> float | None:
        """Of setting the drill up."""
        return None if self._drill else self._lane.progress

    def start(self, make: Maker) -> None:
        self._lane.cancel()
        self.ready.clear()
        self._drill, self._in_play, self._wanted, self.continuations = None, None, [], {}
        self.ended, self.fault = False, None
        self._lane.submit(lambda job: partial(setattr, self, "_drill", make(job)))

    def take(self) -> Deal | None:
        deal = self.ready.popleft() if self.ready else None
        self.follow(deal)
        return deal

    def follow(self, deal: Deal | None) -> None:
        """Work out what each choice leads to, the right ones first."""
        choices = deal.question.choices if deal and deal.then else ()
        self._in_play, self.continuations = deal, {}
        self._wanted = sorted(range(len(choices)), key=lambda at: not choices[at].right)
        self._go_on()

    def choose(self, choice: int) -> None:
        self._wanted = [choice] if choice in self._wanted else []

    def _go_on(self) -> None:
        drill, deal, random = self._drill, self._in_play, self.random
        if self._lane.busy or not drill or self.fault:
            return
        if self._wanted and deal and (then := deal.then):
            choice = self._wanted[0]
            self._lane.submit(lambda job: partial(self._keep_continuation, deal, choice, then(choice, job)))
        elif len(self.ready) < _AHEAD and not self.ended:
            self._lane.submit(lambda job: partial(self._keep, drill.deal(random, job)))

    def _keep(self, deal: Deal | None) -> None:
        self.ready.extend([deal] if deal else [])
        self.ended = deal is None

    def _keep_continuation(self, deal: Deal, choice: int, continuation: Deal | str) -> None:
        if deal is self._in_play:
            self.continuations[choice] = continuation
            self._wanted = [each for each in self._wanted if each != choice]

    def _receive(self, keep: Callable[[], None]) -> None:
        keep()
        self.changed.emit()
        self._go_on()

    def _fail(self, error: InputError) -> None:
        self.fault = error
        self.changed.emit()
