from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer

from gecko_desktop.panels.results.settings import GRADING_SETTING
from gecko_desktop.shell.workbench import Workbench

if TYPE_CHECKING:
    from gecko_desktop.panels.results.place import ResultsPlace

RESULTS = "Results"


def results_place(workbench: Workbench) -> "ResultsPlace":
    """It may be built before it is visited, to pick up hands or to grade them."""
    from gecko_desktop.panels.results.place import ResultsPlace

    return workbench.window.findChild(ResultsPlace) or ResultsPlace(workbench)


def install(workbench: Workbench) -> None:
    workbench.add_place(RESULTS, lambda: results_place(workbench), 60, "Am I winning, and where do I leak?")
    if workbench.settings.value(GRADING_SETTING, False, bool):
        QTimer.singleShot(0, workbench, lambda: results_place(workbench).grader.start())
