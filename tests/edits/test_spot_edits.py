import pytest

from engine.base.errors import InputError
from engine.edits import history, players
from engine.scenario.game import build_game
from engine.scenario.lines import find
from tests.edits.spots import case


def test_stepping_forward_and_back_keeps_the_tree():
    scenario = case("typed-block-bet")
    forward = history.append_history(scenario, "bet", 25).scenario
    assert forward.tree.actions == find(scenario, "bet").actions
    back = history.remove_history(forward, 0).scenario
    assert not back.history
    assert find(back, "bet").actions == find(scenario, "bet").actions


def test_removing_history_takes_back_the_cards_dealt_since():
    scenario = history.remove_history(case("history-facing-a-bet"), 3).scenario
    assert (scenario.board, len(scenario.history)) == ("Qh 7s 2c", 3)


def test_a_longer_board_is_reached_by_calling():
    scenario = history.set_board(case("history-facing-a-bet"), "Qh 7s 2c 9d 3d").scenario
    assert scenario.history[-1].do == "call"
    assert build_game(scenario).spot.table.in_play == pytest.approx(20.4)


def test_a_shorter_board_cuts_the_history():
    mended = history.set_board(case("history-facing-a-bet"), "Qh 7s 2c")
    assert len(mended.scenario.history) == 5
    assert "from action 6 on" in mended.message


def test_a_changed_entry_keeps_the_later_ones_that_are_still_legal():
    scenario = case("history-facing-a-bet")
    assert history.change_history(scenario, 3, to=5).scenario.history[4:] == scenario.history[4:]
    checked = history.change_history(scenario, 3, do="check").scenario
    assert [entry.do for entry in checked.history] == ["raise", "call", "check", "check"]
    with pytest.raises(InputError, match=r"history\.0"):
        history.change_history(scenario, 0, to=1.5)


def test_renaming_a_player_follows_the_name_everywhere():
    scenario = case("side-pot-existing")
    renamed = players.rename_player(scenario.but(hero="Hero"), "Hero", "Me")
    assert renamed.hero == "Me"
    assert "Me" in renamed.side_pots[0].players


def test_reseating_keeps_the_tree_only_if_the_same_players_act():
    scenario = case("side-pot-isolation")
    assert players.move_player(scenario, "All-in", -2).scenario.tree == scenario.tree
    swapped = players.move_player(scenario, "Villain", -1)
    assert swapped.scenario.hero == "Hero"
    assert "afresh" in swapped.message


def test_switching_to_typed_keeps_the_chips_at_the_root():
    scenario = case("history-facing-a-bet")
    before, after = (build_game(s).spot.table for s in (scenario, players.use_typed(scenario).scenario))
    assert (after.in_play, after.to_call) == pytest.approx((before.in_play, before.to_call))
    assert after.stacks == before.stacks


def test_switching_to_ranges_keeps_the_frequencies():
    scenario = players.use_ranges(case("typed-block-bet")).scenario
    assert not scenario.typed
    assert (find(scenario, "bet/fold").frequency, find(scenario, "bet/call").equity) == (0.2, None)
