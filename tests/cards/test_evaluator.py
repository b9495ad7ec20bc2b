from itertools import combinations
from math import comb

import numpy as np
import pytest

from engine.cards.combos import COMBOS, combo_cards
from engine.cards.deck import parse_cards
from engine.cards.evaluator import CATEGORY_TOPS, Category, category_of, rank_boards, strength
from engine.cards.symmetry import renamed_combos, renamings_that_keep
from engine.cards.tables import STRENGTHS
from tests.equity.naive import peer_strength

# High card up to straight flush.
SEVEN_CARD_COUNTS = [23294460, 58627800, 31433400, 6461620, 6180020, 4047644, 3473184, 224848, 41584]


def test_every_seven_card_hand_gives_the_published_category_counts():
    """Each hand is met once: as its two lowest cards, on the board of its five highest."""
    counts = np.zeros(STRENGTHS + 1, np.int64)
    fours = np.array(list(combinations(range(52), 4)), np.int8)
    for lowest in range(2, 48):
        rest = fours[fours[:, 0] > lowest]
        boards = np.column_stack([np.full(len(rest), lowest), rest])
        for part in np.array_split(boards, 8):
            counts += np.bincount(
                rank_boards(part, np.arange(comb(lowest, 2))).ravel(), minlength=len(counts)
            )
    assert counts.sum() == 133_784_560
    assert counts[0] == 0
    assert np.count_nonzero(counts) == 4824
    assert np.diff(counts.cumsum()[[0, *CATEGORY_TOPS]]).tolist() == SEVEN_CARD_COUNTS


@pytest.mark.parametrize("size", [5, 6, 7])
@pytest.mark.parametrize("deck", [range(52), range(0, 52, 2), range(32, 52)])
def test_random_hands_rank_as_phevaluator_ranks_them(size, deck):
    random = np.random.default_rng(size)
    for hand in random.permuted(np.tile(deck, (2000, 1)), axis=1)[:, :size].tolist():
        assert strength(hand) == peer_strength(tuple(hand))


@pytest.mark.parametrize("board", ["Ah 9h 2h", "5s 4s 3s 3d", "Td 9d 8d 7d 2d", "Kc Kd Kh Ks 2c"])
def test_a_board_ranks_every_combo_and_gives_blocked_ones_nothing(board):
    cards = parse_cards(board)
    hands = [cards + combo_cards(combo) for combo in range(COMBOS)]
    expected = [peer_strength(hand) if len(set(hand)) == len(hand) else 0 for hand in hands]
    assert rank_boards(np.array([cards]), np.arange(COMBOS))[0].tolist() == expected


@pytest.mark.parametrize(
    ("hand", "category"),
    [
        ("Ah Kd Qc Js 9h", Category.HIGH_CARD),
        ("2h 2d 3c 4s 5h", Category.PAIR),
        ("Ah 2d 3c 4s 5h", Category.STRAIGHT),
        ("Ah Ad Ac As Kh", Category.QUADS),
        ("Ah 2h 3h 4h 5h", Category.STRAIGHT_FLUSH),
    ],
)
def test_categories_at_their_edges(hand, category):
    assert category_of(strength(parse_cards(hand))) == category


@pytest.mark.parametrize(
    ("board", "kept"), [("Ah 9h 2h", 6), ("Ah 9h 2c", 2), ("8h 8d 3c", 2), ("Qh 7s 2c", 1)]
)
def test_renamings_that_keep_the_board_change_no_strength(board, kept):
    cards = parse_cards(board)
    renamings = renamings_that_keep(cards)
    strengths = rank_boards(np.array([cards]), np.arange(COMBOS))[0]
    assert len(renamings) == kept
    assert (strengths[renamed_combos()[renamings]] == strengths).all()
