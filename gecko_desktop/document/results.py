"""The analysis of the open scenario, kept up to date on a worker."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import QCoreApplication, QEvent, QObject, QTimer, Signal

from engine.base.errors import InputError
from engine.scenario.model import Scenario
from gecko_desktop.document.document import Document
from gecko_desktop.workers.lane import Task, Workers

if TYPE_CHECKING:
    from engine.tree.analysis import Analysis

DIM_AFTER_MS = 100  # Most answers come sooner, and dimming for those would flicker through a drag.
_SAME_FRAME_SECONDS = 0.012
_PAUSE_SECONDS = 0.1  # longer than the gaps within a drag


class Results(QObject):
    """`analysis` is None before the first result and after an `error`.

    While `stale` it belongs to an earlier edit: read it through its own `scenario` and `game`.
    """

    changed = Signal()  # `analysis` or `error`
    state_changed = Signal()  # `dimmed`, `preparing` or `stopped`

    def __init__(self, document: Document, workers: Workers) -> None:
        super().__init__(document)
        self.analysis: Analysis | None = None
        self.ready: Analysis | None = None  # for the scenario that is about to be opened
        self.error: InputError | None = None
        self.dimmed = self.stopped = False
        self.quick = False  # it was opened from a quick solve, and edits are solved in the same way
        self.warm = False  # the compiled code is loaded
        self._document, self._way = document, workers.paint_first
        self._asked: Scenario | None = None
        self._exactly: Scenario | None = None  # that the user has asked to have solved, however large
        self.lane = workers.lane("analysis", self._receive, gives_way=False, on_fault=self._fail)
        self.lane.partial.connect(self._receive)
        self._dimmer = QTimer(self, singleShot=True, interval=DIM_AFTER_MS)
        self._dimmer.timeout.connect(lambda: self._dim(self.stale))
        document.replaced.connect(self._forget)
        document.changed.connect(self._follow_edit)

    @property
    def stale(self) -> bool:
        return self.analysis is None or self.analysis.scenario is not self._asked

    @property
    def can_solve_exactly(self) -> bool:
        """There is only a quick solve, or none, and an exact one has not been asked for."""
        has_none = self.analysis.quick if self.analysis else self.error is not None
        return has_none and self._exactly is not self._document.scenario

    @property
    def preparing(self) -> bool:
        """The first scenario with ranges waits for the compiled code to be loaded, or built."""
        return self.lane.busy and not self.warm and not self._document.scenario.typed

    def refresh(self) -> None:
        """Analyse again. A solve goes on from where the last one stood."""
        game, previous, ready, self.ready = self._document.game, self.analysis, self.ready, None
        self.quick = quick = ready.quick if ready else self.quick

        is_asked = self._exactly is game.scenario

        def work(job: Task) -> Analysis:
            from engine.analysis.analyse import analyse
            from engine.analysis.unasked import quick_unless_asked

            def show(estimate: Analysis) -> None:
                job.publish(estimate)
                if previous and not estimate.play.solution:
                    job.rest(_PAUSE_SECONDS)  # Refining would hold up the painting, and a drag's next edit.

            if ready and ready.scenario is game.scenario:
                return ready
            pools = not is_asked and quick_unless_asked(game, job, prefers_quick=quick)
            return analyse(game, quick=pools, job=job, previous=previous, on_estimate=show)

        was_stale, self.stopped, self._asked = self.stale, False, game.scenario
        self._way.claim()
        self.lane.submit(work)
        if self.lane.last_seconds < _SAME_FRAME_SECONDS:
            QCoreApplication.postEvent(self, QEvent(QEvent.Type.User))
        if not (was_stale and self._dimmer.isActive()):
            self._dimmer.start()

    def solve_exactly(self) -> None:
        self.quick, self._asked, self._exactly = False, None, self._document.scenario
        self.refresh()

    def stop(self) -> None:
        """Settle for the last estimate."""
        if self.lane.busy:
            self.stopped = True
            self.lane.cancel()
            self.state_changed.emit()

    def mark_warm(self, _: object = None) -> None:
        self.warm = True

    def customEvent(self, event: QEvent) -> None:
        """A quick answer is waited for, so that an edit and its EVs share one repaint."""
        self.lane.collect(_SAME_FRAME_SECONDS)

    def _follow_edit(self) -> None:
        asked, scenario = self._asked, self._document.scenario
        wording = {"title": scenario.title, "notes": scenario.notes}  # These change no figure.
        if not asked or asked.model_copy(update=wording) != scenario:
            self.refresh()

    def _forget(self) -> None:
        self.lane.cancel()
        self.analysis = self.error = self._asked = self._exactly = None
        self.quick = False
        self.changed.emit()

    def _receive(self, analysis: Analysis) -> None:
        self.analysis, self.error = analysis, None
        self.warm = self.warm or not analysis.scenario.typed
        if self.stale:
            self._dimmer.start()
        self._dim(self.dimmed and self.stale)
        self.changed.emit()
        self._way.release_once_painted()

    def _fail(self, error: InputError) -> None:
        self.analysis, self.error = None, error
        self._dim(True)
        self.changed.emit()

    def _dim(self, dimmed: bool) -> None:
        if dimmed != self.dimmed:
            self.dimmed = dimmed
            self.state_changed.emit()
