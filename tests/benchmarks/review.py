"""Reviewing real hands, against pokerkit replaying them. Needs the public hands."""

import lzma
import os
import subprocess
import sys
import tempfile
import time
from itertools import islice
from pathlib import Path

import numpy as np
import rtoml
from pokerkit import HandHistory

from engine.base.jobs import Job
from engine.histories.reading import read_file
from engine.review.grading import grade
from engine.review.ranges import spots_of
from engine.review.setting import Settings
from tests.benchmarks.timing import report, report_time, seconds

HANDS = Path(__file__).parents[3] / "shared" / "hands"
_ONE_BY_ONE, _WARMING, _TO_THE_END = 100, 5, 4000


def one_by_one(baseline):
    """As the window does: each decision in turn, with both answers."""
    played = (hand for hand in read_file(HANDS / "bovada.phhs.xz") if hand.board and all(hand.cards))
    settings, job, hands = Settings(), Job(), []
    for hand in islice(played, _ONE_BY_ONE + _WARMING):
        start = time.perf_counter()
        spots = spots_of(hand, hand.actions[-1].seat, settings.of(hand, None, job))
        times = [grade(spot, job).grade and time.perf_counter() - start for spot in spots]
        hands.append((times[0], times[-1]))
    first, whole = np.array(hands[_WARMING:]).T
    report_time("a hand that sees a flop, its first grade: median", np.median(first), 0.3, baseline)
    report_time("the whole hand: median", np.median(whole), 2, baseline)
    report_time("the whole hand: 19 in 20", np.quantile(whole, 0.95), 4, baseline)


def a_library(tables, replay):
    """One player's hands. The first run keeps its solves before the flop, which the others then find."""
    runs = (
        ("before the flop, with no solves kept", ["--street", "preflop"], 100),
        ("before the flop", ["--street", "preflop"], 500),
        ("every street", [], 25),
    )
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "library.phhs"
        for name, flags, target in runs:
            count = len(tables) if flags else _TO_THE_END
            path.write_text(rtoml.dumps(dict(islice(tables.items(), count))), "utf-8")
            start, command = time.perf_counter(), [sys.executable, "-m", "gecko_desktop", "review", path]
            environment = os.environ | {"GECKO_HOME": folder}
            subprocess.run(
                [*command, "--json", *flags], stdout=subprocess.DEVNULL, check=True, env=environment
            )
            each = (time.perf_counter() - start) / count
            measured = f"{1 / each:.0f} hands/s, {each / replay:.1f}x pokerkit's time"
            report(f"gecko review on {count:,} hands, {name}", measured, f"{target}/s", each < 1 / target)


def main():
    tables = rtoml.loads(lzma.decompress((HANDS / "ggpoker.phhs.xz").read_bytes()).decode())
    some = rtoml.dumps(dict(islice(tables.items(), 200)))
    replay = seconds(lambda: [list(history) for history in HandHistory.loads_all(some)], 2) / 200
    one_by_one(("pokerkit's replay of a hand", replay))
    a_library(tables, replay)


if __name__ == "__main__":
    main()
