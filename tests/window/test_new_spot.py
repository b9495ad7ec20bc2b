import pytest

from tests.window.driving import action, click, named, settle


def press(window, *names):
    for name in names:
        settle(window)
        click(named(window, name))
    settle(window)


def test_a_few_clicks_give_a_spot_with_figures(window):
    action(window, "New Spot").trigger()
    press(window, "Hero: CO", "Opponents: SB", "Pot: Three-bet", "Next action: Bet 33%")
    assert "CO to act on the flop. Pot 30.59 bb" in named(window, "Summary").text()
    window.workbench.tabs.hide()
    press(window, "Open the spot")
    settle(window)
    scenario = window.document.scenario
    assert (scenario.hero, scenario.unit) == ("CO", "bb")
    assert [choice.do for choice in scenario.tree.actions] == ["fold", "call", "raise"]
    assert sum(window.results.analysis.ev.values()) == pytest.approx(30.59)


def test_an_impossible_spot_says_why_and_cannot_be_opened(window):
    action(window, "New Spot").trigger()
    press(window, "Table: Heads-up", "Pot: Four-bet")
    named(window, "BTN starting stack").setValue(6)
    settle(window)
    assert "too short" in named(window, "Summary").text()
    assert not named(window, "Open the spot").isEnabled()


def test_the_game_is_solved_meanwhile_and_remembered(window):
    action(window, "New Spot").trigger()
    press(window, "Table: Heads-up", "Game")
    named(window, "Big-blind ante").setValue(1)
    assert "Solving this game" in named(window, "Summary").text()
    assert not named(window, "Open the spot").isEnabled()
    named(window, "Game").popup.hide()
    named(window, "BTN starting stack").setValue(40)
    press(window, "Open the spot")
    scenario = window.document.scenario
    assert (scenario.pot, scenario.history[0].to) == (1, 2)
    assert all(entry.hands for entry in scenario.history)
    assert '"big_blind_ante":1' in window.workbench.settings.value("preflop/plan")


def test_an_action_is_taken_back(window):
    action(window, "New Spot").trigger()
    press(window, "Next action: Check", "Next action: Check")
    assert "BB checks, BTN checks" in named(window, "Summary").text()
    press(window, "Take back")
    assert "BTN to act on the flop" in named(window, "Summary").text()
