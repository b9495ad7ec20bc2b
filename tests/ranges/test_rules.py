import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.cards.combos import parse_combo
from engine.cards.deck import parse_cards
from engine.ranges.rules import parse_rule, range_on_board
from engine.ranges.terms import RangeError
from engine.ranges.text import parse_range
from tests.ranges.test_text import CASES

FLOP = parse_cards("Ks 9s 4d")


def never():
    raise AssertionError("not needed")


def by_equity(text, held, equities):
    combos = np.arange(len(held))
    arrays = (lambda: np.array([held], float)), (lambda: np.array([equities], float))
    return parse_rule(text).weights(np.array([FLOP]), combos, *arrays)[0]


def test_plain_text_is_a_rule_that_reads_nothing():
    for case in CASES:
        if "error" in case:
            with pytest.raises(RangeError):
                parse_rule(case["text"])
            continue
        rule = parse_rule(case["text"])
        assert not rule.reads_board and not rule.reads_equity
        assert np.array_equal(
            rule.weights(np.empty((1, 0), int), np.arange(1326), never, never)[0], parse_range(case["text"])
        )


@pytest.mark.parametrize(
    ("text", "combos"),
    [
        ("set", 9),
        ("Two Pairs+", 9 + 27),
        ("overpair+", 9 + 27 + 6),
        ("top-pair", 3 * 40),
        ("flush draw:0.5", 55 / 2),
        ("[50]flush draws, sets[/50]", 64 / 2),
        ("top pair & flush draw", 0),
        ("AK and top pair, QQ", 12 + 6),
        ("set, 44:0", 6),
        ("AA KK nut flush draw", 6 + 3 + 10),
    ],
)
def test_counts_on_a_flop(text, combos):
    assert range_on_board(text, FLOP).sum() == combos


def test_categories_are_read_again_on_each_card():
    boards = np.array([[*FLOP, *parse_cards(card)] for card in ("2c", "Ac", "2s")])
    hands = np.array([parse_combo("KhQh"), parse_combo("8s7s")])
    weights = parse_rule("top pair+, flush draw:0.5").weights(boards, hands, never, never)
    assert weights.tolist() == [[1, 0.5], [0, 0.5], [1, 1]]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("equity>60%", [1, 0, 0, 0, 0]),
        ("equity >= 0.6", [1, 1, 1, 0, 0]),
        ("equity<60", [0, 0, 0, 1, 0]),
        ("equity 0-60%:0.5", [0, 0.5, 0.5, 0.5, 0]),
        ("best 25%", [1, 0, 0, 0, 0]),
        ("best 50%", [1, 0.5, 0.5, 0, 0]),
        ("best 12.5-50%", [0.5, 0.5, 0.5, 0, 0]),
        ("random:0.5, best 50%", [1, 0.75, 0.75, 0.5, 0.5]),
    ],
)
def test_equity_conditions(text, expected):
    assert parse_rule(text).reads_equity
    assert by_equity(text, [1, 0.5, 1.5, 1, 0], [0.9, 0.6, 0.6 + 1e-12, 0, np.nan]).tolist() == expected


@given(st.integers(0, 2**32), st.integers(0, 100))
def test_best_and_worst_meet_their_share_exactly(seed, percent):
    random = np.random.default_rng(seed)
    held, equities = random.choice([0, 0.3, 1], 40), random.integers(0, 9, 40) / 8
    best = by_equity(f"best {percent}%", held, equities)
    assert best @ held == pytest.approx(held.sum() * percent / 100)
    assert np.all(np.diff(best[np.argsort(equities)]) >= 0)
    assert by_equity(f"worst {100 - percent}%", held, equities) @ held == pytest.approx((1 - best) @ held)


@pytest.mark.parametrize(
    "piece",
    [
        "top pear",
        "flsh draw",
        "straight flush draw",
        "gutshot+",
        "best",
        "best 140%",
        "equity 60%",
        "set & AKx",
        "flush &",
    ],
)
def test_bad_rules_name_their_piece(piece):
    text = f"AA, {piece} , KK"
    with pytest.raises(RangeError) as caught:
        parse_rule(text)
    assert text[caught.value.start : caught.value.end].strip() == piece


def test_a_category_needs_a_board():
    with pytest.raises(RangeError, match=r"'top pair\+' at character 5 .* before the flop"):
        range_on_board("AA, top pair+", ())


def test_rules_do_not_load_the_compiler():
    check = "import sys, engine.ranges.rules; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0
