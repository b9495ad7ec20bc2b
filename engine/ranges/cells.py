"""From 1,326 combos to the 169 cells of the grid, and the groups of cells that gestures pick."""

from collections.abc import Iterable

import numpy as np

from engine.base.arrays import Bools, Floats, ratio
from engine.cards.combos import CELL_OF, COMBOS


def cell_sums(values: Floats | Bools) -> Floats:
    return np.bincount(CELL_OF, values, 169).astype(float, copy=False)


def cell_means(values: Floats, weights: Floats | Bools, otherwise: float = np.nan) -> Floats:
    """Each cell's weighted mean over the combos that have a figure; `otherwise` where none has."""
    known = ~np.isnan(values)
    return ratio(cell_sums(np.where(known, values, 0.0) * weights), cell_sums(known * weights), otherwise)


def in_cells(cells: Iterable[int]) -> Bools:
    return np.isin(CELL_OF, list(cells))


def only(combo: int) -> Bools:
    chosen = np.zeros(COMBOS, bool)
    chosen[combo] = True
    return chosen


def rectangle(corner: int, opposite: int) -> list[int]:
    rows, columns = (sorted(ends) for ends in zip(divmod(corner, 13), divmod(opposite, 13), strict=True))
    return [13 * r + c for r in range(rows[0], rows[1] + 1) for c in range(columns[0], columns[1] + 1)]


def and_better(cell: int) -> list[int]:
    """What `+` means in range text: every higher pair, or every higher kicker."""
    row, column = divmod(cell, 13)
    if row == column:
        return list(range(0, cell + 1, 14))
    return rectangle(cell, 14 * row + 1 if row < column else 14 * column + 13)


def on_the_way(start: int, end: int) -> list[int]:
    """The cells along a straight line, so that a fast drag skips none."""
    (row, column), (last_row, last_column) = divmod(start, 13), divmod(end, 13)
    steps = max(abs(last_row - row), abs(last_column - column)) + 1
    path = np.linspace((row, column), (last_row, last_column), steps).round()
    return [int(13 * r + c) for r, c in path]
