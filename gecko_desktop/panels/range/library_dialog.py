"""The range library: solved charts and the user's own ranges. It stays open beside the window."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QDialog,
    QFileDialog,
    QGridLayout,
    QHBoxLayout,
    QLineEdit,
    QPushButton,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from engine.base.errors import InputError
from engine.ranges.charts import shipped_ranges
from engine.ranges.library import RangeLibrary, SavedRange, read_ranges, write_ranges
from engine.ranges.painting import fixed_weights
from engine.ranges.text import parse_range
from gecko_desktop.widgets.controls import named
from gecko_desktop.widgets.grid.hand_grid import HandGrid
from gecko_desktop.widgets.grid.picture import Weights
from gecko_desktop.widgets.labels import Label
from gecko_desktop.widgets.layouts import hbox, vbox
from gecko_desktop.workers.lane import Task, Workers

_SHELF = Qt.ItemDataRole.UserRole
Change = Callable[[RangeLibrary], list[SavedRange]]
_HINT = "Choose a range to see it. To keep the one in Study's grid, give it a name and press Save."
_FILES = "Range library (*.json);;Range text (*.txt)"


@dataclass(eq=False)
class Shelf:
    """One row: a folder with every range below it, or a single range, its `leaf`."""

    is_mine: bool = False
    folder: str = ""
    ranges: list[SavedRange] = field(default_factory=list)
    leaf: SavedRange | None = None


class RangeFolders(QTreeWidget):
    def __init__(self) -> None:
        super().__init__()
        self.mine: list[SavedRange] = []
        self.setHeaderHidden(True)
        self.setAccessibleName("Saved ranges")
        self._own = QTreeWidgetItem(self, ["My ranges"])
        solved = QTreeWidgetItem(self, ["Solved before the flop, 100 bb"])
        solved.setToolTip(0, "Without antes or rake. For any other game, see Solve.")
        self._fill(solved, shipped_ranges(), is_mine=False)
        solved.setExpanded(True)

    def show_ranges(self, ranges: list[SavedRange], current: SavedRange | None) -> None:
        self.mine = ranges
        self.setCurrentItem(self._own)
        self._own.takeChildren()
        leaves = self._fill(self._own, ranges, is_mine=True)
        self._own.setExpanded(True)
        if current and current.path in leaves:
            self.setCurrentItem(leaves[current.path])

    def chosen(self) -> Shelf:
        item = self.currentItem()
        return (item and item.data(0, _SHELF)) or Shelf()

    def _fill(
        self, top: QTreeWidgetItem, ranges: list[SavedRange], is_mine: bool
    ) -> dict[tuple[str, str], QTreeWidgetItem]:
        top.setData(0, _SHELF, Shelf(is_mine, "", ranges))
        folders, leaves = {"": top}, {}
        for saved in ranges:
            folder = ""
            for name in filter(None, saved.folder.split("/")):
                parent, folder = folders[folder], f"{folder}/{name}".lstrip("/")
                if folder not in folders:
                    folders[folder] = QTreeWidgetItem(parent, [name])
                    folders[folder].setData(0, _SHELF, Shelf(is_mine, folder))
                folders[folder].data(0, _SHELF).ranges.append(saved)
            leaves[saved.path] = QTreeWidgetItem(folders[folder], [saved.name])
            leaves[saved.path].setData(0, _SHELF, Shelf(is_mine, folder, [saved], saved))
        return leaves


class LibraryDialog(QDialog):
    """`current()` is the text of the range that the panel shows."""

    used = Signal(str)

    def __init__(self, workers: Workers, current: Callable[[], str], parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Range library")
        self.setAccessibleName("Range library")
        self._current = current
        self._deleted: list[SavedRange] = []
        self._lane = workers.lane("range library", self._show, on_fault=self._fail)
        self._lane.busy_changed.connect(self._enable)
        self.shelves = RangeFolders()
        self.shelves.currentItemChanged.connect(self._preview)
        self.shelves.itemActivated.connect(self._use)
        self._grid, self._text, self.status = HandGrid("Preview"), Label(wrap=True), Label(wrap=True)
        self._text.setFixedHeight(4 * self.fontMetrics().lineSpacing())
        self._text.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._folder, self._name = QLineEdit(), QLineEdit()
        fields, buttons = QHBoxLayout(), QGridLayout()
        for box, name, hint in (
            (self._folder, "Folder", "Folder, such as Home game/Bob"),
            (self._name, "Name", "Name"),
        ):
            box.setAccessibleName(name)
            box.setPlaceholderText(hint)
            fields.addWidget(box)
        self._buttons = self._make_buttons()
        for at, button in enumerate(self._buttons.values()):
            buttons.addWidget(button, *divmod(at, 4))
        side = vbox((self._grid, 1), self._text, fields, buttons)
        close = named(QPushButton("Close", autoDefault=False), "Close")
        close.clicked.connect(self.close)
        vbox((hbox((self.shelves, 2), (side, 3)), 1), hbox((self.status, 1), close), on=self)
        self.resize(760, 580)
        self._change(lambda library: [], "")

    def import_from(self, paths: list[Path]) -> None:
        self._change(
            lambda library: library.add([s for path in paths for s in read_ranges(path)]), "Imported"
        )

    def export_to(self, path: Path) -> None:
        ranges = self.shelves.chosen().ranges

        def export(library: RangeLibrary) -> list[SavedRange]:
            write_ranges(path, ranges)
            return list(ranges)

        self._change(export, "Exported")

    def _make_buttons(self) -> dict[str, QPushButton]:
        buttons: dict[str, QPushButton] = {}
        modes = QFileDialog.FileMode

        def add(text: str, slot: Callable[[], None], tip: str) -> None:
            button = buttons[text] = QPushButton(text, autoDefault=False)
            button.setAccessibleName(text.rstrip("…"))
            button.setToolTip(tip)
            button.clicked.connect(slot)

        add("Use", self._use, "Put this range in the grid")
        add("Save", self._save, "Keep the grid's range under this folder and name")
        add("Rename", self._rename, "Give the selected range or folder this folder and name")
        add("Delete", self._delete, "Delete the selected range or folder")
        add("Import…", lambda: self._ask("Import ranges", modes.ExistingFiles), "A library, .txt or .rng")
        add("Import folder…", lambda: self._ask("Import a folder", modes.Directory), "Of .txt or .rng files")
        add("Export…", lambda: self._ask("Export ranges", modes.AnyFile), "The selected range or folder")
        add("Undelete", self._undelete, "Bring back what was last deleted or saved over")
        return buttons

    def _change(self, change: Change, verb: str) -> None:
        def work(job: Task) -> tuple[list[SavedRange], list[SavedRange], str]:
            library = RangeLibrary()
            return change(library), library.ranges(), verb

        self._lane.submit(work)

    def _show(self, result: tuple[list[SavedRange], list[SavedRange], str]) -> None:
        touched, ranges, verb = result
        if verb != "Exported":
            self.shelves.show_ranges(ranges, touched[0] if touched else None)
        self.status.set_tone("muted")
        count = len(self._deleted if verb == "Deleted" else touched)
        self.status.setText(verb and f"{verb} {count} range{'s' if count != 1 else ''}.")

    def _fail(self, error: InputError) -> None:
        self.status.set_tone("error")
        self.status.setText(str(error))

    def _preview(self) -> None:
        shelf = self.shelves.chosen()
        text = shelf.leaf.text if shelf.leaf else ""
        weights = fixed_weights(text)
        self._grid.show_picture(Weights(parse_range("") if weights is None else weights))
        self._text.set_toned(text[:400] if shelf.leaf else _HINT, "plain" if shelf.leaf else "muted")
        if shelf.is_mine:
            self._folder.setText(shelf.folder)
        self._name.setText(shelf.leaf.name if shelf.leaf else "")
        self._enable()

    def _enable(self) -> None:
        shelf = self.shelves.chosen()
        changeable = shelf.is_mine and bool(shelf.leaf or shelf.folder)
        needs = {"Use": shelf.leaf, "Rename": changeable, "Delete": changeable, "Export…": shelf.ranges}
        for text, button in self._buttons.items():
            button.setEnabled(
                not self._lane.busy and bool((needs | {"Undelete": self._deleted}).get(text, True))
            )

    def _use(self) -> None:
        if leaf := self.shelves.chosen().leaf:
            self.used.emit(leaf.text)

    def _entry(self, text: str) -> dict[str, str]:
        return {"folder": self._folder.text(), "name": self._name.text().strip() or "Untitled", "text": text}

    def _save(self) -> None:
        try:
            saved = SavedRange.from_data(self._entry(self._current()))
        except InputError as error:
            self._fail(error)
            return
        replaced = [old for old in self.shelves.mine if old.path == saved.path]
        self._deleted = replaced or self._deleted
        self._change(lambda library: library.replace(replaced, [saved]), "Saved")

    def _rename(self) -> None:
        shelf, folder = self.shelves.chosen(), self._folder.text()
        if shelf.leaf:
            moved = [SavedRange.from_data(self._entry(shelf.leaf.text))]
        else:
            moved = [
                saved.but(folder=folder + saved.folder.removeprefix(shelf.folder)) for saved in shelf.ranges
            ]
        self._change(lambda library: library.replace(shelf.ranges, moved), "Renamed")

    def _delete(self) -> None:
        gone = self._deleted = list(self.shelves.chosen().ranges)
        self._change(lambda library: library.replace(gone), "Deleted")

    def _undelete(self) -> None:
        back, self._deleted = self._deleted, []
        self._change(lambda library: library.add(back), "Brought back")

    def _ask(self, title: str, mode: QFileDialog.FileMode) -> None:
        dialog = QFileDialog(self, title, fileMode=mode)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if mode == QFileDialog.FileMode.AnyFile:
            dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
            dialog.setNameFilter(_FILES)
            dialog.setDefaultSuffix("json")
            dialog.filterSelected.connect(
                lambda kind: dialog.setDefaultSuffix("txt" if "txt" in kind else "json")
            )
            dialog.fileSelected.connect(lambda name: self.export_to(Path(name)))
        else:
            dialog.filesSelected.connect(lambda names: self.import_from([Path(name) for name in names]))
        dialog.open()
