"""Lucide's icons, in any colour."""

from functools import cache

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QIcon, QPainter
from PySide6.QtSvg import QSvgRenderer

from engine.base.folders import resource

_GREY = b"#7d8794"  # The files' own colour, which reads on light and on dark.


def icon_file(name: str) -> str:
    return resource("icons", f"{name}.svg").as_posix()


def icon(name: str) -> QIcon:
    return QIcon(icon_file(name))


def paint_icon(painter: QPainter, box: QRectF, name: str, colour: QColor) -> None:
    _drawing(name, colour.name()).render(painter, box)


@cache
def _drawing(name: str, colour: str) -> QSvgRenderer:
    return QSvgRenderer(resource("icons", f"{name}.svg").read_bytes().replace(_GREY, colour.encode()))
