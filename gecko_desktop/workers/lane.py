"""The window's one way to work in the background: lanes, in each of which only the newest request matters."""

import logging
import math
import threading
import time
from collections.abc import Callable
from concurrent.futures import Executor, Future, ThreadPoolExecutor, wait
from typing import Any, Literal

from PySide6.QtCore import QCoreApplication, QEvent, QObject, Qt, QTimer, Signal

from engine.base.errors import Cancelled, InputError
from engine.base.jobs import Job
from engine.base.memory import OUT_OF_MEMORY

BELOW_PAINTING = Qt.EventPriority.LowEventPriority.value - 1
_LONGEST_CLAIM = 0.03  # An answer that takes longer has missed its frame anyway.
# How long edits must pause before the job that they outdated is given up. During a drag they never
# pause, so jobs finish and the figures keep moving. After a job that showed nothing, wait longer.
_PATIENCE_MS, _STARVED_PATIENCE_MS = 60, 300

Pause = Callable[[], None] | None
Kind = Literal["progress", "partial", "result", "refused", "crashed", "cancelled"]
_MOST_LANES_AT_ONCE = 32  # Threads start only as needed; a long job must never hold up another lane.
_CLOSING_SECONDS = 0.5


class PaintFirst(QObject):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._clear = threading.Event()
        self._until = 0.0

    def claim(self) -> None:
        self._until = time.monotonic() + _LONGEST_CLAIM
        self._clear.clear()

    def release_once_painted(self) -> None:
        QCoreApplication.postEvent(self, QEvent(QEvent.Type.User), BELOW_PAINTING)

    def give_way(self) -> None:
        """On a worker: pause while there is a claim."""
        if (left := self._until - time.monotonic()) > 0:
            self._clear.wait(left)

    def customEvent(self, event: QEvent) -> None:
        self._clear.set()


class Task(Job):
    """The `Job` that work is given. It can also send results that are not final."""

    def __init__(self, report: Callable[["Task", Kind, Any], None], pause: Pause) -> None:
        super().__init__(self._send_progress)
        self._report, self._pause, self._done = report, pause, -1.0
        self.wanted, self.has_shown = True, False  # Only the GUI thread uses these.
        self.began: float | None = None  # The worker's processor time, until it has something to show.

    def check(self) -> None:
        if self._pause:
            self._pause()
        super().check()

    def publish(self, partial: object) -> None:
        self._report(self, "partial", partial)
        self.check()

    def rest(self, seconds: float) -> None:
        """Leave the processor to others for a while, but stop at once if cancelled."""
        self._cancelled.wait(seconds)
        self.check()

    def _send_progress(self, done: float) -> None:
        if abs(done - self._done) >= 0.01:
            self._done = done
            self._report(self, "progress", done)


Work = Callable[[Task], Any]


class Lane(QObject):
    """Holds one running and one pending request, so results arrive in order, all on the GUI thread."""

    finished = Signal(object)
    partial = Signal(object)
    progressed = Signal(float)
    failed = Signal(object)  # an InputError; never for a request that a newer one has outdated
    crashed = Signal(object)  # any other exception
    busy_changed = Signal()
    stopped = Signal()  # by the user
    _reported = Signal(object, str, object)

    def __init__(self, name: str, pool: Executor, parent: QObject, pause: Pause = None) -> None:
        super().__init__(parent)
        self.name = name
        self.doing = ""  # If it says so, the window shows its progress, and offers to stop it.
        self.progress: float | None = None
        self.outdated = False  # a newer request was made than the one whose result came last
        self.last_seconds = math.inf  # of processor time, until the last request had something to show
        self.future: Future[None] | None = None
        self._pool, self._pause = pool, pause
        self._running: Task | None = None
        self._pending: Work | None = None
        self._starved = self._closed = False
        self._news = threading.Event()
        self._timeout = QTimer(self, singleShot=True)
        self._timeout.timeout.connect(self._give_up)
        self._reported.connect(self._receive, Qt.ConnectionType.QueuedConnection)

    @property
    def busy(self) -> bool:
        """A result is awaited."""
        return self._pending is not None or bool(self._running and self._running.wanted)

    @property
    def idle(self) -> bool:
        return self._running is None

    def submit(self, work: Work) -> None:
        """Run `work(job)` on a worker. It must touch no widget."""
        if self._closed:
            return
        was_busy, self._pending = self.busy, work
        if self._running is None:
            self._start()
        elif self._running.has_shown:
            self._running.cancel()
        else:
            self._timeout.start(_STARVED_PATIENCE_MS if self._starved else _PATIENCE_MS)
        if not was_busy:
            self.busy_changed.emit()

    def collect(self, seconds: float) -> None:
        """Wait a moment for the newest request's first result, and deliver it."""
        until = time.perf_counter() + seconds
        while self._running and not self._closed and (self._pending or not self._running.has_shown):
            if (left := until - time.perf_counter()) <= 0:
                return
            self._news.wait(left)
            self._news.clear()
            QCoreApplication.sendPostedEvents(self, QEvent.Type.MetaCall)

    def cancel(self) -> None:
        """Nothing asked for so far will be delivered."""
        was_busy, self._pending = self.busy, None
        if self._running:
            self._running.wanted = False
            self._running.cancel()
        if was_busy:
            self.busy_changed.emit()

    def stop(self) -> None:
        if self.busy:
            self.cancel()
            self.stopped.emit()

    def close(self) -> None:
        self._closed = True
        self.cancel()

    def _give_up(self) -> None:
        if self._running:
            self._running.cancel()

    def _start(self) -> None:
        work, self._pending = self._pending, None
        if work:
            self._running, self.progress = Task(self._send, self._pause), None
            self.future = self._pool.submit(self._run, work, self._running)

    def _send(self, task: Task, kind: Kind, value: Any) -> None:
        if kind in ("partial", "result") and task.began is not None:
            self.last_seconds, task.began = time.thread_time() - task.began, None
        if not self._closed:
            self._reported.emit(task, kind, value)
            self._news.set()

    def _run(self, work: Work, task: Task) -> None:
        try:
            task.check()
            task.began = time.thread_time()
            self._send(task, "result", work(task))
        except Cancelled:
            self._send(task, "cancelled", None)
        except InputError as error:
            self._send(task, "refused", error)
        except MemoryError:
            # A new one, since the traceback of the old holds on to everything that the work had made.
            self._send(task, "crashed", MemoryError())
        except Exception as error:
            logging.getLogger("gecko").exception("The %s worker failed", self.name)
            self._send(task, "crashed", error)

    def _receive(self, task: Task, kind: Kind, value: Any) -> None:
        if task is not self._running:
            return
        self.outdated = self._pending is not None
        if kind == "progress":
            self.progress = value
            if task.wanted:
                self.progressed.emit(value)
        elif kind == "partial":
            task.has_shown = True
            if self._pending:
                task.cancel()
            if task.wanted:
                self.partial.emit(value)
        else:
            self._end(task, kind, value)

    def _end(self, task: Task, kind: Kind, value: Any) -> None:
        self._timeout.stop()
        self._starved = kind == "cancelled" and task.wanted and not task.has_shown
        self._running = self.future = None
        self._start()
        if not task.wanted:
            return
        if kind == "result":
            self.finished.emit(value)
        elif kind == "refused" and not self.busy:
            self.failed.emit(value)
        elif kind == "crashed":
            self.crashed.emit(value)
            if not self.busy:
                cause = OUT_OF_MEMORY if isinstance(value, MemoryError) else f"{value!r:.200}"
                self.failed.emit(InputError(f"Gecko could not work this out: {cause}"))
        if not self.busy:
            self.busy_changed.emit()


class Workers(QObject):
    crashed = Signal(object)  # an exception that is Gecko's fault, not the input's
    busy_changed = Signal()

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._pool = ThreadPoolExecutor(_MOST_LANES_AT_ONCE, thread_name_prefix="gecko-lane")
        self.paint_first = PaintFirst(self)
        self.lanes: list[Lane] = []

    def lane(
        self,
        name: str,
        on_result: Callable[[Any], None] | None = None,
        *,
        on_fault: Callable[..., object] | None = None,
        gives_way: bool = True,
        doing: str = "",
    ) -> Lane:
        """A new lane, which lasts as long as the window. Its name appears in the log."""
        lane = Lane(name, self._pool, self, self.paint_first.give_way if gives_way else None)
        lane.doing = doing
        lane.crashed.connect(self.crashed)
        lane.busy_changed.connect(self.busy_changed)
        if on_result:
            lane.finished.connect(on_result)
        if on_fault:
            lane.failed.connect(on_fault)
        self.lanes.append(lane)
        return lane

    @property
    def idle(self) -> bool:
        return all(lane.idle for lane in self.lanes)

    def close(self) -> None:
        for lane in self.lanes:
            lane.close()
        self._pool.shutdown(wait=False, cancel_futures=True)

    def wait(self, seconds: float = _CLOSING_SECONDS) -> bool:
        """After `close`: whether every job has stopped. One that is being compiled cannot."""
        running = [lane.future for lane in self.lanes if lane.future and not lane.future.cancelled()]
        return not wait(running, seconds).not_done
