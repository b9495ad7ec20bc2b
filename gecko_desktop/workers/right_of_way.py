"""Letting an edit's EVs reach the screen first. Python runs one thread at a time, however many cores."""

import threading
import time

from PySide6.QtCore import QCoreApplication, QEvent, QObject, Qt

BELOW_PAINTING = Qt.EventPriority.LowEventPriority.value - 1
_LONGEST_CLAIM = 0.03  # An answer that takes longer has missed its frame anyway.


class RightOfWay(QObject):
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
