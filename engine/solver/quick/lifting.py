"""Starting an exact solve from a quick one: each hand on each board starts as its bucket plays."""

import numpy as np

from engine.base.arrays import Floats, Ints
from engine.base.compiled import bare_kernel
from engine.base.jobs import Job, spread
from engine.base.vectors import LANES, load, padded, pointer, store, transpose
from engine.solver.exact import shares
from engine.solver.exact.batch import Batch, Stored, scratch
from engine.solver.exact.kernels import TINY
from engine.solver.exact.solver import Solver
from engine.solver.exact.street import Street
from engine.solver.quick.solve import LARGE
from engine.solver.quick.solver import QuickSolver

_MOST_REGRET = 30000
# By how many streets are still to come: the later the street, the more its hands have yet to learn.
_TRUST = 0.6, 1.2, 1.9
_TRUST_IF_LARGE = 0.85
_STEADYING = 0.3  # of a river decision's mean regret
_HEAD_START = 25  # iterations
_GAMMA = 3  # After it the first strategies are worth more.


def lift(exact: Solver, quick: QuickSolver, job: Job) -> None:
    exact.head_start, exact.gamma = _HEAD_START, _GAMMA
    factor = exact.units.scale / quick.units.scale
    if len(quick.whole.nodes) > LARGE:  # It is pooled more coarsely, so has more to unlearn.
        factor *= _TRUST_IF_LARGE
    first, cut = exact.streets[0], quick.streets[0]
    for node in first.solved:
        first.stored_at(node)[0][:] = _regrets(cut.stored_at(quick.solved[node.line]), first, factor)
    for street in exact.streets[1:]:
        if street.batch_of:
            _lift_street(street, quick, factor, job)


def _regrets(learned: tuple[Stored, Stored], street: Street, factor: float) -> Floats:
    """Those that play a decision's average strategy, and are about as hard to move as its own were."""
    regrets, averages = learned[0], np.maximum(learned[1], TINY)
    sums, to_come = (
        np.maximum(regrets, 0).sum(axis=0),
        5 - street.symmetry.runouts.boards[street.depth].shape[1],
    )
    if not to_come:  # A bucket that was never in doubt has next to no regret, and would swing all at once.
        sums += _STEADYING * np.abs(regrets).sum(axis=0).mean(axis=(1, 2), keepdims=True)
    sums = np.minimum(sums * np.float32(factor * _TRUST[to_come]), _MOST_REGRET)
    return np.asarray(averages / averages.sum(axis=0) * sums)


def _lift_street(street: Street, quick: QuickSolver, factor: float, job: Job) -> None:
    pooled = quick.later.streets[street.depth - 1]
    boards, buckets = quick.cards.places_of(street.boards)
    sides = [np.ascontiguousarray(buckets[:, side]) for side in quick.cards.rivers.sides]
    learned = {node.line: batch.stored_at(node) for node, batch in pooled.batch_of.items()}

    def fill(batch: Batch) -> None:
        for seat, own in zip(quick.seats, sides, strict=True):
            table = np.zeros(
                (pooled.boards, pooled.width + 1, padded(batch.layout.actions[seat])), np.float32
            )
            for node, at in batch.layout.stores.items():
                if node.table.seat == seat:
                    regrets = _regrets(learned[node.line], street, factor)
                    regrets = regrets.reshape(len(node.children), pooled.boards, -1)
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
