"""What Results draws on the grid, on the screen and on paper."""

import numpy as np

from engine.base.arrays import Floats, ratio
from engine.cards.combos import CELL_OF
from engine.ranges.cells import cell_sums
from engine.text.formats import number
from engine.tracker.real_ranges import RealRange, SolvedRange
from engine.tracker.statistics import STATISTICS
from gecko_desktop.theme.colours import Colours
from gecko_desktop.widgets.grid.picture import Actions, Heat


def short(blinds: float) -> str:
    """To fit a cell of the grid."""
    return f"{number(blinds / 1000, int(abs(blinds) < 9950))}k" if abs(blinds) >= 999.5 else number(blinds, 0)


def costs_by_hand(by_combo: Floats) -> Heat:
    """Only the hands that cost something worth seeing."""
    costs = cell_sums(by_combo)
    costly = (costs > 0) & (costs >= min(max(0.02 * costs.max(), 0.05), costs.max()))
    reach = float(np.percentile(costs[costly], 90)) if costly.any() else 1.0

    def caption(cost: float) -> str:
        return number(-cost, 1) if -cost < 9.95 else short(-cost)

    return Heat(
        np.where(costly, -costs, np.nan)[CELL_OF], 1.0 * costly[CELL_OF], caption, (-reach, reach), True
    )


def real_picture(real: RealRange, key: str, tokens: Colours) -> Actions:
    notes = {
        at: f"{real.times[at]}/{count}" for at, count in enumerate(real.chances.tolist()) if 0 < count < 100
    }
    taken = ratio(1.0 * real.times, 1.0 * real.chances, 0)
    notes |= {at: f"{taken[at]:.0%}" for at in np.flatnonzero(real.chances >= 100).tolist()}
    return _taken(1.0 * (real.chances > 0)[CELL_OF], taken[CELL_OF], key, tokens, notes)


def solved_picture(solved: SolvedRange, key: str, tokens: Colours) -> Actions:
    return _taken(solved.reach * (solved.reach > 0.01), solved.taken, key, tokens, None)


def _taken(
    weights: Floats, taken: Floats, key: str, tokens: Colours, notes: dict[int, str] | None
) -> Actions:
    """The other plays are grey, unless it is folds that are counted."""
    kind = STATISTICS[key].kinds[-1]
    inks = [tokens.action(("fold", "call", "raise")[kind]), tokens.fold if kind else tokens.passive]
    return Actions(weights, np.array([taken, 1 - taken]), inks, 0, notes)
