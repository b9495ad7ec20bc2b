"""A player's tendencies, as a scenario stores them."""

from typing import Any

from pydantic import model_validator

from engine.base.records import Number
from engine.scenario.settings.s_curve import Curve, Name, setting

_BET = "Bets when it is checked to them or they are first, without the initiative"
_CBET = "Bets again after making the last bet or raise of the round before"
_FOLD_TO_BET = "Folds to a bet"
_RAISE = "Raises a bet"
_FOLD_TO_RAISE = "Folds to a raise"
_RERAISE = "Raises a raise"


class PlayerModel(Curve):
    """How often the player takes each action, given the chance to.

    The defaults are the population. Files leave defaults out, so they never change.
    """

    name: Name = ""

    preflop_open_raise: Number = setting(0.24, "Raises when no one has entered the pot")
    preflop_open_limp: Number = setting(0.03, "Calls the blind when no one has entered the pot")
    preflop_raise_limpers: Number = setting(0.17, "Raises after one or more limps")
    preflop_limp_behind: Number = setting(0.12, "Calls the blind after one or more limps")
    preflop_three_bet: Number = setting(0.07, "Raises a raise")
    preflop_fold_to_raise: Number = setting(0.76, "Folds to a raise")
    preflop_four_bet: Number = setting(0.12, "Raises again after entering the pot and being re-raised")
    preflop_fold_to_three_bet: Number = setting(0.47, "Folds after entering the pot and being re-raised")

    flop_bet: Number = setting(0.19, _BET)
    flop_cbet: Number = setting(0.58, _CBET)
    flop_fold_to_bet: Number = setting(0.47, _FOLD_TO_BET)
    flop_raise: Number = setting(0.1, _RAISE)
    flop_fold_to_raise: Number = setting(0.45, _FOLD_TO_RAISE)
    flop_reraise: Number = setting(0.11, _RERAISE)

    turn_bet: Number = setting(0.3, _BET)
    turn_cbet: Number = setting(0.54, _CBET)
    turn_fold_to_bet: Number = setting(0.5, _FOLD_TO_BET)
    turn_raise: Number = setting(0.08, _RAISE)
    turn_fold_to_raise: Number = setting(0.47, _FOLD_TO_RAISE)
    turn_reraise: Number = setting(0.08, _RERAISE)

    river_bet: Number = setting(0.31, _BET)
    river_cbet: Number = setting(0.55, _CBET)
    river_fold_to_bet: Number = setting(0.56, _FOLD_TO_BET)
    river_raise: Number = setting(0.1, _RAISE)
    river_fold_to_raise: Number = setting(0.54, _FOLD_TO_RAISE)
    river_reraise: Number = setting(0.11, _RERAISE)

    @model_validator(mode="before")
    @classmethod
    def _read_preset(cls, data: Any) -> Any:
        if not isinstance(data, str):
            return data
        name = " ".join(data.lower().replace("_", " ").replace("-", " ").split())
        if name not in _STYLES:
            raise ValueError(f"{data!r:.60} is not a preset; choose from {', '.join(_STYLES)}")
        return _preset(name)


FREQUENCIES = tuple(name for name in PlayerModel.model_fields if name not in {*Curve.model_fields, "name"})

# Model-made sketches of each style, in per cent and in the order of FREQUENCIES.
_STYLES = {
    "population": "",
    "nit": """
        11  1 10  8  3 90 10 68
         9 48 60  5 58  7
        16 38 60  5 55  8
        18 34 70  5 62  7""",
    "regular": """
        25  1 22 10  9 77 13 52
        17 62 43 10 44 10
        30 52 45  8 44 10
        32 49 54  9 54  9""",
    "loose aggressive": """
        36  2 34 14 15 62 19 40
        28 72 35 16 36 16
        40 62 38 13 38 15
        42 57 47 13 48 13""",
    "calling station": """
         9 38  6 58  3 44  4 18
        13 36 20  4 16  4
        17 33 23  4 17  5
        19 32 28  5 22  5""",
    "maniac": """
        58  8 55 18 30 38 38 18
        55 86 24 32 20 34
        58 78 27 29 22 32
        60 72 34 27 29 28""",
}


def _preset(name: str) -> dict[str, Any]:
    figures = (int(percent) / 100 for percent in _STYLES[name].split())
    return {"name": name, **dict(zip(FREQUENCIES, figures, strict=False))}


PRESETS = {name: PlayerModel.model_construct(**_preset(name)) for name in _STYLES}
POPULATION = PRESETS["population"]
