"""Two windows on one data folder."""

from PySide6.QtTest import QTest

from engine.ranges.charts import Chart, keep_charts, own_charts
from engine.solver.shoves.seating import last_seating
from engine.training.quiz import read_draft, read_quiz
from gecko_desktop.panels.range.charts_dialog import ChartsDialog
from tests.base.test_two_windows import QUIZ
from tests.window.driving import click, type_into


def test_both_windows_spots_are_kept_and_undo_takes_back_only_ones_own(open_window, qtbot):
    one, other = (open_window().workbench.show_place("Train").quiz for _ in range(2))
    first, second, _ = read_quiz(QUIZ).questions
    one.add(first.but(note=""))
    qtbot.waitUntil(lambda: len(read_draft().questions) == 1)
    other.add(second.but(note=""))
    qtbot.waitUntil(lambda: other.spots.count() == 2)
    QTest.keyClicks(other.note, "Mine")
    qtbot.waitUntil(lambda: [each.note for each in read_draft().questions] == ["", "Mine"])
    other.undo_stack.undo()
    other.undo_stack.undo()
    qtbot.waitUntil(lambda: [each.key for each in read_draft().questions] == [first.key])


def test_undo_leads_back_to_another_windows_table(open_window, qtbot):
    one, other = (open_window().workbench.show_place("Tournament") for _ in range(2))
    one.edit("Stacks", theirs := one.seating.but(stacks=(9000, 4000)))
    qtbot.waitUntil(lambda: last_seating() == theirs)
    other.edit("Stacks", ours := other.seating.but(stacks=(7000, 6000)))
    qtbot.waitUntil(lambda: last_seating() == ours)
    later = open_window().workbench.show_place("Tournament")
    assert later.seating == ours
    later.undo_stack.undo()
    assert later.seating == theirs


def test_a_chart_from_another_window_can_be_brought_back(window):
    dialog = ChartsDialog(window.workbench)
    dialog.show()
    keep_charts([theirs := Chart(position="BTN", situation="open", text="KK")])
    type_into(dialog.editor.text, "QQ")
    dialog.hide()
    dialog.show()
    assert [chart.text for chart in own_charts()] == ["QQ"]
    click(dialog.restore)
    assert own_charts() == (theirs,)


def test_undo_leads_back_to_the_hand_that_another_window_was_entering(open_window):
    one, other = (open_window().workbench.show_place("Enter a hand").text for _ in range(2))
    one.replace_all(theirs := "$1/$2, 6 players. UTG raises to 6")
    other.replace_all("$2/$5")
    other.replace_all(ours := "$2/$5, 9 players")
    later = open_window().workbench.show_place("Enter a hand").text
    assert later.toPlainText() == ours
    later.undo()
    assert later.toPlainText() == theirs
