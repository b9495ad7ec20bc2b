"""Driving the real window in tests and benchmarks."""

import time
from pathlib import Path

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QAction, QContextMenuEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from engine.scenario.file import load_scenario
from gecko_desktop.shell.examples import example

CASES = Path(__file__).parents[1] / "fixtures" / "cases"
LEFT = Qt.MouseButton.LeftButton


def settle(window, seconds=240):
    """Run the event loop until no worker has anything left to do. The first run compiles."""
    deadline, quiet = time.monotonic() + seconds, 0
    while quiet < 3:
        assert time.monotonic() < deadline, "the window never became idle"
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        if window.workbench.workers.idle and window.workbench.tabs.started:
            quiet += 1
        else:
            quiet = 0
            time.sleep(0.001)


def load(window, scenario):
    """Show a Scenario, a file, or a case or example by its name, and wait for its figures."""
    if isinstance(scenario, str):
        case = CASES / f"{scenario}.gecko"
        scenario = load_scenario(case) if case.exists() else example(scenario)
    elif isinstance(scenario, Path):
        scenario = load_scenario(scenario)
    window.document.replace(scenario)
    settle(window)


def named(parent, name, kind=QWidget):
    """The widget with this accessible name, a visible one if there is one."""
    found = [widget for widget in parent.findChildren(kind) if widget.accessibleName() == name]
    assert found, f"nothing is called {name!r}"
    return max(found, key=lambda widget: widget.isVisible())


def action(parent, text):
    """The menu entry that starts with this text."""
    entries = parent.findChildren(QAction)
    return next(a for a in entries if a.text().replace("&", "").lower().startswith(text.lower()))


def type_into(field, text):
    field.setFocus()
    field.selectAll()
    QTest.keyClick(field, Qt.Key.Key_Delete)
    QTest.keyClicks(field, text)
    QTest.keyClick(field, Qt.Key.Key_Return)


def click(widget, point=None):
    QTest.mouseClick(widget, LEFT, pos=point or widget.rect().center())


def drag(widget, *points):
    points = [QPoint(*point) if isinstance(point, tuple) else point for point in points]
    QTest.mousePress(widget, LEFT, pos=points[0])
    for point in points[1:]:
        QTest.mouseMove(widget, point)
    QTest.mouseRelease(widget, LEFT, pos=points[-1])


def context_menu(widget, point=None):
    """Right-click, and return the menu that opens."""
    point = point or widget.rect().center()
    QApplication.sendEvent(
        widget, QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, widget.mapToGlobal(point))
    )
    menu = QApplication.activePopupWidget()
    assert isinstance(menu, QMenu)
    return menu


def screenshot(window, path, size=(1366, 768), mode="light"):
    from gecko_desktop.theme.theme import theme

    theme().use(mode)
    window.resize(*size)
    settle(window)
    assert window.grab().save(str(path))


def choose(box, text):
    """Pick an option of a drop-down."""
    index = box.findText(text)
    assert index >= 0, f"{text!r} is not offered"
    box.setCurrentIndex(index)
    box.activated.emit(index)


def rows_of(table):
    """The texts of a table, as they are shown."""
    model = table.model()
    columns = range(model.columnCount())
    return [tuple(model.index(row, at).data() for at in columns) for row in range(model.rowCount())]
