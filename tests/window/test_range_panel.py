import os
import subprocess
import sys

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QHelpEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QToolTip

from engine.cards.combos import cell_text
from engine.cards.deck import parse_cards
from engine.ranges.text import parse_range
from engine.scenario.file import scenario_from_data
from gecko_desktop.widgets.grid.picture import Actions, Heat
from tests.window.driving import LEFT, action, click, drag, load, named, settle, type_into

Key, Modifier = Qt.Key, Qt.KeyboardModifier
CELLS = {cell_text(cell): cell for cell in range(169)}


def spot(board="Ks 9s 4d 2c 7h", **fields):
    replies = [{"do": "fold", "hands": "rest"}, {"do": "call", "hands": "AA"}]
    actions = [{"do": "check"}, {"do": "bet", "to": 50, "policy": "hands", "actions": replies}]
    players = [
        {"name": "Hero", "stack": 200, "range": "AK, QJs"},
        {"name": "Villain", "stack": 200, "range": "TT+, KQs"},
    ]
    return scenario_from_data(
        {"format": 1, "pot": 100, "board": board, "players": players, "tree": {"actions": actions}} | fields
    )


class Driver:
    def __init__(self, window):
        self.window, self.document = window, window.document
        self.grid, self.text = named(window, "Range grid"), named(window, "Range text")

    def at(self, name):
        return self.grid.cell_rect(CELLS[name]).center().toPoint()

    def stroke(self, *names, modifier=Modifier.NoModifier):
        QTest.mousePress(self.grid, LEFT, modifier, self.at(names[0]))
        for name in names[1:]:
            QTest.mouseMove(self.grid, self.at(name))
        QTest.mouseRelease(self.grid, LEFT, modifier, self.at(names[-1]))
        settle(self.window)

    def select(self, line):
        self.document.select_line(line)
        settle(self.window)

    def press(self, name):
        click(named(self.window, name))
        settle(self.window)

    @property
    def hero(self):
        return self.document.get("Hero.range")


@pytest.fixture
def ranges(window):
    load(window, spot())
    window.workbench.show_tab("Combos")  # The first tab would sweep a plot after every edit.
    return Driver(window)


def test_gestures_paint_and_the_first_cell_decides(ranges):
    ranges.stroke("AA", "JJ")
    assert ranges.hero == ranges.text.toPlainText() == "JJ+, AK, QJs"
    ranges.stroke("QQ", "TT")
    assert ranges.hero == "KK+, AK, QJs"
    ranges.stroke("A5s", "Q2s", "K4s", modifier=Modifier.ShiftModifier)
    assert ranges.hero == "KK+, AK, A5s-A4s, K5s-K4s, QJs"
    type_into(named(ranges.window, "Brush weight"), "50")
    ranges.stroke("Q9o", modifier=Modifier.ControlModifier)
    assert ranges.hero.endswith("Q9o+:0.5")
    assert ranges.document.undo_stack.count() == 4


def test_the_tree_follows_during_a_stroke_and_escape_drops_it(ranges):
    before = ranges.window.results.analysis.ev["Hero"]
    QTest.mousePress(ranges.grid, LEFT, pos=ranges.at("65s"))
    QTest.mouseMove(ranges.grid, ranges.at("63s"))
    settle(ranges.window)
    assert ranges.window.results.analysis.ev["Hero"] != pytest.approx(before)
    QTest.keyClick(ranges.grid, Key.Key_Escape)
    QTest.mouseRelease(ranges.grid, LEFT, pos=ranges.at("63s"))
    assert ranges.hero == "AK, QJs" and not ranges.document.modified


def test_the_keyboard_does_it_all(ranges):
    grid = ranges.grid
    grid.setFocus()
    QTest.keyClicks(grid, "5")
    QTest.keyClick(grid, Key.Key_Down, Modifier.ShiftModifier)
    QTest.keyClick(grid, Key.Key_Space)
    assert ranges.hero == "AA:0.5, AKs, QJs, AKo:0.5"
    QTest.keyClick(grid, Key.Key_C, Modifier.ControlModifier)
    QTest.keyClick(grid, Key.Key_Delete)
    assert ranges.hero == "AKs, QJs"
    QTest.keyClick(grid, Key.Key_V, Modifier.ControlModifier)
    assert ranges.hero == "AA:0.5,AKs,QJs,AKo:0.5"


def test_a_cleared_range_waits_for_its_first_hand(ranges):
    action(named(ranges.window, "Range"), "Clear").trigger()
    assert ranges.hero == "AK, QJs" and not ranges.grid.picture.weights.any()
    assert "Empty" in named(ranges.window, "Range note").text()
    ranges.stroke("88")
    assert ranges.hero == "88"


def test_bad_text_is_underlined_and_the_last_good_range_stays(ranges):
    type_into(ranges.text, "QQ+, AKx, JTs")
    [underline] = ranges.text.extraSelections()
    assert underline.cursor.selectedText() == "AKx"
    settle(ranges.window)
    assert ranges.hero == "AK, QJs" and ranges.text.toPlainText() == "QQ+, AKx, JTs"
    assert "'AKx'" in named(ranges.window, "Range note").text()
    type_into(ranges.text, "QQ+, AKs")
    assert ranges.hero == "QQ+, AKs" and not ranges.text.extraSelections()
    QTest.keyClick(ranges.text, Key.Key_Z, Modifier.ControlModifier)
    assert ranges.hero == ranges.text.toPlainText() == "AK, QJs"


def test_the_slider_has_two_handles(ranges):
    slider = named(ranges.window, "Top percent of starting hands")
    drag(slider, slider.point_of(60).toPoint(), slider.point_of(30).toPoint())
    drag(slider, slider.point_of(0).toPoint(), slider.point_of(10).toPoint())
    weights = parse_range(ranges.hero)
    assert weights.sum() / 1326 == pytest.approx(0.2, abs=0.015) and not weights @ parse_range("8%")
    assert ranges.document.undo_stack.count() == 2
    ranges.select("bet/call")
    QTest.keyClick(slider, Key.Key_End)
    assert ranges.document.get("bet/call.hands") == "best 100%"


def test_suits_and_my_hand(ranges):
    QTest.mouseClick(ranges.grid, Qt.MouseButton.RightButton, pos=ranges.at("AKs"))
    popup = QApplication.activePopupWidget()
    assert not named(popup, "AsKs").isEnabled()
    click(named(popup, "AhKh"))
    assert parse_range(ranges.hero).sum() == 19
    popup.close()
    ranges.select("bet/call")
    click(named(named(ranges.window, "Range"), "My hand"))
    click(ranges.grid, ranges.at("QJs"))
    click(named(QApplication.activePopupWidget(), "QhJh"))
    settle(ranges.window)
    assert ranges.document.scenario.hand == "QhJh"
    # Queen high wins the pot unless it runs into the 6 aces among 23 combos.
    assert ranges.window.results.analysis.lines["bet"].ev_all == pytest.approx((17 * 100 - 6 * 50) / 23)
    ranges.press("Clear My hand")
    assert ranges.document.scenario.hand is None


def test_an_actions_hands_by_cell_category_and_share(ranges):
    ranges.select("bet/call")
    ranges.stroke("QQ")
    assert ranges.document.get("bet/call.hands") == "AA, QQ"
    row = named(ranges.window, "top pair")
    QTest.mouseMove(row, row.rect().center())
    assert ranges.grid.lit.sum() == 3 and row.figure == "0 of 3"
    ranges.press("top pair")
    assert (ranges.document.get("bet/call.hands"), row.figure) == ("AA, QQ, top pair", "3 of 3")
    assert named(ranges.window, "Minimum defence frequency").text() == "MDF 66.7%"
    ranges.press("Minimum defence frequency")
    assert ranges.document.get("bet/call.hands") == "best 66.67%"
    type_into(named(ranges.window, "Continue with the best"), "40")
    settle(ranges.window)
    assert named(ranges.window, "Combo count").text() == "12 combos, 40%"


def test_a_solved_grid_is_edited_only_once_it_is_locked(ranges):
    ranges.select("bet")
    ranges.press("Colour by weight")
    before = ranges.grid.picture.weights
    assert before @ parse_range("QJs") == 4
    solved = ranges.document.scenario
    ranges.stroke("QJs")
    QTest.keyClick(ranges.grid, Key.Key_Delete)
    ranges.press("nothing")
    assert ranges.document.scenario is solved and "Lock and edit" in ranges.window.workbench.toast.text
    ranges.press("Lock these hands to edit them")
    ranges.stroke("QJs")
    assert ranges.document.scenario.tree.policy == "hands"
    assert np.array_equal(ranges.grid.picture.weights, before * (1 - parse_range("QJs")))


def test_colours_and_the_hover_list(ranges):
    ranges.select("bet/call")
    ranges.press("Colour by action")
    assert isinstance(ranges.grid.picture, Actions)
    ranges.press("Colour by EV")
    assert isinstance(ranges.grid.picture, Heat)
    assert ranges.grid.picture.values[parse_range("AA") > 0] == pytest.approx(150)
    point = ranges.at("KK")
    QApplication.sendEvent(
        ranges.grid, QHelpEvent(QEvent.Type.ToolTip, point, ranges.grid.mapToGlobal(point))
    )
    assert QToolTip.text().count("blocked") == QToolTip.text().count("EV <b>150.00</b>") == 3


def test_a_history_entry_and_a_single_card(window):
    turn = [{"do": "check", "hands": "rest"}, {"do": "bet", "to": 20, "hands": "top pair+"}]
    tree = {"actions": [{"do": "check", "policy": "hands", "actions": turn}]}
    load(window, spot("Ks 9s 4d", history=[{"do": "check"}], tree=tree))
    ranges = Driver(window)
    window.document.select_history(0)
    settle(window)
    ranges.stroke("AKo")
    assert window.document.get("history.0.hands") == "random, AKo:0"
    window.document.select_cards(parse_cards("2c"))
    ranges.select("check/bet")
    ranges.stroke("QJs")
    assert window.document.get("check/bet.hands_by_card") == {"2c": "top pair+, QJs"}


def test_the_library_saves_and_uses_ranges(ranges, tmp_path):
    ranges.press("Open the range library")
    library = named(ranges.window, "Range library")
    named(library, "Folder").setText("Home/<b>Bob")
    named(library, "Name").setText("Leads")
    for button in ("Save", "Delete", "Undelete"):
        click(named(library, button))
        settle(ranges.window)
    library.export_to(tmp_path / "leads.txt")
    settle(ranges.window)
    assert (tmp_path / "leads.txt").read_text("utf-8") == "AK, QJs\n"
    (tmp_path / "nit.txt").write_text("KK+")
    library.import_from([tmp_path / "nit.txt"])
    settle(ranges.window)
    click(named(library, "Use"))
    assert ranges.hero == "KK+"
    assert [saved.path for saved in library.shelves.mine] == [("", "nit"), ("Home/<b>Bob", "Leads")]
    library.import_from([tmp_path / "missing.json"])
    settle(ranges.window)
    assert "missing.json: cannot be read" in library.status.text()


def test_the_library_counts_only_what_was_imported(ranges):
    ranges.press("Open the range library")
    library = named(ranges.window, "Range library")
    for button in ("Save", "Delete"):
        click(named(library, button))
        settle(ranges.window)
    assert library.status.text() == "Deleted 1 range."
    library.import_from([])
    settle(ranges.window)
    assert library.status.text() == "Imported 0 ranges."


def test_the_combos_table_sorts_filters_and_picks(ranges, qtmodeltester):
    panel = ranges.window.workbench.show_tab("Combos")
    ranges.select("bet")
    qtmodeltester.check(panel.model)
    assert panel.model.rowCount() == 16
    ranges.press("Best bluffs")
    heading, first, *others = (row.split("\t") for row in panel.model.as_text().splitlines())
    row = dict(zip(heading, first, strict=True))
    assert (row["Combo"], row["Folds to bet"], row["Margin bet"], len(others)) == (
        "QsJs",
        "75.0%",
        "+62.50",
        3,
    )
    point = panel.view.visualRect(panel.model.index(0, 1)).center()
    click(panel.view.viewport(), point)
    QTest.mouseDClick(panel.view.viewport(), LEFT, pos=point)
    assert ranges.document.scenario.hand == "QsJs"


def test_cells_are_hit_where_they_are_drawn(qtbot):
    from gecko_desktop.widgets.grid.hand_grid import HandGrid
    from gecko_desktop.widgets.grid.picture import Weights

    grid = HandGrid("Grid")
    qtbot.addWidget(grid)
    grid.resize(401, 347)
    weights = parse_range("AKs, T9o, 22")
    grid.show_picture(Weights(weights))
    image, scale = grid.grab().toImage(), grid.devicePixelRatioF()
    assert scale == float(os.environ.get("QT_SCALE_FACTOR", 1))
    corners = [grid.cell_rect(cell).bottomLeft() + QPointF(2, -3) for cell in range(169)]
    assert [grid.cell_at(corner) for corner in corners] == list(range(169))
    inks = [image.pixel((corner * scale).toPoint()) for corner in corners]
    assert [cell_text(cell) for cell, ink in enumerate(inks) if ink != inks[0]] == ["AKs", "T9o", "22"]


def test_the_same_on_a_scaled_screen():
    test = f"{__file__}::test_cells_are_hit_where_they_are_drawn"
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", test]
    run = subprocess.run(command, env=os.environ | {"QT_SCALE_FACTOR": "1.5"}, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout
