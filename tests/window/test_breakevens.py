import csv

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.window.driving import action, click, load, settle


@pytest.fixture
def panel(window):
    load(window, "typed-block-bet")
    panel = window.workbench.show_tab("Break-evens")
    settle(window)
    return panel


def test_the_words_follow_the_selected_decision(window, panel):
    assert (
        "Bet stays best until your equity when called falls below 33%; you assumed 55%." in panel.words.text()
    )
    window.document.select_line("bet/raise/fold")
    settle(window)
    assert panel.words.text().startswith("Fold stays best until your equity facing the raise rises above 25%")


def test_a_row_opens_its_plot_by_mouse_or_key(window, panel):
    click(panel.tornado, panel.tornado.row_rect(2).center().toPoint())
    settle(window)
    window.workbench.show_tab("Break-evens")
    settle(window)
    QTest.keyClick(panel.tornado, Qt.Key.Key_Down)
    QTest.keyClick(panel.tornado, Qt.Key.Key_Return)
    assert [plot.x.address for plot in window.document.scenario.plots] == [
        "bet/raise.frequency",
        "bet/call.equity",
    ]


def test_export(window, panel, tmp_path):
    for suffix in ("csv", "svg"):
        panel.export.save(tmp_path / f"flips.{suffix}", suffix)
        settle(window)
    first = next(csv.DictReader((tmp_path / "flips.csv").read_text("utf-8").splitlines()))
    assert (float(first["flips_at"]), first["best_above"]) == (pytest.approx(0.502), "check")
    assert "Your equity when called" in (tmp_path / "flips.svg").read_text("utf-8")


def test_pinning_is_an_edit(window, panel):
    action(window, "Pin Result").trigger()
    assert window.document.scenario.pin.lines["bet"].ev == pytest.approx(57.75)
    action(window, "Unpin").trigger()
    assert window.document.scenario.pin is None
    window.document.undo_stack.undo()
    assert window.document.scenario.pin


def test_freezing_opens_a_typed_scenario_with_the_same_ev(window):
    load(window, "heads-up-river")
    action(window, "Freeze").trigger()
    settle(window)
    assert "My hand" in window.workbench.toast.text
    load(window, "heads-up-my-hand")
    before = window.results.analysis.ev["Hero"]
    action(window, "Freeze").trigger()
    settle(window)
    assert window.document.scenario.typed
    assert window.results.analysis.ev["Hero"] == pytest.approx(before)
