"""How far a pool is believed at a decision. The rest of the time its players are taken to play best."""

from collections.abc import Sequence
from typing import TypeVar

from engine.base.arrays import Floats
from engine.opponents.pool.habits import have_a_say
from engine.opponents.population.files import load_population
from engine.scenario.settings.gate import DEFAULT_POPULATION
from engine.scenario.settings.leanings import GameKind, Read
from engine.scenario.spot import Move
from engine.table.betting import Table

Count = TypeVar("Count", float, Floats)

_HALF_BELIEVED = 50  # like decisions


def like_decisions(population: str, game: GameKind, table: Table, past: Sequence[Move]) -> float:
    """How many fitted decisions the pool's play here rests on."""
    model = load_population(population)
    if model.experience:
        return model.experience.like(game, table, past)
    # Format 2 does not say which game it saw, so take it for the default's. Format 1 plays as the default.
    default = load_population(DEFAULT_POPULATION)
    share = model.decisions / default.decisions if model.pool else 1
    return share * like_decisions(DEFAULT_POPULATION, game, table, past)


def like_moves(population: str, game: GameKind, moves: Sequence[Move], past: Sequence[Move]) -> list[float]:
    """The same for each move of one decision. A bet is no more familiar than facing one of its size is."""
    like = like_decisions(population, game, moves[0].before, past)
    return [
        min(like, like_decisions(population, game, move.after, [*past, move]))
        if move.aggressive and move.after.actor is not None
        else like
        for move in moves
    ]


def trust(
    population: str,
    game: GameKind,
    table: Table,
    past: Sequence[Move],
    read: Read | None,
    made: Move | None = None,
) -> float:
    """From 0 to 1, for the player to act, or for the move that they `made`, after all that is `past`."""
    if read and (read.leans(table.street) or have_a_say(read.habits, table, past)):
        return 1.0
    like = (
        like_moves(population, game, [made], past)[0]
        if made
        else like_decisions(population, game, table, past)
    )
    return believed(population, like)


def believed(population: str, like: Count) -> Count:
    return load_population(population).believed * like / (like + _HALF_BELIEVED)


def blended(pool: Floats, best: Floats, trust: float) -> Floats:
    return trust * pool + (1 - trust) * best
