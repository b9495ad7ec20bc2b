"""Whether ranges can be dealt together at all."""

import numpy as np

from engine.base.arrays import Bools, Floats
from engine.base.jobs import Job
from engine.cards.combos import COMBO_MASK, COMBOS, HIGH_CARD, LOW_CARD


def can_be_dealt(ranges: Floats, job: Job | None = None) -> bool:
    """Whether each player can get a combo with no card twice, from [player, combo] weights."""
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
            if tried == 1 and _too_few_hands(options):  # Most searches never fail once, and skip this.
                break
            if search(used | int(COMBO_MASK[combo]), waiting - {players[tightest]}):
                return True
        dead_ends.add((used, waiting))
        return False

    return search(0, frozenset(range(len(ranges))))


def _too_few_hands(options: Bools) -> bool:
    """Whether some group of players could not all be dealt even if they pooled their ranges."""
    pools = {0: 0}  # The most players who have only these combos, as bits, between them.
    for own in options:
        bits = int.from_bytes(np.packbits(own).tobytes())
        for pool, players in list(pools.items()):
            pools[pool | bits] = max(pools.get(pool | bits, 0), players + 1)
    generic = np.random.default_rng(0).uniform(1, 2, COMBOS)
    for pool, players in pools.items():
        # With generic entries, its rank is the most cards that disjoint combos can hold (Tutte, 1947).
        pooled = np.unpackbits(np.frombuffer(pool.to_bytes(-(-COMBOS // 8)), np.uint8), count=COMBOS)
        matrix = np.zeros((52, 52))
        matrix[HIGH_CARD, LOW_CARD] = generic * pooled
        if np.linalg.matrix_rank(matrix - matrix.T) < 2 * players:
            return True
    return False
