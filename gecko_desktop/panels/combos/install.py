from PySide6.QtWidgets import QWidget

from gecko_desktop.shell.workbench import Workbench


def install(workbench: Workbench) -> None:
    def build() -> QWidget:
        from gecko_desktop.panels.combos.panel import CombosPanel

        return CombosPanel(workbench)

    workbench.add_tab(
        "Combos",
        build,
        30,
        relevant=lambda scenario, _: not scenario.typed,
        tip="Each hand's equity and EVs at the selected decision: which hands should bluff?",
    )
