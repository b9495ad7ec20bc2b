"""Rooms that borrow a layout, and older layouts. Each figure was added up from the text of the sample."""

import json
import shutil
from pathlib import Path

import pytest

from engine.cards.deck import cards_text
from engine.histories.library import Library
from engine.histories.played_hand import PlayedHand
from engine.histories.reading import read_file, read_pasted
from tests.histories.samples import nets

FIXTURES = Path(__file__).parents[1] / "fixtures"
WEPLAY, OLD_WPN = "faults/winnings-before-rake.txt", "layouts/wpn-old-tournament.txt"


def text_of(name, *edits):
    text = (FIXTURES / name).read_text(encoding="utf-8")
    for old, new in edits:
        assert old in text
        text = text.replace(old, new)
    return text


def read(name, *edits):
    hands = list(read_pasted(text_of(name, *edits)))
    assert all(isinstance(hand, PlayedHand) for hand in hands), hands
    return hands


def test_winnings_stated_before_the_rake():
    (hand,) = read(WEPLAY)
    assert (hand.site, hand.rake, hand.fees, hand.note) == ("WePlay", 0.36, 0, "")
    assert nets(hand) == {"PlayerA": 3.39, "PlayerB": -0.25, "PlayerC": -3.5}
    assert read(WEPLAY, ("collected $7.25", "collected $6.89")) == [hand]


def test_winners_of_a_split_pot_share_the_rake():
    (hand,) = read(
        WEPLAY,
        ("folds\nUncalled bet ($5) returned to PlayerA", "calls $5\n*** RIVER *** [Jh 6s 2d 9c] [3c]"),
        ("*** SHOW DOWN", "PlayerC: checks\nPlayerA: checks\n*** SHOW DOWN"),
        ("doesn't show hand", "shows [Ad Jc]\nPlayerB: shows [## ##]\nPlayerC: shows [As Jd]"),
        ("collected $7.25 from pot", "collected $8.63 from pot\nPlayerC collected $8.62 from pot"),
        ("$7.25 | Rake $0.36", "$17.25 | Rake $0.86"),
    )
    assert nets(hand) == {"PlayerA": -0.3, "PlayerB": -0.25, "PlayerC": -0.31}


def test_a_tournament_with_its_title_before_its_number():
    title = "Tournament (Friday (Deep))#3100, $5+$0.50 Hold'em No Limit - Level I (0.25/0.50)"
    (hand,) = read(WEPLAY, ("Hold'em No Limit ($0.25/$0.50)", title), ("Rake $0.36", "Rake 0"))
    assert (hand.tournament, hand.currency) == ("3100", "")


@pytest.mark.parametrize(
    ("header", "table", "site"),
    [
        ("PokerBros", "Club 41", "PokerBros"),
        ("PokerMaster", "Club 41", "PokerMaster"),
        ("PPPoker", "Club 41", "PPPoker"),
        ("Upoker", "Club 41", "UPoker"),
        ("X-Poker", "Club 41", "X-Poker"),
        ("Pokerrrr 2", "Club 41", "Pokerrrr"),
        ("Run It Once Poker", "Club 41", "Run It Once Poker"),
        ("PokerStars", "PPPoker_4100", "PPPoker"),
        ("PokerStars Zoom", "Club 41", "PokerStars"),
        ("PokerStars.fr", "Supremacy", "PokerStars"),
    ],
)
def test_a_hand_is_filed_under_the_room_that_it_names(header, table, site):
    edits = ("PokerBros Hand", f"{header} Hand"), ("Club 41", table)
    hands = read("faults/club-app-filed-as-another-site.txt", *edits)
    assert [hand.site for hand in hands] == ["PokerStars", site]


@pytest.mark.parametrize(("mark", "site"), [(" (PokerBros)", "PokerBros"), (" (Party)", "partypoker")])
def test_a_trackers_export_names_the_room_after_partypokers_header(mark, site):
    assert read("histories/partypoker.txt", (" *****\n", f" *****{mark}\n"))[0].site == site


@pytest.mark.parametrize(
    ("file", "edits", "tournament"),
    [
        ("HH20180602 T8100200-G0.txt", (), "8100200"),
        ("HH20180602 T8100200-G0.txt", (("50  (", "50 Oak ("), ("Pot: 125", "Pot: 125. Rake 0")), "8100200"),
        ("renamed.txt", (), "tournament"),
        ("HH20180602 G31000.txt", (("50  (", "50 Oak ("), ("Pot: 125", "Pot: 125. Rake 0")), ""),
    ],
)
def test_an_old_wpn_tournament_is_named_only_by_its_file(tmp_path, file, edits, tournament):
    (tmp_path / file).write_text(text_of(OLD_WPN, *edits))
    (hand,) = read_file(tmp_path / file)
    assert (hand.tournament, hand.currency) == (tournament, "" if tournament else "$")
    assert nets(hand) == {"Ann": 75, "Bo": -25, "Cy": -50}


@pytest.mark.parametrize("who", [{}, {"player_id": 0}])
def test_the_site_adds_to_the_pot_in_open_hand_history(who):
    (before,) = read("reported/open-hand-history.ohh")[:1]
    record, _ = json.JSONDecoder().raw_decode(text_of("reported/open-hand-history.ohh"))
    record["ohh"]["rounds"][0]["actions"].insert(0, {"action": "Add to Pot", "amount": 5, **who})
    record["ohh"]["pots"][0]["amount"] += 5
    record["ohh"]["pots"][0]["player_wins"][0]["win_amount"] += 5
    (hand,) = read_pasted(json.dumps(record))
    assert (hand.house_chips, hand.total_pot, hand.put_in) == (5, before.total_pot + 5, before.put_in)


def test_ipoker_as_pokertracker_writes_it():
    cash, tournament = read("layouts/ipoker-text.txt")
    assert (cash.site, cash.number, cash.currency, cash.table) == ("iPoker", "7100000001", "€", "Alder")
    assert (cash.total_pot, cash.rake, cash.difference) == (20.5, 1, 0)
    assert (cards_text(cash.cards[cash.hero]), cards_text(cash.board)) == ("Th Ah", "Td 4c 2s")
    assert nets(cash) == {"Ann": -10, "Bo [SA]": -0.5, "Cy": 9.5}
    assert (tournament.tournament, tournament.currency, tournament.big_blind) == ("810000001", "", 400)
    assert nets(tournament) == {"Ann": 1080, "Bo": 420, "Cy": -1500}


def test_unibet_in_2021():
    (hand,) = read("layouts/unibet-2021.txt")
    assert (hand.site, hand.number, hand.table, hand.big_blind) == ("Unibet", "1400000021", "€25 NL", 0.25)
    assert (hand.names[hand.hero], hand.total_pot, hand.rake) == ("Cy", 1.65, 0.08)
    assert nets(hand) == {"Ann": -0.15, "Bo": -0.75, "Cy": 0.82}


@pytest.mark.parametrize(
    "header",
    [
        "#51200417: No Limit Holdem - 1/2",
        "Hand#2200000000000147 - Dune (6-Max) 100 -- $1/$2 NL Hold'em -- 2010/04/30 - 18:26:41",
        "Hand#3C6B000000000147 - Dune T100 -- CASH -- $1/$2 -- 6 Max -- NLH -- 2012/04/30 - 18:26:41",
        "Full Tilt Poker Game #2100: Table Dune - $1/$2 - No Limit Hold'em - 18:26:41 2010/04/30",
    ],
)
def test_an_unknown_room_is_not_called_cut_short(header):
    edit = "#51200417: No Limit Holdem - 1/2\n2025-03-14 11:22:33", header
    (skipped,) = read_pasted(text_of("faults/unknown-site-bare-number.txt", edit))
    assert skipped.cause == "in a format that Gecko does not read"


def test_hands_that_version_2_misfiled_are_corrected_not_doubled(tmp_path):
    (named := tmp_path / "HH20180602 T8100200-G0.txt").write_text(text_of(OLD_WPN))
    hands = [*read_file(named), *read("faults/club-app-filed-as-another-site.txt"), *read(WEPLAY)]
    with Library.open(shutil.copy(FIXTURES / "layouts/misfiled-2.sqlite", tmp_path / "old.db")) as old:
        wpn, _, _, weplay = old.fetch([1, 2, 3, 4])
        assert (wpn.tournament, wpn.currency) == ("tournament", "")
        assert nets(weplay) == {"PlayerA": 3.39, "PlayerB": -0.25, "PlayerC": -3.5}

        assert [filed.id for filed in old.add(hands)] == [1, 2, 3, 4]
        old.add(read(OLD_WPN))  # Pasted, it does not tell its tournament.
        assert [(hand.site, hand.tournament) for hand in old.hands()] == [
            ("WPN", "8100200"),
            ("PokerStars", ""),
            ("PokerBros", ""),
            ("WePlay", ""),
        ]
        assert sorted(old.players("Hero")) == [("Hero", "PokerBros", 1), ("Hero", "PokerStars", 1)]


@pytest.mark.parametrize(("name", "end"), [(WEPLAY, "Rake $0.3"), ("layouts/ipoker-text.txt", "wins €1")])
def test_a_hand_cut_in_its_last_figure_has_no_result_made_up(name, end):
    (skipped,) = read_pasted("".join(text_of(name).partition(end)[:2]))
    assert skipped.cause == "cut short"
