"""Solves games and flops at their endings, fits a stand-in on those, and the models on its means."""

import argparse
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np

from engine.base.arrays import Floats
from engine.base.jobs import CORES, limit_threads
from engine.histories.processes import warm_in_order
from engine.solver.preflop import flop_model, multiway_model
from engine.solver.preflop.flop_fit import training
from engine.solver.preflop.flop_fit.luck import luck_table
from engine.solver.preflop.flop_fit.means import lessons_of, means_of
from engine.solver.preflop.flop_fit.shards import SOLVED, Shard, keep_game, solves_of, unsolved_of
from engine.solver.preflop.flop_fit.stand_in import fit_stand_in
from engine.solver.preflop.multiway_fit import training as multiway_training

GAMES = 150


def rebuild(folder: Path, games: int) -> None:
    def gathered(find: Callable[[Path, int, int], list[Floats]]) -> Iterator[list[Floats]]:
        """For each number of players that the games have."""
        for players in SOLVED:
            if batches := [each for number in range(games) if (each := find(folder, number, players))]:
                yield [np.concatenate(column) for column in zip(*batches, strict=True)]

    limit_threads(1)
    for done, _ in enumerate(warm_in_order(partial(keep_game, folder), iter(range(games)), CORES), 1):
        print(f"{done} of {games} games", end="\r", flush=True)
    limit_threads(CORES)
    shards = [Shard(*columns) for columns in gathered(solves_of)]
    endings = [flop_model.Flops(*columns) for columns in gathered(unsolved_of)]
    heads_up, *multiway = means_of(fit_stand_in(lessons_of(shards)), endings, luck_table(folder))
    flop_model.ship(training.fit(*training.examples_of(heads_up)))
    multiway_model.ship(multiway_training.fit(multiway))
    print(f"wrote both models from {', '.join(f'{len(each.flop):,}' for each in shards)} solves")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=f"Rebuilds the heads-up and multiway flop models. {__doc__}")
    parser.add_argument("folder", type=Path, help="keeps the solves; those already there are not made again")
    parser.add_argument("--games", type=int, default=GAMES)
    options = parser.parse_args()
    if options.games < 4:
        parser.error("--games should be at least 4, or there may be no multiway flop")
    options.folder.mkdir(parents=True, exist_ok=True)
    rebuild(options.folder, options.games)
