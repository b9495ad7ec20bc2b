import csv
import shutil
import time

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog

from engine.cards.combos import CELL_OF, parse_combo
from engine.cards.deck import parse_cards
from engine.solver.exact.solver import Solver
from engine.solver.kept import library
from engine.solver.kept.file import read_heading
from gecko_desktop.shell.status import standing
from tests.solver.test_kept import FORMATS, RANGES, finish_queue, polarised, small
from tests.solver.test_quick import small as three_streets
from tests.tree.spots import bet_or_check, spot
from tests.window.driving import action, choose, click, load, named, settle, type_into


def visit(window):
    place = window.workbench.show_place("Solve")
    settle(window)
    return place


def press(window, name):
    click(named(window, name))
    settle(window)


def cells(table, column):
    rows = table.model()
    return [
        rows.index(row, column).data(Qt.ItemDataRole.AccessibleTextRole) for row in range(rows.rowCount())
    ]


@pytest.mark.parametrize("method", ["Quick solve", "Exact solve"])
def test_set_up_solve_and_browse_to_the_river(window, method):
    place, before = visit(window), window.document.scenario
    choose(named(place, "Kind of pot"), "four-bet pot")
    press(window, "Simple")
    choose(place.setup.method, method)
    type_into(named(place, "Turn bets in position"), "big")
    settle(window)
    assert "BTN turn bets" in place.setup.estimate.text()
    assert not place.setup.start.isEnabled()
    type_into(named(place, "Turn bets in position"), "40")
    place.setup.board.picked.emit(parse_cards("Kh 8h 3h"))
    settle(window)
    assert ("of memory" in place.setup.estimate.text()) == (method == "Exact solve")
    press(window, "Solve")

    browser = place.browser
    assert browser.isVisible()
    assert browser.solve.quick if method == "Quick solve" else browser.solve.solution.of_pot <= 0.5
    press(window, "Take check")
    QTest.keyClick(browser, Qt.Key.Key_1)
    settle(window)
    assert browser.next_cards.isVisible()
    assert len(browser.next_cards.deck.faces) == 49
    QTest.keyClicks(named(browser, "Turn card"), "2")
    QTest.keyClicks(QApplication.activePopupWidget().text, "c\r")
    settle(window)
    press(window, "Take check/check/check")
    assert browser.strategy.isVisible()
    assert browser.look.point.board == parse_cards("Kh 8h 3h 2c")
    assert "(40%)" in browser.look.choices.names[1]
    press(window, "Take check/check/check/check")
    browser.next_cards.deck.picked.emit(parse_cards("As")[0])
    settle(window)
    assert len(browser.look.point.board) == 5
    press(window, "Go to the start")
    assert named(browser, "River card").cards == parse_cards("As")  # Stepping back forgets nothing.
    assert window.document.scenario is before


def solve_studys_tree(window, scenario):
    load(window, scenario)
    action(window, "Solve in the queue").trigger()
    place = visit(window)
    press(window, "Solve")
    return place


def test_a_quick_solve_says_so_and_is_refined_where_it_stands(window):
    place = solve_studys_tree(window, three_streets(accuracy=20))
    browser, turn = place.browser, parse_cards("2d")
    assert browser.standing.text().startswith("Quick solve")
    assert place.list.item(0).data(Qt.ItemDataRole.AccessibleTextRole).endswith("Quick solve")
    browser.go("check/check")
    browser.deal(0, *turn)
    settle(window)
    quick = browser.look.point.actor
    action(browser, "To 0.25%").trigger()
    settle(window)
    assert "Exploitable by" in browser.standing.text()
    assert (browser.line, browser.look.point.cards) == ("check/check", turn)
    exact = browser.look.point.actor
    assert quick.mean(quick.ev) == pytest.approx(exact.mean(exact.ev), abs=10)
    assert [(kept.quick, kept.exploitability <= 0.25) for kept in library.everything_kept()] == [
        (False, True)
    ]


def test_a_lock_shows_and_can_be_undone_after_an_exact_solve_and_reopening(window):
    place = solve_studys_tree(window, three_streets(accuracy=20).but(title="Spot"))
    browser, lock = place.browser, place.browser.lock
    press(window, "Take check")
    press(window, "Take check/bet")
    browser.tabs.setCurrentWidget(lock)
    choose(lock.action, "Fold")
    QTest.keyClick(lock.slider, Qt.Key.Key_End)
    settle(window)
    action(browser, "To 1%").trigger()
    settle(window)
    locked, free = library.everything_kept()
    assert (locked.title, free.title) == ("Locked: Spot", "Spot")
    for kept in (free, locked):
        place.open(kept.path, browser.place)
        settle(window)
        assert ("locked" in browser.standing.text()) == (kept is locked)
    browser.tabs.setCurrentWidget(lock)
    settle(window)
    assert browser.standing.text().startswith("1 decision locked · exploitable by")
    assert browser.headline.text().endswith("locked: 100% fold") and lock.mix.text() == "Locked: 100% fold"
    assert lock.grids[0].isVisible() and lock.found.gains[1] > 0  # The bettor gains from all those folds.
    press(window, "Unlock this decision")
    assert "locked" not in browser.standing.text() + browser.headline.text()
    assert browser.look.point.frequencies[0] < 0.9
    browser.undo_stack.undo()
    settle(window)
    assert browser.standing.text().startswith("1 decision locked · exploitable by")


def test_the_set_up_names_its_game_and_offers_a_cash_one(window):
    place = visit(window)
    games = named(place, "Cash game or tournament")
    for game, ante, rake in (("Tournament, 25 bb", 1, 0), ("Six-max cash, 100 bb", 0, 5)):
        choose(games, game)
        settle(window)
        assert games.isVisible() and games.currentText() == game
        assert (place.setup.setup.big_blind_ante, place.setup.setup.rake.percent) == (ante, rake)


def test_a_tree_too_large_for_the_memory_keeps_its_quick_solve(window, monkeypatch):
    monkeypatch.setattr("engine.solver.kept.setup.memory_for_work", lambda: 1)
    place, warnings = solve_studys_tree(window, three_streets(accuracy=20)), []
    place._file_jobs.failed.connect(warnings.append)
    action(place.browser, "To 0.5%").trigger()
    settle(window)
    assert "An exact solve needs" in str(*warnings)
    assert place.browser.solve.quick and len(library.kept_solves()) == 1


def test_study_stays_quick_through_edits_until_it_is_solved_exactly(window):
    solve_studys_tree(window, three_streets(accuracy=1))
    press(window, "Open in Study")
    assert standing(window.results).startswith("Quick solve")
    window.document.edit("Pot", lambda scenario: scenario.but(pot=120))
    settle(window)
    assert (window.results.analysis.quick, window.results.analysis.scenario.pot) == (True, 120)
    panel = window.workbench.show_tab("Equity")
    window.document.select_line("check/check/check")
    settle(window)
    assert "only its first street" in str(panel.error)
    window.document.select_line("check")
    window.workbench.show_tab("Best play")
    settle(window)
    press(window, "Solve exactly")
    assert window.results.analysis.exploitability <= 1
    assert "check/check/check" in window.results.analysis.lines


def test_a_solve_file_opens_in_the_browser_and_then_in_study_unsolved(open_window, monkeypatch):
    monkeypatch.delattr(Solver, "iterate")
    window = open_window(FORMATS / "solve-1.gsolve", as_launched=True)
    window.workbench.tabs.set_open(False)  # A plot would solve other sizes.
    browser = window.workbench.show_place("Solve").browser
    assert browser.headline.text() == "A: 75% bet 100, 25% check"
    grid = browser.strategy.range.grid
    click(grid, grid.cell_rect(CELL_OF[parse_combo("JsJh")]).center().toPoint())
    assert len(mixes := cells(browser.strategy.hands, 2)) == 6
    assert all(mix.count("50%") == 2 for mix in mixes)
    press(window, "Open in Study")
    assert window.workbench.places.current == "Study"
    assert window.results.analysis.ev["A"] == pytest.approx(75, abs=0.1)


def test_a_damaged_solve_is_refused(window, tmp_path):
    (tmp_path / "a.gsolve").write_bytes((FORMATS / "solve-1.gsolve").read_bytes()[:-40])
    window.file.open(tmp_path / "a.gsolve")
    assert "is damaged" in visit(window).message.text()


def test_a_rough_solve_gives_no_verdict_until_it_is_solved_finer(window):
    path = library.queue_solve(small(), 50)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("engine.solver.exact.solve._MOST_ITERATIONS", 3)
        finish_queue()
    place = visit(window)
    place.list.setCurrentRow(0)
    settle(window)
    assert place.browser.headline.text().startswith("No verdict")
    action(place.browser, "To 0.25%").trigger()
    settle(window)
    assert place.browser.headline.text().startswith("A: ")
    assert read_heading(path).exploitability <= 0.25


def test_the_queue_survives_closing_the_window(open_window, qtbot, monkeypatch):
    iterate = Solver.iterate
    monkeypatch.setattr(Solver, "iterate", lambda *arguments: (time.sleep(0.02), iterate(*arguments)))
    first = open_window()
    paths = [library.queue_solve(small(), 0.01), library.queue_solve(polarised(), 0.5)]
    runner = first.workbench.show_place("Solve").runner
    qtbot.waitUntil(lambda: bool(runner.progress and runner.progress.exploitability), timeout=240_000)
    first.workbench.show_place("Home")
    assert named(first, "Go to the solve under way").text().startswith("Solving ")
    second = open_window()
    assert visit(second).runner.elsewhere
    second.close()
    first.close()
    assert not read_heading(paths[0]).finished
    monkeypatch.setattr(Solver, "iterate", iterate)
    open_window()
    qtbot.waitUntil(lambda: not library.orders(), timeout=60_000)
    assert all(read_heading(path).finished for path in paths)


def test_study_keeps_its_solve_and_the_list_deletes_it(window, answers):
    load(window, polarised(title="<b>Mine"))
    action(window, "Keep this solve").trigger()
    settle(window)
    place = visit(window)
    assert [kept.title for kept in place.list.shown] == ["<b>Mine"]
    place.list.setCurrentRow(0)
    answers.append("Delete")
    press(window, "Delete")
    assert library.everything_kept() == []
    assert place.setup.isVisible()


def test_studys_tree_on_a_list_of_flops(window, tmp_path, monkeypatch):
    load(window, spot(RANGES, "2c 2d 3h", bet_or_check(1)))
    action(window, "Solve in the queue").trigger()
    place = visit(window)
    choose(place.setup.which, "A list of flops")
    type_into(place.setup.listed, "Ah Jh 4c, Ks7d2c, 9s9d8s")
    settle(window)
    press(window, "Solve")
    table = place.flops.report.table
    table.horizontalHeader().sectionClicked.emit(3)
    evs = [*map(float, cells(table, 3))]
    assert evs == sorted(evs, reverse=True)
    assert cells(table, 0)[-1] == "Ah Jh 4c"  # B has an ace or a jack with nearly every hand.
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "a.csv"), ""))
    press(window, "Export CSV…")
    rows = list(csv.DictReader((tmp_path / "a.csv").read_text("utf-8").splitlines()))
    assert [row["board"] for row in rows] == cells(table, 0)
    assert rows[-1]["suits"] == "two-tone"
    table.selectRow(2)
    press(window, "Solve this flop to browse")
    assert place.browser.look.point.board == parse_cards("Ah Jh 4c")
    press(window, "Drill")
    assert window.workbench.places.current == "Train"


def test_the_set_up_has_its_own_undo(window):
    place = visit(window)
    choose(named(place, "Your position"), "BB")
    assert (place.setup.setup.hero, place.setup.setup.opponent) == ("BB", "BTN")
    QTest.keyClick(window, Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    assert named(place, "Your position").currentText() == "BTN"


def test_the_set_up_follows_the_game_but_keeps_ranges_that_were_set(window):
    page = visit(window).setup
    choose(named(page, "Table"), "Heads-up")
    named(page, "Stacks before the flop").setValue(40)
    assert "Solving this game" in page.estimate.text()
    settle(window)
    solved = page.setup.ranges
    assert (page.setup.pot, page.setup.stack) == (4, 38) and page.planned
    type_into(named(page, "Range in position text"), "TT+")
    named(page, "Big-blind ante").setValue(1)
    settle(window)
    assert (page.setup.pot, page.setup.stack, page.setup.ranges) == (5, 37, (solved[0], "TT+"))
    press(window, "Take the game's ranges")
    assert not {*page.setup.ranges} & {*solved, "TT+"}
    QTest.keyClick(window, Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    assert page.setup.ranges[1] == "TT+"


def test_a_large_library_can_be_searched(window):
    library.solves_folder().mkdir(parents=True)
    for number in range(30):
        shutil.copy(FORMATS / "solve-1.gsolve", library.solves_folder() / f"spot-{number}.gsolve")
    place = visit(window)
    type_into(place.search, "spot-17 2c2d")
    assert [kept.path.name for kept in place.list.shown] == ["spot-17.gsolve"]
