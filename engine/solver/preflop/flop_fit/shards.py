"""Solves in batches, each kept in a file so that a run can be stopped and taken up again."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.base.arrays import Floats
from engine.solver.preflop.flop_fit.endings import endings_of, random_game
from engine.solver.preflop.flop_fit.luck import every_flop
from engine.solver.preflop.flop_fit.solves import Ending, Solved, solve_flop

_ENDINGS = 60  # from each game

Row = tuple[Ending, int, Solved]  # with the flop's place in `every_flop`


class Shard(NamedTuple):
    """By solve: the fields of `Flops`, the flop, and those of `Solved`."""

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


def kept_columns(path: Path, rows: Iterable[tuple[object, ...]]) -> list[NDArray[Any]]:
    """`rows` are asked for only if the file is not there."""
    if not path.exists():
        partial = path.with_suffix(".partial.npz")
        np.savez(partial, *(np.array(column, np.float32) for column in zip(*rows, strict=True)))
        partial.replace(path)
    with np.load(path) as stored:
        return list(stored.values())


def kept(path: Path, rows: Iterator[Row]) -> Shard:
    fields = ((*map(np.squeeze, ending.inputs()), flop, *solved) for ending, flop, solved in rows)
    return Shard(*kept_columns(path, fields))


def shard(folder: Path, number: int) -> Shard:
    """Endings of one game, on one flop each."""
    return kept(folder / f"{number}.npz", _rows(number))


def _rows(number: int) -> Iterator[Row]:
    random, (flops, chances) = np.random.default_rng(number), every_flop()
    for ending in endings_of(random_game(number, random), _ENDINGS, random):
        flop = random.choice(len(flops), p=chances)
        yield ending, flop, solve_flop(ending, flops[flop], random)
