"""Choosing any number of reads on one player. The owner answers `chosen` with `show_read`."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QMenu, QToolButton, QWidget, QWidgetAction

from engine.scenario.settings.habits import HABITS, PREFLOP_HABITS
from engine.scenario.settings.leanings import TENDENCIES, TYPES, Read, lean_words, meaning_of, with_name
from engine.text.lines import opening
from gecko_desktop.theme.metrics import GAP, WIDE
from gecko_desktop.widgets.controls import named
from gecko_desktop.widgets.labels import Label, tooltip
from gecko_desktop.widgets.layouts import Stretch, hbox, vbox

_COLUMNS = {
    "The player": [*TYPES, *TENDENCIES],
    "Before the flop": PREFLOP_HABITS,
    "After the flop": [name for name in HABITS if name not in PREFLOP_HABITS],
}
_LETTERS = 24  # on the button


class ReadBoxes(QWidget):
    chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._read: Read | None = None
        self.boxes = {name: named(QCheckBox(name), name) for names in _COLUMNS.values() for name in names}
        for name, box in self.boxes.items():
            box.setToolTip(tooltip(meaning_of(name)))
            box.clicked.connect(partial(self._tick, name))
        columns = [
            vbox(Label(title, "muted"), *(self.boxes[name] for name in names), Stretch(), spacing=1)
            for title, names in _COLUMNS.items()
        ]
        hbox(*columns, on=self, margins=0, spacing=WIDE)

    def show_read(self, read: Read | None) -> None:
        """A habit that comes with the player's type is ticked, and cannot be taken from it."""
        self._read, said = read, read.named if read else ()
        for name, box in self.boxes.items():
            implied = bool(read and name in read.habits and name not in said)
            box.setChecked(implied or name in said)
            box.setEnabled(not implied)

    def _tick(self, name: str) -> None:
        self.show_read(read := with_name(self._read, name, self.boxes[name].isChecked()))
        self.chosen.emit(read)


class ReadButton(QToolButton):
    """It names the reads, and opens their boxes, which stay open while several are ticked."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.boxes, menu, holder = ReadBoxes(), QMenu(self), QWidget()
        self.chosen = self.boxes.chosen
        self.chosen.connect(self.show_read)
        vbox(self.boxes, on=holder, margins=GAP)
        entry = QWidgetAction(menu)
        entry.setDefaultWidget(holder)
        menu.addAction(entry)
        self.setMenu(menu)
        self.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName(name)
        self.show_read(None)

    def show_read(self, read: Read | None) -> None:
        self.boxes.show_read(read)
        words = opening(lean_words(read)) if read else ""
        width = _LETTERS * self.fontMetrics().averageCharWidth()
        self.setText(self.fontMetrics().elidedText(words or "No read", Qt.TextElideMode.ElideRight, width))
        self.setAccessibleDescription(words)
