"""The manual's jobs in Solve's one browser, done with the mouse and the keyboard alone."""

import csv
import subprocess

import numpy as np
import pytest
from PySide6.QtWidgets import QFileDialog

from engine.cards.combos import CELL_OF, parse_combo
from engine.cards.deck import parse_cards
from engine.ranges.rules import range_on_board
from engine.solver.kept import library
from gecko_desktop.panels.solver.place import SolvePlace
from gecko_desktop.widgets.grid.picture import Heat
from tests.jobs import steps
from tests.jobs.newcomer import Newcomer
from tests.window.driving import drag, settle

SHORT = {"game": "Tournament, 15 bb"}  # It is the quickest to solve.
HAND = """6-max 1/2, 50 deep
Hero BTN AhTd
BTN raises to 5, BB calls
Flop Kc9d7s: BB checks, BTN bets 5, BB calls
Turn 2h: BB bets 12, BTN folds"""


@pytest.fixture
def user(open_window):
    return Newcomer(open_window(as_launched=True))


def browser_of(user):
    return user.window.findChild(SolvePlace).preflop.flop


def test_one_strip_from_the_first_card_to_the_turn(user):
    job = steps.walk_a_hand(user, **SHORT)
    next(job)
    browser = browser_of(user)
    assert user.reads("What best play does").startswith("CO: ")
    next(job)
    assert browser.look.point.board == parse_cards("Qh7h2cAs") and browser.line == "check/bet/call/check"
    usual = browser.look.choices.names
    next(job)
    assert "(50%)" in browser.look.choices.names[1] and "your changes" in user.reads("State of the solve")
    user.press("Ctrl+Z")
    assert browser.look.choices.names == usual
    user.deal("Flop", "Kd8c3s")  # Another flop keeps the line.
    assert browser.look.point.board == parse_cards("Kd8c3sAs") and browser.line == "check/bet/call/check"
    user.click("Go to UTG fold, UTG+1 fold, LJ fold, HJ fold")
    assert not browser.isVisible() and user.reads("Best play before the flop").count("CO")
    user.click("Go to UTG fold, UTG+1 fold, LJ fold, HJ fold, CO raise 2, BTN fold, SB fold, BB call")
    assert browser.isVisible() and browser.line == "check/bet/call/check"
    mix = browser.look.point.frequencies
    user.click("Open in Study")
    document = user.window.document
    assert (parse_cards(document.scenario.board), document.selection.line) == (
        parse_cards("Kd8c3sAs"),
        "check",
    )
    assert user.window.results.analysis.lines["check/check"].frequency == pytest.approx(mix[0], abs=0.1)
    user.window.workbench.show_place("Solve")
    user.click("Drill")
    question = user.window.workbench.show_place("Train").table.question
    assert question.scene.board.startswith("Kd 8c 3s") and question.scene.names[question.scene.seat] == "CO"


def test_the_second_barrel_by_turn_card(user, tmp_path, monkeypatch):
    job = steps.report_on_turns(user, flop="Qh7h2h", **SHORT)
    next(job)
    browser = browser_of(user)
    report, line = browser.next_cards.report, browser.next_cards.found.node.line
    assert line == "check/bet/call/check" and not any(row.rough for row in report.rows)
    rows = {row.board[-1]: row for row in report.rows}
    next(job)
    assert report.table.model().rowCount() == 1
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "turns.csv"), ""))
    user.click("Export CSV…")
    saved = list(csv.DictReader((tmp_path / "turns.csv").read_text("utf-8").splitlines()))
    assert len(saved) == 8 and "CO All-in 11.19" in saved[0]
    for card in parse_cards("Ac As"):  # One of them was not solved, but taken from its twin.
        single = browser.solve.at(line, (card,))
        assert rows[card].frequencies == pytest.approx(single.frequencies, abs=0.01)


def test_many_flops_at_the_decision_on_screen(user, monkeypatch):
    monkeypatch.setattr(
        "gecko_desktop.panels.solver.place.flop_subset", lambda _: {parse_cards("Qh7h2c"): 1.0}
    )
    steps.to_the_flop(user, **SHORT)
    user.press("R")
    here = browser_of(user).look.point.frequencies
    user.choose("Many flops", "25")
    page = user.window.workbench.show_place("Solve").flops
    assert page.isVisible() and page.decision.currentText().startswith("BB after check, bet")
    assert page.report.rows[0].frequencies == pytest.approx(here, abs=1e-5)


def test_see_why(user):
    job = steps.see_why(user, **SHORT)
    next(job)
    browser = browser_of(user)
    for curve, held in zip(
        browser.equity.plot.listDataItems(), browser.look.point.players.values(), strict=True
    ):
        area = np.diff(curve.xData, prepend=0) @ curve.yData / 1e4
        assert area == pytest.approx(held.mean(held.equity), abs=1e-3)
    next(job)
    picture, draws = (
        browser.strategy.range.grid.picture,
        range_on_board("flush draw", browser.look.point.board),
    )
    assert isinstance(picture, Heat) and picture.weights.any() and not picture.weights[draws == 0].any()
    assert np.nanmax(picture.values) <= 0


def test_lock_a_read_paint_and_slide(user):
    job = steps.lock_a_read(user, **SHORT)
    next(job)
    browser, lock = browser_of(user), browser_of(user).lock
    line, solved = browser.line, browser.solved
    assert solved.after.at(line).frequencies[0] > solved.before.at(line).frequencies[0] + 0.05
    assert "locked (folds too much)" in user.reads("What best play does") and lock.grids[1].isVisible()
    assert lock.found.gains[1] > 0 > lock.found.gains[0]
    user.choose("Action to lock", "Call")
    junk = parse_combo("9s8s")
    user.click(lock.grid, lock.grid.cell_rect(CELL_OF[junk]).center().toPoint())
    assert browser.look.point.strategy[1, junk] == pytest.approx(1)
    middle = lock.slider.height() // 2
    handle = 8 + (lock.slider.width() - 16) * lock.slider.value() // 100
    drag(lock.slider, (handle, middle), (handle + 5, middle), (lock.slider.width() * 3 // 4, middle))
    settle(user.window)
    assert browser.look.point.frequencies[1] == pytest.approx(0.77, abs=0.06)
    lock.slider.setFocus()
    user.press("End")
    assert browser.look.point.frequencies[1] == pytest.approx(1, abs=0.01)
    user.choose("More", "Keep this solve")
    assert len(library.kept_solves()) == 1
    for _ in range(4):
        user.press("Ctrl+Z")
    assert not browser.is_changed


def test_simplify_print_and_drill(user, tmp_path):
    job = steps.simplify(user, **SHORT)
    next(job)
    view, rules = browser_of(user).simplify, user.reads("Rules of the simpler way")
    assert {way.kind for way in view.ways} == {"size", "range", "rules"} and " with " in rules
    view.print_to(tmp_path / "way.pdf")
    settle(user.window)
    printed = " ".join(subprocess.check_output(["pdftotext", tmp_path / "way.pdf", "-"]).decode().split())
    assert all(rule in printed for rule in rules.splitlines())
    strategy = view.way.point.strategy
    next(job)
    question = user.window.workbench.show_place("Train").table.question
    assert question.rights == tuple(strategy[:, question.scene.combo] > 0)


def test_a_reviewed_decision_opens_in_solve_at_its_own_sizes(user):
    user.paste(HAND)
    user.click("Open in Solve")
    browser = browser_of(user)
    point = browser.look.point
    assert browser.isVisible() and point.board == parse_cards("Kc9d7s2h")
    assert [move.to for move in point.node.moves] == pytest.approx([0, 2.5, 2.5, 6])
    assert browser.strategy.tabs.tabText(1) == "By hand: ATo"


def test_a_decision_before_the_flop_opens_in_study_and_as_a_drill(user):
    user.click("Solve before the flop")
    user.choose("Usual games", "Spin, 15 bb")
    user.press("R")
    user.click("Drill this decision")
    scene = user.window.workbench.show_place("Train").table.question.scene
    assert (scene.names[scene.seat], scene.to_call) == ("SB", 1.5)
    user.window.workbench.show_place("Solve")
    user.click("Open this decision in Study")
    assert user.window.document.scenario.hero == "SB"


def test_a_tournaments_table_opens_in_the_same_browser(user):
    place = user.window.workbench.show_place("Tournament")
    settle(user.window)
    chart = place.chart
    user.click(place.browse)
    point = user.window.workbench.show_place("Solve").preflop.browser.point
    assert point.choices[-1].name == "all-in" and point.choices[-1].share == pytest.approx(
        chart.share, abs=0.02
    )


@pytest.mark.parametrize("opponents", ["Against best play", "Against the bovada"])
def test_whole_hands_are_played_to_the_end(user, opponents):
    place = user.window.workbench.show_place("Train")
    place.table.supply.random = np.random.default_rng(3)
    row = [source.title for source in place.sources].index("Whole hands")
    user.click(place.drills.viewport(), place.drills.visualItemRect(place.drills.item(row)).center())
    user.choose("Opponents", opponents)
    user.choose("Players", "2 players")
    boards = set()
    for _ in range(60):
        if "The board is" in user.reads("Question") and 3 in boards:
            break
        if place.table.given:
            user.press("Space")
        boards.add(len(place.table.question.scene.board.split()))
        assert all(choice.ev is not None for choice in place.table.question.choices)
        user.press("C")
    assert {0, 3} <= boards and "The board is" in user.reads("Question")
