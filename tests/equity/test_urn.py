import numpy as np
import pytest

from engine.equity.urn import Urn

MASKS = np.array([0b00011, 0b00101, 0b01010, 0b11000, 0b10100])
DRAWS = 40_000


def shares(urn, taken, row=0):
    used = np.full(DRAWS, taken)
    hands = urn.draw(np.random.default_rng(1).random(DRAWS), used, np.full(DRAWS, row))
    assert (used == taken | MASKS[hands]).all()
    return np.bincount(hands, minlength=len(MASKS)) / DRAWS


@pytest.mark.parametrize("first", [0, 2, 10**6], ids=["no weight", "a common hand", "nearly all the weight"])
def test_free_hands_are_drawn_by_their_weights_when_the_first_is_blocked(first):
    urn = Urn(MASKS, np.array([[1, 1, 1, 1, 1], [first, 1, 1, 0, 3]]))
    assert shares(urn, 0b00010, row=1) == pytest.approx([0, 0.25, 0, 0, 0.75], abs=0.01)


def test_the_weight_left_is_that_of_the_free_hands():
    assert Urn(MASKS, np.array([1, 2, 4, 8, 16])).left(np.array([0, 1, 0b01001, 31])).tolist() == [
        31,
        28,
        16,
        0,
    ]


def test_a_range_that_is_wholly_blocked_still_gets_no_card_twice():
    assert shares(Urn(MASKS, np.array([1, 1, 0, 0, 0])), 0b00001)[:2].sum() == 0


def test_even_luck_gives_each_hand_exactly_its_share():
    hands = Urn(MASKS, np.array([1, 2, 0, 3, 4])).draw((np.arange(10) + 0.5) / 10, np.zeros(10, int))
    assert np.bincount(hands).tolist() == [1, 2, 0, 3, 4]
