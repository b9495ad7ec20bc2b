"""Train at table speed: from the key to the next hand painted, and from launch to a first hand."""

import gc
import os
import subprocess
import sys
import tempfile
import time

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gecko_desktop.panels.train import sources
from gecko_desktop.shell.main_window import MainWindow
from tests.benchmarks.timing import report_time, seconds
from tests.window.driving import click, named, settle

_HANDS, _THINKING = 30, 0.5


def until(done):
    while not done():
        QApplication.processEvents()
        time.sleep(0.0005)


def opened():
    gc.disable()
    window = MainWindow()
    window.resize(1366, 768)
    window.show()
    return window


def first_hand():
    window = opened()
    click(named(window, "Start a drill"))
    until(lambda: window.workbench.show_place("Train").table.deal)
    os._exit(0)


def waits(table):
    """The player takes half a second over each decision, and none over the feedback."""
    found = []
    until(lambda: table.deal)
    for _ in range(_HANDS):
        thought = time.perf_counter() + _THINKING
        until(lambda: time.perf_counter() > thought)  # noqa: B023
        question, start = table.question, time.perf_counter()
        best = max(range(len(question.choices)), key=lambda at: question.choices[at].ev or 0, default=0.3)
        table.answer(best)
        QTest.keyClick(table, Qt.Key.Key_Space)
        until(lambda: table.deal and not table.given)
        table.repaint()
        found.append(time.perf_counter() - start)
    return found


def flop_solve():
    from engine import analyse
    from engine.edits.whole_trees import build_tree
    from engine.scenario.model import Player, Scenario
    from engine.tree.config import StreetSizes, TreeConfig
    from tests.benchmarks.timing import R1, R2

    players = [Player(name="BB", stack=97.5, range=R2), Player(name="BTN", stack=97.5, range=R1)]
    spot = Scenario(pot=5.5, big_blind=1, board="Qh 7s 2c", players=players, accuracy=1)
    return analyse(
        build_tree(spot, TreeConfig(streets=(StreetSizes(bets=("66%",)),) * 4), opponents="best")
    ).play


def main():
    with tempfile.TemporaryDirectory() as home:
        cold = os.environ | {"GECKO_HOME": f"{home}/new", "NUMBA_CACHE_DIR": f"{home}/kernels"}
        launch = seconds(
            lambda: subprocess.check_call([sys.executable, "-m", __spec__.name, "first"], env=cold), 1
        )
        report_time("from a first launch to a first hand, nothing compiled", launch, 10)

        os.environ["GECKO_HOME"] = home
        window = opened()
        place = window.workbench.show_place("Train")
        settle(window)
        baseline = ("painting the table", seconds(place.table.repaint, 20))
        for kind in (
            sources.PreflopSource,
            sources.Shoves,
            sources.PoolSource,
            sources.Equity,
            sources.Trees,
        ):
            if kind is sources.Trees:
                place.drill_play(flop_solve(), None)
            else:
                place.choose(kind).changed.emit()
            settle(window)
            found = waits(place.table)
            for name, wait in (("median", np.median(found)), (f"slowest of {_HANDS}", max(found))):
                report_time(f"{kind.title}: {name}", wait, 0.1, baseline)
        window.close()


if __name__ == "__main__":
    application = QApplication([])
    first_hand() if sys.argv[1:] else main()
