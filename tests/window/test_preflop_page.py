"""Solve's page for play before the flop, on games small enough to solve at once."""

import re
import threading

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog

from engine.cards.combos import CELL_OF, parse_combo
from engine.histories.library import Library
from engine.ranges.text import parse_range
from engine.solver.preflop import flops, solved
from engine.solver.preflop.kept import kept_games, kept_strategy
from engine.solver.preflop.plan import usual_plans
from engine.solver.preflop.solver import Solver, solve_preflop
from gecko_desktop.document.game_in_hand import PLAN_SETTING
from tests.window.driving import action, choose, click, drag, named, rows_of, settle, type_into
from tests.window.monkey import Monkey, pause
from tests.window.test_advisor import PRESETS, hands_of

SPIN, HEADS_UP = "Spin, 25 bb", "Heads-up cash, 100 bb"


@pytest.fixture(autouse=True)
def no_game_in_memory(monkeypatch):
    monkeypatch.setattr(solved, "_recent", {})


def visit(window, game=None):
    if game:
        window.workbench.settings.setValue(PLAN_SETTING, usual_plans()[game].model_dump_json())
    action(window, "Solve before the flop").trigger()
    settle(window)
    return window.workbench.show_place("Solve").preflop


def press(window, name):
    click(named(window, name))
    settle(window)


def enter(window, name, text):
    type_into(named(window, name), text)
    settle(window)


def keys(window, *pressed):
    for key in pressed:
        QTest.keyClick(window.focusWidget(), key)
        settle(window)


def undo(window):
    action(window, "Undo").trigger()
    settle(window)


def cell(combo):
    return int(CELL_OF[parse_combo(combo)])


def spot_of(grid, combo):
    return grid.cell_rect(cell(combo)).center().toPoint()


def test_the_strip_is_walked_by_mouse_and_keys(window):
    page = visit(window, SPIN)
    browser = page.browser
    assert page.standing.text() == "Solved · 3 players, 25 bb"
    assert "other equilibria" in page.basis.text()
    assert browser.headline.text().startswith("First in, BTN ")
    press(window, "Take BTN fold, SB call")  # A later seat is one click away.
    assert browser.headline.text().startswith("After SB limps: BB ")
    keys(window, Qt.Key.Key_Backspace, Qt.Key.Key_Backspace, "r", "f", "a")
    assert browser.point.line == "BTN raise 2, SB fold, BB all-in"
    keys(window, "2")
    assert browser.headline.text() == "BB and BTN are all in"
    assert not browser.ending.deal.isVisible()
    press(window, "Go to BTN raise 2")
    assert browser.point.actor == "SB"
    assert named(window, "Take BTN raise 2, SB fold, BB all-in, BTN call").isVisible()
    assert not page.undo_stack.count()


def test_a_hands_figures_are_in_big_blinds_at_any_stakes(window):
    page = visit(window, HEADS_UP)
    page.tabs.setCurrentIndex(1)
    click(named(page, "Shove or fold only"), QPoint(8, 8))
    page.tabs.setCurrentIndex(0)
    for name, text in (("Rake, %", ""), ("Big blind", "400"), ("All stacks, bb", "10")):
        enter(window, name, text)
    assert page.plan.game.stacks == (4000, 4000)
    # The well-known equilibrium at 10 bb shoves 58% and calls 37%.
    assert float(re.search(r"shoves 10 bb with ([\d.]+)%", page.browser.headline.text())[1]) == pytest.approx(
        58, abs=1
    )
    press(window, "Take SB all-in")
    assert float(re.search(r"calls ([\d.]+)%", page.browser.headline.text())[1]) == pytest.approx(37.4, abs=1)
    chart = page.browser.chart
    click(chart.grid, spot_of(chart.grid, "AsAh"))
    hand, _, ev = rows_of(chart.table)[chart.table.currentIndex().row()]
    assert hand == "AA"
    assert float(ev) == pytest.approx(0.85 * 20 - 9, abs=0.2)  # Aces have 85% against a wide range.
    assert not page.plan.game.locks


def test_any_size_or_call_can_be_added_and_undone(window):
    page = visit(window, SPIN)
    browser = page.browser
    type_into(named(window, "Big blind"), "100")
    enter(window, "All stacks, bb", "25")
    press(window, "Add BTN call")
    assert browser.headline.text().startswith("After BTN limps: SB ")
    assert not browser.point.rough
    enter(window, "Add an action or a line", "6.5 bb")
    assert browser.point.line == "BTN call, SB raise 650"
    keys(window, Qt.Key.Key_Backspace)
    assert sum(each.name.startswith("raise") for each in browser.point.choices) == 2  # The usual one stays.
    enter(window, "Add an action or a line", "1.2")
    assert window.workbench.toast.isVisible()
    assert page.plan.game.lines == ("BTN call, SB raise 650",)
    for _ in range(4):
        undo(window)
    assert (page.usual.currentText(), browser.point.line) == (SPIN, "")


def test_five_limpers(window):
    page = visit(window, "Spin, 15 bb")
    choose(named(page, "Players"), "6 players")
    enter(window, "Add an action or a line", "utg limp, hj limp, co limp, btn limp, sb call")
    assert page.browser.point.actor == "BB"
    keys(window, "c")
    assert "see a flop, with 6 bb in the pot and 14 bb behind" in page.browser.headline.text()
    assert sum(each.isVisible() for each in page.browser.ending.ranges) == 6
    assert not page.browser.ending.deal.isVisible()


def test_a_painted_lock_follows_its_action_and_the_others_adjust(window):
    page = visit(window, HEADS_UP)
    browser, chart = page.browser, page.browser.chart
    choose(chart.action, "Raise 2.5")
    enter(window, "Action's range", "QQ+")
    assert chart.lock.isChecked() and browser.note.text().startswith("Locked: Raise 2.5.")
    drag(chart.grid, spot_of(chart.grid, "JsJh"), spot_of(chart.grid, "TsTh"))
    settle(window)
    assert chart.text.text() == "TT+"
    assert chart.chosen.share == pytest.approx(30 / 1326, abs=1e-4)
    enter(window, "Action's range", "nonsense")
    assert window.workbench.toast.isVisible()
    keys(window, Qt.Key.Key_Escape)

    enter(window, "All stacks, bb", "30")
    assert (chart.action.currentText(), chart.text.text()) == ("Raise 2", "TT+")
    press(window, "Take SB raise 2")
    assert browser.point.choices[0].hands[cell("KsJh")] > 0.95  # It folds a hand that is always dominated.
    assert float(re.search(r"as BB, the reads are worth (\S+) bb", browser.worth.text())[1]) > 0
    page.tabs.setCurrentIndex(2)
    assert [row[0] for row in rows_of(page.reads.worth)] == ["SB", "BB"]
    press(window, "Remove this lock or line")
    assert not page.plan.game.locks and not browser.worth.isVisible()


def test_a_seat_plays_as_a_pool_or_as_a_player_from_the_library(window):
    with Library.open() as library:
        library.add(hands_of(PRESETS["maniac"], 60))
    page = visit(window, HEADS_UP)
    page.tabs.setCurrentIndex(2)
    settle(window)
    pools, reads = named(page, "SB plays as"), named(page, "Read on SB")
    choose(pools, pools.itemText(1))
    settle(window)
    assert page.browser.note.text().startswith("SB plays as the ")
    assert all(each.locked for each in page.browser.point.choices)
    folds = page.browser.point.choices[0].share
    choose(reads, "Tight")
    settle(window)
    assert page.browser.point.choices[0].share > folds
    QTest.keyClicks(named(page, "Find a player to seat"), "sa")
    settle(window)
    choose(reads, reads.itemText(reads.count() - 1))
    settle(window)
    assert reads.currentText() == "Sam, 60 hands"
    assert page.plan.game.pool_seats[0].read.preflop_raises > 0
    choose(pools, "Best play")
    assert page.usual.currentText() == HEADS_UP


def test_chips_and_prizes_side_by_side(window):
    page = visit(window, "Spin, 15 bb")
    enter(window, "Payouts", "50, 50")
    press(window, "Take BTN all-in")
    keys(window, "f")
    choose(page.compare, "The same in chips")
    settle(window)
    beside = page.browser.comparison
    assert beside.title.text() == "3 players, 15 bb"
    assert beside.point.line == "BTN all-in, SB fold"
    assert beside.point.choices[1].share > page.browser.point.choices[1].share  # A bubble calls tighter.
    assert "Fold becomes call" in beside.words.text()
    assert beside.grid.lit.any()
    enter(window, "Add an action or a line", "BTN limp")
    assert beside.words.text() == "That game has no such decision."
    choose(page.compare, "No comparison")
    assert page.browser.chart.table.isVisible() and not beside.isVisible()


def test_games_are_kept_reopened_and_deleted(open_window, monkeypatch):
    page = visit(window := open_window(), SPIN)
    enter(window, "SB's stack", "9")
    window.close()

    iterate, iterations = Solver.iterate, []
    monkeypatch.setattr(Solver, "iterate", lambda solver: iterations.append(iterate(solver)))
    page = visit(window := open_window())
    assert page.standing.text() == "Solved · 3 players, 25/9/25 bb"
    page.tabs.setCurrentWidget(page.kept)
    settle(window)
    listed = page.kept.list
    (item,) = listed.findItems("3 players, 25 bb", Qt.MatchFlag.MatchExactly)
    click(listed.viewport(), listed.visualItemRect(item).center())
    settle(window)
    assert page.usual.currentText() == SPIN
    assert len(iterations) < solve_preflop(page.plan.game).iterations * 2
    press(window, "Delete this kept game")
    assert [game.stacks for game in kept_games().values()] == [(25, 9, 25)]
    assert listed.count() == 1
    click(window.workbench.toast.button)
    settle(window)
    assert listed.count() == 2
    assert kept_strategy(page.plan.game).hands == pytest.approx(page.solving.done.hands, abs=0.02)


def test_a_game_kept_under_another_model_of_flops_is_solved_again(open_window, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(flops, "flop_residuals", lambda each: np.zeros(each.ranges.shape, np.float32))
        page = visit(window := open_window(), HEADS_UP)
        old = page.browser.headline.text()
        window.close()
    solved._recent.clear()
    page, seen = visit(window := open_window(), SPIN), []
    page.solving.changed.connect(lambda: seen.append((page.standing.text(), page.browser.headline.text())))
    choose(page.usual, HEADS_UP)
    settle(window)
    assert any(state.startswith("Still solving") for state, _ in seen)
    assert (
        {words for state, words in seen if state.startswith("Solved")}
        == {page.browser.headline.text()}
        != {old}
    )


def test_a_solve_is_stopped_at_a_rough_answer_and_goes_on(window, monkeypatch):
    page, iterate, go = visit(window, SPIN), Solver.iterate, threading.Event()
    monkeypatch.setattr(
        Solver, "iterate", lambda solver: (solver.iteration < 4 or go.wait(240)) and iterate(solver)
    )
    choose(page.usual, HEADS_UP)
    assert page.standing.text().startswith("Solving") and not page.browser.chart.table.isEnabled()
    while not page.solving.current:
        pause(5)
    assert page.standing.text().startswith("Still solving") and page.progress.isVisible()
    assert page.browser.headline.text().startswith("Rough so far. First in, SB")
    click(page.stop)
    go.set()
    settle(window)
    assert page.standing.text().startswith("Stopped, so rough") and not page.print.isEnabled()
    assert page.plan.game not in kept_games().values()
    click(page.stop)
    settle(window)
    assert page.standing.text().startswith("Solved") and not page.stop.isVisible()


def test_a_range_is_copied_and_the_charts_are_printed(window, tmp_path):
    page = visit(window, HEADS_UP)
    enter(window, "Action's range", "22+, AK")
    page.browser.chart.grid.setFocus()
    QTest.keyClick(page.browser.chart.grid, Qt.Key.Key_C, Qt.KeyboardModifier.ControlModifier)
    assert (parse_range(QApplication.clipboard().text()) == parse_range("22+, AK")).all()
    click(page.print)
    dialog = page.findChild(QFileDialog)
    dialog.fileSelected.emit(str(path := tmp_path / "charts.pdf"))
    dialog.reject()
    settle(window)
    assert path.read_bytes().startswith(b"%PDF")


def test_a_tournaments_flop_keeps_its_stacks_prizes_and_bounties(window):
    page = visit(window, SPIN)
    enter(window, "Payouts", "300, 200")
    choose(named(page, "Bounties"), "Plain bounties")
    for name, text in (
        ("BTN's bounty", "10"),
        ("BB's bounty", "30"),
        ("BB's stack", "12"),
        ("Big blind", "1"),
    ):
        enter(window, name, text)
    enter(window, "Add an action or a line", "BTN raise 2, BB call")
    ranges = page.browser.point.ranges
    press(window, "Deal a flop")
    scenario = page.flop.solve.scenario
    assert page.flop.isVisible()
    assert [(each.name, each.stack, each.bounty) for each in scenario.players] == [
        ("BB", 10, 30),
        ("BTN", 23, 10),
    ]
    assert (scenario.pot, scenario.icm.payouts, scenario.icm.other_stacks) == (4.5, (300, 200), (24.5,))
    for each in scenario.players:
        assert parse_range(each.range) == pytest.approx(ranges[each.name][CELL_OF], abs=0.006)


def test_random_use_ends_with_the_game_solved(window):
    page, monkey = visit(window, HEADS_UP), Monkey(window, seed=5)
    for _ in range(6):
        monkey.solve_before_the_flop()
    page.undo_stack.setIndex(0)
    page.solving.go_on()  # The monkey may have pressed Stop in time.
    visit(window)
    assert page.solving.done.game == usual_plans()[HEADS_UP].game


def test_the_game_chosen_here_gives_spots_flops_and_drills_their_ranges_from_one_solve(window, monkeypatch):
    page = visit(window, SPIN)
    enter(window, "BB's stack", "19")
    enter(window, "Opens", "2.4")
    opens, iterations = page.solving.done.at("").choices[1].hands[CELL_OF], []
    iterate = Solver.iterate
    monkeypatch.setattr(Solver, "iterate", lambda solver: (iterations.append(1), iterate(solver)))

    action(window, "New Spot").trigger()
    settle(window)
    assert named(window, "Game").text() == "No ante, no rake, own sizes…"
    press(window, "Open the spot")
    raised = window.document.scenario.history[0]
    assert raised.to == 2.4
    assert parse_range(raised.hands) == pytest.approx(opens, abs=0.006)

    window.workbench.show_place("Solve").set_up(from_study=False)
    settle(window)
    assert (named(window, "Pot").value(), named(window, "Stack behind").value()) == (5.3, 16.6)

    train = window.workbench.show_place("Train")
    settle(window)
    scene = train.table.question.scene
    assert sum(scene.stacks) + scene.in_play == pytest.approx(69)
    assert not iterations


def test_a_game_changed_in_a_drill_is_the_game_here_and_can_be_undone(window):
    page = visit(window, SPIN)
    train = window.workbench.show_place("Train")
    settle(window)
    named(train, "Stacks").setValue(20)
    named(train, "Big-blind ante").setValue(1)
    settle(window)
    undo(window)
    scene = train.table.question.scene
    assert sum(scene.stacks) + scene.in_play == pytest.approx(60)
    visit(window)
    assert page.standing.text() == "Solved · 3 players, 20 bb"
    undo(window)
    assert page.usual.currentText() == SPIN
