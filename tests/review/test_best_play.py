"""Best play's second opinion on a flop, and for prizes."""

import pytest
from engine.review.best_play import best_play

from engine.base.jobs import Job
from engine.histories.notes.reading import read_note
from engine.payouts.structures import Terms
from engine.review.grading import grade
from engine.text.review import Words
from tests.jobs import by_hand
from tests.review.hands import last_spot


def test_a_flops_quick_answer_is_near_the_exact_one_and_says_what_it_is():
    note = "$1/$2, $40 deep\nHero BB KhJh\npre: UTG raises to 5, Hero calls\nflop Ks 9s 4s: x, b4, c"
    spot = last_spot(read_note(note))
    quick, exact = best_play(spot, Job()), best_play(spot, Job(), exactly=True)
    assert quick.exploitability is None and exact.exploitability <= 1
    assert quick.answer["call"].ev == pytest.approx(exact.answer["call"].ev, abs=0.05 * spot.table.in_play)
    words = Words(grade(spot, Job()))
    assert ["quick solve" in words.best_play(each) for each in (quick, exact)] == [True, False]


@pytest.mark.parametrize("flop_only", [True, False])
def test_when_the_winner_takes_all_a_call_is_worth_its_chips_share_of_the_prize(flop_only):
    note = "tournament 50/100, 3 players, 1000 deep\nHero BB KhJh\npre: BTN raises to 200, Hero calls\n"
    note += "flop Ks 9d 4c: " + ("" if flop_only else "x, x\nturn 7s: x, x\nriver 2d: ") + "x, b800, c"
    spot = last_spot(read_note(note), terms=Terms(payouts=(30,)))
    solved = best_play(spot, Job())
    share = solved.equity if flop_only else by_hand.showdown(spot.cards, spot.board, solved.rival_range)[1]
    assert solved.answer["fold"].ev == pytest.approx(0, abs=1e-6)
    assert solved.answer["call"].ev == pytest.approx((share * 2050 - 800) * 30 / 3000, abs=0.01)
