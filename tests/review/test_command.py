"""`gecko review`."""

import json

import pytest

from tests.opponents.made_up_hands import phh
from tests.review.hands import RIVER_FOLD, TO_THE_RIVER

DEAL = ["d dh p1 {}", "d dh p2 KhJh", "d dh p3 {}"]
PLAY = ["p3 cbr 5", "p1 f", "p2 cc", "d db Ks9d4c", "p2 cc", "p3 cbr 5", "p2 cc", "d db 7s", "p2 cc", "p3 cc"]


def lines(outcome):
    assert outcome.status == 0, outcome.err
    return [json.loads(line) for line in outcome.out.splitlines()]


def test_a_line_for_each_decision_of_the_hero(gecko):
    found = lines(gecko("review", RIVER_FOLD, "--json"))
    assert [line["played"] for line in found] == ["call", *["check", "call"] * 2, "check", "fold"]
    last = found[-1]
    assert (last["player"], last["street"], last["pot"], last["to_call"]) == ("Hero", "river", 41.5, 18)
    evs = {option["name"]: option["ev"] for option in last["pool"]["options"]}
    assert evs["call"] == pytest.approx(last["equity"] * 59.5 * 0.95 - 18)  # The default rake.
    assert last["pool"]["loss"] == evs[last["pool"]["best"]] == max(evs.values())
    assert all(line["best_play"] for line in found) and "ranges" not in last


def test_ranges_and_best_play_on_request(gecko):
    _, last = lines(gecko("review", RIVER_FOLD, "--json", "--street", "river", "--ranges", "--best-play"))
    assert len(last["ranges"]["Dario"]) == 45 * 44 / 2
    assert sum(last["ranges"]["Dario"].values()) == pytest.approx(1)
    assert sum(option["frequency"] for option in last["best_play"]["options"]) == pytest.approx(1)


def test_neither_other_cards_nor_later_actions_are_seen(gecko, tmp_path):
    def reviewed(small_blind, button, actions):
        deal = "|".join(DEAL).format(small_blind, button).split("|")
        (tmp_path / "hand.phhs").write_text(phh([*deal, *actions]))
        found = lines(gecko("review", tmp_path / "hand.phhs", "--everyone", "--json"))
        return [line for line in found if line["player"] == "p2"]

    whole = reviewed("2c3c", "AsAd", [*PLAY, "d db 2d", "p2 cbr 10", "p3 f"])
    assert [line["action"] for line in whole] == [5, 7, 9, 11, 14]
    assert reviewed("QcQd", "6s5s", PLAY[:7])[:3] == whole[:3]


def test_notes_that_stop_at_the_heros_turn(gecko, tmp_path):
    (tmp_path / "hand.txt").write_text(TO_THE_RIVER.format(cards="9s9h", river="x, b36"))
    last = lines(gecko("review", tmp_path / "hand.txt", "--json"))[-1]
    assert (last["played"], last["pool"]["loss"], last["pool"]["best"]) == (None, None, "raise")
    assert "Call $36 to win $78 after rake." in gecko("review", tmp_path / "hand.txt").out


@pytest.mark.parametrize(
    ("words", "message"),
    [(["--model", "nobody"], "no population called 'nobody'"), (["--library", "none.db"], "no such library")],
)
def test_bad_input(gecko, words, message):
    outcome = gecko("review", RIVER_FOLD, *words)
    assert outcome.status == 2 and message in outcome.err
