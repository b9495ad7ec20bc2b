import pytest
from PySide6.QtTest import QTest

from engine.histories.library import Library
from engine.scenario.file import scenario_from_text, scenario_text
from engine.scenario.settings.advisor import load_config
from engine.scenario.settings.player_model import PRESETS
from tests.opponents.profiles.test_observer import hands_of
from tests.window.driving import action, choose, click, load, named, settle, type_into


def opened(window, scenario, entry):
    load(window, scenario)
    action(window, entry).trigger()
    settle(window)
    return window.workbench.tabs.currentWidget().layout().itemAt(0).widget()


def shown_tabs(window):
    tabs = window.workbench.tabs
    return [tabs.tabText(at) for at in range(tabs.count()) if tabs.isTabVisible(at)]


@pytest.fixture
def advisor(window):
    return opened(window, "advice-against-a-nit", "Ask the Advisor")


def test_the_advisor_is_closed_until_asked_for(window):
    load(window, "advice-against-a-nit")
    assert "Advisor" not in shown_tabs(window)
    action(window, "Ask the Advisor").trigger()
    assert "Advisor" in shown_tabs(window)


def test_it_shows_the_rule_its_adjustments_and_the_price(window, advisor):
    assert named(advisor, "Advice").text() == "Fold: no listed action is better"
    rule = advisor.rules.topLevelItem(0)
    check = rule.child(0)
    terms = {check.child(at).text(0): float(check.child(at).text(2)) for at in range(check.childCount())}
    assert rule.text(0).startswith("Call: no")
    assert {"call_base", "pot odds", "opponent keeps betting"} <= set(terms)
    assert sum(terms.values()) == pytest.approx(float(check.text(2).split()[1]), abs=0.002)
    assert check.text(1) == named(advisor, "win_prob").text()

    click(advisor.hand)
    type_into(advisor.hand.popup.text, "KdKc")
    settle(window)
    assert named(advisor, "Advice").text().startswith("Raise to")


def test_configs_and_settings_are_edits_to_the_scenario(window, advisor, tmp_path):
    choose(advisor.config, "Tight")
    assert window.document.scenario.tree.advisor == load_config("tight")
    advisor.pages.setCurrentIndex(3)
    type_into(named(advisor, "call_base"), "0")
    type_into(named(advisor, "call_w_pot_odds"), "0")
    settle(window)
    assert advisor.config.currentText() == "Tight, changed"
    assert named(advisor, "Advice").text().startswith("Call: loses")

    path = tmp_path / "mine.toml"
    advisor.settings.save(str(path))
    window.document.undo_stack.setIndex(0)
    assert advisor.config.currentText() == "Baseline"
    advisor.settings.load(str(path))
    assert (advisor.config.currentText(), window.document.get("tree.advisor.call_base")) == ("mine", 0)
    path.write_text("call_base = 7")
    advisor.settings.load(str(path))
    assert window.workbench.toast.is_fault
    assert window.document.get("tree.advisor.call_base") == 0


def test_the_range_can_play_by_the_config_and_its_cost_is_plotted(window, advisor):
    advisor.pages.setCurrentWidget(advisor.cost)
    settle(window)
    choose(advisor.cost.choice, "raise_base")
    click(advisor.play)
    settle(window)
    assert window.document.scenario.tree.policy == "advisor"
    assert advisor.report.curve.setting == "raise_base"
    assert advisor.report.curve.losses[0] < advisor.report.range_loss  # It raises its sets too seldom.


def test_an_advised_line_can_be_added(window):
    advisor = opened(window, "heads-up-bubble", "Ask the Advisor")
    click(named(advisor, "Add the advised line"))
    settle(window)
    assert window.document.game.node("advised").move.to == advisor.report.advice.verdict.to
    assert not named(advisor, "Add the advised line").isVisible()


def test_what_it_cannot_advise_is_said_in_words(window, advisor):
    load(window, "heads-up-two-streets")
    window.document.select_line("bet/call")
    settle(window)
    assert "needs the 1 card" in named(advisor, "Advice").text()
    assert not advisor.rules.topLevelItemCount()
    window.document.select_cards((14,))
    settle(window)
    assert advisor.rules.topLevelItemCount()


def test_a_model_is_chosen_edited_and_put_to_work(window):
    panel = opened(window, "history-facing-a-bet", "Model a Player")
    before = window.results.analysis.ev["CO"]
    choose(panel.preset, "Maniac")
    assert window.document.scenario.players[0].model == PRESETS["maniac"]
    type_into(named(panel, "turn_bet"), "35")
    assert (window.document.get("BB.model.turn_bet"), panel.preset.currentText()) == (0.35, "Maniac, changed")
    click(panel.narrow)
    click(panel.play)
    settle(window)
    assert panel.use.text() == "Sets 4 of 4 past actions, 1 of 1 decisions"
    assert window.results.analysis.ev["CO"] != pytest.approx(before)
    window.document.undo_stack.setIndex(0)
    assert panel.preset.currentText() == "No model"


def test_a_real_opponents_profile_is_copied_into_the_scenario(window):
    with Library.open() as library:
        library.add(hands_of(PRESETS["maniac"], 300))
    panel = opened(window, "heads-up-river", "Model a Player")
    panel.pages.setCurrentWidget(panel.observed)
    QTest.keyClicks(named(panel, "Find a player"), "sa")
    settle(window)
    assert named(panel, "Profile summary").text().startswith("VPIP")
    assert panel.observed.table.model().rowCount() == 26
    click(named(panel, "Use this profile"))
    model = scenario_from_text(scenario_text(window.document.scenario)).players[1].model
    assert (model.name, panel.preset.currentText()) == ("Sam, 300 hands",) * 2
    assert model.preflop_open_raise > 0.45
