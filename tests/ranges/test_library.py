import itertools
from pathlib import Path

import pytest

from engine.base.errors import InputError
from engine.ranges.charts import Turn, find_chart, shipped_charts, shipped_ranges
from engine.ranges.library import RangeLibrary, SavedRange, read_ranges, write_ranges
from engine.ranges.positions import positions
from engine.ranges.text import parse_range

FIXTURE = Path(__file__).parents[1] / "fixtures/formats/range-library-1.json"
NIT = SavedRange(name="Nit", text="QQ+, AK")


def shipped(*spot, seats):
    return parse_range(find_chart(shipped_charts(), Turn(*spot, seats=seats, depth=100, ante=0)).text)


@pytest.mark.parametrize("seats", [2, 6, 7, 8, 9])
def test_every_pair_of_seats_has_shipped_charts_that_fit_together(seats):
    names = positions(seats)
    assert len(set(names)) == seats
    widths = [shipped(name, "open", seats=seats).sum() for name in names if name not in ("SB", "BB")]
    assert all(later > 0.9 * earlier for earlier, later in itertools.pairwise(widths))
    for opener, other in itertools.combinations(names, 2):
        for seat, against, call, reraise in (
            (other, opener, "call", "three-bet"),
            (opener, other, "call three-bet", "four-bet"),
            (other, opener, "call four-bet", "five-bet"),
            ("BB", opener, "check", "raise limp"),
        ):
            calls, raises = (shipped(seat, action, against, seats=seats) for action in (call, reraise))
            assert (calls + raises).any() and (calls + raises).max() <= 1.011
            if call == "call":
                assert (calls + raises)[parse_range("AA") > 0] == pytest.approx(1, abs=0.011)


def test_the_shipped_ranges_are_valid_and_named_apart():
    ranges = [SavedRange.from_data(dict(saved)) for saved in shipped_ranges()]
    assert len({saved.path for saved in ranges}) == len(ranges) > 100


def test_import_rename_export_and_delete(tmp_path):
    library = RangeLibrary()
    _, rule = library.add(read_ranges(FIXTURE))
    library.add([NIT, NIT.but(text="KK+")])
    assert [saved.name for saved in RangeLibrary().ranges()] == ["Nit", "Nit (2)", "Continues"]
    library.replace([rule], [rule.but(folder=" A / B/")])
    write_ranges(tmp_path / "all.json", library.ranges())
    assert read_ranges(tmp_path / "all.json")[2] == rule.but(folder="A/B")
    library.replace(library.ranges()[1:])
    assert library.ranges() == [NIT]


def test_a_folder_of_text_files_from_another_tool(tmp_path):
    (tmp_path / "Pack/BTN").mkdir(parents=True)
    (tmp_path / "Pack/BTN/Nit.TXT").write_bytes("QQ+, AK\r\n".encode("utf-16"))
    assert read_ranges(tmp_path / "Pack") == [NIT.but(folder="Pack/BTN")]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{"format": 2, "shelves": []}', "newer Gecko"),
        ('{"format": 1, "ranges": [', "line 1: is not valid JSON"),
        ('{"format": 1, "ranges": [{"name": "x", "text": "AKx"}]}', "ranges.0.text: 'AKx'"),
        ("[]", "not a range library"),
    ],
)
def test_an_unreadable_library_is_never_written_over(gecko_home, content, message):
    gecko_home.mkdir()
    RangeLibrary().path.write_text(content)
    with pytest.raises(InputError, match=message):
        RangeLibrary().add([NIT])
    assert RangeLibrary().path.read_text("utf-8") == content


def test_a_folder_far_too_large_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr("engine.ranges.library.MOST_ENTRIES", 3)
    for name in "abcd":
        (tmp_path / name).mkdir()
    with pytest.raises(InputError, match="more than the limit of 3 files"):
        read_ranges(tmp_path)


def test_a_library_never_outgrows_its_limit_and_one_that_has_still_opens(monkeypatch):
    many, library = [NIT.but(name=f"Nit {number}") for number in range(40)], RangeLibrary()
    library.add(many)
    monkeypatch.setattr("engine.ranges.library._LIMIT", library.path.stat().st_size // 2)
    with pytest.raises(InputError, match="larger than the limit"):
        library.add([NIT])
    assert set(library.ranges()) == set(many)
    library.replace(many[:5])
    assert set(RangeLibrary().ranges()) == set(many[5:])
    with pytest.raises(InputError, match="larger than the limit"):
        write_ranges(library.path.with_name("copy.json"), many)
