"""Importing, and the list of hands, driven as a user would."""

import shutil

import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from engine.base.folders import resource
from engine.base.jobs import Job
from engine.histories.library import Library, default_path
from engine.tracker.filters import Filter
from gecko_desktop.panels.hands.hand_list import POT
from gecko_desktop.panels.results.install import results_place
from tests.histories.samples import FOLDER, REPORTED, numbered_phh, text_of
from tests.window.driving import LEFT, action, choose, click, named, settle, type_into


def paste(window, text):
    QApplication.clipboard().setText(text)
    QTest.keyClick(window, Qt.Key.Key_V, Qt.KeyboardModifier.ControlModifier)
    settle(window)


def paste_into_hands(window, text):
    action(window, "Hand Library").trigger()
    place = results_place(window.workbench)
    QApplication.clipboard().setText(text)
    place.importer.paste()
    settle(window)
    return place.hands


@pytest.fixture
def reviewed(window):
    """The hands sent to Review, which is kept out of these tests."""
    sent = []
    window.workbench.review_asked.connect(lambda _: None)
    window.workbench.review_asked.disconnect()
    window.workbench.review_asked.connect(sent.append)
    return sent


def drop(target, *paths):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
    rest = Qt.DropAction.CopyAction, data, LEFT, Qt.KeyboardModifier.NoModifier
    QApplication.sendEvent(target, QDragEnterEvent(QPoint(9, 9), *rest))
    QApplication.sendEvent(target, QDropEvent(QPointF(9, 9), *rest))


def click_step(hands, turn):
    steps = hands.replayer.steps
    steps.scrollToItem(steps.topLevelItem(turn))
    click(steps.viewport(), steps.visualItemRect(steps.topLevelItem(turn)).center())


@pytest.fixture
def hands(window):
    drop(window, FOLDER)
    settle(window)
    return results_place(window.workbench).hands


def control(window, name):
    return named(results_place(window.workbench).filters, name)


def test_from_a_paste_to_the_spot_in_two_clicks(window):
    hands = paste_into_hands(window, text_of("wpn.txt").partition("Game started")[0])
    assert hands.replayer.question.text() == "Sam to act: nothing to call, pot $3"
    click_step(hands, 3)
    click(hands.replayer.study)
    settle(window)
    scenario = window.document.scenario
    assert (scenario.hero, scenario.board, window.document.game.spot.table.in_play) == ("Tess", "8d 7c 2s", 5)
    assert window.results.analysis.lines["fold"].ev == 0
    assert not hands.isVisible()
    action(window, "Hand Library").trigger()
    settle(window)
    assert hands.isVisible() and hands.replayer.turn == 3


def test_a_drop_lists_the_hands_and_the_filters_narrow_them(window, hands, qtmodeltester):
    assert named(window, "Import status").text() == "11 added, 0 already there, 0 skipped."
    assert hands.replayer.hand.site == "Ignition"  # The latest.
    qtmodeltester.check(hands.hands)

    def listed():
        settle(window)
        return named(hands, "Hands listed").text().removesuffix(" of 11 hands")

    type_into(control(window, "Player"), "Ann")
    assert listed() == "2"
    choose(control(window, "Position"), "BTN")
    assert (listed(), hands.replayer.hand.number) == ("1", "1002")
    click(control(window, "More filters"))
    choose(control(window, "Result"), "Lost")
    settle(window)
    assert hands.message.text() == "No hand fits this filter." and not hands.replayer.isVisible()
    click(results_place(window.workbench).filters.clear)
    type_into(control(window, "Smallest pot"), "60")
    assert listed() == "3"


def test_the_spot_has_the_opponents_profile(window, hands):
    type_into(control(window, "Player"), "Tess")
    settle(window)
    click(hands.replayer.study)
    settle(window)
    modelled = [player.name for player in window.document.scenario.players if player.profile]
    assert (window.document.scenario.hero, modelled) == ("Tess", ["Sam"])


def test_sorting_and_units(window, hands):
    header = hands.view.horizontalHeader()
    click(header.viewport(), QPoint(header.sectionViewportPosition(POT) + 20, 8))
    settle(window)
    biggest = hands.hands.index(0, POT)
    assert biggest.data() == "$230.50"
    assert hands.replayer.question.text() == "Hero to act: 1 bb to call, pot 1.5 bb"  # a tournament's
    click(hands.view.viewport(), hands.view.visualRect(biggest).center())
    click(hands.big_blinds, QPoint(8, 8))
    assert biggest.data() == "230.5 bb"
    assert hands.replayer.question.text() == "Di to act: 60.5 bb to call, pot 190 bb"


def test_the_replayer_hides_other_cards_until_the_end(window):
    replayer = paste_into_hands(window, text_of("pokerstars.txt").partition("\n\n")[0]).replayer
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
    paste(window, text_of("ggpoker.txt")[:500])
    importer = results_place(window.workbench).importer
    assert importer.reasons.isVisible()
    assert importer.reasons.toPlainText().startswith("pasted text, line 1: the hand is cut short")


def test_a_long_import_shows_progress_and_can_be_stopped(window, hands, tmp_path, qtbot):
    (file := tmp_path / "many.phhs").write_text(numbered_phh(60_000))
    drop(window, file)
    hands = results_place(window.workbench)
    qtbot.waitUntil(lambda: hands.importer.bar.value() >= 5, timeout=60_000)
    click(hands.importer.cancel)
    settle(window)
    with Library.open() as library:
        assert 11 < len(library) < 60_000
    assert hands.importer.status.text().startswith("Stopped")


def test_one_pasted_hand_is_kept_and_reviewed(window, reviewed):
    paste(window, (REPORTED / "open-hand-history.ohh").read_text("utf-8").partition("\n\n")[0])
    with Library.open() as library:
        assert list(library.hands()) == reviewed and reviewed[0].total_pot == 81
    paste(window, text_of("pokerstars.txt"))
    assert len(reviewed) == 1 and results_place(window.workbench).hands.isVisible()


def test_a_corrupt_library_does_not_block_a_review(window, reviewed):
    default_path().parent.mkdir(parents=True, exist_ok=True)
    default_path().write_text("not a database " * 100)
    paste(window, text_of("ggpoker.txt"))
    assert [hand.total_pot for hand in reviewed] == [113]
    assert window.workbench.toast.isVisible()


def test_activating_a_hand_reviews_it(window, reviewed, hands):
    QTest.keyClick(hands.view, Qt.Key.Key_Return)
    assert [hand.site for hand in reviewed] == ["Ignition"]
    window.workbench.show_place("Results")
    type_into(control(window, "Player"), "aNN")
    settle(window)
    click(hands.replayer.review)
    assert reviewed[1].names[reviewed[1].hero] == "Ann"


def test_skipped_hands_are_summed_up_and_copied(window):
    drop(window, REPORTED / "unknown-site.txt", REPORTED / "bomb-pot.txt")
    settle(window)
    hands = results_place(window.workbench)
    assert hands.importer.causes.text() == "Skipped: 1 in a format that Gecko does not read."
    click(hands.importer.copy)
    assert "unknown-site.txt, line 1" in (copied := QApplication.clipboard().text()) and "ASPEN AVE" in copied
    assert not hands.hands.replayer.review.isEnabled()  # Two boards.


def test_a_watched_folder_is_picked_up_on_request_and_at_launch(window, open_window, tmp_path, qtbot):
    (folder := tmp_path / "site").mkdir()
    shutil.copy(FOLDER / "ggpoker.txt", folder)
    action(window, "Pick Up New Hands").trigger()
    settle(window)
    hands = results_place(window.workbench)
    assert hands.importer.sources.isVisible()
    hands.importer.sources.watch([folder])
    click(hands.importer.sources.save)
    settle(window)
    assert hands.importer.status.text() == "1 added, 0 already there, 0 skipped."
    action(window, "Pick Up New Hands").trigger()
    settle(window)
    assert hands.importer.status.text() == "No new hands in the watched folders."
    shutil.copy(FOLDER / "wpn.txt", folder)
    relaunched = open_window()
    qtbot.waitUntil(relaunched.workbench.toast.isVisible, timeout=60_000)
    with Library.open() as library:
        assert len(library) == 3


def click_row(hands, row, modifier=Qt.KeyboardModifier.NoModifier):
    point = hands.view.visualRect(hands.hands.index(row, 1)).center()
    QTest.mouseClick(hands.view.viewport(), LEFT, modifier, point)


def counted_ids(window):
    return set((results_place(window.workbench).books.select(Filter(), Job()).hands + 1).tolist())


def test_several_hands_are_removed_at_once_and_undo_brings_them_back(window, hands):
    ids = hands.hands.ids.tolist()
    click_row(hands, 1)
    settle(window)
    type_into(hands.tags, "bluff")
    click_row(hands, 3, Qt.KeyboardModifier.ShiftModifier)
    assert hands.remove.text() == "Remove 3"
    hands.view.setFocus()
    QTest.keyClick(hands.view, Qt.Key.Key_Delete)
    settle(window)
    assert hands.hands.ids.tolist() == [ids[0], *ids[4:]] and hands.view.currentIndex().row() == 1
    assert (hands.listed.text(), counted_ids(window)) == ("8 of 8 hands", {ids[0], *ids[4:]})
    click(window.workbench.toast.button)
    settle(window)
    click_row(hands, 1)
    settle(window)
    assert (hands.hands.ids.tolist(), hands.tags.text()) == (ids, "bluff")
    hands.view.selectAll()
    click(hands.remove)
    settle(window)
    assert not hands.isVisible() and not counted_ids(window)
    action(window, "Undo Remove 11 hands").trigger()
    settle(window)
    assert hands.isVisible() and counted_ids(window) == set(ids)


def test_pasted_hands_count_only_when_the_user_says_so(window):
    hands = paste_into_hands(window, text_of("pokerstars.txt"))
    place = results_place(window.workbench)
    assert (hands.listed.text(), counted_ids(window)) == ("2 of 2 hands, 2 for study", set())
    place.tabs.setCurrentWidget(place.winnings)
    settle(window)
    assert "2 hands are for study, and left out" in place.winnings.message.text()
    place.show_hands()
    settle(window)
    click(hands.counts, QPoint(8, hands.counts.height() // 2))
    settle(window)
    assert counted_ids(window) == {hands.hands.ids[0]} and hands.counts.isChecked()
    hands.view.selectAll()
    assert hands.counts.checkState() == Qt.CheckState.PartiallyChecked
    click(hands.counts, QPoint(8, hands.counts.height() // 2))
    settle(window)
    assert counted_ids(window) == {1, 2} and hands.remove.text() == "Remove 2"
    action(window, "Undo Count 1 hand").trigger()
    settle(window)
    assert counted_ids(window) == {hands.hands.ids[0]}


def test_tournaments_are_listed_in_big_blinds_and_cash_in_money(window, reviewed):
    texts = (resource("examples", name).read_text("utf-8") for name in ("bubble-call.txt", "river-fold.txt"))
    page = paste_into_hands(window, "\n\n\n".join(texts))
    pots = {bool(page.hands.row(row).hand.tournament): page.hands.index(row, POT).data() for row in (0, 1)}
    assert pots[True].endswith(" bb") and pots[False].startswith("$")
