"""A table of named figures, whose rows can open to show their parts."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QHeaderView,
    QTreeWidget,
    QTreeWidgetItem,
)

from gecko_desktop.widgets.controls import named
from gecko_desktop.widgets.labels import tooltip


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
