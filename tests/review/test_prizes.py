import shutil
from pathlib import Path

import numpy as np
import pytest

from engine.base.errors import InputError
from engine.equity.calculator import compute_equity
from engine.histories.reading import read_pasted
from engine.histories.replay import steps
from engine.payouts.structures import Structures, Terms, priced, terms_for
from engine.ranges.text import format_range
from engine.review.prizes import needed_in_prizes
from engine.text.played_spot import pricing_note
from tests.review.hands import last_grade
from tests.table import naive

BUBBLE = (Path(__file__).parent / "bubble.txt").read_text("utf-8")
FIXTURE = Path(__file__).parents[1] / "fixtures" / "formats" / "payouts-1.json"
TERMS = Terms(payouts=(225, 135, 90))


def hand(*changes):
    text = BUBBLE
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    (played,) = read_pasted(text)
    return played


@pytest.mark.parametrize("terms", [None, TERMS])
def test_a_call_is_priced_as_by_hand_against_the_solved_range(terms):
    graded = last_grade(hand(), terms=terms)
    answer, blind = graded.best_play, graded.chip_worth * hand().big_blind
    assert graded.in_prizes == bool(terms)
    shove = format_range((answer.ranges[0] / answer.ranges[0].max()).round(3))
    showdown = compute_equity(["Qs7s", shove])
    tied = 1 - showdown.win[0] - showdown.win[1]

    def worth(put_in, hero, shorty):
        prizes = (TERMS.payouts, (), (50, 25, 75, 37.5), 375) if terms else ()
        stacks, put = (6000, 11000, 21000, 12000), (6000, put_in, 100, 100)
        return naive.settle(stacks, put, (shorty, hero, None, None), None, *prizes)[1]

    called = np.dot([showdown.win[0], tied, showdown.win[1]], [worth(6000, own, 1) for own in (2, 1, 0)])
    expected = called - worth(1100, None, 1)
    assert answer["call"].ev == pytest.approx(expected, abs=0.05 * blind)
    assert answer.equity == pytest.approx(showdown.equity[0], abs=2e-3)
    assert answer["call"].frequency == pytest.approx(float(expected > 0), abs=0.01)
    lost, won = worth(6000, 0, 1), worth(6000, 2, 1)
    needed = needed_in_prizes(hand(), list(steps(hand()))[3][0], 0, terms)
    assert needed == pytest.approx((worth(1100, None, 1) - lost) / (won - lost))


def test_the_note_says_what_was_counted():
    assert "Priced in chips, which ignores the prizes and bounties" in pricing_note(hand(), None)
    assert "4 left, all at this table, and 3 paid. Half of each bounty" in pricing_note(hand(), TERMS)
    assert "Bounties are left out" in pricing_note(hand(), Terms(payouts=(50, 30, 20)))


def test_the_field_is_filled_in_from_the_players_left():
    icm, bounties = priced(hand(), TERMS.but(players_left=40, average_stack=10_000))
    assert (len(icm.outside), sum(icm.outside)) == pytest.approx((36, 350_000))
    assert (bounties, icm.bounty_pool) == ((50, 25, 75, 37.5), 3750)
    assert priced(hand(), TERMS.but(players_left=3))[0].outside == ()


def test_terms_are_remembered_for_the_tournament_alone():
    Structures().remember(hand(), TERMS)
    assert terms_for(hand(("#250000000001", "#250000000002"))) == TERMS
    assert terms_for(hand(("#4100200300", "#4100200301"))) is None


def test_the_first_format_opens(gecko_home):
    gecko_home.mkdir()
    shutil.copy(FIXTURE, gecko_home / "payouts.json")
    payouts = (450, 270, 90.5, 90.5)
    assert terms_for(hand()) == Terms(name="Nightly <9>", payouts=payouts, players_left=7, average_stack=9000)
    assert Structures().named()["Nightly <9>"] == payouts
    Structures().keep("Nightly <9>", None)
    assert "Nightly <9>" not in Structures().named()
    assert terms_for(hand()).payouts == payouts


@pytest.mark.parametrize("text", ["{", '{"format": 2}', '{"structures": 3}'])
def test_a_file_that_cannot_be_read_is_never_written_over(tmp_path, text):
    (path := tmp_path / "payouts.json").write_text(text)
    with pytest.raises(InputError, match=r"payouts\.json"):
        Structures(path).keep("New", (1,))
    assert path.read_text("utf-8") == text
