from gecko_desktop.panels.range.panel import RangePanel
from gecko_desktop.shell.workbench import Workbench


def install(workbench: Workbench) -> None:
    panel = RangePanel(workbench)
    workbench.place("right", panel)
    workbench.on_paste(panel.take_paste)
    workbench.add_action("Study", "Range library…", panel.open_library, "Ctrl+Shift+R", 10)
    workbench.add_action("Study", "Pick My hand", panel.pick_hand, "Ctrl+M", 10)
