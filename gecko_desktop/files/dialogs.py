"""The few questions that must be answered before anything else happens."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

SUFFIX = ".gecko"
_ROLE = QMessageBox.ButtonRole
_FILTER = f"Gecko scenarios (*{SUFFIX});;All files (*)"
OPENED = SUFFIX, ".gsolve", ".gflops"
_OPEN_FILTER = f"Gecko scenarios and solves (*{' *'.join(OPENED)});;All files (*)"


def question_box(parent: QWidget, question: str, safe: str, destructive: str) -> QMessageBox:
    box = QMessageBox(QMessageBox.Icon.Warning, "Gecko", question, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setDefaultButton(box.addButton(safe, _ROLE.AcceptRole))
    box.addButton(destructive, _ROLE.DestructiveRole)
    box.addButton(QMessageBox.StandardButton.Cancel)
    return box


def ask(parent: QWidget, question: str, safe: str, destructive: str) -> str | None:
    """The text of the button chosen, or None for Cancel."""
    box = question_box(parent, question, safe, destructive)
    box.exec()
    box.deleteLater()
    answers = {_ROLE.AcceptRole: safe, _ROLE.DestructiveRole: destructive}
    return answers.get(box.buttonRole(box.clickedButton()))


def ask_where_to_save(
    parent: QWidget, title: str, kinds: str, name: str, save: Callable[[Path], object]
) -> None:
    """Returns at once, and calls `save` if a file is chosen."""
    dialog = QFileDialog(parent, title, "", kinds)
    dialog.finished.connect(dialog.deleteLater)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(Path(name).suffix)
    dialog.selectFile(name)
    dialog.fileSelected.connect(lambda chosen: save(Path(chosen)))
    dialog.open()


def ask_for_files(
    parent: QWidget,
    title: str,
    chosen: Callable[[list[str]], object],
    kinds: str = "",
    start: str = "",
    *,
    one: bool = False,
) -> None:
    """Files of these `kinds`, or with none a folder. Returns at once."""
    dialog = QFileDialog(parent, title, start, kinds)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    modes = QFileDialog.FileMode
    dialog.setFileMode(modes.ExistingFile if one else modes.ExistingFiles if kinds else modes.Directory)
    dialog.filesSelected.connect(chosen)
    dialog.open()


def file_to_open(parent: QWidget, folder: Path) -> Path | None:
    name, _ = QFileDialog.getOpenFileName(parent, "Open a scenario or a solve", str(folder), _OPEN_FILTER)
    return Path(name) if name else None


def file_to_save(
    parent: QWidget, suggestion: Path, title: str = "Save the scenario", kinds: str = _FILTER
) -> Path | None:
    """A name gets the suggestion's suffix if it has none of its own kind."""
    name, _ = QFileDialog.getSaveFileName(parent, title, str(suggestion), kinds)
    if not name:
        return None
    suffixes = (SUFFIX, ".json") if kinds == _FILTER else (suggestion.suffix,)
    if Path(name).suffix.lower() in suffixes:
        return Path(name)
    path = Path(name + suffixes[0])
    if not path.exists():
        return path
    # The dialog asked about the name as it was typed, not about this one.
    answer = ask(parent, f"{path.name} already exists.", "Choose another name", "Replace")
    return path if answer == "Replace" else file_to_save(parent, path, title, kinds) if answer else None
