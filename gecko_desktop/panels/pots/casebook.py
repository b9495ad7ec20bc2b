"""File > Export Casebook."""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog

from engine.base.jobs import Job
from gecko_desktop.shell.workbench import Workbench

_LAST_FOLDER = "casebook/folder"


class CasebookExport:
    def __init__(self, workbench: Workbench) -> None:
        self._workbench = workbench
        self._lane = workbench.workers.lane("casebook", workbench.tell)
        self._lane.failed.connect(workbench.warn)

    def start(self) -> None:
        workbench = self._workbench
        last = str(workbench.settings.value(_LAST_FOLDER, str(Path.home())))
        chosen = QFileDialog.getExistingDirectory(workbench.window, "A folder for the casebook", last)
        if not chosen:
            return
        workbench.settings.setValue(_LAST_FOLDER, chosen)
        scenario = workbench.document.scenario

        def export(job: Job) -> str:
            from engine.study.casebook.export import export_casebook

            export_casebook(scenario, Path(chosen), job)
            return f"The casebook is in {chosen}. Start with report.html."

        workbench.tell("Writing the casebook…")
        self._lane.submit(export)
