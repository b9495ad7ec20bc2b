"""The Live tab of Results."""

from tests.tracker.samples import stored, timid
from tests.tracker.test_live import SESSIONS
from tests.window.driving import action, click, named, settle
from tests.window.test_results import click_row, visit
from tests.window.test_tournament_results import fill_in


def test_a_first_session_is_logged_from_an_empty_library_and_edits_can_be_undone(window):
    place = window.workbench.show_place("Results")
    settle(window)
    click(named(place, "Log a live session…"))
    assert fill_in(window, blinds="1/3", currency="$", buy_ins="300 + 200").startswith("Cash-out: is missing")
    assert not fill_in(window, cash_out="830", hours="5:30", venue="<b>Vic")
    page = place.page
    assert page is place.live and page.headlines.figures["An hour"] == "+$60"
    click_row(page.table, 0)
    click(page.edit)
    fill_in(window, cash_out="390")
    assert page.headlines.figures["Profit"] == "-$110" and page.totals.sheet.rows[0][0] == "1/3"
    click(page.remove)
    settle(window)
    for _ in range(2):
        action(window, "Undo").trigger()
    settle(window)
    assert page.isVisible() and page.headlines.figures["Profit"] == "+$330"


def test_sessions_come_in_and_go_out_as_csv_and_take_hands(window, tmp_path, answers):
    stored(timid(3))
    page, place = visit(window, "Live"), window.workbench.show_place("Results")
    page.read(SESSIONS)
    settle(window)
    place.export_to(out := tmp_path / "out.csv")
    settle(window)
    assert out.read_text("utf-8-sig") == SESSIONS.read_text("utf-8")
    out.write_text("Date,Profit\n04/05/2025,7.50")
    answers.append("The month")
    page.read(out)
    settle(window)
    assert page.table.sheet.rows[0][0] == "2025-04-05" and "taken to be €" in page.report.text()
    menu = visit(window, "Hands").session.menu()
    menu.aboutToShow.emit()
    action(menu, "2025-04-05").trigger()
    click_row(visit(window, "Live").table, 0)
    click(page.its_hands)
    settle(window)
    assert place.hands.isVisible() and place.hands.listed.text() == "1 of 3 hands"
