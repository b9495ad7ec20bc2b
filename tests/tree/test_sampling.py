import numpy as np
import pytest

import engine
from engine.base.errors import InputError
from engine.base.jobs import Job
from engine.text.cautions import method_notes
from engine.tree import listed, size
from engine.tree.figures import Figures
from engine.tree.profile import StrategyProfile
from engine.tree.view import view_of
from tests.published import FIXTURES
from tests.tree.naive import Naive
from tests.tree.spots import bet_or_check, random_spot, spot, wide


@pytest.fixture
def small_samples(monkeypatch):
    monkeypatch.setattr(listed, "MOST_DEALS", 0)
    monkeypatch.setattr(listed, "_SAMPLE_SIZES", (2048, 2048))


def test_errors_cover_the_truth_about_as_often_as_they_should(small_samples):
    scenario = random_spot(3, 4, 5, hands=6, choosers=0).but(hand=None)
    play, (_, truth) = engine.analyse(scenario).play, Naive(scenario).analyse()
    inside = []
    for seed in range(25):
        dealer = listed.ListedDealer(play.game, play.dealer.ranges, play.dealer.runouts, seed)
        for name, line in (
            Figures.of(StrategyProfile(play.leaves.dealt_by(dealer), play.strategies), Job()).lines().items()
        ):
            for figure, true in truth[name].items():
                if error := getattr(line, f"{figure}_error"):
                    inside.append(abs(getattr(line, figure) - true) <= 2 * error)
    assert len(inside) > 200
    assert 0.9 < np.mean(inside) < 0.99


def test_a_sampled_best_is_not_overvalued(small_samples):
    # With so few deals for each river card, choosing and scoring on the same ones would show a false profit.
    others = {"policy": "frequency", "actions": [{"do": "call", "frequency": 1}]}
    river = {"actions": [{"do": "check"}, {"do": "bet", "to": 400} | others]}
    for _ in range(8):
        river = {"actions": [{"do": "check"} | river]}
    scenario = spot(["AhKd, 9c9d", "QQ, JTs", "AQs, 88", "KQs, 77"], "Ts 6h 2c", river)
    sampled = engine.analyse(scenario)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(listed, "_SAMPLE_SIZES", (400_000, 400_000))
        nearly_exact = engine.analyse(scenario)
    assert not sampled.exact
    assert sampled.ev["A"] < nearly_exact.ev["A"] + 2 * sampled.error
    assert any("scored on another" in notice.text for notice in method_notes(sampled))


def test_three_ranges_before_the_flop_match_the_exact_equities():
    analysis = engine.analyse(spot(["QQ+", "AKs", "JTs"], "", stack=0))
    assert sum(analysis.ev.values()) == pytest.approx(100)
    for name, exact in zip("ABC", [51.802946, 30.413012, 17.784041], strict=True):
        assert abs(analysis.ev[name] - exact) < 4 * analysis.ev_errors[name] < 1


def test_chips_and_busts_beside_sampled_prizes_have_errors_too():
    shove = {"actions": [{"do": "bet", "to": "all-in"}]}
    icm = {"payouts": [60, 40]}
    line = engine.analyse(spot(["QQ+", "AKs", "JTs"], "", shove, pot=0, stack=100, icm=icm)).lines["bet"]
    assert abs(line.chip_ev - (3 * 51.802946 - 100)) < 4 * line.chip_ev_error < 3
    assert abs(line.busts["C"] - (1 - 0.178)) < 0.01
    assert 0 < line.bust_errors["C"] < 0.005


def test_nine_players_share_the_pot():
    analysis = engine.analyse(spot(["22+, A2s+, KTo+"] * 9, "Qh 7s 2c", stack=0))
    assert all(abs(ev - 100 / 9) < 4 * analysis.ev_errors[name] for name, ev in analysis.ev.items())


def test_a_tree_that_goes_on_from_before_the_flop_is_sampled_around_the_exact_value():
    checks = {}
    for _ in range(4):
        checks = {"actions": [{"do": "check"} | checks]}
    analysis = engine.analyse(spot(["AhAs", "KdKc"], "", checks))
    assert not analysis.exact
    assert abs(analysis.ev["A"] - 81.2554897) < 3 * analysis.error
    flop = next(iter(analysis.by_card("check/check")))
    assert view_of(analysis, "check/check", flop).next.board == flop


def test_best_play_on_both_sides_of_a_sampled_flop(monkeypatch):
    monkeypatch.setattr(size, "_FLOPS", (3, 3))
    tree = {
        "actions": [{"do": "check", "actions": [{"do": "check"} | bet_or_check(1)]}, {"do": "bet", "to": 50}]
    }
    analysis = engine.analyse(spot(["AA, 76s", "QQ, AKs"], "", tree))
    assert analysis.lines["check"].ev_all_error > 0
    assert analysis.exploitability <= 0.5
    assert sum(analysis.ev.values()) == pytest.approx(100)


def test_a_large_flop_tree_gives_an_estimate_first():
    estimates = []
    scenario = wide("Qh 7s 2c", bet_or_check(3, ("best", "hands"), "77+, A7s+, Q2+", "QQ+, AQ, JTs"))
    exact = engine.analyse(scenario, on_estimate=estimates.append)
    (estimate,) = estimates
    assert (estimate.exact, estimate.final, exact.exact, exact.final) == (False, False, True, True)
    assert abs(estimate.ev["A"] - exact.ev["A"]) < 4 * estimate.error


def test_a_tree_too_large_is_refused_with_what_to_trim():
    def fixed(point):
        actions = tuple(
            fixed(a).model_copy(update={"frequency": 1 / len(point.actions)}) for a in point.actions
        )
        return point.model_copy(update={"policy": "frequency", "actions": actions}) if actions else point

    turn = fixed(engine.load_scenario(FIXTURES / "solved" / "turn.gecko").tree)
    flop = {"actions": [{"do": "bet", "name": str(size), "to": size} for size in range(10, 50, 10)]}
    for bet in flop["actions"]:
        bet["actions"] = [{"do": "call", "actions": turn.actions}]
    with pytest.raises(InputError, match=r"too large: [\d,]+ million cells.*lines on the river: remove"):
        engine.analyse(wide("Qh 7s 2c", flop))
