"""Solving to 0.5%, against release 587ddd8 in the same run. Needs Linux and a git checkout.

    python -m tests.benchmarks.solver [SPOT...] [--baseline FOLDER | --alone]

Every solve has a process of its own, with its kernels already compiled. One thread is timed in processor
seconds, which other programs hardly disturb; two threads need the machine to themselves.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.benchmarks.timing import report
from tests.published import FIXTURES

ROOT = Path(__file__).parents[2]
BASELINE = "587ddd8"
TIMES_FASTER = 2
SPOTS = "flop-single-raised", "flop-3bet", "flop-three-sizes"
LARGE, MOST_MEGABYTES = "flop-large", 3277  # Half of 6.4 GB. The baseline takes 6,560.

# Uses only what both versions export. A few hands a side go through the same kernels, to load them.
SOLVE = """
import json, os, resource, sys, time
os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[-int(sys.argv[2]):])
import engine
scenario = engine.load_scenario(sys.argv[1])
few = [p.but(range="TT+, AQ+, 76s") for p in scenario.players]
engine.analyse(scenario.but(players=few), accuracy=500)
if sys.argv[3] == "compile":
    engine.analyse(scenario, accuracy=500)
    sys.exit(print("{}"))
wall, cpu = time.perf_counter(), time.process_time()
analysis = engine.analyse(scenario, accuracy=0.5)
print(json.dumps({
    "wall": time.perf_counter() - wall,
    "cpu": time.process_time() - cpu,
    "peak": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024,
    "ev": analysis.ev["OOP"],
    "pot": scenario.pot,
    "iterations": analysis.play.solution.iterations,
}))
"""


def solve(checkout, spot, threads=1, purpose="time"):
    command = [sys.executable, "-c", SOLVE, FIXTURES / "solved" / f"{spot}.gecko", str(threads), purpose]
    settings = os.environ | {"PYTHONPATH": str(checkout), "OPENBLAS_NUM_THREADS": "1"}
    return json.loads(subprocess.check_output(command, cwd=checkout, env=settings))


def best(checkout, spot):
    """Of three runs for the shortest, whose time the first touch of its memory can move by a fifth."""
    return min(
        (solve(checkout, spot) for _ in range(3 if spot == SPOTS[0] else 1)), key=lambda run: run["cpu"]
    )


@contextmanager
def baseline_in(folder):
    if folder:
        yield folder.resolve()
        return
    with tempfile.TemporaryDirectory() as temporary:
        worktree = Path(temporary, BASELINE)
        subprocess.run(["git", "worktree", "add", "-q", "--detach", worktree, BASELINE], cwd=ROOT, check=True)
        try:
            yield worktree
        finally:
            subprocess.run(["git", "worktree", "remove", "--force", worktree], cwd=ROOT, check=True)


def compare(spot, now, then):
    ratio = then["cpu"] / now["cpu"]
    times = f"{now['cpu']:.2f} s against {then['cpu']:.1f} s: {ratio:.1f}x"
    report(f"{spot}: one thread", times, f"{TIMES_FASTER}x", ratio >= TIMES_FASTER)
    apart = 100 * abs(now["ev"] - then["ev"]) / now["pot"]
    report("  EV", f"{now['ev']:.2f} against {then['ev']:.2f}", "0.3% of the pot", apart <= 0.3)


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("spots", nargs="*", help=f"of {', '.join((*SPOTS, LARGE))}; default: all")
    parser.add_argument("--baseline", type=Path, help=f"a checkout of {BASELINE}; default: a new worktree")
    parser.add_argument(
        "--alone", action="store_true", help="one thread against two instead, the best of three runs"
    )
    arguments = parser.parse_args()
    spots = arguments.spots or [*SPOTS, LARGE]
    solve(ROOT, SPOTS[0], purpose="compile")
    now = {spot: best(ROOT, spot) for spot in spots}
    for spot, one in now.items():
        print(
            f"{spot}: {one['iterations']} iterations, {one['cpu']:.2f} s, {one['peak']:,.0f} MB", flush=True
        )
    if large := now.pop(LARGE, None):
        peak = large["peak"]
        report(f"{LARGE}: peak memory", f"{peak:,.0f} MB", f"{MOST_MEGABYTES:,} MB", peak <= MOST_MEGABYTES)
    if arguments.alone:
        for spot in now:
            pairs = [(solve(ROOT, spot)["wall"], solve(ROOT, spot, threads=2)["wall"]) for _ in range(3)]
            one, two = map(min, zip(*pairs, strict=True))
            report(f"{spot}: two threads", f"{two:.2f} s, {one / two:.2f}x one", "1.7x", one >= 1.7 * two)
    elif now:
        with baseline_in(arguments.baseline) as checkout:
            solve(checkout, SPOTS[0], purpose="compile")
            for spot, one in now.items():
                compare(spot, one, best(checkout, spot))


if __name__ == "__main__":
    main()
