"""One of a gate's numbers: a caption, a slider and a field, in one row of a grid."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QContextMenuEvent, QWheelEvent
from PySide6.QtWidgets import QGridLayout, QSlider

from engine.scenario.model import Scenario
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.widgets.labels import Label, tooltip
from gecko_desktop.widgets.number_field import NumberField
from gecko_desktop.widgets.quantities import Quantity

Setter = Callable[[Scenario, float | None], Scenario]


class _Slider(QSlider):
    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # Scrolling past must not edit the scenario.


class _Field(NumberField):
    """Shows the figure in force, which the scenario may leave to the population."""

    figure: float | None = None

    def value(self) -> Any:
        return self.figure

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if self.address:  # A predicted target is no input, so it cannot be plotted.
            super().contextMenuEvent(event)


class Dial:
    """The slider runs to `reach`, and the field takes anything that the quantity allows."""

    def __init__(self, workbench: Workbench, quantity: Quantity, reach: float, setter: Setter) -> None:
        self._document, self._setter, self._step = workbench.document, setter, quantity.step
        self.caption = Label(tone="muted")
        self.caption.setFixedWidth(self.caption.fontMetrics().horizontalAdvance("raise to 12 bb") + 2)
        self.slider = _Slider(Qt.Orientation.Horizontal)
        self.slider.setMaximum(round(reach / quantity.step))
        self.slider.valueChanged.connect(self._slide)
        self.slider.sliderPressed.connect(self._document.end_merge)
        self.slider.sliderReleased.connect(self._document.end_merge)
        self.field = _Field(
            workbench, "", quantity, setter=lambda scenario, _, value: self._set(scenario, value)
        )
        self.field.setFixedSize(self.field.fontMetrics().horizontalAdvance("88.88%") + 12, 20)

    def add_to(self, grid: QGridLayout) -> None:
        row = grid.rowCount()
        for column, widget in enumerate((self.caption, self.slider, self.field)):
            grid.addWidget(widget, row, column)

    def show(self, caption: str, name: str, address: str, tip: str = "") -> None:
        room = self.caption.width()
        self.caption.setText(
            self.caption.fontMetrics().elidedText(caption, Qt.TextElideMode.ElideRight, room)
        )
        self.caption.setToolTip(tooltip(tip or name))
        self.field.setAccessibleName(name)
        self.field.address = address
        self.slider.setAccessibleName(f"{name} slider")
        self.set_visible(True)

    def set_visible(self, visible: bool) -> None:
        for widget in (self.caption, self.slider, self.field):
            widget.setVisible(visible)

    def show_figure(self, figure: float) -> None:
        self.field.figure = figure
        if not self.field.isModified():
            self.field.refresh()
        if not self.slider.isSliderDown():
            self.slider.blockSignals(True)
            self.slider.setValue(round(figure / self._step))
            self.slider.blockSignals(False)

    def _slide(self, steps: int) -> None:
        figure = round(steps * self._step, 10)
        self._document.edit(f"Set {self.field.accessibleName()}", lambda s: self._set(s, figure), merge=self)

    def _set(self, scenario: Scenario, figure: float | None) -> Scenario:
        changed = self._setter(scenario, figure)
        if figure is not None:
            self.show_figure(figure)
        return changed
