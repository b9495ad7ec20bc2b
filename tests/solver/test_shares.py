"""Rivers that are kept in bytes, on trees far smaller than those that need it."""

import numpy as np
import pytest

import engine
from engine.base import jobs
from engine.base.jobs import Job
from engine.scenario.addresses import with_input
from engine.solver import starting
from engine.solver.exact import shares, solver, strategies
from engine.solver.exact.solve import carry_on
from engine.solver.kept.file import load_analysis, load_solve, save_solve
from engine.solver.kept.setup import cost_of
from engine.tree.analysis import report
from engine.tree.dealer import Measure
from engine.tree.profile import StrategyProfile
from engine.tree.reach import weighed
from engine.tree.walk import BestResponse, Walk
from tests.solver.test_exact import _locked_river, solved
from tests.solver.test_kept import FORMATS, RANGES, small
from tests.tree.spots import spot


@pytest.fixture
def in_bytes(monkeypatch):
    monkeypatch.setattr(solver, "COMPACT_FROM", 0)


def river_of(analysis):
    return analysis.play.solution.solver.streets[-1]


def test_bytes_hold_regrets_to_within_a_step():
    rng = np.random.default_rng(0)
    regrets = ((rng.random((4, 500)) + 0.01) * 10 ** rng.uniform(-3, 3, 500)).astype(np.float32)
    regrets[1] *= -1
    found, wanted = shares.regrets_from(shares.from_regrets(regrets)), np.maximum(regrets, 0)
    assert found.sum(axis=0) == pytest.approx(wanted.sum(axis=0), rel=1 / 16)
    assert found / found.sum(axis=0) == pytest.approx(wanted / wanted.sum(axis=0), abs=1 / 255)


def test_a_river_in_bytes_solves_to_the_peers_ev(in_bytes):
    analysis = solved("river", 0.25)
    assert river_of(analysis).kind is np.uint8
    assert analysis.exploitability <= 0.25
    assert analysis.ev["OOP"] == pytest.approx(163.36, abs=0.5)


@pytest.mark.parametrize(("board", "lifts_from"), [("Kh 9h 4h 2h", 0), ("Kh 9h 4c", np.inf)])
def test_gains_and_evs_are_those_of_the_strategies_shown(in_bytes, monkeypatch, board, lifts_from):
    monkeypatch.setattr(starting, "WORTH_A_QUICK_START", lifts_from)
    monkeypatch.setattr(strategies, "SUMMED_FROM", 0)
    analysis = engine.analyse(small(board), accuracy=0.25)
    play, root, start = analysis.play, analysis.game.root, analysis.play.dealer.ranges.weights
    assert play.solution.converged
    shown = dict(play.strategies)
    for seat, name in enumerate("AB"):
        gain = BestResponse(play.leaves, dict(shown), seat, Job()).values(root, start)
        gain -= Walk(play.leaves, shown, seat, Measure(seat), Job()).values(root, start)
        mean = (weighed(start[seat], gain) / weighed(start[seat], play.dealer.masses(0, seat, start))).item()
        assert analysis.gains[name] == pytest.approx(100 * mean / play.solution.stake, abs=2e-3)
    walked = report(StrategyProfile(play.leaves, shown), Job(), final=True)
    assert analysis.ev == pytest.approx(walked.ev, rel=1e-5)


def test_a_finer_accuracy_takes_floats_if_they_fit(in_bytes, monkeypatch):
    finer = engine.analyse((rough := solved("river", 0.5)).scenario, accuracy=0.02, previous=rough)
    assert not river_of(finer).compact
    assert finer.exploitability <= 0.02
    assert cost_of(finer.game, 0.02, Job()).memory == finer.play.solution.bytes_used
    monkeypatch.setattr(solver, "memory_for_work", lambda: finer.play.solution.bytes_used - 1)
    squeezed = solved("river", 0.1)
    assert river_of(squeezed).compact
    assert squeezed.exploitability <= 0.1


def test_threads_change_no_byte(in_bytes, monkeypatch):
    together = solved("turn", 20)
    monkeypatch.setattr(jobs, "_most_threads", 1)
    assert solved("turn", 20).lines == together.lines


def test_bytes_take_under_half_of_float16_as_estimated(in_bytes):
    analysis = engine.analyse(small("Kh 9h 4c"), accuracy=50)
    stored = [river_of(analysis).stored_at(node) for node in river_of(analysis).solved]
    taken = sum(regrets.nbytes + averages.nbytes for regrets, averages in stored)
    assert taken < 2 * sum(regrets.size for regrets, _ in stored)
    assert taken <= cost_of(analysis.game, 1, Job()).memory <= 2 * taken


def test_a_fixed_river_decision_is_never_rounded(in_bytes):
    analysis = engine.analyse(spot(RANGES, "Kh 9h 4c 2c", _locked_river(), stack=2000), accuracy=20)
    assert not river_of(analysis).compact


@pytest.mark.parametrize(("before", "after"), [(0, 0), (0, np.inf), (np.inf, 0)])
def test_a_warm_start_passes_between_bytes_and_floats(monkeypatch, before, after):
    monkeypatch.setattr(solver, "COMPACT_FROM", before)
    first = solved("river", 0.3)
    monkeypatch.setattr(solver, "COMPACT_FROM", after)
    assert engine.analyse(first.scenario, accuracy=0.4, previous=first).play.solution.iterations == 0
    edited = with_input(first.scenario, "pot", first.scenario.pot * 1.02)
    cold, warm = (engine.analyse(edited, accuracy=0.3, previous=each).play.solution for each in (None, first))
    assert warm.converged
    assert warm.iterations < cold.iterations


@pytest.mark.parametrize(("saved", "opened"), [(0, np.inf), (np.inf, 0)])
def test_a_solve_opens_as_it_was_saved_and_carries_on(tmp_path, monkeypatch, saved, opened):
    monkeypatch.setattr(solver, "COMPACT_FROM", saved)
    first = engine.analyse(small(), accuracy=1)
    save_solve(first.play, tmp_path / "a")
    monkeypatch.setattr(solver, "COMPACT_FROM", opened)
    assert load_analysis(tmp_path / "a").lines == first.lines
    plays = first.play, load_solve(tmp_path / "a", to_carry_on=True)
    straight, resumed = (carry_on(play.solution.solver, 0.25, Job()) for play in plays)
    assert resumed.converged
    assert resumed.gains == straight.gains


def test_a_file_of_bytes_opens():
    # A pot-sized bet from a polarised range is called half of the time, and wins three quarters of the pot.
    analysis = load_analysis(FORMATS / "solve-2-bytes.gsolve")
    assert river_of(analysis).compact
    assert analysis.lines["bet/call"].frequency == pytest.approx(0.5, abs=0.01)
    assert analysis.ev["A"] == pytest.approx(75, abs=0.2)
