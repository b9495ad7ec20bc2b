import pytest

from engine.analysis.analyse import analyse
from engine.analysis.sensitivity.freeze import freeze
from engine.base.errors import InputError
from engine.scenario.file import load_scenario, scenario_from_text, scenario_text
from engine.text.cautions import impossible_assumptions
from engine.text.pin import compare, pin_result
from tests.analysis.studied import CASES, case

ICM = {"payouts": [50, 30, 20], "other_stacks": [600, 200]}


@pytest.mark.parametrize(
    ("name", "changes"),
    [
        ("heads-up-river", {"hand": "KhJh"}),
        ("heads-up-river", {"hand": "AcKc", "rake": {"percent": 5, "cap": 8}}),
        ("heads-up-river", {"hand": "9c9d", "icm": ICM}),
        ("heads-up-river", {"hand": "KhJh", "bet.policy": "best", "check.policy": "best"}),
        ("heads-up-river", {"hand": "7c7h", "hero": "Villain"}),
        ("three-way-layers", {"hand": "AcAd", "board": "Ts 9s 4d 2c Ah"}),
    ],
)
def test_a_frozen_scenario_has_the_same_evs(name, changes):
    real = analyse(case(name, changes))
    frozen = analyse(scenario_from_text(scenario_text(freeze(real))))
    hero = real.scenario.names[real.game.spot.hero]
    assert frozen.scenario.typed
    assert frozen.ev[hero] == pytest.approx(real.ev[hero], abs=1e-8)
    for line, figures in real.lines.items():
        assert (frozen.lines[line].ev, frozen.lines[line].frequency) == pytest.approx(
            (figures.ev, figures.frequency), abs=1e-8
        )
    assert "icm" in changes or not impossible_assumptions(frozen)


@pytest.mark.parametrize(
    ("name", "cause"),
    [("heads-up-river", "My hand"), ("heads-up-flop", "river"), ("typed-block-bet", "no cards")],
)
def test_what_cannot_be_frozen_says_why(name, cause):
    with pytest.raises(InputError, match=cause):
        freeze(analyse(case(name)))


def test_a_pin_is_saved_and_compared_line_by_line():
    pin = pin_result(analyse(case("typed-block-bet")))
    edited = case("typed-block-bet", {"bet/call.equity": 0.65, "check/check.name": "behind"}).but(pin=pin)
    edited = scenario_from_text(scenario_text(edited))
    changes = compare(edited.pin, analyse(edited))
    assert (changes.ev, changes.lines["bet/call"].ev, changes.lines["check"].ev) == pytest.approx(
        (10.5, 15, 0)
    )
    assert changes.removed == ("check/check",) and "check/behind" not in changes.lines


def test_chips_are_not_compared_with_prizes():
    changes = compare(
        pin_result(analyse(case("typed-block-bet"))), analyse(case("typed-block-bet", {"icm": ICM}))
    )
    assert (changes.ev, changes.lines, changes.note) == (None, {}, "The pinned EVs are in chips.")


def test_the_first_format_of_plots_and_pins_still_reads():
    scenario = load_scenario(CASES.parent / "formats" / "plots-and-pin-1.gecko")
    assert scenario.plots[0].axes[0].high == 0.7
    assert compare(scenario.pin, analyse(scenario)).ev == pytest.approx(0)
