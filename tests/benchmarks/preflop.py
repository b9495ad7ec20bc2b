"""Preflop solves: the first answer, the time to the usual gap, and the memory.

The baseline is the same solver when it passes over no rare line.
"""

import os
import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from multiprocessing import get_context
from unittest.mock import patch

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from engine.base.errors import Cancelled
from engine.base.jobs import CORES, Job, limit_threads
from engine.solver.preflop.game import PreflopGame
from engine.solver.preflop.solver import Solver, solve_preflop
from engine.table.settlement import Icm, Rake
from tests.benchmarks.timing import report, report_time, seconds

_GAP, _MEGABYTES = 0.002, 600
_ROUND = 32  # iterations from one measure to the next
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


def game_of(name):
    return PreflopGame(small_blind=0.5, big_blind=1, **_GAMES[name])


def first_answer(game):
    job = Job()
    with suppress(Cancelled):
        solve_preflop(game, _GAP, job=job, on_answer=lambda _: job.cancel())


def plain_iteration(game):
    """Its mean time, with its part of pricing flops and measuring, when every line is walked."""
    solver = Solver(game, None, (), Job())
    solver.measure(least=0)
    solver.iteration = _ROUND
    with patch.multiple("engine.solver.preflop.solver", _HEEDED=0, _MEASURED=0):
        return seconds(solver.advance, 1) / _ROUND


def measure(name):
    """In a process of its own, whose peak memory is then this game's."""
    game = game_of(name)
    limit_threads(1)
    solve_preflop(game_of(next(iter(_GAMES))))
    start = time.perf_counter()
    solution = solve_preflop(game, _GAP)
    taken = time.perf_counter() - start
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2 ** (20 if sys.platform == "darwin" else 10)
    count, budget = solution.iterations, _BUDGETS[len(game.stacks)]
    baseline = ("walking every line", count * plain_iteration(game))
    report_time(f"{name}: {len(solution.tree):,} nodes", taken, budget, baseline)
    report(f"{name}: gap", f"{solution.gap:.4f} bb in {count} iterations", f"{_GAP} bb", solution.settled)
    report(f"{name}: the process's memory", f"{peak:.0f} MB", f"{_MEGABYTES} MB", peak <= _MEGABYTES)
    report_time(f"{name}: first answer", seconds(lambda: first_answer(game), 2), 1, ("the solve", taken))
    limit_threads(CORES)
    shared = seconds(lambda: solve_preflop(game, _GAP), 1)
    report_time(f"{name}: {CORES} threads", shared, budget, ("one thread", taken))


def main():
    for name in _GAMES:
        with ProcessPoolExecutor(1, get_context("spawn")) as process:
            process.submit(measure, name).result()


if __name__ == "__main__":
    main()
