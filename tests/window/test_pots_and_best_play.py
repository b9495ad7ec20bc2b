import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog

from engine.text.formats import percent
from tests.analysis.test_reads import POLARISED
from tests.solver.test_exact import DRY
from tests.tree.spots import spot
from tests.window.driving import action, choose, click, drag, load, named, rows_of, settle


def test_pots_follow_the_selected_line(window, qtmodeltester):
    load(window, "dry-side-pot-isolation")
    panel = window.workbench.show_tab("Pots")
    window.document.select_line("bet/fold")
    settle(window)
    assert rows_of(panel.pots) == [("Main pot", "Hero, All-in", "300", "100%", "300")]
    assert [row[1:] for row in rows_of(panel.combos)] == [("fold", "25%", "100%", "+300")] * 4
    choose(named(panel, "Opponent"), "All-in")
    settle(window)
    assert [row[0] for row in rows_of(panel.combos)] == ["As9c"]
    qtmodeltester.check(panel.combos.cells)


def test_the_file_menu_exports_a_casebook(window, tmp_path, monkeypatch):
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(tmp_path / "book"))
    action(window, "Export Casebook").trigger()
    settle(window)
    assert "Bet 25 is best" in (tmp_path / "book" / "report.html").read_text(encoding="utf-8")
    assert "report.html" in window.workbench.toast.text


@pytest.fixture
def panel(window):
    load(window, POLARISED)
    panel = window.workbench.show_tab("Best play")
    window.document.select_line("bet/fold")
    settle(window)
    return panel


def test_shifting_a_fold_with_the_keys_prices_the_read(window, panel):
    assert panel.solve.state.text().startswith("Solved")
    for _ in range(2):
        QTest.keyClick(panel.shift.slider, Qt.Key.Key_PageUp)
        settle(window)
    assert "10 points too often" in panel.shift.state.text()
    assert window.results.analysis.ev["A"] == pytest.approx(80, abs=0.2)
    assert [float(row[1]) for row in rows_of(panel.table)] == pytest.approx([80, 75, 50], abs=0.2)


def test_a_drag_of_the_slider_is_one_undo_step(window, panel):
    slider = panel.shift.slider
    middle = slider.rect().center() - QPoint(0, 3)
    drag(slider, middle, middle - QPoint(20, 0), middle - QPoint(40, 0))
    settle(window)
    assert "too seldom" in panel.shift.state.text()
    window.document.undo_stack.undo()
    settle(window)
    assert (window.document.scenario, slider.value()) == (POLARISED, 0)


def test_lock_and_unlock(window, panel):
    click(named(panel, "Lock or unlock"))
    settle(window)
    assert window.document.get("bet.policy") == "hands"
    assert {window.document.get(f"bet/{do}.hands") for do in ("fold", "call")} == {"KK:0.5", "rest"}
    click(named(panel, "Best play for everyone"))
    settle(window)
    assert window.results.analysis.exploitability <= 0.01


def test_a_locks_sentence_follows_the_hands_that_come_after_the_re_solve(window):
    """Best play bets the aces and half of the jacks. Folding more to raises changes that mix."""
    raises = {"do": "raise", "to": 300, "actions": [{"do": "fold"}, {"do": "call"}]}
    bet = {"do": "bet", "to": 100, "actions": [{"do": "fold"}, {"do": "call"}, raises]}
    load(window, spot(["AA, JJ", "KK"], DRY, {"actions": [{"do": "check"}, bet]}, accuracy=0.002))
    panel = window.workbench.show_tab("Best play")
    window.document.select_line("bet/raise/fold")
    settle(window)
    assert panel.shift.state.text().endswith("as often as best play does.")
    QTest.keyClick(panel.shift.slider, Qt.Key.Key_End)
    settle(window)
    in_tree = percent(window.results.analysis.lines["bet/raise/fold"].frequency)
    assert panel.shift.state.text().startswith(f"Folds {in_tree}")


def test_the_sentence_tells_my_hand_from_the_whole_range(window, panel):
    window.document.set("hand", "AsAh")
    window.document.select_line("bet")
    settle(window)
    said = panel.shift.state.text()
    assert said.startswith("Bets 100% in the tree. With best play's whole ranges that is 7")


def test_a_locks_sentence_does_not_outlive_its_scenario(window, panel):
    load(window, "typed-block-bet")
    assert panel.shift.state.text() == ""
