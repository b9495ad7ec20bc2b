"""A few subtrees of one street with what has been learned in them: the unit of the kernels' work."""

import copy
import threading
from collections.abc import Collection, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.base.arrays import Floats
from engine.base.vectors import LANES, aligned_zeros
from engine.scenario.game import Node
from engine.solver.exact import boards, kernels
from engine.solver.exact.endings import StrengthOrder
from engine.solver.exact.kernels import BoardChunk, Pass, Side
from engine.solver.exact.layout import StreetTree, lay_out
from engine.solver.exact.shares import SharesPass

Stored = NDArray[Any]  # float32, float16, or the bytes of `shares`

_room = threading.local()
_NO_TALLIES = np.zeros((0, 0, 2), np.float32)


class Batch:
    def __init__(
        self,
        tree: StreetTree,
        roots: range,
        widths: Sequence[int],
        fixed: Collection[str],
        never: Collection[str],
    ) -> None:
        self._tree, self.roots, self._fixed = tree, roots, fixed
        self.layout = lay_out(tree, roots, fixed, never)
        self._widths = widths  # by seat: its hands, in whole vectors
        self._stored: dict[int, tuple[Stored, Stored, Floats]] = {}
        self.sides: dict[int, Side] = {}

    @property
    def numbers(self) -> int:
        """How many regrets it keeps for each board, and as many averages."""
        return int(np.dot(self.layout.actions, self._widths))

    @property
    def tails(self) -> int:
        """How many averages, if they are kept as `shares`."""
        return int(np.dot(self.layout.tails, self._widths))

    @property
    def cells(self) -> int:
        """A measure of its work on each board."""
        return len(self.layout.nodes) * sum(self._widths)

    def allocate(self, rows: int, kind: type[np.number[Any]], weights: Mapping[int, Floats]) -> None:
        for seat, weight in weights.items():
            counts = self.layout.actions, self.layout.tails if kind is np.uint8 else self.layout.actions
            shapes = ((rows, self._widths[seat] // LANES, count[seat], LANES) for count in counts)
            regrets, averages = (aligned_zeros(int(np.prod(shape)), kind).reshape(shape) for shape in shapes)
            self._stored[seat] = regrets, averages, 1 / np.where(weight > 0, weight, np.float32(1))
        self._take_sides()

    def with_never_taken(self, never: Collection[str]) -> "Batch":
        """The same batch and storage, with other lines counting as never taken."""
        other = copy.copy(self)
        other.layout = lay_out(self._tree, self.roots, self._fixed, never)
        other._take_sides()
        return other

    def stored_at(self, node: Node) -> tuple[Stored, Stored]:
        """A decision's regrets and averages, as views [action, board, block, lane]."""
        at, (regrets, averages, _) = self.layout.stores[node], self._stored[node.table.seat]
        own = kept = slice(at, at + len(node.children))
        if averages.dtype == np.uint8:
            at = self.layout.tail_stores[node]
            kept = slice(at, at + len(node.children) - 1)
        return regrets[:, :, own].transpose(2, 0, 1, 3), averages[:, :, kept].transpose(2, 0, 1, 3)

    def send_down(self, seat: int, chunk: BoardChunk, how: Pass, reach_in: Floats, reach_out: Floats) -> None:
        kernels.send_down(
            self.layout.plan, self.sides[seat], chunk, how, reach_in, reach_out, scratch(self._scratch_size)
        )

    def walk(
        self,
        seats: tuple[int, int],
        orders: tuple[StrengthOrder, StrengthOrder],
        chunk: BoardChunk,
        how: Pass,
        compact: SharesPass | None,
        paid: Floats,
        reach: Mapping[int, Floats],
        values_in: Floats,
        values_out: Floats,
    ) -> Floats:
        """Add the first seat's values to `values_out`, and return the tallies if the pass takes them."""
        plan, (seat, rival), tallies = self.layout.plan, seats, _NO_TALLIES
        if how.task == kernels.TALLY:
            tallies = np.empty((len(chunk.board), len(plan.counts), 2), np.float32)
        sides, came = (self.sides[seat], self.sides[rival]), (reach[seat], reach[rival])
        boards.walk_boards(
            plan,
            sides,
            orders,
            chunk,
            how,
            compact,
            paid,
            came,
            values_in,
            values_out,
            tallies,
            scratch(self._scratch_size),
        )
        return tallies

    def _take_sides(self) -> None:
        plan, held, self.sides = self.layout.plan, self.layout.held, {}
        for seat, (regrets, averages, per_weight) in self._stored.items():
            if regrets.dtype == np.float16:  # numba has no such type, so its kernels take the bits.
                regrets, averages = regrets.view(np.uint16), averages.view(np.uint16)
            is_own, upward = plan.decisions[:, kernels.ACTOR] == seat, plan.decisions.copy()
            upward[is_own, kernels.KIND] = np.maximum(upward[is_own, kernels.SOLVED], 1)
            at_endings = held[seat, plan.endings // LANES]
            self.sides[seat] = Side(
                upward[is_own], upward, held[seat], at_endings, regrets, averages, per_weight
            )
        self._scratch_size = boards.scratch_size(plan, max(self._widths))


def scratch(size: int) -> Floats:
    """This thread's room for a kernel to work in."""
    if len(getattr(_room, "scratch", ())) < size:
        _room.scratch = aligned_zeros(size)
    room: Floats = _room.scratch
    return room
