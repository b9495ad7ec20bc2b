"""Faults that random use once found."""

import gc
import platform
import subprocess
import sys
import weakref
from pathlib import Path

import pytest

from engine.analysis.analyse import analyse
from gecko_desktop.help.manual import Manual
from gecko_desktop.help.pages import all_pages
from gecko_desktop.panels.range.panel import RangePanel
from gecko_desktop.shell.examples import example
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


HEAVY_WORK = """
import threading, time
from PySide6.QtCore import QCoreApplication, QTimer
from gecko_desktop.workers import garbage

def megabytes():
    return int(open("/proc/self/statm").read().split()[1]) * 4096 // 2**20

def work():
    cycle = [b"x" * (50_000 + n) for n in range(2000)]
    cycle.append(cycle)
    kept.append(b"x" * 60_000)  # Lying above them, it stops the heap from shrinking by itself.
    while time.thread_time() < 0.3:
        pass
    kept.append(megabytes())

def look():
    if len(kept) == 2 and megabytes() < kept[1] - 80:
        print(kept[1] - megabytes())
        application.quit()

garbage._TIDY_AFTER_SECONDS, kept = 0.2, []
application = QCoreApplication([])
collector = garbage.GarbageCollector(application)
QTimer.singleShot(400, lambda: threading.Thread(target=work).start())
timer = QTimer(interval=50, timeout=look)
timer.start()
application.exec()
"""


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="about glibc's heap")
def test_memory_is_given_back_once_heavy_work_ends():
    freed = subprocess.check_output(
        [sys.executable, "-c", HEAVY_WORK], cwd=Path(__file__).parents[2], timeout=30
    )
    assert int(freed) > 80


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
