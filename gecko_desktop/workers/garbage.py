"""Garbage collection on the GUI thread alone: one that starts on a worker would destroy Qt objects there."""

import ctypes
import gc
import sys
import time

from PySide6.QtCore import QObject, QTimer

_M_ARENA_MAX = -8
_LIBC = ctypes.CDLL(None) if sys.platform == "linux" else None
_GLIBC = _LIBC if hasattr(_LIBC, "malloc_trim") else None
_SWITCH_SECONDS = 0.001  # A worker that runs Python, as numba's compiler does, yields this soon.
_MANY_MODULES = 20
_SLOW_SECONDS = 0.015
_IDLE_SECONDS = 0.01  # of the workers' CPU in one tick
_TIDY_AFTER_SECONDS = 2.0  # of their CPU since the last tidying


def share_one_heap() -> None:
    """Each thread would get a heap of its own, and keep up to 64 MB in it that no trim can reach."""
    if _GLIBC:
        _GLIBC.mallopt(_M_ARENA_MAX, 1)


def trim_heap() -> None:
    if _GLIBC:
        _GLIBC.malloc_trim(0)


class GarbageCollector(QObject):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        gc.disable()
        sys.setswitchinterval(_SWITCH_SECONDS)
        share_one_heap()
        self._modules, self._worked, self._tidied = 0, 0.0, 0.0
        timer = QTimer(self, interval=250)
        timer.timeout.connect(self._collect)
        timer.timeout.connect(self._tidy_when_idle)
        timer.start()

    def _collect(self) -> None:
        if len(sys.modules) > self._modules + _MANY_MODULES:
            # What a library brings lives for ever, and walking numba's objects would stall the window.
            self._modules = len(sys.modules)
            gc.freeze()
        due = [count > limit for count, limit in zip(gc.get_count(), gc.get_threshold(), strict=True)]
        if due[0]:
            self._sweep(2 if due[2] else 1 if due[1] else 0)

    def _sweep(self, generation: int) -> None:
        # The first clock also counts waiting for a core, and on Windows the second ticks every 15.6 ms.
        start, used = time.perf_counter(), time.thread_time()
        gc.collect(generation)
        if min(time.perf_counter() - start, time.thread_time() - used) > _SLOW_SECONDS:
            gc.freeze()  # The survivors are the compiler's, or a cache's.

    def _tidy_when_idle(self) -> None:
        """Counts of objects say nothing of the arrays that they hold, so heavy work is always cleared up."""
        before, self._worked = self._worked, _workers_seconds()
        if self._worked - before < _IDLE_SECONDS and self._worked - self._tidied > _TIDY_AFTER_SECONDS:
            self._tidied = self._worked
            self._sweep(2)
            trim_heap()


def _workers_seconds() -> float:
    return time.process_time() - time.thread_time()
