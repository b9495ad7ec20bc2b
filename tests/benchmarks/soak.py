"""Seeded random use of the window: `python -m tests.benchmarks.soak [ACTIONS [SEED]]`. Linux only.

One window takes all the actions, and its figures are checked after each twentieth of them. Then more
windows are used briefly and closed during a job. Jobs race with actions, so a seed fixes only the choices.
"""

import ctypes
import faulthandler
import gc
import logging
import os
import sys
import tempfile
import threading
import time
import traceback
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, qInstallMessageHandler
from PySide6.QtGui import QPixmapCache
from PySide6.QtWidgets import QApplication

from engine.equity.store import STORE
from gecko_desktop.files import dialogs
from gecko_desktop.shell.main_window import MainWindow
from gecko_desktop.workers.garbage import GarbageCollector, trim_heap
from tests.benchmarks.stalls import Stalls
from tests.window.fresh import differences
from tests.window.monkey import Monkey, pause

ROUNDS = 20
ACTIONS_BEFORE_CLOSING = 25
STUCK_SECONDS = 60  # An action that takes longer prints where every thread is.


class Soak(logging.Handler):
    def __init__(self):
        super().__init__(logging.WARNING)
        self.faults, self.closes, self.monkey = set(), [], None
        self.stalls = Stalls(lambda: self.monkey.trail[-1] if self.monkey else "start")
        logging.getLogger("gecko").addHandler(self)
        sys.excepthook = lambda kind, error, trace: self.report(_last_frames(error))
        sys.unraisablehook = lambda raised: self.report(_last_frames(raised.exc_value))
        qInstallMessageHandler(lambda kind, context, text: self.report(text))
        self._seconds = 0
        threading.Thread(target=self._watch, daemon=True).start()

    def _watch(self):
        """`faulthandler`'s own timer reads running threads without the GIL, and can crash the process."""
        while True:
            time.sleep(1)
            self._seconds += 1
            if self._seconds == STUCK_SECONDS:
                faulthandler.dump_traceback()

    def emit(self, record):
        self.report(_last_frames(record.exc_info[1]) if record.exc_info else record.getMessage())

    def report(self, fault):
        if fault not in self.faults and "This plugin does not support" not in fault:
            self.faults.add(fault)
            print(fault, "after", list(self.monkey.trail)[-4:], flush=True)

    def open_window(self, seed):
        window = MainWindow()
        window.resize(1366, 768)
        window.show()
        self.monkey = Monkey(window, seed, self.stalls.lap, solves_flops=True)
        QApplication.processEvents()
        self.stalls.longest.pop("start", None)
        self.stalls.restart()

    def act(self, count):
        for _ in range(count):
            self._seconds = 0
            self.monkey.act(1)

    def check_figures(self):
        self.monkey.rest()
        for difference in differences(self.monkey.window)[:3]:
            self.report(difference)
        self.stalls.restart()
        pause(600)  # As a reader would, which is when the window tidies its memory.

    def close_window(self):
        window, action, start = self.monkey.window, self.monkey.trail[-1], time.thread_time()
        self.monkey.close_during_a_job()
        closed, work = time.thread_time(), time.process_time()
        if not window.workbench.workers.wait(STUCK_SECONDS):
            self.report("a job outlived its window")
        self.closes.append((closed - start, time.process_time() - work, action))
        window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        self.stalls.restart()

    def memory(self):
        resident = int(Path("/proc/self/statm").read_text("utf-8").split()[1]) * os.sysconf("SC_PAGE_SIZE")
        return (
            f"{resident >> 20:>5} MB resident, {_allocated() >> 20} allocated,"
            f" {STORE._held >> 20} in the equity store;"
            f" {sys.getallocatedblocks():,} Python blocks, {gc.get_freeze_count():,} frozen;"
            f" {len(self.monkey.window.findChildren(QObject)):,} Qt objects"
        )


class _Heap(ctypes.Structure):
    _fields_ = [("figures", ctypes.c_size_t * 10)]


def _allocated():
    """The bytes that glibc has handed out, in mappings and in heaps, and not had back."""
    mallinfo = ctypes.CDLL(None).mallinfo2
    mallinfo.restype = _Heap
    figures = mallinfo().figures
    return figures[4] + figures[7]


def _empty_caches():
    STORE.clear()
    for name, module in list(sys.modules.items()):
        if name.startswith(("engine.", "gecko_desktop.")):
            for value in vars(module).values():
                if hasattr(value, "cache_clear") and value.cache_parameters()["maxsize"]:
                    value.cache_clear()
    QPixmapCache.clear()
    trim_heap()


def _last_frames(error):
    return "".join(traceback.format_exception(error, limit=-14, chain=False))


def run(actions, seed):
    application = QApplication([])
    GarbageCollector(application)
    dialogs.ask = lambda *_: "Discard"
    soak, start = Soak(), time.monotonic()
    soak.open_window(seed)
    for turn in range(1, ROUNDS + 1):
        places = soak.monkey.window.workbench.places.titles
        for place in places:
            soak.monkey.go_to(place)
            soak.act(actions // ROUNDS // len(places))
        soak.check_figures()
        times = f"{time.monotonic() - start:>5.0f} s ({time.process_time():.0f} of CPU)"
        print(
            f"{turn * (actions // ROUNDS // len(places) * len(places)):>7} actions {times} {soak.memory()}",
            flush=True,
        )
        soak.stalls.restart()
    print("Widgets used:", ", ".join(f"{place} {count:,}" for place, count in soak.monkey.used.items()))
    soak.stalls.report()
    _empty_caches()
    print(f"With the caches emptied: {soak.memory()}", flush=True)
    soak.close_window()
    for turn in range(1, ROUNDS):
        soak.open_window(f"{seed} {turn}")
        soak.act(ACTIONS_BEFORE_CLOSING)
        soak.close_window()
    print("The slowest closes, in CPU time:")
    for gui, jobs, action in sorted(soak.closes, key=lambda close: -close[0] - close[1])[:3]:
        print(f"{1000 * gui:>7.0f} ms on the GUI thread, {1000 * jobs:.0f} ms for jobs to stop: {action}")
    qInstallMessageHandler(None)
    return len(soak.faults)


def main(actions=20_000, seed=1):
    faulthandler.enable()
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(GECKO_HOME=home, XDG_CONFIG_HOME=home)  # Qt's file dialogs keep settings too.
        try:
            faults = run(actions, seed)
        finally:
            sys.excepthook = sys.__excepthook__
    print(f"{faults} faults")
    return int(faults > 0)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
