"""The library's folders and ranges as a tree."""

from dataclasses import dataclass, field

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem

from engine.ranges.library import SavedRange
from engine.ranges.presets import preset_library

_SHELF = Qt.ItemDataRole.UserRole


@dataclass(eq=False)
class Shelf:
    """One row: a folder with every range below it, or a single range, its `leaf`."""

    is_mine: bool = False
    folder: str = ""
    ranges: list[SavedRange] = field(default_factory=list)
    leaf: SavedRange | None = None


class Shelves(QTreeWidget):
    def __init__(self) -> None:
        super().__init__()
        self.mine: list[SavedRange] = []
        self.setHeaderHidden(True)
        self.setAccessibleName("Saved ranges")
        self._own = QTreeWidgetItem(self, ["My ranges"])
        presets = QTreeWidgetItem(self, ["Starting points (model-made)"])
        presets.setToolTip(0, "For 100 big blinds, named by the seats of a full table. Not solver output.")
        self._fill(presets, preset_library(), is_mine=False)
        presets.setExpanded(True)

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
