"""The one window."""

import re
from pathlib import Path

from PySide6.QtCore import QByteArray, QMimeData, QSize, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QIcon, QKeySequence
from PySide6.QtWidgets import QApplication, QMainWindow

from engine.base.errors import InputError
from engine.base.folders import resource, user_data
from engine.scenario.file import scenario_from_text, scenario_text
from gecko_desktop.files.autosave import Autosave, abandoned_drafts
from gecko_desktop.files.dialogs import OPENED
from gecko_desktop.files.file_menu import FileMenu
from gecko_desktop.files.opening import QUIZ_SUFFIX, Opened, read
from gecko_desktop.files.scenario_file import ScenarioFile
from gecko_desktop.help.help_menu import HelpMenu
from gecko_desktop.panels.features import install_features
from gecko_desktop.panels.train.install import train_place
from gecko_desktop.shell.examples import FIRST_EXAMPLE, example
from gecko_desktop.shell.faults import Faults
from gecko_desktop.shell.menus import keys_for
from gecko_desktop.shell.places import HOME, STUDY
from gecko_desktop.shell.status import Status
from gecko_desktop.shell.view_menu import ViewMenu, remembered_theme
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.theme.theme import theme

_LARGEST_AT_FIRST, _SMALLEST = QSize(1600, 940), QSize(960, 540)
_FRAME = QSize(16, 48)  # The title bar is not part of a window's size, but has to fit the screen too.


class MainWindow(QMainWindow):
    def __init__(self, path: Path | None = None) -> None:
        theme().use(theme().mode or "system")  # A widget keeps the font that it was made with.
        super().__init__()
        self.workbench = bench = Workbench(self, example(FIRST_EXAMPLE))
        self.document, self.results = bench.document, bench.results
        theme().use(remembered_theme(bench))
        self.faults = Faults(bench)
        self.file = ScenarioFile(bench)
        self.autosave = Autosave(bench, self.file)
        self.file_menu = FileMenu(bench, self.file, self.autosave)
        self.status = Status(bench)
        self._add_edit_menu()
        install_features(bench)
        ViewMenu(bench)
        self.help = HelpMenu(bench)

        self.setWindowIcon(QIcon(str(resource("icon.svg"))))
        self.setAcceptDrops(True)
        self.file.changed.connect(self._show_title)
        self.document.changed.connect(self._show_title)
        self.document.undo_stack.cleanChanged.connect(self._show_title)
        self.setMinimumSize(_SMALLEST)  # Or the largest place would push the window off a small screen.
        bench.show_place(STUDY)
        bench.show_place(HOME)
        self._open_first(path)
        self._show_title()
        self._recall()
        if not bench.settings.isWritable():
            cannot = "so it cannot keep hands, ranges or settings. Set GECKO_HOME to another folder."
            bench.warn(f"Gecko cannot write to {user_data()}, {cannot}", lasting=True)
        self.setFocus()  # Not the title field, which would swallow a pasted hand.

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self.file.settle_unsaved():
            event.ignore()
            return
        self._remember()
        self.workbench.closing.emit()
        self.workbench.workers.close()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.mimeData().hasUrls() or event.mimeData().hasText():
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self._receive(event.mimeData())

    def _receive(self, data: QMimeData | None) -> None:
        if paths := [Path(url.toLocalFile()) for url in (data.urls() if data else []) if url.isLocalFile()]:
            self._receive_files(paths)
        else:
            self._receive_text(data.text().lstrip("\ufeff") if data else "")

    def _receive_files(self, paths: list[Path]) -> None:
        scenarios = [path for path in paths if path.suffix.lower() in OPENED]
        others, bench = [path for path in paths if path not in scenarios], self.workbench
        if scenarios:
            self.file.open(scenarios[0])
        if len(scenarios) > 1:
            bench.tell(f"A window holds one scenario, so this one opens {scenarios[0].name}.")
        if others and not any(handler(others) for handler in bench.drop_handlers):
            bench.warn(f"{others[0].name} is neither a scenario nor a hand history.")

    def _receive_text(self, text: str) -> None:
        bench = self.workbench
        if re.match(r'\s*\{(?!\s*"ohh")', text):  # Hands can be JSON too.
            self.file.open_from(lambda: Opened(scenario_from_text(text)))
        elif not (text.strip() and any(handler(text) for handler in bench.paste_handlers)):
            bench.warn("There is no hand history or scenario to paste. Paste a range into a range's text.")

    def _open_first(self, path: Path | None) -> None:
        if path is None:
            self.file_menu.recover_latest()
        elif not self.file.opens_elsewhere(path):
            if abandoned_drafts():
                self.workbench.tell("Some earlier work was never saved: see File > Recover unsaved work.")
            try:
                if path.suffix.lower() == QUIZ_SUFFIX:
                    QTimer.singleShot(0, self, lambda: train_place(self.workbench).quiz.open(path))
                else:
                    self.file.adopt(read(path))
            except InputError as error:
                self.workbench.warn(error)
        if not self.results.lane.busy:
            self.results.refresh()

    def _add_edit_menu(self) -> None:
        bench, stack, clipboard = self.workbench, self.workbench.undo_group, QApplication.clipboard()
        undo, redo = stack.createUndoAction(self, "&Undo"), stack.createRedoAction(self, "&Redo")
        undo.setShortcuts(keys_for("Ctrl+Z"))
        redo.setShortcuts(list(dict.fromkeys([*keys_for("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")])))
        for action in (undo, redo):
            bench.menus.insert("Edit", action, 0)

        def follow(title: str) -> None:
            """The scenario is Study's: from another place, Undo would change what cannot be seen."""
            place = self.document if title == STUDY else bench.show_place(title)
            stack.setActiveStack(getattr(place, "undo_stack", None))  # type: ignore[arg-type]

        bench.places.visited.connect(follow)
        bench.places.visited.connect(self._show_title)

        def copy() -> None:
            clipboard.setText(scenario_text(self.document.scenario))

        def paste() -> None:
            self._receive(clipboard.mimeData())

        bench.add_action("Edit", "&Copy scenario as text", copy, order=10)
        bench.add_action("Edit", "&Paste hand or scenario", paste, "Ctrl+V", 11)

    def _show_title(self) -> None:
        name = " ".join(self.file.name.split()).replace("[*]", "[*][*]")
        place = self.workbench.places.current
        self.setWindowTitle(f"{name if place == STUDY else place:.120}[*] – Gecko")
        self.setWindowModified(self.document.modified)

    def _remember(self) -> None:
        settings, tabs = self.workbench.settings, self.workbench.tabs
        settings.setValue("layout/window", self.saveGeometry())
        settings.setValue("layout/tab", tabs.tabText(tabs.currentIndex()))
        settings.setValue("layout/tabs_shown", tabs.is_open)
        self.workbench.layout.remember(settings)
        settings.sync()

    def _recall(self) -> None:
        settings = self.workbench.settings
        geometry = settings.value("layout/window")
        if not (isinstance(geometry, QByteArray) and self.restoreGeometry(geometry)):
            self.resize((self.screen().availableSize() - _FRAME).boundedTo(_LARGEST_AT_FIRST))
        self.workbench.tabs.set_open(bool(settings.value("layout/tabs_shown", True, bool)))
        self.workbench.layout.recall(settings)
        self.workbench.tabs.start(str(settings.value("layout/tab", "")))
