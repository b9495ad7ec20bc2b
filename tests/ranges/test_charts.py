from pathlib import Path

import pytest

from engine.base.errors import InputError
from engine.base.folders import user_data
from engine.ranges.charts import (
    Chart,
    Turn,
    find_chart,
    keep_charts,
    opponents,
    own_charts,
    range_in_force,
    read_charts,
    situations,
    write_charts,
)
from engine.ranges.positions import positions
from engine.ranges.text import format_range, parse_range

FIXTURE = Path(__file__).parents[1] / "fixtures/formats/preflop-charts-1.json"
SOLVED = "TT+, A5s"


def chart_range(*spot, **game):
    return format_range(range_in_force(own_charts(), Turn(*spot, **game), parse_range(SOLVED)))


def same(text):
    return format_range(parse_range(text))


@pytest.mark.parametrize(
    ("depth", "ante", "text"),
    [
        (100, 0, "A2+"),
        (85, 0, "A2+"),
        (100, 1, "22+"),
        (60, 0, "22+"),
        (22, 0.9, "K2+"),
        (29, 1, "Q2+"),
        (25, 0, "22+"),
    ],
)
def test_a_chart_serves_its_own_depth_and_ante(gecko_home, depth, ante, text):
    keep_charts(charts := read_charts(FIXTURE.with_name("preflop-charts-2.json")))
    assert set(own_charts()) == set(charts)
    assert find_chart(own_charts(), Turn("BTN", "open", depth=depth, ante=ante)).text == text


def test_the_closest_chart_serves_and_then_the_solve(gecko_home):
    assert chart_range("UTG", "open") == same(SOLVED)
    keep_charts(read_charts(FIXTURE))
    assert chart_range("UTG", "open") == chart_range("LJ", "open", seats=9) == same("TT+, AQ+")
    assert chart_range("UTG", "open", seats=9) == same(SOLVED)
    assert chart_range("UTG", "open", depth=20, ante=1) == same("TT+, AQ+")
    assert chart_range("BB", "call", "BTN") == same("22-99, K2s+:0.5")
    assert chart_range("BB", "call", "CO") == same("22-99, KQs")
    live = Chart(seats=9, position="LJ", situation="open", text="22+")
    keep_charts([live], without=read_charts(FIXTURE)[2:])
    assert (chart_range("LJ", "open", seats=9), chart_range("UTG", "open")) == ("22+", same("TT+, AQ+"))
    assert chart_range("BB", "call", "BTN") == same("22-99, KQs")


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('"format": 1', '"format": 3', "newer"),
        ("KQs", "KQz", "charts.1"),
        ("BTN", "BB", "cannot"),
        ("]", "", "JSON"),
    ],
)
def test_a_damaged_file_is_named_and_kept(gecko_home, old, new, said):
    keep_charts([])
    user_data("charts.json").write_text(damaged := FIXTURE.read_text("utf-8").replace(old, new))
    with pytest.raises(InputError, match=f"charts.json.*{said}"):
        keep_charts([Chart(position="CO", situation="open", text="AA")])
    assert user_data("charts.json").read_text("utf-8") == damaged


@pytest.mark.parametrize("seats", [2, 6, 9])
def test_every_chart_on_offer_can_be_kept(seats):
    for position in positions(seats):
        for situation in situations(position, seats):
            for against in ("", *opponents(position, situation, seats)):
                assert Chart(
                    seats=seats, position=position, situation=situation, against=against, text="AA"
                ).place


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
    assert chart_range("BB", "call", "BTN") == same(calls)
    assert chart_range("BB", "three-bet", "BTN") == same(raises)


@pytest.mark.parametrize(("own", "other"), [("call", "three-bet"), ("three-bet", "call")])
def test_the_solve_gives_way_to_the_users_chart(gecko_home, own, other):
    keep_charts([big_blind(own, "22+")])
    assert chart_range("BB", own, "BTN") == "22+"
    assert chart_range("BB", other, "BTN") == "A5s"


def test_a_file_with_two_charts_for_one_spot_is_refused(tmp_path):
    write_charts(tmp_path / "two.json", [big_blind("call", "22+"), big_blind("call", "AK")])
    with pytest.raises(InputError, match=r"charts\.1: is a second chart for BB to call"):
        read_charts(tmp_path / "two.json")
