"""Reviewing real hands, against pokerkit replaying them. Needs the public hands."""

import lzma
import subprocess
import sys
import tempfile
import time
from itertools import islice
from pathlib import Path

import numpy as np
import rtoml
from engine.review.best_play import best_play, can_solve
from pokerkit import HandHistory

from engine.base.jobs import Job, spread
from engine.histories.reading import read_file
from engine.review.grading import grade
from engine.review.ranges import spots_of
from engine.review.setting import Settings
from engine.table.betting import FLOP, PREFLOP
from tests.benchmarks.timing import report, report_time, seconds

HANDS = Path(__file__).parents[3] / "shared" / "hands"
_ONE_BY_ONE, _LIBRARY = 150, 4000


def timed(work, *arguments):
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


def one_by_one(baseline):
    """As the window does: the pool's answers together, then best play on the turn and river."""
    played = (hand for hand in read_file(HANDS / "bovada.phhs.xz") if hand.board and all(hand.cards))
    settings, job, hands, decisions, crowded = Settings(), Job(), [], [], []
    for hand in islice(played, _ONE_BY_ONE + 10):
        seat = hand.actions[-1].seat
        spots = list(spots_of(hand, seat, settings.of(hand, None, job)))
        solves = [timed(best_play, m, job) if can_solve(m) and m.table.street > FLOP else 0 for m in spots]
        graded = timed(spread, lambda spot: grade(spot, job), spots)
        hands.append((graded, graded + sum(solves)))
        for spot, solve in zip(spots, solves, strict=True):
            decisions.append(timed(grade, spot, job) + solve)
            crowded += decisions[-1:] * (len(spot.rivals) > 1 or spot.table.street == PREFLOP)
    pool, whole = np.array(hands[10:]).T  # The first load the kernels.
    report_time("a hand that sees a flop, against the pool: median", np.median(pool), 1, baseline)
    report_time("with best play on the turn and river: median", np.median(whole), 1, baseline)
    report_time("a decision, with best play: 19 in 20", np.quantile(decisions, 0.95), 2, baseline)
    report_time("a multiway or preflop decision: 19 in 20", np.quantile(crowded, 0.95), 2, baseline)


def main():
    tables = rtoml.loads(lzma.decompress((HANDS / "ggpoker.phhs.xz").read_bytes()).decode())
    text = rtoml.dumps(dict(islice(tables.items(), _LIBRARY)))
    some = rtoml.dumps(dict(islice(tables.items(), 200)))
    replay = seconds(lambda: [list(history) for history in HandHistory.loads_all(some)], 2) / 200
    one_by_one(("pokerkit's replay of a hand", replay))
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "library.phhs"
        path.write_text(text, "utf-8")
        command = [sys.executable, "-m", "gecko_desktop", "review", path, "--json"]
        each = seconds(lambda: subprocess.run(command, stdout=subprocess.DEVNULL, check=True), 1) / _LIBRARY
    measured = f"{1 / each:.0f} hands/s, {each / replay:.1f}x pokerkit's time"
    report(f"gecko review on {_LIBRARY:,} of one player's hands", measured, "100 hands/s", each < 0.01)


if __name__ == "__main__":
    main()
