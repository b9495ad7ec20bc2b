"""Hands that invite an absurd verdict. The right answers are arithmetic, or model-labelled."""

from pathlib import Path

import numpy as np
import pytest

from engine.histories.reading import read_pasted
from engine.payouts.structures import Terms
from engine.ranges.marks import Mark, marks_on
from engine.review.setting import Settings
from engine.scenario.settings.leanings import READS
from engine.text.review import Words
from tests.review.hands import last_grade

FOLDER = Path(__file__).parents[1] / "fixtures" / "verdicts"
WRONG = ("mistake", "blunder")


def verdict(name, **changes):
    (hand,) = read_pasted((FOLDER / f"{name}.txt").read_text("utf-8"))
    return last_grade(hand, **vars(Settings().of(hand, None, None)) | changes)


def test_a_royal_flush_on_the_board_is_worth_half_the_raked_pot():
    graded = verdict("royal-on-board")
    # The pot of $401 pays $5 of rake, and the call costs $195.
    for answer in (graded.answer, graded.best_play):
        assert answer["call"].ev == pytest.approx((401 - 5) / 2 - 195)
    assert graded.grade == "good"


def test_a_call_with_no_equity_costs_the_call():
    graded = verdict("eight-high-nine-ways")
    assert graded.grade == "mistake"
    assert graded.loss == pytest.approx(20, abs=0.01)


def test_a_check_is_worth_at_least_giving_up():
    graded = verdict("check-below-zero")
    assert min(graded.answer["check"].ev, graded.best_play["check"].ev) >= 0


def test_trips_call_a_raise():
    graded = verdict("trips-raised")
    assert graded.grade == "good"
    assert graded.best_play["fold"].frequency < 0.01


def test_a_set_may_check_to_the_raiser():
    assert verdict("set-checks-to-raiser").grade == "good"


def test_aces_fold_to_a_player_who_raises_only_two_pair_or_better():
    raiser = verdict("aces-check-raised").spot.rival
    graded = verdict("aces-check-raised", reads={raiser: READS["Raises only two pair or better"]})
    strong = marks_on(np.array([graded.spot.board]))[0] & (Mark.OVERPAIR - 1) > 0
    assert graded.ranges[raiser][strong].sum() == pytest.approx(1, abs=1e-4)
    assert graded.advised.do == "fold"


def test_the_leader_on_a_satellite_bubble_shoves_anything():
    graded = verdict("satellite-leader", terms=Terms(payouts=(100, 100, 100)))
    assert graded.in_prizes and graded.grade not in WRONG
    assert graded.best_play.folds_to(graded.best_play[graded.answer.played]) > 0.9


def test_an_ace_on_the_button_goes_all_in_for_six_blinds():
    graded = verdict("six-blinds-min-raise")
    assert Words(graded).option(graded.advised).startswith("All in")
    assert graded.advised.ev > graded.answer["fold"].ev


def test_the_worst_hand_folds_to_an_early_open():
    graded = verdict("trash-against-utg")
    assert graded.advised.do == "fold" and graded.grade in WRONG


def test_a_middling_hand_defends_against_a_minimum_raise_heads_up():
    graded = verdict("heads-up-fold")
    assert graded.advised.do == "call" and graded.grade == "mistake"
