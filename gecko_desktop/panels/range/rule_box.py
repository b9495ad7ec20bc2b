"""The range as text. It takes effect as it is typed, and a fault is underlined where it is."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QTextEdit

from engine.base.errors import InputError
from engine.ranges.terms import RangeError
from gecko_desktop.theme.colours import faded
from gecko_desktop.theme.theme import colours
from gecko_desktop.widgets.controls import TextBox

_PAUSE_MS = 300
_UNDO_KEYS = (QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo)


class RuleBox(TextBox):
    """`apply(text)` raises `InputError` to refuse it. Refused text stays in the box, to be corrected."""

    finished = Signal()
    fault_changed = Signal()

    def __init__(self, apply: Callable[[str], None]) -> None:
        super().__init__("Range text", "No hands. Type some, such as QQ+, AK or top pair+")
        self.fault: InputError | None = None
        self._apply = apply
        self._known: tuple[object, str] = (None, "")
        self._applying = False
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._commit)
        self.textChanged.connect(self._pause.start)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.document().setDocumentMargin(3)
        self.setFixedHeight(2 * self.fontMetrics().lineSpacing() + 7)

    def show_text(self, owner: object, text: str) -> None:
        """What is being typed is left alone, unless the text or whose it is was changed from elsewhere."""
        if (owner, text) != self._known:
            self._known = (owner, text)
            if not self._applying:
                self._revert()

    def enter(self, text: str) -> None:
        """As if it were typed, and then Enter."""
        if text.strip():
            self.setPlainText(text.strip())
            self._finish()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            settled = not (self.fault or self._pause.isActive())
            if settled and any(map(event.matches, _UNDO_KEYS)):
                event.ignore()  # What was typed is in the scenario by now, and so is undone there.
                return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._finish()
        elif event.key() == Qt.Key.Key_Escape:
            self._revert()
        else:
            super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        if event.reason() != Qt.FocusReason.PopupFocusReason:
            self._finish()
        super().focusOutEvent(event)

    def _finish(self) -> None:
        if self._pause.isActive():
            self._commit()
        if not self.fault:
            self._revert()
        self.finished.emit()

    def _commit(self) -> None:
        self._pause.stop()
        self._applying = True
        try:
            self._apply(self.toPlainText())
            self._show_fault(None)
        except InputError as error:
            self._show_fault(error)
        finally:
            self._applying = False

    def _revert(self) -> None:
        if self.toPlainText() != self._known[1]:
            self.setPlainText(self._known[1])
        self._pause.stop()
        self._show_fault(None)

    def _show_fault(self, fault: InputError | None) -> None:
        if fault is self.fault:
            return
        self.fault = fault
        self.setExtraSelections([self._underline(fault)] if isinstance(fault, RangeError) else [])
        self.setAccessibleDescription(str(fault or ""))
        self.fault_changed.emit()

    def _underline(self, fault: RangeError) -> QTextEdit.ExtraSelection:
        # Qt counts in UTF-16 units, where Python counts in characters.
        text = self.toPlainText()
        start, end = (len(text[:at].encode("utf-16-le", "replace")) // 2 for at in (fault.start, fault.end))
        cursor = QTextCursor(self.document())
        cursor.setPosition(start)
        cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
        style = QTextCharFormat()
        style.setUnderlineStyle(QTextCharFormat.UnderlineStyle.WaveUnderline)
        style.setUnderlineColor(colours().loss)
        style.setBackground(faded(colours().loss, 0.2))
        selection = QTextEdit.ExtraSelection()
        selection.cursor, selection.format = cursor, style
        return selection
