"""The File menu."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QDateTime, QObject
from PySide6.QtGui import QKeySequence

from engine.base.errors import InputError
from engine.edits.mend import mend
from engine.edits.replies import Replies
from engine.scenario.file import load_scenario
from engine.scenario.model import Player, Scenario
from engine.scenario.spot import build_spot
from gecko_desktop.files.autosave import Autosave, abandoned_drafts, read_draft
from gecko_desktop.files.opening import Opened
from gecko_desktop.files.scenario_file import ScenarioFile
from gecko_desktop.shell.examples import examples
from gecko_desktop.shell.menus import add_entry
from gecko_desktop.shell.workbench import Workbench


def blank_scenario() -> Scenario:
    """Two players on a flop, with a first choice to start from."""
    players = tuple(Player(name=name, stack=400, range="25%") for name in ("Hero", "Villain"))
    scenario = Scenario(pot=100, board="Kc 9d 7s", players=players)
    spot = build_spot(scenario)
    return mend(scenario.but(tree=Replies.of(scenario, spot).start(spot.table))).scenario


class FileMenu(QObject):
    def __init__(self, workbench: Workbench, file: ScenarioFile, autosave: Autosave) -> None:
        super().__init__(workbench)
        self._bench, self._file, self._autosave = workbench, file, autosave
        add, menus, keys = workbench.add_action, workbench.menus, QKeySequence.StandardKey
        add("File", "&New", lambda: file.open_from(lambda: Opened(blank_scenario())), keys.New, 0)
        add("File", "&Open…", file.choose_and_open, "Ctrl+O", 10)
        self.recent = menus.add_submenu("File", "Open &recent", 11)
        self.examples = menus.add_submenu("File", "&Examples", 12)
        self.drafts = menus.add_submenu("File", "Re&cover unsaved work", 13)
        add("File", "&Save", file.save, "Ctrl+S", 20)
        add("File", "Save &as…", file.save_as, "Ctrl+Shift+S", 21)
        add("File", "&Quit", workbench.window.close, "Ctrl+Q", 90)
        self.recent.aboutToShow.connect(self._list_recent)
        self.examples.aboutToShow.connect(self._list_examples)
        menus.menus["File"].aboutToShow.connect(self._list_drafts)

    def recover_latest(self) -> None:
        """At start-up: go on with the work of a window that was killed."""
        for draft in abandoned_drafts():
            try:
                self._file.adopt(read_draft(draft))
            except InputError as error:
                self._bench.warn(error)
            else:
                self._recovered(draft)
                return

    def _recovered(self, draft: Path) -> None:
        self._autosave.take_over(draft)
        self._bench.tell(f"Recovered the unsaved work on {self._file.name}. Save it to keep it.")

    def _list_recent(self) -> None:
        self.recent.clear()
        for path in self._file.recent:
            add_entry(self.recent, f"{path.name}  –  {path.parent}", partial(self._file.open, path))
        self.recent.addSeparator()
        add_entry(self.recent, "Clear the list", self._file.forget_recent).setEnabled(bool(self._file.recent))

    def _list_examples(self) -> None:
        if self.examples.isEmpty():
            for title, path in examples():
                add_entry(self.examples, title, partial(self._open_example, path))

    def _open_example(self, path: Path) -> None:
        """Without its path, so that Save never writes over what Gecko ships."""
        self._file.open_from(lambda: Opened(load_scenario(path)))

    def _recover(self, draft: Path) -> None:
        self._file.open_from(lambda: read_draft(draft), lambda: self._recovered(draft))

    def _list_drafts(self) -> None:
        self.drafts.clear()
        for draft in abandoned_drafts():
            left = QDateTime.fromSecsSinceEpoch(int(draft.stat().st_mtime)).toString("yyyy-MM-dd hh:mm")
            add_entry(self.drafts, f"Left at {left}", partial(self._recover, draft))
        self.drafts.menuAction().setVisible(not self.drafts.isEmpty())
