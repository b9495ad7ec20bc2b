"""How far a pool is believed at a decision. The rest of the time its players are taken to play best."""

from collections.abc import Sequence

from engine.opponents.population.files import load_population
from engine.scenario.settings.leanings import GameKind, Read
from engine.scenario.spot import Move
from engine.table.betting import Table

_HALF_BELIEVED = 50  # like decisions


def like_decisions(population: str, game: GameKind, table: Table, past: Sequence[Move]) -> float:
    """How many fitted decisions the pool's play here rests on."""
    return load_population(population).evidence(table, past).decisions * (game != "tournament")


def trust(population: str, game: GameKind, table: Table, past: Sequence[Move], read: Read | None) -> float:
    """For the player to act, from 0 to 1. `past` is every earlier action of the hand."""
    if read:
        return 1.0
    like = like_decisions(population, game, table, past)
    return like / (like + _HALF_BELIEVED)
