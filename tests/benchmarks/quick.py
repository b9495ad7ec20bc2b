"""Quick solves: their speed against release 587ddd8's exact solve, and what they cost in the real game.

    python -m tests.benchmarks.quick [PART...] [--spots SPOT...] [--baseline FOLDER]

Times are processor seconds on one thread. Judging the largest spot takes a quarter of an hour.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

import engine
from engine.base.jobs import Job, limit_threads
from engine.cards.deck import parse_cards
from engine.edits.whole_trees import build_tree
from engine.equity.store import STORE
from engine.scenario.game import build_game
from engine.solver.deciding import starting_ranges
from engine.solver.quick.resolving import play_on
from engine.solver.quick.solve import solve_quickly
from engine.tree.config import StreetSizes, TreeConfig
from tests.benchmarks.solver import ROOT, baseline_in, solve
from tests.benchmarks.timing import R1, R2, R3, report
from tests.published import FIXTURES
from tests.solver.judging import composed_exploitability, ev_error, exact_play, loss
from tests.tree.spots import spot

# Times as fast as the baseline, and the loss in percent of the pot.
TARGETS = {
    "flop-single-raised": (12, 0.2),
    "flop-3bet": (12, 0.2),
    "flop-three-sizes": (30, 0.3),
    "flop-large": (60, 0.35),
}
# The method was tuned on none of these but the last, a hard case: ranges, the flop, and the stack in pots.
UNTUNED = {
    "monotone, 100 bb": ((R2, R1), "Qd 9d 5d", 17.7),
    "paired, 20 bb": ((R2, R1), "Js Jh 4s", 3.3),
    "connected, 40 bb": (("60%", "45%"), "7c 6d 5h", 6.9),
    "ace high, four-bet pot": ((R3, "88+, AJs+, KQs, AQo+, A5s"), "Ah Tc 3c", 1.8),
    "low, three-bet pot, 200 bb": (("9%", R1), "8h 4d 2d", 8.5),
}
PARTS = "speed", "loss", "untuned", "playing-on"


def fixture(name):
    return engine.load_scenario(FIXTURES / "solved" / f"{name}.gecko")


def untuned(name):
    ranges, board, depth = UNTUNED[name]
    sizes = [
        StreetSizes(bets=(bet,), raises=(raises,))
        for bet, raises in (("40%", ("3x",)), ("70%", ()), ("70%", ()))
    ]
    config = TreeConfig(streets=(StreetSizes(), *sizes))
    return build_tree(spot(ranges, board, stack=100 * depth), config, opponents="best")


def quickly(scenario, effort="standard"):
    """The profile, and the seconds that it took on a board not met before."""
    game = build_game(scenario)
    ranges = starting_ranges(game, Job())
    STORE.clear()
    began = time.process_time()
    return solve_quickly(game, ranges, Job(), effort), time.process_time() - began


def command(scenario, *flags):
    """The seconds and peak megabytes of a whole `gecko run`."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "spot.gecko")
        path.write_text(json.dumps(scenario))
        words = [sys.executable, "-m", "gecko_desktop", "run", path, "--threads", "1", *flags]
        _, status, usage = os.wait4(subprocess.Popen(words, cwd=ROOT, stdout=subprocess.DEVNULL).pid, 0)
    assert not status
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def speed(names, baseline):
    with baseline_in(baseline) as checkout:
        solve(checkout, "flop-3bet", purpose="compile")
        for name in names:
            data = json.loads((FIXTURES / "solved" / f"{name}.gecko").read_text("utf-8"))
            idle = min(command(data | {"tree": {}})[0] for _ in range(3))
            seconds, peak = min(command(data, "--quick") for _ in range(3))
            seconds, exact, wanted = seconds - idle, solve(checkout, name)["cpu"], TARGETS[name][0]
            times = f"{seconds:.2f} s against {exact:.1f} s: {exact / seconds:.0f}x"
            report(name, times, f"{wanted}x", exact >= wanted * seconds)
            report("  peak memory", f"{peak:.0f} MB", "400 MB", peak < 400)


def judge(name, scenario, most_lost, with_evs):
    game, (quick, seconds) = build_game(scenario), quickly(scenario)
    lost = loss(quick, game, 0.1 if with_evs else 0.25)
    report(name, f"{seconds:.2f} s, loses {lost:.2f}%", f"{most_lost}%", abs(lost) <= most_lost)
    if with_evs:
        exact, (bulk, seconds) = exact_play(game, 0.1), quickly(scenario, "bulk")
        error = ev_error(bulk, exact)
        report("  a hand's EV is out by", f"{ev_error(quick, exact):.1f}%", "", True)
        report(
            "  in bulk", f"{seconds:.2f} s, {error:.1f}%", "0.15 s, 2.5%", seconds <= 0.15 and error <= 2.5
        )


def playing_on(name, scenario, whole):
    quick, seconds = quickly(scenario)[0], []

    def timed(*arguments):
        began = time.perf_counter()
        after = play_on(*arguments)
        seconds.append(time.perf_counter() - began)
        return after

    if whole:
        open_by = composed_exploitability(quick, timed)
        report(f"{name}: played on, exploitable by", f"{open_by:.2f}%", "0.8%", open_by < 0.8)
    else:
        for end in (node for node in quick.game.nodes.values() if node.beyond):
            timed(quick, end.line, parse_cards("3d")[0], Job())
    report(
        f"{name}: a turn, median and slowest",
        f"{np.median(seconds):.2f} s, {max(seconds):.2f} s",
        "1 s",
        max(seconds) < 1,
    )


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("parts", nargs="*", help=f"of {', '.join(PARTS)}; default: all")
    parser.add_argument("--spots", nargs="+", default=list(TARGETS), choices=TARGETS)
    parser.add_argument("--baseline", type=Path, help="a checkout of 587ddd8; default: a new worktree")
    arguments = parser.parse_args()
    parts, small = arguments.parts or PARTS, list(TARGETS)[:2]
    play_on(quickly(fixture("flop-3bet"))[0], "check/check", 0, Job())  # Loads the kernels.
    for name in arguments.spots if "playing-on" in parts else ():
        playing_on(name, fixture(name), whole=name in small)
    limit_threads(1)
    if "speed" in parts:
        speed(arguments.spots, arguments.baseline)
    for name in arguments.spots if "loss" in parts else ():
        judge(name, fixture(name), TARGETS[name][1], with_evs=name in small)
    for name in UNTUNED if "untuned" in parts else ():
        judge(name, untuned(name), 0.2, with_evs=True)


if __name__ == "__main__":
    main()
