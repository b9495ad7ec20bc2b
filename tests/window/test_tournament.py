import shutil
from pathlib import Path

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from engine.payouts.structures import Structures, terms_for
from engine.solver.shoves.seating import Seating, last_seating
from gecko_desktop.panels.tournament.terms_bar import TermsBar
from tests.published import PUBLISHED
from tests.review.test_prizes import hand
from tests.table.naive import harville
from tests.window.driving import action, choose, click, drag, named, settle, type_into

FORMATS = Path(__file__).parents[1] / "fixtures" / "formats"


@pytest.fixture
def place(window):
    place = window.workbench.show_place("Tournament")
    settle(window)
    return place


def pick(place, row, column):
    table = named(place, "Every chart")
    click(table.viewport(), table.visualItemRect(table.item(row, column)).center())


def paste(field, text):
    field.setFocus()
    field.selectAll()
    QApplication.clipboard().setText(text)
    QTest.keyClick(field, Qt.Key.Key_V, Qt.KeyboardModifier.ControlModifier)


def test_heads_up_at_ten_big_blinds_shows_the_published_charts(window, place):
    choose(named(place, "Players"), "2 players")
    for name, text in (("SB's stack", "10 bb"), ("BB's stack", "10,000"), ("Ante", ""), ("Payouts", "")):
        type_into(named(place, name), text)
    settle(window)
    published, verdict = PUBLISHED["shove_or_fold_10bb"], named(place, "Chart verdict")
    assert verdict.text() == f"First in, SB shoves {published['shove_percent']:.1f}% of hands"
    pick(place, 1, 1)
    assert verdict.text() == f"After SB shoves, BB calls {published['call_percent']:.1f}% of hands"


def test_a_dragged_stack_is_one_undo_step_and_leaves_the_study_alone(window, place):
    slider, study = named(place, "BB's stack slider"), window.document.scenario
    middle, start = slider.height() // 2, 8 + (slider.width() - 16) * 9 // 79
    drag(slider, *(QPoint(start + step, middle) for step in (0, 20, 40, 60)))
    settle(window)
    stacks = place.seating.stacks
    assert stacks[3] > 10_000
    assert (
        named(place, "Worth of each stack").item(0, 3).text() == f"{harville(stacks, (500, 300, 200))[3]:.0f}"
    )
    action(window, "Undo").trigger()
    assert (place.seating, window.document.scenario) == (Seating(), study)
    window.workbench.show_place("Study")
    assert not action(window, "Redo").isEnabled()


def test_a_painted_or_typed_read_locks_a_chart_and_the_others_adjust(window, place):
    pick(place, 3, 3)
    type_into(named(place, "Chart's range"), "AA")
    settle(window)
    assert place.solved[0].charts["SB"].share == pytest.approx(1)
    grid = named(place, "Chart grid")
    click(grid, grid.cell_rect(14).center().toPoint())
    settle(window)
    assert place.seating.locks == {"BB vs SB": "KK+"}
    type_into(named(place, "Chart's range"), "AZs")
    assert "AZs" in window.workbench.toast.text
    click(named(place, "Unlock every chart"))
    settle(window)
    assert place.chart.share > 0.3


def test_a_table_that_cannot_be_played_is_refused_or_explained(window, place):
    for name, text, words in (
        ("CO's stack", "0", "must have chips"),
        ("Players left", "3", "fewer than the 4"),
    ):
        type_into(named(place, name), text)
        assert words in window.workbench.toast.text
    assert place.seating == Seating()
    type_into(named(place, "Payouts"), "5, 5, 5, 5")
    settle(window)
    assert "nothing is at stake" in named(place, "Cautions").text()


def test_pasted_payouts_are_taken_as_meant_or_refused(window, place):
    paste(named(place, "Payouts"), "3 500 €\n2 100 €\n1 400 €")
    assert place.seating.terms.payouts == (3500, 2100, 1400)
    for text, words in (("Place,Prize\n1,500\n2,\n3,200", "place 2 has no prize"), ("20\n30", "prizes rise")):
        paste(named(place, "Payouts"), text)
        assert words in window.workbench.toast.text
        assert place.seating.terms.payouts == (3500, 2100, 1400)


def test_the_table_is_there_at_the_next_launch(window, place, open_window):
    paste(named(place, "Payouts"), "1st\t$1,200\r\n2nd-27th\t$90\r\n")
    type_into(named(place, "Players left"), "30")
    place.editor.terms.keep_as("Nightly")
    window.close()
    terms = open_window().workbench.show_place("Tournament").seating.terms
    assert (terms.payouts, terms.players_left) == ((1200, *[90] * 26), 30)
    assert Structures().named()["Nightly"] == terms.payouts


def test_the_first_format_of_the_table_opens(gecko_home):
    gecko_home.mkdir()
    shutil.copy(FORMATS / "tournament-table-1.json", gecko_home / "tournament-table.json")
    setup = last_seating().setup()
    assert (setup.stacks, setup.bounties, setup.icm.bounty_pool) == ((9000, 4000, 7000), (10, 20, 15), 180)


def test_the_chosen_seat_may_leave_the_table(window, place):
    pick(place, 3, 3)
    choose(named(place, "Players"), "2 players")
    settle(window)
    assert place.chart.name in ("SB", "BB vs SB")


def test_the_bar_remembers_a_tournament_and_opens_its_table(window, qtbot):
    bar = TermsBar(window.workbench)
    qtbot.addWidget(bar)
    bar.show_hand(hand())
    with qtbot.waitSignal(bar.changed):
        paste(named(bar, "Payouts"), "1st $225\n2nd $135\n3rd $90")
    assert terms_for(hand(("#250000000001", "#250000000002"))).payouts == (225, 135, 90)
    click(bar.charts)
    settle(window)
    place = window.workbench.show_place("Tournament")
    assert place.chart.name == "BB vs SB"
    assert place.solved[0].setup.bounties == (75, 37.5, 50, 25)
