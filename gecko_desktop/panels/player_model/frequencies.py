"""The 26 frequencies, laid out by street."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from engine.players.player_model import FREQUENCIES, PlayerModel
from engine.table.betting import STREETS
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.widgets.labels import Label
from gecko_desktop.widgets.quantities import PERCENT
from gecko_desktop.widgets.setting_field import setting_field

_WORDS = {"cbet": "Continuation bet", "reraise": "Re-raise"}
_AFTER_THE_FLOP = 5  # the column of their captions


def caption(frequency: str) -> str:
    """Without its street."""
    action = frequency.partition("_")[2]
    words = action.replace("three_", "3-").replace("four_", "4-").replace("_", " ")
    return _WORDS.get(action, words.capitalize())


class Frequencies(QWidget):
    def __init__(self, workbench: Workbench) -> None:
        super().__init__()
        self.fields = {name: setting_field(workbench, PlayerModel, name, PERCENT) for name in FREQUENCIES}
        grid = QGridLayout(self)
        grid.setContentsMargins(8, 2, 8, 2)
        grid.setVerticalSpacing(2)
        grid.addWidget(Label("Preflop", bold=True), 0, 0)
        for place, name in enumerate(self._on("preflop")):
            row, column = 1 + place // 2, 2 * (place % 2)
            grid.addWidget(Label(caption(name), "muted"), row, column)
            grid.addWidget(self.fields[name], row, column + 1)
        for column, street in enumerate(STREETS[1:], _AFTER_THE_FLOP + 1):
            grid.addWidget(Label(street.capitalize(), bold=True), 0, column, Qt.AlignmentFlag.AlignRight)
            for row, name in enumerate(self._on(street), 1):
                grid.addWidget(self.fields[name], row, column)
        for row, name in enumerate(self._on("flop"), 1):
            grid.addWidget(Label(caption(name), "muted"), row, _AFTER_THE_FLOP)
        grid.setColumnMinimumWidth(_AFTER_THE_FLOP - 1, 16)
        grid.setColumnStretch(grid.columnCount(), 1)
        grid.setRowStretch(grid.rowCount(), 1)

    def _on(self, street: str) -> list[str]:
        return [name for name in self.fields if name.startswith(f"{street}_")]
