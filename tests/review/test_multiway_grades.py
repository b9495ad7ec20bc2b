"""Grades in pots of three or more after the flop. The right answers are model-labelled, or arithmetic."""

import re

import pytest

from engine.base.jobs import Job
from engine.histories.notes.reading import read_note
from engine.review.grading import grade
from engine.review.ranges import spots_of
from engine.review.setting import Setting
from engine.text.review import Words, cautions
from tests.review.test_multiway import NINE_WAYS

LIMPED = """1/2, 9 players, 300 effective. I have {} on the button.
UTG limps, HJ limps, I limp, SB calls, BB checks.
"""
RAISED = (
    "1/2, 6 players, 200 effective. I have {} in the BB.\nCO raises to 10, BTN calls, SB calls, I call.\n"
)


def graded(note):
    hand = read_note(note)
    *_, spot = spots_of(hand, hand.hero, Setting("live", game="live"))
    assert len(spot.rivals) > 1
    return grade(spot, Job())


def test_a_hopeless_call_costs_the_call_and_needs_no_data():
    found = graded(NINE_WAYS)
    assert (found.grade, found.loss, cautions(found)) == ("mistake", pytest.approx(20), [])


def test_a_bet_whose_replies_were_seldom_seen_is_a_rough_guess():
    found = graded(
        LIMPED.format("AsTc") + "Flop Th 6s 2d. SB bets 8, BB calls, UTG calls, HJ folds, I am all in"
    )
    assert found.grade != "good" and "rough guess" in cautions(found)[0]


def test_a_thin_edge_against_the_pool_does_not_overrule_strong_players():
    found = graded(
        RAISED.format("JhTs") + "Flop Th 6s 2s. SB checks, I check, CO bets 20, BTN calls, SB calls, I call"
    )
    assert (found.advised.do, found.grade, found.remark) == ("call", "good", None)


def test_checking_back_the_nuts_on_the_river_is_a_blunder_and_slow_playing_them_is_not():
    flop = LIMPED.format("9c8c") + "Flop 7d 6s 5h. SB bets 8, BB calls, UTG calls, HJ folds, I call.\n"
    river = (
        flop + "Turn Kc. SB bets 25, BB calls, UTG folds, I call.\nRiver 2d. SB checks, BB checks, I check"
    )
    assert graded(flop).grade != "blunder" == graded(river).grade


def test_a_set_is_no_pure_bluff():
    found = graded(RAISED.format("5h5d") + "Flop Jh Th 5c. x x x x\nTurn 8h. SB bets 30, I raise to 90")
    assert "bluff" not in Words(found).reason()


def test_all_in_is_an_option_beside_a_bet_of_most_of_the_stack():
    found = graded(
        RAISED.format("AdJd")
        + "Flop Jh 7s 2c. SB checks, I bet 40, CO calls, BTN calls, SB folds.\nTurn 3d. I bet 125"
    )
    assert [option.to for option in found.answer.options][-2:] == [125, 150]


@pytest.mark.parametrize(
    "flop", ["Flop Kh 8h 2s. SB bets 20, I call", "Flop Ad 9c 9s. x x x x\nTurn 4h. x x"]
)
def test_other_suits_and_other_stakes_change_nothing(flop):
    note = RAISED.format("AhJh") + flop
    suits = re.sub(r"(?<=[2-9TJQKA])[shdc](?![a-z])", lambda suit: "hdcs"["shdc".index(suit[0])], note)
    stakes = re.sub(r"\b(1|2|10|20|200)\b", lambda amount: str(5 * int(amount[0])), note)
    plain, *others = map(graded, (note, suits, stakes))
    for other, times in zip(others, (1, 5), strict=True):
        assert (other.grade, other.advised.name) == (plain.grade, plain.advised.name)
        assert [option.ev / times for option in other.answer.options] == pytest.approx(
            [option.ev for option in plain.answer.options], abs=0.05
        )


def test_an_overbet_that_the_pool_has_hardly_met_is_not_the_advised_bluff():
    found = graded(
        "1/2, 9 players, 200 effective. I have 7s6s in the CO.\nUTG r8, MP calls, I call, BB calls.\n"
        "Flop Ks Qd 2h. x x x, I bet 20, BB folds, UTG calls, MP calls.\nTurn 3d. x x x\nRiver 3c. x x"
    )
    assert (found.advised.to or 0) < found.spot.table.in_play < found.answer.options[-1].to
