"""The Results place, driven as a user would."""

import csv
import subprocess

import pytest
from PySide6.QtWidgets import QInputDialog

from engine.cards.combos import parse_combo
from engine.histories.library import Library, default_path
from engine.histories.notebook import Notebook
from gecko_desktop.panels.results.install import results_place
from gecko_desktop.panels.results.settings import GRADING_SETTING
from tests.tracker.samples import overfolded, stored, timid
from tests.tracker.test_outlook import log_sessions
from tests.window.driving import action, choose, click, named, settle, type_into


def visit(window, title):
    place = window.workbench.show_place("Results")
    bar = place.tabs.tabBar()
    click(bar, bar.tabRect([bar.tabText(at) for at in range(bar.count())].index(title)).center())
    settle(window)
    return place.page


def click_row(view, row):
    click(view.viewport(), view.visualRect(view.model().index(row, 0)).center())


@pytest.fixture
def place(window):
    stored(timid() + overfolded())
    visit(window, "Winnings")
    return results_place(window.workbench)


def test_an_empty_library_invites_an_import_and_a_corrupt_one_says_so(window):
    visit(window, "Winnings")
    assert not results_place(window.workbench).tabs.isVisible()
    window.workbench.show_place("Home")
    settle(window)
    default_path().write_text("not a database " * 100)
    page = visit(window, "Winnings")
    assert page.message.isVisible() and "cannot be used" in page.message.text()


def test_one_filter_narrows_every_tab(window, place):
    assert [label.text() for label in place.winnings.headlines.labels[1]][2] == "+90 bb; +180 chips"
    choose(named(place, "Position"), "BB")
    settle(window)
    assert place.winnings.plot.listDataItems()[0].yData[-1] == -30
    assert visit(window, "Statistics").table.sheet.rows[0][:2] == ("VPIP", 0)
    assert visit(window, "Hands").listed.text() == "30 of 70 hands"
    assert visit(window, "Leaks").summary.text().startswith("30 decisions in 30 cash hands")
    click(named(place, "More filters"))
    type_into(named(place, "Cards"), "AA, ZZ")
    assert "ZZ" in place.filters.fault.text() and place.filters.wanted.cards == ""


def test_a_leak_leads_to_its_worst_example_in_review(window, place):
    page = visit(window, "Leaks")
    assert page.heading.text() == "You fold too often in the big blind against button raises"
    assert page.examples.sheet.rows[0][1].count("A") == 2
    click_row(page.examples, 0)
    settle(window)
    assert window.workbench.places.current == "Review"
    assert {card >> 2 for card in window.workbench.show_place("Review").replayer.hand.cards[1]} == {12}


def test_grading_stops_and_is_taken_up_after_a_restart(window, open_window, place, qtbot):
    grader = place.leaks.grader
    grader.start()
    click(grader.stop)
    page = visit(window, "Leaks")
    assert page.resume.isVisible() and not grader.isVisible()
    window.workbench.settings.setValue(GRADING_SETTING, True)  # As closing in the middle leaves it.
    again = open_window(as_launched=True)
    assert again.workbench.places.current == "Home"
    with Library.open() as library:
        assert library.database.execute("SELECT count(DISTINCT hand) FROM grades").fetchone() == (70,)


def test_a_pool_leak_opens_as_a_study(window, place):
    offered = []
    window.workbench.scenario_offered.disconnect()  # Pricing a whole range on the flop is for Study's tests.
    window.workbench.scenario_offered.connect(offered.append)
    click(visit(window, "Pool leaks").study)
    settle(window)
    (scenario,) = offered
    assert (scenario.hero, scenario.board) == ("Bud", "Kd 7c 2h") and "fold too often" in scenario.title


def test_tags_notes_and_filters_are_kept(window, place):
    page = visit(window, "Hands")
    type_into(page.tags, "<b>tilt, R&D")
    type_into(page.note, "=why?")
    settle(window)
    choose(named(place, "Tag"), "R&D")
    settle(window)
    assert (page.listed.text(), page.note.text()) == ("1 of 70 hands", "=why?")
    action(place, "Save this filter").trigger()
    dialog = place.findChild(QInputDialog)
    dialog.setTextValue("Mine")
    dialog.accept()
    click(place.filters.clear)
    opponents = visit(window, "Opponents").table
    click_row(opponents, 0)
    type_into(place.opponents.note, "Calls too much")
    settle(window)
    assert (noted := opponents.sheet.rows[0])[-1] == "Calls too much"
    click(place.opponents.theirs)
    settle(window)
    assert place.statistics.heading.text() == f"{noted[0]}, in 70 cash hands"
    action(place, "Mine").trigger()
    assert (place.filters.wanted.tag, place.filters.wanted.player) == ("R&D", "")
    with Library.open() as library:
        assert Notebook(library).remarks(30) == (("<b>tilt", "R&D"), "=why?")


def test_each_tab_exports_its_table(window, place, tmp_path):
    firsts = {}
    for title in ("Winnings", "Statistics", "Leaks", "Pool leaks", "Hands"):
        visit(window, title)
        place.export_to(tmp_path / "table.csv")
        settle(window)
        firsts[title] = list(csv.reader((tmp_path / "table.csv").read_text("utf-8-sig").splitlines()))[1]
    assert firsts["Winnings"][:3] == ["BTN", "40", "120.0"] and firsts["Statistics"][0] == "VPIP"
    assert firsts["Leaks"][3] == "30" and firsts["Pool leaks"][1] == "100.0"
    assert firsts["Hands"][:3] == ["2025-03-01 12:29:00", "PHH", "29"]


def test_a_figure_opens_its_hands_and_the_real_range_stands_beside_the_solved(window, place):
    page = visit(window, "Statistics")
    click_row(page.table, [row[0] for row in page.table.sheet.rows].index("3-bet"))
    settle(window)
    assert page.parts.sheet.rows[-1][:2] == ("BB against BTN", 0)
    real, solved = page.ranges[1:]
    assert (real.chances[0], real.times[0]) == (6, 0) and solved.taken[parse_combo("AsAh")] > 0.9
    click(page.openers["no"])
    settle(window)
    assert place.page is place.hands and place.hands.listed.text() == "30 of 70 hands"


def test_next_mistake_steps_through_the_list_without_leaving_review(window, place):
    choose(named(place, "Position"), "BB")
    click(visit(window, "Hands").mistakes)
    settle(window)
    review = window.workbench.show_place("Review")
    numbers = [review.replayer.hand.number]
    for push in (review.mistakes.next, review.mistakes.next, review.mistakes.back):
        click(push)
        settle(window)
        numbers.append(review.replayer.hand.number)
    assert numbers == ["29", "28", "27", "28"] and window.workbench.places.current == "Review"


def test_the_outlook_follows_the_bankroll_and_keeps_it(window, open_window):
    log_sessions()
    page = visit(window, "Outlook")
    usual = page.outlook.risk_of_ruin(page.outlook.bankroll)
    type_into(page.fields["bankroll"], "$1,000")
    settle(window)
    assert page.outlook.bankroll == 1000 and page.outlook.risk_of_ruin(1000) > usual + 0.2
    type_into(page.fields["length"], "0")
    assert page.fault.text().startswith("Look ahead: should be from 1")
    assert visit(open_window(), "Outlook").fields["bankroll"].text() == "1,000"


def test_a_report_has_the_leaks_and_the_chosen_hands(window, place, tmp_path):
    visit(window, "Leaks")
    type_into(visit(window, "Hands").note, "Why <b>fold</b>?")
    click(place.report)
    settle(window)
    report = place.report_window
    report.notes.setPlainText("Defend <i>more")
    choose(report.hands, "The 1 selected on the Hands tab")
    report.save_to(tmp_path / "report.pdf")
    settle(window)
    text = " ".join(
        subprocess.check_output(["pdftotext", "-raw", tmp_path / "report.pdf", "-"]).decode().split()
    )
    for part in (
        "Defend <i>more",
        "1. You fold too often",
        "Where the EV goes",
        "Hand 1:",
        "Why <b>fold</b>?",
    ):
        assert part in text
    assert "Hand 2:" not in text and report.message.text() == "Saved report.pdf."
