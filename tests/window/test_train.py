import time

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from engine.base.jobs import Job
from engine.scenario.file import scenario_from_text
from engine.solver.kept.file import save_solve
from engine.solver.kept.library import free_path
from engine.training.progress import Progress
from engine.training.quiz import Quiz, read_quiz
from gecko_desktop.panels.train.printing import quiz_blocks
from gecko_desktop.panels.train.table import keys_for
from gecko_desktop.shell.examples import example
from tests.tracker.samples import stored, timid
from tests.training.test_keeping import QUIZ
from tests.window.driving import action, choose, click, drag, load, named, settle, type_into
from tests.window.test_results import visit


def press(window, key):
    QTest.keyClick(QApplication.focusWidget(), key)
    settle(window)


def answer(window, place, right):
    choices = place.table.question.choices
    at = next((at for at, choice in enumerate(choices) if choice.right == right), 0)
    press(window, keys_for(choices)[at].lower())
    return choices[at].right


def start(window, title):
    place = window.workbench.show_place("Train")
    settle(window)
    (item,) = place.drills.findItems(title, Qt.MatchFlag.MatchStartsWith)
    click(place.drills.viewport(), place.drills.visualItemRect(item).center())
    settle(window)
    return place


def test_a_newcomer_drills_in_one_click_and_a_miss_is_due_on_home(open_window, monkeypatch):
    window = open_window(as_launched=True)
    click(named(window, "Start a drill"))
    settle(window)
    place = window.workbench.show_place("Train")
    while answer(window, place, right=False):
        press(window, Qt.Key.Key_Space)
    missed = place.table.question
    assert named(place, "Whole range").isVisible()
    press(window, "s")
    assert window.workbench.places.current == "Study"
    assert window.document.scenario.hand == missed.scene.cards.replace(" ", "")

    later = time.time() + 3600
    monkeypatch.setattr(time, "time", lambda: later)
    home = window.workbench.show_place("Home")
    settle(window)
    assert named(home, "Drills due").text() == "1 missed hand is due."
    click(named(window, "Start a drill"))
    settle(window)
    assert place.table.question == missed
    answer(window, place, right=True)
    press(window, Qt.Key.Key_Space)
    assert named(place, "Question").text() == "That is all: 1 of 1 right."
    assert Progress().outlook()[0] == 0


def test_a_drill_names_the_antes_and_a_quiz_ends_with_its_misses(window):
    place = start(window, "Shove or fold")
    scene = place.table.question.scene
    assert f"{scene.in_play - sum(scene.bets):g} bb of antes" in named(place, "The hand so far").text()
    place.quiz.take_asked.emit(Quiz(questions=read_quiz(QUIZ).questions[:1]))
    settle(window)
    press(window, "f")
    press(window, Qt.Key.Key_Space)
    assert named(place, "Before the answer").text().endswith("Fold gives up 11.5 bb: call 9 bb is better.")


def test_in_a_hurry_one_key_answers_and_deals(window):
    place = start(window, "Shove or fold")
    choose(named(place.source, "Players"), "2 players")
    type_into(named(place, "Span of stacks"), "6-8")
    click(place.auto_advance, QPoint(8, 8))
    settle(window)
    for _ in range(5):
        scene = place.table.question.scene
        assert 5 <= scene.stacks[0] + scene.bets[0] <= 8
        answer(window, place, right=True)
        assert place.table.given is None
    assert named(place, "This session").text() == "5 of 5 right."
    place.setCurrentWidget(place.progress)
    settle(window)
    assert sum(standing.answers for standing in Progress().standings()) == 5
    assert named(place, "Progress in drills").text().startswith("Short stack")


def test_a_saved_solve_is_played_to_the_end(window):
    load(window, example("solved-river").but(title="Kept"))
    save_solve(window.results.analysis.play, free_path(window.document.scenario), Job())
    place = start(window, "A solve or study")
    assert named(place, "Solve or study").currentText().endswith("Kept")
    choose(named(place, "Seat"), "As BB")
    settle(window)
    for _ in range(3):
        assert place.table.question.scene.seat == 0
        press(window, "c")
        if "BTN had" in named(place, "Question").text():
            return
        press(window, Qt.Key.Key_Space)
    pytest.fail("the hand never ended")


def test_a_study_that_cannot_be_drilled_says_why(window):
    action(window, "Drill this study").trigger()
    settle(window)
    assert "no cards to deal" in named(window, "Question").text()


def test_a_coach_makes_a_quiz_from_a_study(window, tmp_path):
    load(window, example("solved-river").but(hand="KhQh"))
    action(window, "Add this decision to a quiz").trigger()
    settle(window)
    page = window.workbench.show_place("Train").quiz
    type_into(page.title, "Week <1>")
    QTest.keyClicks(page.note, "Bet <i>thin</i>")
    click(named(page, "Remove"))
    action(window, "Undo").trigger()
    page.save(tmp_path / "week.gquiz")
    page.print_to(tmp_path / "week.pdf")
    settle(window)
    quiz = read_quiz(tmp_path / "week.gquiz")
    assert (quiz.title, quiz.questions[0].note) == ("Week <1>", "Bet <i>thin</i>")
    assert scenario_from_text(quiz.questions[0].study).hand == "KhQh"
    asked, answers = ("".join(block.html for block in part) for part in quiz_blocks(quiz))
    assert ("&gt;thin" in asked, "Bet &lt;i&gt;thin" in answers) == (False, True)
    assert b"/Count 2" in (tmp_path / "week.pdf").read_bytes()


def test_a_coach_overrules_an_answer(window, tmp_path):
    place = window.workbench.show_place("Train")
    page, question = place.quiz, read_quiz(QUIZ).questions[0]
    place.setCurrentWidget(page)
    page.add(question)
    wrong = question.rights.index(False)
    for at in (wrong, *(at for at, right in enumerate(question.rights) if right)):
        click(page.rights.buttons[at])
    click(page.rights.buttons[wrong])  # The last right answer stays.
    page.save(tmp_path / "ruled.gquiz")
    (ruled,) = read_quiz(tmp_path / "ruled.gquiz").questions
    assert ruled.rights.count(True) == 1 and ruled.overruled == question.rights
    click(named(page, "Try it"))
    settle(window)
    place.table.answer(wrong)
    assert place.table.feedback.verdict.text() == "Right." and "coach's" in place.table.feedback.reason.text()
    assert ruled.ruled(question.rights) == question


def test_a_student_opens_a_quiz_with_nothing_else(open_window):
    window = open_window(QUIZ)
    place, questions = window.workbench.show_place("Train"), read_quiz(QUIZ).questions
    settle(window)
    press(window, "f")
    assert named(place, "Mark").text() == "Fold gives up 11.5 bb: call 9 bb is better."
    assert named(place, "Note").text() == questions[0].note
    assert named(place, "This session").text().startswith(f"Spot 1 of {len(questions)}.")
    press(window, Qt.Key.Key_Space)
    for digit in f"{100 * questions[1].figure:02.0f}":
        press(window, digit)
    assert named(place, "Mark").text().startswith("Right")
    press(window, Qt.Key.Key_Space)
    canvas = named(place, "Range to paint")
    drag(canvas, *(canvas.cell_rect(cell).center().toPoint() for cell in (166, 167)))
    press(window, Qt.Key.Key_Return)
    assert named(place, "Mark").text() == "Off: your range scores 0%."
    press(window, Qt.Key.Key_Space)
    assert named(place, "Question").text().startswith("That is all: 1 of 3 right")


def test_a_leak_in_results_leads_to_its_drill_in_one_click(window):
    stored(timid())
    click(visit(window, "Leaks").drill)
    settle(window)
    assert window.workbench.places.current == "Train"
    place = window.workbench.show_place("Train")
    assert place.source.caption.text().startswith("You fold too often in the big blind")
    assert place.table.question.scene.story[0] == "Preflop: BTN raises to 2.5."
    press(window, "f")
    assert named(place, "Mark").isVisible()
    assert place.table.feedback.caption.text() == "Your whole range, in best play."


def test_drills_that_need_a_library_say_so_without_one(window):
    assert "Import your hands" in named(start(window, "My mistakes"), "Question").text()
    place = start(window, "Guess my equity")
    choose(named(place.source, "Hands"), "Hands from my library")
    settle(window)
    assert "library is empty" in named(place, "Question").text()


def test_nothing_is_added_to_the_quiz_while_no_hand_is_dealt(window):
    place = window.workbench.show_place("Train")
    assert place.table.deal is None
    place.table.to_quiz.click()
    settle(window)
    assert place.quiz.quiz == Quiz()
