import csv
from xml.etree import ElementTree

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog

from engine.edits.actions import remove_action
from engine.ranges.text import parse_range
from engine.scenario.file import scenario_from_text, scenario_text
from gecko_desktop.widgets.number_field import NumberField
from tests.window.driving import LEFT, action, click, context_menu, drag, load, named, settle, type_into


@pytest.fixture
def panel(window):
    load(window, "typed-block-bet")
    panel = window.workbench.show_tab("Sensitivity")
    settle(window)
    return panel


def plot(window, panel, *addresses):
    for second, address in enumerate(addresses):
        panel.plot(address, bool(second))
        settle(window)


def plotted(panel):
    return [each.address for each in panel.canvas.chart.inputs]


def pixel(panel, *point):
    return panel.canvas.pixel_of(point).toPoint()


def hover(panel, *point):
    QTest.mouseMove(panel.canvas.viewport(), pixel(panel, *point) + QPoint(0, 1))
    QTest.mouseMove(panel.canvas.viewport(), pixel(panel, *point))
    return panel.readout.text()


def test_it_follows_the_selection_and_the_edits_without_saving_anything(window, panel):
    assert plotted(panel) == ["check/bet/call.equity"]
    assert panel.legend.findings == ["Bet gives way to check at 50.2%."]
    window.document.select_line("bet/call")
    settle(window)
    assert (plotted(panel), panel.canvas.marker) == (["bet/call.equity"], (0.55,))
    window.document.set("check/check.equity", 0.86)
    settle(window)
    assert panel.legend.findings == ["Check gives way to bet at 43.3%."]
    assert not window.document.scenario.plots


def test_a_number_is_plotted_from_its_menu_and_saved(window, panel):
    field = next(each for each in window.findChildren(NumberField) if each.address == "pot")
    menu = context_menu(field)
    click(menu, menu.actionGeometry(action(menu, "Plot")).center())
    settle(window)
    load(window, scenario_from_text(scenario_text(window.document.scenario)))
    assert plotted(panel) == ["pot"]
    click(named(panel, "Keep"))
    settle(window)
    assert not window.document.scenario.plots
    assert plotted(panel) == ["check/bet/call.equity"]


def test_dragging_the_marker_is_one_edit(window, panel):
    plot(window, panel, "bet/call.equity")
    drag(panel.canvas.viewport(), *(pixel(panel, x) for x in (0.55, 0.4, 0.25)))
    settle(window)
    assert window.document.get("bet/call.equity") == pytest.approx(0.25, abs=0.003)
    assert window.results.analysis.choices[""].best == "check"
    window.document.undo_stack.undo()
    settle(window)
    assert panel.canvas.marker == (0.55,)
    drag(panel.canvas.viewport(), pixel(panel, 0.8), pixel(panel, 0.9))
    QTest.keyClick(panel.canvas, Qt.Key.Key_Right)
    assert window.document.get("bet/call.equity") == 0.56


def test_a_map_its_readout_its_marker_and_its_table(window, panel):
    plot(window, panel, "bet/call.equity", "bet/raise.frequency")
    assert hover(panel, 0.25, 0.05).startswith(
        "At 25% and 5%: check 35, bet 28.12; check is best by 6.88; imposs"
    )
    assert "add up to 110%" in hover(panel, 0.5, 0.9)
    assert len(panel.canvas.hatch.xData)
    click(named(panel, "Table"))
    assert panel.table.currentItem().text() == "● bet +22.75"
    assert panel.table.item(3, 7).text() == "check +0.88 *"
    click(named(panel, "Table"))
    drag(panel.canvas.viewport(), *(pixel(panel, *point) for point in ((0.55, 0.1), (0.7, 0.3), (0.7, 0.95))))
    moved = [window.document.get(address) for address in plotted(panel)]
    assert moved == pytest.approx([0.7, 0.3], abs=0.01)


def test_choosing_inputs_and_limits(window, panel):
    QTest.keyClick(named(panel, "Second input"), Qt.Key.Key_Down)
    settle(window)
    assert plotted(panel) == ["check/bet/call.equity", "bet.to"]
    type_into(named(panel, "x axis high"), "60")
    settle(window)
    assert panel.canvas.chart.sweep.axes[0].values[-1] == 0.6
    type_into(named(panel, "x axis low"), "70")
    assert "low to high" in window.workbench.toast.text
    assert len(window.document.scenario.plots) == 1


def test_a_plot_whose_line_has_gone_says_so(window, panel):
    plot(window, panel, "bet/raise.to")
    window.document.edit("Remove", lambda scenario: remove_action(scenario, "bet/raise"))
    settle(window)
    assert panel.canvas.chart is None and "bet/raise" in panel.shown.fault
    window.document.undo_stack.undo()
    settle(window)
    assert plotted(panel) == ["bet/raise.to"]


def test_exports(window, panel, tmp_path, monkeypatch):
    window.document.set("Villain.name", "<b>V & W")
    plot(window, panel, "bet/raise.frequency")
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "plot"), ""))
    for entry in panel.export.menu().actions():
        entry.trigger()
        settle(window)
    assert QImage(str(tmp_path / "plot.png")).width() == 2 * (panel.canvas.width() + panel.legend.width())
    words = " ".join(ElementTree.parse(tmp_path / "plot.svg").getroot().itertext())
    assert "<b>V & W's raise frequency (%)" in words and "check" in words
    rows = list(csv.DictReader((tmp_path / "plot.csv").read_text("utf-8").splitlines()))
    assert float(next(row for row in rows if row["bet/raise.frequency"] == "0.1")["ev bet"]) == pytest.approx(
        57.75
    )


def test_narrowing_a_range_and_back_in_one_drag_loses_nothing(window, panel):
    load(window, "heads-up-river")
    before = parse_range(window.document.get("Villain.range"))
    plot(window, panel, "Villain.range.width")
    viewport, (now,) = panel.canvas.viewport(), panel.canvas.marker
    QTest.mousePress(viewport, LEFT, pos=pixel(panel, now))
    QTest.mouseMove(viewport, pixel(panel, 0.01))
    settle(window)
    assert parse_range(window.document.get("Villain.range")).sum() == pytest.approx(13.26, abs=0.5)
    QTest.mouseMove(viewport, pixel(panel, 0.05))
    QTest.mouseRelease(viewport, LEFT, pos=pixel(panel, 0.05))
    settle(window)
    assert (parse_range(window.document.get("Villain.range")) >= before).all()
    assert panel.canvas.marker == pytest.approx((0.05,), abs=0.001)


def test_an_edit_stops_a_slow_plot_and_the_next_one_is_of_the_new_scenario(window, panel):
    load(window, "heads-up-river")
    plot(window, panel, "bet.to")
    panel.plot("pot", second=True)
    while not (panel.canvas.chart and panel.canvas.chart.plot.y):
        QTest.qWait(5)
    assert not panel.canvas.chart.sweep.done.all()
    window.document.undo_stack.undo()
    assert not panel.lane.busy
    settle(window)
    assert panel.canvas.chart.sweep.pricer.game.scenario is window.document.scenario
    assert plotted(panel) == ["bet.to"]


def test_amounts_follow_the_scenarios_unit(window, panel):
    load(window, window.document.scenario.but(big_blind=2, unit="bb"))
    plot(window, panel, "pot")
    assert panel.canvas.getAxis("bottom").labelText == "The pot (bb)"
    assert hover(panel, 150).startswith("At 75 bb: check 29.6")
    QTest.mouseDClick(panel.canvas.viewport(), LEFT, pos=pixel(panel, 200))
    assert window.document.scenario.pot == pytest.approx(200, abs=1)
