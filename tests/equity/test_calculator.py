import json
from pathlib import Path

import numpy as np
import pytest

from engine.base.errors import Cancelled, InputError
from engine.base.jobs import Job
from engine.cards.deck import parse_cards
from engine.equity.calculator import compute_equity
from engine.equity.sampling import TARGET_ERROR
from engine.ranges.text import parse_range
from tests.benchmarks.timing import R1, R2, R3
from tests.equity import naive

CASES = json.loads((Path(__file__).parents[1] / "fixtures/equity-reference.json").read_text("utf-8"))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_reference_cases_exactly_and_by_sampling(case):
    spot = case["ranges"], case["board"], case["dead"]
    exact, sampled = compute_equity(*spot), compute_equity(*spot, trials=200_000)
    assert exact.exact and not any(exact.error)
    assert exact.equity == pytest.approx(case["equity"], abs=case["tolerance"])
    assert (sampled.exact, sampled.trials) == (False, 200_000)
    assert (abs(np.subtract(sampled.equity, case["equity"])) <= 4 * np.array(sampled.error)).all()
    assert sampled.tie == pytest.approx(exact.tie, abs=0.005)


@pytest.mark.parametrize(
    ("ranges", "board", "dead"),
    [
        (["AKs, 99:0.3", "AQs, AKs:0.5"], "Kh 9h 2d", "Ac"),
        (["AKs, 99:0.3", "AQs, AKs:0.5", "KQs, AdKc"], "Kh 9h 2d 2s", "Ac"),
        (["AKs, 99:0.3", "AQs, AKs:0.5", "KQs, AdKc", "JTs:0.1, AsKh"], "9h 2d 2s 2h", ""),
        (["AA, 72s:1e-9", "AA, 83s:2e-9", "AA, KQs:3e-9"], "Kh 9h 2d 2s 7c", ""),
    ],
)
def test_win_and_tie_shares_match_dealing_one_by_one(ranges, board, dead):
    result = compute_equity(ranges, board, dead)
    expected = naive.shares(parse_cards(board), parse_cards(dead), [parse_range(text) for text in ranges])
    assert result.exact
    assert np.array([result.equity, result.win, result.tie]) == pytest.approx(expected, abs=1e-9)


def test_weights_and_card_numbers_mean_what_their_text_does():
    as_numbers = compute_equity([3 * parse_range(R1), parse_range(R3) > 0], parse_cards("Qh7s2c9d"))
    assert as_numbers == compute_equity([R1, R3], "Qh7s2c9d")


@pytest.mark.parametrize(
    ("ranges", "board"),
    [
        ([R1, R2, R3], "Qh7s2c"),
        (["AA, AKs, 76s:0.2", "AA, KK, AK", "AK, QQ:0.1", "AA, KK, AQs"], "Ks8d5c2h"),
        (["AA, 72s:1e-6", "AA, 83s:2e-6", "AA, KQs:3e-6"], "Kh9h2d"),
        (["AA, KK, 98s:0.001", "AA, KK", "AK, 55:0.01", "AA, KK, QQ:0.002", "AK, JTs:0.003"], "Qs9d5c"),
    ],
    ids=["wide", "overlapping", "one must hold a rare hand", "crowded"],
)
def test_samples_fall_within_two_errors_95_times_in_100(ranges, board):
    truth = compute_equity(ranges, board)
    assert truth.exact
    runs = [compute_equity(ranges, board, trials=1000, seed=seed) for seed in range(150)]
    misses = np.array([np.subtract(run.equity, truth.equity) / run.error for run in runs])
    assert 0.92 < np.mean(abs(misses) < 2) < 0.985
    assert (abs(misses.mean(axis=0)) < 4 / np.sqrt(len(runs))).all()


def test_no_seat_is_favoured_when_nine_share_twenty_cards():
    result = compute_equity(["TT+"] * 9, trials=60_000)
    assert (abs(np.array(result.equity) - 1 / 9) < 4 * np.array(result.error)).all()
    assert max(result.error) < 0.003


def test_sampling_stops_at_the_target_error():
    result = compute_equity([R1, R2, R3, "random"], "Qh7s2c")
    assert not result.exact
    assert 0.9 * TARGET_ERROR < max(result.error) <= TARGET_ERROR


@pytest.mark.parametrize("trials", [None, 150_001])
def test_a_seed_repeats_whatever_the_threads(trials):
    one, many = (compute_equity([R1, R2, R3], trials=trials, seed=-7, threads=count) for count in (1, 5))
    assert one == many != compute_equity([R1, R2, R3], trials=trials, seed=8)


def test_one_trial_admits_its_error():
    assert compute_equity(["AA", "KK"], trials=1).error == (0.5, 0.5)


def test_progress_is_reported_and_cancelling_stops_the_work():
    heard = []

    def listen(done):
        heard.append(done)
        if done > 0.2:
            job.cancel()

    job = Job(listen)
    with pytest.raises(Cancelled):
        compute_equity([R1, R2, R3], trials=3_000_000, threads=1, job=job)
    assert heard == sorted(heard) and len(heard) > 5 and heard[-1] < 0.3


@pytest.mark.parametrize("trials", [None, 1000])
@pytest.mark.parametrize(
    ("ranges", "dead"),
    [
        (["AsKs", "AsQd"], ""),
        (["AA"] * 3, ""),
        (["AA, KK", "AA, KK", "AA, KK"], "As Kd"),
        (["A2+"] * 5 + ["random"] * 4, ""),
        (["A2+, K2+"] * 9, ""),
        (["JJ+, AJ+, KJ+, QJ"] * 9, ""),
        (["77+"] * 9, "As Ks Qs Js Ts 9s 8s 7s"),
    ],
)
def test_impossible_deals_are_refused(ranges, dead, trials):
    with pytest.raises(InputError, match="cannot be dealt together"):
        compute_equity(ranges, dead=dead, trials=trials)


def test_cards_may_come_in_a_list():
    listed = compute_equity(["AA", "KK"], board=["Qh", "7s", "2c"], dead=["Ks"])
    assert listed.equity == compute_equity(["AA", "KK"], board="Qh7s2c", dead="Ks").equity


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"ranges": ["AA"]}, "two to nine ranges, not 1"),
        ({"ranges": ["random"] * 10}, "two to nine ranges, not 10"),
        ({"ranges": ["AA", "KZ"]}, "range 2: .*KZ"),
        ({"ranges": ["", "KK"]}, "range 1: is empty"),
        ({"ranges": ["AA", np.full(1326, np.nan)]}, "range 2: should be range text"),
        ({"board": "Ks Kh Kd"}, "range 2: has no hand left"),
        ({"board": "Qh 7s"}, "board: .*not 2"),
        ({"board": (1, 2, 52)}, "board: should be text"),
        ({"board": "Qh 7s 2c", "dead": "7s"}, "dead: 7s is also on the board"),
        ({"dead": tuple(range(44))}, "dead: 44 dead cards leave too few"),
        ({"trials": 0}, "trials: should be a whole number"),
        ({"threads": -1}, "threads: should be a whole number"),
        ({"seed": 0.5}, "seed: should be a whole number"),
    ],
)
def test_bad_input_names_its_place(arguments, message):
    with pytest.raises(InputError, match=message):
        compute_equity(**{"ranges": ["AA", "KK"]} | arguments)
