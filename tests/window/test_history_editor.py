import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from engine.scenario.model import Player, Scenario
from gecko_desktop.panels.history.table import ACTION, FIRST_RANGE
from tests.window.driving import choose, click, load, named, settle, type_into

PLAYERS = [Player(name=name, stack=100, range="AA, KK, QQ") for name in ("Hero", "Villain")]


@pytest.fixture
def history(window):
    load(window, Scenario(pot=10, board="2c 3d 7h", players=PLAYERS))
    click(named(named(window, "Scenario"), "History"))
    settle(window)
    return named(window, "History steps")


def column(history, number):
    return [history.model.index(row, number).data() for row in range(history.model.rowCount())]


def play_the_flop(history):
    type_into(named(history, "Size of the next bet"), "50%")
    click(named(history, "Add a call to the history"))


def test_a_range_is_narrowed_street_by_street(window, history, qtmodeltester):
    assert not named(history, "Add a fold to the history").isVisible()
    play_the_flop(history)
    type_into(named(history, "Hands that took the action"), "AA, KK")
    click(named(history, "Next cards"))
    click(named(history.next_action.cards.popup, "Kd"))
    click(named(history, "Add a check to the history"))
    click(named(history, "Add a bet to the history"))
    type_into(named(history, "Hands that took the action"), "KK, AA:0.5")
    settle(window)
    assert window.document.scenario.board == "2c 3d 7h Kd"
    assert column(history, ACTION) == ["Hero bets 5", "Villain calls 5", "Hero checks", "Villain bets 15"]
    assert column(history, FIRST_RANGE + 1) == ["18", "12", "9", "6"]
    assert {"fold", "call"} <= set(window.results.analysis.lines)
    qtmodeltester.check(history.model)


def test_stepping_and_editing(window, history):
    play_the_flop(history)
    control = Qt.KeyboardModifier.ControlModifier
    QTest.keyClick(window, Qt.Key.Key_BracketLeft, control)
    assert window.document.selection.history == history.table.currentIndex().row() == 0
    type_into(named(history, "Size in the history"), "7,5")
    assert column(history, ACTION) == ["Hero bets 7.5", "Villain calls 7.5"]

    click(history.table.viewport(), history.table.visualRect(history.model.index(1, ACTION)).center())
    choose(named(history, "Action taken"), "raises")
    assert column(history, ACTION)[1] == "Villain raises to 22.5"
    click(named(history, "Remove from the history"))
    assert column(history, ACTION) == ["Hero bets 7.5"]
    QTest.keyClick(window, Qt.Key.Key_BracketRight, control)
    assert (window.document.selection.history, window.document.selection.player) == (None, None)


@pytest.mark.parametrize("policy", ["Hand strength", "Player model"])
def test_another_policy_can_narrow_and_the_hands_are_kept(window, history, policy):
    play_the_flop(history)
    type_into(named(history, "Hands that took the action"), "AA")
    for choice, least, most in ((policy, 0.01, 17.99), ("Nothing", 18, 18), ("Listed hands", 6, 6)):
        choose(named(history, "Narrowed by"), choice)
        settle(window)
        assert least <= history.model.combos[1, 1].after <= most


def test_hands_that_empty_a_range_can_be_mended_in_place(window, history):
    play_the_flop(history)
    type_into(named(history, "Hands that took the action"), "54s")
    settle(window)
    assert "Villain's flop call" in window.workbench.layout.banner.text
    assert column(history, FIRST_RANGE) == [None, None]
    type_into(named(history, "Hands that took the action"), "QQ")
    settle(window)
    assert column(history, FIRST_RANGE + 1) == ["18", "6"]
