"""Adds the Sensitivity tab, and "Plot" to the menu of every number."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from gecko_desktop.shell.workbench import Workbench

_TITLE = "Sensitivity"


def install(workbench: Workbench) -> None:
    def build() -> QWidget:
        from gecko_desktop.panels.sensitivity.panel import SensitivityPanel

        return SensitivityPanel(workbench)

    def can_plot(address: str) -> bool:
        from engine.text.inputs import is_plottable

        return is_plottable(workbench.document.game, address)

    workbench.add_tab(_TITLE, build, 10, tip="Each action's EV as one input changes, or a map for two")
    workbench.add_number_action("Plot", partial(plot_input, workbench), can_plot)
    workbench.add_number_action(
        "Map with the plotted input", partial(plot_input, workbench, second=True), can_plot
    )


def plot_input(workbench: Workbench, address: str, second: bool = False, decision: str | None = None) -> None:
    panel: Any = workbench.show_tab(_TITLE)
    panel.plot(address, second, decision)
