from engine.ranges.charts import Chart, keep_charts, own_charts
from engine.ranges.text import parse_range
from gecko_desktop.panels.range.charts_dialog import ChartsDialog
from tests.window.driving import choose, click, settle, type_into


def test_a_chart_starts_from_the_solve_of_its_depth_and_shows_what_an_edit_loses(window, qtbot):
    dialog = ChartsDialog(window.workbench)
    dialog.show()
    choose(dialog.table, "Heads-up")
    dialog.stacks.setValue(40)
    choose(dialog.ante, "1 bb of antes")
    settle(window)
    click(dialog.from_solve)
    settle(window)
    (chart,) = own_charts()
    assert (chart.seats, chart.depth, chart.ante) == (2, 40, 1) and parse_range(chart.text).any()
    assert "it loses 0." in dialog.loss.text()
    type_into(dialog.editor.text, "random")
    qtbot.waitUntil(lambda: own_charts()[0].text == "random")
    settle(window)
    assert "o in (" in dialog.loss.text()
    click(dialog.from_solve)
    click(dialog.restore)
    assert own_charts()[0].text == "random"


def test_hands_that_another_chart_takes_are_named(window, qtbot):
    keep_charts([Chart(position="BTN", situation="three-bet", text="QQ+, 22")])
    dialog = ChartsDialog(window.workbench)
    dialog.show()
    choose(dialog.situation, "Call")
    settle(window)
    assert not (dialog.editor.weights * parse_range("QQ+, 22")).any()
    type_into(dialog.editor.text, "TT+")
    qtbot.waitUntil(dialog.overlap.isVisible)
    assert dialog.overlap.text().endswith("“three-bet” chart has them: QQ+")
