from engine.ranges.charts import Chart, keep_charts
from engine.ranges.text import parse_range
from gecko_desktop.panels.range.charts_dialog import ChartsDialog
from tests.window.driving import choose, type_into


def test_hands_that_another_chart_takes_are_named(window, qtbot):
    keep_charts([Chart(position="BTN", situation="three-bet", text="QQ+, 22")])
    dialog = ChartsDialog(window.workbench)
    dialog.show()
    choose(dialog.situation, "Call")
    assert not (dialog.editor.weights * parse_range("QQ+, 22")).any()
    type_into(dialog.editor.text, "TT+")
    qtbot.waitUntil(dialog.overlap.isVisible)
    assert dialog.overlap.text().endswith("“three-bet” chart has them: QQ+")
