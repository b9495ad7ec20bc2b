"""Seeded random use of the window: `python -m tests.benchmarks.soak [ACTIONS [SEED]]`. Linux only."""

import faulthandler
import os
import sys
import tempfile
import traceback
from pathlib import Path

from PySide6.QtCore import qInstallMessageHandler
from PySide6.QtWidgets import QApplication

from gecko_desktop.shell.main_window import MainWindow
from gecko_desktop.workers.garbage import GarbageCollector
from tests.window.monkey import Monkey, figures_differ

ROUNDS = 10
STUCK_SECONDS = 20  # An action that takes longer prints where every thread is.


def megabytes():
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20


def soak(actions, seed):
    application = QApplication([])
    GarbageCollector(application)
    window, faults = MainWindow(), set()
    monkey = Monkey(window, seed)

    def report(fault):
        if fault not in faults and "This plugin does not support" not in fault:
            faults.add(fault)
            print(fault, "after", list(monkey.trail)[-4:], flush=True)

    def report_error(error):
        report("".join(traceback.format_exception(error)[-4:]))

    sys.excepthook = lambda kind, error, trace: report_error(error)
    window.workbench.workers.crashed.connect(report_error)
    qInstallMessageHandler(lambda kind, context, text: report(text))
    window.resize(1366, 768)
    window.show()
    for turn in range(1, ROUNDS + 1):
        for _ in range(actions // ROUNDS):
            faulthandler.dump_traceback_later(STUCK_SECONDS)
            monkey.act(1)
        print(f"{turn * (actions // ROUNDS):>7} actions  {megabytes():.0f} MB", flush=True)
    faulthandler.cancel_dump_traceback_later()
    monkey.finish()
    for line in figures_differ(window):
        report(f"{line} differs from a fresh calculation")
    window.document.undo_stack.setClean()
    window.results.refresh()
    window.close()
    if not window.workbench.workers.wait(5):
        report("a job outlived the window by five seconds")
    return len(faults)


def main(actions=20_000, seed=1):
    faulthandler.enable()
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    with tempfile.TemporaryDirectory() as os.environ["GECKO_HOME"]:
        faults = soak(actions, seed)
    print(f"{faults} faults")
    return int(faults > 0)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
