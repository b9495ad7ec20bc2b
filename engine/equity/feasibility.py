"""Whether ranges can be dealt together at all, and how hard they compete for each card."""

import numpy as np

from engine.base.arrays import Floats
from engine.base.jobs import Job
from engine.cards.combos import COMBO_MASK, HIGH_CARD, LOW_CARD


def card_discounts(ranges: Floats, rounds: int = 200) -> tuple[Floats, float]:
    """Discount each card until independent draws from [player, combo] use it at most once on average.

    Also gives the log of a ceiling on the weight of all deals. It holds for any discounts up to 1,
    because a deal uses each card at most once.
    """
    discounts = np.ones(52)
    for _ in range(rounds):
        tilted = ranges * (discounts[HIGH_CARD] * discounts[LOW_CARD])
        totals = tilted.sum(axis=1)
        ceiling = float(np.log(totals).sum() - np.log(discounts).sum())
        drawn = (tilted / totals[:, None]).sum(axis=0)
        demand = np.bincount(HIGH_CARD, drawn, 52) + np.bincount(LOW_CARD, drawn, 52)
        moved = np.clip(discounts / np.sqrt(np.maximum(demand, 1e-9)), 1e-60, 1)
        if np.abs(moved / discounts - 1).max() < 1e-3:
            break
        discounts = moved
    return discounts, ceiling


def can_be_dealt(ranges: Floats, job: Job | None = None) -> bool:
    """Whether each player can get a combo of weight above 0 with no card twice."""
    held = ranges > 0
    dead_ends: set[tuple[int, frozenset[int]]] = set()

    def search(used: int, waiting: frozenset[int]) -> bool:
        if not waiting:
            return True
        if (used, waiting) in dead_ends:
            return False
        if job:
            job.check()
        players = sorted(waiting)
        options = held[players] & ((COMBO_MASK & used) == 0)
        tightest = int(options.sum(axis=1).argmin())
        for tried, combo in enumerate(np.flatnonzero(options[tightest])):
            # After one failure, see whether counting rules out the rest: there is under one deal.
            if tried == 1 and card_discounts(options.astype(float))[1] < -1e-6:
                break
            if search(used | int(COMBO_MASK[combo]), waiting - {players[tightest]}):
                return True
        dead_ends.add((used, waiting))
        return False

    return search(0, frozenset(range(len(ranges))))
