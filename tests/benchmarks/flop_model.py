"""The flop model against solves that it was not fitted on: `python -m tests.benchmarks.flop_model`.

It may be given a folder that keeps the solves, and then a number of flops for each ending.
"""

import sys
import tempfile
from functools import cache
from pathlib import Path
from unittest.mock import patch

import numpy as np

from engine.base.jobs import Job
from engine.cards.combos import CELL_OF, unblocked
from engine.solver.deciding import Request, range_play
from engine.solver.exact.solve import carry_on
from engine.solver.exact.strategies import AverageStrategies
from engine.solver.preflop.flop_fit.endings import ending_at
from engine.solver.preflop.flop_fit.luck import Luck, every_flop
from engine.solver.preflop.flop_fit.shards import kept
from engine.solver.preflop.flop_fit.solves import solve_flop, values_of
from engine.solver.preflop.flop_fit.training import examples_of
from engine.solver.preflop.flop_model import Flops, features_of
from engine.solver.preflop.flop_values import heads_up_residuals
from engine.solver.preflop.game import PreflopGame
from engine.solver.preflop.solver import Solver, flops_of, solve_preflop
from engine.solver.starting import started_solver
from engine.table.settlement import Icm, Rake
from engine.tree.profile import StrategyProfile
from engine.tree.reach import StartingRanges
from tests.benchmarks.timing import report, report_time, seconds

FLOPS, EXACT_FLOPS = int(sys.argv[2]) if sys.argv[2:] else 300, 5


def table(*stacks, **more):
    return PreflopGame(stacks=stacks, small_blind=0.5, big_blind=1, **more)


CASH = table(*[100] * 6, rake=Rake(percent=5, cap=4))
ANTES = table(*[30] * 4, ante=0.125)
BUBBLE = table(45, 60, 12, 30, ante=0.125, icm=Icm(payouts=(50, 30, 20)))
HEADS_UP = table(25, 25)
ENDINGS = {
    "cash, BTN v BB": (CASH, "BTN raise 2.5, BB call"),
    "cash, three-bet pot": (CASH, "CO raise 2.5, BTN raise 7.5, CO call"),
    "cash, four-bet pot": (CASH, "BTN raise 2.5, SB raise 11, BTN raise 24, SB call"),
    "30 bb, limped": (ANTES, "SB call, BB call"),
    "30 bb, three-bet pot": (ANTES, "CO raise 2, BTN raise 5, CO call"),
    "bubble, leader v BB": (BUBBLE, "BTN raise 2, BB call"),
}
SMALL = "cash, four-bet pot", "30 bb, three-bet pot"


@cache
def solution_of(game):
    return solve_preflop(game.but(lines=tuple(line for each, line in ENDINGS.values() if each is game)), 0.01)


def ending_of(name):
    game, line = ENDINGS[name]
    solution = solution_of(game)
    point = solution.at(line)
    return ending_at(solution, point.node, np.array(list(point.ranges.values())))


def spread_flops(count):
    """Evenly spaced by chance among all flops in order of rank, so that each stands for as many."""
    return np.searchsorted(every_flop()[1].cumsum(), (np.arange(count) + 0.5) / count)


def solves(ending, count):
    random = np.random.default_rng(0)
    for flop in spread_flops(count):
        yield ending, flop, solve_flop(ending, every_flop()[0][flop], random)


def solves_at(name):
    yield from solves(ending_of(name), FLOPS)


def exact_less_quick(name):
    """Both on the hands of the ranges alone, which keeps the exact solve small."""
    ending = ending_of(name)
    weights = np.where(ending.ranges < 0.05, 0, ending.ranges)[:, CELL_OF]

    def solve(leaves, fixed):
        solver = started_solver(leaves, fixed, Job())
        return StrategyProfile(leaves, AverageStrategies(solver), carry_on(solver, 0.2, Job()))

    for _, flop, quick in solves(ending, EXACT_FLOPS):
        cards = every_flop()[0][flop]
        ranges = StartingRanges.of(list(weights * unblocked(cards)))
        exact = values_of(ending, range_play(ending.game(cards), ranges, Request(Job(), solve=solve)))
        yield ending, flop, exact._replace(residual=exact.residual - quick.residual)


def mean_residuals(shard, luck):
    """[3, player, hand] over all of one ending's flops, the odd ones and the even ones, less their luck."""
    _, (residual, weight, luck, _) = examples_of(shard, luck)
    for player in range(2):
        measures, weights = luck[:, player].swapaxes(1, 2), weight[:, player]
        centred = measures - np.einsum("fh,fhm->hm", weights, measures) / weights.sum(axis=0)[:, None]
        rows = centred.reshape(-1, luck.shape[2])
        weighted = rows.T * weights.ravel()
        # Half the measures are alike for every hand, so a few flops cannot pin them down without a ridge.
        squares = weighted @ rows
        squares += np.diag(squares.diagonal()) * 3 / len(weights)
        slopes = np.linalg.solve(squares, weighted @ residual[:, player].ravel())
        residual[:, player] -= measures @ slopes
    return np.array([_mean(residual[part], weight[part]) for part in np.s_[:, 1::2, ::2]])


def _mean(figures, weights):
    return (figures * weights).sum(axis=0) / (weights.sum(axis=0) + 1e-12)


def inputs_of(shard):
    return Flops(*(field[:1] for field in shard[:6]))


def error(flops, misses):
    """The root mean square over both ranges, in percent of the pot."""
    return 100 * np.sqrt((misses**2 * features_of(flops).shares[0]).sum() / 2)


def against_solves(folder, luck):
    for name in ENDINGS:
        shard = kept(folder / f"{name}.npz", solves_at(name))
        flops, (mean, odd, even) = inputs_of(shard), mean_residuals(shard, luck)
        model = heads_up_residuals(flops)[0]
        missed, noise = error(flops, model - mean), error(flops, (odd - even) / 2)
        figures = f"{missed:.2f}% (noise {noise:.2f}, equity {error(flops, mean):.1f})"
        report(f"{name}: against {len(shard.flop)} flops", figures, "1.2%", missed <= 1.2)
        if name in SMALL:
            gaps = examples_of(kept(folder / f"{name}, exact.npz", exact_less_quick(name)), luck)[1]
            missed = error(flops, model - mean - _mean(gaps.residual, gaps.weight))
            report(f"{name}: against the exact solver", f"{missed:.2f}%", "2%", missed <= 2)
    many = Flops(*(field[:1].repeat(1000, axis=0) for field in shard[:6]))
    report_time("pricing 1,000 endings", seconds(lambda: heads_up_residuals(many)), 0.03)


def gap_when_priced_again(folder, luck):
    solution = solve_preflop(HEADS_UP)
    [(nodes, chances, flops)] = flops_of(solution)
    fresh = []
    for node, chance, ranges in zip(nodes, chances, flops.ranges, strict=True):
        ending = ending_at(solution, int(node), ranges.astype(float))
        shard = kept(folder / f"heads-up {node}.npz", solves(ending, FLOPS // (1 if chance > 0.01 else 2)))
        fresh.append(mean_residuals(shard, luck)[0])
    solver = Solver(HEADS_UP, solution.strategy, (), Job())
    with patch("engine.solver.preflop.flops.heads_up_residuals", return_value=np.array(fresh)):
        solver.measure(least=0)
    gap = solver.state.gain.max()
    figures = f"{gap:.4f} bb ({solution.gap:.4f} in the model)"
    report(f"heads-up at 25 bb: its {len(nodes)} flops solved afresh", figures, "0.02 bb", gap <= 0.02)


def main():
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(sys.argv[1] if sys.argv[1:] else scratch)
        luck = Luck(folder)
        against_solves(folder, luck)
        gap_when_priced_again(folder, luck)


if __name__ == "__main__":
    main()
