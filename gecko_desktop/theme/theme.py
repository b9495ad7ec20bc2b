"""The colours in force, and how Qt's own widgets take them on."""

from functools import cache

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QApplication, QToolTip

from gecko_desktop.theme.colours import DARK, LIGHT, Colours, mix

MODES = ("system", "light", "dark")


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
        if wanted.dark:
            for kind in ("QRadioButton", "QCheckBox"):
                QApplication.setPalette(_outlined(palette, wanted), kind)  # type: ignore[arg-type]
        QToolTip.setPalette(palette)
        self.changed.emit()


@cache
def theme() -> Theme:
    return Theme()


def colours() -> Colours:
    return theme().colours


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


def _outlined(palette: QPalette, tokens: Colours) -> QPalette:
    """Fusion outlines a radio button or check box in a darker shade of `Window`, lost on a dark one."""
    outlined = QPalette(palette)
    outlined.setColor(QPalette.ColorRole.Window, tokens.text)
    outlined.setColor(QPalette.ColorGroup.Disabled, QPalette.ColorRole.Window, tokens.border)
    return outlined
