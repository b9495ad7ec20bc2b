"""Solves of one game's multiway endings, kept in a file so that a run can be stopped and taken up again."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from engine.base.arrays import Floats, Ints
from engine.cards.combos import CELL_OF
from engine.solver.preflop.flop_fit.endings import Random, noised, random_game, random_rake
from engine.solver.preflop.flop_fit.luck import every_flop
from engine.solver.preflop.flop_fit.shards import kept_columns
from engine.solver.preflop.multiway_fit.solver import Betting, Effort, Stakes, solve, usual_sizes
from engine.solver.preflop.solver import flops_of, solve_preflop
from engine.solver.quick.buckets import Detail

_ROUGHLY = 0.03  # big blinds
_FLATTENED = 0.4  # An ending is drawn by this power of its chance.
_LEAST = 0.002  # as a weight, so that hands outside a range have buckets of their own
_MOST_BEND = 6  # Utilities further than this many times from the chips are left out.
_EFFORT = {  # by the number of players
    3: Effort(Detail(8, 32, 3, 16), iterations=50, deals=1000),
    4: Effort(Detail(6, 32, 2, 16), iterations=50, deals=3000),
    5: Effort(Detail(6, 16, 2, 16), iterations=45, deals=8000),
}


class Shard(NamedTuple):
    """By solve: the fields of `Flops`, the flop's place in `every_flop`, and those of `Solved`."""

    ranges: Floats
    stack_to_pot: Floats
    rake: Floats
    rake_cap: Floats
    wins: Floats
    losses: Floats
    flop: Ints
    share: Floats
    added: Floats


def shard(folder: Path, number: int, players: int, endings: int, flops: int = 1) -> Shard | None:
    """So many endings of game `number`, each on so many flops. None if the game has no such ending."""
    columns = kept_columns(folder / f"{players}-way-{number}.npz", _rows(number, players, endings, flops))
    return Shard(*columns) if columns else None


def _rows(number: int, players: int, endings: int, flops: int) -> Iterator[tuple[object, ...]]:
    random, (boards, chances) = np.random.default_rng([number, players]), every_flop()
    for ranges, stakes in _endings(number, players, endings, random):
        betting = Betting(stakes, usual_sizes(stakes.stacks))
        weights = np.maximum(ranges, _LEAST)[:, CELL_OF]
        for _ in range(flops):
            flop = random.choice(len(boards), p=chances)
            solved = solve(betting, boards[flop], weights, _EFFORT[players], random)
            yield ranges, stakes.stacks.max(), *stakes[1:], flop, *solved


def _endings(number: int, players: int, count: int, random: Random) -> Iterator[tuple[Floats, Stakes]]:
    game = random_game(number, random)
    seats = len(game.stacks)
    if seats < players or (players > 3 and seats > 6):
        return
    if players > 3:  # Such flops are mostly limped, or follow one raise.
        sizes = game.sizes.but(max_entrants=players, max_on_flop=players, open_limps="anyone", four_bets=())
        game = game.but(sizes=sizes)
    solution = solve_preflop(game, _ROUGHLY * (players - 2))
    for nodes, chances, flops in flops_of(solution):
        if flops.ranges.shape[1] != players:
            continue
        weights = (chances + 1e-9) ** _FLATTENED
        for at in random.choice(len(nodes), count, p=weights / weights.sum()):
            table = solution.at_node(int(nodes[at])).flop
            assert table
            stacks = np.array([table.stacks[seat] for seat in table.contenders if table.stacks[seat]])
            stacks = np.minimum(stacks, np.sort(stacks)[-2]) / table.in_play
            swings = np.array([flops.wins[at] - 1, -flops.losses[at]])
            if not ((swings > stacks / _MOST_BEND) & (swings < stacks * _MOST_BEND)).all():
                continue
            ranges = np.array([noised(hands.astype(float), random) for hands in flops.ranges[at]])
            ranges = random.permutation(ranges) if random.random() < 0.12 else ranges
            deeper = min(random.lognormal(0, 1.0 if random.random() < 0.15 else 0.25), 100 / stacks.max())
            rake = random_rake(random) if game.rake else None
            cap = rake.cap * deeper / table.in_play if rake and rake.cap is not None else np.inf
            wins, losses = 1 + swings[0] * deeper, -swings[1] * deeper
            yield ranges, Stakes(stacks * deeper, rake.percent if rake else 0, cap, wins, losses)
