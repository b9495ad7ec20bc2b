"""Adds the Break-evens tab, and pinning and freezing to the Study menu."""

from PySide6.QtWidgets import QWidget

from gecko_desktop.panels.breakevens.keeping import Keeping
from gecko_desktop.shell.workbench import Workbench


def install(workbench: Workbench) -> None:
    def build() -> QWidget:
        from gecko_desktop.panels.breakevens.panel import BreakevensPanel

        return BreakevensPanel(workbench)

    workbench.add_tab(
        "Break-evens", build, 20, tip="How far each guess can move before the best action changes"
    )
    Keeping(workbench)
