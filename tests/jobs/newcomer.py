"""A user who has only a mouse and a keyboard, and whose clicks and keys are counted.

Events enter at the top-level window, as the system's do, so they reach only what is in sight.
"""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox

from gecko_desktop.panels.tree.columns import Column
from gecko_desktop.widgets.cards import CardsField
from tests.window.driving import LEFT, named, settle


class Newcomer:
    def __init__(self, window, camera=None):
        self.window, self._camera = window, camera
        self.clicks = self.keys = 0

    def click(self, target, point=None):
        """On a widget, or on the one with this accessible name."""
        widget = named(self.window, target) if isinstance(target, str) else target
        point, top = point or widget.rect().center(), widget.window()
        under = top.childAt(widget.mapTo(top, point))
        assert widget.isEnabled() and widget.isAncestorOf(under), f"{target} is out of reach"
        if top.windowType() != Qt.WindowType.Popup:
            top.activateWindow()
            assert QTest.qWaitForWindowActive(top)
        QTest.mouseClick(top.windowHandle(), LEFT, pos=widget.mapTo(top, point))
        self.clicks += 1
        settle(self.window)

    def press(self, keys):
        """One chord, such as `Ctrl+V`."""
        chord = QKeySequence(keys)[0]
        QTest.keyClick(self._listening(), chord.key(), chord.keyboardModifiers())
        self.keys += 1
        settle(self.window)

    def type(self, text):
        for letter in text:
            QTest.keyClick(self._listening(), letter)
        self.keys += len(text)
        settle(self.window)

    def fill(self, name, text):
        """Replace what a field holds."""
        self.click(name)
        self.press("Ctrl+A")
        self.type(text)
        self.press("Return")

    def choose(self, name, start):
        """From the menu of a button, or from a drop-down."""
        widget = named(self.window, name)
        if isinstance(widget, QComboBox):
            self.click(widget)
            view = widget.view()
            row = widget.model().index(widget.findText(start, Qt.MatchFlag.MatchStartsWith), 0)
            QTest.mouseMove(view.viewport(), view.visualRect(row).center())
            QTest.qWait(QApplication.doubleClickInterval())  # Until then the list ignores a click.
            return self.click(view.viewport(), view.visualRect(row).center())
        if menu := widget.menu():  # A click would not return until the menu closed.
            menu.popup(widget.mapToGlobal(widget.rect().bottomLeft()))
            self.clicks += 1
        else:
            self.click(widget)
            menu = QApplication.activePopupWidget()
        entry = next(entry for entry in menu.actions() if entry.text().startswith(start))
        QTest.mouseMove(menu, menu.actionGeometry(entry).center())
        QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(entry).center())
        self.clicks += 1
        return settle(self.window)

    def deal(self, name, cards):
        self.click(named(self.window, name, CardsField))
        self.type(cards)
        if QApplication.activePopupWidget():
            self.press("Return")

    def paste(self, text):
        QApplication.clipboard().setText(text)
        self.press("Ctrl+V")

    def open_tab(self, title, of="Study panels"):
        bar = named(self.window, of).tabBar()
        at = next(at for at in range(bar.count()) if bar.tabText(at) == title and bar.isTabVisible(at))
        self.click(bar, bar.tabRect(at).center())

    def select_line(self, line):
        tree = named(self.window, "EV tree")
        above = line.rpartition("/")[0]
        if not tree.isExpanded(tree.tree.index_of(above)):
            self.select_line(above)
            self.press("Right")
        self.click(tree.viewport(), tree.visualRect(tree.tree.index_of(line)).center())

    def select_history(self, row):
        table = named(self.window, "Actions of the history")
        self.click(table.viewport(), table.visualRect(table.model().index(row, 1)).center())

    def reads(self, name):
        return named(self.window, name).text()

    def reads_figure(self, line, column=Column.EV):
        """A number in the tree, as it is written there."""
        return float(named(self.window, "EV tree").tree.cells(line)[column].text.rstrip("%"))

    def look(self, picture, at=None):
        """A moment that the manual shows: of the main window, or of the one with this accessible name."""
        if self._camera:
            self._camera(picture, named(self.window, at).window() if at else self.window)

    def _listening(self):
        top = QApplication.activePopupWidget() or QApplication.activeWindow() or self.window
        return top.windowHandle()
