from functools import cache
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from gecko_desktop.shell.workbench import Workbench

if TYPE_CHECKING:
    from gecko_desktop.panels.gate.fitting import FitDialog


def install(workbench: Workbench) -> None:
    def build() -> QWidget:
        from gecko_desktop.panels.gate.panel import GatePanel

        return GatePanel(workbench)

    @cache
    def fit_dialog() -> "FitDialog":
        from gecko_desktop.panels.gate.fitting import FitDialog

        return FitDialog(workbench)

    tip = "Which hands fold, call and raise, given how often the player does"
    workbench.add_tab("Gate", build, 70, relevant=lambda scenario, _: not scenario.typed, tip=tip)
    workbench.add_action("Hands", "Fit a population…", lambda: fit_dialog().present(), order=60)
