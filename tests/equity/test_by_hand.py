import numpy as np
import pytest

from engine.cards.combos import COMBOS, parse_combo
from engine.cards.deck import parse_cards
from engine.equity.by_hand import hand_equities, is_exact
from tests.equity import naive

MINE = np.sort([parse_combo(hand) for hand in ("AsKs", "9h8h", "Qh2d", "JdJc")])
THEIRS = [("QsQd", "AsAh", "7h6h"), ("AsKd", "Th9h", "JsJh"), ("8s8d", "AhQd", "AcKc")]
BOARDS = np.array([parse_cards("Qh 7s 2c 5h"), parse_cards("Js Ts 3d 3c")])


def opponents(count):
    weights = np.array([[1, 0.5, 0.2], [0.1, 1, 0.7]])
    return [(np.sort([parse_combo(hand) for hand in hands]), weights) for hands in THEIRS[:count]]


def spread_out(combos, weights):
    return np.bincount(combos, weights, COMBOS)


@pytest.mark.parametrize(("count", "tolerance"), [(1, 1e-10), (2, 1e-10), (3, 0.02)])
def test_each_hand_matches_dealing_one_by_one(count, tolerance):
    equities = hand_equities(BOARDS, (), MINE, opponents(count))
    assert is_exact(count, 4) == (count < 3)
    assert np.array_equal(equities, hand_equities(BOARDS, (), MINE, opponents(count)), equal_nan=True)
    for (row, hand), equity in np.ndenumerate(equities):
        if (row, MINE[hand]) == (0, parse_combo("Qh2d")):
            assert np.isnan(equity)
            continue
        ranges = [spread_out([MINE[hand]], [1]), *(spread_out(c, w[row]) for c, w in opponents(count))]
        assert equity == pytest.approx(naive.shares(BOARDS[row], (), ranges)[0, 0], abs=tolerance)


@pytest.mark.parametrize("count", [2, 3])
def test_no_deal_gives_no_equity(count):
    same_hand = (np.array([parse_combo("AdAc")]), np.ones((1, 1)))
    assert np.isnan(hand_equities(BOARDS, (), MINE, [same_hand] * count)).all()
