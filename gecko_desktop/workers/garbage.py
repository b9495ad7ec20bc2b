"""Garbage collection on the GUI thread alone: one that starts on a worker would destroy Qt objects there."""

import gc
import sys
import time

from PySide6.QtCore import QObject, QTimer

_SWITCH_SECONDS = 0.001  # A worker that runs Python, as numba's compiler does, yields this soon.
_MANY_MODULES = 20
_SLOW_SECONDS = 0.015


class GarbageCollector(QObject):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        gc.disable()
        sys.setswitchinterval(_SWITCH_SECONDS)
        self._modules = 0
        timer = QTimer(self, interval=250)
        timer.timeout.connect(self._collect)
        timer.start()

    def _collect(self) -> None:
        if len(sys.modules) > self._modules + _MANY_MODULES:
            # What a library brings lives for ever, and walking numba's objects would stall the window.
            self._modules = len(sys.modules)
            gc.freeze()
        due = [count > limit for count, limit in zip(gc.get_count(), gc.get_threshold(), strict=True)]
        if due[0]:
            start = time.thread_time()
            gc.collect(2 if due[2] else 1 if due[1] else 0)
            if time.thread_time() - start > _SLOW_SECONDS:
                gc.freeze()  # The survivors are the compiler's, or a cache's.
