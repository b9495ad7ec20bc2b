import json
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.cards.combos import CELL_OF, parse_combo
from engine.ranges.terms import RangeError
from engine.ranges.text import format_range, parse_range

CASES = json.loads((Path(__file__).parents[1] / "fixtures/range-cases.json").read_text("utf-8"))


@pytest.mark.parametrize("case", [c for c in CASES if "combos" in c], ids=lambda c: ascii(c["text"][:30]))
def test_pasted_spellings(case):
    weights = parse_range(case["text"])
    assert weights.sum() == pytest.approx(case["combos"])
    assert np.array_equal(parse_range(format_range(weights)), weights)


@pytest.mark.parametrize("case", [c for c in CASES if "error" in c], ids=lambda c: c["text"])
def test_bad_text_names_its_piece(case):
    with pytest.raises(RangeError) as caught:
        parse_range(case["text"])
    assert case["text"][caught.value.start : caught.value.end] == case["error"]
    assert case["error"] in str(caught.value)


@pytest.mark.parametrize(
    ("text", "piece"),
    [
        ("\ufeffA♠\ufe0fK♥\ufe0f, Q♠\ufe0fx, JJ", "Q♠\ufe0fx"),
        ("AA[/50]", "[/50]"),
        ("[50]AA[/40]", "[/40]"),
        ("[50]AA:0.5[/50]", "AA:0.5"),
        ("AA, 120%", "120%"),
        ("AA:nan", "AA:nan"),
        ("AKs:0,75, QQ", "AKs:0,75"),
        ("AA, :0.5", ":"),
        ("AA-AKs", "AA-AKs"),
        ("A5-AA", "A5-AA"),
    ],
)
def test_more_faults(text, piece):
    with pytest.raises(RangeError) as caught:
        parse_range(text)
    assert text[caught.value.start : caught.value.end] == piece


@pytest.mark.parametrize(
    ("text", "shortest"),
    [
        ("AA, KK, QQ", "QQ+"),
        ("AKs, AKo", "AK"),
        ("A2s, A3s, A4s, A5s", "A5s-A2s"),
        ("T9s, 98s, 87s", "T9s-87s"),
        ("any", "random"),
        ("any, 72o:0", "random, 72o:0"),
        ("AKo, AhKd:0", "AKo, AhKd:0"),
        ("[50]Kh Ah, JJ[/50]", "JJ:0.5, AhKh:0.5"),
        ("AA:50%", "AA:0.5"),
        ('"22+,55:0,44:0"', "66+, 33-22"),
        ("", ""),
    ],
)
def test_shortest_form(text, shortest):
    assert format_range(parse_range(text)) == shortest


@given(st.integers(0, 2**32), st.floats(0, 1), st.floats(0, 0.3))
def test_printing_is_lossless(seed, fill, noise):
    random = np.random.default_rng(seed)
    levels = np.array([1, 1, 1, 0.5, random.random(), 1e-17])[: random.integers(1, 7)]
    weights = (random.choice(levels, 169) * (random.random(169) < fill))[CELL_OF]
    odd = random.random(1326) < noise
    weights[odd] = random.choice([0, *levels], odd.sum())
    assert np.array_equal(parse_range(format_range(weights)), weights)


@given(st.text("AKQT1092shdo+-:,.%[]/ \n♠é", max_size=14))
def test_any_text_is_read_or_refused_with_a_place(text):
    try:
        assert 0 <= parse_range(text).min() <= parse_range(text).max() <= 1
    except RangeError as error:
        assert 0 <= error.start < error.end <= len(text)


def test_percent_takes_whole_hands_from_the_top():
    for percent in range(101):
        assert abs(parse_range(f"{percent}%").sum() - 13.26 * percent) <= 6
    assert np.array_equal(parse_range("5-15%"), parse_range("15%") - parse_range("5%"))
    assert format_range(parse_range("1.4%")) == "QQ+"
    assert parse_range("15%")[parse_combo("7h2c")] == 0


@pytest.mark.parametrize(
    ("text", "same"),
    [
        ("Ax", "A2+"),
        ("Axs+, Kxo", "A2s+, K2o+"),
        ("Qxs+", "Q2s+, K2s+, A2s+"),
        ("AKs@50, QQ+@ 25%", "AKs:0.5, QQ+:0.25"),
        ("AhQ", "AhQh, AhQs, AhQd, AhQc"),
        ("AhA", "AhAs, AhAd, AhAc"),
        ("5,9%, 22+", "22+"),
        ("3%, JJ+, AK", "JJ+, AK"),
        ("100.0% any", "any"),
    ],
)
def test_short_forms(text, same):
    assert np.array_equal(parse_range(text), parse_range(same))


def test_a_percentage_that_is_not_the_lists_own_means_the_best_hands():
    for share, rest in (("10%", "22+, A2s+"), ("15.5%", "76s")):
        assert np.array_equal(
            parse_range(f"{share}, {rest}"), np.maximum(parse_range(share), parse_range(rest))
        )
