"""Preflop solves on one thread: the first answer, the time to the usual gap, and the memory."""

import os
import time
import tracemalloc

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from engine.solver.preflop.game import PreflopGame
from engine.solver.preflop.solver import solve_preflop
from engine.table.settlement import Icm, Rake
from tests.benchmarks.timing import report, report_time

_GAP, _MEGABYTES = 0.002, 600
_BUDGETS = {3: 0.5, 6: 3, 9: 20}
_RAKE, _PRIZES = Rake(percent=5, cap=4), Icm(payouts=(300, 200, 140, 100, 80, 60, 50, 40, 30))
_GAMES = {
    "3 players, 25 bb": {"stacks": (25,) * 3},
    "6 players, 100 bb, raked": {"stacks": (100,) * 6, "rake": _RAKE},
    "9 players, 20 bb, antes": {"stacks": (20.125,) * 9, "ante": 0.125},
    "9 players, 40 bb, antes": {"stacks": (40.125,) * 9, "ante": 0.125},
    "9 players, 100 bb, raked": {"stacks": (100,) * 9, "rake": _RAKE},
    "9 players, final table": {
        "stacks": (30, 55, 12, 80, 42, 25, 18, 100, 66),
        "big_blind_ante": 1,
        "icm": _PRIZES,
    },
}


def measure(name, game):
    times, start = [], time.perf_counter()
    solution = solve_preflop(game, _GAP, on_answer=lambda _: times.append(time.perf_counter() - start))
    taken = time.perf_counter() - start
    report_time(f"{name}: first answer", times[0], 1)
    report_time(f"{name}: {len(solution.tree):,} nodes", taken, _BUDGETS[len(game.stacks)])
    report(
        f"{name}: gap",
        f"{solution.gap:.4f} bb in {solution.iterations} iterations",
        f"{_GAP} bb",
        solution.settled,
    )
    return solution


def main():
    games = {name: PreflopGame(small_blind=0.5, big_blind=1, **terms) for name, terms in _GAMES.items()}
    solve_preflop(next(iter(games.values())))
    largest = max((measure(*named) for named in games.items()), key=lambda solution: len(solution.tree)).game
    tracemalloc.start()
    solve_preflop(largest, accuracy=1)
    peak = tracemalloc.get_traced_memory()[1] / 2**20
    report("the largest tree: memory", f"{peak:.0f} MB", f"{_MEGABYTES} MB", peak <= _MEGABYTES)


if __name__ == "__main__":
    main()
