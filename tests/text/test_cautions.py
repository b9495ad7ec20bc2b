from engine.analysis.analyse import analyse
from engine.edits.actions import add_action, set_policy
from engine.scenario.addresses import with_input
from engine.text.cautions import cautions
from tests.edits.spots import case, spot


def said(scenario, words):
    return [notice.line for notice in cautions(analyse(scenario)) if words in notice.text]


def river_bet():
    return add_action(spot("Kc 9d 7s 4h 2c"), "", "bet").scenario


def test_a_flat_frequency_folds_the_nuts_only_if_the_range_holds_them():
    flat = set_policy(river_bet(), "bet", "frequency")
    assert said(flat, "folds the nuts") == ["bet/fold"]
    assert not said(with_input(flat, "Villain.range", "AA, 99, AK"), "folds the nuts")
    assert not said(with_input(flat, "bet/fold.frequency", 0), "folds the nuts")
    assert not said(river_bet(), "folds the nuts")


def test_best_play_against_one_combo_sees_the_cards():
    best = set_policy(set_policy(river_bet(), "bet", "best"), "", "frequency")
    assert said(with_input(best, "Hero.range", "KhQh"), "sees Hero's KhQh") == ["bet"]
    assert not said(with_input(best, "hand", "KhQh"), "sees")


def test_a_named_all_in_hand_is_hindsight():
    scenario = case("side-pot-isolation")
    assert said(scenario, "Hindsight: All-in's As9c") == [""]
    assert not said(with_input(scenario, "All-in.range", "A9"), "Hindsight")


def test_the_analysis_own_warnings_are_passed_on():
    assert said(spot(icm={"other_stacks": [500]}), "Chip EV only")
