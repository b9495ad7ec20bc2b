"""A slider with two handles, which picks a band of the best starting hands."""

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

_RADIUS = 7
_STEPS = {
    Qt.Key.Key_Left: -1,
    Qt.Key.Key_Right: 1,
    Qt.Key.Key_PageDown: -10,
    Qt.Key.Key_PageUp: 10,
    Qt.Key.Key_Home: -100,
    Qt.Key.Key_End: 100,
}


class BandSlider(QWidget):
    """The handles are percentages. The arrow keys move the right one, and with Shift the left."""

    moved = Signal(float, float)
    released = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.band = (0.0, 0.0)
        self._held: int | None = None
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setAccessibleName("Top percent of starting hands")
        self.setToolTip(
            "The top percent of starting hands; the left handle leaves out the very best.\n"
            "Arrow keys move the right handle, and with Shift the left."
        )

    def sizeHint(self) -> QSize:
        return QSize(90, 2 * _RADIUS + 6)

    def show_band(self, low: float, high: float) -> None:
        if self._held is None and (low, high) != self.band:
            self._set(low, high)

    def point_of(self, percent: float) -> QPointF:
        return QPointF(_RADIUS + 1 + percent / 100 * (self.width() - 2 * _RADIUS - 2), self.height() / 2)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            low, high = (self.point_of(end).x() for end in self.band)
            x = event.position().x()
            # The left handle has to be taken hold of; a click on the track moves the right one.
            self._held = 0 if x < low + _RADIUS and x < (low + high) / 2 and self.band[1] > 0 else 1
            self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._held is not None:
            left, right = self.point_of(0).x(), self.point_of(100).x()
            self._move(self._held, round(200 * (event.position().x() - left) / (right - left)) / 2)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._held is not None:
            self._held = None
            self.released.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (step := _STEPS.get(Qt.Key(event.key()))) is None:
            super().keyPressEvent(event)
            return
        handle = 0 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1
        self._move(handle, round(self.band[handle]) + step)
        self.released.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        palette = self.palette()
        active = palette.highlight().color() if self.isEnabled() else palette.mid().color()
        low, high = map(self.point_of, self.band)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for colour, start, end in (
                (palette.mid().color(), self.point_of(0), self.point_of(100)),
                (active, low, high),
            ):
                painter.setPen(QPen(colour, 4, c=Qt.PenCapStyle.RoundCap))
                painter.drawLine(start, end)
            painter.setPen(QPen(active, 2.5 if self.hasFocus() else 1.2))
            painter.setBrush(palette.base())
            for centre in (low, high):
                painter.drawEllipse(QRectF(-6, -6, 12, 12).translated(centre))

    def _move(self, handle: int, percent: float) -> None:
        low, high = self.band
        band = (min(max(percent, 0), high), high) if handle == 0 else (low, min(max(percent, low), 100))
        if band != self.band:
            self._set(*band)
            self.moved.emit(*band)

    def _set(self, low: float, high: float) -> None:
        self.band = (low, high)
        self.setAccessibleDescription(f"From {low:.3g}% to {high:.3g}%")
        self.update()
