"""Small controls that the panels share."""

import re
from collections.abc import Callable, Collection, Sequence
from typing import Any, TypeVar

from PySide6.QtCore import QEvent, QMimeData, QPoint, QSize, Qt, Signal
from PySide6.QtGui import (
    QFocusEvent,
    QKeyEvent,
    QKeySequence,
    QPainter,
    QPaintEvent,
    QPen,
    QTextOption,
    QWheelEvent,
)
from PySide6.QtWidgets import (
    QApplication,
    QComboBox,
    QFrame,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QPushButton,
    QScrollArea,
    QToolButton,
    QWidget,
)

from gecko_desktop.theme.colours import ink_on, mix
from gecko_desktop.theme.metrics import GAP, TIGHT
from gecko_desktop.theme.theme import colours
from gecko_desktop.widgets.labels import tooltip
from gecko_desktop.widgets.layouts import Stretch, hbox

Widget = TypeVar("Widget", bound=QWidget)
_LONGEST_TEXT = 10**6  # Qt would cut a long range short at 32,767 characters.
_LONG_WORD = re.compile(r"(?<![^ \n])[^ \n]{1000}")


class LineField(QLineEdit):
    """Undo takes back typing while there is some, and after that the scenario's last edit."""

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            keys = QKeySequence.StandardKey
            if not self.isModified() and (event.matches(keys.Undo) or event.matches(keys.Redo)):
                event.ignore()
                return False
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        keys = QKeySequence.StandardKey
        if self.isModified() or not (event.matches(keys.Undo) or event.matches(keys.Redo)):
            super().keyPressEvent(event)


class TextField(LineField):
    """Text that takes effect on Enter, or on leaving the field. Its owner answers with `show_text`."""

    entered = Signal(str)

    def __init__(
        self, name: str, placeholder: str = "", on_enter: Callable[..., object] | None = None
    ) -> None:
        super().__init__(placeholderText=placeholder, maxLength=_LONGEST_TEXT)
        self._shown = ""
        self.setAccessibleName(name)
        self.editingFinished.connect(self._commit)
        if on_enter:
            self.entered.connect(on_enter)

    def show_text(self, text: str) -> None:
        self._shown = text
        if text != self.text():
            self.setText(text)
            self.setCursorPosition(0)
        self.setModified(False)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.text() != self._shown:
            self.show_text(self._shown)
        else:
            super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        # Text that was refused stays for correcting, but only until the user moves on.
        if event.reason() != Qt.FocusReason.PopupFocusReason:
            self.show_text(self._shown)

    def _commit(self) -> None:
        if self.text() != self._shown:
            self.entered.emit(self.text())


class TextBox(QPlainTextEdit):
    """Qt takes quadratic time to wrap one long word at words, so text that has one is wrapped anywhere."""

    def __init__(self, name: str, placeholder: str = "") -> None:
        super().__init__(tabChangesFocus=True, placeholderText=placeholder)
        self.setAccessibleName(name)

    def setPlainText(self, text: str) -> None:
        self._wrap_for(text)
        super().setPlainText(text)

    def replace_all(self, text: str) -> None:
        """As an edit, which Undo takes back."""
        self._wrap_for(text + self.toPlainText())
        cursor = self.textCursor()
        cursor.select(cursor.SelectionType.Document)
        cursor.insertText(text)

    def insertFromMimeData(self, source: QMimeData) -> None:
        self._wrap_for(source.text() + self.toPlainText())
        super().insertFromMimeData(source)

    def _wrap_for(self, text: str) -> None:
        if _LONG_WORD.search(text):  # For good, since Undo can bring the word back.
            self.setWordWrapMode(QTextOption.WrapMode.WrapAnywhere)


class Choice(QComboBox):
    """One of some options. `chosen` is sent only for the user's own choice."""

    chosen = Signal(object)

    def __init__(
        self, name: str, *, on_choice: Callable[..., object] | None = None, letters: int = 6
    ) -> None:
        super().__init__()
        self._options: list[tuple[str, Any]] = []
        self._current = 0
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(letters)
        self.activated.connect(self._choose)
        if on_choice:
            self.chosen.connect(on_choice)

    def show_options(self, options: Sequence[tuple[str, Any]], current: Any) -> None:
        """Each option is its text and its value."""
        if list(options) != self._options:
            self._options = list(options)
            self.clear()
            self.addItems([text for text, _ in options])
        self._current = next((at for at, (_, value) in enumerate(options) if value == current), -1)
        self.setCurrentIndex(self._current)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # Scrolling past must not edit the scenario.

    def _choose(self, index: int) -> None:
        if index != self._current:
            self.chosen.emit(self._options[index][1])
            self.setCurrentIndex(self._current)


def finish_typing() -> None:
    """Have the field with the keyboard take effect, as it would on losing the focus."""
    field = QApplication.focusWidget()
    if isinstance(field, QLineEdit | QPlainTextEdit):
        field.clearFocus()
        if field.isVisible():
            field.setFocus()


def small_button(
    text: str, name: str, slot: Callable[[], object] | None = None, *, flat: bool = True
) -> QToolButton:
    """`name` is also its tooltip."""
    button = named(QToolButton(autoRaise=flat), name)
    button.setText(text)
    button.setFocusPolicy(Qt.FocusPolicy.StrongFocus)  # A click then enters what is half typed elsewhere.
    button.setToolTip(tooltip(name))
    if slot:
        button.clicked.connect(lambda: slot())
    return button


def menu_button(text: str, name: str) -> QToolButton:
    """A click opens its `menu()`, which is the caller's to fill."""
    button = small_button(text, name, flat=False)
    button.setMenu(QMenu(button))
    button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
    return button


def named(widget: Widget, name: str) -> Widget:
    widget.setAccessibleName(name)
    return widget


class PrimaryButton(QPushButton):
    """The one that most people want next."""

    def sizeHint(self) -> QSize:
        return super().sizeHint() + QSize(len(self.text()) + 16, 10)

    def paintEvent(self, event: QPaintEvent) -> None:
        tokens, font = colours(), self.font()
        fill = mix(tokens.accent, tokens.text, 0.25 * self.isDown()) if self.isEnabled() else tokens.border
        font.setBold(True)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(tokens.text if self.hasFocus() else fill, 2))
            painter.setBrush(fill)
            painter.drawRoundedRect(self.rect().adjusted(1, 1, -1, -1), 5, 5)
            painter.setPen(ink_on(fill) if self.isEnabled() else tokens.muted)
            painter.setFont(font)
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, self.text())


def button(text: str, slot: Callable[[], object], tip: str = "", *, primary: bool = False) -> QPushButton:
    push = named(PrimaryButton(text) if primary else QPushButton(text), text)
    push.setToolTip(tooltip(tip))
    push.clicked.connect(slot)
    return push


def scrolled(content: QWidget) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setWidget(content)
    return area


def scrolled_column(content: QWidget) -> QScrollArea:
    """Scrolls only up and down, and is no stop for Tab."""
    area = scrolled(content)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    return area


def place_popup(popup: QWidget, anchor: QWidget, corner: QPoint) -> None:
    """Put its top left at a point of `anchor`, or as near as keeps it on the screen."""
    popup.setProperty("isPopup", True)
    popup.style().polish(popup)
    popup.adjustSize()
    wanted, screen = anchor.mapToGlobal(corner), anchor.screen().availableGeometry()
    x, y = min(wanted.x(), screen.right() - popup.width()), min(wanted.y(), screen.bottom() - popup.height())
    popup.move(max(screen.left(), x), max(screen.top(), y))


class ButtonRow(QWidget):
    """Says what was clicked; the owner answers with `offer`."""

    clicked = Signal(int)

    def __init__(self, name: str, *, steps: bool = False) -> None:
        """A row of `steps` offers others after each click, so none of them may look chosen."""
        super().__init__()
        self._steps = steps
        self.setAccessibleName(name)
        self.buttons: list[QPushButton] = []
        self._row = hbox(Stretch(), on=self, margins=0, spacing=TIGHT)

    def add_beside(self, widget: QWidget) -> None:
        self._row.insertSpacing(self._row.count() - 1, GAP)
        self._row.insertWidget(self._row.count() - 1, widget)

    def offer(self, texts: Sequence[str], chosen: Collection[str] = (), barred: Collection[str] = ()) -> None:
        # Buttons are kept and relabelled, so that the keyboard's place survives a click.
        while len(self.buttons) < len(texts):
            button, at = QPushButton(autoDefault=False), len(self.buttons)
            button.setCheckable(not self._steps)
            if self._steps:
                button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            button.clicked.connect(lambda _=False, at=at: self.clicked.emit(at))
            self._row.insertWidget(at, button)
            self.buttons.append(button)
        for button in self.buttons[len(texts) :]:
            button.hide()
            button.setAccessibleName("")
        for button, text in zip(self.buttons, texts, strict=False):
            if self._steps:
                button.setAttribute(Qt.WidgetAttribute.WA_UnderMouse, False)
            button.setText(text)
            button.setAccessibleName(f"{self.accessibleName()}: {text}")
            button.setFixedWidth(max(48, round(1.15 * self.fontMetrics().horizontalAdvance(text)) + 16))
            button.setChecked(text in chosen)
            button.setEnabled(text not in barred)
            button.show()


class Switch(Choice):
    """A choice that keeps its own value."""

    def __init__(self, name: str, options: list[str], changed: Callable[[], None], letters: int = 0) -> None:
        """It is as wide as its longest option, or as so many `letters`."""
        super().__init__(name, letters=letters)
        self._changed = changed
        if not letters:
            self.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToContents)
        self.offer(options)
        self.chosen.connect(self._take)

    def offer(self, options: list[str], at: int | None = None) -> None:
        at = min(max(self.currentIndex(), 0), len(options) - 1) if at is None else at
        self._texts = options
        self.show_options([(text, number) for number, text in enumerate(options)], at)
        self.view().setMinimumWidth(min(self.view().sizeHintForColumn(0) + 24, 700))

    def _take(self, at: int) -> None:
        self.offer(self._texts, at)
        self._changed()
