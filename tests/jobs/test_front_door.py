"""From launch to an answer, and away with it, for someone who has only Home to go by."""

import re
import shutil
import subprocess

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel

from engine.cards.combos import CELL_OF
from engine.cards.deck import parse_cards
from engine.histories.library import Library
from engine.histories.notes.reading import read_note
from engine.ranges.text import parse_range
from engine.tree.view import view_of
from gecko_desktop.files import dialogs
from gecko_desktop.shell.places import place_of
from tests.histories.test_notes import NOTE, SPELLINGS, told
from tests.jobs import by_hand, steps
from tests.jobs.newcomer import Newcomer
from tests.window.conftest import OFFSCREEN_NOTICES
from tests.window.driving import action, load, named, settle

pytestmark = pytest.mark.qt_log_ignore(*OFFSCREEN_NOTICES, extend=True)


@pytest.fixture
def user(open_window):
    return Newcomer(open_window(as_launched=True))


def notes(user):
    return named(user.window, "Notes of the hand").toPlainText()


def place(user):
    return user.window.workbench.places.current


def test_a_live_hand_by_mouse_alone_is_graded_and_kept(user):
    job = steps.enter_a_live_hand(user)
    next(job)
    assert read_note(notes(user)) == read_note(NOTE)
    assert user.keys == 0 and user.clicks <= 45

    next(job)
    assert place(user) == "Review" and user.reads("Price").startswith("Call $150 to win")
    # Even against a set, the flush draw alone has 7 of 44 cards; the price is 150 / 613.
    assert re.search(r"need 2[45]%", user.reads("Price"))
    assert user.reads("Verdict").startswith("Call $150 is best")
    with Library.open() as library:
        assert [told(hand) for hand in library.hands()] == [told(read_note(NOTE))]
    user.click("Go to Home")
    recent = named(user.window, "Recent work")
    assert recent.item(0).text() == "Hand: Hero CO AhKh, flop Kd 9h 4h"
    QTest.qWait(1100)  # Filed again now, it would be a hand of another time.
    user.click(recent.viewport(), recent.visualItemRect(recent.item(0)).center())
    with Library.open() as library:
        assert place(user) == "Review" and len(library) == 1


def test_a_typed_amount_outlasts_the_click_on_bet(user):
    user.click("Enter a hand")
    for name in ("Your seat: UTG", "Ah", "Kh", "Amount"):
        user.click(name)
    user.type("17")
    user.click("Bet or raise")
    assert "Hero raises to 17" in named(user.window, "Notes of the hand").toPlainText()


def test_the_same_hand_by_keys_alone(user):
    user.press("Ctrl+E")
    entry = user.window.workbench.show_place("Enter a hand")
    for _ in range(60):
        if not entry.game.straddler.hasFocus():
            user.press("Tab")
    user.press("Down")
    user.press("Esc")
    for keys in ("6ahkhfffc30", "ffcffkd9h4hx40", "120", "c2ca"):
        user.type(keys)
        if keys.endswith("0"):
            user.press("Return")
    assert read_note(notes(user)) == read_note(NOTE) and user.clicks == 0
    user.press("Ctrl+Return")
    assert place(user) == "Review"


def test_the_table_follows_every_spelling_and_writes_the_same_hand(user):
    entry = user.window.workbench.show_place("Enter a hand")

    def table():
        story = [entry.story.item(row).text() for row in range(entry.story.count())]
        return story, entry.felt.accessibleDescription(), entry.felt.grab().toImage()

    entry.start_with(NOTE)
    settle(user.window)
    wanted = table()
    assert wanted[1] == "Hero to act: $150 to call, pot $463. Board: Kd 9h 4h 2c"
    for text in SPELLINGS:
        entry.start_with(text)
        assert table() == wanted, text
        entry.moves.stay.click()
        assert told(read_note(notes(user))) == told(read_note(NOTE + "Hero calls"))


def test_an_earlier_action_is_corrected_and_a_slip_is_marked(user):
    user.click("A hand I played live: Example")
    story = named(user.window, "The hand so far")
    row = next(item for at in range(story.count()) if "Hero bets $40" in (item := story.item(at)).text())
    story.scrollToItem(row)
    user.click(story.viewport(), story.visualItemRect(row).center())
    user.fill("Amount", "50")
    assert read_note(notes(user)) == read_note(NOTE.replace("bets 40", "bets 50"))

    user.paste(NOTE.replace("Hero bets", "Hero bats"))
    marks = named(user.window, "Notes of the hand").extraSelections()
    assert place(user) == "Enter a hand" and [mark.cursor.selectedText() for mark in marks] == ["bats"]
    assert not named(user.window, "Review this hand").isEnabled()


def test_a_pasted_hand_opens_in_study_as_it_stands(user):
    user.paste((steps.HANDS / "river-fold.txt").read_text("utf-8"))
    assert place(user) == "Review"
    user.click(user.window.workbench.show_place("Review").replayer.study)
    words = [label.text() for label in user.window.findChildren(QLabel) if label.isVisible()]
    assert place(user) == "Study" and any(re.match(r"Pot \$?41\.50?\b", text) for text in words)
    assert named(user.window, "Range shown").currentText().startswith("Dario: river bet")
    faces = named(user.window, "Range").view.grid._faces
    assert faces.layers[-1].height.max() == 1  # however little of each hand three streets have left
    analysis = user.window.results.analysis
    held = view_of(analysis, "").ranges[analysis.scenario.names.index("Dario")]
    shares = np.bincount(CELL_OF, held) / held.sum()
    assert faces.captions == {cell: f"{share:.0%}" for cell, share in enumerate(shares) if share > 0.005}
    assert not [text for text in words if re.search(r"(?i)policy|\bgate|history\.? ?\d|contrib", text)]


def test_a_pasted_hand_and_a_solve_are_recent_work_after_a_restart(open_window):
    first = Newcomer(open_window(as_launched=True))
    first.paste((steps.HANDS / "river-fold.txt").read_text("utf-8"))
    load(first.window, "solved-river")
    action(first.window, "Keep this solve").trigger()
    settle(first.window)
    first.window.close()

    user = Newcomer(open_window(as_launched=True))
    recent = named(user.window, "Recent work")
    for start, opens in (("Hand: Hero BB KhJh, flop Ks 9d 4c", "Review"), ("Solve: ", "Solve")):
        user.window.workbench.show_place("Home")
        settle(user.window)
        (item,) = recent.findItems(start, Qt.MatchFlag.MatchStartsWith)
        user.click(recent.viewport(), recent.visualItemRect(item).center())
        assert place(user) == opens
    assert user.window.workbench.show_place("Solve").browser.isVisible()


def test_a_hand_goes_to_a_forum_without_names(user):
    user.click("A hand I played online: Example")
    review = user.window.workbench.show_place("Review")
    hand = review.review.hand
    user.choose("Share", "Copy as forum text, up to")
    question = QApplication.clipboard().text()
    assert question.endswith("Note: Hero to act, $18 to call, pot $41.50\n")
    user.choose("Share", "Copy as forum text, with")
    whole = QApplication.clipboard().text()
    assert "Hero folds" in whole and "wins" in whole
    private = [*(name for name in hand.names if name != "Hero"), hand.number, hand.table]
    assert [each for each in private if each in question + whole] == []

    for what in ("answer", "range"):
        QApplication.clipboard().clear()
        user.choose("Share", f"Copy the {what}")
        assert QApplication.clipboard().image().width() > 1000


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs poppler to read the PDF")
@pytest.mark.parametrize("mine", ["<b>Never</b> bluffs & tanks", "x" * 5000, "a line\n" * 400], ids=len)
def test_a_handout_is_one_page_with_verdicts_ranges_and_notes(user, mine, tmp_path, monkeypatch):
    monkeypatch.setattr(dialogs, "file_to_save", lambda *_: tmp_path / "hand.pdf")
    user.paste(NOTE)
    verdict = user.reads("Verdict")
    user.press("Ctrl+P")
    named(user.window, "My notes").setPlainText(mine)
    user.click("Save as PDF…")
    text = subprocess.check_output(["pdftotext", "-raw", tmp_path / "hand.pdf", "-"]).decode()
    assert text.count("\f") == 1 and text.count("AKs") == text.count("'s range") == 4
    for part in (verdict, mine[:40], "BB raises to $120", "Made with Gecko"):
        assert "".join(part.split()) in "".join(text.split())
    user.click("Close")
    user.window.activateWindow()
    user.choose("Share", "Print or save")
    assert named(user.window, "My notes").toPlainText() == mine


def test_equity_from_home(user):
    next(steps.calculate_equity(user))
    mine, board = parse_cards("AhKh"), parse_cards("Kd9h4h2c")
    rivers = sorted(set(range(52)) - {*mine, *board})
    weights, shares = zip(
        *(by_hand.showdown(mine, (*board, river), parse_range(steps.SHOVES)) for river in rivers), strict=True
    )
    shown = float(user.reads("Player 1's equity").rstrip("%"))
    assert shown == pytest.approx(100 * np.average(shares, weights=weights), abs=0.005)


def test_my_own_chart_starts_a_new_spot_in_dollars(user):
    user.window.workbench.menus.entry("My preflop").trigger()
    charts = named(user.window, "My preflop charts")
    charts.editor.text.enter("TT+, AQs+")
    charts.close()
    user.click("Set up a new spot")
    user.click("Amounts: $2/$5")
    user.click("Open the spot")
    choice = named(user.window, "Range shown")
    assert choice.currentText().startswith("BTN")
    # Of its 38 combos, the king on the board blocks three of KK and one of AKs.
    assert named(user.window, "Range").editor.sheet.held.sum() == pytest.approx(34, abs=0.5)
    words = " ".join(label.text() for label in user.window.findChildren(QLabel) if label.isVisible())
    assert "Pot $27" in words and not re.search(r"\d bb", words)


def test_every_place_fits_a_small_laptop(user):
    """A screen of 1366x768, less a title bar and a task bar."""
    window = user.window
    window.resize(1366, 680)
    user.paste(NOTE)
    for title in window.workbench.places.titles:
        user.click(f"Go to {place_of(title)}")
        user.click(f"Go to {title}")
        page = window.workbench.show_place(title)
        least = page.minimumSizeHint()
        assert least.width() <= page.width() <= 1366 and least.height() <= page.height(), title
    assert window.size().toTuple() == (1366, 680)


def test_menus_are_in_sentence_case(user):
    names = {"Gecko", "Study", "Study's", "Review", "ICM"}
    for menu in user.window.workbench.menus.menus.values():
        for entry in menu.actions():
            words = entry.text().replace("&", "").partition("\t")[0].split()[1:]
            assert [word for word in words if word.istitle() and word not in names] == [], entry.text()
