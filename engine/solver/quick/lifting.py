"""Starting an exact solve from a quick one: each hand on each board takes the regrets of its bucket."""

import numpy as np

from engine.base.arrays import Floats, Ints
from engine.base.compiled import bare_kernel
from engine.base.jobs import Job, spread
from engine.base.vectors import LANES, load, padded, pointer, store, transpose
from engine.solver.exact import shares
from engine.solver.exact.batch import Batch, scratch
from engine.solver.exact.solver import Solver
from engine.solver.exact.street import Street
from engine.solver.quick.solver import QuickSolver

_MOST_REGRET = 30000
# By how many streets are still to come: the later the street, the more its hands have yet to learn.
_TRUST = 0.6, 1.2, 3.0
_HEAD_START = 100  # iterations


def lift(exact: Solver, quick: QuickSolver, job: Job) -> None:
    exact.head_start = _HEAD_START
    factor = exact.units.scale / quick.units.scale
    first, cut = exact.streets[0], quick.streets[0]
    for node in first.solved:
        learned = cut.stored_at(quick.solved[node.line])[0]
        first.stored_at(node)[0][:] = (learned * factor * _TRUST[5 - first.boards.shape[1]]).clip(
            -_MOST_REGRET, _MOST_REGRET
        )
    for street in exact.streets[1:]:
        if street.batch_of:
            _lift_street(street, quick, factor * _TRUST[5 - street.boards.shape[1]], job)


def _lift_street(street: Street, quick: QuickSolver, factor: float, job: Job) -> None:
    pooled = quick.later.streets[street.depth - 1]
    boards, buckets = quick.cards.places_of(street.boards)
    sides = [np.ascontiguousarray(buckets[:, side]) for side in quick.cards.rivers.sides]
    learned = {node.line: batch.stored_at(node)[0] for node, batch in pooled.batch_of.items()}

    def fill(batch: Batch) -> None:
        for seat, own in zip(quick.seats, sides, strict=True):
            table = np.zeros(
                (pooled.boards, pooled.width + 1, padded(batch.layout.actions[seat])), np.float32
            )
            for node, at in batch.layout.stores.items():
                if node.table.seat == seat:
                    regrets = learned[node.line].reshape(len(node.children), pooled.boards, -1)
                    regrets = (regrets * np.float32(factor)).clip(-_MOST_REGRET, _MOST_REGRET)
                    regrets = shares.from_regrets(regrets) if street.compact else regrets
                    table[:, :-1, at : at + len(node.children)] = regrets.transpose(1, 2, 0)
            rows, room = np.empty(LANES, np.int32), scratch(LANES * LANES)
            _spread_out(table, boards, own, batch.sides[seat].regrets, rows, room)

    spread(fill, street.batches, job)


@bare_kernel
def _spread_out(table: Floats, boards: Ints, buckets: Ints, out: Floats, rows: Ints, room: Floats) -> None:
    """From [pooled board, bucket, action] to [board, block, action, lane]. The last bucket is for no hand."""
    _, places, width = table.shape
    _, blocks, actions, _ = out.shape
    for board in range(len(out)):
        for block in range(blocks):
            for lane in range(LANES):
                rows[lane] = (
                    boards[board] * places + min(buckets[board, block * LANES + lane], places - 1)
                ) * width
            for first in range(0, actions, LANES):
                transpose(pointer(table, first), pointer(rows, 0), pointer(room, 0), None)
                for action in range(min(LANES, actions - first)):
                    at = ((board * blocks + block) * actions + first + action) * LANES
                    store(out, at, load(room, action * LANES))
