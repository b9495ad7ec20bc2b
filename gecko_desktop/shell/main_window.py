"""The one window."""

import importlib
import importlib.util
import pkgutil

from PySide6.QtGui import QCloseEvent, QKeySequence
from PySide6.QtWidgets import QMainWindow

from gecko_desktop import panels
from gecko_desktop.shell.examples import FIRST_EXAMPLE, example
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.theme.theme import theme


class MainWindow(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        theme().use("light")
        self.workbench = bench = Workbench(self, example(FIRST_EXAMPLE))
        self.document, self.results = bench.document, bench.results
        bench.scenario_offered.connect(self.document.replace)
        bench.add_action("Edit", "Undo", self.document.undo_stack.undo, QKeySequence.StandardKey.Undo, 0)
        bench.add_action("Edit", "Redo", self.document.undo_stack.redo, QKeySequence.StandardKey.Redo, 0)
        self.statusBar()
        _install_features(bench)
        self.resize(1366, 768)
        bench.tabs.start("")
        self.results.refresh()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.workbench.closing.emit()
        self.workbench.workers.close()


def _install_features(workbench: Workbench) -> None:
    for feature in pkgutil.iter_modules(panels.__path__, f"{panels.__name__}."):
        if feature.ispkg and importlib.util.find_spec(f"{feature.name}.install"):
            importlib.import_module(f"{feature.name}.install").install(workbench)
