import numpy as np
import pytest

from engine.cards.combos import COMBOS, combo_cards, combo_of
from engine.cards.deck import parse_cards
from engine.tree.canonical import canonical_renaming, in_units


def renamed(suits, cards):
    return tuple(card - card % 4 + int(suits[card % 4]) for card in cards)


def renamed_range(suits, weights):
    other = np.zeros(COMBOS)
    other[[combo_of(*renamed(suits, combo_cards(combo))) for combo in range(COMBOS)]] = weights
    return other


@pytest.mark.parametrize(
    "text", ["AhKh2h QhJh", "7s7d7c 2h2s", "9c9d4h 4s4c", "Ks8d3c2h Ah5d", "Ks8s3s2s9s AdAh"]
)
def test_a_case_has_one_form_under_any_names_order_and_noise(text):
    random, (board, hand) = np.random.default_rng(1), map(parse_cards, text.split())
    weights = random.random(COMBOS)
    wanted = canonical_renaming(board, hand, ranges=[weights])
    for _ in range(20):
        suits = random.permutation(4)
        other_board = renamed(suits, (*random.permutation(board[:3]).tolist(), *board[3:]))
        other_hand, other = renamed(suits, hand[::-1]), renamed_range(suits, weights)
        other *= 1 + 1e-7 * random.standard_normal(COMBOS)
        found = canonical_renaming(other_board, other_hand, ranges=[other])
        assert (found.board(other_board), found.group(other_hand)) == (
            wanted.board(board),
            wanted.group(hand),
        )
        assert found.weights(other) == pytest.approx(wanted.weights(weights), rel=1e-5)
        assert np.array_equal(found.weights(other)[found.combos], other)


def test_the_turn_and_river_keep_their_places():
    board = parse_cards("AsKsQs2d3c")
    assert [card // 4 for card in canonical_renaming(board).board(board)] == [10, 11, 12, 0, 1]


def test_cents_and_dollars_give_the_very_same_numbers():
    cents = np.arange(1, 200) * 37
    assert np.array_equal(in_units(cents, 415), in_units(cents * 0.01, 4.15))
    assert in_units(cents, 415) == pytest.approx(cents / 415, rel=1e-10)
