"""Solve's browser from a cold start, simpler ways against exact solves, and whole hands in Train.

`python -m tests.benchmarks.browser [start] [simpler] [hands] [--hands N]`
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time

import numpy as np

from engine.base.jobs import Job
from engine.scenario.game import build_game
from engine.solver.browsing import Solve
from engine.solver.preflop.onward import flop_scenario
from engine.solver.preflop.plan import usual_plans
from engine.solver.preflop.solved import solution_of
from engine.solver.simplifying import simpler_ways
from engine.solver.variants import Solved, solve_soon
from engine.text.drills.whole_hands import WholeHands
from engine.text.solves import way_title
from engine.training.preflop import PreflopDealer
from engine.training.question import Deal, draw
from tests.benchmarks.timing import report, report_time, seconds
from tests.solver.judging import exact_play

_TO_THE_TURN = """
import os
from PySide6.QtWidgets import QApplication
application = QApplication([])
from tests.jobs import newcomer, pictures, steps
with pictures.fresh_window((1366, 768), "light") as window:
    job = steps.walk_a_hand(newcomer.Newcomer(window))
    next(job), next(job)
    os._exit(0)
"""
_GAME = usual_plans()["Tournament, 40 bb"].game


def _flop(board, detail="Standard"):
    return flop_scenario(_GAME, solution_of(_GAME, Job()).at("CO raise 2, BB call"), board, detail)


def start(_):
    def walk():
        environment = os.environ | {"QT_QPA_PLATFORM": "offscreen"}
        subprocess.run([sys.executable, "-c", _TO_THE_TURN], check=True, env=environment, capture_output=True)

    scenario = _flop("Qh 7h 2c")
    baseline = "the flop's quick solve", seconds(lambda: solve_soon(scenario, Job()), 2)
    report_time(baseline[0], baseline[1], 1)
    report_time("from launch to the turn of CO against BB at 40 bb", seconds(walk, 2), 30, baseline)


def simpler(_):
    def ev(game):
        held = Solve(exact_play(game, 0.1)).at().players[1]
        return held.mean(held.ev)

    for board in ("9h 8h 4c", "Ks Kd 5s"):
        solved = Solved.of(solve_soon(_flop(board, "Simple"), Job()))
        free = ev(solved.after.game)
        for way in (each for each in simpler_ways(solved, "check", (), Job()) if each.rules):
            stated, exact = (
                100 * loss / way.pot_worth for loss in (way.loss, free - ev(build_game(way.scenario)))
            )
            error = 100 * way.error / way.pot_worth
            measured = f"stated {stated:.2f}%, exact {exact:.2f}%"
            report(
                f"{board}: {way_title(way)}",
                measured,
                f"within {error:.1f}",
                abs(stated - exact) <= error + 0.1,
            )


def hands(arguments):
    """A hand's loss is each action's gap to the best one's EV, with nothing forgiven."""
    drill = WholeHands(PreflopDealer(solution_of(_GAME, Job()), line=""))
    random, waits, lost, pots = np.random.default_rng(0), [], np.zeros((arguments.hands, 3)), np.zeros(3)
    for number in range(arguments.hands):
        deal = drill.deal(random, Job())
        while isinstance(deal, Deal):
            question, began = deal.question, time.perf_counter()
            choices, part = (
                question.choices,
                2 if "Review" in question.basis else int(bool(question.scene.board)),
            )
            best = max(each.ev for each in choices)
            at = draw(random, np.array([each.frequency or 1e-9 * (each.ev == best) for each in choices]))
            lost[number, part] += best - choices[at].ev
            pots[part] += question.scene.in_play
            deal = deal.then(at, Job())
            waits += [time.perf_counter() - began] * (choices[at].do != "fold")
    for part, name in enumerate(("before the flop", "heads-up after it", "elsewhere, by Review")):
        each = f"{lost[:, part].mean():.4f} ± {lost[:, part].std() / len(lost) ** 0.5:.4f} bb a hand"
        share = lost[:, part].sum() / (pots[part] or 1)
        report(f"following the solution {name}", f"{each}, {share:.2%} of the pot", "0.5%", share <= 0.005)
    for name, share in (("median", 0.5), ("99 in 100", 0.99)):
        report_time(f"the opponents' answer: {name}", np.quantile(waits, share), 1)


def main():
    parts = {part.__name__: part for part in (start, simpler, hands)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=", ".join(parts))
    parser.add_argument("--hands", type=int, default=2000)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["GECKO_HOME"] = folder
        for name in arguments.parts or parts:
            parts[name](arguments)


if __name__ == "__main__":
    main()
