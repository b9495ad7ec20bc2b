"""What the stand-in sees of one flop: how each hand stands against the ranges, and they to each other."""

from functools import cache
from typing import NamedTuple

import numpy as np

from engine.base.arrays import Floats, Ints
from engine.cards.combos import CELL_OF, COMBO_MASK, COMBOS, unblocked
from engine.cards.deck import Cards
from engine.cards.evaluator import rank_boards
from engine.equity.matchups import count_higher
from engine.solver.preflop.finishes import HANDS
from engine.solver.preflop.flop_features import MOST_SOLVED, Flops, stakes_of
from engine.solver.preflop.flop_fit.luck import IN_CELL, kind_of, strengths_of
from engine.solver.preflop.flop_fit.prospects import prospects, river_levels

_RUNOUTS = 990  # that two hands leave
# Shares of a range, from its top:
_TOPS, _MARKS = (0.45, 0.17, 0.06), np.array([0.01, 0.03, 0.07, 0.15, 0.3, 0.5, 0.75], np.float32)
_LEAST = np.float32(1e-3)  # as a weight, so that no flop leaves a range empty


class Seen(NamedTuple):
    setting: Floats  # [ending, player, input]: the same for all of a player's hands
    # [ending, player, hand], with one more axis for the first:
    hands: Floats
    raked: Floats  # what a check down would lose to the rake, roughly
    met: Floats  # in proportion to how much of the others' ranges the flop and the hand leave
    swing: Floats  # [ending, player]: about how much the betting can add, in pots


class Board:
    """All of a flop that does not depend on the ranges. Matrices are [other combo, combo], of those left."""

    def __init__(self, flop: Cards) -> None:
        self.live = live = np.flatnonzero(unblocked(flop))
        self.levels, self.kind, self.in_cell = river_levels(flop), kind_of(flop), IN_CELL[live]
        wins = count_higher(self.levels[:, live], self.levels[:, live])
        self.meets = (COMBO_MASK[live, None] & COMBO_MASK[live] == 0).astype(np.float32)
        self.edge = (wins.T - wins) * self.meets / _RUNOUTS
        self.made = rank_boards(np.array([flop]), live)[0].astype(np.float32)
        now = np.searchsorted(np.sort(self.made), self.made) / len(live)
        by_river = np.sqrt(strengths_of(self.levels)[live])
        self.strengths = np.column_stack([by_river, now, now**12]).astype(np.float32)
        self.by_hand = [self.in_cell.T @ each for each in (self.edge, self.meets)]


class Sight:
    """Of some `combos` on a board. Some may be blocked; what is seen of those means nothing."""

    def __init__(self, board: Board, combos: Ints) -> None:
        self._board = board
        self._rows = rows = np.minimum(np.searchsorted(board.live, combos), len(board.live) - 1)
        self._kinds = _kinds()[:, CELL_OF[combos]]
        self._edges, self._meets = -board.edge[rows].T, board.meets[rows].T
        self._ahead = board.in_cell.T @ (np.sign(board.made[rows] - board.made[:, None]) * self._meets)

    def of(self, flops: Flops) -> Seen:
        board, rows, ranges = self._board, self._rows, flops.ranges + _LEAST
        players = ranges.shape[1]
        combos_held = _times(ranges, board.in_cell.sum(axis=0)[:, None])
        ranges /= combos_held
        edge, met = (_times(ranges, matrix) for matrix in board.by_hand)
        against, held = 0.5 + 0.5 * edge / met, ranges.take(CELL_OF[board.live], axis=2)
        equity = of_others(against)
        powers = [equity + np.float32(0.07)]  # Denormal numbers are very slow.
        for _ in range(4):
            powers.append(powers[-1] ** 2)
        later, of_ranges = prospects(board.levels, ranges, board.live[rows])

        weak = np.square(np.square(1 - equity))
        moments = np.dstack([*(np.einsum("epc,epc->ep", held, each) for each in (*powers, weak)), of_ranges])
        widths = np.log(combos_held / COMBOS + 0.01)
        own = np.dstack([np.sqrt(moments), _times(held, board.strengths), widths])
        stakes, prizes, room, rake, _ = stakes_of(flops)
        swing = (
            0.05 + room[:, None] * (1 + stakes[..., 0] / 3) + prizes[..., 0].clip(0) + abs(prizes[..., 1]) / 4
        )
        seating = np.column_stack(
            [np.linspace(-1, 1, players), np.full(players, 1 / min(players, MOST_SOLVED))]
        )
        order = _later_less_earlier(own[..., [0, 3]]) * (players > 2)
        ahead, marks = _ranked(held, equity)
        tails = np.log(np.dstack([1.005 - marks, moments + 1e-4]))
        parts = (
            own,
            of_others(own),
            tails,
            of_others(tails),
            order,
            stakes,
            of_others(stakes),
            seating,
            board.kind,
        )
        setting = np.dstack([np.broadcast_to(each, (*own.shape[:2], each.shape[-1])) for each in parts])

        against, met, equity = against[..., rows], met[..., rows], equity[..., rows]
        blocks = [of_others(met)]
        chances = [equity, against, 0.5 + 0.5 * _times(of_others(ranges), self._ahead) / blocks[0]]
        # Large pots are played against the others' best hands, by their equity and by their rank.
        for weights in powers[2], powers[4], *(1 / (1 + np.square(np.square(ahead / top))) for top in _TOPS):
            best = of_others(held * weights)
            best = best / best.sum(axis=2, keepdims=True)
            blocks.append(_times(best, self._meets) + _LEAST)
            chances.append(0.5 + 0.5 * _times(best, self._edges) / blocks[-1])
        spread = np.sqrt(np.maximum(of_others(against**2) - equity**2, 0)) * (players > 2)
        columns = [*chances, *(np.log(1.005 - each) for each in chances), *blocks, equity**2, spread]
        columns += [*np.moveaxis(np.sqrt(later), 2, 0), *board.strengths[rows].T]
        columns += [ahead[..., rows], np.log(ahead[..., rows] + 0.003), *self._kinds]
        columns += [np.log(held[..., rows] * combos_held + 0.01)]
        hands = np.empty((len(columns), *equity.shape), np.float32)
        for at, column in enumerate(columns):
            hands[at] = column
        raked = rake[:, None, None] * equity / (equity + (players - 1) * (1 - equity))
        left = met * combos_held / COMBOS
        met = left.prod(axis=1, keepdims=True) / left
        return Seen(setting.astype(np.float32), np.moveaxis(hands, 0, -1), raked, met, swing)


@cache
def _kinds() -> Floats:
    """[kind, hand]"""
    row, column = np.divmod(np.arange(HANDS), 13)
    high, low, paired = np.minimum(row, column) / 12, np.maximum(row, column) / 12, row == column
    return np.array(
        [paired, row < column, high, low, high == 0, paired * high, np.exp(6 * (high - low)) * ~paired]
    )


def _ranked(held: Floats, equity: Floats) -> tuple[Floats, Floats]:
    """How much of its own range has more equity than each combo; and the equities at the `_MARKS`."""
    order = np.argsort(-equity, axis=2)
    weights = np.take_along_axis(held, order, 2)
    sums, ahead = weights.cumsum(axis=2), np.empty_like(held)
    np.put_along_axis(ahead, order, sums - weights / 2, 2)
    places = (sums[:, :, None] < _MARKS[:, None]).sum(axis=3)
    return ahead, np.take_along_axis(equity, np.take_along_axis(order, places, 2), 2)


def _times(weights: Floats, matrix: Floats) -> Floats:
    return (weights.reshape(-1, len(matrix)) @ matrix).reshape(*weights.shape[:2], -1)


def of_others(own: Floats) -> Floats:
    """From each player's figures [ending, player, ...] to the mean of the other players'."""
    if own.shape[1] == 2:
        return own[:, ::-1]
    return np.asarray((own.sum(axis=1, keepdims=True) - own) / (own.shape[1] - 1))


def _later_less_earlier(own: Floats) -> Floats:
    """From figures [ending, player, figure] to how much higher they are behind each player than in front."""
    places = np.arange(own.shape[1], dtype=np.float32)
    return np.asarray(
        np.sign(places - places[:, None]) / places[-1] @ (own - own.mean(axis=1, keepdims=True))
    )
