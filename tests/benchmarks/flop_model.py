"""The flop models against solves that they were not fitted on: `python -m tests.benchmarks.flop_model`.

It may be given a folder that keeps the solves, and then a number of flops for each ending.
"""

import sys
import tempfile
from functools import cache
from pathlib import Path
from unittest.mock import patch

import numpy as np

from engine.base.arrays import ratio
from engine.base.jobs import Job
from engine.cards.combos import CELL_OF, unblocked
from engine.solver.deciding import Request, range_play
from engine.solver.exact.solve import carry_on
from engine.solver.exact.strategies import AverageStrategies
from engine.solver.preflop.flop_features import Flops, features_of
from engine.solver.preflop.flop_fit.endings import crowded_at, ending_at
from engine.solver.preflop.flop_fit.luck import IN_CELL, combos_left, every_flop, luck_table, mean_over_flops
from engine.solver.preflop.flop_fit.shards import Shard, kept, solved_rows
from engine.solver.preflop.flop_fit.solves import values_of
from engine.solver.preflop.flop_model import flop_residuals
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
    "cash, CO v BB": (CASH, "CO raise 2.5, BB call"),
    "cash, three-bet from the small blind": (CASH, "CO raise 2.5, SB raise 11, CO call"),
    "cash, four-bet on the button": (CASH, "BTN raise 2.5, SB raise 11, BTN raise 24, SB call"),
    "30 bb, CO v BTN": (ANTES, "CO raise 2, BTN call, SB fold, BB fold"),
    "30 bb, SB v BB": (ANTES, "SB raise 3, BB call"),
    "bubble, BTN v BB": (BUBBLE, "BTN raise 2, BB call"),
    "cash, three-way": (CASH, "CO raise 2.5, BTN call, BB call"),
    "30 bb, three-way": (ANTES, "BTN raise 2, SB call, BB call"),
    "30 bb, three-way, squeezed": (ANTES, "CO raise 2, BTN call, BB raise 7, CO call, BTN call"),
    "bubble, three-way": (BUBBLE, "CO raise 2, BTN call, BB call"),
}
SMALL = ("cash, four-bet on the button",)


@cache
def solution_of(game):
    return solve_preflop(game.but(lines=tuple(line for each, line in ENDINGS.values() if each is game)), 0.01)


def ending_of(name):
    game, line = ENDINGS[name]
    solution = solution_of(game)
    node = solution.at(line).node
    [(nodes, _, flops)] = [batch for batch in flops_of(solution) if node in batch.nodes]
    at = nodes.tolist().index(node)
    flops = flops.only(at)
    if len(flops.ranges) > 2:
        return crowded_at(solution, node, flops)
    return ending_at(solution, node, flops.ranges.astype(float))


def spread_flops(count):
    """Evenly spaced by chance among all flops in order of rank, so that each stands for as many."""
    return np.searchsorted(every_flop()[1].cumsum(), (np.arange(count) + 0.5) / count)


def solves_at(name):
    ending = ending_of(name)
    yield from solved_rows(ending, spread_flops(FLOPS // (len(ending.ranges) - 1)), np.random.default_rng(0))


def exact_less_quick(name):
    """The exact solve has only the hands of the ranges, which keeps it small."""
    ending, solvers = ending_of(name), []
    weights = np.where(ending.ranges < 0.05, 0, ending.ranges)[:, CELL_OF]

    def solve(leaves, fixed):
        solvers.append(solver := started_solver(leaves, fixed, Job()))
        return StrategyProfile(leaves, AverageStrategies(solver), carry_on(solver, 0.2, Job()))

    for row in solved_rows(ending, spread_flops(EXACT_FLOPS), np.random.default_rng(0)):
        quick = Shard(*row)
        cards = every_flop()[0][quick.flop]
        ranges = StartingRanges.of(list(weights * unblocked(cards)))
        range_play(ending.game(cards), ranges, Request(Job(), solve=solve))
        exact = values_of(ending, solvers.pop())
        yield quick._replace(residual=exact.residual - quick.residual, met=exact.met)


def inputs_of(shard):
    return Flops(*(field[:1] for field in shard.endings))


def equity_and_shares(flops):
    """[player, hand] each."""
    return (features := features_of(flops)).share[0], features.held[0]


def mean_residuals(shard, luck, part=slice(None)):
    """[player, hand] over one ending's flops, less their luck."""
    equities, shard = equity_and_shares(inputs_of(shard))[0], Shard(*(field[part] for field in shard))
    flops, found = shard.flop.astype(int), []
    for player, usual in enumerate(equities):
        met = shard.met[:, player]
        mass, counts = met @ IN_CELL, (met > 0) @ IN_CELL
        residual, equity = (ratio((met * each[:, player]) @ IN_CELL, mass, 0) for each in shard[-3:-1])
        measures = ratio(IN_CELL.T @ (luck[flops] * (met > 0)[..., None]), counts[..., None], 0)
        met = ratio(mass, counts, 0)
        if len(equities) == 2:  # Only then is the mean equity known closely enough.
            lucky = (equity - usual) * met / met.mean()
            measures = np.dstack([measures, lucky, lucky * (usual - 0.5)])
        often = combos_left()[flops] * (counts > 0)
        found.append(mean_over_flops(residual[:, None], met[:, None], often, measures)[0])
    return np.array(found)


def error(flops, misses):
    """The root mean square over all the ranges, in percent of the pot."""
    return 100 * np.sqrt((misses**2 * equity_and_shares(flops)[1]).sum() / len(misses))


def against_solves(folder, luck):
    for name in ENDINGS:
        shard = Shard(*kept(folder / f"{name}.npz", solves_at(name)))
        mean, odd, even = (mean_residuals(shard, luck, part) for part in np.s_[:, 1::2, ::2])
        flops = inputs_of(shard)
        model = flop_residuals(flops)[0]
        missed, noise = error(flops, model - mean), error(flops, (odd - even) / 2)
        figures = f"{missed:.2f}% (noise {noise:.2f}, equity {error(flops, mean):.1f})"
        report(f"{name}: against {len(shard.flop)} flops", figures, "1.2%", missed <= 1.2)
        if name in SMALL:
            gaps = Shard(*kept(folder / f"{name}, exact.npz", exact_less_quick(name)))
            gap = ratio((gaps.residual * gaps.met).sum(axis=0) @ IN_CELL, gaps.met.sum(axis=0) @ IN_CELL, 0)
            missed = error(flops, model - mean - gap)
            report(f"{name}: against the exact solver", f"{missed:.2f}%", "2%", missed <= 2)
    many = Flops(*(field[:1].repeat(1000, axis=0) for field in shard.endings))
    report_time("pricing 1,000 three-way endings", seconds(lambda: flop_residuals(many)), 0.03)
    many = many._replace(ranges=many.ranges[:, :2], wins=many.wins[:, :2], losses=many.losses[:, :2])
    report_time("pricing 1,000 heads-up endings", seconds(lambda: flop_residuals(many)), 0.03)


def gap_when_priced_again(folder, luck):
    solution = solve_preflop(HEADS_UP)
    [(nodes, chances, flops)] = flops_of(solution)
    shards = []
    for node, chance, ranges in zip(nodes, chances, flops.ranges, strict=True):
        ending, count = (
            ending_at(solution, int(node), ranges.astype(float)),
            FLOPS // (1 if chance > 0.01 else 2),
        )
        rows = solved_rows(ending, spread_flops(count), np.random.default_rng(0))
        shards.append(Shard(*kept(folder / f"heads-up {node}.npz", rows)))

    def gap(part):
        fresh = np.array([mean_residuals(shard, luck, part) for shard in shards])
        solver = Solver(HEADS_UP, solution.strategy, (), Job())
        with patch("engine.solver.preflop.flops.flop_residuals", return_value=fresh):
            solver.measure(least=0)
        return solver.state.gain.max()

    whole, odd, even = map(gap, np.s_[:, 1::2, ::2])
    figures = f"{whole:.4f} bb ({(odd + even) / 2:.4f} on half the flops)"
    report(f"heads-up at 25 bb: its {len(nodes)} flops solved afresh", figures, "0.02 bb", whole <= 0.02)


def main():
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(sys.argv[1] if sys.argv[1:] else scratch)
        luck = luck_table(folder)
        against_solves(folder, luck)
        gap_when_priced_again(folder, luck)


if __name__ == "__main__":
    main()
