from itertools import permutations

import numpy as np
import pytest

from engine.base.errors import InputError
from engine.table.icm import prize_equity
from tests.published import PUBLISHED


def test_published_example():
    case = PUBLISHED["icm"]
    equity = prize_equity(np.array([case["stacks"]], float), case["payouts"])
    assert equity[0] == pytest.approx(case["equity"], abs=1e-6)


def test_agrees_with_every_finishing_order_counted():
    stacks, payouts = [31, 7, 18, 55, 2, 12], [50, 25, 15, 10]
    expected = np.zeros(6)
    for order in permutations(range(6)):
        chance = np.prod([stacks[p] / sum(stacks[q] for q in order[at:]) for at, p in enumerate(order)])
        expected[list(order[:4])] += chance * np.array(payouts)
    assert prize_equity(np.array([stacks], float), payouts)[0] == pytest.approx(expected)


def test_players_who_bust_together_finish_by_their_starting_stacks():
    equity = prize_equity(np.array([[0, 100, 0, 0.0]]), [50, 30, 15, 5], began=[10, 50, 30, 10])
    assert equity[0] == pytest.approx([10, 50, 30, 10])


def test_a_huge_field_is_refused():
    with pytest.raises(InputError, match="40 players and 20 paid places"):
        prize_equity(np.ones((1, 40)), [1] * 20)
