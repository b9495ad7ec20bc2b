"""One street of a flat tree, laid out for the kernels, with what each player is paid where it ends."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from engine.base.arrays import Floats, Ints
from engine.base.vectors import LANES, aligned_zeros
from engine.solver.exact.kernels import (
    CHILDREN,
    COLUMNS,
    FIRST_CHILD,
    KIND,
    NODE,
    SOLVED,
    SOURCE,
    STORE,
    Pass,
    Plan,
    Side,
)
from engine.solver.preflop.multiway_fit import kernels
from engine.solver.preflop.multiway_fit.kernels import BELOW, Faced, Terms
from engine.solver.quick.steadying import first_regrets
from engine.table.betting import RIVER
from engine.tree.flat import FlatTree

# For a seat and some endings: amounts [ending, step], each won by beating the seats [ending, step, seat].
Payoffs = Callable[[int, Ints], tuple[Floats, Ints]]


def zeros(*shape: int) -> Floats:
    return np.asarray(aligned_zeros(int(np.prod(shape))).reshape(shape))


class _Seat(NamedTuple):
    plan: Plan  # Its `exits` are only nodes, and its `endings` number those at which this seat is still in.
    decisions: Ints
    upward: Ints
    held: Ints
    faced: Ints  # the nodes whose reach the others need
    shown: int  # how many of those reach a showdown
    terms: Terms


class Layout:
    """Every showdown goes on to the river, even with no more betting."""

    def __init__(self, tree: FlatTree, street: int, roots: Ints, payoffs: Payoffs) -> None:
        decides = (tree.child_count > 0) & (tree.street == street)
        nodes = np.append(roots, 1 + np.flatnonzero(decides[tree.parent[1:]]))
        place, numbers = np.zeros(len(tree), int), np.arange(len(nodes))
        place[nodes] = numbers
        is_root, live, decides = numbers < len(roots), tree.live[nodes], decides[nodes]
        parent, actor = np.where(is_root, numbers, place[tree.parent[nodes]]), tree.actor[nodes]
        seats, count = np.arange(live.shape[1]), tree.child_count[nodes]
        goes_on = ~decides & (live.sum(axis=1) > 1) & (street < RIVER)
        self.size, self.roots, self.onward = len(nodes), len(roots), nodes[goes_on]
        self.stores = np.zeros(len(tree), int)  # by the tree's nodes, as in `Lines`

        held = np.where(is_root[:, None] | (actor[parent, None] == seats), numbers[:, None], parent[:, None])
        while (held != (earlier := held[held, seats])).any():
            held = earlier
        # A hand is over for a player who folds, whatever the others do next.
        ends = np.where(live, (~decides & ~goes_on)[:, None], live[parent])
        shows = live & ((street == RIVER) & ~decides & (live.sum(axis=1) > 1))[:, None]
        shown = [np.unique(held[shows[:, seat], seat]) for seat in seats]
        faced = [
            np.append(first, np.setdiff1d(held[ends.any(axis=1), seat], first))
            for seat, first in enumerate(shown)
        ]
        places = np.zeros(held.shape, np.int32)
        for seat, own in enumerate(faced):
            places[own, seat] = np.arange(len(own))

        self.seats, self.faced, self.shown = list[_Seat](), max(map(len, faced)), max(map(len, shown))
        exits, ones = _small(numbers[goes_on] * LANES), np.ones(len(nodes), np.float32)
        for seat in seats.tolist():
            is_own = decides & (actor == seat)
            stores, kind = np.cumsum(count * is_own) - count, np.where(is_own, count, -count)
            self.stores[nodes[is_own]] = stores[is_own]
            first, source = place[np.minimum(tree.first_child[nodes], len(tree) - 1)], held[:, seat] * LANES
            table = np.zeros((len(nodes), COLUMNS), int)
            table[:, [NODE, FIRST_CHILD, SOURCE, STORE]] = (
                np.transpose([numbers, first, held[:, seat], stores]) * LANES
            )
            table[:, [CHILDREN, SOLVED, KIND]] = np.transpose([count, count, kind])
            endings = np.flatnonzero(ends[:, seat])
            terms = self._terms(seat, endings, places[held[endings], seats], *payoffs(seat, nodes[endings]))
            plan = Plan(
                _small(table[:0]),
                _small(np.flatnonzero(live[goes_on, seat])),
                exits,
                ones,
                exits[:0],
                0,
                len(roots),
            )
            tables = table[is_own], table[decides & live[:, seat]], source, faced[seat] * LANES
            decisions, upward, source, needed = map(_small, tables)
            self.seats.append(_Seat(plan, decisions, upward, source, needed, len(shown[seat]), terms))

    def _terms(self, seat: int, endings: Ints, places: Ints, amounts: Floats, beats: Ints) -> Terms:
        ending, step = np.nonzero((amounts != 0) | (np.arange(amounts.shape[1]) == 0))
        order = np.argsort(beats[ending, step].sum(axis=1), kind="stable")
        ending, step, others = ending[order], step[order], np.delete(np.arange(places.shape[1]), seat)
        beats, places = beats[ending, step][:, others], places[ending][:, others]
        places = np.where(beats, (others * self.shown + places) * 2 * LANES, others * self.faced + places)
        places = np.take_along_axis(places, np.argsort(~beats, axis=1), axis=1)
        paid = amounts[ending, step].astype(np.float32)
        return Terms(_small(endings[ending] * LANES), paid, _small(beats.sum(axis=1)), _small(places))


def _small(numbers: Ints) -> Ints:
    return np.ascontiguousarray(numbers, np.int32)


class Street:
    """A bucket's reach is the share of its weight that has come this far."""

    def __init__(self, layout: Layout, weights: list[Floats]) -> None:
        """`weights` are each player's [board, bucket]. On the river, buckets are one vector of bands."""
        self._seats, (boards, width) = layout.seats, weights[0].shape
        self._weights = [(own / own.sum(axis=1, keepdims=True)).astype(np.float32) for own in weights]
        self._scratch, ones = zeros(layout.size * LANES), np.ones(width, np.float32)
        actions = max(int(own.decisions[:, CHILDREN].sum()) for own in layout.seats)
        regrets, self.averages = (
            zeros(len(weights), boards, width // LANES, actions, LANES) for _ in range(2)
        )
        self._sides = [
            Side(own.decisions, own.upward, own.held, own.faced, regret, average, ones)
            for own, regret, average in zip(layout.seats, regrets, self.averages, strict=True)
        ]
        rows = boards, len(weights)
        self._faced = Faced(zeros(*rows, layout.faced), zeros(*rows, layout.shown, 2, LANES))
        # One player's at a time:
        self.reach_in, self.values_out = (zeros(boards, layout.roots, width) for _ in range(2))
        self.reach_out, self.values_in = (zeros(boards, len(layout.onward), width) for _ in range(2))

    def steady(self, pot: float) -> None:
        for side in self._sides:
            for first, actions in (side.decisions[:, [STORE, CHILDREN]] // [LANES, 1]).tolist():
                side.regrets[:, :, first : first + actions] = pot * first_regrets(actions)[:, None]

    def send_down(self, seat: int, how: Pass) -> None:
        own, reach = self._seats[seat], (self._weights[seat], self.reach_in, self.reach_out)
        faced = self._faced, seat, own.shown
        kernels.send_down(own.plan, self._sides[seat], how, own.faced, *reach, *faced, BELOW, self._scratch)

    def send_up(self, seat: int, how: Pass) -> None:
        own, values = self._seats[seat], (self.values_in, self.values_out)
        kernels.send_up(own.plan, self._sides[seat], how, own.terms, self._faced, *values, self._scratch)
