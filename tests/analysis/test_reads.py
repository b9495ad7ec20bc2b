import pytest

import engine
from engine.analysis.reads.deviation import deviation_of
from engine.analysis.reads.lock import Mix, unlocked
from engine.analysis.reads.worth import playing_best, price_read
from engine.cards.combos import parse_combo
from engine.scenario.file import scenario_from_text, scenario_text
from engine.scenario.game import build_game
from engine.tree.view import view_of
from tests.tree.spots import bet_or_check, spot, wide

POT_BET = {
    "actions": [{"do": "check"}, {"do": "bet", "to": 100, "actions": [{"do": "fold"}, {"do": "call"}]}]
}
POLARISED = spot(["AA, JJ", "KK"], "2c 2d 3h 7s 8s", POT_BET, accuracy=0.01)


def test_what_folding_ten_points_too_often_is_worth():
    """Best play bluffs half the jacks and calls half the time, for 75. Against 60% folds, all bluff."""
    read = deviation_of(engine.analyse(POLARISED), "bet/fold").shifted(0.1).locked(POLARISED)
    assert engine.analyse(read).lines["bet/fold"].frequency == pytest.approx(0.6, abs=2e-3)
    value = price_read(build_game(read))
    assert value.equilibrium == pytest.approx(75, abs=0.05)
    assert value.exploiting == pytest.approx((140 + 20) / 2, abs=0.2)
    assert value.unadjusted == pytest.approx((140 + 10) / 2, abs=0.2)
    assert value.against_equilibrium == pytest.approx(75, abs=0.2)
    assert value.against_counter == pytest.approx((200 - 100) / 2)


@pytest.mark.parametrize("by", [0.1, -0.15])
def test_marginal_hands_shift_first(by):
    scenario = wide("Qh 7s 2c 9d 4h", bet_or_check(1))
    before = deviation_of(engine.analyse(scenario), "bet/fold")
    analysis = engine.analyse(before.shifted(by).locked(scenario))
    after = deviation_of(analysis, "bet/fold", previous=before)
    assert after.frequency - after.best_frequency == pytest.approx(by, abs=1e-3)
    folds = view_of(analysis, "bet/fold").taken.probabilities[0]
    assert (folds[parse_combo("QsQd")], folds[parse_combo("JsTs")]) == (0, 1)


def test_a_locked_river_plays_as_it_was_solved_on_every_card():
    scenario = spot(["AA, 76s, KQs", "QQ, AJs, 98s"], "Qh 7s 2c 9d", bet_or_check(2), accuracy=0.05)
    solved, locked = engine.analyse(scenario), scenario
    for node in solved.game.decisions:
        locked = Mix.at(solved, node.line).locked(locked)
    assert sorted(len(a.hands_by_card or ()) for a in locked.tree.actions[1].actions[1].actions) == [0, 48]
    analysis = engine.analyse(scenario_from_text(scenario_text(locked)))
    assert analysis.exploitability is None
    assert analysis.ev == pytest.approx(solved.ev, abs=0.01)
    for cards, (_, ev) in solved.by_card("check/check").items():
        assert analysis.by_card("check/check")[cards][1] == pytest.approx(ev, abs=0.5)


def test_unlocking_and_freeing_go_back_to_best_play():
    locked = Mix.at(engine.analyse(POLARISED), "bet").locked(POLARISED)
    assert build_game(locked).node("bet").spec.policy == "hands"
    for freed in (unlocked(locked, "bet"), playing_best(build_game(locked))):
        assert engine.analyse(freed).exploitability <= 0.01


def test_a_finer_solve_replaces_the_best_play_of_a_rough_one():
    rough = deviation_of(engine.analyse(POLARISED, accuracy=30), "bet/fold")
    finer = deviation_of(engine.analyse(POLARISED), "bet/fold", previous=rough)
    assert (finer.frequency, finer.best_frequency) == pytest.approx((0.5, 0.5), abs=2e-3)
