"""How strong each hand may become on the turn and the river, against the ranges that it really faces.

Equity cannot tell a draw, which will win large pots or lose small ones, from a fair pair, which does neither.
A hand's strength on a river is the share of the others' ranges that it beats, with no card removal.
"""

from math import comb

import numpy as np

from engine.base.arrays import Floats, Ints
from engine.base.compiled import kernel
from engine.base.vectors import LANES, fma, load, maximum, padded, splat, store
from engine.cards.combos import CELL_OF
from engine.cards.deck import Cards
from engine.equity.levels import MOST_LEVELS, runouts

_TURNS, _POWERS = 49, 3
_CARDS = np.column_stack(np.triu_indices(_TURNS, 1))  # of each runout, among those that the flop leaves


def river_levels(flop: Cards) -> Ints:
    """[runout, combo]"""
    found = runouts(np.array([flop]), ())
    return np.asarray(found.levels[found.of_row[0]])


def prospects(levels: Ints, ranges: Floats, combos: Ints) -> tuple[Floats, Floats]:
    """Means of high powers of strength: [ending, player, measure, combo], and [ending, player, measure].

    The first is for each of `combos`, on the river and then on the turn. The second is for whole ranges.
    """
    count, players, hands = ranges.shape
    lanes = np.resize(ranges, (padded(count), players, hands)).reshape(-1, LANES, players, hands)
    of_hands = np.zeros((len(lanes), players, 2 * _POWERS, len(combos), LANES), np.float32)
    of_ranges = np.zeros((len(lanes), players, _POWERS, LANES), np.float32)
    for some, by_hand, by_range in zip(lanes, of_hands, of_ranges, strict=True):
        _sweep(levels, _CARDS, CELL_OF, np.moveaxis(some, 0, -1).copy(), combos, by_hand, by_range)
    of_hands[:, :, :_POWERS] /= comb(_TURNS - 2, 2)
    of_hands[:, :, _POWERS:] /= _TURNS - 2
    by_hand, by_range = (
        np.moveaxis(each, -1, 1).reshape(-1, *each.shape[1:-1])[:count] for each in (of_hands, of_ranges)
    )
    return by_hand, by_range / comb(_TURNS - 2, 2)


@kernel
def _sweep(
    levels: Ints, cards: Ints, cells: Ints, ranges: Floats, combos: Ints, of_hands: Floats, of_ranges: Floats
) -> None:
    """An ending is a lane. Each range's weights sum to 1 over the combos that the flop leaves."""
    players, row = len(ranges), len(combos) * LANES
    held = np.zeros((players, MOST_LEVELS, LANES), np.float32)
    others = np.zeros((MOST_LEVELS, LANES), np.float32)
    powers = np.zeros((MOST_LEVELS, _POWERS + 1, LANES), np.float32)
    by_turn = np.zeros((players, _TURNS, row), np.float32)
    for runout in range(len(levels)):
        board, top = levels[runout], int(levels[runout].max()) + 1
        held[:] = 0
        for combo in range(len(board)):
            for player in range(players):
                at = (player * MOST_LEVELS + board[combo]) * LANES
                weight = load(ranges, (player * ranges.shape[1] + cells[combo]) * LANES)
                store(held, at, load(held, at) + weight)
        for player in range(players):
            whole, below = splat(0), splat(0)
            for level in range(1, top):
                level_with = splat(0)
                for other in range(players):
                    if other != player:
                        level_with = level_with + load(held, (other * MOST_LEVELS + level) * LANES)
                store(others, level * LANES, level_with)
                whole = whole + level_with
            scale = splat(1) / whole
            for level in range(1, top):
                tied, own = load(others, level * LANES), load(held, (player * MOST_LEVELS + level) * LANES)
                strength, below = fma(tied, splat(0.5), below) * scale, below + tied
                store(powers, level * (_POWERS + 1) * LANES, strength)
                strength = strength * strength
                for power in range(_POWERS):  # the 2nd, the 8th and the 32nd
                    at = (player * _POWERS + power) * LANES
                    store(of_ranges, at, fma(own, strength, load(of_ranges, at)))
                    store(powers, (level * (_POWERS + 1) + power + 1) * LANES, strength)
                    strength = maximum(strength * strength, splat(1e-4))
                    strength = strength * strength
            first, second = (
                (player * _TURNS + cards[runout, 0]) * row,
                (player * _TURNS + cards[runout, 1]) * row,
            )
            for hand in range(len(combos)):
                found, place = board[combos[hand]] * (_POWERS + 1) * LANES, hand * LANES
                strength = load(powers, found)
                store(by_turn, first + place, load(by_turn, first + place) + strength)
                store(by_turn, second + place, load(by_turn, second + place) + strength)
                for power in range(_POWERS):
                    at = (player * 2 * _POWERS + power) * row + place
                    store(of_hands, at, load(of_hands, at) + load(powers, found + (power + 1) * LANES))
    for player in range(players):
        for turn in range(_TURNS):
            for place in range(0, row, LANES):
                strength = load(by_turn, (player * _TURNS + turn) * row + place) * splat(1 / (_TURNS - 3))
                strength = strength * strength
                for power in range(_POWERS, 2 * _POWERS):
                    at = (player * 2 * _POWERS + power) * row + place
                    store(of_hands, at, load(of_hands, at) + strength)
                    strength = maximum(strength * strength, splat(1e-4))
                    strength = strength * strength
