"""A number that can be typed, dragged sideways, stepped with the arrow keys, or right-clicked."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QContextMenuEvent, QFocusEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QApplication, QSizePolicy

from engine.base.errors import InputError
from engine.base.records import Record
from engine.scenario.addresses import with_input
from engine.scenario.model import Scenario
from engine.scenario.settings.s_curve import bounds_of
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.widgets.controls import LineField, finish_typing
from gecko_desktop.widgets.labels import tooltip
from gecko_desktop.widgets.quantities import NUMBER, Quantity

PIXELS_PER_STEP = 4
_KEY_STEPS = {Qt.Key.Key_Up: 1, Qt.Key.Key_Down: -1, Qt.Key.Key_PageUp: 10, Qt.Key.Key_PageDown: -10}
Setter = Callable[[Scenario, str, Any], Scenario]


class NumberField(LineField):
    """Shows the input at an address and edits it. With a `placeholder`, an empty field unsets the input."""

    def __init__(
        self,
        workbench: Workbench,
        address: str,
        quantity: Quantity = NUMBER,
        name: str = "",
        *,
        placeholder: str = "",
        setter: Setter = with_input,
    ) -> None:
        super().__init__()
        self.address, self.quantity = address, quantity
        self._workbench, self._document, self._setter = workbench, workbench.document, setter
        self._press: tuple[float, Any, Scenario] | None = None
        self._dragging = False
        self.setAccessibleName(name or address)
        self.setPlaceholderText(placeholder)
        self.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # A click gives focus only once it is not a drag.
        self.setCursor(Qt.CursorShape.SizeHorCursor)
        self.editingFinished.connect(self._commit)
        self._document.changed.connect(self.refresh)
        self.refresh()

    def bind(self, address: str) -> None:
        """Point the field at another input. With "" it is blank."""
        self.address = address
        self.refresh()

    def value(self) -> Any:
        try:
            return self._document.get(self.address) if self.address else None
        except InputError:
            return None  # Its line or player has just gone, and its owner is about to notice.

    def refresh(self) -> None:
        value = self.value()
        text = "" if value is None else self.quantity.show(value, self._document.scenario)
        if text != self.text():
            self.setText(text)
        self.setModified(False)

    def sizeHint(self) -> QSize:
        return QSize(self.fontMetrics().horizontalAdvance("8888.8 bb") + 8, super().sizeHint().height())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if steps := _KEY_STEPS.get(Qt.Key(event.key())):
            self._commit()
            self._put(self.quantity.nudge(self.value(), steps, self._document.scenario), merge=self)
        elif event.key() == Qt.Key.Key_Escape and self.isModified():
            self.refresh()
        else:
            super().keyPressEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.setCursor(Qt.CursorShape.IBeamCursor)
        super().focusInEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.setCursor(Qt.CursorShape.SizeHorCursor)
        super().focusOutEvent(event)
        self._document.end_merge()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and not self.isModified():
            if not self.hasFocus():
                finish_typing()
            self._press = (event.position().x(), self.value(), self._document.scenario)
            self._document.end_merge()
        if self.hasFocus():
            super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not self._press:
            super().mouseMoveEvent(event)
            return
        start, value, scenario = self._press
        moved = event.position().x() - start
        self._dragging = self._dragging or abs(moved) >= QApplication.startDragDistance() / 2
        if self._dragging:
            dragged = self.quantity.nudge(value, round(moved / PIXELS_PER_STEP), scenario)
            # Each move starts from the scenario as it was, so dragging too far and back loses nothing.
            self._put(dragged, merge=self, start=scenario)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._dragging:
            self._document.end_merge()
        elif self._press and not self.hasFocus():
            self.setFocus(Qt.FocusReason.MouseFocusReason)
            self.selectAll()
        self._press, self._dragging = None, False

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self._workbench.number_menu(self.address, self).popup(event.globalPos())

    def _commit(self) -> None:
        if not self.isModified():
            return
        self.setModified(False)
        text = self.text()
        try:
            unset = self.placeholderText() and not text.strip()
            self._put(None if unset else self.quantity.read(text, self._document.scenario))
        except InputError as error:
            self._workbench.warn(error.within(self.accessibleName()))
        self.refresh()

    def _put(self, value: Any, merge: object = None, start: Scenario | None = None) -> None:
        def change(scenario: Scenario) -> Scenario:
            return self._setter(start or scenario, self.address, value)

        self._document.edit(f"Set {self.accessibleName()}", change, merge)


def setting_field(
    workbench: Workbench, record: type[Record], name: str, quantity: Quantity | None = None
) -> NumberField:
    """Unbound, and with the setting's own bounds and meaning."""
    low, high = bounds_of(record, name)
    step = 0.01 if record.model_fields[name].default < 2 else 0.5
    field = NumberField(workbench, "", quantity or Quantity(step, low, high), name)
    field.setToolTip(tooltip(f"{name}\n{record.model_fields[name].description}."))
    return field
