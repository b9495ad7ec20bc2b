"""The life of the process that shows the window."""

import logging
import os
import signal
from pathlib import Path

from PySide6.QtCore import QEvent, QTimer, Signal
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from engine.base.folders import resource
from gecko_desktop.shell.examples import example
from gecko_desktop.shell.main_window import MainWindow
from gecko_desktop.workers.garbage import GarbageCollector
from gecko_desktop.workers.lane import Task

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
    warm_up = window.workbench.workers.lane("warm-up", window.results.mark_warm)
    QTimer.singleShot(_WARM_UP_AFTER_MS, window, lambda: warm_up.submit(_warm_up))
    status = application.exec()
    if not window.workbench.workers.wait():
        # numba cannot be interrupted as it compiles, and everything of the user's is on disk by now.
        logging.shutdown()
        os._exit(status)
    return status


def _warm_up(job: Task) -> None:
    """Load or compile the kernels while the user is still on Home, those of the likeliest job first."""
    from engine.analysis.analyse import analyse
    from engine.equity.calculator import compute_equity
    from engine.histories.notes.reading import read_note
    from engine.review.grading import grade
    from engine.review.ranges import spots_of
    from engine.review.setting import Settings
    from engine.solver.preflop.game import PreflopGame
    from engine.solver.preflop.solver import solve_preflop

    hand = read_note(resource("examples", "review.txt").read_text("utf-8"))
    spots = list(spots_of(hand, hand.hero or 0, Settings().of(hand, None, job)))
    for spot in spots:
        grade(spot, job)
    for name in ("river-block-bet-ranges", "flop-continuation-bet"):
        analyse(example(name), job=job)
    compute_equity(["AhKh", "QQ+"], "Kd9h4h", job=job)
    solve_preflop(PreflopGame(stacks=(20, 20, 20), small_blind=0.5, big_blind=1), job=job)
