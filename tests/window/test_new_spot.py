import pytest

from engine.cards.deck import parse_cards
from tests.window.driving import action, click, named, settle, type_into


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


def test_a_typed_pot_and_bet_lead_to_the_bluffs_that_a_call_needs(window):
    action(window, "New Spot").trigger()
    press(window, "Amounts: $1/$2", "Hero: BB")
    named(window, "Spot board").picked.emit(parse_cards("Kc 9d 4s 2h 2c"))
    named(window, "Spot hand").picked.emit(parse_cards("9h 8h"))
    summary = named(window, "Summary")
    assert "BB to act on the flop" in summary.text() and "river" not in summary.text()
    for pot, fault in (("5", "cannot be reached"), ("900", "nothing to bet"), ("lots", "not a number")):
        type_into(named(window, "Pot to skip to"), pot)
        assert fault in summary.text()
    type_into(named(window, "Pot to skip to"), "100")
    assert "BB to act on the river. Pot $100; behind: BB $150.5" in summary.text()
    press(window, "Next action: Check")
    assert not named(window, "Next action: Check").hasFocus()
    type_into(named(window, "Size of the bet"), "1")
    assert "should be from $2 to all in" in summary.text()
    type_into(named(window, "Size of the bet"), "75")
    assert summary.isVisible() and "BTN bets $75" in summary.text()
    press(window, "Open the spot")
    panel = window.workbench.show_tab("Sensitivity")
    settle(window)
    assert "if 30% of BTN's bets are bluffs" in named(window, "Arithmetic").text().replace("&#x27;", "'")
    assert panel.shown.chart.flips[0].at == pytest.approx(75 / 250, abs=1e-3)


def test_an_action_is_taken_back(window):
    action(window, "New Spot").trigger()
    press(window, "Next action: Check", "Next action: Check")
    assert "BB checks, BTN checks" in named(window, "Summary").text()
    press(window, "Take back")
    assert "BTN to act on the flop" in named(window, "Summary").text()
