from math import prod

import numpy as np
import pytest

from engine.cards.combos import COMBOS, parse_combo, unblocked
from engine.cards.deck import parse_cards
from engine.equity.orderings import ORDERINGS
from engine.equity.showdown import Showdowns
from engine.equity.store import STORE, Store
from tests.equity import naive

# Hands from a few cards clash and tie often.
CROWDED = np.flatnonzero(unblocked(set(range(52)) - set(parse_cards("As Ah Ad Ks Kh Qh Qd 9h 9s 8h 7s 2d"))))
RIVERS = ["Qh 7s 2c 9h 3h", "3h 9h 2c 7s Qh", "Ts Js Qs 4s 4d", "5c 5d 5h 5s Ac"]
TURNS = ["Qh 7s 2c 9h", "Th Jh 2d 2s"]


def reference(boards, dead, combos, weights, payoffs):
    """Each seat's masses and values."""
    index = {tuple(row): place for place, row in enumerate(ORDERINGS[len(combos)].tolist())}
    results = [np.zeros((2, len(boards), len(own))) for own in combos]
    for row, board in enumerate(boards):
        for places, runouts in naive.deals(board, dead, combos):
            payoff = np.mean([payoffs[index[tuple(map(sorted(set(s)).index, s))]] for s in runouts])
            held = [w[row * len(w) // len(boards), place] for w, place in zip(weights, places, strict=True)]
            for seat, place in enumerate(places):
                results[seat][:, row, place] += prod(held[:seat] + held[seat + 1 :]) * np.array([1, payoff])
    return results


@pytest.mark.parametrize(
    ("boards", "dead", "hands", "weight_rows"),
    [
        (RIVERS, "", 40, (1, 2)),
        (RIVERS, "Kh", 18, (4, 1, 2)),
        (TURNS, "Ad 3c", 14, (2, 1)),
        (TURNS, "", 8, (1, 2, 1)),
        (["Qh 7h 2c"], "Ks", 6, (1, 1)),
        (["Qh 7h 2c"], "", 4, (1, 1, 1)),
    ],
)
def test_any_payoffs_match_dealing_one_by_one(boards, dead, hands, weight_rows):
    random = np.random.default_rng(hands)
    boards, dead = np.array([parse_cards(board) for board in boards]), parse_cards(dead)
    combos = [np.sort(random.choice(CROWDED, hands, replace=False)) for _ in weight_rows]
    weights = [random.random((rows, hands)) for rows in weight_rows]
    payoffs = random.normal(size=len(ORDERINGS[len(combos)]))
    showdowns = Showdowns(boards, dead, combos)
    for seat, (masses, values) in enumerate(reference(boards, dead, combos, weights, payoffs)):
        assert masses.any()
        assert showdowns.masses(seat, weights) == pytest.approx(masses, abs=1e-10)
        assert np.array_equal(showdowns.masses(seat, weights) == 0, masses == 0)
        assert showdowns.values(seat, weights, payoffs) == pytest.approx(values, abs=1e-10)


def test_a_hot_flop_gives_what_a_cold_one_does():
    STORE.clear()
    weights = [np.random.default_rng(1).random((1, COMBOS))] * 2
    showdowns = Showdowns(np.array([parse_cards("Jh 9h 9c")]), parse_cards("Ah"), [np.arange(COMBOS)] * 2)
    results = [showdowns.values(1, weights, np.array([0.3, 2.0, -1.0])) for _ in range(12)]
    assert showdowns._matchups() is not None
    assert results[-1] == pytest.approx(results[0], abs=1e-9)


@pytest.mark.parametrize("players", [2, 3])
def test_rows_spread_over_threads_match_rows_taken_alone(players):
    random = np.random.default_rng(2)
    boards = np.array([random.choice(52, 5, replace=False) for _ in range(300)])
    weights = [random.random((300, len(CROWDED)))] * players
    payoffs = random.normal(size=len(ORDERINGS[players]))
    together = Showdowns(boards, (), [CROWDED] * players).values(0, weights, payoffs)
    for row in (0, 74, 75, 299):
        alone = Showdowns(boards[[row]], (), [CROWDED] * players)
        assert np.array_equal(together[[row]], alone.values(0, [w[[row]] for w in weights], payoffs))


def test_preflop_with_dead_cards_matches_dealing_one_by_one():
    kept = parse_cards("As Ks Qh Qs Js Ts 9s 2s Qd Kh Kd Ah 9h 8h 5h 4h 3h 2h 2c Ac")
    dead = tuple(set(range(52)) - set(kept))
    combos = [np.sort([parse_combo(hand) for hand in own]) for own in (("AsKs", "5h4h"), ("QhQs", "AhKd"))]
    boards, weights = np.zeros((1, 0), int), [np.array([[0.5, 1.0]])] * 2
    payoffs = np.array([0.25, -1.0, 3.0])
    values = reference(boards, dead, combos, weights, payoffs)[0][1]
    assert Showdowns(boards, dead, combos).values(0, weights, payoffs) == pytest.approx(values, abs=1e-12)


def test_the_store_drops_what_was_used_longest_ago():
    store = Store(25_000)
    for key in "abac":
        store.get(key, lambda: np.zeros(10_000, np.uint8))
    assert [key in store for key in "abc"] == [True, False, True]
