"""The life of the process that shows the window."""

from pathlib import Path

from PySide6.QtWidgets import QApplication

from engine.scenario.file import load_scenario
from gecko_desktop.shell.main_window import MainWindow
from gecko_desktop.workers.garbage import GarbageCollector


def run(file: Path | None) -> int:
    application = QApplication(["gecko"])
    GarbageCollector(application)
    window = MainWindow()
    if file:
        window.document.replace(load_scenario(file))
    window.show()
    return application.exec()
