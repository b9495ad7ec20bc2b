import pytest

from engine.base.errors import InputError
from engine.edits import actions
from engine.edits.mend import mend
from engine.scenario.addresses import read_input, with_input
from engine.scenario.game import build_game
from engine.scenario.lines import find
from tests.edits.spots import case, spot

RIVER = "Kc 9d 7s 4h 2c"


def labels(scenario, line=""):
    return [action.label for action in find(scenario, line).actions]


def test_a_new_bet_is_defended_at_the_minimum_frequency():
    ranged, line = actions.add_action(spot(RIVER), "", "bet", 25)
    assert (line, labels(ranged)) == ("bet", ["check", "bet"])
    assert [action.hands for action in find(ranged, "bet").actions] == ["rest", "best 80%"]
    typed = actions.add_action(spot(), "", "bet", 100).scenario
    assert read_input(typed, "bet/fold.frequency") == 0.5
    assert read_input(typed, "bet/call.equity") == 0.5


def test_defenders_share_the_duty():
    scenario = actions.add_action(spot(players=3), "", "bet", 100).scenario
    both_fold = read_input(scenario, "bet/fold.frequency") * read_input(scenario, "bet/fold/fold.frequency")
    assert both_fold == pytest.approx(0.5, abs=0.001)


def test_a_check_brings_the_opponents_bet_and_the_heros_answer():
    scenario = actions.add_action(spot(RIVER), "", "check").scenario
    assert labels(scenario, "check") == ["check", "bet"]
    assert labels(scenario, "check/bet") == ["fold", "call"]
    assert find(scenario, "check/bet").chooses_by == "best"


def test_a_nine_way_bet_stays_readable():
    assert len(build_game(actions.add_action(spot(RIVER, players=9), "", "bet").scenario).nodes) < 250


def test_a_new_raise_picks_its_hands_before_the_call():
    scenario = actions.add_action(spot(RIVER), "", "bet", 50).scenario
    assert labels(actions.add_action(scenario, "bet", "raise").scenario, "bet") == ["fold", "raise", "call"]


def test_a_second_size_gets_a_name_of_its_own():
    scenario, line = actions.add_action(case("typed-block-bet"), "", "bet", "100%")
    assert (line, labels(scenario)) == ("bet2", ["check", "bet", "bet2"])


def test_only_legal_and_missing_actions_are_offered():
    game = build_game(case("typed-block-bet"))
    assert actions.offers(game, "bet/fold") == []
    offered = [(offer.do, offer.to) for offer in actions.offers(game, "bet/raise")]
    assert offered == [("raise", "2.5x"), ("raise", "3x"), ("raise", "all-in")]
    with pytest.raises(InputError, match="no bet to fold to"):
        actions.add_action(game.scenario, "check", "fold")


def test_removing_the_rest_passes_it_on():
    scenario = actions.remove_action(case("typed-block-bet"), "bet/call")
    assert read_input(scenario, "bet/raise.frequency") == 0.1
    assert read_input(scenario, "bet/fold.frequency") == pytest.approx(0.9)


def test_renaming_and_reordering():
    scenario, line = actions.rename_action(case("typed-block-bet"), "bet", " block ")
    assert line == "block"
    assert labels(actions.move_action(scenario, line, -1)) == ["block", "check"]
    for name in ("check", "a/b"):
        with pytest.raises(InputError):
            actions.rename_action(scenario, line, name)


def test_a_new_policy_starts_from_the_current_figures_and_the_old_one_comes_back():
    ranged = actions.add_action(spot(RIVER), "", "bet", 25).scenario
    flat = actions.set_policy(ranged, "bet", "frequency", [0.35, 0.65])
    assert read_input(flat, "bet/fold.frequency") == 0.35
    assert read_input(actions.set_policy(flat, "bet", "hands"), "bet/call.hands") == "best 80%"
    with pytest.raises(InputError, match="needs cards"):
        actions.set_policy(case("typed-block-bet"), "bet", "gate")


def test_mending_says_what_it_dropped():
    mended = mend(with_input(case("typed-block-bet"), "Villain.stack", 25))
    assert labels(mended.scenario, "bet") == ["fold", "call"]
    assert mended.notes == ("Dropped bet/raise: Villain cannot raise.",)


def test_mending_lifts_a_raise_to_the_minimum_and_leaves_a_legal_tree_alone():
    scenario = case("typed-block-bet")
    assert mend(scenario).scenario is scenario
    assert read_input(mend(with_input(scenario, "bet.to", 60)).scenario, "bet/raise.to") == 120
