"""What a hand makes after the flop beyond its equity. The preflop solver prices flops only through here."""

from engine.base.arrays import Floats
from engine.solver.preflop import multiway_model
from engine.solver.preflop.flop_model import Flops, shipped_model


def heads_up_residuals(flops: Flops) -> Floats:
    """[ending, player, hand]: each hand's worth less its equity against the other range, in pots.

    It includes all the rake, the present pot's too: in chips the two ranges' means sum to minus the rake.
    """
    return shipped_model().residuals(flops)


def multiway_residuals(flops: Flops) -> Floats:
    """The same for three or more players, over each hand's share of a showdown among them all."""
    return multiway_model.shipped_model().residuals(flops)
