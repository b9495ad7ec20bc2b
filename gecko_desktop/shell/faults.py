"""Errors that are Gecko's own: they go to a log and to the window, and the study goes on."""

import contextlib
import logging
import sys
from logging.handlers import RotatingFileHandler

from PySide6.QtCore import QObject, Signal

from engine.base.folders import user_data
from engine.base.memory import OUT_OF_MEMORY
from gecko_desktop.shell.workbench import Workbench

_LOG = logging.getLogger("gecko")


class Faults(QObject):
    _uncaught = Signal(object)

    def __init__(self, workbench: Workbench) -> None:
        super().__init__(workbench)
        self.log = user_data("gecko.log")
        self._bench = workbench
        self._handler: logging.Handler = logging.NullHandler()
        with contextlib.suppress(OSError):  # With a read-only data folder, the window alone hears of faults.
            self.log.parent.mkdir(parents=True, exist_ok=True)
            self._handler = RotatingFileHandler(self.log, maxBytes=2**20, backupCount=1, encoding="utf-8")
        self._handler.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(message)s"))
        _LOG.addHandler(self._handler)
        self._uncaught.connect(self.show)
        workbench.workers.crashed.connect(self.show)
        workbench.closing.connect(self._close)

    def catch_all(self) -> None:
        """Also hear of exceptions in slots and event handlers."""
        sys.excepthook = self._log_uncaught

    def _log_uncaught(self, kind: object, error: BaseException, trace: object) -> None:
        _LOG.error("The window failed", exc_info=error)
        self._uncaught.emit(error)

    def show(self, error: BaseException) -> None:
        if isinstance(error, MemoryError):
            message = f"Gecko stopped: {OUT_OF_MEMORY}."
        else:
            message = f"Gecko hit a fault of its own: {error!r:.200}. The details are in {self.log}"
        self._bench.warn(message, lasting=True)

    def _close(self) -> None:
        _LOG.removeHandler(self._handler)
        self._handler.close()
