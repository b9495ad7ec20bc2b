import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.analysis.advice.modelled_players import (
    narrowed_by_model,
    played_by_model,
    use_of_model,
)
from engine.analysis.analyse import analyse
from engine.base.errors import InputError
from engine.cards.combos import parse_combo
from engine.scenario.addresses import with_input
from engine.scenario.file import scenario_from_text, scenario_text
from engine.scenario.game import build_game
from engine.scenario.settings.advisor import AdvisorConfig
from engine.scenario.settings.player_model import FREQUENCIES, POPULATION, PRESETS, PlayerModel
from engine.scenario.settings.s_curve import STEPS, Curve, s_curve
from engine.tree.history import root_ranges
from engine.tree.view import view_of
from tests.opponents.advisor.spots import preflop, spot
from tests.published import FIXTURES

SHARES = st.floats(0, 1)


@given(SHARES, st.floats(0, 0.9), SHARES, st.floats(0.01, 10))
def test_the_curve_falls_and_is_as_wide_as_predicted(width, offset, strong, steepness):
    curve = Curve(narrow_center_offset=offset, strong_hands_fraction=strong, scurve_steepness_mult=steepness)
    chances = s_curve(width, curve)
    assert chances.mean() == pytest.approx(width, abs=1e-9)
    assert (np.diff(chances) <= 1e-12).all()
    assert chances[-1] >= 0
    assert chances[: int(width * strong * STEPS)] == pytest.approx(1)


def test_each_setting_reshapes_the_curve():
    plain, weak_half = s_curve(0.3, Curve()), slice(STEPS // 2, None)
    assert s_curve(0.3, Curve(narrow_center_offset=0.6))[weak_half].sum() > plain[weak_half].sum()
    assert s_curve(0.3, Curve(scurve_steepness_mult=2))[STEPS // 5] > plain[STEPS // 5]
    assert s_curve(0.3, Curve(strong_hands_fraction=1))[weak_half].sum() == pytest.approx(0, abs=1e-9)


def test_presets_are_valid_and_ordered_by_style():
    assert len(FREQUENCIES) == 26
    assert all(PlayerModel.from_data(name) == preset for name, preset in PRESETS.items())
    opens = [PRESETS[name].preflop_open_raise for name in ("nit", "regular", "maniac")]
    assert opens == sorted(opens)
    assert PlayerModel.from_data("Calling-Station").flop_fold_to_bet < POPULATION.flop_fold_to_bet


def test_defaults_never_change_because_files_leave_them_out():
    frozen = json.loads((FIXTURES / "formats" / "advisor-defaults-1.json").read_text("utf-8"))
    assert PlayerModel.from_data(frozen["model"]) == PlayerModel()
    assert AdvisorConfig.from_data(frozen["advisor"]) == AdvisorConfig()


def test_a_saved_scenario_holds_copies_of_named_presets_and_configs():
    scenario = spot("Kc9d7s", "AA", "KK", model="nit", advisor="tight")
    saved = json.loads(scenario_text(scenario))
    assert saved["players"][0]["model"]["flop_bet"] == PRESETS["nit"].flop_bet
    assert saved["tree"]["advisor"]["call_base"] == 0.55
    assert scenario_from_text(scenario_text(scenario)) == scenario


@pytest.mark.parametrize(
    ("model", "message"),
    [
        ("knit", "Villain.model: 'knit' is not a preset"),
        ({"flop_bett": 0.2}, "Villain.model.flop_bett: .*did you mean 'flop_bet'"),
        ({"flop_bet": 20}, "Villain.model.flop_bet: .*less than or equal to 1"),
    ],
)
def test_a_bad_model_is_named(model, message):
    with pytest.raises(InputError, match=message):
        spot("Kc9d7s", "AA", "KK", model=model)


def test_actions_narrow_the_range_to_the_product_of_their_frequencies():
    history = (
        {"do": "raise", "to": 3, "policy": "model"},
        {"do": "raise", "to": 9},
        {"do": "call", "policy": "model"},
    )
    model = {"preflop_open_raise": 0.4, "preflop_four_bet": 0.1, "preflop_fold_to_three_bet": 0.6}
    weights = root_ranges(build_game(with_input(preflop(2, 100, *history), "SB.model", model)))[1]
    assert weights.mean() == pytest.approx(0.4 * 0.3)
    assert weights[parse_combo("AsJs")] > max(weights[parse_combo("AsAh")], 10 * weights[parse_combo("7s2h")])


def modelled_reply(model, replies):
    bet = {"do": "bet", "to": 5, "policy": "model", "actions": replies}
    return view_of(analyse(spot("Kc9d7s", "22", "30%", model=model, actions=[bet])), "bet").next


@pytest.mark.parametrize(
    ("listed", "expected"),
    [
        ("fold call raise", [0.5, 0.3, 0.2]),
        ("fold call", [0.5, 0.5]),
        ("fold raise", [0.5, 0.5]),
        ("call raise", [0.8, 0.2]),
    ],
)
def test_the_policy_meets_the_frequencies_on_whichever_actions_are_listed(listed, expected):
    replies = [{"do": do, "to": "3x" if do == "raise" else None} for do in listed.split()]
    view = modelled_reply({"flop_fold_to_bet": 0.5, "flop_raise": 0.2}, replies)
    assert np.nansum(view.probabilities * view.weights, axis=1) / view.weights.sum() == pytest.approx(
        expected
    )
    assert view.probabilities[-1, parse_combo("KsKh")] == pytest.approx(1)


def test_frequencies_over_the_whole_keep_the_raises():
    replies = [{"do": "fold"}, {"do": "call"}, {"do": "raise", "to": "3x"}]
    view = modelled_reply({"flop_fold_to_bet": 0.9, "flop_raise": 0.3}, replies)
    shares = np.nansum(view.probabilities * view.weights, axis=1) / view.weights.sum()
    assert shares == pytest.approx([0.7, 0, 0.3], abs=1e-9)


def test_the_s_curve_replaces_other_narrowing_and_takes_a_configs_settings():
    plain = narrowed_by_model(spot("Kc9d7s", "22", "30%", bet=5, model="nit"), 0)
    painted = with_input(plain, "history.0.hands", "AA")
    by_config = with_input(plain, "tree.advisor.scurve_steepness_mult", 3)
    by_model = with_input(plain, "Villain.model.scurve_steepness_mult", 3)
    ranges = [root_ranges(build_game(each))[0] for each in (plain, painted, by_config, by_model)]
    assert np.array_equal(ranges[0], ranges[1])
    assert np.array_equal(ranges[2], ranges[3])
    assert not np.allclose(ranges[0], ranges[2])
    assert use_of_model(build_game(played_by_model(plain, 0)), 0) == (1, 1, 1, 1)


def test_a_model_supplies_a_gates_targets():
    gate = {"policy": "gate", "gate": {"targets": "player"}, "actions": [{"do": "fold"}, {"do": "call"}]}
    scenario = spot("Kc9d7s", "22", "30%", model="nit", actions=[{"do": "bet", "to": 5, **gate}])
    view = view_of(analyse(scenario), "bet").next
    folds = np.nansum(view.probabilities[0] * view.weights) / view.weights.sum()
    assert folds == pytest.approx(PRESETS["nit"].flop_fold_to_bet, abs=1e-4)
