"""The dialog for where the user's hands come from, and who the user is in them."""

from collections.abc import Callable, Iterable
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QListWidget,
    QPlainTextEdit,
    QPushButton,
    QWidget,
)

from engine.base.errors import InputError
from engine.base.jobs import Job
from engine.histories.library import Library
from engine.histories.watching import usual_folders
from gecko_desktop.widgets.controls import named
from gecko_desktop.widgets.labels import Label
from gecko_desktop.widgets.layouts import Gap, Stretch, hbox, vbox
from gecko_desktop.workers.lane import Lane

TITLE = "Folders and screen names"
_FOLDERS = "Gecko picks up the finished hands that these have gained, when it starts and when you ask."
_NAMES = (
    "One to a line. Most sites mark your seat themselves, and all those hands count as yours. "
    "In a hand that does not, whoever has one of these names is you."
)


class SourcesDialog(QDialog):
    saved = Signal(bool)  # Whether any folder is watched.

    def __init__(self, library: Path, new_lane: Callable[[str], Lane], parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(TITLE)
        self.setAccessibleName(TITLE)
        self._library = library
        self.folders = named(QListWidget(), "Watched folders")
        self.folders.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.folders.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.names = named(QPlainTextEdit(tabChangesFocus=True), "Your screen names")
        self.add, self.find_usual, self.remove = (
            QPushButton(text, autoDefault=False)
            for text in ("Add folder…", "Find my sites' folders", "Remove")
        )
        self.message = Label(wrap=True)
        buttons = QDialogButtonBox(
            QDialogButtonBox.StandardButton.Save | QDialogButtonBox.StandardButton.Cancel
        )
        self.save = buttons.button(QDialogButtonBox.StandardButton.Save)

        self._loading, self._saving = new_lane("read hand sources"), new_lane("save hand sources")
        self._loading.finished.connect(self._fill)
        self._saving.finished.connect(self._finish)
        for lane in (self._loading, self._saving):
            lane.failed.connect(self._fail)
        self.add.clicked.connect(self._choose)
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
            Gap(12),
            Label("Your screen names", bold=True),
            Label(_NAMES, tone="muted", wrap=True),
            (self.names, 2),
            self.message,
            buttons,
            on=self,
        )
        self.resize(600, 480)

    def present(self) -> None:
        path = self._library

        def load(job: Job) -> tuple[list[Path], list[str]]:
            with Library.open(path, job) as library:
                return library.watched_folders(), library.screen_names()

        self.message.clear()
        self._allow_edits(False)
        self._loading.submit(load)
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

    def _choose(self) -> None:
        dialog = QFileDialog(self, "Watch a folder")
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setFileMode(QFileDialog.FileMode.Directory)
        dialog.filesSelected.connect(self.watch)
        dialog.open()

    def _find_usual(self) -> None:
        self.watch(found := usual_folders(Path.home()))
        self.message.set_tone("muted")
        self.message.setText(
            "" if found else "None is in its usual place. Your site's settings name its folder."
        )

    def _save(self) -> None:
        path, folders, names = self._library, self._listed(), self.names.toPlainText().splitlines()

        def save(_: Job) -> bool:
            with Library.open(path) as library:
                library.set_watched_folders(folders)
                library.set_screen_names(names)
            return bool(folders)

        self._saving.submit(save)

    def _finish(self, watching: bool) -> None:
        self.accept()
        self.saved.emit(watching)

    def _fail(self, fault: InputError) -> None:
        self.message.set_tone("error")
        self.message.setText(str(fault))
