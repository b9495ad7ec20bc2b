"""Players with no seats, and sentences that describe a player. The texts and values are model-written."""

import pytest

from engine.histories.notes.edits import next_hand, spelled_out, written
from engine.histories.notes.reading import follow_note, read_note
from engine.histories.notes.reads import noted_reads
from engine.scenario.settings.leanings import NAMES
from tests.histories.test_notes_to_a_friend import bets

TOLD = (
    "$1/$3, nine-handed, $400 effective. Two players limp, I raise to $18 on the button with Ah Qd, the big "
    "blind and one limper call. Flop Qs 9s 4d: checked to me, I bet $30, only the limper calls. Turn 7c: he "
    "checks, I bet $75, he raises to $200. He is a passive older player who raises only two pair or better. "
    "I call."
)
GAME = "1/3, nine-handed, 300 deep. I have AhQd on the button. "
RAISED = GAME + "MP limps, CO limps, I raise to 18, "
THREE_WAYS = RAISED + "both call. Flop Qs 9s 4d. "
HEADS_UP = GAME + "I raise to 10, BB calls. Flop Qs 9s 4d. "


def reads(hand):
    return {hand.positions[seat]: set(read.named) for seat, read in noted_reads(hand).items()}


def test_a_hand_as_it_was_told():
    hand = read_note(TOLD)
    assert len(hand.names) == 9 and "limps from HJ, CO" in hand.note
    assert bets(hand) == "HJ 3, CO 3, BTN 18, BB 18, HJ 18 | BTN 30, HJ 30 | BTN 75, HJ 200, BTN 200"
    assert reads(hand) == {"HJ": {"Raises only two pair or better"}}
    note = spelled_out(follow_note(TOLD))
    assert reads(read_note(written(note))) == reads(hand)
    assert "Read" not in written(next_hand(note))


@pytest.mark.parametrize(
    "words",
    [
        *(f"{who}, I raise to 18" for who in ("Two players limp", "2 players limped", "2 limpers")),
        *(f"{who}, I raise to 18" for who in ("A couple of limpers", "Two limp to me", "a couple guys limp")),
        "I raise to 18 over two limpers",
        "A limper in the hijack, a limper from the cutoff, I raise to 18",
    ],
)
def test_limpers_with_no_seats(words):
    hand = read_note(f"{GAME}{words}, both call. Flop Qs 9s 4d")
    assert (len(hand.names), bets(hand)) == (9, "HJ 3, CO 3, BTN 18, HJ 18, CO 18")


@pytest.mark.parametrize(
    ("text", "last"),
    [
        (RAISED + "BB calls, MP calls. Flop Qs 9s 4d. x x, I bet 30, only the limper calls", "BTN 30, MP 30"),
        (RAISED + "only the second limper calls", "MP 3, CO 3, BTN 18, CO 18"),
        (RAISED + "two of them call", "MP 3, CO 3, BTN 18, MP 18, CO 18"),
        (THREE_WAYS + "They check to me, I bet 30, they call", "BTN 30, MP 30, CO 30"),
        (THREE_WAYS + "They check, I bet 30. First guy folds, second guy raises to 90", "BTN 30, CO 90"),
        (THREE_WAYS + "x x, I bet 30, one calls and the other folds", "BTN 30, MP 30"),
        (THREE_WAYS + "One of the limpers bets 20, I call", "MP 20, BTN 20"),
        (THREE_WAYS + "MP bets 9, CO calls, I make it 40, the bettor folds, the caller calls", "CO 40"),
        (GAME + "MP raises to 9, one caller, I make it 40, the original raiser calls", "BTN 40, MP 40"),
        (GAME + "There's a limp and a raise to 15 from the HJ. I call", "HJ 15, BTN 15"),
        (GAME + "I limp, the blinds check", "BTN 3, SB 3"),
        ("1/3 with 500 behind. CO opens to 9, I defend my big blind with Kc9c", "CO 9, BB 9"),
        (GAME + "Villain is a reg who opens to 15 from the CO. I call", "CO 15, BTN 15"),
        (GAME + "The CO is a reg. He opens to 15, I call", "CO 15, BTN 15"),
        (GAME + "I open to 15. BB is a fish who calls.", "BTN 15, BB 15"),
    ],
)
def test_who_is_meant(text, last):
    assert bets(read_note(text)).endswith(last)


def test_a_limper_who_may_be_either_is_asked_about():
    fault = follow_note(THREE_WAYS + "Checked to me, I bet 30, only the limper calls").fault
    assert "'limper' may be MP or CO" in fault.cause


def test_a_fold_that_is_left_out_is_assumed_unless_the_player_goes_on():
    told = THREE_WAYS + "x x, I bet 30, CO calls. Turn 2c."
    assert "MP folds on the flop" in read_note(told).note
    assert "MP acts first" in follow_note(told + " MP checks").fault.cause
    assert "'tosses'" in follow_note(told.replace("CO calls.", "MP tosses a chip, CO calls.")).fault.cause


@pytest.mark.parametrize(
    ("talk", "named"),
    [
        ("He's a total calling station.", {"Calling station"}),
        ("Villain is a nit who never bluffs the river.", {"Nit", "Never bluffs the river"}),
        ("BB is a loose passive rec, he calls too much.", {"Loose and passive", "Calls too much"}),
        ("He only raises with 2 pair+.", {"Raises only two pair or better"}),
        ("I know he's a maniac.", {"Maniac"}),
        ("He almost never bluffs.", {"Seldom bluffs"}),
        ("He is a reg who raises draws and bets thin.", set()),
        ("He's not a maniac, he only raises the nuts.", set()),
        ("He bets when he has it.", set()),
        ("Is he a nit? He thinks I'm tight, and I never bluff.", set()),
        ("The table is tight.", set()),
        ("# he is a nit\n", set()),
    ],
)
def test_a_description_is_no_action_and_may_name_reads(talk, named):
    hand = read_note(f"{HEADS_UP}He bets 15. {talk} I call.")
    assert bets(hand) == "BTN 10, BB 10 | BB 15, BTN 15"
    assert reads(hand) == ({"BB": named} if named else {})


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (GAME + "UTG limps, a tight old man raises to 15 in the CO", {"CO": {"Tight"}}),
        (GAME + "Villain is a maniac. UTG limps, CO raises to 15", {"CO": {"Maniac"}}),
        (THREE_WAYS + "MP bets 9, CO calls. MP is old. He never bluffs", {"MP": {"Never bluffs"}}),
        (RAISED + "MP (a nit) calls, CO is fit or fold", {"MP": {"Nit"}, "CO": {"Fit or fold"}}),
    ],
)
def test_whom_a_read_is_on(text, expected):
    assert reads(read_note(text)) == expected


@pytest.mark.parametrize("name", NAMES)
def test_every_read_can_be_written_by_its_name(name):
    hand = read_note(f"{HEADS_UP}\nRead on BB: {name}\nRead on SB: Maniac, {name}")
    assert reads(hand)["BB"] == {name} and name in reads(hand)["SB"]
    assert hand._replace(note="") == read_note(HEADS_UP)._replace(note="")


def test_many_reads_on_one_player():
    names = [name for name in NAMES if name not in ("Nit", "Maniac")]  # A player is of one type.
    assert reads(read_note(f"{HEADS_UP}\nRead on BB: {', '.join(names)}")) == {"BB": set(names)}


def test_a_raise_with_no_size_is_still_asked_about():
    assert "say how much" in follow_note(HEADS_UP + "He checks, I bet 10, he raises. I call").fault.cause
