"""A stack for each player in the pot."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QDoubleSpinBox, QGridLayout, QWidget

from engine.ranges.presets import FULL_RING
from engine.study.spots.new_spot import USUAL_STACK

_ACROSS = 3


class Stacks(QWidget):
    changed = Signal(object)  # big blinds by position

    def __init__(self) -> None:
        super().__init__()
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setColumnStretch(_ACROSS + 1, 1)
        self._equal = QCheckBox("all equal")
        self._equal.setChecked(True)
        self._equal.setAccessibleName("Equal stacks")
        self._equal.toggled.connect(lambda: self._tell(self._shown[0]))
        self._shown: Sequence[str] = ()
        self._fields = {position: self._field(position) for position in FULL_RING}
        self._grid.addWidget(self._equal, 0, _ACROSS)

    def offer(self, positions: Sequence[str], stacks: Mapping[str, float]) -> None:
        for position, field in self._fields.items():
            if field.value() != (stack := stacks.get(position, USUAL_STACK)):
                field.blockSignals(True)
                field.setValue(stack)
                field.blockSignals(False)
            if positions != self._shown:
                self._grid.removeWidget(field)
                field.setVisible(position in positions)
        for at, position in enumerate(positions if positions != self._shown else ()):
            self._grid.addWidget(self._fields[position], *divmod(at, _ACROSS))
        self._shown = positions

    def _field(self, position: str) -> QDoubleSpinBox:
        field = QDoubleSpinBox(self, decimals=1, minimum=2, maximum=10_000, singleStep=5, value=USUAL_STACK)
        field.setPrefix(f"{position}  ")
        field.setSuffix(" bb")
        field.setAccessibleName(f"{position} starting stack")
        field.valueChanged.connect(lambda: self._tell(position))
        return field

    def _tell(self, edited: str) -> None:
        fields, equal = self._fields, self._equal.isChecked()
        self.changed.emit({position: fields[edited if equal else position].value() for position in fields})
