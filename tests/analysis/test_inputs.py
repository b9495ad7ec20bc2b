from typing import Annotated

import numpy as np
import pytest
from pydantic import Field

from engine.analysis.analyse import analyse
from engine.analysis.inputs.access import get_input, move_input, set_input
from engine.base.errors import InputError
from engine.base.records import Number, Probability, Record
from engine.ranges.text import parse_range
from engine.scenario.file import scenario_from_text, scenario_text
from engine.scenario.game import build_game
from engine.scenario.plots import Plot, PlotAxis
from engine.text.inputs import describe, list_inputs, settings_in
from tests.analysis.studied import case


def villain_after(text, address, value):
    return parse_range(
        set_input(case("heads-up-river", {"Villain.range": text}), address, value).players[1].range
    )


@pytest.mark.parametrize(
    ("text", "measure", "value", "expected"),
    [
        ("KK, 72o", "width", 27 / 1326, "KK+, QQ:0.5, 72o"),
        ("KK+, 72o", "width", 9 / 1326, "AA, KK:0.5"),
        ("AA, QJs", "weight.QJs", 0.25, "AA, QJs:0.25"),
        ("AA", "weight.QJs", 0.25, "AA, QJs:0.25"),
        ("AA, AhKh, KdQd:0.5", "weight.top pair", 0.375, "AA, AhKh:0.5, KdQd:0.25"),
    ],
)
def test_derived_inputs_of_a_range(text, measure, value, expected):
    assert villain_after(text, f"Villain.range.{measure}", value) == pytest.approx(parse_range(expected))


@pytest.mark.parametrize(
    ("rule", "measure", "was", "expected"),
    [
        ("set, worst 20%", "width", 0.2, "set, worst 35%"),
        ("Best 10-40%", "width", 0.4, "Best 10-35%"),
        ("equity<0.6", "cutoff", 0.6, "equity<35%"),
        ("nothing:0.5, 88", "weight.nothing", 0.5, "nothing:0.35, 88"),
        ("88", "weight.ace high", None, "88, ace high:0.35"),
    ],
)
def test_derived_inputs_of_a_rule(rule, measure, was, expected):
    scenario, address = case("heads-up-river", {"bet/fold.hands": rule}), f"bet/fold.hands.{measure}"
    assert get_input(scenario, address) == was
    assert get_input(set_input(scenario, address, 0.35), "bet/fold.hands") == expected


@pytest.mark.parametrize("name", ["typed-block-bet", "typed-dry-side-pot", "heads-up-river", "heads-up-rake"])
def test_setting_an_input_to_its_own_value_changes_no_ev(name):
    scenario = case(name)
    before = analyse(scenario).ev
    for each in list_inputs(build_game(scenario)):
        assert each.low <= each.value <= each.high <= each.limit
        assert analyse(set_input(scenario, each.address, each.value)).ev == pytest.approx(before), (
            each.address
        )


@pytest.mark.parametrize(
    ("address", "value", "cause"),
    [
        ("Villain.range.width", 1.5, "from 0 to 1"),
        ("Villain.range.weight.top pear", 1, "top pair"),
        ("Villain.range.weight.flush", 1, "no hand is 'flush'"),
        ("bet/call.hands.width", 0.5, "rest of the hands"),
        ("bet/fold.hands.cutoff", 0.5, "no condition"),
    ],
)
def test_faults_name_the_address(address, value, cause):
    with pytest.raises(InputError, match=cause) as fault:
        set_input(case("heads-up-river"), address, value)
    assert fault.value.place == address


def test_a_dragged_size_keeps_its_unit():
    scenario = case("heads-up-river")
    for address, chips, written in (
        ("check/bet.to", 50, "50%"),
        ("bet/raise.to", 75, "3x"),
        ("bet.to", 30, 30),
    ):
        moved = move_input(scenario, describe(build_game(scenario), address), chips)
        assert get_input(moved, address) == written


def test_settings_take_their_limits_from_their_fields():
    class Inner(Record):
        share: Probability | None = None

    class Outer(Record):
        name: str = ""
        on: bool = True
        count: Annotated[int, Field(ge=1)] = 3
        slopes: tuple[Annotated[Number, Field(gt=0, le=40)], ...] = (8.0,)
        inner: Inner = Inner()

    assert list(settings_in(Outer())) == [
        (("count",), 3, 1, np.inf, True),
        (("slopes", "0"), 8, 0, 40, False),
        (("inner", "share"), None, 0, 1, False),
    ]


def test_plots_are_saved_and_follow_a_renaming():
    plot = Plot(x=PlotAxis(address="bet/call.equity", low=0), y=PlotAxis(address="better.to"), decision="")
    assert scenario_from_text(scenario_text(case("typed-block-bet").but(plots=(plot,)))).plots == (plot,)
    assert [axis.address for axis in plot.renamed("bet", "lead").axes] == ["lead/call.equity", "better.to"]
    with pytest.raises(InputError, match="low to high"):
        plot.x.but(high=0)


@pytest.mark.parametrize(
    ("policy", "address"),
    [
        ("gate", "bet.gate.slope"),
        ("model", "Villain.model.river_raise"),
        ("advisor", "bet.advisor.call_base"),
    ],
)
def test_a_policys_settings_can_be_plotted_and_pass_through_the_scenario(policy, address):
    frequencies = {"bet/fold.frequency": 0.3, "bet/call.frequency": "rest", "bet/raise.frequency": 0.1}
    scenario = case("heads-up-river", {"bet.policy": policy} | frequencies)
    varied = describe(build_game(scenario), address)
    now, low, high = (
        analyse(set_input(scenario, address, x)).lines["bet"].ev_all
        for x in (varied.value, varied.low, varied.high)
    )
    assert now == pytest.approx(analyse(scenario).lines["bet"].ev_all)
    assert low != pytest.approx(high)
