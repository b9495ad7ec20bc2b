"""Messages that never stop the user: a passing note over the window, and a banner that stays."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, QRectF, Qt, QTimer
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QPushButton, QWidget

from gecko_desktop.theme.colours import mix
from gecko_desktop.theme.metrics import PAGE
from gecko_desktop.theme.theme import colours
from gecko_desktop.widgets.labels import Label
from gecko_desktop.widgets.layouts import hbox

_LONGEST = 600


class Banner(QWidget):
    def __init__(self, button: str, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.is_fault = True
        self.label = Label(wrap=True, selectable=True)
        self.button = QPushButton(button)
        hbox((self.label, 1), self.button, on=self, margins=PAGE)
        self.hide()

    @property
    def text(self) -> str:
        return "" if self.isHidden() else self.label.text()

    def say(self, text: str, is_fault: bool = True) -> None:
        self.is_fault = is_fault
        self.label.setText(text if len(text) <= _LONGEST else f"{text[:_LONGEST]}…")
        self.setVisible(bool(text))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        edge = colours().loss if self.is_fault else colours().accent
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(edge)
            painter.setBrush(mix(colours().surface, edge, 0.14))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 5, 5)


class Toast(Banner):
    """Floats over the foot of the window, so that nothing moves under the mouse."""

    def __init__(self, window: QWidget) -> None:
        super().__init__("Dismiss", window)
        self.outlasts_edits = False
        self._window = window
        self._spots: list[QWidget] = []
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.hide)
        self._offered: Callable[[], None] | None = None
        self.button.clicked.connect(self._answer)
        self.button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        window.installEventFilter(self)

    def say(self, text: str, is_fault: bool = True) -> None:
        super().say(text, is_fault)
        self.outlasts_edits = not is_fault
        self.offer("Dismiss", None)
        self._timer.start((10_000 if is_fault else 4_000) + 40 * len(text))
        self.raise_()

    def offer(self, text: str, action: Callable[[], None] | None) -> None:
        """Give the present message a button that does something."""
        self._offered = action
        self.button.setText(text)
        self._place()

    def float_over(self, spot: QWidget) -> None:
        """While `spot` is on show, messages go over its foot instead."""
        self._spots.append(spot)
        spot.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.Show, QEvent.Type.Hide):
            self._place()
        return False

    def _answer(self) -> None:
        self.hide()
        if self._offered:
            self._offered()

    def _place(self) -> None:
        wanted = self.fontMetrics().horizontalAdvance(self.label.text()) + self.button.sizeHint().width() + 40
        room = self._window.rect().adjusted(20, 0, -20, -34)
        for spot in filter(QWidget.isVisible, self._spots):
            room = QRect(spot.mapTo(self._window, QPoint()), spot.size()).adjusted(4, 0, -4, -4)
        width = min(wanted, 720, room.width())
        height = self.heightForWidth(width)
        self.setGeometry(room.x() + (room.width() - width) // 2, room.bottom() + 1 - height, width, height)
