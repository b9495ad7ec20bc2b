"""A seeded user who clicks, drags and types on whatever the window shows."""

import random
from collections import deque

import pytest
from PySide6.QtCore import QEvent, QEventLoop, QPoint, Qt, QTimer
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QApplication,
    QComboBox,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QWidget,
)

from engine.tree.analysis import analyse
from gecko_desktop.widgets.cards import DeckPopup
from tests.window.driving import CASES, LEFT, click, drag, settle, type_into

SPOTS = sorted(CASES.glob("*.gecko"))
TEXTS = (
    *("0", "1", "25", "12,5", "60%", "3x", "400", "1e9", "-1", "", "all-in", "rest", "50, 30, 20"),
    *("AA, KQs", "22+, A2s+", "top pair+", "best 40%", "random", "Kc 9d 7s", "<b>&x", "a/b"),
)
KEYS = (
    Qt.Key.Key_Up,
    Qt.Key.Key_Down,
    Qt.Key.Key_Left,
    Qt.Key.Key_Right,
    Qt.Key.Key_Space,
    Qt.Key.Key_Delete,
)
KEYS += (Qt.Key.Key_Return, Qt.Key.Key_Escape, Qt.Key.Key_Tab)


class Monkey:
    def __init__(self, window, seed):
        self.window, self.random = window, random.Random(seed)
        self.trail = deque(maxlen=12)  # the last things done, for whoever reads a failure
        self._usher = QTimer(window, interval=40, timeout=self._leave_blocking_dialog)
        self._usher.start()

    def act(self, count):
        moves, weights = (
            (self._use_widget, self._use_menu, self._undo, self._open, self._wait),
            (70, 12, 10, 2, 6),
        )
        for _ in range(count):
            self.random.choices(moves, weights)[0]()
            self._answer_popups()
            QApplication.processEvents()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def _use_widget(self):
        bench = self.window.workbench
        area = self.random.choice([*bench.layout.areas.values(), bench.tabs])
        if widgets := [widget for widget in area.findChildren(QWidget) if _usable(widget)]:
            self._use(self.random.choice(widgets))

    def _use(self, widget):
        how, pick = self.random.random(), self.random.choice
        self.trail.append(f"{type(widget).__name__} {widget.accessibleName()!r} {how:.2f}")
        surface = widget.viewport() if isinstance(widget, QAbstractScrollArea) else widget
        if isinstance(widget, QComboBox):
            widget.setFocus()
            QTest.keyClick(widget, pick(KEYS[:2]))
        elif isinstance(widget, QLineEdit | QPlainTextEdit) and how < 0.7:
            type_into(widget, pick(TEXTS))
        elif isinstance(widget, QAbstractButton) or how < 0.4:
            click(surface, self._point(surface))
        elif how < 0.5:
            QTest.mouseDClick(surface, LEFT, pos=self._point(surface))
        elif how < 0.6:
            widget.setFocus()
            QTest.keyClick(widget, pick(KEYS))
        elif how < 0.9:
            drag(surface, *(self._point(surface) for _ in range(3)))
        else:
            point = self._point(surface)
            event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, surface.mapToGlobal(point))
            QApplication.sendEvent(surface, event)

    def _use_menu(self):
        menus = self.window.workbench.menus.menus
        self._pick_from(menus[self.random.choice([name for name in menus if name not in ("File", "Help")])])

    def _pick_from(self, menu):
        menu.aboutToShow.emit()
        entries = [
            entry for entry in menu.actions() if entry.text() and entry.isEnabled() and entry.isVisible()
        ]
        if entries:
            entry = self.random.choice(entries)
            self.trail.append(f"menu {entry.text()!r}")
            inner = next((m for m in self.window.findChildren(QMenu) if m.menuAction() is entry), None)
            self._pick_from(inner) if inner else entry.trigger()

    def _undo(self):
        stack = self.window.document.undo_stack
        self.trail.append("undo or redo")
        self.random.choice((stack.undo, stack.undo, stack.redo))()

    def _open(self):
        path = self.random.choice(SPOTS)
        self.trail.append(f"open {path.name}")
        self.window.setFocus()
        self.window.document.undo_stack.setClean()
        self.window.file.open(path)
        while self.window.file.lane.busy:
            _pause(1)
            self.window.document.undo_stack.setClean()  # A field may still be about to take effect.

    def _wait(self):
        _pause(self.random.choice((2, 10, 30)))

    def _answer_popups(self):
        popup = QApplication.activePopupWidget()
        if isinstance(popup, QMenu):
            self._pick_from(popup)
        elif isinstance(popup, DeckPopup):
            for button in self.random.sample(popup.buttons, 3):
                if popup.isVisible():
                    click(button)
        elif popup and (widgets := [widget for widget in popup.findChildren(QWidget) if _usable(widget)]):
            self._use(self.random.choice(widgets))
        for other in QApplication.topLevelWidgets():
            if other.isVisible() and other is not self.window:
                other.close()
                self.window.activateWindow()

    def _leave_blocking_dialog(self):
        if dialog := QApplication.activeModalWidget() or QApplication.activePopupWidget():
            dialog.close()

    def _point(self, widget):
        return QPoint(
            self.random.randint(1, max(1, widget.width() - 1)),
            self.random.randint(1, max(1, widget.height() - 1)),
        )

    def finish(self):
        """Leave the window at rest, on a scenario that has figures."""
        window, results = self.window, self.window.results
        window.setFocus()
        if results.stopped:
            results.refresh()
        settle(window)
        while results.error and window.document.undo_stack.canUndo():
            window.document.undo_stack.undo()
            settle(window)
        self._usher.stop()


def figures_differ(window):
    """The lines whose EV in the window is not that of a fresh calculation."""
    shown, fresh = (
        window.results.analysis,
        analyse(window.document.scenario, accuracy=window.results.accuracy),
    )
    assert not window.results.stale
    assert shown.lines.keys() == fresh.lines.keys()
    if fresh.exploitability is not None:
        # Two solves may stop at different equilibria, so only their values at the root must be close.
        slack = 0.05 * fresh.game.root.table.in_play
        return [
            name for name, ev in fresh.ev.items() if len(fresh.ev) == 2 and abs(ev - shown.ev[name]) > slack
        ]
    return [
        line
        for line, figures in fresh.lines.items()
        if shown.lines[line].ev != pytest.approx(figures.ev, nan_ok=True)
    ]


def _usable(widget):
    return (
        widget.isVisible()
        and widget.isEnabled()
        and (widget.accessibleName() or isinstance(widget, QAbstractButton))
    )


def _pause(milliseconds):
    """`QTest.qWait` would keep the GIL from the workers."""
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()
