"""Where a popup opens."""

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QWidget


def place_popup(popup: QWidget, anchor: QWidget, corner: QPoint) -> None:
    """Put its top left at a point of `anchor`, or as near as keeps it on the screen."""
    popup.adjustSize()
    wanted, screen = anchor.mapToGlobal(corner), anchor.screen().availableGeometry()
    x, y = min(wanted.x(), screen.right() - popup.width()), min(wanted.y(), screen.bottom() - popup.height())
    popup.move(max(screen.left(), x), max(screen.top(), y))
