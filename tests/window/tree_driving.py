"""Pointing at the EV tree's cells."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit

from gecko_desktop.panels.tree.columns import Column
from tests.window.driving import click, named, settle


class Tree:
    def __init__(self, window):
        self.window, self.view = window, named(window, "EV tree")
        self.port = self.view.viewport()
        window.workbench.tabs.hide()  # Their sweeps are slow, and tested elsewhere.

    def box(self, line, column=Column.LINE):
        index = self.view.tree.index_of(line, column)
        self.view.scrollTo(index)
        return self.view.visualRect(index)

    def cell(self, line, column):
        return self.view.tree.cells(line)[column]

    def text(self, line, column):
        return self.view.tree.index_of(line, column).data()

    def click(self, line, column=Column.LINE):
        self.view.setFocus()
        click(self.port, self.box(line, column).center())

    def press(self, key, held=Qt.KeyboardModifier.NoModifier):
        QTest.keyClick(QApplication.focusWidget() or self.view, key, held)
        settle(self.window)

    def open_editor(self, line, column):
        self.click(line, column)
        if not self.view.findChild(QLineEdit):
            self.press(Qt.Key.Key_F2)
        return self.view.findChild(QLineEdit)

    def type_in(self, line, column, text):
        editor = self.open_editor(line, column)
        QTest.keyClicks(editor, text)
        QTest.keyClick(editor, Qt.Key.Key_Return)
        settle(self.window)

    def choose(self, words, menu=None):
        """Click the first entry of the open menu that starts with these words."""
        menu = menu or QApplication.activePopupWidget()
        entry = next(a for a in menu.actions() if a.text().replace("&", "").strip().startswith(words))
        click(menu, menu.actionGeometry(entry).center())
        settle(self.window)

    def says(self, name):
        return named(self.window, name).text()
