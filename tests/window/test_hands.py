"""The Hands window, driven as a user would."""

import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from engine.histories.library import Library
from gecko_desktop.panels.hands.hand_list import POT
from tests.histories.samples import FOLDER, numbered_phh, text_of
from tests.window.driving import LEFT, action, click, named, settle, type_into


def paste(window, text):
    QApplication.clipboard().setText(text)
    QTest.keyClick(window, Qt.Key.Key_V, Qt.KeyboardModifier.ControlModifier)
    settle(window)
    return named(window, "Hands window")


def drop(target, *paths):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
    rest = Qt.DropAction.CopyAction, data, LEFT, Qt.KeyboardModifier.NoModifier
    QApplication.sendEvent(target, QDragEnterEvent(QPointF(9, 9), *rest))
    QApplication.sendEvent(target, QDropEvent(QPointF(9, 9), *rest))


def click_step(hands, turn):
    steps = hands.replayer.steps
    steps.scrollToItem(steps.topLevelItem(turn))
    click(steps.viewport(), steps.visualItemRect(steps.topLevelItem(turn)).center())


@pytest.fixture
def hands(window):
    drop(window, FOLDER)
    settle(window)
    return named(window, "Hands window")


def test_from_a_paste_to_the_spot_in_two_clicks(window):
    hands = paste(window, text_of("wpn.txt").partition("Game started")[0])
    assert hands.replayer.question.text() == "Sam to act: nothing to call, pot $3"
    click_step(hands, 3)
    click(hands.replayer.study)
    settle(window)
    scenario = window.document.scenario
    assert (scenario.hero, scenario.board, window.document.game.spot.table.in_play) == ("Tess", "8d 7c 2s", 5)
    assert window.results.analysis.lines["fold as played"].ev == 0
    assert not hands.isVisible()
    action(window, "Hand Library").trigger()
    settle(window)
    assert hands.isVisible() and hands.replayer.turn == 3


def test_a_drop_lists_the_hands_and_the_filters_narrow_them(window, hands, qtmodeltester):
    browser = hands.browser
    assert hands.importer.status.text() == "11 added, 0 already there, 0 skipped."
    assert hands.replayer.hand.site == "Ignition"  # The latest.
    qtmodeltester.check(browser.hands)

    def listed():
        settle(window)
        return browser.count.text().removesuffix(" of 11 hands")

    type_into(browser.filters.player, "Ann")
    assert listed() == "2"
    QTest.keyClicks(browser.filters.position, "BTN")
    assert (listed(), hands.replayer.hand.number) == ("1", "1002")
    QTest.keyClicks(browser.filters.result, "Lost")
    assert (listed(), hands.replayer.hand, hands.replayer.study.isEnabled()) == ("0", None, False)
    browser.filters.reset()
    QTest.keyClicks(browser.filters.street, "Showdown")
    assert listed() == "7"
    type_into(browser.filters.least_pot, "60")
    assert listed() == "3"


def test_the_spot_has_the_opponents_profile(window, hands):
    type_into(hands.browser.filters.player, "Tess")
    settle(window)
    click(hands.replayer.study)
    settle(window)
    modelled = [player.name for player in window.document.scenario.players if player.model]
    assert (window.document.scenario.hero, modelled) == ("Tess", ["Sam"])


def test_sorting_and_units(window, hands):
    header = hands.browser.view.horizontalHeader()
    click(header.viewport(), QPoint(header.sectionViewportPosition(POT) + 20, 8))
    settle(window)
    biggest = hands.browser.hands.index(0, POT)
    assert biggest.data() == "$230.50"
    click(hands.big_blinds, QPoint(8, 8))
    assert biggest.data() == "230.5 bb"
    assert hands.replayer.question.text() == "Hero to act: 1 bb to call, pot 1.5 bb"


def test_the_replayer_hides_other_cards_until_the_end(window):
    replayer = paste(window, text_of("pokerstars.txt").partition("\n\n")[0]).replayer
    assert replayer.question.text() == "Di to act: $60.50 to call, pot $190"
    assert replayer.felt.open_seats == {1}
    pictures = set()
    click(named(replayer, "First action"))
    while replayer.study.isEnabled():
        pictures.add(bytes(replayer.felt.grab().toImage().constBits()))
        click(named(replayer, "Next action"))
    assert len(pictures) == len(replayer.hand.actions)
    assert replayer.question.text() == "Final pot $230.50, rake $3"
    assert len(replayer.felt.open_seats) == 5


def test_a_hand_that_cannot_be_read_says_why(window):
    importer = paste(window, text_of("ggpoker.txt")[:500]).importer
    assert importer.reasons.isVisible()
    assert importer.reasons.toPlainText().startswith("pasted text, line 1: the hand is cut short")


def test_a_long_import_shows_progress_and_can_be_stopped(window, hands, tmp_path, qtbot):
    (file := tmp_path / "many.phhs").write_text(numbered_phh(60_000))
    drop(hands, file)
    qtbot.waitUntil(lambda: hands.importer.bar.value() >= 5, timeout=60_000)
    click(hands.importer.cancel)
    settle(window)
    with Library.open() as library:
        assert 11 < len(library) < 60_000
    assert hands.importer.status.text().startswith("Stopped")
