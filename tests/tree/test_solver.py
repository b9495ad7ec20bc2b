import numpy as np
import pytest

import engine
from engine.base.errors import Cancelled, InputError
from engine.base.jobs import Job
from engine.cards.combos import parse_combo
from engine.scenario.addresses import with_input
from engine.scenario.file import scenario_from_data
from engine.tree.dealer import Measure
from engine.tree.holdings import weighed
from engine.tree.solver import solve
from engine.tree.view import view_of
from engine.tree.walk import Response, Walk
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
    dealer, strategies, root = analysis.play.dealer, analysis.play.strategies, analysis.game.root
    start, solved_rows = dealer.holdings.weights, list(analysis.play.solution.learned.values())[-1].boards
    assert len(solved_rows) < 0.6 * len(dealer.runouts.boards[-1])
    for seat, name in enumerate("AB"):
        gain = Response(dealer, dict(strategies), seat, Job()).values(root, start)
        gain -= Walk(dealer, strategies, seat, Measure(seat), Job()).values(root, start)
        mass = weighed(start[seat], dealer.masses(0, seat, start))
        assert analysis.gains[name] == pytest.approx((weighed(start[seat], gain) / mass).item(), abs=1e-3)


def test_an_edit_restarts_from_the_last_solution():
    before = solved("river", 0.1)
    edited = with_input(before.scenario, "OOP.range", before.scenario.players[0].range + ", K8o")
    cold, warm = engine.analyse(edited), engine.analyse(edited, previous=before)
    assert warm.play.solution.iterations < cold.play.solution.iterations / 2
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
    assert any("not guaranteed" in notice.text and "B 0." in notice.text for notice in analysis.warnings)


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
    monkeypatch.setattr(solve, "MAX_BYTES", 2**27)
    with pytest.raises(InputError, match=r"needs 0\.\d GB to solve.*lines on the river"):
        engine.analyse(wide("Qh 7s 2c", bet_or_check(3)))
