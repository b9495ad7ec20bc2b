import numpy as np
import pytest

import engine
from engine.analysis.analyse import analyse
from engine.base import jobs
from engine.base.errors import Cancelled, InputError
from engine.base.folders import resource
from engine.base.jobs import Job
from engine.base.vectors import has_halves
from engine.cards.combos import parse_combo
from engine.cards.deck import parse_cards
from engine.scenario.addresses import with_input
from engine.scenario.file import load_scenario, scenario_from_data
from engine.solver import starting
from engine.solver.exact import solve, strategies, street
from engine.text.cautions import method_notes
from engine.tree.analysis import report
from engine.tree.dealer import Measure
from engine.tree.profile import StrategyProfile
from engine.tree.reach import weighed
from engine.tree.view import view_of
from engine.tree.walk import BestResponse, Walk
from tests.published import FIXTURES, PUBLISHED
from tests.tree.spots import bet_or_check, spot, wide

DRY = "2c 2d 3h 7s 8s"
FOLD_OR_CALL = [{"do": "fold"}, {"do": "call"}]


def solved(name, accuracy):
    return engine.analyse(engine.load_scenario(FIXTURES / "solved" / f"{name}.gecko"), accuracy=accuracy)


def bet_tree(size):
    return {"actions": [{"do": "check"}, {"do": "bet", "to": size, "actions": FOLD_OR_CALL}]}


@pytest.mark.parametrize("bet", [33, 100, 250])
def test_polarised_river(bet):
    analysis = engine.analyse(spot(["AA, JJ", "KK"], DRY, bet_tree(bet)), accuracy=0.002)
    bets = view_of(analysis, "bet").ranges[0]
    bluffs = 6 * bets[parse_combo("JsJh")] / bets.sum()
    assert bluffs == pytest.approx(bet / (100 + 2 * bet), abs=2e-3)
    assert analysis.lines["bet/call"].frequency == pytest.approx(100 / (100 + bet), abs=2e-3)


def test_akq_game():
    # Each hand blocks itself, as one card of a three-card deck does. With antes of 1 the bettor wins 1/18.
    deck = "AsAh, KsKh, QsQh"
    analysis = engine.analyse(spot([deck, deck], DRY, bet_tree(1), pot=2), accuracy=0.002)
    view = view_of(analysis, "bet")
    assert analysis.ev["A"] == pytest.approx(1 + 1 / 18, abs=1e-3)
    assert view.taken.probabilities[1, parse_combo("QsQh")] == pytest.approx(1 / 3, abs=5e-3)
    assert view.next.probabilities[1, parse_combo("KsKh")] == pytest.approx(1 / 3, abs=5e-3)


def test_shove_or_fold_at_ten_big_blinds():
    analysis, published = solved("shove-or-fold", 0.0005), PUBLISHED["shove_or_fold_10bb"]
    calls = view_of(analysis, "raise/call").ranges[0].mean()
    assert analysis.ev["SB"] - 0.5 == pytest.approx(published["small_blind_net_bb"], abs=2e-5)
    assert 100 * analysis.lines["raise"].frequency == pytest.approx(published["shove_percent"], abs=0.2)
    assert 100 * calls == pytest.approx(published["call_percent"], abs=0.2)


@pytest.mark.parametrize(("name", "accuracy", "ev"), [("river", 0.005, 163.36), ("turn", 0.5, 150.26)])
def test_a_peer_solvers_evs(name, accuracy, ev):
    analysis = solved(name, accuracy)
    assert analysis.exploitability <= accuracy
    assert analysis.ev["OOP"] == pytest.approx(ev, abs=0.04 + accuracy)


@pytest.mark.parametrize(("board", "streets"), [("Kh 9h 4h 2h", 2), ("Kh 9h 4h", 3)])
def test_merging_suits_keeps_the_exploitability_true(board, streets):
    scenario = spot(["KK, AQs, 76s", "AKo, 99, JTs"], board, bet_or_check(streets), stack=2000)
    analysis = engine.analyse(scenario, accuracy=3)
    dealer, played, root = analysis.play.dealer, analysis.play.strategies, analysis.game.root
    start, solved_rows = dealer.ranges.weights, analysis.play.solution.solver.streets[-1].boards
    assert len(solved_rows) < 0.6 * len(dealer.runouts.boards[-1])
    for seat, name in enumerate("AB"):
        gain = BestResponse(analysis.play.leaves, dict(played), seat, Job()).values(root, start)
        gain -= Walk(analysis.play.leaves, dict(played), seat, Measure(seat), Job()).values(root, start)
        mass = weighed(start[seat], dealer.masses(0, seat, start))
        assert analysis.gains[name] == pytest.approx((weighed(start[seat], gain) / mass).item(), abs=1e-3)


def test_an_edit_restarts_from_the_last_solution():
    before = solved("river", 0.02)

    def cold_and_warm(hands):
        edited = with_input(before.scenario, "OOP.range", f"{before.scenario.players[0].range}, {hands}")
        return engine.analyse(edited), engine.analyse(edited, previous=before)

    # So slight an edit leaves the old solution good enough, whichever equilibrium it was.
    cold, warm = cold_and_warm("K8o:0.01")
    assert warm.play.solution.iterations < cold.play.solution.iterations / 4
    cold, warm = cold_and_warm("K8o")
    assert warm.exploitability <= 0.1
    assert warm.ev == pytest.approx(cold.ev, abs=0.4)


def test_play_below_a_locked_out_action_is_still_solved():
    raises = [*FOLD_OR_CALL, {"do": "raise", "to": 300, "actions": FOLD_OR_CALL}]
    actions = [{"do": "check", "frequency": 1}, {"do": "bet", "to": 100, "frequency": 0, "actions": raises}]
    analysis = engine.analyse(spot(["JJ", "KK"], DRY, {"policy": "frequency", "actions": actions}))
    assert analysis.lines["bet"].ev_all == pytest.approx(-100, abs=0.5)


def test_typed_players_who_both_play_best_are_solved_exactly():
    raises = {"do": "raise", "to": 150, "actions": [{"do": "fold"}, {"do": "call", "equity": 0.3}]}
    bet = {"do": "bet", "to": 50, "actions": [{"do": "fold"}, {"do": "call", "equity": 0.3}, raises]}
    players = [{"name": "A", "stack": 400}, {"name": "B", "stack": 400}]
    tree = {"actions": [{"do": "check", "equity": 0.3}, bet]}
    analysis = engine.analyse(scenario_from_data({"format": 1, "pot": 100, "players": players, "tree": tree}))
    assert (analysis.ev["A"], analysis.lines["bet"].ev_all) == pytest.approx((30, 0.3 * 400 - 150))
    assert analysis.exploitability == 0


def test_icm_says_that_convergence_is_not_guaranteed():
    icm = {"payouts": [60, 40], "other_stacks": [300]}
    analysis = engine.analyse(spot(["AA, JJ", "KK"], DRY, bet_tree("all-in"), icm=icm))
    assert any("not guaranteed" in notice.text and "B 0." in notice.text for notice in method_notes(analysis))


def test_estimates_stream_until_the_job_is_cancelled(monkeypatch):
    monkeypatch.setattr(solve, "_FIRST_NEWS", 0)
    job, heard = Job(), []

    def listen(estimate):
        heard.append(estimate)
        if len(heard) == 2:
            job.cancel()

    with pytest.raises(Cancelled):
        engine.analyse(wide("Qh 7s 2c 9d", bet_or_check(2)), accuracy=1e-9, job=job, on_estimate=listen)
    assert not heard[0].final
    assert np.isfinite(heard[0].ev["A"])
    assert heard[1].exploitability < heard[0].exploitability


def test_a_solve_that_needs_too_much_memory_is_refused(monkeypatch):
    monkeypatch.setattr(solve, "memory_for_work", lambda: 2**26)
    with pytest.raises(InputError, match=r"needs \d+ MB to solve.*lines on the river"):
        engine.analyse(wide("Qh 7s 2c", bet_or_check(3)))


def _locked_river():
    """Nobody leads the river after two checks, and the reply to that is still solved."""
    tree = bet_or_check(2)
    river = tree["actions"][0]["actions"][0]
    river["policy"] = "frequency"
    river["actions"] = [a | {"frequency": share} for a, share in zip(river["actions"], (1, 0), strict=True)]
    return tree


@pytest.mark.parametrize(
    ("board", "tree", "extra"),
    [
        ("Kh 9h 4h", bet_or_check(3), {}),
        ("Kh 9h 4c 2c", _locked_river(), {"rake": {"percent": 5, "cap": 12}}),
        (
            "Kh 9h 4h 2h",
            bet_or_check(2),
            {"hand": "AsQs", "icm": {"payouts": [70, 30], "other_stacks": [900]}},
        ),
    ],
)
def test_the_kernel_adds_up_the_last_street_as_a_walk_does(monkeypatch, board, tree, extra):
    monkeypatch.setattr(strategies, "SUMMED_FROM", 0)
    scenario = spot(["KK, AQs, 76s", "AKo, 99, JTs"], board, tree, stack=2000, **extra)
    summed = engine.analyse(scenario, accuracy=20)
    assert all(walk.summed for walk in summed.figures.tally_walks.values())
    walked = report(StrategyProfile(summed.play.leaves, dict(summed.play.strategies)), Job(), final=True)
    assert summed.ev == pytest.approx(walked.ev, rel=1e-5)
    for cards in ((), parse_cards("Qd"), parse_cards("7s 3c")):
        mine, theirs = summed.lines_given(cards), walked.lines_given(cards)
        assert list(mine) == list(theirs)
        for figure in ("frequency", "ev", "ev_all"):
            found, wanted = ([getattr(line, figure) for line in lines.values()] for lines in (mine, theirs))
            assert found == pytest.approx(wanted, rel=1e-3, abs=2e-3)
    for line in ("", "check", "bet"):
        found, wanted = (view_of(analysis, line).next.evs for analysis in (summed, walked))
        assert found == pytest.approx(wanted, abs=2e-3, nan_ok=True)


def test_float16_storage_solves_to_the_peers_ev(monkeypatch):
    monkeypatch.setattr(street, "PACKED_FROM", 0)
    analysis = solved("river", 0.02)
    assert analysis.play.solution.solver.streets[0].packed == has_halves()
    assert analysis.exploitability <= 0.02
    assert analysis.ev["OOP"] == pytest.approx(163.36, abs=0.1)


def test_threads_change_no_figure(monkeypatch):
    together = solved("turn", 20)
    monkeypatch.setattr(jobs, "_most_threads", 1)
    assert solved("turn", 20).lines == together.lines


def test_an_icm_solve_stops_by_what_the_hand_is_worth():
    # Among so many chips prize money is all but linear, so the game is the polarised river again.
    icm = {"payouts": [5000, 3000, 2000], "other_stacks": [200_000] * 3}
    analysis = engine.analyse(spot(["AA, JJ", "KK"], DRY, bet_tree(100), icm=icm), accuracy=0.05)
    assert analysis.lines["bet/call"].frequency == pytest.approx(0.5, abs=0.01)
    assert analysis.lines["bet"].frequency == pytest.approx(0.75, abs=0.01)
    assert analysis.exploitability < 0.05 * 100 / 200_000  # still a share of the whole prize pool


def test_a_hand_that_mixes_is_called_mixed_and_has_no_error_bar():
    bluff, value = (
        engine.analyse(spot(["AA, JJ", "KK"], DRY, bet_tree(50), hand=hand)).choices[""]
        for hand in ("JsJh", "AsAh")
    )
    assert (bluff.best, bluff.mixed, bluff.indifferent, bluff.error) == ("check", True, True, 0)
    assert (value.best, value.mixed, value.indifferent) == ("bet", False, False)
    assert value.margin == pytest.approx(50 * 2 / 3, abs=1)


def test_a_hand_that_never_comes_to_a_decision_still_plays_well_there():
    # Three kings always bet. Had they checked and met a bet, they would never fold.
    analysis = engine.analyse(spot(["KK, 65s", "AQ, 99"], "Kc 9d 4s 2h Jc", bet_or_check(1), hand="KsKh"))
    assert analysis.lines["check/bet/call"].frequency > 0.999


def test_a_finer_accuracy_carries_on_from_the_last_solve():
    rough = solved("river", 0.5)
    assert engine.analyse(rough.scenario, accuracy=0.5, previous=rough).play.solution.iterations == 0
    finer = engine.analyse(rough.scenario, accuracy=0.05, previous=rough).play.solution
    assert finer.exploitability <= 0.05
    assert finer.solver.age == rough.play.solution.iterations + finer.iterations


def test_a_rough_solve_is_not_meaningful(monkeypatch):
    monkeypatch.setattr(starting, "WORTH_A_QUICK_START", np.inf)  # That start is already good.
    assert not solved("turn", 20).meaningful
    assert solved("river", 0.5).meaningful


@pytest.mark.parametrize(
    "extra",
    [
        {"rake": {"percent": 5, "cap": 12}, "unfinished": "play out"},
        {"icm": {"payouts": [70, 30], "other_stacks": [900], "bounty_pool": 40}},
    ],
)
def test_gains_are_true_beside_a_pool_decision_and_a_forced_check(extra):
    tree = bet_or_check(2)
    check, bet = tree["actions"]
    bet["policy"] = "pool"
    check["actions"][0]["actions"] = check["actions"][0]["actions"][:1]
    scenario = spot(["KK, AQs, 76s", "AKo, 99, JTs"], "Kh 9h 4c", tree, stack=150, **extra)
    scenario = scenario.but(players=[p.but(bounty=10 * ("icm" in extra)) for p in scenario.players])
    analysis = engine.analyse(scenario, accuracy=0.3)
    play, root, start = analysis.play, analysis.game.root, analysis.play.dealer.ranges.weights
    assert play.solution.converged
    for seat, name in enumerate("AB"):
        gain = BestResponse(play.leaves, dict(play.strategies), seat, Job()).values(root, start)
        gain -= Walk(play.leaves, dict(play.strategies), seat, Measure(seat), Job()).values(root, start)
        mean = (weighed(start[seat], gain) / weighed(start[seat], play.dealer.masses(0, seat, start))).item()
        assert analysis.gains[name] == pytest.approx(100 * mean / play.solution.stake, abs=1e-3)
    assert (analysis.error > 0) == ("unfinished" in extra)


def test_a_hand_that_joins_a_solved_range_learns_to_play():
    river = load_scenario(resource("examples", "solved-river.gecko"))
    analysis = analyse(river.but(hand="7s4s"), previous=analyse(river))
    best = max(analysis.lines[line].ev_all for line in ("check", "bet", "bet2"))
    assert best > 0 and analysis.ev["BB"] == pytest.approx(best, abs=0.01 * river.pot)
