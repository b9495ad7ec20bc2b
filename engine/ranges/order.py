"""The order of the 169 starting hands behind `15%` and the top-percent slider.

Hands rank by all-in equity against three random hands, from 500,000 sampled deals each. Saved ranges
depend on this list, so it never changes.
"""

import numpy as np

from engine.base.arrays import Floats
from engine.cards.combos import CELL_OF, COMBOS, cell_text

_BEST_FIRST = """
    AA KK QQ JJ TT AKs 99 AQs AKo AJs KQs 88 ATs KJs AQo KTs QJs AJo KQo QTs A9s 77 ATo JTs KJo A8s K9s QJo
    A7s KTo Q9s A5s 66 A6s QTo J9s A9o A4s T9s K8s JTo A3s K7s A8o Q8s K9o A2s J8s K6s 55 A7o T8s 98s Q9o
    K5s A5o J9o Q7s T9o K4s A6o A4o K8o J7s Q6s T7s K3s 97s 87s A3o 44 Q8o K7o Q5s K2s J8o Q4s T8o A2o K6o
    J6s 76s T6s Q3s 98o 86s 96s J5s K5o Q2s J4s Q7o 33 65s K4o J7o 75s T5s J3s Q6o 85s T7o 97o 87o 95s K3o
    54s T4s J2s Q5o T3s 64s K2o 22 74s Q4o T2s 84s J6o 94s 76o 53s T6o 86o 96o Q3o 93s J5o 63s 92s 43s 73s
    Q2o J4o 65o 83s 75o 52s 82s 85o T5o J3o 95o 42s 54o 62s T4o J2o 72s 64o 32s T3o 74o 84o T2o 94o 53o 93o
    63o 43o 92o 73o 83o 52o 82o 42o 62o 72o 32o
"""

_CELL_NAMED = {cell_text(cell): cell for cell in range(169)}
ORDER = np.array([_CELL_NAMED[name] for name in _BEST_FIRST.split()])

_SIZES = np.bincount(CELL_OF)[ORDER]
MIDDLES = (np.cumsum(_SIZES) - _SIZES / 2) / COMBOS  # in order: the share of combos above a hand's middle


def cells_between(low: float, high: float) -> list[int]:
    """The whole hands that come nearest to the band between two shares of all combos."""
    return [int(cell) for cell in ORDER[(low < MIDDLES) & (high >= MIDDLES)]]


def band_of(weights: Floats) -> tuple[float, float]:
    """The band that is as wide as a range, and starts at its best hand."""
    held = np.flatnonzero(np.bincount(CELL_OF, weights)[ORDER])
    low = float(_SIZES[: held[0]].sum() / COMBOS) if held.size else 0.0
    return low, min(1.0, low + float(weights.sum()) / COMBOS)
