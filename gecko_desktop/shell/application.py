"""The life of the process that shows the window."""

import logging
import os
import signal
from pathlib import Path

from PySide6.QtCore import QEvent, QTimer, Signal
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from gecko_desktop.shell.main_window import MainWindow
from gecko_desktop.warm_up import warm_up_kernels
from gecko_desktop.workers.garbage import GarbageCollector

_WARM_UP_AFTER_MS = 600


class Application(QApplication):
    file_opened = Signal(object)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):  # How macOS hands over a double-clicked file.
            self.file_opened.emit(Path(event.file()))
            return True
        return super().event(event)


def run(file: Path | None) -> int:
    application = Application(["gecko"])
    application.setApplicationName("Gecko")
    application.setDesktopFileName("gecko")
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl+C ends the process, and the draft survives it.
    GarbageCollector(application)
    window = MainWindow(file)
    window.faults.catch_all()
    application.file_opened.connect(window.file.open)
    window.workbench.closing.connect(application.exit)
    window.show()
    warm_up = window.workbench.workers.lane("warm-up", window.results.mark_warm, doing="Preparing the engine")
    QTimer.singleShot(_WARM_UP_AFTER_MS, window, lambda: warm_up.submit(warm_up_kernels))
    status = application.exec()
    if not window.workbench.workers.wait():
        # numba cannot be interrupted as it compiles, and everything of the user's is on disk by now.
        logging.shutdown()
        os._exit(status)
    return status
