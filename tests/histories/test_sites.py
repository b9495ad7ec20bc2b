import pytest

from engine.base.errors import InputError
from engine.cards.deck import cards_text
from engine.histories.played_hand import PlayedHand, Skipped
from engine.histories.reading import read_pasted
from engine.histories.replay import decisions, final_table
from engine.histories.sites.spelling import amounts
from engine.table.pots import gather
from tests.histories.samples import FILES, edited, hands_of, text_of

STARS = "pokerstars.txt"


# Each figure was added up from the text of the sample.
@pytest.mark.parametrize(
    ("name", "index", "site", "listed", "blind", "pot", "rake", "time", "hero", "nets"),
    [
        (STARS, 0, "PokerStars", 6, 1, 230.5, 3, "2024-03-09 21:05:11", "Kh Qh", (-0.5, 40, 0, 57.5, -100)),
        (STARS, 1, "PokerStars", 5, 1000, 5240, 0, "2024-03-10 09:00:00", "8s 8d", (-600, -2300, -40, 2940)),
        ("ggpoker.txt", 0, "GGPoker", 4, 2, 113, 3, "2024-04-01 12:00:00", "Ah Kd", (-1, -2, 4, 4)),
        ("888poker.txt", 0, "888poker", 3, 10, 805, 4, "2024-05-02 18:30:00", "Qh Th", (-5, -400, 401)),
        (
            "partypoker.txt",
            0,
            "partypoker",
            3,
            100,
            1850,
            0,
            "2024-06-07 20:15:30",
            "Ad Jd",
            (-50, -900, 950),
        ),
        ("winamax.txt", 0, "Winamax", 4, 1, 9.5, 0.5, "2024-07-14 10:00:00", "5c 5d", (-0.5, -1, -4, 5)),
        ("wpn.txt", 0, "WPN", 3, 0.5, 3, 0.1, "2024-08-02 03:04:05", "Td 9d", (1.35, -1.5)),
        ("wpn.txt", 1, "WPN", 3, 1, 61, 3, "2015-01-02 03:04:05", "Ts Tc", (-30, -1, 28)),
        ("ignition.txt", 0, "Ignition", 4, 100, 210, 0, "2024-09-01 22:00:00", "As Qs", (-60, -70, 140, -10)),
    ],
)
def test_each_site(name, index, site, listed, blind, pot, rake, time, hero, nets):
    hand = hands_of(name)[index]
    assert isinstance(hand, PlayedHand), hand
    assert (hand.site, hand.seats_listed, hand.big_blind, hand.time) == (site, listed, blind, time)
    assert (hand.total_pot, hand.rake, hand.difference) == (pot, rake, 0)
    assert cards_text(hand.cards[hand.hero]) == hero
    assert tuple(map(hand.net, range(len(hand.names)))) == nets


def test_odd_names_a_dead_blind_and_a_side_pot():
    hand = hands_of(STARS)[0]
    assert hand.names == ("Cy", "Di", "Ann: folds", "Ann", "<b>Bo</b> (2)")
    assert hand.positions == ("SB", "BB", "HJ", "CO", "BTN")
    assert (hand.dead, hand.blinds) == ((0, 0, 0, 0.5, 0), (0.5, 1, 0, 1, 0))
    assert [pot.amount for pot in gather(final_table(hand)).pots] == [89.5, 141]
    assert hand.face_up == (False, True, False, False, False)
    assert cards_text(hand.cards[3]) == "As Ad"


def test_a_straddle_the_sites_money_and_a_second_board():
    (hand,) = hands_of("ggpoker.txt")
    first = next(decisions(hand))
    assert (hand.names[first.action.seat], first.table.to_call, first.table.in_play) == ("0a1b", 4, 17)
    assert [cards_text(board) for board in hand.other_boards] == ["Ks 8c 3d Kh Kc"]
    assert hand.fees == 2


def test_a_raise_that_no_one_can_call_is_a_call():
    assert hands_of("888poker.txt")[0].actions[-1][1:3] == ("call", 310)


def test_a_fold_made_in_advance_waits_its_turn():
    (hand,) = hands_of("ignition.txt")
    assert [(hand.names[a.seat], a.do) for a in hand.actions[:2]] == [("Hero", "raise"), ("Dealer", "fold")]


def test_a_cap_limits_the_stacks():
    assert hands_of("wpn.txt")[1].stacks == (30, 30, 30)


def test_a_cash_out_is_paid_in_place_of_the_pot():
    change = "Ann collected $87.50 from main pot", "Ann cashed out the hand for $61.20 | Cash Out Fee $0.62"
    hand = edited(STARS, change)[0]
    assert (hand.total_pot, hand.net(3), hand.net(1)) == (230.5, 31.2, 40)


def test_a_player_who_leaves_without_a_word_has_folded():
    (hand,) = edited("partypoker.txt", ("Quin folds", "Quin has left the table."))
    assert hand.actions == tuple(
        action._replace(entry=ours.entry)
        for action, ours in zip(hands_of("partypoker.txt")[0].actions, hand.actions, strict=True)
    )


def test_a_hand_with_no_small_blind():
    changes = ("Zoé posts small blind 0.50€\n", ""), ("Zoé folds\n", ""), ("14€", "13.50€")
    (hand,) = edited("winamax.txt", *changes)
    assert (hand.names, hand.positions, hand.total_pot) == (("Max", "Noa", "Luc"), ("BB", "CO", "BTN"), 9)


@pytest.mark.parametrize(
    ("name", "changes"),
    [
        (
            "partypoker.txt",
            [("Seat 1: Quin ( 2,500 )", "Seat 5: Moved ( 800 )\nSeat 1: Quin ( 2,500 ) - (21 / 16)")],
        ),
        ("partypoker.txt", [("Trny: 77 Level: 3 Blinds(50/100) -", "-")]),
        ("partypoker.txt", [("Level: 3 Blinds(50/100) -", "Level: 2 Blinds(25/50) -")]),
        ("partypoker.txt", [("Quin folds", "Moved is sitting outQuin folds")]),
        ("ignition.txt", [("Total Pot(210)\nBoard [Qd 8c 5h Td Kc]", "")]),
        ("ignition.txt", [("UTG [ME] : Return uncalled portion of bet 240\n", ""), ("210", "450")]),
        ("ggpoker.txt", [("Poker Hand #HD2001", "Some Room Hand #2001")]),
        ("ggpoker.txt", [("FIRST TURN", "TURN 1"), ("SECOND TURN", "TURN"), ("SECOND RIVER", "RIVER 2")]),
        ("888poker.txt", [("DHerz, 10Herz", "Dh, Th"), ("BHerz", "Knh"), ("APik", "Es")]),
        ("wpn.txt", [("Uncalled bet ($2.00) returned to Sam\n", ""), ("$2.85", "$4.85")]),
    ],
)
def test_other_ways_in_which_sites_write_the_same_hand(name, changes):
    hand, usual = edited(name, *changes)[0], hands_of(name)[0]
    assert isinstance(hand, PlayedHand), hand
    for field in (
        "names",
        "actions",
        "board",
        "other_boards",
        "cards",
        "won",
        "total_pot",
        "rake",
        "tournament",
    ):
        assert getattr(hand, field) == getattr(usual, field)


def test_missed_blinds_listed_as_one():
    both = "Noa posts small blind 1.50€ out of position\nNoa posts big blind 0€"
    (hand,) = edited("winamax.txt", ("Noa posts big blind 1€", both), ("14€", "14.50€"))
    assert (hand.dead[2], hand.blinds[2], hand.total_pot) == (0.5, 1, 10)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("$1,234.50", 1234.5),
        ("1.234,50 €", 1234.5),
        ("2.000 €", 2000),
        ("1 123 698", 1123698),
        ("1'250", 1250),
        ("Rs. 1,00,000", 100000),
        ("0,5 $", 0.5),
        ("(3.02).", 3.02),
    ],
)
def test_amounts_in_any_locale(text, value):
    assert amounts(text) == (value,)


@pytest.mark.parametrize("text", ["0.125", "1,2,3", "12.3456", "9" * 40])
def test_an_unclear_amount_is_not_guessed(text):
    with pytest.raises(InputError, match="is not an amount"):
        amounts(text)


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("Total pot $230.50", "Total pot $231.50", "make a pot of 230.5, but the summary says 231.5"),
        ("Cy: folds\nDi: calls $3\n", "Di: calls $3\n", "Di acts out of turn before the flop: Cy is to act"),
        ("Di: calls $10", "Di: calls $9", "the bet to match is 10, not 9"),
        ("raises $3 to $4", "raises $0.50 to $1.50", "the smallest raise is to 2"),
        ("bets $80.50", "bets $90", "more than the stack"),
        ("Dealt to Di [Kh Qh]", "Dealt to Di [Kc Qh]", "Kc is dealt twice"),
        ("Board [Kc 9d 7s 2h 3c]", "Board [Kc 9d 7s 2h 4c]", "board is not the one that was dealt"),
        ("Hold'em No Limit ($0.50", "Omaha Pot Limit ($0.50", "not No-Limit Hold'em"),
        ("Hold'em No Limit ($0.50", "6+ Hold'em No Limit ($0.50", "not No-Limit Hold'em"),
        ("Hold'em No Limit ($0.50", "Hold'em Pot Limit ($0.50", "not No-Limit Hold'em"),
        ("*** HOLE CARDS ***\nDealt to Di [Kh", "Hand cancelled\nDealt to Di [Kh", "cancelled"),
        ("Seat 6: Di ($100 in chips)\n", "", "Di plays, but no seat or stack is listed"),
        ("PokerStars Hand #1001", "and #1001", "header is missing"),
    ],
)
def test_a_faulty_hand_is_skipped_and_the_next_is_read(old, new, reason):
    skipped, following = edited(STARS, (old, new))
    assert isinstance(skipped, Skipped) and skipped.line == 1
    assert reason in skipped.reason
    assert following == hands_of(STARS)[1]


def test_a_header_in_the_middle_of_a_line():
    text = text_of(STARS)
    cut = text[: text.index("[2h]")] + text[text.index("PokerStars Hand #1002") :]
    skipped, following = read_pasted(cut)
    assert "cut short" in skipped.reason and following.total_pot == 5240


def test_a_hand_that_has_lost_its_header_is_reported_with_its_line():
    first, skipped = edited(STARS, ("PokerStars Hand #1002", "#1002"))
    assert first.total_pot == 230.5
    assert text_of(STARS).splitlines()[skipped.line - 1].startswith("PokerStars Hand #1002")


def test_sites_may_be_mixed_in_one_file():
    names = [file.name for file in FILES if file.suffix == ".txt"]
    together = list(read_pasted("\n".join(map(text_of, names))))
    apart = [hand for name in names for hand in hands_of(name)]
    assert [hand._replace(ordinal=0) for hand in together] == [hand._replace(ordinal=0) for hand in apart]


@pytest.mark.parametrize(
    "file", [file for file in FILES if file.suffix == ".txt"], ids=lambda file: file.name
)
def test_a_hand_cut_anywhere_is_skipped_or_read_in_full(file):
    text, whole = text_of(file.name), hands_of(file.name)
    for end in range(0, len(text), 5):
        for hand in read_pasted(text[:end]):
            if isinstance(hand, PlayedHand):
                true = whole[hand.ordinal]
                assert (hand.actions, hand.total_pot, hand.board) == (
                    true.actions,
                    true.total_pot,
                    true.board,
                )
                assert (hand.rake + hand.fees, hand.won) == (true.rake + true.fees, true.won), text[:end][
                    -60:
                ]
