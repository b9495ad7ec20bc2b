"""Faults that random use once found."""

import gc
import weakref

import shiboken6

from engine.tree.analysis import analyse
from gecko_desktop.help.manual import Manual
from gecko_desktop.help.pages import all_pages
from gecko_desktop.panels.range.panel import RangePanel
from gecko_desktop.shell.examples import example
from gecko_desktop.workers import garbage
from tests.window.driving import load, named, settle, type_into


def test_the_rest_is_refused_as_the_hands_of_a_past_action(window):
    load(window, "history-facing-a-bet")
    window.document.select_history(0)
    panel, before = window.workbench.show_tab("History"), window.document.scenario
    type_into(named(panel, "Hands that took the action"), "rest")
    settle(window)
    assert 'cannot be the "rest"' in window.workbench.toast.text
    assert window.document.scenario is before


def test_an_analysis_is_freed_without_the_collector(window):
    analysis = analyse(example("river-block-bet-ranges"))
    parts = [weakref.ref(part) for part in (analysis.play.dealer, analysis.game.root)]
    assert not gc.isenabled()
    del analysis
    assert [part() for part in parts] == [None, None]


def test_memory_is_given_back_once_after_heavy_work_ends(window, monkeypatch):
    trims, clock = [], iter([1.0, 1.0, 5.0, 5.0, 5.0])
    monkeypatch.setattr(garbage, "trim_heap", lambda: trims.append(True))
    monkeypatch.setattr(garbage, "_workers_seconds", lambda: next(clock))
    monkeypatch.setattr(garbage.gc, "freeze", lambda: None)
    monkeypatch.setattr(garbage.sys, "setswitchinterval", lambda _: None)
    collector, counts = garbage.GarbageCollector(window), []
    for _ in range(5):
        collector._tidy_when_idle()
        counts.append(len(trims))
    shiboken6.delete(collector)
    assert counts == [0, 0, 0, 1, 1]


def test_a_page_of_the_manual_is_not_laid_out_again_for_every_cell(window):
    manual, layouts = Manual(window, all_pages(window.workbench.menus)), []
    manual.reader.document().contentsChanged.connect(lambda: layouts.append(True))
    manual.turn_to("scenario-file")
    assert manual.reader.document().rootFrame().childFrames()
    assert len(layouts) < 10


def test_a_cleared_range_does_not_outlive_its_scenario(window):
    load(window, "river-block-bet-ranges")
    editor = window.findChild(RangePanel).editor
    editor.replace_text("", "Clear range")
    assert editor.draft
    drafts = []
    window.results.changed.connect(lambda: drafts.append(editor.draft))
    load(window, "three-way-layers")
    assert drafts
    assert not any(drafts)
