"""Text that stays text. Qt would read a player called `<b>` as HTML, and `&` as a shortcut."""

import html
from typing import Literal

from PySide6.QtCore import Qt
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QLabel, QListWidgetItem, QWidget

Tone = Literal["plain", "muted", "accent", "warning", "error"]

_ROLES = {
    "plain": QPalette.ColorRole.WindowText,
    "muted": QPalette.ColorRole.PlaceholderText,
    "accent": QPalette.ColorRole.Link,
    "warning": QPalette.ColorRole.LinkVisited,
    "error": QPalette.ColorRole.BrightText,
}


def tooltip(text: str) -> str:
    """Plain text as a tooltip, which also wraps it."""
    return f"<qt>{html.escape(text).replace(chr(10), '<br>')}</qt>" if text else ""


def menu_text(text: str) -> str:
    """Plain text for a menu, tab or button."""
    return text.replace("&", "&&")


class Label(QLabel):
    def __init__(
        self,
        text: str = "",
        tone: Tone = "plain",
        *,
        bold: bool = False,
        wrap: bool = False,
        centred: bool = False,
        shrinks: bool = False,  # Its text is cut off, rather than widening the window.
        name: str = "",  # for screen readers
        tip: str = "",
        selectable: bool = False,
        parent: QWidget | None = None,
    ) -> None:
        super().__init__(parent)
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setText(text)
        self.setWordWrap(wrap)
        self.setAccessibleName(name)
        self.setToolTip(tooltip(tip))
        self.set_tone(tone)
        if selectable:
            self.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        if bold:
            set_bold(self, True)
        if centred:
            self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        if shrinks:
            self.setMinimumWidth(1)

    def set_tone(self, tone: Tone) -> None:
        self.setForegroundRole(_ROLES[tone])

    def set_toned(self, text: str, tone: Tone) -> None:
        self.setText(text)
        self.set_tone(tone)

    def set_with_tip(self, text: str, tip: str | None = None) -> None:
        """By default the tooltip repeats the text, which may be cut off."""
        self.setText(text)
        self.setToolTip(tooltip(text if tip is None else tip))

    def set_or_hide(self, text: str) -> None:
        self.setText(text)
        self.setVisible(bool(text))


def set_bold(shown: QWidget | QListWidgetItem, bold: bool) -> None:
    font = shown.font()
    font.setBold(bold)
    shown.setFont(font)


def enlarged(label: Label, times: float) -> Label:
    font = label.font()
    font.setPointSizeF(times * font.pointSizeF())
    label.setFont(font)
    return label
