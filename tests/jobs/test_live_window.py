"""The rail, Home, the drawn tree, What if and Stop, with a mouse and a keyboard."""

import threading

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QFontInfo
from PySide6.QtTest import QTest

from engine.base.jobs import Job
from engine.histories.notes.reading import read_note
from engine.review.grading import grade
from engine.review.ranges import spots_of
from engine.review.setting import Settings
from engine.tracker.filters import Filter
from tests.jobs.newcomer import Newcomer
from tests.tracker.samples import stored, timid
from tests.window.conftest import OFFSCREEN_NOTICES
from tests.window.driving import LEFT, click, context_menu, drag, load, named, settle

pytestmark = pytest.mark.qt_log_ignore(*OFFSCREEN_NOTICES, extend=True)

NOTE = """$1/$2, 6 players, $200 deep
Hero CO Kh8h
pre: Hero raises to 6, BB calls
flop Kd 9c 4h: BB checks, Hero checks
turn 7s: BB checks, Hero checks
river 2d: BB bets 10"""


@pytest.fixture
def user(open_window):
    return Newcomer(open_window(as_launched=True))


def test_the_rail_has_six_places_and_a_second_page_keeps_its_place_lit(user):
    assert QFontInfo(user.window.font()).family() == "Inter"
    assert not named(user.window, "Go to Tournament").isVisible()
    user.click("Go to Solve")
    user.click("Go to Tournament")
    assert user.window.workbench.places.current == "Tournament"
    rail = [
        named(user.window, f"Go to {each}")
        for each in ("Home", "Review", "Study", "Solve", "Results", "Train")
    ]
    assert [push.isChecked() for push in rail] == [False, False, False, True, False, False]


def test_a_new_spot_has_all_four_parts_and_a_curve(user):
    user.click("Set up a new spot")
    user.click("Open the spot")
    assert all(named(user.window, name).isVisible() for name in ("EV tree", "Range", "Sensitivity"))
    assert named(user.window, "Sensitivity").shown.chart.sweep.done.all()
    assert "acts alike" not in user.reads("Verdict")


def test_the_drawn_tree_is_edited_in_place(user):
    window = user.window
    load(window, "river-block-bet")
    user.click("Draw the tree")
    drawn, game = named(window, "Drawn tree"), window.document.game
    bet = next(child for child in game.root.children if child.move.aggressive)

    def middle():
        return drawn.boxes[bet.line].center().toPoint()

    def size():
        return window.document.game.node(bet.line).move.to

    user.click(drawn, middle())
    assert window.document.selection.line == bet.line
    assert {child.line for child in bet.children} <= set(drawn.boxes)
    drag(drawn, middle(), middle() + QPoint(20, 0), middle() + QPoint(40, 0))
    assert size() > bet.move.to
    user.press("Ctrl+Z")
    assert size() == bet.move.to
    QTest.mouseDClick(drawn, LEFT, pos=middle())
    user.type("17")
    user.press("Return")
    assert size() == 17
    menu = context_menu(drawn, middle())
    remove = next(entry for entry in menu.actions() if "Remove" in entry.text())
    click(menu, menu.actionGeometry(remove).center())
    settle(window)
    assert bet.line not in drawn.boxes and bet.line not in window.document.game.nodes


def test_what_if_gives_the_answer_of_the_other_hand_and_leaves_the_real_one(user):
    user.paste(NOTE)
    real = user.reads("Verdict")
    user.deal("What if I held", "6h5h")
    user.fill("What if it were", "13")
    other = read_note(NOTE.replace("Kh8h", "6h5h").replace("bets 10", "bets 13"))
    *_, spot = spots_of(other, other.hero, Settings().of(other, None, Job()))
    expected, place = grade(spot, Job()), user.window.workbench.show_place("Review")
    evs = [option.ev for option in expected.answer.options]
    assert [option.ev for option in place.altering.result.answer.options] == pytest.approx(evs)
    assert user.reads("What if").startswith("Call $13 to win") and user.reads("Verdict") == real
    user.fill("What if it were", "1")
    assert "at least 2" in user.reads("What if")
    user.click("Take the changes back")
    assert not named(user.window, "What if").isVisible()


def test_home_knows_the_last_session_and_opens_the_costliest_decision(user):
    window = user.window
    assert not named(window, "Costliest decisions").isVisible()
    stored(hands := timid())
    user.click("Go to Results")
    user.click("Go to Home")
    won = sum(hand.net(hand.hero) / hand.big_blind for hand in hands)
    shown = user.reads("Won in the last session").removesuffix(" bb").replace(",", "")
    assert float(shown) == pytest.approx(won, abs=0.5)
    assert named(window, "Grade my hands").isVisible()
    window.workbench.books.grade(Filter(), Job())
    user.click("Go to Results")
    user.click("Go to Home")
    costliest = named(window, "Costliest decisions")
    loss = float(costliest.item(0).text().split()[0].lstrip("−"))
    user.click(costliest.viewport(), costliest.visualItemRect(costliest.item(0)).center())
    graded = window.workbench.show_place("Review").shown
    assert graded.loss / graded.spot.hand.big_blind == pytest.approx(loss, abs=0.1)


def test_slow_work_shows_in_any_place_and_can_be_stopped(user, qtbot):
    window, results = user.window, []
    lane = window.workbench.workers.lane("test", results.append, doing="Opening in Study")

    def work(job):
        while not threading.Event().wait(0.01):
            job.progress(0.4)

    lane.submit(work)
    qtbot.waitUntil(lambda: window.status.stop.isVisible() and window.status.progress.value() == 40)
    assert user.reads("Activity") == "Opening in Study…"
    user.click("Stop calculating")
    assert not results and not window.status.stop.isVisible()
