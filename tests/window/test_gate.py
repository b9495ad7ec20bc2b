import re

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from engine.cards.combos import CELL_OF, parse_combo
from engine.cards.deck import parse_cards
from engine.opponents.fitting import network_fit
from engine.opponents.population.files import population_names
from engine.scenario.addresses import with_input
from gecko_desktop.panels.gate.fitting import FitDialog
from gecko_desktop.shell.examples import example
from tests.opponents.gate.spots import facing_a_bet
from tests.opponents.made_up_hands import pushovers
from tests.window.driving import action, click, drag, load, named, settle, type_into


@pytest.fixture
def panel(window):
    window.document.replace(example("equity-gate"))
    panel = window.workbench.show_tab("Hand strength")
    settle(window)
    return panel


def choose(window, name, text):
    box = named(window, name)
    box.activated.emit(box.findText(text, Qt.MatchFlag.MatchContains))
    settle(window)


def test_the_published_spot_shows_its_curves_and_its_update(panel):
    curves = panel.workings.curves
    assert re.findall(r"[\d.]+%", curves.legend.text()) == ["32.37%", "53.17%", "14.46%", "30%"]
    assert [item.isVisible() for item in curves.solid + curves.dashed] == [True] * 3 + [False, False, True]
    text = named(panel, "Update for the hand").text()
    prior, likelihood, frequency, posterior, multiple = map(float, re.findall(r"[\d.]+", text))
    assert text.startswith("AsAh")
    assert (frequency, 100 * curves.dots.getData()[1][1]) == (53.17, pytest.approx(likelihood, abs=0.01))
    assert (posterior, multiple) == pytest.approx(
        (prior * likelihood / frequency, posterior / prior), rel=0.01
    )
    assert named(panel, "Update for the class").text().endswith("6 combos")
    assert re.match(r"\d+ real decisions like this in Bovada", panel.controls.evidence.text())


def test_a_drag_on_a_target_moves_the_tree_and_is_one_undo_step(window, panel):
    before, slider = window.results.analysis.ev["CO"], named(panel, "Target for fold slider")
    y, width = slider.height() // 2, slider.width()
    drag(slider, (round(0.35 * width), y), (width, y), (round(0.8 * width), y))
    settle(window)
    fold, call, raises = panel.workings.reading.averages
    assert fold == pytest.approx(window.document.get("fold.frequency"))
    assert (fold > 0.7, call / raises) == (True, pytest.approx(53.17 / 14.46))
    assert window.results.analysis.ev["CO"] < before
    window.document.undo_stack.undo()
    settle(window)
    assert (named(panel, "Target for fold").text(), window.document.modified) == ("32.37%", False)


def test_the_shape_moves_hands_but_not_averages(window, panel):
    before = panel.workings.reading
    type_into(named(panel, "Call slope"), "45")
    QTest.keyClick(named(panel, "Bluff share slider"), Qt.Key.Key_End)
    settle(window)
    after = panel.workings.reading
    assert (after.shape.slope, after.shape.bluff_share) == (45, 1)
    assert after.averages == pytest.approx(before.averages)
    assert np.abs(after.probabilities - before.probabilities).max() > 0.2
    click(panel.controls.reset)
    settle(window)
    assert panel.workings.reading.shape == before.shape


def test_grids_share_a_scale_and_pick_a_hand(window, panel):
    panel.workings.views.setCurrentIndex(1)
    choose(window, "Action to update on", "raise")
    before, after, change = panel.workings.grids.grids
    assert window.document.selection.line == "raise"
    assert before.picture.limits == after.picture.limits
    assert change.picture.limits[0] == -change.picture.limits[1]
    cell = CELL_OF[parse_combo("7h7d")]
    click(after, after.cell_rect(cell).center().toPoint())
    settle(window)
    assert named(panel, "Update for the class").text().startswith("77: ")
    assert change.picture.values[window.document.selection.combo] > 0


def test_targets_come_from_the_population_until_one_is_typed(window, panel):
    choose(window, "Source of targets", "The pool")
    choose(window, "Pool", "pluribus")
    choose(window, "Equity setting", "range")
    reading = panel.workings.reading
    assert reading.averages == pytest.approx(reading.predicted)
    assert "Pluribus" in panel.controls.about.text()
    type_into(named(panel, "Target for call"), "20")
    settle(window)
    assert (window.document.get("tree.gate.targets"), panel.workings.reading.averages[1]) == (
        "typed",
        pytest.approx(0.2),
    )


def test_a_sample_is_seeded_and_carries_on_to_the_river(window, panel):
    reading, aces = panel.workings.reading, parse_combo("AsAh")
    named(panel, "Seed").setValue(next(seed for seed in range(99) if reading.sample(aces, seed) == 1))
    click(named(panel, "Sample an action for this hand"))
    settle(window)
    assert window.document.selection.line == "call"
    click(named(panel, "Carry this range on to the next decision"))
    settle(window)
    panel.cards.picked.emit(parse_cards("Kd"))
    settle(window)
    river = panel.workings.reading
    carried = reading.posterior(1) * river.live
    assert river.board[-1:] == parse_cards("Kd")
    assert river.prior == pytest.approx(carried / carried.sum(), rel=1e-5)


def test_a_gate_in_the_history_can_be_shaped(window, panel):
    choose(window, "Decision shown", "CO, preflop")
    assert not named(panel, "Bluff share").isVisible()
    type_into(named(panel, "Target for raise to 3 bb"), "10")
    settle(window)
    assert window.document.get("history.0.frequency") == pytest.approx(0.1)
    assert panel.workings.reading.averages[2] == pytest.approx(0.1)


def test_a_typed_scenario_starts_from_uniform(window):
    window.document.select_line("bet/call")
    panel = window.workbench.show_tab("Hand strength")
    settle(window)
    click(named(panel, "Play by hand strength here"))
    settle(window)
    assert panel.workings.isVisible()
    assert np.count_nonzero(panel.workings.reading.prior) == 1081


def test_an_action_that_is_never_taken(window, panel):
    load(window, with_input(facing_a_bet(), "bet/fold.frequency", 0))
    window.document.select_line("bet/fold")
    settle(window)
    assert named(panel, "Update for the hand").text().endswith("the action is never taken")


def test_fitting_a_population_from_the_library(window, panel, gecko, tmp_path, monkeypatch):
    monkeypatch.setattr(network_fit, "STEPS", 200)
    action(window, "Fit a pool").trigger()
    settle(window)
    dialog = window.findChild(FitDialog)
    assert "library is empty" in dialog.outcome.text()
    (tmp_path / "mine.phhs").write_text(pushovers(50))
    gecko("import", tmp_path / "mine.phhs")
    click(dialog.go)
    settle(window)
    assert (dialog.outcome.text()[:28], population_names()[-1]) == ("Fitted mine on 305 decisions", "mine")
    choose(window, "Pool", "mine")
    assert panel.controls.evidence.text() == "0 real decisions like this in mine: a rough guess"


def test_a_model_that_is_missing_can_be_replaced(window, panel):
    load(window, facing_a_bet(gate={"population": "theirs"}))
    assert "no population called 'theirs'" in panel.invitation.text()
    click(panel.substitute)
    settle(window)
    assert (window.document.get("bet.gate.population"), panel.workings.isVisible()) == ("bovada", True)
