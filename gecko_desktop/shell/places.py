"""The window's places, in a side rail. Some have a second page. Each page is built when first visited."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import QAbstractButton, QMainWindow, QStackedWidget, QWidget

from gecko_desktop.theme.colours import mix
from gecko_desktop.theme.icons import paint_icon
from gecko_desktop.theme.metrics import CORNER, GAP, LOOSE, SNUG, TIGHT, WIDE
from gecko_desktop.theme.theme import colours
from gecko_desktop.widgets.labels import tooltip
from gecko_desktop.widgets.layouts import Stretch, hbox, vbox

HOME, REVIEW, STUDY, TOURNAMENT = "Home", "Review", "Study", "Tournament"
ICONS = {
    HOME: "house",
    REVIEW: "clipboard-check",
    STUDY: "flask-conical",
    "Solve": "grid-3x3",
    "Results": "chart-line",
    "Train": "dumbbell",
}
# The places with two pages: what the first is called, and the second's title.
_PAGES = {
    REVIEW: ("Graded hand", "Enter a hand"),
    STUDY: ("Scenario", "Equity"),
    "Solve": ("Best play", TOURNAMENT),
}


class _PlaceButton(QAbstractButton):
    """In the rail it has an icon above its text."""

    def __init__(self, text: str, title: str, icon: str = "") -> None:
        super().__init__()
        self._icon = icon
        self.setText(text)
        self.setAccessibleName(f"Go to {title}")
        self.setCheckable(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)

    def nextCheckState(self) -> None:
        """Only a visit changes it."""

    def sizeHint(self) -> QSize:
        width, height = self.fontMetrics().horizontalAdvance(self.text()), self.fontMetrics().height()
        return QSize(width + GAP, height + 2 * LOOSE) if self._icon else QSize(width + 2 * WIDE, height + GAP)

    def paintEvent(self, event: QPaintEvent) -> None:
        tokens, box, chosen = colours(), QRectF(self.rect()), self.isChecked()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            outline = tokens.surface if self._icon or chosen else tokens.border
            painter.setPen(tokens.accent if self.hasFocus() else outline)
            painter.setBrush(mix(tokens.surface, tokens.selected, 1 if chosen else 0.45 * self.underMouse()))
            painter.drawRoundedRect(box.adjusted(0.5, 0.5, -0.5, -0.5), CORNER, CORNER)
            if self._icon:
                above = QRectF(box.center().x() - LOOSE / 2, GAP, LOOSE, LOOSE)
                paint_icon(painter, above, self._icon, tokens.accent if chosen else tokens.muted)
                box.setTop(above.bottom())
            painter.setPen(tokens.text if chosen or not self._icon else tokens.muted)
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, self.text())


class _TopRow(QWidget):
    def sizeHint(self) -> QSize:
        """A menu bar does not make more room for its corner later."""
        return QSize(560, self.fontMetrics().height() + GAP)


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
    """A place's pages are chosen in the menu bar's row, since height is what a laptop lacks."""

    visited = Signal(str)

    def __init__(self, window: QMainWindow) -> None:
        super().__init__()
        self.places: list[LazyPage] = []
        self.current = ""
        self.setAccessibleName("Places")
        top, rail, self._pages = _TopRow(), QWidget(autoFillBackground=True), QStackedWidget()
        self._menu_bar, self._top = window.menuBar(), top  # PySide does not hand a corner widget over to Qt.
        rail.setBackgroundRole(QPalette.ColorRole.Base)
        self._in_rail = {title: _PlaceButton(title, title, icon) for title, icon in ICONS.items()}
        self._on_top: dict[str, _PlaceButton] = {}
        for title, (first, second) in _PAGES.items():
            self._on_top[title] = _PlaceButton(first, first)
            self._on_top[second] = _PlaceButton(second, second)
        for title, push in (*self._in_rail.items(), *self._on_top.items()):
            push.clicked.connect(partial(self._go, title))
        vbox(*self._in_rail.values(), Stretch(), on=rail, margins=SNUG, spacing=TIGHT)
        self.top_row = hbox(Stretch(1), *self._on_top.values(), on=top, margins=(0, 0, GAP, 0), spacing=SNUG)
        column = vbox((self._pages, 1), spacing=0)
        if self._menu_bar.isNativeMenuBar():
            column.insertWidget(0, top)
        else:
            self._menu_bar.setCornerWidget(top)
        hbox(rail, (column, 1), on=self, margins=0, spacing=0)

    @property
    def titles(self) -> list[str]:
        return [place.title for place in self.places]

    def add(self, title: str, factory: Callable[[], QWidget], order: int, tip: str) -> None:
        place = LazyPage(title, factory, order)
        (self._in_rail.get(title) or self._on_top[title]).setToolTip(tooltip(tip))
        self.places.insert(sum(other.order <= order for other in self.places), place)
        self._pages.addWidget(place)

    def visit(self, title: str) -> QWidget:
        place = {place.title: place for place in self.places}[title]
        widget = place.built()
        if title != self.current:
            self.current = title
            for each, push in self._in_rail.items():
                push.setChecked(each == place_of(title))
            for each, push in self._on_top.items():
                push.setChecked(each == title)
                push.setVisible(place_of(each) == place_of(title))
            self._pages.setCurrentWidget(place)
            # Never a text field by chance, which would swallow a pasted hand.
            (widget.focusProxy() or self.window()).setFocus()
            self.visited.emit(title)
        return widget

    def _go(self, title: str, checked: bool = False) -> None:
        self.visit(title)

    def step(self, by: int) -> None:
        self.visit(self.titles[(self.titles.index(self.current) + by) % len(self.places)])


def place_of(title: str) -> str:
    """The place in the rail that has this page."""
    return next((place for place, (_, second) in _PAGES.items() if second == title), title)
