"""How much more a player risks than they can win by getting all in with each opponent."""

from itertools import permutations
from typing import NamedTuple

import numpy as np

from engine.base.arrays import Floats, ratio
from engine.solver.shoves.game import ShoveTable


class Pressures(NamedTuple):
    """Tables are [player, opponent], for an all-in with no blinds, and NaN where nothing can be won."""

    equity: Floats  # by seat, before the hand
    bubble_factors: Floats  # what losing costs, over what winning gains; 1 in chips
    risk_premiums: Floats  # the equity needed beyond a half; a bounty can make it negative


def pressures(setup: ShoveTable) -> Pressures:
    seats = len(setup.stacks)
    # Row [winner, loser]; the diagonal is the table as it stands.
    stacks = np.tile(np.array(setup.stacks, float), (seats, seats, 1))
    takers = np.zeros((seats, seats, seats, seats))
    for winner, loser in permutations(range(seats), 2):
        chips = min(setup.stacks[winner], setup.stacks[loser])
        stacks[winner, loser, [winner, loser]] += chips, -chips
        takers[winner, loser, loser, winner] = 1
    values = setup.values(stacks.reshape(-1, seats), takers.reshape(-1, seats, seats)).reshape(stacks.shape)
    now = values[0, 0]
    gain, loss = np.einsum("pop->po", values) - now[:, None], now[:, None] - np.einsum("opp->po", values)
    factors = ratio(loss, np.where(gain > 1e-11 * np.abs(values).max(), gain, 0))
    return Pressures(now, factors, factors / (1 + factors) - 0.5)
