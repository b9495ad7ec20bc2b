"""Solves and endings in batches, each kept in a file so that a run can be stopped and taken up again."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from engine.base.arrays import Floats
from engine.base.jobs import limit_threads
from engine.solver.preflop.flop_features import Flops
from engine.solver.preflop.flop_fit.endings import Random, SolvedGame, crowded_endings, endings_of
from engine.solver.preflop.flop_fit.luck import every_flop
from engine.solver.preflop.flop_fit.solves import Crowded, Ending, solve_crowded, solve_flop
from engine.solver.preflop.multiway_fit.solver import Betting, usual_sizes

# From each game, by the number of players:
SOLVED = {2: 48, 3: 10, 4: 1}
UNSOLVED = {2: 150, 3: 75, 4: 15}

Row = tuple[object, ...]
_game = lru_cache(maxsize=1)(SolvedGame)


class Shard(NamedTuple):
    """By solve: the fields of `Flops`, the flop's place in `every_flop`, and the fields of `Solved`."""

    ranges: Floats
    stack_to_pot: Floats
    rake: Floats
    rake_cap: Floats
    wins: Floats
    losses: Floats
    flop: Floats
    residual: Floats
    equity: Floats
    met: Floats

    @property
    def endings(self) -> Flops:
        return Flops(*self[:6])


def kept(path: Path, rows: Iterable[Row]) -> list[Floats]:
    """Their columns. `rows` are asked for only if the file is not there."""
    if not path.exists():
        partial = path.with_suffix(".partial.npz")
        np.savez(partial, *(np.array(column, np.float32) for column in zip(*rows, strict=True)))
        partial.replace(path)
    with np.load(path) as stored:
        return list(stored.values())


def solves_of(folder: Path, number: int, players: int) -> list[Floats]:
    """The columns of a `Shard`: endings of one game, on one flop each. There may be none."""

    def rows() -> Iterator[Row]:
        random, chances = np.random.default_rng([number, players]), every_flop()[1]
        for ending in drawn(number, players, SOLVED[players], random):
            yield from solved_rows(ending, [random.choice(len(chances), p=chances)], random)

    return kept(folder / f"{players}-way-solves-{number}.npz", rows())


def unsolved_of(folder: Path, number: int, players: int) -> list[Floats]:
    """The columns of `Flops`, for more endings of that game."""

    def rows() -> Iterator[Row]:
        yield from map(
            _fields, drawn(number, players, UNSOLVED[players], np.random.default_rng([players, number, 1]))
        )

    return kept(folder / f"{players}-way-endings-{number}.npz", rows())


def keep_game(folder: Path, number: int) -> None:
    limit_threads(1)
    for players in SOLVED:
        solves_of(folder, number, players)
        unsolved_of(folder, number, players)


def drawn(number: int, players: int, count: int, random: Random) -> Iterator[Ending | Crowded]:
    game = _game(number)
    return endings_of(game, count, random) if players == 2 else crowded_endings(game, players, count, random)


def solved_rows(ending: Ending | Crowded, flops: Iterable[int], random: Random) -> Iterator[Row]:
    boards = every_flop()[0]
    if isinstance(ending, Ending):
        return ((*_fields(ending), flop, *solve_flop(ending, boards[flop], random)) for flop in flops)
    ranges, stakes = ending
    betting = Betting(stakes, usual_sizes(stakes.stacks))
    return ((*_fields(ending), flop, *solve_crowded(betting, ranges, boards[flop], random)) for flop in flops)


def _fields(ending: Ending | Crowded) -> Row:
    if isinstance(ending, Ending):
        return tuple(map(np.squeeze, ending.inputs()))
    ranges, stakes = ending
    return ranges, stakes.stacks.max(), *stakes[1:]
