"""Which solves the multiway model is fitted on and checked against."""

from collections.abc import Iterable
from pathlib import Path

from engine.solver.preflop.flop_fit.luck import luck_table
from engine.solver.preflop.multiway_fit.shards import shard
from engine.solver.preflop.multiway_fit.training import Examples, examples_of, fit, held_out_error
from engine.solver.preflop.multiway_model import WEIGHTS, ship

_ENDINGS = {3: 55, 4: 12}  # from each game, by the number of players
_HELD_OUT, _FLOPS = range(1000, 1020), 20  # games with one ending each, and its flops


def rebuild_multiway(folder: Path, games: int) -> str:
    """Returns a report. Four-way solves are slow, so they come from half of the games."""
    made = [
        examples(folder, range(games // (players - 2)), players, count) for players, count in _ENDINGS.items()
    ]
    groups = [each for each in made if each]
    found = fit(groups)
    ship(found.model)
    held_out = examples(folder, _HELD_OUT, 3, 1, _FLOPS)
    assert held_out
    error = held_out_error(found, found.model.priced(held_out.features), held_out, _FLOPS)
    solves = sum(len(each.rake) for each in groups)
    return f"wrote {WEIGHTS} from {solves:,} solves; it misses by {error:.1%} of the pot at held-out endings"


def examples(
    folder: Path, games: Iterable[int], players: int, endings: int, flops: int = 1
) -> Examples | None:
    shards = [each for number in games if (each := shard(folder, number, players, endings, flops))]
    return examples_of(shards, luck_table(folder)) if shards else None
