"""Every screen with a library behind it, in both themes, on sheets to look over.

python -m tests.jobs.screens FOLDER small|HD|4K [PLACE...]
"""

import gc
import json
import os
import sys
from itertools import islice
from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QTabWidget

from engine.base.jobs import Job
from engine.histories.library import Library
from engine.histories.reading import read_file
from engine.tracker.filters import Filter
from gecko_desktop.theme.theme import theme
from tests.jobs import steps
from tests.jobs.dialogs import dialogs
from tests.jobs.newcomer import Newcomer
from tests.jobs.pictures import fresh_window
from tests.tracker.tournaments import SUMMARIES
from tests.window.driving import action, named, settle

SCREENS = {"small": (1366, 768, 1), "HD": (1920, 1080, 1), "4K": (3840, 2160, 1.5)}  # with the usual scaling
_GRADED, _MORE, _TILE, _ACROSS = 250, 800, (666, 378), 3
_WHOLE, _SMOOTH = Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation


def each_tab(window, tabs):
    for at in range(tabs.count()):
        if tabs.isTabVisible(at) and tabs.isTabEnabled(at):
            tabs.setCurrentIndex(at)
            settle(window)
            yield tabs.tabText(at)


def results(user):
    window, hands = user.window, read_file(steps.PUBLIC / "ggpoker.phhs.xz")
    with Library.open() as library:
        library.add(islice(hands, _GRADED))
    window.workbench.books.grade(Filter(), Job())
    with Library.open() as library:
        library.add(islice(hands, _MORE))
    place = window.workbench.show_place("Results")
    place.grader.stopped = True
    place.importer.start([SUMMARIES])
    settle(window)
    place.live.read(SUMMARIES.parent / "formats" / "sessions-1.csv")
    settle(window)
    yield from each_tab(window, place.tabs)
    user.click("Go to Home")
    yield "Home"


def review(user):
    user.paste((steps.HANDS / "river-fold.txt").read_text("utf-8"))
    yield "Cash"
    user.paste((steps.HANDS / "bubble-call.txt").read_text("utf-8"))
    user.fill("Payouts", "50, 30, 20")
    yield "Tournament"
    user.click("Go to Home")
    user.click("A hand I played live: Example")
    yield "Enter a hand"


def study(user):
    user.press("Ctrl+Shift+N")
    user.click("Open the spot")
    yield from each_tab(user.window, named(user.window, "Study panels", QTabWidget))
    user.click("Draw the tree")
    yield "Drawn"
    user.click("Go to Equity")
    yield "Equity"


def solve(user):
    user.click("Solve before the flop")
    yield "Before the flop"
    user.click("Go to Home")
    steps.to_the_flop(user)
    yield from each_tab(user.window, named(user.window, "Views of the solve", QTabWidget))
    user.click("Go to Home")
    user.click("Set up a solve")
    yield "Set-up"
    user.click("Go to Tournament")
    yield "Tournament"


def train(user):
    user.click("Start a drill")
    yield "Question"
    user.press("F")
    action(user.window, "Add this decision to a quiz").trigger()
    yield from each_tab(user.window, user.window.workbench.show_place("Train"))


def passing(user):
    """What shows only while work is under way, or once it has been stopped."""
    window = user.window
    user.paste((steps.HANDS / "river-fold.txt").read_text("utf-8"))
    population = window.workbench.show_place("Review").population
    population.activated.emit(population.findText("Pool: Pluribus"))
    action(window, "Stop calculating").trigger()
    settle(window)
    yield "Grading stopped"
    user.click("Go to Home")
    user.click("Set up a solve")
    user.deal("Board to solve", "Kh8h3h")
    yield "Ranges of a solve"
    user.click("Solve")
    yield "Quick solve"
    user.click("Go to Home")
    user.click("Set up a solve")
    user.choose("Kind of solve", "Exact solve")
    named(window, "Solve").click()
    window.workbench.show_place("Study")
    while not named(window, "Go to the solve under way").isVisible():
        QTest.qWait(100)
    yield "Solving elsewhere"


def save_sheet(pictures, path):
    (width, height), rows = _TILE, -(-len(pictures) // _ACROSS)
    sheet = QImage(width * _ACROSS, height * rows, QImage.Format.Format_RGB32)
    sheet.fill(0)
    with QPainter(sheet) as painter:
        for at, picture in enumerate(pictures):
            small = picture.scaled(picture.size().boundedTo(QSize(width - 6, height - 6)), _WHOLE, _SMOOTH)
            small.setDevicePixelRatio(1)
            painter.drawImage(at % _ACROSS * width, at // _ACROSS * height, small)
    sheet.save(str(path))


def main(folder, screen, *wanted):
    (width, height, scale), folder = SCREENS[screen], Path(folder)
    folder.mkdir(parents=True, exist_ok=True)
    config = folder / "screen.json"
    config.write_text(json.dumps({"screens": [{"width": width, "height": height, "logicalDpi": 96}]}))
    os.environ.update(QT_QPA_PLATFORM=f"offscreen:configfile={config}", QT_SCALE_FACTOR=str(scale))
    application, size = QApplication(["gecko"]), (round(width / scale), round(height / scale))
    gc.disable()  # A collection on a worker would destroy Qt objects there.
    for place in (results, review, study, solve, train, passing, dialogs):
        if wanted and place.__name__ not in wanted:
            continue
        with fresh_window(size, "light") as window:
            taken = {"dark": [], "light": []}
            for step in place(Newcomer(window)):
                title, shown = (step, window) if isinstance(step, str) else step
                window.workbench.toast.hide()
                for mode, pictures in taken.items():
                    theme().use(mode)
                    QTest.qWait(300)
                    pictures.append(shown.grab().toImage())
                    pictures[-1].save(str(folder / f"{place.__name__} {title} {screen} {mode}.png"))
                if shown.width() > size[0] or shown.height() > size[1]:
                    print(f"{place.__name__}, {title}: needs {shown.size().toTuple()}")
            for mode, pictures in taken.items():
                save_sheet(pictures, folder / f"{place.__name__}-{screen}-{mode}.png")
    application.quit()


if __name__ == "__main__":
    main(*sys.argv[1:])
