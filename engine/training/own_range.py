"""The range of the player to act at a graded decision, and how each hand of it should play."""

import numpy as np

from engine.base.arrays import Floats
from engine.cards.combos import COMBOS
from engine.opponents.pool.betting import SIZES
from engine.opponents.pool.network import chances_by_kind, offsets_of, read_hands, starting_hands
from engine.opponents.population.files import PROFESSIONALS, load_pool
from engine.opponents.population.model import KIND_OF, RAISE
from engine.review.grading import Graded, Moment
from engine.training.question import Grid


def own_grid(graded: Graded) -> Grid:
    moment = graded.moment
    if chart := graded.chart:
        return Grid.of("Your whole range, by the chart", np.ones(COMBOS), [1 - chart.hands, chart.hands])
    held = moment.reading.range_of(moment.seat, moment.turn)
    return Grid.of("Your whole range, as strong players play it", held, _strong_plays(moment))


def _strong_plays(moment: Moment) -> Floats:
    """[move, combo], among the moves on offer. Each size of theirs counts as the nearest of those."""
    pool, table = load_pool(PROFESSIONALS), moment.table
    hands = read_hands(pool, moment.board) if moment.board else starting_hands(pool)
    chances = chances_by_kind(pool, moment.state, hands, offsets_of())[:, hands.kind_of]
    plays, sizes = np.zeros((len(moment.moves), COMBOS)), dict[int, float]()
    for at, move in enumerate(moment.moves):
        if move.aggressive:
            sizes[at] = (move.to - table.level) / (table.in_play + table.to_call)
        else:
            plays[at] = chances[KIND_OF[move.do]]
    if sizes:
        gaps = np.abs(np.log(SIZES[:, None] / list(sizes.values())))
        np.add.at(plays, np.array(list(sizes))[gaps.argmin(axis=1)], chances[RAISE:])
    return np.asarray(plays / plays.sum(axis=0).clip(1e-12))
