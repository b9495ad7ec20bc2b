"""Facing a bet: "continue with the best X%", beside the minimum defence frequency."""

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QDoubleSpinBox, QHBoxLayout, QWidget

from engine.study.formats import percent
from engine.study.grid.sheet import RangeSheet
from gecko_desktop.panels.range.editor import Editor
from gecko_desktop.widgets.controls import small_button
from gecko_desktop.widgets.labels import Label, tooltip

_OWN_RANGE = (
    "A share of the player's own range. The tree's frequency also counts the other players' blockers."
)
_MDF = (
    "Minimum defence frequency: how often the bet must be called or raised for a pure bluff to gain "
    "nothing. Click to continue with just that share of the range, best hands first."
)


class DefenceRow(QWidget):
    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self._editor, self._minimum = editor, 0.0
        self._caption = Label()
        self._caption.setMinimumWidth(1)
        self._caption.setToolTip(tooltip(_OWN_RANGE))
        self._share = QDoubleSpinBox(suffix="%", decimals=1, maximum=100)
        self._share.setKeyboardTracking(False)
        self._share.setAccessibleName("Continue with the best")
        self._share.setToolTip(
            "The share that continues now. Change it to continue by equity, on every card."
        )
        self._share.valueChanged.connect(lambda value: editor.continue_with(value / 100))
        self._share.editingFinished.connect(editor.end)
        self._defend = small_button("", "Minimum defence frequency", self._defend_minimum, flat=False)
        self._defend.setToolTip(tooltip(_MDF))
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        for widget in (self._caption, self._share, self._defend):
            layout.addWidget(widget)
        layout.addStretch()

    def show_sheet(self, sheet: RangeSheet, is_current: bool) -> None:
        self.setVisible(sheet.defence is not None)
        if defence := sheet.defence:
            name = sheet.scenario.names[defence.seat]
            name = name if len(name) < 13 else name[:11] + "…"
            how = f"keeps {percent(defence.continuing)} of combos. Keep the best"
            self._caption.setText(f"{name} {'continues with the best' if defence.by_equity else how}")
            self._minimum = defence.minimum or 0.0
            self._defend.setEnabled(defence.minimum is not None)
            self._defend.setText("No MDF" if defence.minimum is None else f"MDF {percent(defence.minimum)}")
            if is_current and defence.continuing is not None and not self._share.lineEdit().isModified():
                with QSignalBlocker(self._share):
                    self._share.setValue(100 * defence.continuing)

    def _defend_minimum(self) -> None:
        self._editor.end()
        self._editor.continue_with(self._minimum)
        self._editor.end()
