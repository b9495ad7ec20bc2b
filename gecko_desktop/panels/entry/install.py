from typing import TYPE_CHECKING, cast

from gecko_desktop.panels.study_tabs import built_later
from gecko_desktop.shell.workbench import Workbench

if TYPE_CHECKING:
    from gecko_desktop.panels.entry.place import EntryPlace

ENTRY = "Enter a hand"


def entry_place(workbench: Workbench) -> "EntryPlace":
    return cast("EntryPlace", workbench.show_place(ENTRY))


def install(workbench: Workbench) -> None:
    def take_note(text: str) -> bool:
        """One note, so that a mistake in it can be corrected where it is. Several go to the importer."""
        from engine.histories.notes.reading import looks_like_note, split_notes
        from engine.histories.notes.text import parse_note

        if not (looks_like_note(text) and parse_note(text)[0].blinds and len(list(split_notes(text))) == 1):
            return False
        place = entry_place(workbench)
        place.start_with(text)
        place.review.click()
        return True

    build = built_later("entry.place:EntryPlace", workbench)
    workbench.add_place(ENTRY, build, 25, "A live hand: click it in at a table, or type your notes")
    workbench.add_action("Hands", "&Enter a hand", lambda: entry_place(workbench), "Ctrl+E", 0)
    workbench.paste_handlers.insert(0, take_note)
