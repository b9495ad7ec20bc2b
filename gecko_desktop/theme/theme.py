"""The colours in force, and how Qt's own widgets take them on."""

from functools import cache
from typing import cast

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QFont, QFontDatabase, QPalette
from PySide6.QtWidgets import QApplication, QToolTip

from engine.base.folders import resource
from gecko_desktop.theme.colours import DARK, LIGHT, Colours, mix
from gecko_desktop.theme.controls import style_sheet

MODES = ("system", "light", "dark")
_TALL_SCREEN = 1000


class Theme(QObject):
    """Widgets that read `colours()` as they paint need nothing more; others connect to `changed`."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.mode = ""
        self.colours = LIGHT

    def use(self, mode: str) -> None:
        if not self.mode:
            QApplication.setStyle("Fusion")
            QApplication.styleHints().colorSchemeChanged.connect(lambda: self.use(self.mode))
        first, self.mode = not self.mode, mode
        system_dark = QApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
        wanted = DARK if mode == "dark" or (mode == "system" and system_dark) else LIGHT
        if wanted is self.colours and not first:
            return
        self.colours = wanted
        palette = _palette(self.colours)
        QApplication.setPalette(palette)
        for sheet in ("", style_sheet(wanted)):  # Qt takes five times as long to go from one to another.
            cast(QApplication, QApplication.instance()).setStyleSheet(sheet)
        if first:  # Last, since a new style brings back the system's own fonts for menus and lists.
            QApplication.setFont(_body_font())
        QToolTip.setPalette(palette)
        self.changed.emit()


@cache
def theme() -> Theme:
    return Theme()


def colours() -> Colours:
    return theme().colours


def sized_font(points: int, *, bold: bool = False) -> QFont:
    """For paper, where a size does not follow the screen."""
    font = QFont()
    font.setPointSize(points)
    font.setBold(bold)
    return font


def _palette(tokens: Colours) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(tokens.raised, tokens.window)
    inks = (role.WindowText, role.Text, role.ButtonText, role.ToolTipText, role.HighlightedText)
    for roles, colour in (
        (inks, tokens.text),
        ((role.Base, role.ToolTipBase), tokens.surface),
        ((role.AlternateBase,), tokens.raised),
        ((role.Highlight,), mix(tokens.selected, tokens.accent, 0.18)),
        ((role.Accent, role.Link), tokens.accent),
        ((role.PlaceholderText,), tokens.muted),
        ((role.Mid,), tokens.border),
        # Labels take their tone from these roles, and so follow a change of theme by themselves.
        ((role.BrightText,), tokens.loss),
        ((role.LinkVisited,), tokens.warning),
    ):
        for each in roles:
            palette.setColor(each, colour)
    for each in inks:
        palette.setColor(QPalette.ColorGroup.Disabled, each, mix(tokens.muted, tokens.window, 0.3))
    return palette


def _body_font() -> QFont:
    """Inter at the system's size, and larger on a screen with room to spare."""
    for file in resource("fonts").glob("*.otf"):
        QFontDatabase.addApplicationFont(str(file))
    font, height = QFont("Inter"), QApplication.primaryScreen().size().height()
    font.setPointSizeF(QApplication.font().pointSizeF() * (1.12 if height >= _TALL_SCREEN else 1))
    for feature in ("calt", "liga"):  # They would turn `2x3` into `2×3`, and keep a PDF from being searched.
        font.setFeature(QFont.Tag(feature), 0)
    return font
