"""A steady start for discounted CFR.

From no regrets, the first iterations bet and call everything by turns. The regrets that this leaves in large
pots take hundreds of iterations to undo, and until then strong hands are paid far too much. So each decision
starts with regrets for its cheapest actions, which it leaves only by degrees.
"""

import numpy as np

from engine.base.arrays import Floats

HEAD_START, GAMMA = 5, 10  # the iterations that they count for, and how fast the average forgets them


def first_regrets(actions: int) -> Floats:
    """In pots, for actions in order of size."""
    return 0.25 * 0.3 ** np.arange(actions)
