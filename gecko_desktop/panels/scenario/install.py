from gecko_desktop.panels.scenario.editor import ScenarioEditor
from gecko_desktop.shell.workbench import Workbench


def install(workbench: Workbench) -> None:
    workbench.place("left", ScenarioEditor(workbench))
