from pathlib import Path

import pytest

from engine.base.errors import InputError
from engine.base.folders import user_data
from engine.ranges.charts import (
    ALTERNATIVE,
    Chart,
    chart_range,
    keep_charts,
    opponents,
    own_chart,
    read_charts,
    situations,
    write_charts,
)
from engine.ranges.presets import positions, preset_range
from engine.ranges.text import parse_range

FIXTURE = Path(__file__).parents[1] / "fixtures/formats/preflop-charts-1.json"


def test_the_closest_chart_serves_and_then_the_preset(gecko_home):
    assert own_chart("UTG", "open") is None
    keep_charts(read_charts(FIXTURE))
    assert chart_range("UTG", "open") == chart_range("LJ", "open", seats=9) == "TT+, AQ+"
    assert chart_range("UTG", "open", seats=9) == preset_range("UTG", "open", seats=9)
    assert chart_range("BB", "call", "BTN") == "22-99, K2s+:0.5"
    assert chart_range("BB", "call", "CO") == "22-99, KQs"
    live = Chart(seats=9, position="LJ", situation="open", text="22+")
    keep_charts([live], without=read_charts(FIXTURE)[2:])
    assert (chart_range("LJ", "open", seats=9), chart_range("UTG", "open")) == ("22+", "TT+, AQ+")
    assert chart_range("BB", "call", "BTN") == "22-99, KQs"


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('"format": 1', '"format": 2', "newer"),
        ("KQs", "KQz", "charts.1"),
        ("BTN", "BB", "cannot"),
        ("]", "", "JSON"),
    ],
)
def test_a_damaged_file_is_named_and_kept(gecko_home, old, new, said):
    keep_charts([])
    user_data("charts.json").write_text(damaged := FIXTURE.read_text().replace(old, new))
    with pytest.raises(InputError, match=f"charts.json.*{said}"):
        keep_charts([Chart(position="CO", situation="open", text="AA")])
    assert user_data("charts.json").read_text() == damaged


@pytest.mark.parametrize("seats", [2, 6, 9])
def test_every_chart_on_offer_can_be_kept(seats):
    for position in positions(seats):
        for situation in situations(position, seats):
            for against in ("", *opponents(position, situation, seats)):
                assert Chart(
                    seats=seats, position=position, situation=situation, against=against, text="AA"
                ).key


def big_blind(situation, text, against=""):
    return Chart(position="BB", situation=situation, against=against, text=text)


@pytest.mark.parametrize(
    ("charts", "calls", "raises"),
    [
        ([big_blind("call", "22+"), big_blind("three-bet", "QQ+, JJ:0.3")], "22-TT, JJ:0.7", "QQ+, JJ:0.3"),
        ([big_blind("call", "QQ:0.7"), big_blind("three-bet", "QQ:0.3")], "QQ:0.7", "QQ:0.3"),
        ([big_blind("call", "22-QQ", "BTN"), big_blind("three-bet", "JJ+")], "22-QQ", "KK+"),
    ],
)
def test_no_hand_is_both_a_call_and_a_three_bet(gecko_home, charts, calls, raises):
    keep_charts(charts)
    for read in (chart_range, own_chart):
        assert parse_range(read("BB", "call", "BTN")) == pytest.approx(parse_range(calls))
        assert parse_range(read("BB", "three-bet", "BTN")) == pytest.approx(parse_range(raises))


@pytest.mark.parametrize(("own", "other"), [("call", "three-bet"), ("three-bet", "call")])
def test_a_preset_gives_way_to_the_users_chart(gecko_home, own, other):
    keep_charts([big_blind(own, "22+")])
    pairs, preset = parse_range("22+"), parse_range(preset_range("BB", other, "BTN"))
    assert (pairs * preset).any()
    assert chart_range("BB", own, "BTN") == "22+"
    assert parse_range(chart_range("BB", other, "BTN")) == pytest.approx(preset * (1 - pairs))


@pytest.mark.parametrize("seats", [2, 6, 9])
def test_the_presets_for_one_decision_never_overlap(seats):
    for position in positions(seats):
        for raising in {"three-bet", "four-bet", "five-bet"} & {*situations(position, seats)}:
            for against in opponents(position, raising, seats):
                both = (
                    preset_range(position, each, against, seats) for each in (raising, ALTERNATIVE[raising])
                )
                assert sum(map(parse_range, both)).max() <= 1 + 1e-9


def test_a_file_with_two_charts_for_one_spot_is_refused(tmp_path):
    write_charts(tmp_path / "two.json", [big_blind("call", "22+"), big_blind("call", "AK")])
    with pytest.raises(InputError, match=r"charts\.1: is a second chart for BB to call"):
        read_charts(tmp_path / "two.json")
