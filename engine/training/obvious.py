"""Which hands teach nothing, and are left out when the user skips obvious hands."""

import numpy as np

from engine.base.arrays import Bools, Floats
from engine.cards.combos import CELL_OF
from engine.ranges.cells import cell_means, cell_sums
from engine.training.question import MIXED, Question

OBVIOUS = 0.2  # of the pot: by this much, one kind of action is plainly best
_MOSTLY = 2 / 3


def is_obvious(question: Question, pot_worth: float) -> bool:
    choices = question.choices
    best = max(choices, key=lambda choice: choice.ev or 0)
    others = [choice.ev or 0 for choice in choices if choice.do != best.do]
    return (bool(others) and (best.ev or 0) - max(others) > OBVIOUS * pot_worth) or is_plain(question)


def is_plain(question: Question) -> bool:
    """Before the flop even trash loses little by playing, so its place on the grid has to tell."""
    grid = question.grid
    if question.scene.board or not grid.plays:
        return False
    dos, plays = np.array([choice.do for choice in question.choices]), grid.probabilities
    right = {choice.do for choice in question.choices if choice.right}
    chances = np.array([plays[dos == do].sum(axis=0) for do in right])
    return bool(plain_cells(chances, grid.weights)[CELL_OF[question.scene.combo]])


def plain_cells(chances: Floats, held: Floats) -> Bools:
    """[cell]: the hand does not mix, and all around it mostly play as it does. `chances` are [action, combo].

    Pairs, suited and offsuit hands are neighbours only among themselves.
    """
    cells = np.array([cell_means(row, held, 0) for row in chances])
    row, column = np.divmod(np.arange(169), 13)
    near = np.maximum(abs(row[:, None] - row), abs(column[:, None] - column)) <= 1
    near &= np.sign(row - column)[:, None] == np.sign(row - column)
    near &= (cell_sums(held) > 0) | np.eye(169, dtype=bool)
    around = np.where(near, cells[:, None], 1).min(axis=2)
    return np.asarray(((cells > 1 - MIXED) & (around > _MOSTLY)).any(axis=0))
