"""The controls that narrow the list of hands."""

from collections.abc import Callable, Mapping
from pathlib import Path

from PySide6.QtCore import QStringListModel, Signal
from PySide6.QtWidgets import QComboBox, QCompleter, QDoubleSpinBox, QGridLayout, QLineEdit, QWidget

from engine.base.jobs import Job
from engine.histories.library import KnownPlayer, Library, Search
from engine.histories.played_hand import POSITIONS
from engine.histories.schema import SHOWDOWN
from gecko_desktop.widgets.labels import tooltip
from gecko_desktop.workers.lane import Lane

_STREETS = {"Any street": 0, "Saw the flop": 1, "Saw the turn": 2, "Saw the river": 3, "Showdown": SHOWDOWN}
_RESULTS = {"Any result": None, "Won": "won", "Lost": "lost", "Broke even": "even"}
_WHOSE = "Position, street and result are this player's. Left empty, they are those of each hand's hero."


class Filters(QWidget):
    changed = Signal()

    def __init__(self, library: Path, new_lane: Callable[[str], Lane]) -> None:
        super().__init__()
        self._library = library
        self.player = QLineEdit(placeholderText="Player (hero if empty)")
        self.player.setAccessibleName("Player")
        self.player.setClearButtonEnabled(True)
        self.player.setToolTip(tooltip(_WHOSE))
        self._names = QStringListModel(self)
        self._completer = QCompleter(self._names, self)
        self._completer.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
        self.player.setCompleter(self._completer)
        self._lane = new_lane("player names")
        self._lane.finished.connect(self._suggest)
        self.player.textEdited.connect(self._look_up)
        self.player.textChanged.connect(self.changed)

        self.position = self._choice("Position", {"Any position": None} | {name: name for name in POSITIONS})
        self.street, self.result = self._choice("Street reached", _STREETS), self._choice("Result", _RESULTS)
        self.least_pot = self._pot("Smallest pot", "Pot from ", "No smallest pot")
        self.most_pot = self._pot("Largest pot", "Pot up to ", "No largest pot")
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        for place, control in enumerate(
            (self.player, self.position, self.street, self.result, self.least_pot, self.most_pot)
        ):
            grid.addWidget(control, *divmod(place, 3))
            grid.setColumnStretch(place % 3, 1)

    @property
    def search(self) -> Search:
        return Search(
            player=self.player.text().strip() or None,
            position=self.position.currentData(),
            street=self.street.currentData(),
            least_pot=self.least_pot.value() or None,
            most_pot=self.most_pot.value() or None,
            result=self.result.currentData(),
        )

    def reset(self) -> None:
        """Back to every hand, without a signal."""
        self.blockSignals(True)
        self.player.clear()
        for choice in (self.position, self.street, self.result):
            choice.setCurrentIndex(0)
        for pot in (self.least_pot, self.most_pot):
            pot.setValue(0)
        self.blockSignals(False)

    def _choice(self, name: str, options: Mapping[str, object]) -> QComboBox:
        box = QComboBox()
        box.setAccessibleName(name)
        box.setMaxVisibleItems(len(options))
        for text, value in options.items():
            box.addItem(text, value)
        box.currentIndexChanged.connect(self.changed)
        return box

    def _pot(self, name: str, prefix: str, unset: str) -> QDoubleSpinBox:
        box = QDoubleSpinBox(decimals=0, maximum=99_999, singleStep=5)
        box.setAccessibleName(name)
        box.setPrefix(prefix)
        box.setSuffix(" bb")
        box.setSpecialValueText(unset)
        box.valueChanged.connect(self.changed)
        return box

    def _look_up(self, prefix: str) -> None:
        path = self._library

        def look_up(job: Job) -> list[KnownPlayer]:
            with Library.open(path, job) as library:
                return library.players(prefix.strip(), limit=20)

        self._lane.submit(look_up)

    def _suggest(self, players: list[KnownPlayer]) -> None:
        names = list(dict.fromkeys(player.name for player in players))
        self._names.setStringList(names)
        if self.player.hasFocus() and self.player.text() and names not in ([], [self.player.text()]):
            self._completer.complete()
