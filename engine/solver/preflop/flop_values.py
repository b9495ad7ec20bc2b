"""What a hand makes after the flop beyond its equity. The preflop solver prices flops only through here."""

import numpy as np

from engine.base.arrays import Floats
from engine.solver.preflop.finishes import DEALT
from engine.solver.preflop.flop_model import Flops, shipped_model

_POSITION = 0.06  # of the pot: what the last to act wins from the first, with deep stacks


def heads_up_residuals(flops: Flops) -> Floats:
    """[ending, player, hand]: each hand's worth less its equity against the other range, in pots.

    It includes all the rake, the present pot's too: in chips the two ranges' means sum to minus the rake.
    """
    return shipped_model().residuals(flops)


def multiway_residuals(flops: Flops) -> Floats:
    """The same for three or more players, over each hand's share of a showdown among them all."""
    return _by_position(flops)


def _by_position(flops: Flops) -> Floats:
    players = flops.ranges.shape[1]
    edge = _POSITION * flops.stack_to_pot / (flops.stack_to_pot + 2)
    raked = np.minimum(flops.rake / 100 * (1 + np.minimum(flops.stack_to_pot, 1.5)), flops.rake_cap)
    means = edge[:, None] * np.linspace(-1, 1, players) - raked[:, None] / players
    return np.repeat(means[:, :, None].astype(np.float32), len(DEALT), axis=2)
