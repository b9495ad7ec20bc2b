"""Importing against pokerkit's replay, memory as the input grows, and the browser on a million hands.

`python -m tests.benchmarks.importing [--hands N]` needs the public hands beside the checkout.
"""

import argparse
import contextlib
import gc
import itertools
import lzma
import os
import random
import subprocess
import sys
import tempfile
import time
import warnings
from pathlib import Path

from engine.histories.library import Library, Search, default_path
from engine.histories.reading import read_file
from tests.benchmarks.timing import report, report_time, seconds

HANDS = Path(__file__).resolve().parents[3] / "shared" / "hands"
SOURCES = ("pluribus", "bovada", "ggpoker")
EACH = 1000
PEAK_MEMORY = """
import re, sys
from gecko_desktop.cli.main import main
main(sys.argv[1:])
print(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1], file=sys.stderr)
"""


def sample():
    """The fields of the first hands of each source."""
    texts = (lzma.decompress((HANDS / f"{source}.phhs.xz").read_bytes()).decode() for source in SOURCES)
    return [block.partition("\n")[2] for text in texts for block in text.split("\n\n")[:EACH]]


def write(path, blocks, count):
    with path.open("w") as file:
        for number, block in zip(range(count), itertools.cycle(blocks)):
            file.write(f"[{number + 1}]\n{block}\nhand = {number}\n\n")
    return path


def speed(folder):
    """The whole command, start-up included, against pokerkit's loading and replaying alone.

    Both run from compiled bytecode, as they do once installed: the first run of the command writes its own.
    """
    from pokerkit import HandHistory

    installed = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(folder / "bytecode")}
    libraries = itertools.count()
    for source in SOURCES:
        file = HANDS / f"{source}.phhs.xz"

        def ours(cores=None, file=file):
            library = folder / f"speed-{next(libraries)}.sqlite"
            command = [sys.executable, "-m", "gecko_desktop", "import", file, "--json", "--library", library]
            pin = cores and (lambda: os.sched_setaffinity(0, cores))
            subprocess.run(command, stdout=subprocess.DEVNULL, check=True, preexec_fn=pin, env=installed)

        def pokerkit(file=file):
            with warnings.catch_warnings(action="ignore"), lzma.open(file) as text:
                for history in HandHistory.load_all(text):
                    with contextlib.suppress(ValueError):  # It refuses a few.
                        list(history)

        taken, peer = seconds(ours, 3), seconds(pokerkit, 2)
        alone = seconds(lambda ours=ours: ours({min(os.sched_getaffinity(0))}), 2)
        measured = f"{taken:.2f} s, {peer / taken:.1f}x pokerkit; one core {peer / alone:.1f}x"
        report(f"gecko import, the {source} hands", measured, "10x", peer / taken >= 10)


def memory(folder, blocks):
    peaks = []
    for count in (15_000, 150_000):
        file = write(folder / "memory.phhs", blocks, count)
        words = ["import", file, "--json", "--library", folder / f"memory-{count}.sqlite"]
        command = [sys.executable, "-c", PEAK_MEMORY, *words]
        peaks.append(
            int(subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE).stderr) / 1024
        )
    measured = f"{peaks[0]:.0f} MB, then {peaks[1]:.0f} MB"
    report("peak memory, 15,000 hands and 150,000", measured, "within 15%", peaks[1] < 1.15 * peaks[0])


def fill(count):
    """Real hands under new numbers and times, until the user's library has enough."""
    hands = [hand for source in SOURCES for hand in read_file(HANDS / f"{source}.phhs.xz")]
    with Library.open() as library:
        for start in range(len(library), count, 5000):
            numbers = range(start, min(start + 5000, count))
            times = (time.strftime("%Y-%m-%d %H:%M:%S", time.gmtime(1.6e9 + 60 * n)) for n in numbers)
            dated = zip(numbers, times, strict=True)
            library.add([hands[n % len(hands)]._replace(number=str(n), time=when) for n, when in dated])


def searches(count):
    for name, search in {
        "every hand": Search(),
        "one player, lost on the river": Search("P0002", street=3, result="lost"),
        "button, pots from 20 bb": Search(position="BTN", least_pot=20),
        "every hand, by pot": Search(order="pot"),
    }.items():
        with Library.open() as library:
            taken = seconds(lambda search=search: library.find(search), 2)
        report_time(f"search {count:,} hands on a worker: {name}", taken, 2)


def browser(count, folder):
    """The longest that the event loop waits while the user filters and scrolls, and during an import."""
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    from PySide6.QtCore import QEventLoop, QTimer
    from PySide6.QtWidgets import QApplication

    from gecko_desktop.shell.main_window import MainWindow
    from tests.window.driving import action, named, settle

    _application = QApplication.instance() or QApplication([])
    gc.disable()
    window = MainWindow()
    window.show()
    action(window, "Hand Library").trigger()
    settle(window)
    hands, chance = named(window, "Hands window"), random.Random(1)
    view, filters = hands.browser.view, hands.browser.filters

    def use(step):
        if step % 25 == 24:
            filters.street.setCurrentIndex(chance.randrange(2))
        elif step % 2:
            view.verticalScrollBar().setValue(chance.randint(0, view.verticalScrollBar().maximum()))
        else:
            view.selectRow(view.rowAt(40))

    def longest_gap():
        ticks, loop, steps = [], QEventLoop(), itertools.count()
        clock, user = QTimer(interval=1), QTimer(interval=50)
        clock.timeout.connect(lambda: ticks.append(time.perf_counter()))
        user.timeout.connect(lambda: use(next(steps)))
        clock.start()
        user.start()
        QTimer.singleShot(6000, loop.quit)
        loop.exec()
        clock.stop()
        user.stop()
        return max(later - earlier for earlier, later in itertools.pairwise(ticks))

    report_time(f"longest stall, browsing {count:,} hands", longest_gap(), 0.1)
    hands.importer.start([folder / "memory.phhs"])
    report_time("longest stall, browsing during an import", longest_gap(), 0.1)
    window.close()
    window.workbench.workers.wait(10)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=1_000_000, help="in the library that is browsed")
    count, blocks = parser.parse_args().hands, sample()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        os.environ["GECKO_HOME"] = name
        speed(folder)
        memory(folder, blocks)
        fill(count)
        report(f"library of {count:,} hands", f"{default_path().stat().st_size / 2**20:,.0f} MB", "", True)
        searches(count)
        browser(count, folder)


if __name__ == "__main__":
    main()
