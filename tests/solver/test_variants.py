"""Locks, other sizes, simpler ways and blockers, against textbook games and exact solves."""

import numpy as np
import pytest

from engine.base.errors import InputError
from engine.base.jobs import Job
from engine.cards.combos import COMBOS, combo_cards, parse_combo
from engine.cards.deck import parse_cards
from engine.scenario.file import scenario_from_text
from engine.scenario.game import build_game
from engine.solver.breakdown import blocker_scores
from engine.solver.browsing import Solve
from engine.solver.deciding import Request
from engine.solver.kept import flops
from engine.solver.locking import at_frequency, gains_on_street
from engine.solver.reports import textures
from engine.solver.simplifying import simpler_ways
from engine.solver.variants import Lock, Solved, solve_soon, solve_variant
from tests.solver.judging import exact_play
from tests.solver.test_kept import FORMATS, polarised
from tests.solver.test_quick import small

EVERY = np.ones(COMBOS, bool)


def opened(scenario):
    return Solved.of(solve_soon(scenario, Job()))


def ev(solve, seat=0):
    held = solve.at().players[seat]
    return held.mean(held.ev)


def test_against_one_who_folds_too_much_every_bluff_is_bet():
    solved = opened(polarised())
    point = solved.after.at("bet")
    lock = Lock("bet", (), at_frequency(point, point.strategy, 0, 0.8, EVERY), "slid")
    after = solve_variant(solved.variant.locked(lock), [solved], Job())
    assert after.after.at().frequencies[1] == pytest.approx(1, abs=0.01)
    # The nuts win 120, and a bluff 80 - 20. Unlocked, the two make 75.
    assert gains_on_street(after, "bet", (), Job())[0] == pytest.approx(90 - 75, abs=0.2)


@pytest.mark.parametrize("size", [0.5, 2])
def test_another_size_is_worth_what_theory_says(size):
    solved = opened(polarised())
    variant = solved.variant.resized(solved.after.game, "", [f"{100 * size:g}%"])
    assert ev(solve_variant(variant, [solved], Job()).after) == pytest.approx(
        50 * (1 + size / (1 + size)), abs=0.2
    )
    with pytest.raises(InputError, match="only a raise"):
        solved.variant.resized(solved.after.game, "", ["3x"])


def test_a_lock_on_the_turn_holds_for_that_card_alone():
    solved, line, (ace, deuce) = opened(small()), "check/check", parse_cards("As 2d")
    bets = np.array([0 * EVERY, 1.0 * EVERY])
    after = solve_variant(solved.variant.locked(Lock(line, (ace,), bets, "painted")), [solved], Job()).after
    assert after.at(line, (ace,)).frequencies[1] == pytest.approx(1)
    assert after.at(line, (deuce,)).frequencies == pytest.approx(solved.after.at(line, (deuce,)).frequencies)
    assert next(row for row in after.by_card(line) if row.card == ace).frequencies[1] == pytest.approx(1)


def test_a_simpler_ways_stated_loss_agrees_with_an_exact_solve_of_it():
    solved = opened(small())
    ways = list(simpler_ways(solved, "check/bet", (), Job()))
    free = ev(Solve(exact_play(solved.after.game, 0.1)))
    way = min((each for each in ways if each.rules), key=lambda each: each.loss)
    exact = ev(Solve(exact_play(build_game(way.scenario), 0.1)))
    assert way.loss == pytest.approx(free - exact, abs=2 * way.error) and len(way.rules) > 1


def test_blockers_against_counting_combos():
    point = opened(small("Kh 9h 4c 2d 3s")).after.at()
    rival, hand = point.players[1], parse_combo("AhQs")
    left, blocked, whole = 0.25, 0, 0
    for combo in np.argsort(np.nan_to_num(rival.equity), kind="stable")[::-1]:
        if rival.shares[combo] and left > 0:
            weight = rival.weights[combo] * min(left / rival.shares[combo], 1)
            whole, left = whole + weight, left - rival.shares[combo]
            blocked += weight * bool({*combo_cards(combo)} & {*combo_cards(hand)})
    assert blocker_scores(point, 0)[0][hand] == pytest.approx(blocked / whole) and blocked


def test_suit_twins_are_solved_once_and_equal_their_single_solves(monkeypatch):
    solved, solve = [], flops._solve_flop
    monkeypatch.setattr(flops, "_solve_flop", lambda *given: solved.append(given[-1][0]) or solve(*given))
    boards = flops.parse_flops("Kh9h4c, Ks9s4d")
    twin = list(flops.solve_flops(small(), boards, Request(Job(), 0.5), "standard", False))[1]
    single = solve_soon(small("Ks 9s 4d"), Job()).at("check/bet")
    assert len(solved) == 1 and twin.board == "Ks 9s 4d"
    assert twin.decisions["check/bet"].frequencies == pytest.approx(single.frequencies, abs=0.02)


def test_each_format_of_a_report_gives_its_decisions():
    counts = []
    for name in ("flops-1", "flops-3"):
        report = flops.read_report(FORMATS / f"{name}.gflops")
        game = build_game(scenario_from_text(report.scenario))
        nodes = flops.reported_decisions(report.flops, game)
        assert all(
            sum(row.frequencies) == pytest.approx(1, abs=1e-4)
            for row in flops.rows_at(report.flops, nodes[-1])
        )
        counts.append(len(nodes))
    assert counts[0] <= 2 < counts[1]


@pytest.mark.parametrize(
    ("board", "expected"),
    [
        ("Qh 7h 2c As", ("overcard", "no flush card", "no new straight")),
        ("Qh 7h 2c 7s", ("pairs the board", "no flush card", "no new straight")),
        ("9h 8h 2c Th", ("overcard", "flush possible", "new straight")),
        ("9h 8h 2c Th 7h", ("middle card", "four to a flush", "four to a straight")),
    ],
)
def test_what_a_card_does_to_the_board(board, expected):
    assert tuple(textures(parse_cards(board)).values())[:3] == expected
