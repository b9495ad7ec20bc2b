from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from gecko_desktop.shell.workbench import Workbench

if TYPE_CHECKING:
    from gecko_desktop.panels.hands.window import HandsWindow


def install(workbench: Workbench) -> None:
    @cache
    def built() -> "HandsWindow":
        from gecko_desktop.panels.hands.window import HandsWindow

        return HandsWindow(workbench)

    def shown() -> "HandsWindow":
        built().present()
        return built()

    def take_text(text: str) -> bool:
        from engine.histories.reading import looks_like_hands

        if taken := looks_like_hands(text):
            shown().importer.start(text)
        return taken

    def take_files(paths: list[Path]) -> bool:
        shown().importer.start(paths)
        return True

    workbench.add_action("Hands", "Hand &Library and Replayer", shown, "Ctrl+Shift+H", 0)
    workbench.add_action("Hands", "&Import Files…", lambda: shown().choose_files(), "Ctrl+Shift+I", 10)
    workbench.add_action("Hands", "Import &Folder…", lambda: shown().choose_folder(), order=10)
    workbench.add_action("Hands", "&Paste Hand", lambda: shown().paste(), order=10)
    workbench.on_paste(take_text)
    workbench.on_drop(take_files)
