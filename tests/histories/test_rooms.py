"""The rest of each reported fault's kind. Every figure was added up from the text."""

import base64
import csv
import io
import json
import quopri

import pytest

from engine.base.files import decode
from engine.cards.deck import cards_text
from engine.histories.frames import frames
from engine.histories.played_hand import PlayedHand, Skipped
from engine.histories.reading import looks_like_hands, read_file, read_pasted
from engine.histories.replay import decisions
from engine.histories.sources import find_files
from tests.histories.samples import REPORTED, edited, hands_of, nets, reported, text_of

LANGUAGES = REPORTED.parent / "languages"
FILES = [file for file in sorted(REPORTED.iterdir()) if file.name not in ("cases.json", "unknown-site.txt")]


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.name)
def test_each_file_balances_replays_and_can_be_pasted(file):
    text = decode(file.read_bytes())
    assert looks_like_hands(text)
    assert list(read_pasted(text)) == list(read_file(file))
    for hand in read_file(file):
        assert len(frames(hand)) == len(hand.actions) + 1
        if "cash out" not in hand.note:
            assert sum(nets(hand).values()) + hand.rake + hand.fees == pytest.approx(hand.house_chips)


@pytest.mark.parametrize(
    "file", [file for file in FILES if file.suffix != ".phh"], ids=lambda file: file.name
)
def test_a_cut_file_gives_no_wrong_result(file):
    text, whole = decode(file.read_bytes()), {hand.number: hand for hand in read_file(file)}
    for end in [at for at, mark in enumerate(text) if mark == "\n"]:
        for hand in read_pasted(text[:end]):
            if isinstance(hand, PlayedHand) and hand.won and file.suffix != ".phhs":
                assert hand.won == whole[hand.number].won, text[:end][-80:]


@pytest.mark.parametrize(
    ("name", "site", "currency", "time", "hero"),
    [
        ("coinpoker.txt", "CoinPoker", "₮", "2026-05-04 18:20:07", "Hero"),
        ("clubgg.txt", "ClubGG", "$", "2025-02-11 21:14:09", "Hero"),
        ("pokernow-converted.txt", "PokerNow", "$", "2024-02-03 20:15:31", "PlayerA"),
        ("pokernow-log.csv", "PokerNow", "", "2024-01-19 21:03:10", "PlayerA"),
        ("open-hand-history.ohh", "Example Room", "$", "2024-05-01 18:00:05", "PlayerA"),
        ("ipoker.xml", "iPoker", "€", "2014-02-10 19:30:12", "PlayerA"),
        ("unibet.txt", "Unibet", "€", "2026-06-09 14:02:33", "PlayerC"),
        ("betonline.txt", "BetOnline", "$", "2016-06-14 20:11:05", "PlayerA"),
        ("stars-russian.txt", "PokerStars", "$", "2026-03-12 19:40:02", "PlayerA"),
    ],
)
def test_labels(name, site, currency, time, hero):
    hand = reported(name)[0]
    assert (hand.site, hand.currency, hand.time, hand.tournament) == (site, currency, time, "")
    assert (hand.names[hand.hero], sum(hand.face_up), len(hand.cards[hand.hero])) == (hero, 1, 2)


def test_a_win_that_is_cut_off_does_not_pass_for_a_fee():
    assert isinstance(reported("party-live-small-blind.txt", ("1.31 USD", "1"))[0], Skipped)


def test_a_declined_small_blind():
    change = (
        "PlayerB posts small blind [$0.05]\nPlayerC folds",
        "PlayerB folds\nPlayerC posts small blind [$0.05]",
    )
    (hand,) = reported("888-declined-blind.txt", change, ("[$0.30]\nPlayerB", "[$0.30]\nPlayerC"))
    assert dict(zip(hand.positions, hand.names, strict=True)) == {
        "SB": "PlayerC",
        "BB": "PlayerD",
        "CO": "PlayerE",
        "BTN": "PlayerA",
    }


def test_c_is_hearts_in_spanish():
    (hand,) = reported("888-spanish-suits.txt", ("3d", "6c"))
    assert cards_text(hand.board) == "6c 4s 6h"


def test_every_fee_counts():
    (hand,) = reported(
        "gg-tax.txt", ("Bingo $0 ", "Bingo $0.02 "), ("Fortune $0 ", "Fortune $0.01 "), ("3.66", "3.63")
    )
    assert (hand.rake, hand.fees, nets(hand)["Hero"]) == (0.2, 0.22, 1.63)


def test_a_live_post_that_raises():
    changes = (
        (
            "PlayerD calls [$0.15 USD]\nPlayerA calls [$0.25",
            "PlayerD raises [$0.65 USD]\nPlayerA calls [$0.75",
        ),
        (
            "PlayerC checks\n** Dealing Flop ** [ Jh, 5c, 2s ]\nPlayerC checks",
            "PlayerC folds\n** Dealing Flop ** [ Jh, 5c, 2s ]",
        ),
        ("PlayerC folds\nPlayerD folds", "PlayerD folds"),
        ("1.31", "2.26"),
    )
    (hand,) = reported("party-live-small-blind.txt", *changes)
    assert (hand.total_pot, nets(hand)["PlayerD"], hand.actions[0].to) == (1.85, -0.75, 0.75)


def test_a_newcomer_listed_before_the_big_blind():
    big, late = "Max posts big blind 1€\n", "Noa posts big blind 1€ out of position\n"
    (hand,) = edited("winamax.txt", (big + late, "Noa posts big blind 1€\n" + big))
    assert (hand.positions, hand.actions) == (("SB", "BB", "CO", "BTN"), hands_of("winamax.txt")[0].actions)


def test_both_blinds_all_in_for_the_ante():
    (hand,) = read_pasted("""
        PokerStars Hand #1: Tournament #2, Freeroll Hold'em No Limit - Level X (50/100)
        Table '2 1' 9-max Seat #4 is the button
        Seat 1: Al (10 in chips)
        Seat 2: Bo (8 in chips)
        Seat 3: Cy (900 in chips)
        Seat 4: Di (900 in chips)
        Al: posts the ante 10 and is all-in
        Bo: posts the ante 8 and is all-in
        Cy: posts the ante 10
        Di: posts the ante 10
        *** HOLE CARDS ***
        Cy: calls 100
        Di: folds
        Uncalled bet (100) returned to Cy
        *** FLOP *** [2c 7d 9h]
        *** TURN *** [2c 7d 9h] [Js]
        *** RIVER *** [2c 7d 9h Js] [Kc]
        Cy collected 38 from pot
        *** SUMMARY ***
        Total pot 38 | Rake 0""")
    assert nets(hand) == {"Al": -10, "Bo": -8, "Cy": 28, "Di": -10}
    assert (hand.blind_seats, next(decisions(hand)).table.to_call) == ((0, 1), 100)


def test_bomb_pots():
    (double,) = reported("bomb-pot.txt")
    assert double.two_boards and double.blind_seats == (None, None)
    second = "*** SECOND FLOP *** [9c 6c 2d]\n", "*** SECOND TURN *** [9c 6c 2d] [3c]\n"
    (single,) = reported("bomb-pot.txt", *((line, "") for line in second))
    first = next(decisions(single))
    assert single.bomb_pot and not single.two_boards
    assert (single.names[first.action.seat], len(first.board), first.table.in_play) == (
        "Hero",
        3,
        pytest.approx(0.9),
    )
    assert not hands_of("ggpoker.txt")[0].two_boards


def test_coinpoker_splash_goes_to_the_winner_and_a_tournament_is_known():
    splash = "PlayerB: posts small", "SPLASH dropped ₮1\nPlayerB: posts small"
    (hand,) = reported("coinpoker.txt", splash, ("Total pot ₮8.40", "Total pot ₮9.40"))
    assert (nets(hand)["Hero"], hand.house_chips, hand.fees) == (4.78, 1, 0)
    (hand,) = reported("coinpoker.txt", ("Table '300101'", "Tournament '₮1 Turbo' '777'"))
    assert hand.tournament == "777"


def test_unibet_may_stop_once_the_hero_has_folded():
    text = decode((REPORTED / "unibet.txt").read_bytes()).replace(
        "PlayerA folds", "PlayerA raises €0.30 to €0.30"
    )
    start = text[: text.index("PlayerB calls €0.05")]
    end = "PlayerB calls €0.25\nPlayerC[Unibet_0000000000001601] folds\n*** Summary ***\nTotal pot €0.70\n"
    (hand,) = read_pasted(start + end)
    assert hand.stops_early and nets(hand) == {"PlayerB": None, "PlayerC": -0.1, "PlayerA": None}


def test_betonline_side_pot_and_a_board_only_in_the_summary():
    (hand,) = read_pasted("""
        BetOnline Poker Game #5: Hold'em No Limit ($0.50/1.00) - 2020/01/02 03:04:05 GMT
        Table 'Fir' 10-Max, Seat #0 is the button
        Seat 0: Al (50.00 in chips) - The button
        Seat 1: Bo (10.00 in chips) - Small Blind
        Seat 2: Cy (30.00 in chips) - Big Blind
        Seat 3: Di (30.00 in chips) - Sitting out
        Di: ante processed 0.00
        Bo: posts small blind 0.50
        Cy: posts big blind 1.00
        *** HOLE CARDS ***
        Al: raises 30.00 to 30.00
        Bo: calls 9.50
        Cy: calls 29.00
        Total pot 39.00 | Rake 3.00
        *** SUMMARY ***
        Total pot 28.00 | Rake 3.00
        Board [2c 7d 9h 10s Kc]
        Seat 0: Al showed [As Ad] and won (28.00)
        Seat 1: Bo showed [Qs Qd] but did not win
        Seat 2: Cy showed [Js Jd] but did not win""")
    assert (nets(hand), hand.rake, len(hand.board)) == ({"Bo": -10, "Cy": -30, "Al": 37}, 3, 5)


@pytest.mark.parametrize("language", ["ru", "es", "pt", "fr", "de"])
def test_pokerstars_in_other_languages(language):
    (hand,) = read_file(LANGUAGES / f"{language}.txt")
    assert nets(hand) == {"Bo": -600, "Al": 600}
    assert (hand.number, hand.tournament, hand.time, hand.table) == ("7", "9", "2024-03-02 10:00:00", "Oak")
    assert (hand.big_blind, cards_text(hand.cards[hand.hero])) == (200, "Ah Kh")
    assert [action.do for action in hand.actions] == ["raise", "call", "check", "bet", "fold"]


def pokernow_log(*events):
    """With `A`, `B` and `C` for the players."""
    text = io.StringIO()
    rows = [
        [event.format(**{p: f'"{p}l @ {p * 10}"' for p in "ABC"}), "2024-01-19T21:03:10Z", at]
        for at, event in enumerate(events)
    ]
    csv.writer(text).writerows([["entry", "at", "order"], *reversed(rows)])
    return text.getvalue()


def test_a_pokernow_session():
    log = pokernow_log(
        "The player {A} joined the game with a stack of 100.",
        "-- starting hand #1 (id: one)  (No Limit Texas Hold'em) (dealer: {A}) --",
        "Player stacks: #1 {A} (100.00) | #2 {B} (100.00) | #3 {C} (100.00)",
        "Your hand is 2♥, 7♣",
        "{B} posts a small blind of 0.50",
        "{C} posts a big blind of 1.00",
        "{A} posts a missing small blind of 0.50",
        "{A} posts a missed big blind of 1.00",
        "{A} checks",
        "{B} raises to 5.00",
        "{C} folds",
        "{A} folds",
        "Uncalled bet of 4.00 returned to {B}",
        "{B} collected 3.50 from pot",
        "-- ending hand #1 --",
        "{B} shows a 2♥.",
        "{A} paid 2.00 for the 7-2 bounty to {B}",
        "-- starting hand #2 (id: two)  (No Limit Texas Hold'em) (dead button) --",
        "Player stacks: #1 {A} (96.50) | #2 {B} (104.50) | #3 {C} (99.00)",
        "Your hand is A♥, A♣",
        "{C} posts a bet of 3.00 (bomb pot bet)",
        "{A} calls 3.00 (bomb pot bet)",
        "{B} calls 3.00 (bomb pot bet)",
        "Flop:  [10♠, 7♥, 2♥]",
        "Flop (second board):  [9♠, 8♥, 3♥]",
        "{C} bets 4.00",
        "{A} folds",
        "{B} folds",
        "Uncalled bet of 4.00 returned to {C}",
        "{C} collected 9.00 from pot",
        "Undealt cards: 10♠, 7♥, 2♥ [4♣, 5♣]",
        "-- ending hand #2 --",
        "-- starting hand #3 (id: three)  (Pot Limit Omaha Hi) (dealer: {C}) --",
    )
    first, bomb, omaha = read_pasted(log)
    assert nets(first) == {"Bl": 4.5, "Cl": -1, "Al": -3.5}
    assert nets(bomb) == {"Cl": 6, "Al": -3, "Bl": -3}
    assert (bomb.two_boards, bomb.big_blind, bomb.names[bomb.hero]) == (True, 1, "Bl")
    assert omaha.cause == "not No-Limit Hold'em"


def test_a_pokernow_log_from_a_spreadsheet():
    rows = list(csv.reader(io.StringIO(decode((REPORTED / "pokernow-log.csv").read_bytes()))))
    text = io.StringIO()
    csv.writer(text, delimiter=";").writerows(
        [rows[0], *([entry, at, "1,7057E+14"] for entry, at, _ in rows[1:])]
    )
    assert list(read_pasted(text.getvalue())) == reported("pokernow-log.csv")


def test_a_converter_keeps_pokernow_ids():
    ids = [(f"Player{letter}", f"Player{letter} @ {letter * 10}") for letter in "ABC"]
    assert reported("pokernow-converted.txt", *ids) == reported("pokernow-converted.txt")


def test_open_hand_history_in_any_layout_and_with_raise_totals():
    usual = reported("open-hand-history.ohh")
    records = [
        json.loads(part)
        for part in (REPORTED / "open-hand-history.ohh").read_text("utf-8").split("\n\n")
        if part
    ]
    for text in (json.dumps(records), "\n".join(map(json.dumps, records))):
        assert list(read_pasted(text)) == usual
    assert reported("open-hand-history.ohh", ("9.5", "10"))[0] == usual[0]
    assert "not No-Limit" in reported("open-hand-history.ohh", ('"NL"', '"PL"'))[0].reason
    assert "players[0].seat" in reported("open-hand-history.ohh", ('"seat": 1', '"seat": "x"'))[0].reason


def test_an_ipoker_file_that_is_still_being_written():
    usual = reported("ipoker.xml")
    assert reported("ipoker.xml", ("</session>", "")) == usual
    assert "R&B" in reported("ipoker.xml", ("PlayerB", "R&B"))[0].names
    assert reported("ipoker.xml", ("Holdem NL", "Omaha PL"))[0].cause == "not No-Limit Hold'em"


@pytest.mark.parametrize("charset", ["utf-8", "cp1252"])
def test_mails(charset):
    body, usual = text_of("winamax.txt").encode(charset), hands_of("winamax.txt")
    quoted = quopri.encodestring(body).decode()
    head = f"Content-Type: text/plain; charset={charset}\nContent-Transfer-Encoding:"
    encoded = base64.encodebytes(body).decode()
    parts = f"--b\n{head} base64\n\n{encoded}\n--b\nContent-Type: text/html\n\n<p>x</p>\n--b--"
    for text in (
        quoted,
        f"{head} quoted-printable\n\n{quoted}",
        f"{head} quoted-printable\n\n{quoted}".replace("\n", " \n"),
        f"Content-Type: multipart/alternative; boundary=b\n\n{parts}",
    ):
        assert list(read_pasted(text)) == usual


def test_bounties():
    (hand,) = reported(
        "winamax-thousands.txt", ("(3400)", "(3400, 4.50€ bounty)"), ("(2750)", "(2750, 9€ bounty)")
    )
    assert (hand.bounties, hand.progressive) == ((9, 0, 4.5), True)
    (hand,) = read_pasted((LANGUAGES / "pt.txt").read_text("utf-8").replace("$ 1+", "$ 1+$ 0.50+"))
    assert (hand.bounties, hand.progressive) == ((0.5, 0.5), False)


def test_folders_are_not_searched_for_every_json_or_csv():
    assert set(REPORTED.iterdir()) - set(find_files([REPORTED])) == {REPORTED / "cases.json"}


def test_typed_notes_are_read_like_any_other_hand():
    (hand,) = read_pasted("$1/$3, 6 players, $300 deep\nHero BB AhKh\npre: BTN raises to 10")
    assert (hand.site, hand.won, hand.stops_early) == ("Live", None, True)
