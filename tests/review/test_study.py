"""The pool and playing out, in scenarios."""

import numpy as np
import pytest

from engine.analysis.analyse import analyse
from engine.base.jobs import Job
from engine.edits.history import append_history, change_history
from engine.ranges.text import parse_range
from engine.review.grading import grade
from engine.review.ranges import spots_of
from engine.review.setting import Setting
from engine.scenario.addresses import with_input
from engine.scenario.file import save_scenario, scenario_from_data
from engine.text.played_spot import study_decision
from engine.tree.view import view_of
from tests.review.hands import river_fold
from tests.spots import spot_of


def flop(hand="9s9h", **fields):
    players = [
        {"name": name, "stack": 97, "range": "22+, A2s+, KTs+, QTs+, 87s+, ATo+"} for name in ("Hero", "V")
    ]
    data = {"format": 1, "pot": 6, "board": "Ks9d4c", "players": players, "hand": hand, "tree": {}}
    return scenario_from_data(data | fields)


def villain(scenario):
    return view_of(analyse(scenario), "").ranges[1]


@pytest.mark.parametrize("turn", [8, 9, 11, 14])
def test_a_study_has_the_ranges_and_the_evs_of_its_review(turn):
    hand = river_fold()
    graded = next(grade(m, Job()) for m in spots_of(hand, hand.hero, Setting()) if m.turn == turn)
    analysis = analyse(study_decision(hand, turn, Setting()))
    held = view_of(analysis, "").ranges[analysis.scenario.names.index("Dario")] * (graded.ranges[5] > 0)
    assert held / held.sum() == pytest.approx(graded.ranges[5], abs=1e-6)
    for option in graded.answer.options:
        line = analysis.lines[option.name]
        assert line.ev_all == pytest.approx(option.ev, abs=0.01 * graded.spot.table.in_play)


def test_sets_do_not_fold_to_a_shove():
    analysis = analyse(with_input(study_decision(river_fold(), 14), "Dario.range", "KK, 99, 77, 44, 22"))
    assert analysis.lines["raise/fold"].frequency < 0.5  # Best play lets the worst two of five go.
    assert analysis.lines["raise"].ev_all < analysis.lines["call"].ev_all == pytest.approx(-18)


def test_playing_out_pays_a_set_more_than_the_pot_and_a_bluff_catcher_less_than_its_equity():
    def evs(hand):
        return [analyse(flop(hand, unfinished=way)).ev["Hero"] for way in ("check down", "play out")]

    (set_checked, set_played), (pair_checked, pair_played) = evs("9s9h"), evs("5s5h")
    assert set_checked < 6 < 9 < set_played
    assert 0 < pair_played < 0.8 * pair_checked


def test_what_is_played_out_adds_up_to_the_pot():
    assert sum(analyse(flop(None, unfinished="play out")).ev.values()) == pytest.approx(6)


def test_played_out_figures_are_not_called_exact(gecko, tmp_path):
    for way, exact in (("check down", True), ("play out", False)):
        save_scenario(flop(unfinished=way), tmp_path / "spot.gecko")
        assert gecko("run", tmp_path / "spot.gecko", "--json").json["exact"] is exact


def test_an_action_added_or_changed_in_the_history_narrows_the_range():
    checked = append_history(flop(), "check").scenario
    bet = append_history(checked, "bet", 5).scenario
    top_pair, underpair = parse_range("AdKd") > 0, parse_range("5d5c") > 0
    betting = villain(bet)
    assert betting[top_pair] > 1.5 * betting[underpair]
    painted = with_input(with_input(bet, "history.1.policy", "hands"), "history.1.hands", "AA")
    checking = villain(change_history(painted, 1, do="check").scenario.but(board="Ks9d4c2h"))
    assert checking[underpair] > 1.5 * checking[top_pair]
    assert np.count_nonzero(checking) > 100


def test_later_streets_are_solved_for_the_range_that_really_comes_there():
    """A range that raises far more than best play would plays on like one that had no other choice."""
    raises, wide = "AK, KQs, 99, 87s, JTs, QJs, A5s, A4s", "22+, A2s+, KTs+, QTs+, JTs, 87s+, ATo+"

    def called(theirs, *replies):
        players = [{"name": "Hero", "stack": 97, "range": wide}, {"name": "V", "stack": 97, "range": theirs}]
        raised = {"do": "raise", "to": 12, "hands": raises, "actions": [{"do": "call"}]}
        bet = {"do": "bet", "to": 4, "policy": "hands", "actions": [raised, *replies]}
        scenario = flop("5s5h", players=players, unfinished="play on", tree={"actions": [bet]})
        return analyse(scenario).lines["bet/raise/call"].ev

    assert called(wide, {"do": "call", "hands": "rest"}) == pytest.approx(called(raises), abs=0.02 * 30)


def test_a_new_spot_does_not_call_a_check_raise_with_an_underpair():
    spot = spot_of(board="Qs Th 6h", actions=(("check", None),), by_pool=True).but(hand="5c5d")
    lines = analyse(spot).lines
    assert lines["bet2/raise/call"].ev_all < lines["bet2/raise/fold"].ev_all - 1


def test_after_a_stroke_the_last_solve_gives_an_estimate_and_the_answer_owes_it_nothing():
    spot, early = spot_of(), []
    edited = with_input(spot, "BB.range", "60%")
    final = analyse(edited, previous=analyse(spot), on_estimate=early.append)
    assert [each.final for each in early] == [False]
    assert early[0].ev["BTN"] == pytest.approx(final.ev["BTN"], abs=0.03 * 5.5)
    assert final.ev == analyse(edited).ev
    analyse(spot.but(board="Ah 8d 2s"), previous=final, on_estimate=early.append)
    assert len(early) == 1
