"""The whole loop with real events: paint, watch the tree, undo, save, reopen."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from gecko_desktop.files import dialogs
from gecko_desktop.panels.tree.columns import Column
from tests.window.driving import click, load, named, settle
from tests.window.test_range_panel import Driver, spot

CONTROL = Qt.KeyboardModifier.ControlModifier


def tree_on_screen(window):
    model = named(window, "EV tree").model()
    columns = (Column.FREQUENCY, Column.EV, Column.CONTRIBUTION, Column.MARGIN)
    rows = {
        line: [model.index_of(line, column).data() for column in columns]
        for line in window.document.game.nodes
    }
    return rows | {"verdict": named(window, "Verdict").text()}


def test_paint_undo_save_and_reopen(open_window, tmp_path, monkeypatch):
    window, path = open_window(), tmp_path / "journey.gecko"
    monkeypatch.setattr(dialogs, "file_to_save", lambda *_: path)
    load(window, spot(hand="QhJh"))
    ranges, tree = Driver(window), named(window, "EV tree")
    click(tree.viewport(), tree.visualRect(tree.model().index_of("bet/call")).center())
    settle(window)
    at_first = tree_on_screen(window)

    ranges.stroke("KK", "JJ")
    painted = tree_on_screen(window)
    assert ranges.text.toPlainText() == "JJ+"
    # Of the 23 combos that Qh Jh leaves the opponent, 6 called the bluff before, and now 15 do.
    assert (at_first["bet/call"][0], painted["bet/call"][0]) == ("26.1%", "65.2%")
    assert window.results.analysis.lines["bet"].ev_all == pytest.approx((8 * 100 - 15 * 50) / 23)
    assert painted["verdict"] != at_first["verdict"]

    for keys, expected in ((CONTROL, at_first), (CONTROL | Qt.KeyboardModifier.ShiftModifier, painted)):
        QTest.keyClick(ranges.grid, Qt.Key.Key_Z, keys)
        settle(window)
        assert tree_on_screen(window) == expected

    QTest.keyClick(ranges.grid, Qt.Key.Key_S, CONTROL)
    settle(window)
    assert window.close()

    reopened = open_window(path)
    reopened.document.select_line("bet/call")
    settle(reopened)
    assert tree_on_screen(reopened) == painted
    assert reopened.results.analysis.lines == window.results.analysis.lines
