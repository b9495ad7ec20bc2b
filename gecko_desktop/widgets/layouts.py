"""Rows and columns of widgets, each written as one call."""

from typing import NamedTuple, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QGridLayout, QHBoxLayout, QLayout, QSplitter, QVBoxLayout, QWidget


class Stretch(NamedTuple):
    """Empty space that grows."""

    factor: int = 0


class Gap(NamedTuple):
    pixels: int


# A pair is a part with its stretch factor, or a widget with its alignment.
Part = QWidget | QLayout | Stretch | Gap | tuple[QWidget | QLayout, int] | tuple[QWidget, Qt.AlignmentFlag]
Margins = int | tuple[int, int, int, int] | None  # all alike, or left, top, right and bottom
Box = TypeVar("Box", bound=QBoxLayout)


def hbox(*parts: Part, on: QWidget | None = None, margins: Margins = None, spacing: int = -1) -> QHBoxLayout:
    """Side by side. With `on`, it becomes that widget's layout."""
    return _filled(QHBoxLayout() if on is None else QHBoxLayout(on), parts, margins, spacing)


def vbox(*parts: Part, on: QWidget | None = None, margins: Margins = None, spacing: int = -1) -> QVBoxLayout:
    """From top to bottom."""
    return _filled(QVBoxLayout() if on is None else QVBoxLayout(on), parts, margins, spacing)


def grid_layout(
    on: QWidget | None = None,
    *,
    margins: Margins = None,
    spacing: int = -1,
    row_spacing: int | None = None,
    stretch: dict[int, int] | None = None,  # by column
) -> QGridLayout:
    grid = QGridLayout(on)
    _space(grid, margins, spacing)
    if row_spacing is not None:
        grid.setVerticalSpacing(row_spacing)
    for column, factor in (stretch or {}).items():
        grid.setColumnStretch(column, factor)
    return grid


def add_row(grid: QGridLayout, row: int, *widgets: QWidget, first: int = 0) -> None:
    """One widget a column, from the `first` on."""
    for column, widget in enumerate(widgets, first):
        grid.addWidget(widget, row, column)


def set_visible(visible: bool, *widgets: QWidget) -> None:
    for widget in widgets:
        widget.setVisible(visible)


def splitter(*parts: QWidget, sizes: tuple[int, ...]) -> QSplitter:
    split = QSplitter(childrenCollapsible=False)
    for part in parts:
        split.addWidget(part)
    split.setSizes(sizes)
    return split


def _space(layout: QLayout, margins: Margins, spacing: int) -> None:
    if margins is not None:
        layout.setContentsMargins(*((margins,) * 4 if isinstance(margins, int) else margins))
    layout.setSpacing(spacing)


def _filled(box: Box, parts: tuple[Part, ...], margins: Margins, spacing: int) -> Box:
    _space(box, margins, spacing)
    for part in parts:
        match part if isinstance(part, tuple) else (part, 0):
            case Stretch(factor):
                box.addStretch(factor)
            case Gap(pixels):
                box.addSpacing(pixels)
            case (QWidget() as widget, Qt.AlignmentFlag() as alignment):
                box.addWidget(widget, alignment=alignment)
            case (QWidget() as widget, int(factor)):
                box.addWidget(widget, factor)
            case (QLayout() as layout, int(factor)):
                box.addLayout(layout, factor)
    return box
