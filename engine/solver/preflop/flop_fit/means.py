"""The stand-in's two passes over every flop: to learn from the solves, and to find each ending's mean."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from engine.base.arrays import Floats
from engine.base.jobs import spread
from engine.cards.combos import unblocked
from engine.solver.preflop.finishes import DEALT, HANDS
from engine.solver.preflop.flop_features import Flops
from engine.solver.preflop.flop_fit.luck import combos_left, every_flop, mean_over_flops
from engine.solver.preflop.flop_fit.shards import Shard
from engine.solver.preflop.flop_fit.sight import Board, Sight
from engine.solver.preflop.flop_fit.solves import one_of_each
from engine.solver.preflop.flop_fit.stand_in import Lessons, StandIn

PARTS = 65  # Each ending sees one of so many parts of all the flops.
_AT_ONCE = 16  # endings, whose figures stay in the processor's cache
_OUTSIDE = 0.35  # Hands outside a range count too, since the solver must know whether to bring them in.


class Means(NamedTuple):
    endings: Flops
    residual: Floats  # [ending, player, hand]


def matters(ranges: Floats) -> Floats:
    """[..., hand]: how much each hand's value counts in a fit. They sum to 1."""
    held, dealt = ranges * DEALT, np.sqrt(DEALT)
    return np.asarray(
        (1 - _OUTSIDE) * held / held.sum(axis=-1, keepdims=True) + _OUTSIDE * dealt / dealt.sum()
    )


def lessons_of(shard: Shard) -> Lessons:
    rows = chain(
        *spread(lambda flop: list(_lessons(shard, flop)), np.unique(shard.flop).astype(int).tolist())
    )
    return Lessons(*(np.array(column, np.float32) for column in zip(*rows, strict=True)))


def _lessons(shard: Shard, flop: int) -> Iterator[tuple[Floats, ...]]:
    random, board = np.random.default_rng(flop), Board(every_flop()[0][flop])
    for at in np.flatnonzero(shard.flop == flop):
        ending, solved = shard.endings.only([int(at)]), shard.met[at] > 0
        combos = np.array([one_of_each(each, random) for each in solved])
        seen = Sight(board, combos.ravel()).of(ending)
        for player, own in enumerate(combos):
            rows = 0, player, slice(player * HANDS, (player + 1) * HANDS)
            added = (shard.residual[at, player, own] + seen.raked[rows]) / seen.swing[0, player]
            weight = matters(ending.ranges[0, player]) * solved[player, own]
            yield seen.setting[0, player], seen.hands[rows].copy(), added, weight / weight.sum()


def means_of(stand_in: StandIn, groups: Sequence[Flops], luck: Floats, parts: int = PARTS) -> list[Means]:
    """Each group has one number of players. Neighbours see different parts, so the luck left cancels."""
    flops, chances = every_flop()
    found = [Means(group, np.zeros_like(group.ranges)) for group in groups]

    def fill(part: int) -> None:
        some, random = np.arange(part, len(flops), parts), np.random.default_rng(part)
        combos = np.array([one_of_each(unblocked(flops[flop]), random) for flop in some])
        chosen = [group.only(slice(part, None, parts)) for group in groups]
        figures = [np.zeros((2, len(some), *group.ranges.shape), np.float32) for group in chosen]
        for number, flop in enumerate(some):
            sight = Sight(Board(flops[flop]), combos[number])
            for group, out in zip(chosen, figures, strict=True):
                for rows in (slice(at, at + _AT_ONCE) for at in range(0, len(group.ranges), _AT_ONCE)):
                    seen = sight.of(group.only(rows))
                    out[:, number, rows] = stand_in.residuals(seen), seen.met
        often, measures = chances[some, None] * combos_left()[some], luck[some[:, None], combos]
        for means, out in zip(found, figures, strict=True):
            values, met = out.reshape(2, len(some), -1, HANDS)
            means.residual[part::parts] = mean_over_flops(values, met, often, measures).reshape(out.shape[2:])

    spread(fill, range(parts))
    return found
