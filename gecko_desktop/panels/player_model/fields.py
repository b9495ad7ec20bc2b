"""Fields and tables that the player model and the advisor share."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QFrame,
    QHeaderView,
    QPushButton,
    QScrollArea,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from engine.base.records import Record
from engine.players.s_curve import bounds_of
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.widgets.labels import tooltip
from gecko_desktop.widgets.number_field import NumberField
from gecko_desktop.widgets.quantities import Quantity

Widget = TypeVar("Widget", bound=QWidget)


def setting_field(
    workbench: Workbench, record: type[Record], name: str, quantity: Quantity | None = None
) -> NumberField:
    """Unbound, and with the setting's own bounds and meaning."""
    low, high = bounds_of(record, name)
    step = 0.01 if record.model_fields[name].default < 2 else 0.5
    field = NumberField(workbench, "", quantity or Quantity(step, low, high), name)
    field.setToolTip(tooltip(f"{name}\n{record.model_fields[name].description}."))
    return field


def named(widget: Widget, name: str) -> Widget:
    widget.setAccessibleName(name)
    return widget


def button(text: str, slot: Callable[[], object], tip: str = "") -> QPushButton:
    push = named(QPushButton(text), text)
    push.setToolTip(tooltip(tip))
    push.clicked.connect(slot)
    return push


def scrolled(content: QWidget) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setWidget(content)
    return area


def figure_table(name: str, headings: Sequence[str]) -> QTreeWidget:
    """Words in the first column and figures in the others."""
    table = named(QTreeWidget(), name)
    table.setRootIsDecorated(False)
    table.setUniformRowHeights(True)
    table.setHeaderItem(figure_row(headings))
    table.setIndentation(14)
    table.header().setStretchLastSection(False)
    table.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
    table.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
    return table


def figure_row(cells: Sequence[str], tip: str = "", *, bold: bool = False) -> QTreeWidgetItem:
    row = QTreeWidgetItem(list(cells))
    font = row.font(0)
    font.setBold(bold)
    for column in range(len(cells)):
        row.setToolTip(column, tooltip(tip))
        row.setFont(column, font)
        if column:
            row.setTextAlignment(column, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
    return row
