from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from engine.base.jobs import Job
from engine.scenario.model import Scenario
from gecko_desktop.shell.workbench import Workbench

_LAST_FOLDER = "casebook/folder"


class CasebookExport:
    def __init__(self, workbench: Workbench) -> None:
        self._workbench = workbench
        self._lane = workbench.workers.lane("casebook", workbench.tell, on_fault=workbench.warn)

    def start(self) -> None:
        workbench = self._workbench
        last = str(workbench.settings.value(_LAST_FOLDER, str(Path.home())))
        chosen = QFileDialog.getExistingDirectory(workbench.window, "A folder for the casebook", last)
        if not chosen:
            return
        workbench.settings.setValue(_LAST_FOLDER, chosen)
        scenario = workbench.document.scenario

        def export(job: Job) -> str:
            from engine.text.casebook.export import export_casebook

            export_casebook(scenario, Path(chosen), job)
            return f"The casebook is in {chosen}. Start with report.html."

        workbench.tell("Writing the casebook…")
        self._lane.submit(export)


def install(workbench: Workbench) -> None:
    def build() -> QWidget:
        from gecko_desktop.panels.pots.panel import PotsPanel

        return PotsPanel(workbench)

    def settles_unusually(scenario: Scenario, _: object) -> bool:
        multiway = len(workbench.document.game.spot.table.contenders) > 2
        return multiway or bool(scenario.side_pots or scenario.rake or scenario.icm)

    workbench.add_tab(
        "Pots",
        build,
        60,
        relevant=settles_unusually,
        tip="Each pot of the selected line, and how it is settled against each opposing hand",
    )
    export = CasebookExport(workbench)
    workbench.add_action("File", "Export &casebook…", lambda: export.start(), order=30)
