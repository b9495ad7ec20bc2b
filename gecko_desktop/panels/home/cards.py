"""What Home is made of."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QListWidget, QListWidgetItem, QWidget

from gecko_desktop.theme.colours import mix
from gecko_desktop.theme.icons import paint_icon
from gecko_desktop.theme.metrics import CARD, GAP, LEAD, SNUG
from gecko_desktop.theme.theme import colours
from gecko_desktop.widgets.labels import Label, enlarged, tooltip
from gecko_desktop.widgets.layouts import Part, vbox

Run = Callable[[], object]


class Card(QWidget):
    def __init__(self, title: str, *parts: Part) -> None:
        super().__init__()
        vbox(enlarged(Label(title, bold=True), LEAD), *parts, on=self, margins=CARD, spacing=SNUG)

    def paintEvent(self, event: QPaintEvent) -> None:
        tokens = colours()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(mix(tokens.border, tokens.window, 0.45))
            painter.setBrush(tokens.surface)
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), GAP, GAP)


class Badge(QWidget):
    def __init__(self, icon: str) -> None:
        super().__init__()
        self._icon = icon
        self.setFixedSize(36, 36)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(mix(colours().surface, colours().selected, 0.6))
            painter.drawRoundedRect(self.rect(), GAP, GAP)
            paint_icon(
                painter, QRectF(self.rect()).adjusted(GAP, GAP, -GAP, -GAP), self._icon, colours().accent
            )


class Shortlist(QListWidget):
    """Each line opens with one click."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self._runs: list[Run] = []
        self.setAccessibleName(name)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.itemClicked.connect(self._open)
        self.itemActivated.connect(self._open)

    def offer(self, lines: list[tuple[str, str, Run]], if_none: str = "") -> None:
        self.clear()
        self._runs = [run for _, _, run in lines]
        for text, tip, _ in lines:
            QListWidgetItem(text, self).setToolTip(tooltip(tip))
        if not lines:
            QListWidgetItem(if_none, self).setFlags(Qt.ItemFlag.NoItemFlags)

    def _open(self, item: QListWidgetItem) -> None:
        if self._runs and self.isVisible():  # Some desktops send both signals for one click.
            self._runs[self.row(item)]()
