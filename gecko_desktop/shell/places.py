"""The window's places, one for each of a player's jobs. Each is built when first visited."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QFont, QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QMainWindow, QStackedWidget, QWidget

from gecko_desktop.theme.colours import ink_on
from gecko_desktop.theme.theme import colours
from gecko_desktop.widgets.labels import tooltip
from gecko_desktop.widgets.layouts import hbox, vbox

HOME, REVIEW, STUDY, TOURNAMENT = "Home", "Review", "Study", "Tournament"


class _PlaceButton(QAbstractButton):
    def __init__(self, title: str) -> None:
        super().__init__()
        self.setText(title)
        self.setAccessibleName(f"Go to {title}")
        self.setCheckable(True)
        self.setAutoExclusive(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self._font = QFont(self.font())
        self._font.setBold(True)

    def sizeHint(self) -> QSize:
        metrics = QFontMetrics(self._font)
        return QSize(metrics.horizontalAdvance(self.text()) + 28, metrics.height() + 10)

    def paintEvent(self, event: QPaintEvent) -> None:
        tokens = colours()
        unchecked = tokens.selected if self.underMouse() or self.hasFocus() else tokens.surface
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(tokens.accent if self.isChecked() else tokens.border)
            painter.setBrush(tokens.accent if self.isChecked() else unchecked)
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 1.5, -0.5, -1.5), 5, 5)
            painter.setPen(ink_on(tokens.accent) if self.isChecked() else tokens.text)
            painter.setFont(self._font)
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, self.text())


class LazyPage(QWidget):
    """Holds a widget that is built when first asked for."""

    def __init__(self, title: str, factory: Callable[[], QWidget], order: int) -> None:
        super().__init__()
        self.title, self.order, self._factory = title, order, factory
        self.widget: QWidget | None = None
        self._column = vbox(on=self, margins=0)

    def built(self) -> QWidget:
        if self.widget is None:
            self.widget = self._factory()
            self._column.addWidget(self.widget)
            self.widget.show()
        return self.widget


class Places(QWidget):
    """The buttons share the menu bar's row, since height is what a laptop lacks."""

    visited = Signal(str)

    def __init__(self, window: QMainWindow) -> None:
        super().__init__()
        self.places: list[LazyPage] = []
        self.current = ""
        self.setAccessibleName("Places")
        self._menu_bar, self._bar, self._pages = window.menuBar(), QWidget(), QStackedWidget()
        self._buttons: dict[str, _PlaceButton] = {}
        self._row = hbox(on=self._bar, margins=(6, 0, 6, 0), spacing=3)
        column = vbox(on=self, margins=0, spacing=0)
        if self._menu_bar.isNativeMenuBar():
            column.addWidget(self._bar, 0, Qt.AlignmentFlag.AlignHCenter)
        else:
            self._menu_bar.setCornerWidget(self._bar)
        column.addWidget(self._pages, 1)

    @property
    def titles(self) -> list[str]:
        return [place.title for place in self.places]

    def add(self, title: str, factory: Callable[[], QWidget], order: int, tip: str) -> None:
        place, button = LazyPage(title, factory, order), _PlaceButton(title)
        index = sum(other.order <= order for other in self.places)
        button.setToolTip(tooltip(tip))
        button.clicked.connect(lambda: self.visit(title))
        self.places.insert(index, place)
        self._buttons[title] = button
        self._row.insertWidget(index, button)
        self._pages.addWidget(place)

    def visit(self, title: str) -> QWidget:
        place = {place.title: place for place in self.places}[title]
        widget = place.built()
        if title != self.current:
            self.current = title
            self._buttons[title].setChecked(True)
            self._pages.setCurrentWidget(place)
            # Never a text field by chance, which would swallow a pasted hand.
            (widget.focusProxy() or self.window()).setFocus()
            self.visited.emit(title)
        return widget

    def step(self, by: int) -> None:
        self.visit(self.titles[(self.titles.index(self.current) + by) % len(self.places)])
