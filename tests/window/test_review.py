"""The Review place, by mouse and keys."""

import json
import time

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from engine.histories.library import default_path
from tests.jobs.newcomer import Newcomer
from tests.review.hands import RIVER_FOLD
from tests.window.driving import action, named, settle


@pytest.fixture
def user(open_window):
    user = Newcomer(open_window(as_launched=True))
    user.paste(RIVER_FOLD.read_text("utf-8"))
    return user


def place(user):
    return user.window.workbench.show_place("Review")


def verdict(user):
    return place(user).decision.verdict.text()


def test_a_pasted_hand_shows_the_commands_figures_at_its_costliest_decision(user, gecko):
    printed = [json.loads(line) for line in gecko("review", RIVER_FOLD, "--json").out.splitlines()]
    steps = place(user).replayer.steps
    grades = [text for row in range(steps.topLevelItemCount()) if (text := steps.topLevelItem(row).text(4))]
    said = ["sound" if line["remark"] == "leaves money" else line["grade"] for line in printed]
    assert [text.split(",")[0].lower() for text in grades] == said
    assert user.reads("Price").endswith(f"have about {printed[-1]['equity']:.0%}.")
    loss = f"${printed[-1]['pool']['loss']:.1f}0".removesuffix(".00")
    assert f"{loss} against this pool: call $18 is best" in verdict(user)
    assert [row.text for row in named(user.window, "Best play").rows] == [
        "Fold",
        "Call $18",
        "All in for $88.50",
    ]


def test_a_flop_is_solved_quickly_unasked(user):
    review = place(user)
    review.replayer.go_to(next(t for t, g in review.review.decisions.items() if len(g.spot.board) == 3))
    settle(user.window)
    assert review.decision.best_title.text() == "Best play (quick solve)"
    assert sum(row.bar for row in review.decision.best.rows) == pytest.approx(1)
    assert review.decision.solve.isVisible()


def test_every_decision_can_be_stepped_to_and_drawn(user):
    for _ in range(6):
        user.press("Alt+Up")
        assert not user.window.grab().isNull()
    decision = place(user).decision
    assert decision.spot.text().startswith("Preflop: Hero (BB)")
    assert sum(row.bar for row in decision.best.rows) == pytest.approx(1)
    assert "14,785 hands" in user.reads("Reads used")


def test_a_share_of_bluffs_stands_while_other_kinds_are_ticked(user):
    slider = named(user.window, "Share of bluffs")
    slider.setValue(0)
    user.click("Top pair")
    assert slider.value() == 0


def test_ticks_the_slider_and_a_read_each_turn_the_call_into_a_fold(user):
    for kind in ("Nothing", "Ace high"):
        user.click(kind)
    assert verdict(user).startswith("With your changes: Good exploit.")
    user.click("Go back to the estimated range")
    assert verdict(user).startswith("Mistake")
    assert user.reads("Where the answer flips").startswith("Calling beats folding with over ")
    QTest.keyClick(named(user.window, "Share of bluffs"), Qt.Key.Key_Home)
    assert verdict(user).startswith("With your changes: Good exploit.")
    named(user.window, "Read on this opponent").boxes.boxes["Never bluffs"].click()
    settle(user.window)
    assert verdict(user).startswith("Good exploit.") and "Your read on Dario" in user.reads("Reads used")


def test_a_read_is_still_there_when_the_hand_is_opened_again(user, open_window):
    named(user.window, "Read on this opponent").boxes.boxes["Never bluffs"].click()
    settle(user.window)
    user.window.close()
    later = Newcomer(open_window(as_launched=True))
    later.paste(RIVER_FOLD.read_text("utf-8"))
    assert "Your read on Dario (BTN): never bluffs" in later.reads("Reads used")


def test_one_click_opens_the_decision_in_study_with_the_changes(user):
    for kind in ("Nothing", "Ace high"):
        user.click(kind)
    review = place(user)
    ev = review.shown.answer["call"].ev
    user.click(review.replayer.study)
    assert user.window.results.analysis.lines["call"].ev_all == pytest.approx(ev, abs=0.01)
    assert not review.isVisible()


def test_a_damaged_library_does_not_stop_a_review(open_window):
    default_path().parent.mkdir(parents=True, exist_ok=True)
    default_path().write_bytes(b"not a database" * 100)
    user = Newcomer(open_window(as_launched=True))
    user.paste(RIVER_FOLD.read_text("utf-8"))
    assert verdict(user).startswith("Mistake")


def test_stopping_a_regrade_leaves_no_grade_of_the_settings_before(user, monkeypatch):
    review = place(user)
    turn, steps = review.replayer.turn, review.replayer.steps

    def never_ends(spot, job, standard):
        while True:
            job.check()
            time.sleep(0.01)

    with monkeypatch.context() as patch:
        patch.setattr("gecko_desktop.panels.review.place.grade", never_ends)
        review.population.activated.emit(review.population.findText("Pool: Pluribus"))
        action(user.window, "Stop calculating").trigger()
        settle(user.window)
    assert not any(steps.topLevelItem(row).text(4) for row in range(steps.topLevelItemCount()))
    assert user.reads("Review message") == "Stopped before the hand was graded."
    assert review.replayer.turn == turn
    user.click("Grade it")
    assert review.review.setting.population == "pluribus" and "call" in verdict(user)
