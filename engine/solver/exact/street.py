"""The solver's state for one street, and its passes over that street and those after it."""

from collections.abc import Collection, Mapping
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from engine.base.arrays import Floats, Ints
from engine.base.jobs import Job, spread
from engine.base.vectors import LANES, aligned_zeros, has_halves, padded
from engine.scenario.game import Node
from engine.solver.exact import shares
from engine.solver.exact.batch import Batch, Stored
from engine.solver.exact.endings import strength_orders
from engine.solver.exact.kernels import FULL, SCORE, TINY, BoardChunk, Pass
from engine.solver.exact.layout import exact_street, heads_up, payoffs
from engine.solver.exact.shares import SharesPass
from engine.solver.exact.symmetry import Symmetry
from engine.tree.dealer import Measure
from engine.tree.fixed import Strategies
from engine.tree.leaves import Leaves
from engine.tree.reach import Strategy

PACKED_FROM = 16_000_000  # regrets on one street: with more, they are kept as float16
_MOST_STORED = 60000
_CELLS_A_TASK = 4_000_000  # a few milliseconds, so that threads finish together and cancelling is quick
_WORTH_THREADS = 400_000  # cells
_PARTS = 8  # into which the cards after a single board are split


class Units(NamedTuple):
    """The kernels work on (payoff - origin) × scale, which suits float16 and spares float32's digits."""

    origins: Mapping[int, float]
    scale: float


class Street:
    def __init__(
        self,
        leaves: Leaves,
        symmetry: Symmetry,
        depth: int,
        roots: list[Node],
        fixed: Strategies,
        never: Collection[str],
    ) -> None:
        self.leaves, dealer = leaves, leaves.dealer
        self.dealer, self.symmetry, self.depth, self._fixed = dealer, symmetry, depth, fixed
        self.tree = tree = exact_street(leaves, symmetry.runouts, depth, roots)
        widths = [padded(len(combos)) for combos in dealer.ranges.combos]
        self.batches = [Batch(tree, some, widths, fixed, never) for some in tree.batches()]
        self.batch_of = {node: batch for batch in self.batches for node in batch.layout.stores}
        self.next = Street(leaves, symmetry, depth + 1, tree.onward, fixed, never) if tree.onward else None
        self.orbits = symmetry.orbits(depth)
        self.widths = {seat: widths[seat] for seat in dealer.ranges.seats}
        self.cells = len(self.orbits.solved) * sum(batch.cells for batch in self.batches)
        self.numbers = len(self.orbits.solved) * sum(batch.numbers for batch in self.batches)
        self.threaded = self.cells > _WORTH_THREADS
        self.packed = self.numbers >= PACKED_FROM and heads_up(dealer) and has_halves()
        # Bytes would change a fixed strategy.
        self.may_be_compact = heads_up(dealer) and not tree.exits and len(self.solved) == len(self.batch_of)
        self.compact = False  # kept as `shares`

    @property
    def kind(self) -> type[np.number[Any]]:
        return np.uint8 if self.compact else np.float16 if self.packed else np.float32

    @property
    def bytes_needed(self) -> int:
        """Regrets and averages, the order of the hands, and what passes to the next street."""
        width, rows = sum(self.widths.values()), len(self.orbits.source)
        tails = len(self.orbits.solved) * sum(batch.tails for batch in self.batches)
        stored = np.dtype(self.kind).itemsize * (self.numbers + (tails if self.compact else self.numbers))
        return stored + rows * width * (2 + 24 * len(self.tree.exits))

    @property
    def boards(self) -> Ints:
        """Those that are solved."""
        return np.asarray(self.symmetry.runouts.boards[self.depth][self.orbits.solved])

    @property
    def solved(self) -> list[Node]:
        """Its decisions that are not fixed, in the order of their lines."""
        return sorted((n for n in self.batch_of if n.line not in self._fixed), key=lambda node: node.line)

    @property
    def card_chance(self) -> float:
        dealt = self.depth and self.dealer.level(self.depth - 1) != self.depth
        return self.dealer.card_chance(self.depth) if dealt else 1.0

    def allocate(self, weights: Mapping[int, Floats], units: Units) -> None:
        dealer, boards, self._units = self.dealer, self.boards, units
        for batch in self.batches:
            batch.allocate(len(boards), self.kind, weights)
        for node in (node for node in self.batch_of if node.line in self._fixed):
            strategy = self._fixed[node.line]
            on_rows = strategy[:, self.orbits.solved // (len(self.orbits.source) // strategy.shape[1])]
            for stored in self.stored_at(node):
                pack(stored, FULL * on_rows)

        first, second = dealer.ranges.seats[:2]
        pair = strength_orders(
            boards, dealer.game.spot.dead, *(dealer.ranges.combos[s] for s in (first, second))
        )
        self.rivals = {seat: second if seat == first else first for seat in self.widths}
        self.orders = {seat: pair if seat == first else pair[::-1] for seat in self.widths}
        self._paid = {seat: [self._payoffs(batch, seat) for batch in self.batches] for seat in self.widths}
        exits = len(self.tree.exits)
        self._reach_out = {seat: self.by_hand(len(boards), exits, seat) for seat in self.widths}
        self._values_in = {seat: self.by_hand(len(boards), exits, seat) for seat in self.widths}
        self._plan_tasks()

    def by_hand(self, rows: int, nodes: int, seat: int) -> Floats:
        """Zeros [row, node, hand], as the kernels take them."""
        width = self.widths[seat]
        return np.asarray(aligned_zeros(rows * nodes * width).reshape(rows, nodes, width))

    def stored_at(self, node: Node) -> tuple[Stored, Stored]:
        return self.batch_of[node].stored_at(node)

    def learned_at(self, node: Node) -> tuple[Floats, Floats]:
        """A copy of a decision's regrets and averages [action, board, hand], however they are stored."""
        (regrets, averages), hands = self.stored_at(node), len(self.dealer.ranges.combos[node.table.seat])
        if self.compact:
            regrets, averages = shares.regrets_from(regrets), shares.averages_from(averages)
        return unpack(regrets, hands), unpack(averages, hands)

    def set_learned(self, node: Node, regrets: Floats, averages: Floats) -> None:
        regrets = regrets.clip(-_MOST_STORED, _MOST_STORED)
        if self.compact:
            regrets, averages = shares.from_regrets(regrets), shares.from_averages(averages)
        for stored, numbers in zip(self.stored_at(node), (regrets, averages), strict=True):
            pack(stored, numbers)

    def strategy(self, node: Node, rows: Ints | slice = slice(None)) -> Strategy:
        """A decision's average strategy on some rows of the street."""
        seat, source, renaming = node.table.seat, self.orbits.source[rows], self.orbits.renaming[rows]
        hands, (needed, which) = (
            len(self.dealer.ranges.combos[seat]),
            np.unique(source, return_inverse=True),
        )
        stored = self.stored_at(node)[1][:, needed]
        stored = shares.averages_from(stored) if self.compact else stored
        average = unpack(stored, hands, np.float32 if len(source) > 52 else np.float64)
        np.maximum(average, TINY, out=average)
        average /= average.sum(axis=0)
        average, came_from = average[:, which], np.argsort(self.symmetry.hands(seat), axis=1)
        for each in np.unique(renaming[renaming > 0]):
            average[:, renaming == each] = average[:, renaming == each].take(came_from[each, :hands], axis=2)
        return average

    def usual_reach(self, seat: int, reach: Floats, job: Job) -> Floats:
        """A seat's reach at the next street by its average strategy. It lasts until that seat's next pass."""
        out = self._values_in[seat]

        def send_down(task: tuple[int, BoardChunk]) -> None:
            self.batches[task[0]].send_down(seat, task[1], Pass(SCORE), reach, out)

        spread(send_down, self._tasks, job, None if self.threaded else 1)
        return out

    def shares_pass(self, seat: int, age: int = 0, usual: Floats | None = None) -> SharesPass | None:
        if not self.compact:
            return None
        # Hands that differ only by suits which are merged must be rounded alike.
        dithers = (shares.dither(self.symmetry.hands(s).min(axis=0), age) for s in (seat, self.rivals[seat]))
        return SharesPass(self.by_hand(0, 0, seat) if usual is None else usual, *dithers)

    def walk(
        self,
        how: Pass,
        compact: SharesPass | None,
        seat: int,
        averaging: int,
        reach: Mapping[int, Floats],
        out: Floats,
        job: Job,
    ) -> None:
        """From reach [board before, root, hand] to the seat's values, which are added to `out`."""
        own = compact if self.compact else None
        unblended, values_in = how._replace(blend=0.0), self._values_in[seat]

        def send_down(task: tuple[int, BoardChunk]) -> None:
            batch = self.batches[task[0]]
            for other in self.widths if len(batch.layout.plan.exits) else ():
                if other != seat:
                    theirs = how if other == averaging else unblended
                    batch.send_down(other, task[1], theirs, reach[other], self._reach_out[other])

        def walk(task: tuple[int, BoardChunk]) -> None:
            batch, paid, seats = self.batches[task[0]], self._paid[seat][task[0]], (seat, self.rivals[seat])
            once = unblended if len(batch.layout.plan.exits) else how
            batch.walk(seats, self.orders[seat], task[1], once, own, paid, reach, values_in, parts)

        threads = None if self.threaded else 1
        if self.tree.exits:
            spread(send_down, self._tasks, job, threads)
            values_in.fill(0)
            self._price_exits(self.tree.priced, how, seat, job)
            if self.next:
                self.next.walk(how, compact, seat, averaging, self._reach_out, values_in, job)
        parts = out if self._parts == 1 else self.by_hand(self._parts, out.shape[1], seat)
        spread(walk, self._tasks, job if threads is None else None, threads)
        if self._parts > 1:
            out += parts.sum(axis=0)
        if self.depth:
            self.symmetry.even_out(self.depth - 1, seat, out)

    def pieces(self, chunk: BoardChunk) -> list[tuple[int, slice]]:
        """Spans of a chunk for each batch, no two of which add to the same values.

        So the order of no sum depends on the threads, and neither does the result.
        """
        edges, pieces = [0, *(np.flatnonzero(np.diff(chunk.into)) + 1).tolist(), len(chunk.into)], []
        for number, batch in enumerate(self.batches):
            count = max(batch.cells * len(chunk.board) // _CELLS_A_TASK, _PARTS if self.threaded else 1)
            cuts = sorted({edges[(len(edges) - 1) * at // count] for at in range(count + 1)})
            pieces += [(number, slice(*span)) for span in pairwise(cuts)]
        return pieces

    def _plan_tasks(self) -> None:
        solved, source, _ = self.orbits
        before = self.symmetry.orbits(max(self.depth - 1, 0))
        run = len(source) // len(before.source)
        # A board stands for its images after the same earlier cards. `even_out` then shares out the hands.
        siblings = np.arange(len(source)) // run == solved[source] // run
        weight = np.bincount(source[siblings]) * self.card_chance
        boards, parent = np.arange(len(solved)), before.source[solved // run]
        self._parts = _PARTS if len(before.solved) == 1 and self.threaded and run > 1 else 1
        into = parent if self._parts == 1 else boards * _PARTS // len(boards)
        chunk = BoardChunk(boards, parent, into, weight)
        self._tasks = [(number, chunk.part(span)) for number, span in self.pieces(chunk)]

    def _payoffs(self, batch: Batch, seat: int) -> Floats:
        paid = payoffs(self.leaves, batch.layout, seat, Measure(seat))
        return np.ascontiguousarray((paid - self._units.origins[seat]) * self._units.scale, np.float32)

    def _price_exits(self, ends: list[Node], how: Pass, seat: int, job: Job) -> None:
        dealer, origin = self.dealer, self._units.origins[seat]
        hands = [len(combos) for combos in dealer.ranges.combos]
        for end in ends:
            job.check()
            at, reach = self.tree.exits[end], list(dealer.ranges.weights)
            for other in (other for other in self.widths if other != seat):
                reach[other] = self._reach_out[other][:, at, : hands[other]].astype(float)
            mass = dealer.masses(end.depth, seat, tuple(reach)) if origin else None
            values = self.leaves[end].values(seat, tuple(reach), Measure(seat), mass)
            values = values if mass is None else values - origin * mass
            self._values_in[seat][:, at, : hands[seat]] = dealer.pool(self.depth, values) * self._units.scale


def unpack(stored: Stored, hands: int, kind: type[np.floating] = np.float32) -> Floats:
    """A copy [action, board, hand] of stored numbers."""
    return stored.astype(kind, order="C").reshape(*stored.shape[:2], -1)[:, :, :hands]


def pack(stored: Stored, numbers: Floats) -> None:
    """The reverse of `unpack`."""
    whole, rest = divmod(numbers.shape[2], LANES)
    stored[:, :, :whole] = numbers[:, :, : whole * LANES].reshape(*numbers.shape[:2], whole, LANES)
    if rest:
        stored[:, :, whole, :rest] = numbers[:, :, whole * LANES :]
