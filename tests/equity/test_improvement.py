from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest
from phevaluator import evaluate_cards

from engine.cards.combos import COMBOS, parse_combo, unblocked
from engine.cards.deck import parse_cards
from engine.equity.by_hand import hand_equities
from engine.equity.improvement import against_uniform

EVERY = np.arange(COMBOS)


def figures(board, hand, dead=""):
    found = against_uniform(np.array([parse_cards(board)], int), parse_cards(dead), EVERY)
    return [part[0, parse_combo(hand)] for part in found]


def naive_river(board, hand, left):
    mine = evaluate_cards(*board, *hand)
    others = [evaluate_cards(*board, *other) for other in combinations(left, 2)]
    return Fraction(sum(2 * (mine < other) + (mine == other) for other in others), 2 * len(others))


@pytest.mark.parametrize(
    ("board", "hand", "dead"), [("Kh9h7s2c", "6h5h", ""), ("AsKsQsQd", "2c2d", "Js Qh 3c")]
)
def test_a_turn_matches_dealing_every_card(board, hand, dead):
    cards, held = parse_cards(board), parse_cards(hand)
    left = set(range(52)) - {*cards, *held, *parse_cards(dead)}
    rivers = [naive_river((*cards, card), held, left - {card}) for card in left]
    equity = sum(rivers) / len(rivers)
    improving = sum(river - equity >= Fraction(1, 10) for river in rivers)
    assert figures(board, hand, dead) == pytest.approx([float(equity), improving / len(rivers)], abs=1e-12)


def test_the_combination_draw_rates_below_ace_high():
    assert [round(figures("Kh9h7s2c", hand)[0], 2) for hand in ("6h5h", "Ac4d")] == [0.35, 0.39]


def test_preflop_equities_are_the_published_ones():
    assert figures("", "AsAh") == pytest.approx([0.852, 0], abs=5e-4)
    assert figures("", "3s2h") == pytest.approx([0.323, 0], abs=5e-4)


def test_a_flop_its_turns_and_their_rivers_agree_with_the_range_calculator():
    flop, dead = parse_cards("Qh7h2c"), parse_cards("Ah")
    turns = np.array([(*flop, card) for card in range(52) if card not in flop + dead])
    rivers = np.array([(*turn, card) for turn in turns[:3] for card in (49, 51)])
    uniform = [(EVERY, np.ones((1, COMBOS)))]
    equities = []
    for boards in (np.array([flop]), turns, rivers):
        equities.append(np.nan_to_num(hand_equities(boards, dead, EVERY, uniform)))
        assert against_uniform(boards, dead, EVERY).equity == pytest.approx(equities[-1], abs=1e-9)
    improving = (equities[1] >= equities[0] + 0.1).sum(axis=0) / 46 * unblocked(flop + dead)
    assert against_uniform(np.array([flop]), dead, EVERY).improvement[0] == pytest.approx(improving)
    assert not against_uniform(rivers, dead, EVERY).improvement.any()
