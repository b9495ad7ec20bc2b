"""The table of the entry place, beside notes that it cannot read and in a tournament."""

import pytest

from engine.histories.library import Library
from engine.histories.notes.reading import read_note
from tests.histories.test_notes import NOTE, told
from tests.jobs.newcomer import Newcomer
from tests.jobs.test_front_door import notes, place
from tests.window.conftest import OFFSCREEN_NOTICES
from tests.window.driving import named

pytestmark = pytest.mark.qt_log_ignore(*OFFSCREEN_NOTICES, extend=True)


@pytest.fixture
def user(open_window):
    return Newcomer(open_window(as_launched=True))


def test_the_table_goes_on_from_a_slip_and_loses_no_words(user):
    slipped = NOTE.replace("Hero bets", "Hero bats")
    user.paste(slipped)
    user.fill("Amount", "40")
    hand = read_note(notes(user))
    assert told(hand) == told(read_note(NOTE))[:12]
    assert "Hero bats 40, BB raises to 120, Hero calls / turn 2c: BB all in" in hand.note
    user.press("Ctrl+Z")
    assert notes(user) == slipped


def test_the_table_works_when_not_even_the_stakes_are_read(user):
    user.window.workbench.show_place("Enter a hand").start_with("that hand against Dave")
    for name in ("Your seat: CO", "Ah", "Kh"):
        user.click(name)
    assert "that hand against Dave" in read_note(notes(user)).note


def test_talk_is_greyed(user):
    entry = user.window.workbench.show_place("Enter a hand")
    entry.start_with("1/3 😭 ugh. Hero CO AhKh. I raise to 10")
    assert [mark.cursor.selectedText() for mark in entry.text.extraSelections()] == ["ugh"]
    assert named(user.window, "Review this hand").isEnabled()


def test_an_online_hand_is_entered_at_the_table(user):
    user.click("Enter a hand")
    user.choose("Cash or tournament", "Online cash")
    for name in ("Your seat: BTN", "Ah", "Kh", "Fold to me", "All in", "Fold", "Fold", "Review this hand"):
        user.click(name)
    with Library.open() as library:
        (hand,) = library.hands()
    assert place(user) == "Review" and hand.site == "Online" and not hand.tournament


def test_a_tournament_hand_is_entered_at_the_table(user):
    user.click("Enter a hand")
    user.choose("Cash or tournament", "Tournament")
    for name, text in (("Big blind", "1000"), ("Small blind", "500"), ("Stacks", "12 bb")):
        user.fill(name, text)
    for name in ("Your seat: BTN", "Ah", "Kh", "Fold to me", "All in", "Fold", "Fold", "Review this hand"):
        user.click(name)
    with Library.open() as library:
        (hand,) = library.hands()
    assert place(user) == "Review" and hand.tournament and (hand.currency, hand.rake) == ("", 0)
    assert hand.net(hand.hero) == 500 + 1000 + 1000 and set(hand.stacks) == {12_000}
