"""From launch to the window's first paint and first figures, beside a bare Qt window; and `gecko run`."""

import os
import subprocess
import sys
import tempfile
import time

from tests.benchmarks.timing import report_time, seconds
from tests.published import FIXTURES

RUNS = 5
TARGET_SECONDS = 1.5

BARE = """
import os
from PySide6.QtWidgets import QApplication, QLabel
class Bare(QLabel):
    def paintEvent(self, event):
        print("painted", flush=True)
        os._exit(0)
application = QApplication([])
window = Bare("Gecko")
window.show()
application.exec()
"""

GECKO = """
import os
from PySide6.QtCore import QTimer
from gecko_desktop.cli.main import main
from gecko_desktop.shell.main_window import MainWindow

def painted(window, event):
    def report():
        print("painted", flush=True)
        if window.results.analysis:
            print("figures", flush=True)
            os._exit(0)
    QTimer.singleShot(0, report)
    window.results.changed.connect(window.update)

MainWindow.paintEvent = painted
main([])
"""


def moments(script):
    """The seconds from launch at which the script first prints each word."""
    with tempfile.TemporaryDirectory() as home:
        environment = {"QT_QPA_PLATFORM": "offscreen", **os.environ, "GECKO_HOME": home}
        start, seen = time.perf_counter(), {}
        with subprocess.Popen(
            [sys.executable, "-c", script], stdout=subprocess.PIPE, env=environment
        ) as child:
            for word in child.stdout:
                seen.setdefault(word.decode().strip(), time.perf_counter() - start)
        return seen


def main():
    bare = min(moments(BARE)["painted"] for _ in range(RUNS))
    runs = [moments(GECKO) for _ in range(RUNS)]
    for word, name in (("painted", "the window shows"), ("figures", "with its figures")):
        report_time(name, min(run[word] for run in runs), TARGET_SECONDS, ("a bare Qt window", bare))

    def python(*words):
        return seconds(lambda: subprocess.run([sys.executable, *words], capture_output=True, check=True))

    typed = python("-m", "gecko_desktop", "run", FIXTURES / "cases" / "typed-block-bet.gecko")
    report_time("gecko run on a typed file", typed, 0.5, ("importing NumPy", python("-c", "import numpy")))


if __name__ == "__main__":
    main()
