"""The menu entry that writes the scenario's casebook."""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog

from engine.base.jobs import Job
from gecko_desktop.shell.workbench import Workbench

_LAST_FOLDER = "casebook/folder"


def offer_casebook(workbench: Workbench) -> None:
    lane = workbench.workers.lane(
        "casebook", workbench.tell, on_fault=workbench.warn, doing="Writing the casebook"
    )

    def start() -> None:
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
        lane.submit(export)

    workbench.add_action("File", "Export &casebook…", start, order=30)
