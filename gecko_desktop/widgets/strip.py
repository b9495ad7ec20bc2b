"""The actions so far, as a row with a column for each decision."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QFrame, QScrollArea, QWidget

from gecko_desktop.theme.metrics import SNUG
from gecko_desktop.theme.theme import colours
from gecko_desktop.widgets.grid.inks import Inks
from gecko_desktop.widgets.labels import tooltip
from gecko_desktop.widgets.layouts import Stretch, hbox, vbox


class Step(QAbstractButton):
    """An action, with its colour; or without one, the name at the top of its column."""

    def __init__(self, text: str, name: str, hue: QColor | None, marked: bool) -> None:
        super().__init__()
        self._text, self._hue, self._marked = text, hue, marked
        self.setAccessibleName(name)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setFixedHeight(self.fontMetrics().height() + 3)
        self.setMinimumWidth(self.sizeHint().width())

    def sizeHint(self) -> QSize:
        return QSize(max(min(self.fontMetrics().horizontalAdvance(self._text), 160) + 22, 72), self.height())

    def paintEvent(self, event: QPaintEvent) -> None:
        tokens, box = colours(), QRectF(self.rect())
        with QPainter(self) as painter:
            if self._marked:
                painter.fillRect(box, Inks().fill(self._hue) if self._hue else tokens.accent)
            elif self.underMouse() or self.hasFocus():
                painter.fillRect(box, tokens.selected)
            if self._hue:
                painter.fillRect(QRectF(0, 1, 4, box.height() - 2), self._hue)
            painter.setPen(tokens.text if self._hue else tokens.surface if self._marked else tokens.muted)
            shown = self.fontMetrics().elidedText(self._text, Qt.TextElideMode.ElideRight, self.width() - 12)
            painter.drawText(box.adjusted(9, 0, 0, 0), Qt.AlignmentFlag.AlignVCenter, shown)
            if self.hasFocus():
                painter.setPen(tokens.text)
                painter.drawRect(box.adjusted(0, 0, -1, -1))


class ActionStrip(QScrollArea):
    line_chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__(widgetResizable=True)
        self.setAccessibleName("Actions so far")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def column(self, steps: Sequence[tuple[Step, str]]) -> QWidget:
        """The title and then the actions, each with the line that it goes to."""
        frame = QFrame(frameShape=QFrame.Shape.StyledPanel)
        vbox(*(step for step, _ in steps), Stretch(), on=frame, margins=1, spacing=0)
        steps[0][0].setToolTip(tooltip("Look at this point. The figure is the stack behind."))
        for step, line in steps:
            step.clicked.connect(lambda _=False, line=line: self.line_chosen.emit(line))
        return frame

    def show_columns(self, columns: Sequence[QWidget], current: QWidget, rows: int) -> None:
        content = QWidget()
        hbox(*columns, Stretch(), on=content, margins=0, spacing=SNUG)
        if old := self.takeWidget():
            old.deleteLater()  # One of its buttons may be sending the signal that led here.
        self.setWidget(content)
        height = max(rows * (self.fontMetrics().height() + 3) + 4, content.minimumSizeHint().height())
        self.setFixedHeight(height + self.horizontalScrollBar().sizeHint().height())
        QTimer.singleShot(0, current, lambda: self.ensureWidgetVisible(current, 140, 0))
