import itertools

import numpy as np
import pytest
from phevaluator import evaluate_cards

import engine
from engine.base import jobs
from engine.base.errors import Cancelled, InputError
from engine.base.jobs import Job
from engine.cards.combos import combo_cards, parse_combo
from engine.cards.deck import card_text, parse_cards
from engine.scenario.game import build_game
from engine.scenario.sizes import after
from engine.scenario.spot import opened
from engine.solver import starting
from engine.solver.browsing import Solve
from engine.solver.deciding import starting_ranges
from engine.solver.kept.file import load_analysis, read_heading, save_solve
from engine.solver.quick import streets
from engine.solver.quick.clustering import ward
from engine.solver.quick.solve import solve_quickly
from engine.tree.dealer import Measure
from engine.tree.view import view_of
from tests.published import FIXTURES
from tests.solver.judging import composed_exploitability, ev_error, exact_play, loss
from tests.tree.spots import bet_or_check, random_spot, spot, wide

RANGES = ["77-22, KQs-K9s, QJs, JTs, T9s, 98s, 65s, A5s-A2s, KJo", "AA-TT, AK, AQs, KQs, T9s, 76s, A5s"]
FLOP, TURN = "Kh 9h 4c", "Kh 9h 4c 2d"
FOLD_OR_CALL = [{"do": "fold"}, {"do": "call"}]
BET = {
    "do": "bet",
    "to": 50,
    "actions": [{"do": "fold"}, {"do": "call", "actions": [{"do": "call", **bet_or_check(1)}]}],
}
THREE_WAY = {"actions": [{"do": "check"}, BET]}


def small(board=FLOP, **fields):
    return spot(RANGES, board, bet_or_check(6 - len(parse_cards(board))), stack=1000, **fields)


def quickly(scenario, effort="standard"):
    game = build_game(scenario)
    return solve_quickly(game, starting_ranges(game, Job()), Job(), effort)


@pytest.mark.parametrize(
    ("name", "ev"), [("flop-single-raised", 192.4), ("flop-3bet", 1464.2), ("turn", 150.26)]
)
def test_a_peer_solvers_evs(name, ev):
    scenario = engine.load_scenario(FIXTURES / "solved" / f"{name}.gecko")
    analysis = engine.analyse(scenario, quick=True)
    assert analysis.ev["OOP"] == pytest.approx(ev, abs=0.004 * scenario.pot)
    assert (analysis.exact, analysis.exploitability, analysis.gains) == (False, None, {})


@pytest.mark.parametrize("board", [FLOP, "8s 8d 3s", "Js 7s 4s", TURN])
def test_each_hands_ev_and_the_loss_in_the_real_game(board):
    game = build_game(small(board))
    exact, quick = exact_play(game, 0.1), quickly(game.scenario)
    assert ev_error(quick, exact) < 2
    assert ev_error(quickly(game.scenario, "bulk"), exact) < 2.5
    assert loss(quick, game, 0.1) < 0.2


@pytest.mark.parametrize(
    "terms",
    [
        {"rake": {"percent": 10, "cap": 30}},
        {"icm": {"payouts": [50, 30, 20], "other_stacks": [200, 2500]}},
        {"dead": "Ks Kd 9c"},
        {"hand": "AhKc", "hero": "B"},
        {"hand": "Qh3h"},
    ],
    ids=str,
)
def test_rake_prizes_dead_cards_and_a_given_hand(terms):
    exact, quick = (engine.analyse(small(**terms), accuracy=0.2, quick=quick) for quick in (False, True))
    hero, pot = terms.get("hero", "A"), exact.play.solution.pot_worth
    assert quick.ev[hero] == pytest.approx(exact.ev[hero], abs=(0.06 if "hand" in terms else 0.005) * pot)
    if "hand" not in terms:
        assert quick.ev == pytest.approx(exact.ev, abs=0.005 * pot)


@pytest.mark.parametrize("terms", [{}, {"icm": {"payouts": [70, 30], "other_stacks": [500]}}], ids=str)
def test_with_no_later_bets_it_is_the_exact_check_down(terms):
    checks = {"actions": [{"do": "check", "actions": [{"do": "check"}]}]}
    call = {"do": "call", **checks}
    tree = {"actions": [{"do": "check"}, {"do": "bet", "to": 300, "actions": [{"do": "fold"}, call]}]}
    scenario = spot(["AK, 44, QhJh, 76s", "AK, KQs, 99"], FLOP, tree, **terms)
    held = engine.analyse(scenario, quick=True).play
    start, end = held.dealer.ranges.weights, held.game.nodes["bet/call"]
    mine = int(np.searchsorted(held.dealer.ranges.combos[0], parse_combo("AsKs")))

    def worth(stacks):
        settled = end.settlement.pay(np.array([[stacks]], float))
        return settled.value[0, 0]

    paid, total = {1: worth([1, 0]), 0: worth([0.5, 0.5]), -1: worth([0, 1])}, 0
    flop, own = list(parse_cards(FLOP)), list(parse_cards("As Ks"))
    for combo in held.dealer.ranges.combos[1].tolist():
        theirs = list(combo_cards(combo))
        left = set(range(52)) - {*flop, *own, *theirs}
        for runout in itertools.combinations(left, 2) if len(left) == 45 else ():
            ranks = [evaluate_cards(*map(card_text, [*hand, *flop, *runout])) for hand in (own, theirs)]
            total += paid[np.sign(ranks[1] - ranks[0])] / 990
    value = held.leaves[end].values(0, start, Measure(0), None)[0, mine]
    assert value == pytest.approx(total, rel=1e-4)


def test_the_polarised_game_over_two_streets():
    """With the nuts or air and two pot-sized bets to come, 4 in 9 of the first bets are value."""
    river = {"actions": [{"do": "check"}, {"do": "bet", "to": "100%", "actions": FOLD_OR_CALL}]}
    bet = {"do": "bet", "to": "100%", "actions": [{"do": "fold"}, {"do": "call", **river}]}
    dead = "Kd Kc 3d 3c 2s 2h"  # so that no card changes who is ahead
    scenario = spot(["AsAh:0.2, 3s3h", "KsKh"], "Ad 9c 7d 2c", {"actions": [{"do": "check"}, bet]}, dead=dead)
    analysis = engine.analyse(scenario, quick=True)
    bets = view_of(analysis, "bet").ranges[0]
    assert bets[parse_combo("AsAh")] / bets.sum() == pytest.approx(4 / 9, abs=0.02)
    assert analysis.lines["bet/call"].frequency == pytest.approx(0.5, abs=0.02)


def test_a_lock_on_the_first_street_holds_and_is_exploited():
    tree = bet_or_check(3)
    folder = {"policy": "hands", "actions": [{"do": "fold", "hands": "rest"}, {"do": "call", "hands": "KK"}]}
    folder["actions"][1] |= bet_or_check(2)
    tree["actions"][1] |= folder
    scenario = spot(RANGES, FLOP, tree, stack=1000)
    quick, exact = engine.analyse(scenario, quick=True), engine.analyse(scenario, accuracy=0.2)
    assert quick.lines["bet"].frequency > 0.9
    assert quick.lines["bet/fold"].frequency == pytest.approx(exact.lines["bet/fold"].frequency, abs=0.005)
    assert quick.ev == pytest.approx(exact.ev, abs=0.5)


@pytest.mark.parametrize("seed", range(40))
def test_odd_trees_agree_with_the_exact_solve(seed):
    def best_later(action, table):
        here = opened(table)
        below = [best_later(each, after(here, (each.do, each.to))) for each in action.actions]
        return action.but(actions=below, policy="best" if here.street > first.street else action.policy)

    scenario = random_spot(seed, 2, 3 + seed % 2, hands=6, choosers=2)
    first = build_game(scenario).spot.table
    scenario = scenario.but(tree=best_later(scenario.tree, first), hand=None)
    quick, exact = engine.analyse(scenario, quick=True), engine.analyse(scenario, accuracy=0.05)
    assert quick.ev == pytest.approx(exact.ev, abs=0.03 * scenario.pot)


def test_alike_suits_play_alike_and_threads_change_nothing(monkeypatch):
    monkeypatch.setattr(streets, "_CELLS_A_TASK", 100_000)
    both = engine.analyse(small("Js 7s 4s"), quick=True)
    monkeypatch.setattr(jobs, "_most_threads", 1)
    one = engine.analyse(small("Js 7s 4s"), quick=True)
    assert one.lines == both.lines
    bets = view_of(one, "bet").taken.probabilities[1]
    assert bets[[parse_combo("9h8h"), parse_combo("9d8d")]] == pytest.approx(
        bets[parse_combo("9c8c")], abs=1e-4
    )


@pytest.mark.parametrize(
    ("scenario", "words"),
    [
        (spot(RANGES, "", bet_or_check(2)), "board: a quick solve starts on the flop"),
        (spot([*RANGES, "22+"], FLOP, THREE_WAY), "two players with ranges, not 3"),
        (spot(["AsAh", "AsAd"], FLOP, bet_or_check(2)), "cannot be dealt together"),
        (spot(RANGES, FLOP, bet_or_check(2), unfinished="play out"), "played out by the pool"),
    ],
)
def test_refusals(scenario, words):
    with pytest.raises(InputError, match=words):
        engine.analyse(scenario, quick=True)


def test_a_fixed_policy_on_a_later_street_is_named():
    tree = bet_or_check(2)
    tree["actions"][1]["actions"][1] |= bet_or_check(1, ("hands", "best"))
    with pytest.raises(InputError, match="bet/call: chooses by 'hands', but after the flop"):
        engine.analyse(spot(RANGES, FLOP, tree), quick=True)


def test_a_river_is_simply_solved():
    assert engine.analyse(spot(RANGES, f"{TURN} 2s", bet_or_check(1)), quick=True).exact


def test_it_can_be_cancelled():
    job = Job()
    job.cancel()
    with pytest.raises(Cancelled):
        engine.analyse(small(), quick=True, job=job)


def test_wards_method_finds_plain_clusters():
    points = np.float32([[0, 0], [9, 9], [0, 1], [9, 8], [30, 0], [1, 0]])
    assert ward(points, 3).tolist() == [0, 1, 0, 1, 2, 0]


def test_playing_on_is_hard_to_exploit():
    assert 0 < composed_exploitability(quickly(small(TURN))) < 0.6


def test_suits_that_are_alike_only_within_rounding_are_merged_rightly():
    """Hearts pass for diamonds and diamonds for clubs, but hearts are just too far from clubs."""
    game = build_game(small("Js 7s 4s"))
    combos = starting_ranges(game, Job()).combos[0]
    bets = np.full((1, len(combos)), 0.5)
    even = exact_play(game, 0.5, {"": np.array([1 - bets, bets])})
    for hand, more in (("9d8d", 0.7e-6), ("9c8c", 1.4e-6)):
        bets[0, combos == parse_combo(hand)] += more
    uneven = exact_play(game, 0.5, {"": np.array([1 - bets, bets])})
    assert ev_error(uneven, even) < 1


def test_browsing_goes_on_to_the_river():
    solve, (turn, river) = Solve(quickly(small())), parse_cards("Ah 2c")
    exact = Solve(exact_play(solve.game, 0.2))
    waiting, true = (each.by_card("check/bet/call") for each in (solve, exact))
    assert [each.card for each in waiting] == [each.card for each in true]
    gaps = np.array([[*a.ev, *a.equity] for a in waiting]) - [[*b.ev, *b.equity] for b in true]
    assert np.abs(gaps).mean(axis=0) == pytest.approx(0, abs=8)
    for line, cards in (("check/bet/call/check", (turn,)), ("check/bet/call/check/check/bet", (turn, river))):
        point = solve.at(line, cards)
        assert (point.node.line, point.board[3:]) == (line, cards)
        evs = [held.mean(held.ev) for held in point.players.values()]
        assert sum(evs) == pytest.approx(point.node.table.in_play)
        assert point.frequencies.sum() == pytest.approx(1) and 0 < point.reach < 1
    with pytest.raises(InputError, match="cannot come"):
        solve.at("check/check", parse_cards("Kh"))


def test_saving_keeps_every_figure(tmp_path):
    analysis, path = engine.analyse(small(), quick=True), tmp_path / "quick.gsolve"
    save_solve(analysis.play, path)
    again = load_analysis(path)
    assert (again.lines, again.quick, read_heading(path).exploitability) == (analysis.lines, True, None)


def test_a_quick_solve_of_version_2_opens():
    again = load_analysis(FIXTURES / "formats" / "solve-2-quick.gsolve")
    assert again.quick
    assert again.ev == pytest.approx(engine.analyse(again.scenario, accuracy=0.1).ev, abs=0.5)


def test_the_command(gecko, tmp_path):
    file, saved = FIXTURES / "solved" / "turn.gecko", tmp_path / "turn.gsolve"
    data = gecko("run", file, "--quick", "--hands", "check", "--save", saved, "--json").json
    assert (data["exact"], data["exploitability"]) == (False, None)
    assert {"check", "half/call"} <= set(data["lines"]) and 0 <= data["hands"]["AsAh"]["probability"] <= 1
    assert gecko("run", saved, "--json").json["ev"] == data["ev"]
    assert "quick solve" in gecko("run", saved).out and "Exploitability" not in gecko("run", saved).out
    assert gecko("run", saved, "--accuracy", 1, "--json").json["exploitability"] <= 1


def test_an_exact_solve_needs_fewer_iterations_from_a_quick_start(monkeypatch):
    scenario = wide(TURN, bet_or_check(2))
    monkeypatch.setattr(starting, "WORTH_A_QUICK_START", np.inf)
    cold = engine.analyse(scenario, accuracy=0.5)
    monkeypatch.setattr(starting, "WORTH_A_QUICK_START", 0)
    warm = engine.analyse(scenario, accuracy=0.5)
    assert warm.exploitability <= 0.5 and warm.ev == pytest.approx(cold.ev, abs=0.3)
    assert warm.play.solution.iterations < cold.play.solution.iterations
