"""Usual payouts, and those that a summary gives to Review."""

import json
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.histories.library import Library
from engine.histories.reading import read_pasted
from engine.histories.summary import Summary
from engine.payouts.field import players_left
from engine.payouts.lobby import read_payouts
from engine.payouts.structures import ESTIMATED, FROM_SUMMARY, Structures, Terms, priced, terms_for
from engine.payouts.summarised import payouts_of
from engine.payouts.templates import usual_payouts
from tests.tracker.tournaments import SUMMARIES, stars_hand


def hand_of(*arguments, **named):
    return next(read_pasted(stars_hand(*arguments, **named)))


@given(st.integers(2, 60_000), st.integers(50, 100_000), st.none() | st.floats(0.01, 0.33))
def test_a_template_falls_and_adds_up_to_the_cent(entries, cents_each, share):
    paid = share and max(round(entries * share), 1)
    payouts = usual_payouts(entries, entries * cents_each / 100, paid)
    assert sum(round(100 * prize) for prize in payouts) == entries * cents_each
    assert all(above >= below > 0 for above, below in pairwise(payouts))
    assert len(payouts) == paid or (not paid and 0.14 < len(payouts) / entries <= 0.5)


def test_the_command_prints_what_payouts_reads(gecko):
    printed = gecko("payouts", "--entries", 1000, "--pool", "$10,000", "--paid", "12%").out
    payouts = read_payouts(printed)
    assert (len(payouts), round(sum(payouts), 2)) == (120, 10_000) and 20 <= payouts[-1] < 23
    assert gecko("payouts", "--pool", 1200, "--seat", 530, "--json").json == {"payouts": [530, 530, 140]}
    assert "from 1 to 9 places" in gecko("payouts", "--entries", 9, "--pool", 90, "--paid", 10).err
    assert "too small" in gecko("payouts", "--pool", 90, "--seat", 100).err


@pytest.mark.parametrize(
    ("summary", "expected"),
    [
        (Summary(entries=3, pool=15, place=2, prize=0), (15,)),
        (Summary(entries=3, pool=1000, place=1, prize=1000), (1000,)),
        (Summary(entries=3, pool=1000, place=3, prize=100), (562.5, 337.5, 100)),
        (Summary(entries=9, pool=90, place=3, prize=0), (58.5, 31.5)),
        (Summary(entries=7, pool=70, prizes=((3, 3, 14), (4, 7, 0))), (35, 21, 14)),
        (Summary(entries=50, pool=230, seats=4, seat_value=55), (55, 55, 55, 55, 10)),
        (Summary(entries=50, pool=230, name="Satellite to the Main"), ()),
        (Summary(entries=6, pool=30, name="Double or Nothing"), (10, 10, 10)),
        (Summary(entries=900, pool=1e6, name="Marathon [Day 1]"), ()),
    ],
)
def test_what_a_summary_leaves_out_is_estimated(summary, expected):
    assert payouts_of(summary) == (expected, False)


def test_the_users_own_prize_stays_in_an_estimate():
    payouts, _ = payouts_of(Summary(entries=500, pool=1000, place=7, prize=23.4))
    assert (payouts[6], len(payouts), round(sum(payouts), 2)) == (23.4, 75, 1000)
    assert list(payouts) == sorted(payouts, reverse=True)


def test_an_imported_summary_is_the_payouts_until_the_user_gives_others(gecko):
    bubble = hand_of(7, (2000, 4000, 3000), "won")
    assert terms_for(bubble) is None
    gecko("import", SUMMARIES)
    assert terms_for(bubble) == Terms(name=FROM_SUMMARY, payouts=(35.1, 18.9))
    assert terms_for(hand_of(7, (2000, 4000, 3000), "won", tournament=3100000003)).payouts == (55, 55, 10)
    Structures().remember(bubble, Terms(payouts=(60, 40)))
    assert terms_for(bubble).payouts == (60, 40)


def test_a_large_field_is_never_taken_for_a_final_table(gecko):
    gecko("import", SUMMARIES)
    first = hand_of(1, (10_000,) * 6, "won", tournament=200000001)._replace(site="GGPoker")
    terms = terms_for(first)
    assert (terms.name, terms.players_left, len(terms.payouts)) == (ESTIMATED, 1200, 180)
    assert round(sum(terms.payouts)) == 6000  # The other half of the pool is bounties.
    icm, bounties = priced(first, terms)
    assert (bounties, icm.bounty_pool) == ((2.5,) * 6, 6000)
    stray = hand_of(90, (31_337, 52_100, 18_020), "won", tournament=200000001)._replace(site="GGPoker")
    assert terms_for(stray) is None


def test_review_takes_a_summary_from_among_its_files(gecko, tmp_path):
    (tmp_path / "hand.txt").write_text(stars_hand(7, (1000, 4000, 4000), "won"), "utf-8")
    units = [
        json.loads(gecko("review", tmp_path / "hand.txt", *more, "--json").out.splitlines()[0])["unit"]
        for more in ([], [SUMMARIES / "pokerstars.txt"])
    ]
    assert units == ["chips", "prize money"]


def test_a_new_summary_outdates_the_grades_of_its_hands(gecko):
    with Library.open() as library:
        library.add([hand_of(7, (2000, 7000), "won"), hand_of(8, (2000, 7000), "won", tournament=5)])
        library.database.executemany("INSERT INTO grades VALUES (NULL, ?, 0, '', 0, x'')", [(1,), (2,)])
        gecko("import", SUMMARIES)
        assert library.database.execute("SELECT hand FROM grades").fetchall() == [(2,)]


def played_out(rng, entries):
    """Chips change hands at random within tables of six, which are drawn afresh now and then."""
    stacks, hands, truth, template = np.full(entries, 10_000.0), [], [], hand_of(1, (500,) * 6, "won")
    tables = np.arange(entries)
    while stacks[0] and (left := int((stacks > 0).sum())) > 1:
        if len(hands) % 12 == 0 or left <= 6:
            tables = rng.permutation(np.flatnonzero(stacks))
        before = stacks.copy()
        for table in np.array_split(tables, -(-len(tables) // 6)):
            if len(table := table[before[table] > 0]) < 2:
                continue
            winner, loser = rng.choice(table, 2, replace=False)
            risked = min(stacks[winner], stacks[loser], round(before.sum() / left * rng.exponential(0.4)))
            stacks[[winner, loser]] += risked, -risked
            if 0 in table:
                seats = np.sort(table)
                won = tuple(stacks[seats].tolist())
                seated = tuple(before[seats].tolist())
                hands.append(template._replace(stacks=seated, put_in=seated, won=won, hero=0, stated=None))
                truth.append(left)
    return hands, np.array(truth), 1 if stacks[0] else truth[-1]


def test_the_players_left_are_estimated_closely_in_simulated_tournaments():
    rng, errors = np.random.default_rng(3), []
    for _ in range(12):
        hands, truth, place = played_out(rng, 120)
        estimate = np.array(players_left(Summary(entries=120, place=place), hands))
        assert (estimate[0], estimate[-1]) == (120, truth[-1])
        assert (estimate[truth <= 6] == truth[truth <= 6]).all()
        errors += abs(np.log(estimate / truth)).tolist()
    assert np.median(errors) < 0.12 and np.percentile(errors, 90) < 0.35
