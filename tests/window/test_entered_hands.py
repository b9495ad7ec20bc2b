"""A hand that is entered is in the library once, and is no result."""

from PySide6.QtCore import QPoint, QRect
from PySide6.QtTest import QTest

from engine.histories.library import Library
from gecko_desktop.panels.entry.install import entry_place
from gecko_desktop.panels.review.place import ReviewPlace
from tests.histories.test_duplicates import NOTE
from tests.histories.test_notes_in_the_first_person import TOLD
from tests.window.driving import click, named, settle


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


def test_a_read_in_the_notes_reaches_review_and_the_cards_name_the_hand(open_window):
    window = open_window()
    place = entry_place(window.workbench)
    place.text.selectAll()
    QTest.keyClicks(place.text, TOLD)
    assert "Read on HJ: Raises only two pair or better." in place.message.text()
    review(window)
    graded = named(window, "Review", ReviewPlace)
    assert graded.replayer.heading.text().startswith("Live: BTN AhQd on Qs 9s 4d")
    with Library.open() as library:
        (kept,) = library.hands()
    for _ in ("as entered", "from the library"):
        assert graded.review.setting.reads[kept.positions.index("HJ")].habits == [
            "Raises only two pair or better"
        ]
        window.workbench.review(kept)
        settle(window)


def test_a_notice_leaves_the_deck_clear(open_window):
    window = open_window()
    window.resize(1366, 768)
    place, toast = entry_place(window.workbench), window.workbench.toast
    place.text.setPlainText(TOLD.replace("I call.", "I toss a chip in."))
    place.felt.setFocus()
    QTest.keyClick(place.felt, "c")
    settle(window)
    assert "kept below the hand" in toast.text and place.deck.isVisible()
    for widget in (place.deck, place.review):
        assert not toast.geometry().intersects(QRect(widget.mapTo(window, QPoint()), widget.size()))
