"""The betting on the pooled streets of a quick solve.

Each works out what its betting adds to checking down, and the street before it prices the check down on its
own finer view of the cards. So pooling blurs only the later bets, never the pot that is already there.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from engine.base.arrays import Floats, Ints
from engine.base.jobs import Job, spread
from engine.base.vectors import LANES, aligned_zeros, padded
from engine.cards.combos import COMBOS
from engine.scenario.game import Node, checked_down
from engine.solver.exact.batch import Batch, Stored, scratch
from engine.solver.exact.kernels import BoardChunk, Pass
from engine.solver.exact.layout import StreetTree
from engine.solver.quick import kernels
from engine.solver.quick.cards import PooledBoards, PooledCards
from engine.solver.quick.kernels import Rows, add_products, rows_of
from engine.table.settlement import Payoffs, Settlement
from engine.tree.dealer import Dealer, Measure
from engine.tree.leaves import payout_of

_ENDINGS_A_BATCH = 128
_CELLS_A_TASK = 1_500_000  # so that a task's numbers stay in the cache
_NO_WEIGHTS = np.zeros(0)


class PooledStreet:
    """A bucket's reach is the share of its weight that has come this far, and its value that of one hand."""

    def __init__(self, tree: StreetTree, seats: Sequence[int], cards: PooledBoards) -> None:
        self.tree, self.cards = tree, cards
        self.boards, self.width = cards.weights[0].shape
        widths = [self.width if seat in seats else 0 for seat in range(len(tree.roots[0].table.stacks))]
        self.batches = [Batch(tree, roots, widths, (), ()) for roots in tree.batches(_ENDINGS_A_BATCH)]
        for batch in self.batches:
            batch.allocate(self.boards, np.float32, dict.fromkeys(seats, np.ones(self.width, np.float32)))
        self.batch_of = {node: batch for batch in self.batches for node in batch.layout.stores}
        self.cells = self.boards * sum(batch.cells for batch in self.batches)
        self.reach_in, self.values_out = (self._zeros(len(tree.roots)) for _ in range(2))
        self.reach_out, self.values_in = (self._zeros(len(tree.onward)) for _ in range(2))

    @property
    def solved(self) -> list[Node]:
        return sorted(self.batch_of, key=lambda node: node.line)

    def stored_at(self, node: Node) -> tuple[Stored, Stored]:
        return self.batch_of[node].stored_at(node)

    def _zeros(self, nodes: int) -> Floats:
        zeros: Floats = aligned_zeros(self.boards * nodes * self.width)
        return zeros.reshape(self.boards, nodes, self.width)


class _StreetPass(NamedTuple):
    """What one player's pass over a pooled street multiplies, below some of its roots."""

    street: PooledStreet
    batches: list[tuple[Batch, Rows]]  # each with its endings
    roots: Rows  # less a check down
    down: Rows  # from the exits of the street before to its roots
    up: Rows


class _Route(NamedTuple):
    checked_down: Rows  # on the first street
    going_on: Ints  # those of its endings that have more betting
    streets: list[_StreetPass]


class LaterStreets:
    """Prices the two-handed `ends` of a game that `first_street` has cut. One pass may run at a time."""

    def __init__(self, dealer: Dealer, ends: list[Node], cards: PooledCards) -> None:
        self.game, self.seats, self.ends, self.cards = dealer.game, dealer.ranges.seats, ends, cards
        self.streets, roots = list[PooledStreet](), [end.beyond for end in ends if end.beyond]
        for depth, boards in enumerate(cards.streets, 1):
            self.streets.append(PooledStreet(StreetTree(depth, roots), self.seats, boards))
            roots = self.streets[-1].tree.onward
        self.cells, first = sum(street.cells for street in self.streets), self.streets[0]
        tasks = max(self.cells // _CELLS_A_TASK // 2 * 2, 1)
        self._spans = list(pairwise(sorted({first.boards * task // tasks for task in range(tasks + 1)})))
        self._room = aligned_zeros((first.boards * first.width + 1 + padded(COMBOS)) * LANES)
        self._routes: dict[tuple[int, Measure, float, range], _Route] = {}
        self._endings: dict[tuple[Batch, int, Measure, float], Rows] = {}
        self._paid: dict[Node, Payoffs] = {}

    def origin(self, measure: Measure) -> float:
        """Payoffs count from here, about an even share, which leaves most showdowns only one part."""
        return float(measure.of(self._payoffs(self.ends[0]))[::2].mean())

    def walk(
        self,
        how: Pass,
        seat: int,
        measure: Measure,
        scale: float,
        ends: range,
        reach: Floats,
        out: Floats,
        job: Job,
        *,
        with_check_down: bool = True,
    ) -> None:
        """From the opponent's reach [1, end, hand], add to the seat's values at a run of the `ends`."""
        side, first, cards = self.seats.index(seat), self.streets[0], self.cards
        if (key := (side, measure, scale, ends)) not in self._routes:
            self._routes[key] = self._route(*key)
        checked, exits, passes = self._routes[key]
        if with_check_down:
            add_products(checked, cards.exact[side], (0, 1), reach, out)
        if passes:
            root = int(passes[0].roots.source[0]) // first.width
            kernels.deal_down(cards.deals[1 - side], exits, root, reach, first.reach_in, self._room)
            spread(lambda span: self._walk(passes, how, side, span), self._spans, job)
            kernels.deal_up(cards.deals[side], exits, root, first.values_out, 1 / cards.left, out, self._room)

    def _walk(self, passes: list[_StreetPass], how: Pass, side: int, span: tuple[int, int]) -> None:
        (street, batches, roots, _, _), seat, rival = passes[0], self.seats[side], self.seats[1 - side]
        if len(passes) > 1:
            later, boards = passes[1], np.arange(*span)
            run, chunk = later.street.boards // street.boards, BoardChunk(boards, boards, boards, _NO_WEIGHTS)
            below, cards = (span[0] * run, span[1] * run), later.street.cards
            for batch, _ in batches:
                batch.send_down(rival, chunk, how, street.reach_in, street.reach_out)
            later.street.reach_in[slice(*below)] = street.values_in[slice(*span)] = 0
            add_products(later.down, cards.down[1 - side], below, street.reach_out, later.street.reach_in)
            self._walk(passes[1:], how, side, below)
            add_products(later.up, cards.up[side], below, later.street.values_out, street.values_in)
            how = how._replace(blend=0.0)
        arrays = street.cards.matchups[side], street.reach_in, street.values_in, street.values_out
        for batch, endings in batches:
            plan, sides = batch.layout.plan, (batch.sides[seat], batch.sides[rival])
            room = scratch(2 * len(plan.counts) * street.width)
            kernels.walk_boards(plan, sides, span, how, endings, *arrays, room)
        add_products(roots, street.cards.matchups[side], span, street.reach_in, street.values_out)

    def _route(self, side: int, measure: Measure, scale: float, ends: range) -> _Route:
        origin, rival = self.origin(measure), self.seats[1 - side]

        def factors(nodes: Sequence[Node]) -> Floats:
            """[part, node]"""
            win, tie, lose = np.array([measure.of(self._payoffs(node)) for node in nodes]).T[:: 1 - 2 * side]
            parts = np.array([(win + lose) / 2 - origin, (win - lose) / 2, tie - (win + lose) / 2])
            parts[np.abs(parts) < 1e-12 * abs(origin)] = 0
            return np.asarray(parts[: self.cards.parts] * scale)

        def endings_of(batch: Batch, tree: StreetTree) -> Rows:
            if (key := (batch, side, measure, scale)) not in self._endings:
                nodes = batch.layout.nodes
                endings = [number for number, node in enumerate(nodes) if not tree.decides(node)]
                endings.sort(key=lambda number: sum(nodes[number].table.live))  # Folds have no edge.
                held, paid = batch.layout.held[rival, endings], factors([nodes[number] for number in endings])
                self._endings[key] = rows_of(held, np.array(endings) * LANES, paid)
            return self._endings[key]

        numbers, widths = np.array(ends), [matrices.shape[3] for matrices in self.cards.exact]
        checked = rows_of(
            numbers * widths[side], numbers * widths[1 - side], factors([self.ends[n] for n in ends])
        )
        going_on = np.array([number for number in ends if self.ends[number].beyond], np.int64)
        roots, passes, before = [end.beyond for end in self.ends[ends.start : ends.stop] if end.beyond], [], 0
        for street in self.streets:
            if not roots:
                break
            tree, wanted = street.tree, set(roots)
            numbers = np.array([number for number, root in enumerate(tree.roots) if root in wanted])
            roots, at, ones = (
                [tree.roots[n] for n in numbers],
                numbers * street.width,
                np.ones((1, len(roots))),
            )
            batches = [
                (batch, endings_of(batch, tree))
                for batch in street.batches
                if batch.roots.start <= numbers[-1] and numbers[0] < batch.roots.stop
            ]
            deal = rows_of(numbers * before, at, ones), rows_of(at, numbers * before, ones)
            passes.append(_StreetPass(street, batches, rows_of(at, at, -factors(roots)), *deal))
            roots, before = [node for node in tree.nodes_below(roots) if node in tree.exits], street.width
        return _Route(checked, going_on, passes)

    def _payoffs(self, node: Node) -> Payoffs:
        """When the first player wins, ties and loses, with no more betting."""
        if node not in self._paid:
            realisation, hero = node.spec.realisation if node.unfinished else None, self.game.spot.hero
            self._paid[node] = _payoffs(checked_down(self.game, node), tuple(self.seats), hero, realisation)
        return self._paid[node]


@lru_cache(maxsize=8192)  # The same tree is often solved on one flop after another.
def _payoffs(settlement: Settlement, seats: tuple[int, ...], hero: int, realisation: float | None) -> Payoffs:
    strengths = np.zeros((3, len(settlement.table.stacks)), int)
    strengths[:, seats] = (1, 0), (0, 0), (0, 1)
    return payout_of(settlement, hero, realisation)(strengths)
