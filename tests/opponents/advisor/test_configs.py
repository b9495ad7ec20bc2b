import pytest

from engine.base.errors import InputError
from engine.scenario.addresses import read_input, with_input
from engine.scenario.settings.advisor import SETTINGS, SHIPPED, AdvisorConfig, config_text, load_config
from tests.opponents.advisor.spots import CASES, spot
from tests.published import FIXTURES

PUBLISHED = {
    "call_base": 0.45,
    "call_ppot_base": 0.25,
    "call_w_draw": 0.75,
    "call_w_pot_odds": 0.70,
    "bet_flop_base": 0.15,
    "bet_turn_base": 0.40,
    "raise_base": 0.80,
    "raise_w_protection": 0.35,
    "raise_w_draw": 0.50,
    "bluff_hs_max": 0.05,
    "semi_bluff_max_bet_ratio": 0.30,
    "narrow_center_offset": 0.2,
    "strong_hands_fraction": 0.30,
    "scurve_steepness_mult": 0.3,
    "large_bet_ratio": 0.30,
    "spr_threshold": 2,
    "spr_penalty_max": 0.18,
    "hard_gate_hs": 0.60,
    "hard_gate_commit": 1,
    "hard_gate_threshold": 0.65,
}


def test_the_baseline_is_the_published_values_and_the_defaults():
    baseline = load_config("baseline")
    assert {name: getattr(baseline, name) for name in PUBLISHED} == PUBLISHED
    assert baseline == AdvisorConfig(name="baseline")
    assert baseline.model_fields_set >= set(SETTINGS)


def test_loose_and_tight_stand_either_side_of_normal():
    for setting in ("call_base", "value_hs_min", "raise_base"):
        loose, normal, tight = (getattr(load_config(name), setting) for name in ("loose", "normal", "tight"))
        assert loose < normal < tight


@pytest.mark.parametrize("name", SHIPPED)
def test_a_config_survives_being_written_as_windows_would(name, tmp_path):
    path = tmp_path / f"{name}.toml"
    path.write_text(config_text(load_config(name)), encoding="utf-16", newline="\r\n")
    assert load_config(str(path)) == load_config(name)


def test_a_users_file_builds_on_a_shipped_config():
    config = load_config(str(FIXTURES / "formats" / "advisor-config-1.toml"))
    assert (config.name, config.call_base, config.bet_turn_base) == ("advisor-config-1", 0.5, 1)
    assert config.raise_base == load_config("tight").raise_base


def test_every_setting_has_an_address():
    scenario = spot("Kc9d7s", "AA", "KK")
    for name in SETTINGS:
        value = read_input(scenario, f"bet.advisor.{name}") * (1.01 if name != "chart_max_bb" else 0.9) + 1e-3
        assert read_input(with_input(scenario, f"bet.advisor.{name}", value), f"bet.advisor.{name}") == value


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("call_bsae = 0.4", "call_bsae: is not a field here; did you mean 'call_base'"),
        ("call_base = 45", "call_base: should be less than or equal to 1"),
        ("raise_base = -0.1", "raise_base: should be greater than or equal to 0"),
        ("call_base = nan", "call_base"),
        ("call_base = '0.4'", "call_base: should be a valid number"),
        ("call_base = true", "call_base: should be a valid number"),
        ("call_base = 0,4", "line 1.*call_base = 0,4"),
        ("call_base = 0.4\n[calls]\ncall_base = 0.5", "call_base: is given twice"),
        ("[flop]\nsize = 0.4", "size: is not a field here"),
        ("based_on = 'tihgt'", "based_on: 'tihgt' is not a shipped config"),
        ("", "the file is empty"),
        ("format = 2", "format 2, from a newer Gecko"),
    ],
)
def test_a_bad_setting_is_named(text, message, tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text(text)
    with pytest.raises(InputError, match=f"mine.toml.*{message}"):
        load_config(str(path))


@pytest.mark.parametrize(
    ("config", "message"), [("tigth", "baseline, normal"), ("gone.toml", "cannot be read")]
)
def test_an_unknown_config_is_refused(gecko, config, message):
    outcome = gecko("advise", CASES / "heads-up-river.gecko", "--hand", "KhJh", "--config", config)
    assert outcome.status == 2
    assert message in outcome.err
