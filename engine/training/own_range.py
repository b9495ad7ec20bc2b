"""How strong players play each hand at a decision."""

import numpy as np

from engine.base.arrays import Floats
from engine.cards.combos import COMBOS
from engine.opponents.pool.betting import SIZES
from engine.opponents.pool.network import chances_by_kind, offsets_of, read_hands, starting_hands
from engine.opponents.population.files import PROFESSIONALS, load_pool
from engine.opponents.population.model import KIND_OF, RAISE
from engine.review.decisions import PlayedSpot


def strong_plays(spot: PlayedSpot) -> Floats:
    """[move, combo], among the moves on offer. Each size of theirs counts as the nearest of those."""
    pool = load_pool(PROFESSIONALS)
    hands = read_hands(pool, spot.board) if spot.board else starting_hands(pool)
    chances = chances_by_kind(pool, spot.state, hands, offsets_of())[:, hands.kind_of]
    plays, sizes = np.zeros((len(spot.moves), COMBOS)), dict[int, float]()
    for at, move in enumerate(spot.moves):
        if move.aggressive:
            sizes[at] = move.pot_share
        else:
            plays[at] = chances[KIND_OF[move.do]]
    if sizes:
        gaps = np.abs(np.log(SIZES[:, None] / list(sizes.values())))
        np.add.at(plays, np.array(list(sizes))[gaps.argmin(axis=1)], chances[RAISE:])
    return np.asarray(plays / plays.sum(axis=0).clip(1e-12))
