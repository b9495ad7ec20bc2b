import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest

from engine.cards.combos import parse_combo
from engine.cards.deck import parse_cards
from gecko_desktop.panels.next_card.table import place_of
from tests.benchmarks.timing import R1, R2, R3
from tests.equity.test_line_equity import HERO, TURN, VILLAIN, dealt_one_by_one, spot
from tests.window.driving import choose, click, load, rows_of, settle


def panel_on(window, title, scenario):
    window.document.replace(scenario)
    panel = window.workbench.show_tab(title)  # Before the figures come, so that no other tab starts work.
    settle(window)
    return panel


def column(panel, number):
    return [row[number] for row in rows_of(panel.table)]


def click_card(panel, text):
    cell = panel.table.item(*place_of(parse_cards(text)[0]))
    click(panel.table.viewport(), panel.table.visualItemRect(cell).center())


def test_equities_follow_edits_and_the_selected_line(window):
    panel = panel_on(window, "Equity", spot((R1, R2), {}, "Qh 7s 2c"))
    assert column(panel, 2) == ["56.76%", "43.24%"]
    assert panel.status.text() == "Exact." and not panel.refine.isVisible()
    window.document.set("board", "Qh 7s 2c 9d")
    settle(window)
    assert column(panel, 2) == ["55.01%", "44.99%"]

    load(window, spot())
    window.document.select_line("check/check/bet")
    window.document.select_cards(parse_cards("3h"))
    settle(window)
    assert column(panel, 2) == ["100.00%", "0.00%"]
    assert panel.heading.text() == "After check, check, bet 50, on Qh 7h 2c 9s 3h"


def test_the_plot_reads_out_a_hand_and_selects_it(window):
    panel = panel_on(window, "Equity", spot())
    point = panel.plot.mapFromScene(panel.plot.getViewBox().mapViewToScene(QPointF(0.9, 0.9)))
    QTest.mouseMove(panel.plot.viewport(), point)
    assert f"Hero 7s7d {dealt_one_by_one(TURN, '7s7d', VILLAIN)[0, 0]:.1%}" in panel.readout.text()
    click(panel.plot.viewport(), point)
    assert window.document.selection.combo == parse_combo("7s7d")


def test_sampling_shows_its_error_and_progress_and_can_be_cancelled(window, qtbot, monkeypatch):
    monkeypatch.setattr("gecko_desktop.panels.equity.panel._LEAST_REFINED", 10**9)
    panel = panel_on(window, "Equity", spot((R1, R2, R3, R1), {}, "Qh 7s 2c"))
    before = column(panel, 2)
    assert all("±" in text for text in before) and "sampled deals" in panel.status.text()
    assert len(panel.plot.curves) == 4

    click(panel.refine)
    qtbot.waitUntil(lambda: panel.progress.value() > 0, timeout=60_000)
    assert panel.progress.isVisible()
    click(panel.cancel)
    settle(window)
    assert column(panel, 2) == before
    assert panel.status.text().startswith("Stopped") and panel.refine.isVisible()


def test_cancelling_before_any_answer_leaves_no_old_figures(window):
    panel = panel_on(window, "Equity", spot((R1, R2, R3), {"actions": [{"do": "check"}]}, "", big_blind=2))
    window.document.select_line("check")
    click(panel.cancel)
    settle(window)
    assert len(rows_of(panel.table)) == 0
    click(panel.refine)
    settle(window)
    assert len(rows_of(panel.table)) == 3


@pytest.mark.parametrize("title", ["Equity", "Next card"])
def test_a_typed_scenario_says_that_it_needs_ranges(window, title):
    panel = window.workbench.show_tab(title)
    settle(window)
    assert "ranges" in panel.heading.text() + panel.status.text()


def test_next_card_shows_equity_or_ev_and_steps_in_and_out(window):
    panel, (three_hearts,) = panel_on(window, "Next card", spot()), parse_cards("3h")
    hero, villain = dealt_one_by_one(f"{TURN} 3h", HERO, VILLAIN)[0]
    assert len(panel.table.faces) == 48
    assert panel.table.faces[three_hearts].figure == f"{hero:.1%}"
    choose(panel.measure, "Villain's equity")
    assert panel.table.faces[three_hearts].figure == f"{villain:.1%}"

    window.document.select_line("check/check")
    settle(window)
    choose(panel.measure, "Hero's EV")
    click_card(panel, "Qh")
    assert window.document.selection.cards == ()
    click_card(panel, "3h")
    settle(window)
    assert window.document.selection.cards == (three_hearts,) == (panel.table.stepped,)
    stepped = window.results.analysis.lines_given((three_hearts,))
    ev = sum(stepped[f"check/check/{action}"].contribution for action in ("check", "bet"))
    assert panel.table.faces[three_hearts].figure == f"{ev:.2f}"

    QTest.keyClick(panel.table, Qt.Key.Key_Left)
    QTest.keyClick(panel.table, Qt.Key.Key_Return)
    assert window.document.selection.cards == parse_cards("4h")
    click_card(panel, "4h")
    assert window.document.selection.cards == ()


def test_a_card_that_the_tree_never_deals_cannot_be_stepped_into(window):
    click_card(panel_on(window, "Next card", spot(tree={})), "3h")
    assert window.document.selection.cards == ()
    assert "ends before this card" in window.workbench.toast.text
