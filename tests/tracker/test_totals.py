"""What must not be added up: play money, currencies, clocks and cash-outs."""

import contextlib
import os
import shutil
import sqlite3
import time
import zlib
from pathlib import Path

import pytest

from engine.histories.forum import forum_text
from engine.histories.library import Library, default_path
from engine.histories.notebook import Notebook
from engine.histories.played_hand import PlayedHand
from engine.histories.reading import read_pasted
from engine.tracker.winnings import Winnings
from tests.histories.samples import edited, reported, text_of
from tests.tracker.samples import selected, stored

FIXTURES = Path(__file__).parents[1] / "fixtures"
FAULTS = FIXTURES / "faults"
# Written by 587ddd8 from these files, with a tag on its first hand.
OLD_LIBRARY = FIXTURES / "formats" / "hand-library-2-totals.sqlite"
OLD_FILES = (
    *("cash-out-fee-is-not-luck", "cash-out-is-no-showdown-win", "play-money-as-dollars"),
    *("play-money-in-win-rate", "sessions-across-time-zones", "dollars-of-two-countries"),
    *("club-app-filed-as-another-site", "winnings-before-rake"),
)


def fault(name, *changes):
    text = (FAULTS / f"{name}.txt").read_text("utf-8")
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    hands = list(read_pasted(text))
    assert all(isinstance(hand, PlayedHand) for hand in hands), hands
    return hands


def phh_with(fields):
    (hand,) = read_pasted(text_of("hands.phhs").split("\n\n")[0].removeprefix("[1]\n") + "\n" + fields)
    return hand


@pytest.fixture
def in_tokyo(monkeypatch):
    if not hasattr(time, "tzset"):
        pytest.skip("this system's clock cannot be moved")
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "JST-9")
        time.tzset()
        yield
    time.tzset()


@pytest.mark.parametrize(
    ("written", "hours"),
    [
        ("2026/01/15 15:00:00 ET", -5),
        ("2026/07/15 15:00:00 ET", -4),
        ("2026/07/15 15:00:00", -4),
        ("2026/03/08 1:59:00 ET", -5),
        ("2026/03/08 3:00:00 ET", -4),
        ("2026/11/01 1:30:00 EDT", -4),
        ("2026/11/01 1:30:00 EST", -5),
        ("2026/07/15 15:00:00 CET", 2),
        ("2026/03/15 15:00:00 CET [2026/03/15 10:00:00 ET]", 1),  # America has changed its clocks first.
        ("2026/11/01 6:30:00 CET [2026/11/01 1:30:00 ET]", 1),
        ("2026/11/01 7:30:00 CET [2026/11/01 1:30:00 ET]", 1),
        ("2012/12/14 7:59:19 CUST [2012/12/13 19:59:19 ET]", 7),
        ("2026/01/15 15:00:00 IST [2026/01/15 8:00:00 ET]", 2),  # Israel, not India.
        ("2013/01/15 15:00:00 MSK", 4),
        ("2026/01/15 15:00:00 UTC", 0),
        ("2026/01/15 15:00:00 GMT-03:30", -3.5),
        ("2026/07/15 15:00:00 GMT Standard Time", 1),
    ],
)
def test_a_header_gives_its_offset_from_utc(written, hours):
    hand = fault("sessions-across-time-zones", ("2026/01/15 15:00:00 ET", written))[0]
    assert hand.utc_offset == 60 * hours


@pytest.mark.parametrize(
    ("name", "hours"),
    [
        *(("betonline.txt", -4), ("coinpoker.txt", 2), ("party-cash-out.txt", -5), ("stars-russian.txt", 2)),
        *(("unibet.txt", 0), ("winamax-hold-up.txt", 0), ("pokernow-log.csv", 0)),
        *(("open-hand-history.ohh", 0), ("ignition-lettered-tournament.txt", 0)),
        *(("888-spanish-suits.txt", None), ("ipoker.xml", None)),
    ],
)
def test_each_site_gives_its_zone(name, hours):
    assert reported(name)[0].utc_offset == (None if hours is None else 60 * hours)


@pytest.mark.parametrize(
    ("zone", "minutes"),
    [
        ("time_zone = 'America/Toronto'", -240),
        ("time_zone_abbreviation = 'CEST'", 120),
        ("time_zone = 'No/Such'", None),
        ("time_zone = 7", None),
    ],
)
def test_phh_gives_its_zone(zone, minutes):
    assert phh_with(f"year = 2024\nmonth = 7\nday = 1\ntime = 12:00:00\n{zone}").utc_offset == minutes


def test_sessions_and_dates_are_on_the_users_clock(in_tokyo):
    hands = fault("sessions-across-time-zones")
    no_zone = hands[0]._replace(number="1", time="2026-01-16 05:06:00", utc_offset=None)
    books = stored([*hands, no_zone])
    assert [each[:2] for each in Winnings(selected(books)).by_session()] == [("2026-01-16 05:00", 4)]
    assert selected(books).listed("time").tolist() == [1, 2, 4, 3]
    assert len(selected(books, since="2026-01-16", until="2026-01-16").hands) == 4
    assert len(selected(books, since="0001-01-01", until="9999-12-31").hands) == 4
    assert not len(selected(books, until="2026-01-15").hands)


def test_a_currency_has_one_name_in_every_format():
    def ohh(code):
        return reported("open-hand-history.ohh", ('"USD"', f'"{code}"'))[0].currency

    assert [ohh(code) for code in ("USD", "CAD", "SEK", "eur", "JPY")] == ["$", "CAD", "SEK", "€", "JPY"]
    fields = "currency = 'USD'", "currency_symbol = '$'", "currency = 'CAD'\ncurrency_symbol = '$'"
    assert [phh_with(each).currency for each in fields] == ["$", "$", "CAD"]
    assert [hand.currency for hand in fault("dollars-of-two-countries")] == ["$", "CAD"]
    assert fault("dollars-of-two-countries", (" USD", ""), ("$", "R$"))[0].currency == "BRL"
    assert reported("ipoker.xml", ("€", "$"), ("EUR", "AUD"))[0].currency == "AUD"


def test_a_filter_that_was_saved_with_a_code_still_finds_its_hands():
    assert len(selected(stored(fault("dollars-of-two-countries")), currency="USD").hands) == 1


def test_forum_text_names_any_currency_and_reads_back():
    hand = fault("dollars-of-two-countries")[1]
    text = forum_text(hand, hand.hero)
    (again,) = read_pasted(text)
    assert "CAD" in text and "$" not in text and again.net(again.hero) == -1


def test_play_money_is_a_game_of_its_own(gecko):
    gecko("import", FAULTS / "play-money-in-win-rate.txt")
    assert "1 play-money hand is kept apart" in gecko("results").out
    play = gecko("results", "--game", "play-money", "--json").json
    assert (play["hands"], list(play["money"])) == (1, ["PokerStars chips"])
    with Library.open() as library:
        assert library.recent("PokerStars", 100, 10) == []


@pytest.mark.parametrize(
    ("name", "real", "play"),
    [
        ("party-cash-out.txt", "Real Money", "Play Money"),
        ("888-declined-blind.txt", "Real Money", "Practice Play"),
        ("winamax-hold-up.txt", "real money", "play money"),
        ("ipoker.xml", "<mode>real", "<mode>fun"),
    ],
)
def test_each_site_tells_play_money(name, real, play):
    before, after = reported(name)[0], reported(name, (real, play))[0]
    assert (before.play_money, after.play_money, after.currency) == (False, True, "")


@pytest.mark.parametrize(
    ("buy_in", "is_play"), [("2000+110", True), ("$2+$0.20 USD", False), ("Freeroll", False)]
)
def test_a_tournament_is_for_play_money_if_its_buy_in_is(buy_in, is_play):
    header = " Hold'em No Limit (50/100)", f"Tournament #7, {buy_in} Hold'em No Limit - Level I (50/100)"
    hand = fault("play-money-in-win-rate", header, (" (Play Money)", ""))[1]
    assert (hand.tournament, hand.play_money) == ("7", is_play)


def test_ignition_writes_play_money_without_a_sign():
    cash = "HOLDEM Tournament #88 TBL#2, Turbo- Level 4 (50/100)", "TBL#2 HOLDEM No Limit"
    assert [hand.play_money for hand in (edited("ignition.txt")[0], edited("ignition.txt", cash)[0])] == [
        False,
        True,
    ]


def test_a_table_that_is_only_called_play_money_is_not():
    assert not fault("play-money-in-win-rate", ("Ferry III", "Ferry (Play Money)"))[0].play_money


def test_the_winner_alone_pays_the_rake_of_a_pot_that_the_other_cashed_out_of():
    books = stored(fault("cash-out-fee-is-not-luck"))
    hero, winner = Winnings(selected(books)), Winnings(selected(books, player="PlayerA"))
    assert (hero.rake, winner.rake) == pytest.approx((0, 2.5 / 0.5))
    # Of 44 rivers, nine are clubs, and the 2 and 3 of them pair the board without filling the hero up.
    assert winner.total.adjusted == pytest.approx((127.75 * 9 / 44 - 65) / 0.5)


def test_the_best_hand_wins_the_showdown_though_it_was_cashed_out(gecko):
    changes = ("Jc", "Jd"), ("PlayerA collected $127.75 from pot\n", ""), ("won ($127.75)", "lost")
    stored(fault("cash-out-fee-is-not-luck", *changes))
    results = gecko("results", "--json").json
    assert results["stats"]["wsd"] == 1
    assert results["net_bb"] == pytest.approx(69.18) == results["all_in_adjusted_bb"]


def test_cards_that_come_before_a_cash_out_are_luck():
    """The turn gives the flush, so it brings all of the pot that the flop did not promise."""
    late = (
        ("Player2 Cashout Amount is 12.27\n", ""),
        ("[ 7h ]\n", "[ 7h ]\nPlayer2 Cashout Amount is 12.27\n"),
    )
    (on_the_flop,), (on_the_turn,) = reported("party-cash-out.txt"), reported("party-cash-out.txt", *late)
    books = stored([on_the_flop, on_the_turn._replace(number="2")])
    seats = selected(books).ledger.seats
    luck = seats["luck"][seats["luck"] != 0].tolist()
    assert len(luck) == 3 and luck[0] > 0 and sorted(luck[1:]) == pytest.approx([-luck[0], luck[0]])


def test_a_hand_that_only_gains_its_zone_keeps_its_grades_even_with_a_garbled_name():
    hands = fault("dollars-of-two-countries", ("PlayerA", "Jos\ufffd"))
    stored([hand._replace(utc_offset=None, currency="$", doubts=("time zone",)) for hand in hands])
    with Library.open() as library:
        library.database.execute("INSERT INTO grades SELECT NULL, id, 0, '', 0, '' FROM hands")
        assert library.add(hands[:1])[0].corrected and library.fetch([1]) == hands[:1]
        assert library.add(hands[1:])[0].corrected
        assert library.database.execute("SELECT hand FROM grades").fetchall() == [(1,)]


@pytest.fixture
def old_library():
    default_path().parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(OLD_LIBRARY, default_path())


def test_an_old_library_is_put_right_so_far_as_it_can_be_and_says_what_is_left(gecko, old_library):
    outcome = gecko("results", "--json")
    results = outcome.json
    assert (results["hands"], results["without_result"], list(results["money"])) == (12, 0, ["$"])
    assert results["stats"]["wsd"] == 0
    assert results["all_in_adjusted_bb"] == pytest.approx(results["net_bb"])
    assert gecko("results", "--game", "play-money", "--json").json["hands"] == 2
    assert results["needs_new_import"]["time zone"] == 12  # All but WPN's two.
    assert "Import their files again" in outcome.err


@pytest.mark.parametrize("watched", [False, True])
def test_a_new_import_makes_an_old_library_the_same_as_a_new_one(gecko, old_library, tmp_path, watched):
    folder, fresh = tmp_path / "histories", tmp_path / "fresh.sqlite"
    folder.mkdir()
    files = [shutil.copy(FAULTS / f"{name}.txt", folder) for name in OLD_FILES]
    gecko("import", *files, "--library", fresh)
    if watched:  # The old library has read each file to its end.
        with contextlib.closing(sqlite3.connect(default_path())) as database, database:
            database.execute("INSERT INTO watched VALUES (?)", (os.fsencode(folder),))
            for file in map(Path, files):
                mark = (
                    os.fsencode(file),
                    file.stat().st_size,
                    file.stat().st_mtime_ns,
                    zlib.crc32(file.read_bytes()),
                )
                database.execute("INSERT INTO bookmarks VALUES (?, ?, ?, ?, 3)", mark)
    assert gecko("import", *(() if watched else files), "--json").json["added"] == 0
    outcome = gecko("results", "--json")
    assert outcome.json == gecko("results", "--library", fresh, "--json").json
    assert (outcome.json["needs_new_import"], outcome.err) == ({}, "")
    with Library.open() as library:
        assert len(library) == 14 and list(Notebook(library).tagged("study")) == [1]
