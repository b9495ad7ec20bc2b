import contextlib
from functools import partial
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from engine.base.errors import Cancelled, InputError
from engine.base.folders import user_data
from engine.base.jobs import Job
from gecko_desktop.panels.home.recent import remember, title_of
from gecko_desktop.panels.results.install import RESULTS, results_place
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.workers.lane import Task

if TYPE_CHECKING:
    from engine.histories.played_hand import PlayedHand
    from gecko_desktop.panels.results.place import ResultsPlace

_LONGEST_KEPT = 20_000  # characters of a hand that Home offers again


def install(workbench: Workbench) -> None:
    def shown() -> "ResultsPlace":
        workbench.show_place(RESULTS)
        return results_place(workbench)

    def take_text(text: str) -> bool:
        from engine.histories.reading import looks_like_hands

        if taken := looks_like_hands(text):
            pasting.submit(partial(_review_if_one_hand, text))
        return taken

    def review(pasted: tuple["PlayedHand", str]) -> None:
        hand, text = pasted
        workbench.review(hand)
        if len(text) <= _LONGEST_KEPT:
            remember(workbench, title_of(hand), text)

    def take_files(paths: list[Path]) -> bool:
        shown().importer.start(paths)
        return True

    def paste() -> None:
        if not take_text(QApplication.clipboard().text()):
            shown().importer.paste()

    def look_at_launch() -> None:
        if user_data("hands.sqlite").is_file():
            launching.submit(_has_news)

    lane = partial(workbench.workers.lane, on_fault=workbench.warn)
    pasting = lane("pasted hand", lambda text: shown().importer.start(text) if text else None)
    pasting.partial.connect(review)
    launching = lane("new hands", lambda new: results_place(workbench).importer.start(None) if new else None)
    QTimer.singleShot(0, workbench, look_at_launch)

    add = partial(workbench.add_action, "Hands")
    add("Hand &library and replayer", lambda: shown().show_hands(), "Ctrl+Shift+H", 0)
    add("&Import files…", lambda: shown().importer.choose_files(), "Ctrl+Shift+I", 10)
    add("Import &folder…", lambda: shown().importer.choose_folder(), order=10)
    add("&Paste hand", paste, order=10)
    add("Pick &up new hands", lambda: shown().importer.pick_up(), order=11)
    add("Folders and &screen names…", lambda: shown().importer.sources.present(), order=11)
    workbench.on_paste(take_text)
    workbench.drop_handlers.append(take_files)


def _review_if_one_hand(text: str, task: Task) -> str:
    """The hand is published before it is filed, so no library holds up its review. Other text comes back."""
    from engine.histories.library import Library
    from engine.histories.played_hand import PlayedHand
    from engine.histories.reading import read_pasted

    hands = list(islice(read_pasted(text), 2))
    if len(hands) != 1 or not isinstance(hands[0], PlayedHand):
        return text
    with contextlib.suppress(Cancelled):  # A newer paste has taken over, but this hand is still kept.
        task.publish((hands[0], text))
    try:
        with Library.open() as library:
            library.add([hands[0]], "study")
    except InputError as fault:
        raise InputError(f"The hand is not kept. {fault}") from None
    return ""


def _has_news(job: Job) -> bool:
    from engine.histories.library import Library
    from engine.histories.watching import changes

    with Library.open(job=job) as library:
        return any(changes(library))
