"""The Tournaments tab of Results, and payouts that reach Review without typing."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from engine.histories.reading import read_pasted
from engine.payouts.structures import Structures
from gecko_desktop.panels.results.install import results_place
from gecko_desktop.panels.tournament.deal_dialog import DealDialog
from gecko_desktop.panels.tournament.terms_bar import TermsBar
from gecko_desktop.widgets.form import Form
from tests.tracker.tournaments import SUMMARIES, stars_hand
from tests.window.driving import action, choose, click, named, settle, type_into
from tests.window.test_results import click_row, visit


def fill_in(window, **texts):
    """Types into the open form, by its fields, and presses Enter."""
    form = next(each for each in window.findChildren(Form) if each.isVisible())
    for field, text in texts.items():
        form.fields[field].selectAll()
        QTest.keyClicks(form.fields[field], text)
    QTest.keyClick(form, Qt.Key.Key_Return)
    fault = form.fault.text() if form.isVisible() else ""
    settle(window)
    return fault


@pytest.fixture
def page(window):
    place = window.workbench.show_place("Results")
    place.importer.start([SUMMARIES, SUMMARIES.parent / "faults" / "tournament-summary"])
    settle(window)
    assert place.page is place.tournaments
    return place.page


def row_of(page, text):
    return next(at for at, row in enumerate(page.table.sheet.rows) if text in row[2])


def test_an_import_of_summaries_shows_the_money_a_currency_at_a_time(window, page):
    assert page.headlines.figures["Profit"] == "+$1,213.30" and "no result (1)" in page.cautions.text()
    assert page.graph.line[1][-1] == pytest.approx(1213.3)
    choose(page.currency, "€")
    settle(window)
    assert [page.headlines.figures[name] for name in ("Profit", "Bounties")] == ["+€27.40", "€20"]
    choose(named(results_place(window.workbench), "Site"), "888poker")
    settle(window)
    assert page.headlines.figures["ROI"] == "+68.6%" and len(page.table.sheet.rows) == 1


def test_a_tournament_leads_to_its_hands(window, page):
    click_row(page.table, row_of(page, "Spin&Gold"))
    click(page.its_hands)
    settle(window)
    place = results_place(window.workbench)
    assert place.page is place.hands and place.hands.listed.text() == "1 of 1 hands"


def test_adding_correcting_and_removing_can_be_undone(window, page):
    click_row(page.table, row_of(page, "Nightly"))
    click(page.correct)
    assert fill_in(window, place="3", prize="lots").startswith("Prize: ")
    assert not fill_in(window, prize="14")
    assert page.headlines.figures["Profit"] == "+$1,216.30" and page.cautions.isHidden()
    click(page.add)
    fill_in(window, name="<b>Friday", buy_in="100", fee="20", prize="1,000")
    assert page.headlines.figures["Profit"] == "+$2,096.30"
    click_row(page.table, row_of(page, "Day 2"))
    click(page.remove)
    settle(window)
    assert page.headlines.figures["Profit"] == "+$891.95"
    for _ in range(3):
        action(window, "Undo").trigger()
    settle(window)
    assert page.headlines.figures["Profit"] == "+$1,213.30"


def test_without_tournaments_the_tab_says_how_to_get_some(window):
    place = window.workbench.show_place("Results")
    place.importer.start([SUMMARIES.parent / "histories" / "hands.phhs"])
    settle(window)
    page = visit(window, "Tournaments")
    assert "Import the tournament summaries" in page.verdict.text() and page.add.isVisible()


def test_the_terms_come_from_the_summary_or_a_template(window, page):
    bar = TermsBar(window.workbench)
    bar.setParent(window)
    bar.show()
    hand = next(read_pasted(stars_hand(1, (10_000,) * 6, "won", tournament=200000001)))._replace(
        site="GGPoker"
    )
    bar.show_hand(hand)
    assert bar.fields.payouts.text().startswith("1st ") and bar.fields.left.text() == "1200"
    type_into(bar.fields.payouts, "50, 30, 20")
    assert Structures().terms(hand).players_left is None and bar.fields.left.text() == "1200"
    bar.fields.menu.aboutToShow.emit()
    action(bar.fields.menu, "Seats in a satellite").trigger()
    assert "too small" in fill_in(window, pool="100", seat="109", left="12")
    fill_in(window, pool="350")
    assert (bar.fields.payouts.text(), bar.fields.left.text()) == ("109, 109, 109, 23", "12")
    action(bar.fields.menu, "Usual payouts").trigger()
    fill_in(window, entries="9", pool="90", left="6")
    assert bar.fields.payouts.text() == "45, 27, 18"


def test_the_deal_calculator_starts_from_the_table_and_follows_typing(window):
    place = window.workbench.show_place("Tournament")
    settle(window)
    click(place.deal)
    settle(window)
    dialog = window.findChild(DealDialog)
    assert [row[4] for row in dialog.table.sheet.rows] == [375, 200, 300, 125]
    type_into(dialog.kept, "900")
    settle(window)
    assert "at most 200" in dialog.notes.text() and not dialog.table.sheet.rows
    type_into(dialog.kept, "200")
    settle(window)
    click(dialog.copy)
    assert QApplication.clipboard().text().splitlines()[1].split("\t")[4:6] == ["300.00", "200.00"]
