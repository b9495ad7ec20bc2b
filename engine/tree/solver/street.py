"""The solver's state for one street, and its passes over that street and those after it."""

from collections.abc import Collection
from itertools import pairwise

import numpy as np

from engine.base.arrays import Floats, ratio
from engine.base.jobs import CORES, Job, spread
from engine.equity.heads_up import hands_of, twins
from engine.equity.levels import board_levels, open_combos
from engine.scenario.game import Node
from engine.tree.dealer import Dealer, Measure
from engine.tree.fixed import Strategies
from engine.tree.holdings import Strategy
from engine.tree.solver.kernels import SEND_DOWN, Boards, Matchup, Pass, walk_boards
from engine.tree.solver.layout import flatten
from engine.tree.solver.symmetry import Symmetry

_CELLS_PER_CHUNK = 20_000_000  # a few hundredths of a second, so that cancelling is quick
_WORTH_THREADS = 200_000


class Street:
    def __init__(
        self, dealer: Dealer, roots: list[Node], fixed: Strategies, never: Collection[str], symmetry: Symmetry
    ) -> None:
        self.dealer, self.depth, self._symmetry = dealer, roots[0].depth, symmetry
        self._layout, self.stores, self._width, self._exits = flatten(dealer, roots, fixed, never)
        self._onward = [at for at, node in enumerate(self._exits) if node.children]
        later = [self._exits[at] for at in self._onward]
        self.next = Street(dealer, later, fixed, never, symmetry) if later else None
        self._fixed = fixed

        # The dealer needs every board, so suits are merged only where the kernel settles all the endings.
        self.orbits = symmetry.orbits(self.depth, used=not self._exits)
        self._rows_before = len(dealer.runouts.boards[max(self.depth - 1, 0)])
        self._boards = self._lay_out_boards()
        self._matchups = {seat: self._matchup(seat) for seat in dealer.holdings.seats}
        self.regrets: Floats = np.empty((0, 0), np.float32)
        self._averages = self.regrets

    @property
    def bytes_needed(self) -> int:
        """Regrets and averages, the strategies handed out, and what passes between streets."""
        rows, seats = len(self.orbits.source), len(self._layout.sizes)
        between = 8 * len(self._exits) * (seats + 1) * rows * int(self._layout.sizes.max())
        return 4 * self._width * (2 * len(self.orbits.solved) + rows) + between

    def allocate(self) -> None:
        self.regrets, self._averages = np.zeros((2, len(self.orbits.solved), self._width), np.float32)
        rows = self.orbits.solved
        for node in self.stores:
            if node.line in self._fixed:
                strategy = self._fixed[node.line]
                on_rows = strategy[:, rows // (len(self.orbits.source) // strategy.shape[1])]
                self.regrets_of(node)[:] = self.averages_of(node)[:] = on_rows
        shape = (len(self._exits), len(self._layout.sizes), len(self.orbits.source), self._layout.sizes.max())
        self._reach_out, self._values_in = np.zeros(shape), np.zeros((shape[0], *shape[2:]))

    def regrets_of(self, node: Node) -> Floats:
        """[action, solved row, hand], as a view."""
        return self._block(self.regrets, node)

    def averages_of(self, node: Node) -> Floats:
        return self._block(self._averages, node)

    def strategy(self, node: Node) -> Strategy:
        """A decision's average strategy on every board."""
        sums = self.averages_of(node)
        average = ratio(sums, sums.sum(axis=0, dtype=float), 1 / len(sums))
        if len(self.orbits.source) > 52:
            average = average.astype(np.float32)
        if len(self.orbits.solved) == len(self.orbits.source):
            return average
        came_from = np.argsort(self._matchups[node.table.seat].renamed, axis=1)
        return average[:, self.orbits.source[:, None], came_from[self.orbits.renaming]]

    def walk(self, how: Pass, reach: Floats, job: Job) -> Floats:
        """From reach [subtree, seat, row before, hand] to one seat's values [subtree, row before, hand]."""
        if self._exits:
            self._run(how._replace(task=SEND_DOWN), reach, job)
            self._value_exits(how, job)
        values = self._run(how, reach, job)
        if self.depth and self.dealer.level(self.depth - 1) != self.depth:
            values *= self.dealer.card_chance(self.depth)
        return values

    def _value_exits(self, how: Pass, job: Job) -> None:
        sizes = self._layout.sizes
        for at, end in enumerate(self._exits):
            if not end.children:
                job.check()
                reach = tuple(self._reach_out[at, seat, :, :size].copy() for seat, size in enumerate(sizes))
                values = self.dealer.values(end, how.seat, reach, Measure(how.seat), None)
                self._values_in[at, :, : sizes[how.seat]] = self.dealer.pool(self.depth, values)
        if self.next:
            self._values_in[self._onward] = self.next.walk(how, self._reach_out[self._onward], job)

    def _run(self, how: Pass, reach: Floats, job: Job) -> Floats:
        def run(chunk: tuple[int, int]) -> Floats:
            values = np.zeros((len(reach), self._rows_before, reach.shape[3]))
            stored, between = (self.regrets, self._averages), (self._reach_out, self._values_in)
            layout, boards, matchup = self._layout, self._boards, self._matchups[how.seat]
            walk_boards(*chunk, layout, boards, matchup, how, *stored, reach, *between, values)
            return values

        boards, cells = len(self.regrets), self.regrets.size
        if cells < _WORTH_THREADS:
            return run((0, boards))
        # The split does not depend on the machine, so neither does the order of any sum.
        chunks = min(boards, max(8, cells // _CELLS_PER_CHUNK))
        parts = spread(run, pairwise(boards * at // chunks for at in range(chunks + 1)), job, CORES)
        return sum(parts[1:], parts[0])

    def _block(self, stored: Floats, node: Node) -> Floats:
        actions, hands, at = len(node.children), self._layout.sizes[node.table.seat], self.stores[node]
        return stored[:, at : at + actions * hands].reshape(-1, actions, hands).transpose(1, 0, 2)

    def _lay_out_boards(self) -> Boards:
        solved, source, renaming = self.orbits
        cards, dead = self.dealer.runouts.boards[self.depth][solved], self.dealer.game.spot.dead
        free = np.array(open_combos(cards, dead))
        levels = board_levels(cards, dead) if cards.shape[1] == 5 else free
        images, run = np.argsort(source, kind="stable"), len(source) // self._rows_before
        first_image = np.searchsorted(source[images], np.arange(len(solved) + 1))
        return Boards(solved, levels, free, first_image, images // run, renaming[images], solved // run)

    def _matchup(self, seat: int) -> Matchup:
        combos = self.dealer.holdings.combos
        rival = next(other for other in self.dealer.holdings.seats if other != seat)
        mine, theirs = combos[seat], combos[rival]
        renamed = self._symmetry.hands(seat).astype(np.uint16)
        return Matchup(rival, hands_of(mine), hands_of(theirs), twins(mine, theirs), renamed)
