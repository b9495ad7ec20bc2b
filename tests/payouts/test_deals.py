"""Deals, against ICM counted over every order of finish."""

from fractions import Fraction
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.base.errors import InputError
from engine.payouts.deals import read_players, split_prizes


def naive_icm(stacks, prizes):
    equity = [Fraction(0)] * len(stacks)
    for order in permutations(range(len(stacks))):
        chance, left = Fraction(1), sum(stacks)
        for player in order:
            chance, left = chance * stacks[player] / left, left - stacks[player]
        for player, prize in zip(order, prizes, strict=False):
            equity[player] += chance * prize
    return equity


@given(
    st.lists(st.integers(1, 10**7), min_size=2, max_size=5),
    st.lists(st.integers(1, 10**9), min_size=1, max_size=7),
    st.floats(0, 1),
    st.sampled_from([1, 100, 2500]),
)
def test_every_way_adds_up_and_icm_is_within_one_step(stacks, cents, part, step):
    cents = [*sorted(cents, reverse=True), 0, 0, 0, 0][: len(stacks)]
    kept = int(part * (cents[0] - cents[1]))
    deal = split_prizes(stacks, [each / 100 for each in cents], kept / 100, step / 100)
    cents[0] -= kept
    for way in (deal.icm, deal.chip_chop, deal.even):
        assert sum(round(100 * each) for each in way) == sum(cents)
        assert cents[-1] - step < round(100 * min(way)) and round(100 * max(way)) <= cents[0] + step
    for paid, fair in zip(deal.icm, naive_icm(stacks, cents), strict=True):
        assert abs(round(100 * paid) - fair) <= step


def test_a_chip_chop_gives_no_more_than_first_prize():
    deal = split_prizes([9000, 600, 400], [500, 300, 200])
    assert deal.chip_chop == (500, 260, 240) and deal.is_capped


def test_the_command(gecko):
    """The places below the three who are left have been paid."""
    flags = "deal", "--stacks", "5000,3000,2000", "--payouts", "1st $1,100, 2nd 600, 3rd 400, 4th-5th 250"
    deal = gecko(*flags, "--play-for", 100, "--json").json
    assert deal["icm"] == [767.86, 655, 577.14] and deal["chip_chop"] == [800, 640, 560]
    assert (deal["even"], deal["pool"]) == ([666.67, 666.67, 666.66], 2100)
    assert gecko(*flags, "--play-for", 100, "--round-to", 25, "--json").json["icm"] == [775, 650, 575]
    assert (
        "--play-for: comes out of first prize, so it can be at most 500"
        in gecko(*flags, "--play-for", 501).err
    )
    assert "gets 100.00 more" in gecko(*flags, "--play-for", 100).out


@pytest.mark.parametrize(
    ("text", "names", "stacks"),
    [
        ("Ann 1,250,000\n\nBig Ben 22: 800k", ("Ann", "Big Ben 22"), (1_250_000, 800_000)),
        ("Zoë\t1 250 000\nUTG+1 (3.000.500)", ("Zoë", "UTG+1"), (1_250_000, 3_000_500)),
        ("12k, 30k, 5500", ("Player 1", "Player 2", "Player 3"), (12_000, 30_000, 5500)),
        ("12,500\n30,000", ("Player 1", "Player 2"), (12_500, 30_000)),
    ],
)
def test_players_as_people_type_them(text, names, stacks):
    assert read_players(text) == (names, stacks)


def test_a_line_without_a_stack_is_named():
    with pytest.raises(InputError, match="line 2: 'Ben' is not a name and a stack"):
        read_players("Ann 500\nBen")
