"""Results on a million hands, grading with the window live, and what the leak finder finds in real hands.

`python -m tests.benchmarks.results [filters] [grading] [accuracy] [--hands N] [--graded N]` needs the public
hands beside the checkout, and Linux for the memory.
"""

import argparse
import gc
import itertools
import os
import re
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import numpy as np

from engine.base.jobs import Job
from engine.histories.library import Library, default_path
from engine.histories.played_hand import SEAT_NAMES
from engine.histories.reading import read_file
from engine.text.leaks import leak_detail, leak_title
from engine.tracker.books import Books
from engine.tracker.filters import Filter
from engine.tracker.grades import DECISION, grade_parts, stamp_of, ungraded
from engine.tracker.leaks import find_leaks
from tests.benchmarks.timing import report, report_time, seconds
from tests.tracker.samples import PLANTED, planted

HANDS = Path(__file__).resolve().parents[3] / "shared" / "hands"
FILTERS = {
    "every hand": Filter(),
    "button, 3-bet pots": Filter(position="BTN", pot="3-bet"),
    "dates, stake, cards": Filter(since="2020-10-01", big_blind=5, cards="22+, A2s+, KTo+"),
    "called on a two-tone flop": Filter(texture="two-tone", action="call", street="flop"),
    "big blind against the button, facing a c-bet": Filter(
        position="BB", against="BTN", situation="fold_to_c_bet_flop", least_stack=40
    ),
    "against one opponent": Filter(opponent="P0175 0"),
    "by name, showdowns lost": Filter(player="P0001", reached="showdown", result="lost"),
}


def hands_of(source):
    return list(read_file(HANDS / f"{source}.phhs.xz"))


def fill(count):
    """The online hands again and again, under new numbers, times and opponents' names."""
    hands = [hand for pair in zip(hands_of("ggpoker"), hands_of("bovada"), strict=False) for hand in pair]

    def made(number):
        lap, at = divmod(number, len(hands))
        names = tuple(
            name if name in SEAT_NAMES or name == "P0001" else f"{name} {lap}" for name in hands[at].names
        )
        when = time.strftime("%Y-%m-%d %H:%M:%S", time.gmtime(1.6e9 + 15 * number + 40_000 * (number // 600)))
        return hands[at]._replace(number=str(number), time=when, names=names)

    with Library.open() as library:
        for start in range(len(library), count, 5000):
            library.add(map(made, range(start, min(start + 5000, count))))


def repeat_grades(graded=500):
    """Every hand gets the grades of one that is really graded, so that the pages have as much to add up."""
    books, job = Books(default_path()), Job()
    parts = ungraded(books.select(Filter(), job), books.grades(job))
    if len(parts) < graded:
        return
    grade_parts(books.path, books.graded_by, parts[parts[:, 0] <= graded], job)
    with Library.open() as library, library.writing() as database:
        query = "SELECT population, stamp, decisions FROM grades WHERE stamp = ? ORDER BY id"
        rows = database.execute(query, (stamp_of(books.graded_by),)).fetchall()
        samples = [[row for row in rows if row[0].endswith(str(part))] for part in (0, 1)]
        for hand, seat, part in parts[parts[:, 0] > graded].tolist():
            key, stamp, blob = samples[part][hand % len(samples[part])]
            decisions = np.frombuffer(blob, DECISION).copy()
            decisions["hand"], decisions["seat"], decisions["turn"] = hand - 1, seat, 0
            row = hand, seat, key, stamp, decisions.tobytes()
            database.execute("INSERT OR REPLACE INTO grades VALUES (NULL, ?, ?, ?, ?, ?)", row)


def open_results():
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    from PySide6.QtWidgets import QApplication

    from gecko_desktop.shell.main_window import MainWindow

    open_results.application = QApplication.instance() or QApplication([])
    gc.disable()
    window = MainWindow()
    window.resize(1366, 768)
    window.show()
    return window, window.workbench.show_place("Results")


def longest_gap(use, is_over):
    """The longest that the event loop waits, while `use(step)` is called twenty times a second."""
    from PySide6.QtCore import QEventLoop, QTimer

    ticks, loop, steps = [], QEventLoop(), itertools.count()
    clock, user = QTimer(interval=5), QTimer(interval=50)
    clock.timeout.connect(lambda: ticks.append(time.perf_counter()))
    user.timeout.connect(lambda: loop.quit() if is_over() else use(next(steps)))
    clock.start()
    user.start()
    loop.exec()
    clock.stop()
    user.stop()
    return max(later - earlier for earlier, later in itertools.pairwise(ticks))


def filters(arguments):
    from tests.window.driving import settle

    count = arguments.hands
    fill(count)
    report_time(f"add up {count:,} hands, once", seconds(lambda: Books(default_path()).ledger(Job()), 1), 120)
    report_time("read the ledger, at each launch", seconds(lambda: Books(default_path()).ledger(Job()), 2), 2)
    report(f"library of {count:,} hands", f"{default_path().stat().st_size / 2**20:,.0f} MB", "", True)
    with Library.open() as library:
        scan = "SELECT count(*) FROM hands WHERE body LIKE '%BTN%'"
        baseline = "one SQL scan", seconds(lambda: library.database.execute(scan).fetchone(), 1)
    repeat_grades()
    window, place = open_results()

    def use(wanted):
        place.filters.use(wanted)
        settle(window)
        window.repaint()

    for page in (
        place.winnings,
        place.outlook,
        place.statistics,
        place.leaks,
        place.opponents,
        place.pool,
        place.hands,
    ):
        place.grader.stopped = True
        place.tabs.setCurrentWidget(page)
        taken = {
            name: seconds(lambda wanted=wanted: use(wanted), 2, lambda: use(Filter(site="none")))
            for name, wanted in FILTERS.items()
        }
        slowest = max(taken, key=taken.get)
        report_time(f"{page.title}, slowest filter ({slowest})", taken[slowest], 1, baseline)
    view, end = place.hands.view, time.monotonic() + 6

    def browse(step):
        if step % 25 == 0:
            place.filters.use(list(FILTERS.values())[step // 25 % 2])
        view.verticalScrollBar().setValue(step * 7919 % (view.verticalScrollBar().maximum() + 1))

    report_time("longest stall, browsing", longest_gap(browse, lambda: time.monotonic() > end), 0.1)
    report("memory", f"{megabytes(os.getpid()):,.0f} MB", "", True)
    window.close()


def megabytes(process):
    """With all its descendants. Pages that they share count once."""
    try:
        own = (
            int(re.search(r"Pss:\s*(\d+)", Path(f"/proc/{process}/smaps_rollup").read_text("utf-8"))[1])
            / 1024
        )
        listed = [path.read_text("utf-8") for path in Path(f"/proc/{process}/task").glob("*/children")]
    except (OSError, TypeError):
        return 0
    return own + sum(map(megabytes, " ".join(listed).split()))


def grading(arguments):
    from tests.window.driving import settle

    count, peaks = arguments.graded, []
    fill(40)
    Books(default_path()).grade(Filter(), Job())  # Compiling is not what is measured.
    fill(count)
    window, place = open_results()
    settle(window)
    start, before = time.perf_counter(), sum(os.times()[:4])
    place.tabs.setCurrentWidget(place.leaks)
    place.leaks.grader.start()
    stall = longest_gap(
        lambda step: step % 40 or peaks.append(megabytes(os.getpid())),
        lambda: not place.leaks.grader.lane.busy,
    )
    taken, used = time.perf_counter() - start, sum(os.times()[:4]) - before
    settle(window)
    graded, waiting = place.leaks.shown.report[:2]
    assert graded > 0.999 * count and not waiting  # A few hands do not give the cards of their hero.
    minutes = taken / 60 * 100_000 / count
    measured = f"{minutes:.1f} min for 100,000; {1000 * used / count:.1f} ms of CPU a hand"
    report(f"grade {count:,} hands", measured, "20 min", minutes <= 20)
    report("peak memory, window and graders", f"{max(peaks):,.0f} MB", "1,000 MB", max(peaks) < 1000)
    report_time("longest stall meanwhile", stall, 0.1)
    report_time("find the leaks", seconds(lambda: place.books.leaks(Filter(), Job()), 2), 1)
    window.close()


def accuracy(arguments):
    """The bot's own hands are graded once, and each planted leak's take the place of some."""
    bot = [
        hand._replace(hero=(hand.names.index("P0001") + arguments.seat) % len(hand.names))
        for hand in hands_of("pluribus")[: arguments.hands]
        if "P0001" in hand.names
    ]
    field = [hand._replace(hero=(hand.hero + 1) % len(hand.names)) for hand in hands_of("bovada")[: len(bot)]]
    losses, random = [], np.random.default_rng(0)
    for name, hands in {"the Pluribus bot": bot, "Bovada's field": field}.items():
        plants = {key: [planted(hand, key, random) for hand in hands] for key in PLANTED if hands is bot}
        with Library.open(path := default_path().with_stem(name)) as library:
            more = [hand for each in plants.values() for hand in each if hand]
            library.add(hand._replace(number=str(at)) for at, hand in enumerate(hands + more))
        (books := Books(path)).grade(Filter(), Job())
        everything, first = books.select(Filter(), Job()), len(hands)
        for key, changed in {"": [], **plants}.items():
            rows, strayed = np.arange(len(hands)), np.flatnonzero([bool(hand) for hand in changed])
            rows[strayed], first = first + np.arange(len(strayed)), first + len(strayed)
            found = find_leaks(replace(everything, hands=rows), books.grades(Job()))
            losses += [] if key else [found.losses.total.cost]
            what = f"{name}, {len(strayed)} planted in {key}" if key else f"{name}, {len(hands):,} hands"
            print(f"{what}: loses {found.losses.total.cost:.1f} BB/100; {len(found.leaks)} leaks", flush=True)
            for leak in found.leaks:
                print(f"  {leak.cost:5.1f} ± {leak.error:.1f}  {leak_title(leak)}. {leak_detail(leak)}")
    share = losses[0] / losses[1]
    report("the bot's loss, over the field's", f"{share:.2f}", "a third", share <= 1 / 3)


def main():
    parts = {part.__name__: part for part in (grading, filters, accuracy)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=", ".join(parts))
    parser.add_argument("--hands", type=int, default=1_000_000, help="in the library, at most")
    parser.add_argument(
        "--seat", type=int, default=0, help="for accuracy, the player so far to the bot's left"
    )
    parser.add_argument("--graded", type=int, default=100_000)
    parser.add_argument("--keep", metavar="FOLDER", help="keep the libraries here, for the next run")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        for name in arguments.parts or parts:
            os.environ["GECKO_HOME"] = str(Path(arguments.keep or folder, name))
            parts[name](arguments)


if __name__ == "__main__":
    main()
