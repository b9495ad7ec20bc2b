from pathlib import Path

import pytest

from engine.ranges.library import read_ranges
from engine.ranges.rules import range_on_board
from engine.ranges.terms import RangeError
from engine.ranges.text import parse_range

RNG = Path(__file__).parents[1] / "fixtures/faults/monker.rng"
MEANT = parse_range("KK+, QQ:0.5, A5s:0.75, AKs, AKo:0.25")


@pytest.mark.parametrize("line_end", ["\n", "\r\n", " \n\n"])
def test_the_weight_under_each_hand_is_read(line_end):
    text = RNG.read_text("utf-8").replace("\n", line_end)
    assert parse_range(text).sum() == 25
    assert (range_on_board(text, ()) == MEANT).all()


def test_an_ev_may_be_missing_or_look_like_a_hand():
    text = "AA\n1.0\n22\n0.5;99\n33\n2.5E-4;-1.2E7\nAhKh\n1;NaN\n44\n55"
    assert (parse_range(text) == parse_range("AA, 22:0.5, 33:0.00025, AhKh, 44, 55")).all()


@pytest.mark.parametrize("weight", ["1.5", "-0.5"])
def test_a_weight_out_of_range_is_named(weight):
    with pytest.raises(RangeError, match=r"KK.*from 0 to 1"):
        parse_range(f"AA\n1.0;0.0\nKK\n{weight};20.0")


def test_a_folder_of_them_is_imported(tmp_path):
    (tmp_path / "0.2.rng").write_bytes(RNG.read_bytes())
    (saved,) = read_ranges(tmp_path)
    assert (saved.name, saved.text.count("\n")) == ("0.2", 0)
    assert (parse_range(saved.text) == MEANT).all()
