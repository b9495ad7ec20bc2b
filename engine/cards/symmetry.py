"""Renaming the suits changes no result, so alike cases need working out only once."""

from functools import cache
from itertools import permutations

import numpy as np

from engine.base.arrays import Ints
from engine.cards.combos import HIGH_CARD, LOW_CARD
from engine.cards.deck import Cards

# [renaming, card]: what each card becomes under each of the 24 renamings; the first changes nothing.
RENAMED_CARDS = np.arange(52) // 4 * 4 + np.array(list(permutations(range(4))))[:, np.arange(52) % 4]


@cache
def renamed_combos() -> Ints:
    """[renaming, combo]: what each combo becomes."""
    first, second = RENAMED_CARDS[:, HIGH_CARD], RENAMED_CARDS[:, LOW_CARD]
    high, low = np.maximum(first, second), np.minimum(first, second)
    combos: Ints = high * (high - 1) // 2 + low
    return combos


def renamings_that_keep(*groups: Cards) -> list[int]:
    """The renamings that leave each group of cards as it is."""
    return [
        renaming
        for renaming, cards in enumerate(RENAMED_CARDS)
        if all(set(cards[list(group)]) == set(group) for group in groups)
    ]


def group_of(renamings: list[int]) -> list[int]:
    """Every renaming that these come to when made one after another, in order.

    >>> group_of([]), group_of([1]), len(group_of([1, 14]))
    ([0], [0, 1], 6)
    """
    number = {cards.tobytes(): at for at, cards in enumerate(RENAMED_CARDS)}
    found = [0]
    for known in found:
        products = {number[RENAMED_CARDS[each][RENAMED_CARDS[known]].tobytes()] for each in renamings}
        found += products.difference(found)
    return sorted(found)
