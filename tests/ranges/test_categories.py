import random

import numpy as np
import pytest

from engine.cards.combos import combo_cards, combo_text, parse_combo, unblocked
from engine.cards.deck import cards_text, parse_cards
from engine.ranges.categories import CATEGORIES, MADE_HANDS, membership
from engine.ranges.marks import marks_on
from tests.ranges import naive

AWKWARD = [
    "JsTdTc", "7h7d7c", "Ah5h4h", "9s8s7s6s", "KsKd8c8h", "QsQdQcQh", "Ks9s4d2d", "AsAdAcAh2d", "5s5d5c5hAd",
    "KsKdKc5h5d", "5s5d5cKhKd", "9s8d7c6h5d", "9s8s7s6s5s", "Ks9s7s4s3s", "JsJdTcTh4d",
    "As2s3d4s5s", "8s8d8cKh2d",
]  # fmt: skip
RANDOM = [cards_text(random.Random(seed).sample(range(52), 3 + seed % 3)) for seed in range(12)]


def names(board, combo):
    return {name for name, inside in zip(CATEGORIES, membership(board)[:, combo], strict=True) if inside}


@pytest.mark.parametrize("text", AWKWARD + RANDOM)
def test_agrees_with_reading_each_hand_alone(text):
    board = parse_cards(text)
    for combo in random.Random(text).sample(np.flatnonzero(unblocked(board)).tolist(), 300):
        assert names(board, combo) == naive.categories(combo_cards(combo), board), combo_text(combo)
    assert np.array_equal(membership(board)[: len(MADE_HANDS)].sum(axis=0), unblocked(board))


@pytest.mark.parametrize(
    ("hand", "board", "expected"),
    [
        ("AhJh", "JsTdTc", {"top pair", "backdoor straight"}),
        ("3h3d", "JsJdTcTh4d", {"nothing"}),
        ("QhQd", "Kc9d4s2s", {"middle pair"}),
        (
            "AsKs",
            "Qs Js 2d",
            {"ace high", "flush draw", "nut flush draw", "gutshot", "overcards", "combo draw"},
        ),
        ("Jh9d", "Kc Ts 7h 2c", {"nothing", "open-ended"}),
        ("2h2d", "9s 8d 7c 6h", {"weak pair"}),
    ],
)
def test_known_hands(hand, board, expected):
    assert names(parse_cards(board), parse_combo(hand)) == expected


def test_many_boards_read_as_each_does_alone():
    flop = parse_cards("Qh7h2c")
    rest = [card for card in range(52) if card not in flop]
    boards = np.array([[*flop, turn, river] for turn in rest for river in rest if turn != river])
    together = marks_on(boards)
    for row in range(0, len(boards), 97):
        assert np.array_equal(together[row], marks_on(boards[row : row + 1])[0])
