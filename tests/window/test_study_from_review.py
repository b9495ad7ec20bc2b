"""Editing a decision that Review has opened in Study, heads-up and multiway."""

import pytest
from PySide6.QtWidgets import QApplication

from engine.scenario.file import scenario_from_text
from gecko_desktop.files import dialogs
from tests.jobs.newcomer import Newcomer
from tests.jobs.steps import LOCK
from tests.window.driving import click, named, settle

HEAD = "1/2, 6 players, 200 effective. I have KhQh on the button.\n"
HEADS_UP = HEAD + "I raise to 8, BB calls.\nFlop Kd 9s 4c. x x\nTurn 7h. BB checks, I bet "
MULTIWAY = HEAD + "CO calls, I raise to 8, BB calls, CO calls.\nFlop Kd 9s 4c. x x x\nTurn 7h. x x, I bet "
POTS = {HEADS_UP: 17, MULTIWAY: 25}


def studied(user, note):
    """Review's last decision, which is then opened in Study."""
    user.paste(note)
    review = user.window.workbench.show_place("Review")
    review.replayer.go_to(max(review.review.decisions))
    settle(user.window)
    graded = review.shown
    user.click(review.replayer.study)
    return graded


def evs(window):
    """By the size of the bet, with 0 for the check."""
    settle(window)
    lines, root = window.results.analysis.lines, window.document.game.root
    return {child.move.to: lines[child.line].ev_all for child in root.children}


def add_a_bet(user, size):
    user.select_line("check")
    user.press("Ctrl+I")
    menu = QApplication.activePopupWidget()
    entry = [entry for entry in menu.actions() if entry.text().endswith(f"\t{size}")][-1]
    click(menu, menu.actionGeometry(entry).center())


@pytest.mark.parametrize("note", POTS, ids=["heads-up", "multiway"])
def test_a_size_and_a_range_can_be_changed_undone_and_saved(open_window, note, tmp_path, monkeypatch):
    user, pot = Newcomer(window := open_window(as_launched=True)), POTS[note]
    as_played = studied(user, f"{note}{1.5 * pot}").answer
    graded = studied(user, f"{note}{pot // 2}")
    opened, first = window.document.scenario, evs(window)
    assert first == pytest.approx({o.to or 0: o.ev for o in graded.answer.options}, abs=pot / 100)

    add_a_bet(user, "150%")
    # Heads-up the other sizes differ, and so the solve does a little.
    assert evs(window)[1.5 * pot] == pytest.approx(as_played[as_played.played].ev, abs=pot / 30)
    *_, usual, added = window.document.game.root.children
    assert [reply.move.do for reply in added.children] == [reply.move.do for reply in usual.children]
    user.click("BB's range")
    user.click(LOCK)
    user.fill("Range text", "99, 44")
    user.press("Return")
    assert max(evs(window).values()) < min(first.values()) / 2

    monkeypatch.setattr(dialogs, "file_to_save", lambda *_: tmp_path / "spot.gecko")
    user.press("Ctrl+S")
    assert scenario_from_text((tmp_path / "spot.gecko").read_text("utf-8")) == window.document.scenario
    for _ in range(3):
        user.press("Ctrl+Z")
    assert window.document.scenario == opened and evs(window) == pytest.approx(first)


def test_the_kind_of_game_and_the_ending_are_chosen_under_the_pool(open_window):
    user = Newcomer(window := open_window(as_launched=True))
    studied(user, f"{HEADS_UP}8")
    first, heading = evs(window), named(window, "The pool")
    assert heading.summary == "live (model-made), live cash, play on"
    user.click(heading)
    user.choose("Kind of game", "Tournament")
    assert window.document.scenario.game == "tournament" and evs(window) != pytest.approx(first, abs=0.1)
    user.choose("Unfinished lines", "Check down")
    assert evs(window)[0] != pytest.approx(first[0], abs=0.1)
    user.choose("Unfinished lines", "Play on")
    user.choose("Kind of game", "Live")
    assert evs(window) == pytest.approx(first)


def test_review_says_when_the_hand_contradicts_a_read(open_window):
    user = Newcomer(window := open_window(as_launched=True))
    user.paste(f"{MULTIWAY}12")
    user.choose("Opponent", "CO")
    boxes = named(window, "Read on this opponent").boxes
    boxes.boxes["Never limps"].click()
    settle(window)
    assert "leaves CO no hand to call with before the flop" in user.reads("Cautions")
