"""A hero's hand outside the range counts as in it with a vanishing weight."""

import pytest

import engine
from tests.tree.spots import spot

REPLIES = [{"do": "fold"}, {"do": "call"}]


def test_a_line_that_only_it_takes_gives_it_away():
    bet = {"do": "bet", "to": 100, "hands": "rest", "actions": REPLIES}
    tree = {"policy": "hands", "actions": [{"do": "check", "hands": "AA"}, bet]}
    analysis = engine.analyse(spot(["AA", "QQ"], "Ks 9h 7d 4c 2s", tree, hand="6h3h"))
    assert analysis.ev["A"] == pytest.approx(-100)


@pytest.mark.parametrize("board", ["Ks 9h 7d 4c 2s", "Ks 9h 7d Kc"])
def test_a_hand_that_blocks_the_whole_range_answers_it_alone(board):
    # The queens face only aces, and fold. AsQs cannot be facing AsAh, so it calls the bluff.
    tree = {"actions": [{"do": "bet", "to": 400, "actions": REPLIES}]}
    analysis = engine.analyse(spot(["AsAh", "AsQs, QhQd"], board, tree, hand="6h3h"))
    assert analysis.lines["bet/call"].frequency == pytest.approx(0.5)


def test_also_below_a_line_that_is_never_taken():
    bet = {"do": "bet", "to": 400, "frequency": 0, "actions": REPLIES}
    tree = {"policy": "frequency", "actions": [{"do": "check", "frequency": 1}, bet]}
    analysis = engine.analyse(spot(["AsAh", "AsQs, QhQd"], "Ks 9h 7d 4c 2s", tree, hand="6h3h"))
    assert analysis.lines["bet/call"].frequency == pytest.approx(0.5)
