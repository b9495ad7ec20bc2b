"""What the window's tables and their models have in common."""

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtWidgets import QTableView

Index = QModelIndex | QPersistentModelIndex
TOP = QModelIndex()  # the parent of a model's top-level rows
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


def show_as_rows(view: QTableView, name: str, *, padding: int = 6, striped: bool = True) -> None:
    """Rows of one line each, selected whole. Tab leaves the table rather than walking its cells."""
    view.setAccessibleName(name)
    view.setShowGrid(False)
    view.setWordWrap(False)
    view.setAlternatingRowColors(striped)
    view.setTabKeyNavigation(False)
    view.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
    view.verticalHeader().hide()
    view.verticalHeader().setDefaultSectionSize(view.fontMetrics().height() + padding)
    view.horizontalHeader().setHighlightSections(False)  # Otherwise it asks the model about every row.
