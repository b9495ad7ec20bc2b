"""Solves games and flops at their endings, fits a stand-in on those, and the models on its means."""

import argparse
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from pathlib import Path

import numpy as np

from engine.base.arrays import Floats
from engine.base.jobs import CORES, limit_threads
from engine.histories.processes import warm_in_order
from engine.solver.preflop import flop_model
from engine.solver.preflop.flop_features import Flops
from engine.solver.preflop.flop_fit import training
from engine.solver.preflop.flop_fit.luck import luck_table
from engine.solver.preflop.flop_fit.means import Means, lessons_of, means_of
from engine.solver.preflop.flop_fit.shards import SOLVED, Shard, keep_game, kept, solves_of, unsolved_of
from engine.solver.preflop.flop_fit.stand_in import Lessons, fit_stand_in

GAMES = 210


def _gathered(
    find: Callable[[Path, int, int], list[Floats]], folder: Path, games: int, players: int
) -> list[Floats]:
    batches = [each for number in range(games) if (each := find(folder, number, players))]
    return [np.concatenate(column) for column in zip(*batches, strict=True)]


@cache
def _lessons(folder: Path, games: int, players: int) -> Lessons:
    return lessons_of(Shard(*_gathered(solves_of, folder, games, players)))


def means_for(folder: Path, games: int, priced: Sequence[int]) -> list[Means]:
    """For each of these numbers of players. Solves with fewer teach the stand-in too."""
    groups = [Flops(*_gathered(unsolved_of, folder, games, players)) for players in priced]

    def rows() -> Iterator[tuple[Floats, ...]]:
        lessons = (_lessons(folder, games, players) for players in SOLVED if players <= max(priced))
        stand_in = fit_stand_in(Lessons(*map(np.concatenate, zip(*lessons, strict=True))))
        yield tuple(each.residual for each in means_of(stand_in, groups, luck_table(folder)))

    residuals = kept(folder / f"{priced[0]}-way-means-of-{games}-games.npz", rows())
    return [Means(group, found) for group, [found] in zip(groups, residuals, strict=True)]


def rebuild(folder: Path, games: int) -> None:
    limit_threads(1)
    for done, _ in enumerate(warm_in_order(partial(keep_game, folder), iter(range(games)), CORES), 1):
        print(f"{done} of {games} games", end="\r", flush=True)
    limit_threads(CORES)
    flop_model.ship(training.fit(means_for(folder, games, [2]), training.HEADS_UP), flop_model.HEADS_UP)
    flop_model.ship(training.fit(means_for(folder, games, [3, 4]), training.MULTIWAY), flop_model.MULTIWAY)
    print(f"wrote both models from {games} games")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=f"Rebuilds the heads-up and multiway flop models. {__doc__}")
    parser.add_argument("folder", type=Path, help="keeps the solves; those already there are not made again")
    parser.add_argument("--games", type=int, default=GAMES)
    options = parser.parse_args()
    if options.games < 4:
        parser.error("--games should be at least 4, or there may be no multiway flop")
    options.folder.mkdir(parents=True, exist_ok=True)
    rebuild(options.folder, options.games)
