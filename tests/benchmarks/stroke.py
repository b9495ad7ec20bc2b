"""From a stroke on the grid to fresh EVs on screen, in the real window with wide ranges.

Each sample moves the mouse onto one more cell, and ends when the tree has been repainted with the EVs of
that edit; the other panels go on working meanwhile. The baseline is the engine alone, with no window.
"""

import os
import statistics
import time

from engine.scenario.addresses import with_input
from tests.spots import spot_of

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

from PySide6.QtCore import QEvent, QEventLoop, QObject, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from engine.analysis.analyse import analyse
from engine.scenario.file import scenario_from_data
from tests.benchmarks.timing import R1, R2, report_time, seconds
from tests.benchmarks.window import open_window
from tests.window.driving import LEFT, load, named, settle

FLOP, RIVER = "Qh 7s 2c", "Qh 7s 2c 9d 4h"
PACE_MS = 40  # from one cell's EVs to the next cell, as in a brisk drag
# Back and forth along rows of offsuit hands that neither range holds at first.
PATH = [*range(156, 163), *range(149, 142, -1), *range(130, 137), *range(123, 116, -1)]
PATH = [cell for cell in PATH if cell % 13]


def spot(board):
    answers = [{"do": "fold"}, {"do": "call"}]
    replies = [
        {"do": "fold", "hands": "rest"},
        {"do": "raise", "to": "3x", "hands": "two pair+", "actions": answers},
        {"do": "call", "hands": "best 60%"},
    ]
    after_check = [
        {"do": "check", "hands": "rest"},
        {"do": "bet", "to": "75%", "hands": "top pair+", "actions": answers},
    ]
    actions = [
        {"do": "check", "policy": "hands", "actions": after_check},
        {"do": "bet", "to": "66%", "policy": "hands", "actions": replies},
    ]
    players = [{"name": "Hero", "stack": 400, "range": R1}, {"name": "Villain", "stack": 400, "range": R2}]
    return scenario_from_data(
        {"format": 1, "pot": 100, "board": board, "players": players, "tree": {"actions": actions}}
    )


class FreshPaint(QObject):
    """Notes the moment when the tree has been painted with the figures of the latest edit."""

    def __init__(self, window):
        super().__init__(window)
        self.results, self.at = window.results, None
        named(window, "EV tree").viewport().installEventFilter(self)

    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint and self.at is None and not self.results.stale:
            # Handled straight after the painting that is under way, ahead of anything else that waits.
            QApplication.postEvent(self, QEvent(QEvent.Type.User), Qt.EventPriority.HighEventPriority.value)
        return False

    def customEvent(self, event):
        self.at = self.at or time.perf_counter()


def stroke(window, path):
    """Seconds from each mouse move until its EVs are painted."""
    grid, paint, loop = named(window, "Range grid"), FreshPaint(window), QEventLoop()
    points = [grid.cell_rect(cell).center().toPoint() for cell in path]
    QTest.mousePress(grid, LEFT, pos=points[0])
    times = []
    for point in points[1:]:
        QTimer.singleShot(PACE_MS, loop.quit)
        loop.exec()
        before, paint.at, start = window.document.scenario, None, time.perf_counter()
        QTest.mouseMove(grid, point)
        if window.document.scenario is not before:
            while paint.at is None:
                QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
            times.append(paint.at - start)
    QTest.mouseRelease(grid, LEFT, pos=points[-1])
    paint.deleteLater()
    settle(window)
    return times


def measure(window, work, scenario, budget):
    load(window, scenario)
    window.document.select_player(seat := 1 - window.document.game.spot.hero)
    if scenario.history:  # The big blind's call.
        window.document.select_history(1)
    stroke(window, PATH[:4])
    window.document.undo_stack.undo()
    times = sorted(stroke(window, PATH))
    scenario = window.document.scenario
    edits = (with_input(scenario, f"{scenario.names[seat]}.range", f"{n}%") for n in range(50, 60))
    alone = seconds(lambda: analyse(next(edits)))
    report_time(
        f"{work}, median of {len(times)}", statistics.median(times), budget, ("the engine alone", alone)
    )
    report_time(f"{work}, nine in ten", times[len(times) * 9 // 10], budget)


def main():
    with open_window() as window:
        measure(window, "Stroke to EVs on screen, river", spot(RIVER), 0.016)
        measure(window, "Stroke to EVs on screen, flop", spot(FLOP), 0.1)
        measure(window, "The same in a new spot, river", spot_of(board=RIVER), 0.016)
        measure(window, "The same in a new spot, flop", spot_of(board=FLOP), 0.1)


if __name__ == "__main__":
    main()
