"""The passes over a pooled street. Decisions are the exact solver's own; cards are small matrix products."""

from typing import NamedTuple

import numpy as np

from engine.base.arrays import Floats, Ints
from engine.base.compiled import bare_kernel, unrolled
from engine.base.vectors import LANES, Vector, aligned_zeros, fma, load, pointer, splat, store
from engine.solver.exact.endings import Pointer
from engine.solver.exact.kernels import LEARN, Pass, Plan, Side, descend, value_up
from engine.solver.quick.buckets import BLOCKED

ROWS = 6  # multiplied at once: their sums just fit the registers of AVX2


class Rows(NamedTuple):
    """What to multiply, filled up to a multiple of `ROWS` with factors of 0."""

    source: Ints
    target: Ints
    factors: Floats  # [matrix, row]


def in_blocks(matrices: Floats) -> Floats:
    """From [..., inner, column] to the form that the kernels read in order, [..., block, inner, lane]."""
    blocks = matrices.reshape(*matrices.shape[:-1], -1, LANES).swapaxes(-3, -2)
    stored: Floats = aligned_zeros(blocks.size).reshape(blocks.shape)
    stored[:] = blocks
    return stored


def rows_of(source: Ints, target: Ints, factors: Floats) -> Rows:
    count = len(source)
    filled = np.minimum(np.arange(count + -count % ROWS), count - 1)
    spread = np.zeros((len(factors), len(filled)), np.float32)
    spread[:, :count] = factors
    return Rows(source[filled].astype(np.int64), target[filled].astype(np.int64), spread)


@unrolled
def _add(target: Pointer, at: int, sums: Vector, factor: float) -> None:
    store(target, at, fma(sums, factor, load(target, at)))


@bare_kernel
def _multiply(
    rows: Rows, matrices: Floats, board: int, source: Pointer, target: Pointer, steps: tuple[int, int]
) -> None:
    """Add each source row, times the board's matrices and their factors, to its target row.

    `steps` are the distances from one of a row's vectors to the next, in the source and in the target.
    """
    _, count, blocks, inner, _ = matrices.shape
    for number in range(count):
        for row in range(0, len(rows.source), ROWS):
            f, s, t = (
                pointer(rows.factors, number * len(rows.source) + row),
                pointer(rows.source, row),
                pointer(rows.target, row),
            )
            for block in range(blocks if f[0] or f[1] or f[2] or f[3] or f[4] or f[5] else 0):
                matrix = pointer(matrices, ((board * count + number) * blocks + block) * inner * LANES)
                a = b = c = d = e = g = splat(0)
                for part in range(inner // LANES):
                    here = pointer(source, part * steps[0])
                    for lane in range(LANES):
                        column = load(matrix, (part * LANES + lane) * LANES)
                        a, b = fma(column, here[s[0] + lane], a), fma(column, here[s[1] + lane], b)
                        c, d = fma(column, here[s[2] + lane], c), fma(column, here[s[3] + lane], d)
                        e, g = fma(column, here[s[4] + lane], e), fma(column, here[s[5] + lane], g)
                out = pointer(target, block * steps[1])
                _add(out, t[0], a, f[0])
                _add(out, t[1], b, f[1])
                _add(out, t[2], c, f[2])
                _add(out, t[3], d, f[3])
                _add(out, t[4], e, f[4])
                _add(out, t[5], g, f[5])


@bare_kernel
def add_products(
    rows: Rows, matrices: Floats, boards: tuple[int, int], source: Floats, target: Floats
) -> None:
    """For each of a span of the matrices' boards. Both arrays are [board, row, bucket].

    One with fewer boards has the street before, whose every board stands for an equal run of these.
    """
    for board in range(*boards):
        came = pointer(source, board * len(source) // len(matrices) * source.shape[1] * source.shape[2])
        out = pointer(target, board * len(target) // len(matrices) * target.shape[1] * target.shape[2])
        _multiply(rows, matrices, board, came, out, (LANES, LANES))


@bare_kernel
def walk_boards(
    plan: Plan,
    sides: tuple[Side, Side],  # the walking seat, and its opponent
    boards: tuple[int, int],
    how: Pass,
    endings: Rows,  # the exits among them, as if they checked down
    matchups: Floats,
    reach_in: Floats,  # the opponent's [board, root, bucket]
    values_in: Floats,  # [board, exit, bucket]: what the next street adds to checking down
    values_out: Floats,  # [board, root, bucket]
    scratch: Floats,
) -> None:
    me, rival = sides
    width, step = reach_in.shape[2], len(plan.counts) * LANES
    reach, values = pointer(scratch, 0), pointer(scratch, step * (width // LANES))
    table, counts = pointer(me.upward, 0), pointer(plan.counts, 0)
    for board in range(*boards):
        came = pointer(reach_in, board * reach_in.shape[1] * width)
        for block in range(width // LANES):
            descend(plan, rival, how, board, block * LANES, came, width, pointer(reach, block * step))
            for node in endings.target:
                store(values, block * step + node, splat(0))
            for exit in range(len(plan.exits)):
                at = (board * values_in.shape[1] + plan.exits[exit, 1]) * width + block * LANES
                store(values, block * step + plan.exits[exit, 0], load(values_in, at))
        _multiply(endings, matchups, board, reach, values, (step, step))
        for block in range(width // LANES):
            own, at = pointer(values, block * step), (board * width + block * LANES) * me.regrets.shape[2]
            played = pointer(me.regrets, at) if how.task == LEARN else pointer(me.averages, at)
            value_up(table, len(plan.decisions), counts, how, played, own)
            for root in range(plan.roots):
                at = (board * values_out.shape[1] + plan.first_root + root) * width + block * LANES
                store(values_out, at, load(own, root * LANES))


class Deal(NamedTuple):
    """One player's way from exact hands into the buckets of the next street."""

    places: Ints  # [hand, card]: its pooled board times the width, plus its bucket; or a spare place
    images: Ints  # [renaming, hand]: suits that the ranges cannot tell apart are played alike
    per_weight: Floats  # [place]: turns reach into the chance of having played this way


def deal_of(buckets: Ints, boards: Ints, weights: Floats, images: Ints, shape: tuple[int, int]) -> Deal:
    """`buckets` is [card, hand], and `boards` each card's among the `shape`'s boards by buckets."""
    spare = shape[0] * shape[1]
    places = np.where(buckets == BLOCKED, spare, boards[:, None] * shape[1] + buckets).T
    held = np.bincount(places.ravel(), np.repeat(weights, len(boards)), spare + 1)
    per_weight = (1 / np.maximum(held, 1e-20)).astype(np.float32)
    return Deal(np.ascontiguousarray(places, np.int32), np.ascontiguousarray(images, np.int32), per_weight)


@unrolled
def _evened(deal: Deal, by_hand: Pointer, hand: int) -> Vector:
    sums = splat(0)
    for renaming in range(len(deal.images)):
        sums += load(by_hand, deal.images[renaming, hand] * LANES)
    return sums * (1 / len(deal.images))


@bare_kernel
def deal_down(deal: Deal, exits: Ints, start: int, reach: Floats, out: Floats, room: Floats) -> None:
    """From reach [1, exit, hand] to reach [board, root, bucket]. Sixteen roots at a time are the lanes."""
    width, by_hand = out.shape[2], pointer(room, len(deal.per_weight) * LANES)
    for first in range(0, len(exits), LANES):
        roots = min(LANES, len(exits) - first)
        for place in range(len(deal.per_weight)):
            store(room, place * LANES, splat(0))
        for hand in range(len(deal.places)):
            store(by_hand, hand * LANES, splat(0))
            for root in range(roots):
                by_hand[hand * LANES + root] = reach[0, exits[first + root], hand]
        for hand in range(len(deal.places)):
            weight = _evened(deal, by_hand, hand)
            for place in deal.places[hand]:
                store(room, place * LANES, load(room, place * LANES) + weight)
        for board in range(len(out)):
            for root in range(roots):
                for bucket in range(width):
                    place = board * width + bucket
                    out[board, start + first + root, bucket] = (
                        room[place * LANES + root] * deal.per_weight[place]
                    )


@bare_kernel
def deal_up(
    deal: Deal, exits: Ints, start: int, values: Floats, chance: float, out: Floats, room: Floats
) -> None:
    """Add values [board, root, bucket], each times a card's `chance`, to values [1, exit, hand]."""
    width, by_hand = values.shape[2], pointer(room, len(deal.per_weight) * LANES)
    for first in range(0, len(exits), LANES):
        roots = min(LANES, len(exits) - first)
        store(room, (len(deal.per_weight) - 1) * LANES, splat(0))
        for board in range(len(values)):
            for root in range(roots):
                for bucket in range(width):
                    room[(board * width + bucket) * LANES + root] = values[
                        board, start + first + root, bucket
                    ]
        for hand in range(len(deal.places)):
            sums = splat(0)
            for place in deal.places[hand]:
                sums += load(room, place * LANES)
            store(by_hand, hand * LANES, sums)
        for hand in range(len(deal.places)):
            store(room, 0, _evened(deal, by_hand, hand) * chance)
            for root in range(roots):
                out[0, exits[first + root], hand] += room[root]


@bare_kernel
def count_flow(weights: Floats, buckets: Ints, bands: Ints, boards: Ints, pooled: Ints, out: Floats) -> None:
    """Add to [pooled river, bucket, band] the weight of one player's hands that go from one to the other."""
    for turn in range(len(boards)):
        for card in range(boards.shape[1]):
            board = boards[turn, card]
            for hand in range(len(weights) if board >= 0 else 0):
                band = bands[board, hand]
                if band != BLOCKED:
                    out[pooled[turn, card], buckets[turn, hand], band] += weights[hand]
