"""Fitting what a flop is worth: real first rounds, played on from there by the pool."""

from collections.abc import Sequence

import numpy as np

from engine.base.arrays import Floats
from engine.base.jobs import Job, spread
from engine.cards.combos import COMBOS
from engine.histories.played_hand import PlayedHand
from engine.opponents.pool.flop_values import Flops
from engine.opponents.pool.reading import Reading, Replay
from engine.opponents.pool.rollouts import Lineup, Rollouts
from engine.opponents.pool.shoe import Shoe
from engine.opponents.population.pool import FLOP_TERMS, POT_CAPS, Pool
from engine.table.betting import FLOP, PREFLOP

_MOST_FLOPS, _DEALS = 2500, 768  # Each flop is dealt so often, with any cards.
_RIDGE = 300.0
_ANY_HAND = 0.3  # A review asks about hands that the pool seldom takes to the flop.


def with_flop_values(pool: Pool, strong: Pool, hands: Sequence[PlayedHand], job: Job) -> Pool:
    """Where the hands are few, the values stay close to those that the pool has."""
    flops = [
        hand for hand in hands if hand.actions and hand.actions[0].street == PREFLOP < hand.actions[-1].street
    ]
    flops = flops[:: len(flops) // _MOST_FLOPS + 1]
    squares, products = _RIDGE * np.eye(FLOP_TERMS), _RIDGE * pool.flop_slopes
    for first in range(0, len(flops), 50):
        numbers = range(first, min(first + 50, len(flops)))
        for inputs, gains in spread(
            lambda number: _rollouts(flops[number], number, pool, strong), numbers, job
        ):
            squares += inputs.T @ inputs
            products += inputs.T @ gains
        job.progress(first / len(flops))
    return pool.but(flop_values=(np.linalg.solve(squares, products).round(5) + 0).ravel().tolist())


def _rollouts(hand: PlayedHand, number: int, pool: Pool, strong: Pool) -> tuple[Floats, Floats]:
    replay = Replay(hand)
    turn = next(turn for turn, action in enumerate(hand.actions) if action.street >= FLOP)
    reading, table, state = Reading(replay, pool), replay.table(turn), replay.states[turn : turn + 1]
    seat = table.contenders[number % len(table.contenders)]
    ranges: list[Floats | None] = [None] * len(hand.names)
    for other in table.contenders:
        held = np.prod(
            [np.ones(COMBOS), *(reading.likelihood(t) for t in replay.turns_of(other) if t < turn)], axis=0
        )
        ranges[other] = (held / held.mean() + _ANY_HAND / (1 - _ANY_HAND) * (other == seat))[None]
    deals = Shoe(np.zeros((1, 0), np.int64), (), ranges, number).deal(0, _DEALS)
    stacks = Rollouts(Lineup(pool, reading.offsets, seat, strong), state, table, None).play(
        deals, table.seat
    )[:, 0]
    flops = Flops.of(state, np.zeros(_DEALS, int), deals.hands, seat)
    gain, lost = stacks[:, seat] - flops.behind, np.maximum(np.array(table.stacks) - stacks, 0)
    final = 1 + (lost.sum(axis=1) + lost.max(axis=1)) / flops.pot
    won = (gain / flops.pot).clip(0, 1)[:, None] * np.minimum(final[:, None], POT_CAPS)
    gains = np.column_stack([gain / flops.pot, won]) - flops.equity[:, None]
    return flops.inputs.astype(np.float32), gains.astype(np.float32)
