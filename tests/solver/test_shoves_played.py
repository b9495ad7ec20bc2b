import shutil
from pathlib import Path

import numpy as np
import pytest

from engine.base.errors import InputError
from engine.cards.combos import CELL_OF, parse_combo
from engine.equity.calculator import compute_equity
from engine.histories.reading import read_pasted
from engine.histories.replay import steps
from engine.payouts.structures import Structures, Terms, priced, terms_for
from engine.ranges.text import format_range
from engine.review.shoves import chart_decision, needed_in_prizes
from engine.text.played_spot import pricing_note
from tests.table import naive

BUBBLE = (Path(__file__).parent / "bubble.txt").read_text()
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
def test_a_call_is_priced_as_by_hand_against_the_charts_range(terms):
    decision = chart_decision(hand(), 3, terms)
    assert (decision.chart, decision.played) == ("BB vs SB", "fold")
    assert decision.in_prizes == bool(terms)
    shove = format_range(decision.ranges[0].round(3))
    showdown = compute_equity(["Qs7s", shove])
    tied = 1 - showdown.win[0] - showdown.win[1]

    def worth(put_in, hero, shorty):
        prizes = (TERMS.payouts, (), (50, 25, 75, 37.5), 375) if terms else ()
        stacks, put = (6000, 11000, 21000, 12000), (6000, put_in, 100, 100)
        return naive.settle(stacks, put, (shorty, hero, None, None), None, *prizes)[1]

    called = np.dot([showdown.win[0], tied, showdown.win[1]], [worth(6000, own, 1) for own in (2, 1, 0)])
    expected = called - worth(1100, None, 1)
    # The two folds leave the shover a little stronger than the range alone.
    assert decision.evs == pytest.approx({"fold": 0, "call": expected}, abs=0.05 * decision.big_blind_worth)
    assert decision.equity == pytest.approx(showdown.equity[0], abs=1e-4)
    assert decision.frequency == (expected > 0)
    lost, won = worth(6000, 0, 1), worth(6000, 2, 1)
    needed = needed_in_prizes(hand(), list(steps(hand()))[3][0], 0, terms)
    assert needed == pytest.approx((worth(1100, None, 1) - lost) / (won - lost))


def test_a_player_still_to_act_and_one_whose_cards_are_given():
    played = hand()
    waiting = chart_decision(played._replace(actions=played.actions[:3]), 3, TERMS)
    assert (waiting.played, waiting.evs) == (None, chart_decision(played, 3, TERMS).evs)
    assert chart_decision(played, 2, TERMS) is None
    aces = chart_decision(played, 2, TERMS, cards=(51, 50))
    assert (aces.chart, aces.played, aces.frequency) == ("SB", "shove", 1)
    assert aces.ranges[1][parse_combo("KsKh")] == 1
    assert len(aces.ranges[1]) == len(CELL_OF)


def test_what_the_charts_do_not_cover_is_left_alone():
    small_raise = hand(("raises 4900 to 5900 and is all-in", "raises 1000 to 2000"), ("(4900)", "(1000)"))
    deep = hand(
        ("(6000", "(60000"), ("(11000", "(70000"), ("4900 to 5900", "58900 to 59900"), ("(4900", "(58900")
    )
    for played in (small_raise, deep, hand()._replace(tournament="")):
        assert chart_decision(played, 3, TERMS) is None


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
    assert path.read_text() == text
