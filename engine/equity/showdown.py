"""Exact showdowns for two or three weighted ranges, for every hand and on many boards at once."""

from collections.abc import Callable, Sequence
from functools import cached_property
from math import comb
from typing import Any

import numpy as np

from engine.base.arrays import Floats, Ints
from engine.base.jobs import CORES, Job, spread
from engine.cards.deck import Cards
from engine.equity import heads_up, three_way
from engine.equity.levels import Runouts, open_combos, runouts
from engine.equity.matchups import Matchups, flop_matchups
from engine.equity.orderings import ORDERINGS
from engine.equity.preflop import preflop_matchups
from engine.equity.store import STORE

_INDEX = {tuple(row): index for rows in ORDERINGS.values() for index, row in enumerate(rows.tolist())}
WIN_TIE_LOSE = [[_INDEX[row[::step]] for row in ((1, 0), (0, 0), (0, 1))] for step in (1, -1)]

# Strengths of (me, first, second), by whether each opponent is below, level with or above me.
_STANDINGS = [
    [(1, 0, 0), (1, 0, 1), (1, 0, 2)],
    [(1, 1, 0), (0, 0, 0), (0, 0, 1)],
    [(1, 2, 0), (0, 1, 0), (0, 1, 1)],
]
# From payoffs by standing to payoffs by the nested sets of `three_way`.
_NESTING = np.array([[1.0, -1, 0], [0, 1, -1], [0, 0, 1]])

_HOT_FLOP = 4  # Sweeps of one flop after which its matchups are likely to repay the building.
_BOARDS_A_THREAD = 128  # Fewer are done sooner than another thread wakes.
_ROUNDING = 1e-13


def can_sweep(players: int, board_cards: int) -> bool:
    """Whether `Showdowns` covers this case."""
    return players == 2 or (players == 3 and board_cards >= 3)


class Showdowns:
    """Two or three players' hands on a set of boards that have come the same distance.

    `boards` is [row, card] with 3 to 5 cards, or heads-up one row of none. Each seat's `combos` are
    sorted. In the methods, `weights[j]` is [rows of j, hand], its rows shared out evenly and in order
    among the boards, and `weights[seat]` is ignored. Blocked hands weigh nothing and get 0.
    """

    def __init__(
        self,
        boards: Ints,
        dead: Cards,
        combos: Sequence[Ints],
        job: Job | None = None,
        threads: int | None = None,
    ) -> None:
        self._boards, self._dead, self._job, self._threads = boards, tuple(dead), job, threads
        self._rows, self._dealt = boards.shape
        self.hands = [heads_up.hands_of(own) for own in combos]
        self._twins = [heads_up.twins(*pair) for pair in (combos, combos[::-1])] if len(combos) == 2 else []
        left = 52 - self._dealt - len(dead) - 2 * len(combos)
        self._per_runout = 1 / max(1, comb(max(0, left), 5 - self._dealt))

    @cached_property
    def runouts(self) -> Runouts:
        return runouts(self._boards, self._dead)

    @cached_property
    def _open(self) -> Ints:
        return open_combos(self._boards, self._dead)

    def masses(self, seat: int, weights: Sequence[Floats]) -> Floats:
        """[row, hand]: the product of the others' weights, summed over all ways to deal them."""
        if len(self.hands) == 3:
            return self._three_way_masses(seat, weights)
        out = np.empty((self._rows, self.hands[seat].shape[1]))
        facing = self.hands[seat], self.hands[1 - seat], self._twins[seat], _plain(weights[1 - seat])
        self._run(heads_up.mass_rows, 1, self._open, *facing, out)
        return out

    def values(self, seat: int, weights: Sequence[Floats], payoffs: Floats) -> Floats:
        """[row, hand]: the same sum, each deal times its mean payoff. `payoffs` follows `ORDERINGS`."""
        if len(self.hands) == 3:
            return self._three_way(seat, weights, payoffs * self._per_runout, self.runouts)
        listed = payoffs.tolist()
        win, tie, lose = (float(listed[index]) for index in WIN_TIE_LOSE[seat])
        if win == tie == lose:
            return lose * self.masses(seat, weights)
        mine, theirs, their_weights = self.hands[seat], self.hands[1 - seat], _plain(weights[1 - seat])
        if self._dealt <= 3 and (matchups := self._matchups()):
            gains = matchups.gains(mine, theirs, their_weights[0], win - lose, tie - lose)[None]
            return gains + lose * self.masses(seat, weights) if lose else gains
        scaled = win * self._per_runout, tie * self._per_runout, lose * self._per_runout
        return self._sweep(self.runouts, mine, theirs, self._twins[seat], their_weights, scaled)

    def facing(self, seat: int) -> tuple[Ints, Ints, Ints, Ints, Ints]:
        """Heads-up on one full board: its levels and open combos, both seats' hands, and their twins."""
        levels = self.runouts.levels[self.runouts.of_row[0, 0]]
        return levels, self._open, self.hands[seat], self.hands[1 - seat], self._twins[seat]

    def _matchups(self) -> Matchups | None:
        if self._dealt == 0:
            return preflop_matchups(self._dead, self._job, self._threads)
        if self._rows > 1 or (self._job and self._job.repeatable):
            return None
        gone = (*self._boards[0].tolist(), *self._dead)
        flop = frozenset(gone[:3]), self._dead
        sweeps = STORE.get(("sweeps", flop), lambda: np.zeros(1, int))
        sweeps += 1
        if sweeps[0] <= _HOT_FLOP:
            return None
        return STORE.get(("matchups", flop), lambda: flop_matchups(self.runouts.levels, gone))

    def _sweep(
        self, on: Runouts, mine: Ints, theirs: Ints, twin: Ints, weights: Floats, payoffs: tuple[float, ...]
    ) -> Floats:
        out = np.empty((self._rows, mine.shape[1]))
        each = on.of_row.shape[1]
        self._run(heads_up.sweep_rows, each, on.levels, on.of_row, mine, theirs, twin, weights, payoffs, out)
        return out

    def _three_way_masses(self, seat: int, weights: Sequence[Floats]) -> Floats:
        all_level = Runouts(self._open, np.arange(self._rows, dtype=np.uint32)[:, None])
        out = self._three_way(seat, weights, np.ones(len(ORDERINGS[3])), all_level)
        # Where no deal exists, the terms cancel only as far as rounding lets them.
        one, two = (self._by_row(weights[j].sum(axis=1, keepdims=True)) for j in range(3) if j != seat)
        out[out <= _ROUNDING * one * two] = 0.0
        return out

    def _three_way(self, seat: int, weights: Sequence[Floats], payoffs: Floats, on: Runouts) -> Floats:
        seats = [seat, *(other for other in range(3) if other != seat)]
        mine, first, second = (self.hands[j] for j in seats)
        one, two = _plain(weights[seats[1]]), _plain(weights[seats[2]])
        paid = dict(zip(map(tuple, ORDERINGS[3][:, seats].tolist()), map(float, payoffs), strict=True))
        by_standing = np.array([[paid[ordering] for ordering in row] for row in _STANDINGS])

        both, in_first, in_second = np.intersect1d(first[0], second[0], True, return_indices=True)
        rows = int(np.lcm(len(one), len(two)))
        products = _plain(self._by_row(one[:, in_first], rows) * self._by_row(two[:, in_second], rows))
        twin = heads_up.twins(mine[0], both)
        out = self._sweep(on, mine, heads_up.hands_of(both), twin, products, tuple(by_standing.diagonal()))

        def add(kernel: Callable[..., None], *arguments: Any) -> None:
            self._run(kernel, 8 * on.of_row.shape[1], on.levels, on.of_row, *arguments, out)

        add(three_way.pair_rows, (mine, first, second), (one, two), _NESTING @ by_standing @ _NESTING.T)
        # So far two opponents on the same side of me were paid as if they tied with each other.
        for rising, tied, (me, near, far) in ((True, (1, 0, 0), (2, 1, 0)), (False, (0, 1, 1), (0, 1, 2))):
            if extra := paid[me, near, far] - paid[tied]:
                add(three_way.ordered_rows, (mine, first, second), (one, two), extra, rising)
            if extra := paid[me, far, near] - paid[tied]:
                add(three_way.ordered_rows, (mine, second, first), (two, one), extra, rising)
        return out

    def _by_row(self, weights: Floats, rows: int | None = None) -> Floats:
        return np.repeat(weights, (rows or self._rows) // len(weights), axis=0)

    def _run(self, kernel: Callable[..., None], boards_a_row: int, *arguments: Any) -> None:
        """Call a kernel that takes a span of rows first, on several threads if there is enough to do."""
        parts = min(self._rows, 2 * CORES, self._rows * boards_a_row // _BOARDS_A_THREAD)
        if parts < 2:
            kernel(0, self._rows, *arguments)
        else:
            edges = [self._rows * part // parts for part in range(parts + 1)]
            spread(
                lambda part: kernel(edges[part], edges[part + 1], *arguments),
                range(parts),
                self._job,
                self._threads,
            )


def _plain(weights: Floats) -> Floats:
    """The one layout that the kernels are compiled for."""
    plain = np.ascontiguousarray(weights, np.float64)
    return plain if plain.flags.writeable else plain.copy()
