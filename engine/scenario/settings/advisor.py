"""The advisor's settings, as a scenario stores them and as TOML files give them."""

import unicodedata
from pathlib import Path
from typing import Any

from pydantic import model_validator

from engine.base.errors import InputError
from engine.base.files import read_text
from engine.base.folders import resource
from engine.base.places import faults_in
from engine.base.records import Number
from engine.base.stored import refuse_newer
from engine.base.toml import read_toml
from engine.scenario.settings.s_curve import Curve, Name, setting

FORMAT = 1
SHIPPED = ("baseline", "normal", "loose", "tight")


class AdvisorConfig(Curve):
    """The defaults are the baseline config. Files leave defaults out, so they never change."""

    name: Name = ""

    call_base: Number = setting(0.45, "The win_prob that a call needs before the price counts")
    call_w_pot_odds: Number = setting(0.7, "How far the threshold moves from call_base to the pot odds")
    call_ppot_base: Number = setting(0.25, "The ppot above which a hand earns implied odds")
    call_w_draw: Number = setting(0.75, "Credit for each point of ppot above call_ppot_base", high=2)

    value_hs_min: Number = setting(0.68, "The hs that a value bet needs")
    value_w_fragile: Number = setting(0.1, "Added to that, times 1 - rpot")
    protection_hs_min: Number = setting(0.55, "The hs that a protection bet needs")
    protection_npot_min: Number = setting(0.15, "The npot from which a hand wants protection")

    raise_base: Number = setting(0.8, "The hs that a raise needs")
    raise_w_protection: Number = setting(0.35, "Credit for each point of npot", high=2)
    raise_w_draw: Number = setting(0.5, "Credit for each point of ppot", high=2)
    large_bet_ratio: Number = setting(0.3, "A bet above this share of the pot is large", high=10)
    large_bet_w: Number = setting(0.1, "Penalty for each pot that the bet exceeds that by")
    spr_threshold: Number = setting(2.0, "The stack-to-pot ratio at which its penalty starts", high=100)
    spr_span: Number = setting(8.0, "How much higher the ratio is at the full penalty", 0.01, 100)
    spr_penalty_max: Number = setting(0.18, "The full stack-to-pot penalty")

    hard_gate_hs: Number = setting(0.6, "Hands below this hs meet the hard gate")
    hard_gate_commit: Number = setting(1.0, "They meet it when putting in more pots than this", high=100)
    hard_gate_threshold: Number = setting(0.65, "The least hs that the hard gate then asks for")
    threshold_max: Number = setting(0.97, "No threshold rises above this, so the nuts always raise")

    semi_bluff_ppot_min: Number = setting(0.27, "The ppot that a semi-bluff needs")
    semi_bluff_w_nuts: Number = setting(0.3, "Credit for each point of nutpot", high=2)
    semi_bluff_max_bet_ratio: Number = setting(0.3, "The largest bet, in pots, to raise with a draw", high=10)
    bluff_hs_max: Number = setting(0.05, "Only hands below this hs bluff")
    bluff_range_hs_min: Number = setting(0.45, "The mean hs that the whole range needs for any pure bluff")

    bet_flop_base: Number = setting(0.15, "The flop's base bet, in pots", 0.01, 10)
    bet_turn_base: Number = setting(0.4, "The turn's base bet, in pots", 0.01, 10)
    bet_river_base: Number = setting(0.5, "The river's base bet, in pots", 0.01, 10)
    size_raise_base: Number = setting(0.5, "The base raise, in pots after calling", 0.01, 10)
    size_value: Number = setting(0.5, "Added to the base as hs goes from its threshold to 1", high=10)
    size_protection: Number = setting(0.0, "Added to the base for a protection bet", high=10)
    size_semi_bluff: Number = setting(0.25, "Added to the base for a semi-bluff", high=10)
    size_bluff: Number = setting(0.2, "Added to the base for a bluff", high=10)
    size_all_in_share: Number = setting(0.7, "A size above this share of the stack becomes all in")

    adapt_w_value: Number = setting(0.3, "Value needs more hs against a player who folds more", high=2)
    adapt_w_bluff: Number = setting(0.3, "A semi-bluff needs less ppot against one who folds more", high=2)
    adapt_w_barrel: Number = setting(0.1, "A call needs more against one who keeps betting", high=2)

    chart_min_bb: Number = setting(15.0, "The shortest stack for the heads-up charts", 15, 25)
    chart_max_bb: Number = setting(25.0, "The deepest stack for the heads-up charts", 15, 25)
    short_max_bb: Number = setting(25.0, "The deepest stack for the short-stack rules", high=100)
    short_shove_bb: Number = setting(12.0, "Up to this stack, every open is all in", high=100)
    short_open_share: Number = setting(0.58, "The share of hands opened with 10 BB and one player behind")
    short_reshove_min: Number = setting(0.55, "The equity against one raiser that moving all in needs")
    preflop_call_margin: Number = setting(0.1, "Equity needed above the pot odds while chips stay behind")
    preflop_open_bb: Number = setting(2.5, "A deep open, in big blinds, plus one for each limper", 2, 20)
    preflop_reraise: Number = setting(3.0, "A deep re-raise, as a multiple of the bet faced", 2, 20)

    @model_validator(mode="before")
    @classmethod
    def _read_shipped(cls, data: Any) -> Any:
        return _shipped_settings(data) if isinstance(data, str) else data


SETTINGS = tuple(name for name in AdvisorConfig.model_fields if name != "name")


def load_config(name_or_path: str) -> AdvisorConfig:
    """A shipped config by its name, or a user's TOML file."""
    path = Path(name_or_path)
    if name_or_path.strip().lower() in SHIPPED or not (path.suffix or path.parent.name or path.exists()):
        return AdvisorConfig.from_data(name_or_path)
    text = read_text(path, 2**20)
    with faults_in(str(path)):
        return AdvisorConfig.from_data(_settings_in(text, path.stem))


def config_text(config: AdvisorConfig) -> str:
    """Every setting as TOML, each under its meaning."""
    fields = AdvisorConfig.model_fields
    entries = (f"# {fields[name].description}.\n{name} = {getattr(config, name)!r}\n" for name in SETTINGS)
    return "\n".join([f"format = {FORMAT}\n", *entries])


def _shipped_settings(written: str) -> dict[str, Any]:
    name = written.strip().lower()
    if name not in SHIPPED:
        raise InputError(f"{written!r:.60} is not a shipped config; choose from {', '.join(SHIPPED)}")
    return _settings_in(resource("advisor", f"{name}.toml").read_text(encoding="utf-8"), name)


def _settings_in(text: str, name: str) -> dict[str, Any]:
    if not text.strip():
        raise InputError("the file is empty")
    settings = read_toml(unicodedata.normalize("NFKC", text))  # Pasted text has wide digits and spaces.
    version = settings.pop("format", FORMAT)
    refuse_newer(version, FORMAT)
    if version != FORMAT:
        raise InputError(f"should be {FORMAT}", "format")
    with faults_in("based_on"):
        base = _shipped_settings(str(settings.pop("based_on"))) if "based_on" in settings else {}
    return base | {"name": name} | _without_headings(settings)


def _without_headings(settings: dict[str, Any]) -> dict[str, Any]:
    """Users may group settings under any [headings] that they like."""
    flat: dict[str, Any] = {}
    for key, value in settings.items():
        group = value if isinstance(value, dict) and key not in SETTINGS else {key: value}
        for name in group.keys() & flat.keys():
            raise InputError("is given twice", name)
        flat |= group
    return flat
