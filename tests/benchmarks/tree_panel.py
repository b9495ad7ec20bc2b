"""What the EV tree costs the GUI thread, for a small tree and for one of thousands of lines."""

import os
import tempfile
import time

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ.setdefault("GECKO_HOME", tempfile.mkdtemp())

from PySide6.QtWidgets import QApplication

from engine.edits.whole_trees import build_tree
from engine.scenario.game import build_game
from engine.tree.config import StreetSizes, TreeConfig
from gecko_desktop.shell.main_window import MainWindow
from tests.edits.spots import case, spot
from tests.window.driving import load, named, settle


def gui_milliseconds(window, work):
    """The best of five, in this thread's own time."""
    times = []
    for turn in range(5):
        start = time.thread_time()
        work(turn)
        times.append(time.thread_time() - start)
        settle(window)
    return 1000 * min(times)


def measure(window, scenario):
    load(window, scenario)
    view = named(window, "EV tree")
    works = {
        "checking the scenario (baseline)": lambda _: build_game(scenario.model_copy()),
        "repaint": lambda _: view.viewport().repaint(),
        "new figures and repaint": lambda _: (view.show_sheet(view.tree.sheet), view.viewport().repaint()),
        "edit a frequency": lambda turn: view.commands.put("bet/fold.frequency", 0.1 + turn / 100),
        "edit a size": lambda turn: view.commands.put("bet.to", 20.0 + turn),
        "add a bet": lambda turn: view.commands.add("", "bet", 200.0 + turn),
    }
    print(f"{len(window.document.game.nodes) - 1} lines")
    times = {name: gui_milliseconds(window, work) for name, work in works.items()}
    for name, spent in times.items():
        print(f"  {name:34}{spent:8.1f} ms{spent / next(iter(times.values())):8.2f}x")


def main():
    application, window = QApplication.instance() or QApplication([]), MainWindow()
    window.show()
    window.workbench.tabs.hide()
    sizes = StreetSizes(bets=("25%", "50%", "100%"), raises=(("2x", "2.5x", "3x"),))
    measure(window, case("typed-block-bet"))
    measure(
        window,
        build_tree(spot(stack=1e6), TreeConfig(streets=(sizes,) * 4, max_raises=4), opponents="frequency"),
    )
    window.document.undo_stack.setClean()
    window.close()
    application.processEvents()


if __name__ == "__main__":
    main()
