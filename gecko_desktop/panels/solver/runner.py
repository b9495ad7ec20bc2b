"""Working through the queue of solves for as long as the window is open. One window at a time does."""

from __future__ import annotations

from collections.abc import Callable
from concurrent.futures import wait
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QLockFile, QObject, QTimer, Signal

from engine.base.errors import Cancelled, InputError
from engine.base.folders import user_data
from engine.base.jobs import Job
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.workers.garbage import trim_heap

if TYPE_CHECKING:
    from engine.solver.kept.library import Kept
    from engine.solver.kept.working import SolveProgress
    from engine.tree.profile import StrategyProfile

_START_AFTER_MS, _RETRY_MS = 2000, 5000
_LAST_SAVE_SECONDS = 20
PACE = "solver/pace"


class Runner(QObject):
    listed = Signal()  # `kept` has changed
    progressed = Signal()
    saved = Signal(object)  # the path of a solve that is done with, or of a report that has another flop
    _told = Signal(object)

    def __init__(self, workbench: Workbench) -> None:
        super().__init__(workbench)
        self.kept: list[Kept] = []
        self.progress: SolveProgress | None = None
        self.elsewhere = False  # another window is working through the queue
        self._bench, self._job, self._halted = workbench, Job(), False
        self._lock = QLockFile(str(user_data("solves", "queue.lock")))
        self._lock.setStaleLockTime(0)
        self._lister = workbench.workers.lane("kept solves", self._take_list)
        self._worker = workbench.workers.lane("queue", self._worked, gives_way=False, on_fault=self._halt)
        self._keeper = workbench.workers.lane("keep solve", self._has_kept, on_fault=workbench.warn)
        self._told.connect(self._hear)
        self._retry = QTimer(self, singleShot=True, interval=_RETRY_MS)
        self._retry.timeout.connect(self.refresh)
        workbench.closing.connect(self._close)
        if any(user_data("solves", "queue").glob("*.json")):
            QTimer.singleShot(_START_AFTER_MS, self, self.refresh)

    def refresh(self) -> None:
        def work(_: Job) -> list[Kept]:
            from engine.solver.kept.library import everything_kept

            return everything_kept()

        self._lister.submit(work)

    def change(self, edit: Callable[[], object], stopping: Path | None = None) -> None:
        """Edit the library. If `stopping` is being worked on, it is saved, and the queue is read again."""
        try:
            edit()
        except InputError as error:
            self._bench.warn(error)
        if self.progress and self.progress.path == stopping:
            self._job.cancel()
        self._halted = False
        self.refresh()

    def keep(self, play: StrategyProfile) -> None:
        def work(job: Job) -> Path:
            from engine.solver.kept.library import keep_solve

            return keep_solve(play, job)

        self._keeper.submit(work)

    def _has_kept(self, _: Path) -> None:
        self._bench.tell("Kept. You will find it in Solve.")
        self.refresh()

    def _take_list(self, kept: list[Kept]) -> None:
        self.kept = kept
        waiting = [each for each in kept if each.order and not (each.order.paused or each.order.fault)]
        self.elsewhere = False
        if self._worker.idle and waiting and not self._halted:
            self._start(waiting[0].path)
        elif self._worker.idle:
            self._lock.unlock()
        self.listed.emit()

    def _start(self, path: Path) -> None:
        from engine.solver.kept import library, working

        if not (self._lock.isLocked() or self._lock.tryLock(0)):
            self.elsewhere = self._lock.error() == QLockFile.LockError.LockFailedError
            if self.elsewhere:
                self._retry.start()
            else:
                self._halt(
                    InputError("cannot be written to, so the queue waits", str(library.solves_folder()))
                )
            return
        job = self._job = Job()

        def work(_: Job) -> Path | None:
            library.clear_drafts()
            with suppress(Cancelled):
                if order := working.next_order():
                    self._told.emit(working.SolveProgress(library.solves_folder() / order.file, 0))
                    return working.work_on(order, job, self._told.emit)
            return None

        self.progress = working.SolveProgress(path, 0)
        self._worker.submit(work)

    def _hear(self, progress: SolveProgress) -> None:
        self.progress = progress
        if progress.pace:
            self._bench.settings.setValue(PACE, progress.pace)
        self.progressed.emit()
        if progress.saved:
            self.refresh()
            if progress.exploitability is None:
                self.saved.emit(progress.path)

    def _worked(self, path: Path | None) -> None:
        self.progress = None
        trim_heap()
        self.refresh()
        if path:
            self.saved.emit(path)

    def _halt(self, fault: InputError) -> None:
        """Not even the fault could be written down, so trying again by itself would go on for ever."""
        self.progress, self._halted = None, True
        self._bench.warn(fault, lasting=True)
        self.refresh()

    def _close(self) -> None:
        self._job.cancel()
        self._bench.window.hide()
        wait([lane.future for lane in (self._worker, self._keeper) if lane.future], _LAST_SAVE_SECONDS)
        self._lock.unlock()
