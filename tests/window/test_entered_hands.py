"""A hand that is entered is in the library once, and is no result."""

from engine.histories.library import Library
from gecko_desktop.panels.entry.install import entry_place
from tests.histories.test_duplicates import NOTE
from tests.window.driving import click, settle


def review(window, text=None):
    place = entry_place(window.workbench)
    if text:
        place.text.setPlainText(text)
    click(place.review)
    settle(window)


def flop_bets():
    with Library.open() as library:
        assert len(library.for_study()) == len(library)
        return [hand.actions[-2].to for hand in library.hands()]


def test_a_correction_replaces_the_hand_even_after_a_restart(open_window):
    window = open_window()
    review(window, NOTE)
    review(window, NOTE.replace("bets 15", "bets 20"))
    assert flop_bets() == [20]
    window.close()
    window = open_window()
    review(window)
    review(window, NOTE.replace("bets 15", "bets 25"))
    assert flop_bets() == [25]
    click(window.workbench.toast.button)
    settle(window)
    review(window, NOTE.replace("bets 15", "bets 30"))
    assert flop_bets() == [20, 30]
    entry_place(window.workbench).start_with(NOTE)
    review(window)
    assert flop_bets() == [20, 30, 15]
