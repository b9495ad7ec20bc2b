"""The outlook against closed forms, and against players whose true rates are known."""

import math
from statistics import NormalDist

import numpy as np
import pytest

from engine.histories.library import Library
from engine.histories.live_log import LiveLog, Session
from engine.tracker.outlook import TrackRecord, look_ahead

CASH = TrackRecord("cash", "", 500, 5, 4, 90, 8, 100)


@pytest.mark.parametrize(("rate", "bankroll"), [(5, 1500), (0, 3000), (-3, 5000)])
def test_the_risk_of_ruin_is_that_of_brownian_motion(rate, bankroll):
    spread, drift, below = 90 * math.sqrt(1000), 1000 * rate, NormalDist().cdf
    reflected = math.exp(-2 * rate * bankroll / 90**2) * below((drift - bankroll) / spread)
    outlook = look_ahead(CASH, 100_000, bankroll, rate)
    assert outlook.risk_of_ruin(bankroll) == pytest.approx(
        below((-bankroll - drift) / spread) + reflected, abs=0.02
    )
    assert outlook.chance_of_profit == pytest.approx(below(drift / spread), abs=0.02)


def test_the_mean_downswing_of_a_break_even_player():
    """Magdon-Ismail, Atiya, Pratap and Abu-Mostafa (2004): the square root of pi / 2 times the spread."""
    downswings = look_ahead(CASH, 100_000, rate=0).downswings
    assert downswings.mean() == pytest.approx(math.sqrt(math.pi / 2) * 90 * math.sqrt(1000), rel=0.03)


@pytest.mark.parametrize("length", [300, 3001])
def test_tournaments_one_at_a_time(length):
    prizes, chances = np.array([45.0, 27, 18]), np.full(3, 1 / 9)
    outlook = look_ahead(
        TrackRecord("tournaments", "$", 50, 1, 2, 15, 1, 11, (prizes, chances)), length, 200, -1
    )
    won = np.random.default_rng(1).choice([*prizes, 0], (3000, length), p=[*chances, 2 / 3])
    paths = (won - 11).cumsum(axis=1)
    assert outlook.risk_of_ruin(length) == pytest.approx((paths.min(axis=1) <= -length).mean(), abs=0.04)
    assert outlook.profits.std() == pytest.approx(paths[:, -1].std(), rel=0.05)


def test_of_those_given_a_chance_of_winning_so_many_do():
    random = np.random.default_rng(0)
    true = random.normal(CASH.players.mean, CASH.players.stdev, 20_000)
    said = np.array([CASH._replace(rate=each).chance_of_winning for each in random.normal(true, CASH.error)])
    for low in (0.1, 0.4, 0.7):
        these = (said > low) & (said < low + 0.2)
        assert (true[these] > 0).mean() == pytest.approx(said[these].mean(), abs=0.04)


def test_a_short_hot_run_makes_no_winner():
    hot = CASH._replace(steps=20, rate=40, error=20)
    assert hot.chance_of_winning < 0.7 < 0.97 < hot.chance_by_results_alone


def log_sessions(count=30):
    with Library.open() as library:
        nets = [700, -400, 150] * (count // 3)
        sessions = (Session(f"2025-01-{at + 1:02}", "$", (500,), 500 + net, 5) for at, net in enumerate(nets))
        LiveLog(library).write(dict(enumerate(sessions, 1)))


def test_the_command(gecko):
    assert "An outlook needs" in gecko("outlook").err
    log_sessions()
    found = gecko("outlook", "--json", "--bankroll", "5000").json
    assert (found["of"], found["unit"], found["length"]) == ("live", "$", 1000)
    assert 0 < found["true_rate"] < 30 and found["winner"] < found["winner_by_results_alone"]
    assert gecko("outlook", "--json", "--rate", "100").json["risk_of_ruin"] == 0
    assert "Risk of ruin" in gecko("outlook").out
    assert "the bankroll" in gecko("outlook", "--bankroll", "0").err
