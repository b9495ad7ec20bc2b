"""The longest gap in the window's event loop while Monte Carlo uses every core, and how soon it stops."""

import os
import time

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

import numpy as np
from PySide6.QtCore import QEventLoop, Qt, QTimer

from engine.base.jobs import CORES
from engine.scenario.file import scenario_from_data
from tests.benchmarks.timing import R1, R2, R3, report, report_time
from tests.benchmarks.window import open_window
from tests.window.driving import click, load, settle


def longest_gap(seconds):
    """Between the ticks of a 1 ms timer."""
    loop, ticks = QEventLoop(), [time.perf_counter()]
    timer = QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(lambda: ticks.append(time.perf_counter()))
    timer.start()
    QTimer.singleShot(round(1000 * seconds), loop.quit)
    loop.exec()
    timer.stop()
    return np.diff(ticks).max()


def measure(window):
    ranges = [R1, R2, R3, R1, R2, "random"]
    players = [{"name": f"Seat {seat}", "stack": 100, "range": text} for seat, text in enumerate(ranges, 1)]
    load(
        window,
        scenario_from_data({"format": 1, "pot": 10, "board": "Qh7s2c", "players": players, "tree": {}}),
    )
    panel = window.workbench.show_tab("Equity")
    settle(window)
    idle = longest_gap(1)

    def keep_sampling():
        if not panel.lane.busy:
            click(panel.refine)

    again = QTimer(interval=10)
    again.timeout.connect(keep_sampling)
    again.start()
    clock, processor = time.perf_counter(), time.process_time()
    gap = longest_gap(4)
    cores = (time.process_time() - processor) / (time.perf_counter() - clock)
    again.stop()
    report_time("Longest event-loop gap during Monte Carlo", gap, 0.05, ("an idle window", idle))
    report("  cores in use meanwhile", f"{cores:.2f}", f"{CORES}", cores > 0.8 * CORES)

    keep_sampling()
    start = time.perf_counter()
    click(panel.cancel)
    settle(window)
    report_time("From Cancel to idle workers", time.perf_counter() - start, 0.1)


def main():
    with open_window() as window:
        measure(window)


if __name__ == "__main__":
    main()
