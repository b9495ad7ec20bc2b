from PySide6.QtWidgets import QWidget

from gecko_desktop.panels.pots.casebook import CasebookExport
from gecko_desktop.shell.workbench import Workbench


def install(workbench: Workbench) -> None:
    def build() -> QWidget:
        from gecko_desktop.panels.pots.panel import PotsPanel

        return PotsPanel(workbench)

    workbench.add_tab(
        "Pots",
        build,
        60,
        relevant=lambda scenario, _: len(scenario.players) > 2 or bool(scenario.rake or scenario.icm),
        tip="Each pot of the selected line, and how it is settled against each opposing hand",
    )
    export = CasebookExport(workbench)
    workbench.add_action("File", "Export &Casebook…", lambda: export.start(), "Ctrl+E", order=30)
