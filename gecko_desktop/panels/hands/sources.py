"""The dialog for where the user's hands come from, and who the user is in them."""

from collections.abc import Iterable
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QListWidget, QPlainTextEdit, QPushButton

from engine.base.errors import InputError
from engine.base.jobs import Job
from engine.histories.library import Library
from engine.histories.watching import usual_folders
from gecko_desktop.files.dialogs import ask_for_files
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.theme.metrics import WIDE
from gecko_desktop.widgets.controls import named
from gecko_desktop.widgets.labels import Label
from gecko_desktop.widgets.layouts import Gap, Stretch, hbox, vbox
from gecko_desktop.workers.library import in_library

TITLE = "Folders and screen names"
_FOLDERS = "Gecko picks up the finished hands that these have gained, when it starts and when you ask."
_NAMES = (
    "One to a line. Most sites mark your seat themselves, and all those hands count as yours. "
    "In a hand that does not, whoever has one of these names is you."
)


class SourcesDialog(QDialog):
    saved = Signal(bool)  # Whether any folder is watched.

    def __init__(self, workbench: Workbench) -> None:
        super().__init__(workbench.window)
        self.setWindowTitle(TITLE)
        self.setAccessibleName(TITLE)
        self.folders = named(QListWidget(), "Watched folders")
        self.folders.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.folders.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.names = named(QPlainTextEdit(tabChangesFocus=True), "Your screen names")
        self.add, self.find_usual, self.remove = (
            QPushButton(text, autoDefault=False)
            for text in ("Add folder…", "Find my sites' folders", "Remove")
        )
        self.message = Label(wrap=True)
        kinds = QDialogButtonBox.StandardButton
        buttons = QDialogButtonBox(kinds.Save | kinds.Cancel)
        self.save = buttons.button(kinds.Save)

        self._loading = workbench.workers.lane("read hand sources", self._fill, on_fault=self._fail)
        self._saving = workbench.workers.lane("save hand sources", self._finish, on_fault=self._fail)
        self.add.clicked.connect(lambda: ask_for_files(self, "Watch a folder", self.watch))
        self.find_usual.clicked.connect(self._find_usual)
        self.remove.clicked.connect(lambda: self.folders.takeItem(self.folders.currentRow()))
        self.folders.currentRowChanged.connect(lambda row: self.remove.setEnabled(row >= 0))
        buttons.accepted.connect(self._save)
        buttons.rejected.connect(self.reject)

        tools = hbox(self.add, self.find_usual, self.remove, Stretch())
        vbox(
            Label("Watched folders", bold=True),
            Label(_FOLDERS, tone="muted", wrap=True),
            (self.folders, 3),
            tools,
            Gap(WIDE),
            Label("Your screen names", bold=True),
            Label(_NAMES, tone="muted", wrap=True),
            (self.names, 2),
            self.message,
            buttons,
            on=self,
        )
        self.resize(600, 480)

    def present(self) -> None:
        self.message.clear()
        self._allow_edits(False)
        self._loading.submit(in_library(lambda library: (library.watched_folders(), library.screen_names())))
        self.open()

    def watch(self, folders: Iterable[Path | str]) -> None:
        listed = self._listed()
        self.folders.addItems([str(folder) for folder in map(Path, folders) if folder not in listed])

    def _listed(self) -> list[Path]:
        return [Path(self.folders.item(row).text()) for row in range(self.folders.count())]

    def _allow_edits(self, allowed: bool) -> None:
        for control in (self.folders, self.add, self.find_usual, self.names, self.save):
            control.setEnabled(allowed)
        self.remove.setEnabled(allowed and self.folders.currentRow() >= 0)

    def _fill(self, stored: tuple[list[Path], list[str]]) -> None:
        self.folders.clear()
        self.watch(stored[0])
        self.names.setPlainText("\n".join(stored[1]))
        self._allow_edits(True)

    def _find_usual(self) -> None:
        self.watch(found := usual_folders(Path.home()))
        none = "None is in its usual place. Your site's settings name its folder."
        self.message.set_toned("" if found else none, "muted")

    def _save(self) -> None:
        folders, names = self._listed(), self.names.toPlainText().splitlines()

        def save(_: Job) -> bool:
            with Library.open() as library:
                library.set_watched_folders(folders)
                library.set_screen_names(names)
            return bool(folders)

        self._saving.submit(save)

    def _finish(self, watching: bool) -> None:
        self.accept()
        self.saved.emit(watching)

    def _fail(self, fault: InputError) -> None:
        self.message.set_toned(str(fault), "error")
