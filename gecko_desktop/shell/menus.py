"""The menu bar, whose entries come from the shell and from every feature."""

from collections.abc import Callable
from typing import Literal

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from gecko_desktop.widgets.labels import menu_text

MenuName = Literal["File", "Edit", "Tree", "Study", "Hands", "View", "Help"]
Shortcut = str | QKeySequence.StandardKey | None
_TITLES = ("&File", "&Edit", "&Tree", "&Study", "H&ands", "&View", "&Help")
_KEYS = QKeySequence.StandardKey
# Qt reads Ctrl as Cmd on macOS. These have keys of their own on each system, besides.
_SYSTEM_KEYS = {
    "Ctrl+O": _KEYS.Open,
    "Ctrl+S": _KEYS.Save,
    "Ctrl+Shift+S": _KEYS.SaveAs,
    "Ctrl+P": _KEYS.Print,
    "Ctrl+Q": _KEYS.Quit,
    "Ctrl+Z": _KEYS.Undo,
    "Ctrl+Shift+Z": _KEYS.Redo,
    "Ctrl+V": _KEYS.Paste,
    "Ctrl+Tab": _KEYS.NextChild,
    "Ctrl+Shift+Tab": _KEYS.PreviousChild,
    "F1": _KEYS.HelpContents,
    "F5": _KEYS.Refresh,
}
_ROLES = {"Quit": QAction.MenuRole.QuitRole, "About Gecko": QAction.MenuRole.AboutRole}


def keys_for(shortcut: str | QKeySequence.StandardKey) -> list[QKeySequence]:
    if not isinstance(shortcut, str):
        return QKeySequence.keyBindings(shortcut)
    usual = QKeySequence(shortcut)
    own = QKeySequence.keyBindings(_SYSTEM_KEYS[shortcut]) if shortcut in _SYSTEM_KEYS else []
    if own and "Backtab" in own[0].toString():  # A menu shows the first, and nobody knows that name.
        return [usual, *own]
    return own if usual in own else [*own, usual]


def add_entry(menu: QMenu, text: str, slot: Callable[[], object]) -> QAction:
    """An entry whose text may be the user's own."""
    action = menu.addAction(menu_text(text))
    action.triggered.connect(lambda: slot())
    return action


class Menus:
    """Entries stand by their `order`, with a separator between one ten and the next."""

    def __init__(self, window: QMainWindow) -> None:
        self._window = window
        self.menus = {title.replace("&", ""): window.menuBar().addMenu(title) for title in _TITLES}
        self._entries: dict[str, list[tuple[int, QAction]]] = {name: [] for name in self.menus}
        for menu in self.menus.values():
            menu.menuAction().setVisible(False)

    def add(
        self,
        menu: MenuName,
        text: str,
        slot: Callable[[], object],
        shortcut: Shortcut = None,
        order: int = 50,
    ) -> QAction:
        action = QAction(text, self._window)
        action.triggered.connect(lambda: slot())
        action.setShortcuts([] if shortcut is None else keys_for(shortcut))
        self.insert(menu, action, order)
        return action

    def add_submenu(self, menu: MenuName, text: str, order: int) -> QMenu:
        submenu = QMenu(text, self._window)
        self.insert(menu, submenu.menuAction(), order)
        return submenu

    def entry(self, text: str) -> QAction:
        """The first that starts so, for a button that does what a menu does."""
        listed = (action for entries in self._entries.values() for _, action in entries)
        return next(action for action in listed if action.text().replace("&", "").startswith(text))

    def insert(self, name: MenuName, action: QAction, order: int) -> None:
        menu, entries = self.menus[name], self._entries[name]
        # Left to itself, macOS moves any entry that starts with "Set up" or "Options" to its own menu.
        action.setMenuRole(_ROLES.get(action.text().replace("&", ""), QAction.MenuRole.NoRole))
        entries.insert(sum(other <= order for other, _ in entries), (order, action))
        for shown in menu.actions():
            menu.removeAction(shown)  # PySide's `clear` would disown the actions that are about to return.
        for at, (place, entry) in enumerate(entries):
            if at and place // 10 != entries[at - 1][0] // 10:
                menu.addSeparator()
            menu.addAction(entry)
        menu.menuAction().setVisible(True)
