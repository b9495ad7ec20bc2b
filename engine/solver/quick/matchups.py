"""How often the buckets of a pooled board meet, and who wins, counted on the real cards.

Two hands that share a card never meet, so a bucket of sets meets fewer top pairs than their number suggests.
Pooled play thus knows of blockers, which it needs to value strong hands rightly.
"""

from typing import NamedTuple

import numpy as np

from engine.base.arrays import Floats, Ints, ratio
from engine.base.compiled import bare_kernel, unrolled
from engine.base.vectors import LANES, aligned_zeros, fma, load, pointer, splat, store
from engine.equity.levels import MOST_LEVELS
from engine.equity.matchups import count_higher
from engine.solver.exact.endings import Pointer
from engine.solver.quick.buckets import BLOCKED, Rivers

# What a payoff is made of: a part for meeting at all, one for winning less losing, and one for tying.
MET, EDGE, TIED = range(3)
_CARDS = 53  # with one that no hand holds


class Hands(NamedTuple):
    """As in `Rivers`."""

    cards: Ints  # uint8[hand, 2]
    twin: Ints  # [hand of the first player]: the same combo among the second's, or -1
    weights: Floats
    split: int


def turn_matchups(hands: Hands, rivers: Rivers, buckets: Ints, group: Ints, count: int, parts: int) -> Floats:
    """[group, part, first's bucket, second's bucket], summed over the turn cards."""
    met, shown = (np.zeros((group.max() + 1, each, count, count), np.float32) for each in (1, parts))
    _meet(hands, buckets, group[:, None].copy(), np.empty((_CARDS + count + 1, count), np.float32), met)
    room = np.empty((2 * MOST_LEVELS + 2, count), np.float32)
    _show_down(hands, rivers.levels, rivers.boards, buckets, group, room, shown)
    return _shared_out(met, shown)


def river_matchups(
    hands: Hands, rivers: Rivers, bands: Ints, pooled: Ints, boards: int, count: int
) -> Floats:
    """[pooled board, part, first's band, second's band]. `pooled` is [board, each way for it to come]."""
    met = np.zeros((boards, 1, count, count), np.float32)
    _meet(hands, bands, pooled, np.empty((_CARDS + count + 1, count), np.float32), met)
    within = np.zeros((boards, 3, count), np.float32)
    _within_bands(hands, rivers.levels, bands, pooled, np.empty((3, MOST_LEVELS), np.float32), within)
    each, shown = np.arange(count), np.zeros((boards, 3, count, count), np.float32)
    shown[:, MET], shown[:, EDGE] = 1, np.sign(each[:, None] - each)
    shown[:, :, each, each] = within
    return _shared_out(met, shown)


def exact_matchups(hands: Hands, rivers: Rivers, runouts: int, parts: int) -> tuple[Floats, Floats]:
    """For each player, in blocks, from the other's hand to their own. Two hands leave this many `runouts`."""
    first, second = (rivers.levels[:, side] for side in rivers.sides)
    wins = count_higher(first, second)
    losses = wins if np.array_equal(first, second) else count_higher(second, first)
    masks = np.where(hands.weights > 0, (1 << hands.cards.astype(np.int64)).sum(axis=1), -1)
    # A hand is also higher on every board that blocks only the other one.
    blocked = int(np.count_nonzero(first[:, 0])) - runouts

    def facing(won: Ints, lost: Ints, mine: Ints, theirs: Ints) -> Floats:
        shape = 1, parts, len(mine) // LANES, len(theirs), LANES
        out: Floats = aligned_zeros(int(np.prod(shape))).reshape(shape)
        _from_counts(
            np.ascontiguousarray(won), np.ascontiguousarray(lost), mine, theirs, blocked, runouts, out[0]
        )
        return out

    one, two = (masks[side] for side in rivers.sides)
    return facing(wins, losses, one, two), facing(losses, wins, two, one)


@bare_kernel
def _from_counts(
    won: Ints, lost: Ints, mine: Ints, theirs: Ints, blocked: int, runouts: int, out: Floats
) -> None:
    each = np.float32(1 / runouts)
    for block in range(out.shape[1]):
        for other in range(len(theirs)):
            for lane in range(LANES):
                hand = block * LANES + lane
                met = np.float32(mine[hand] & theirs[other] == 0)
                out[MET, block, other, lane] = met
                out[EDGE, block, other, lane] = met * each * np.float32(won[hand, other] - lost[other, hand])
            for lane in range(LANES if len(out) > TIED else 0):
                decided = won[block * LANES + lane, other] + lost[other, block * LANES + lane] - 2 * blocked
                out[TIED, block, other, lane] = out[MET, block, other, lane] * (1 - each * decided)


def _shared_out(met: Floats, shown: Floats) -> Floats:
    """Who wins is counted without blockers, which change how often buckets meet far more than that."""
    return (np.maximum(met, 0) * ratio(shown, shown[:, :1], 0)).astype(np.float32)


@bare_kernel
def _meet(hands: Hands, buckets: Ints, into: Ints, room: Floats, out: Floats) -> None:
    """A hand meets all of the other range, less the hands with either of its cards, plus its own combo."""
    count = out.shape[2]
    by_card, everything, sums = (
        pointer(room, 0),
        pointer(room, _CARDS * count),
        pointer(room, (_CARDS + 1) * count),
    )
    for row in range(len(buckets)):
        for at in range(0, room.size, LANES):
            store(room, at, splat(0))
        for hand in range(hands.split, len(hands.weights)):
            bucket = buckets[row, hand]
            if bucket != BLOCKED:
                by_card[hands.cards[hand, 0] * count + bucket] += hands.weights[hand]
                by_card[hands.cards[hand, 1] * count + bucket] += hands.weights[hand]
        for block in range(0, count, LANES):
            twice = splat(0)
            for card in range(_CARDS):
                twice += load(by_card, card * count + block)
            store(everything, block, twice * 0.5)
        for hand in range(hands.split):
            bucket = buckets[row, hand]
            if bucket != BLOCKED:
                high, low, own = hands.cards[hand, 0] * count, hands.cards[hand, 1] * count, bucket * count
                for block in range(0, count, LANES):
                    faced = load(everything, block) - load(by_card, high + block) - load(by_card, low + block)
                    store(sums, own + block, fma(faced, hands.weights[hand], load(sums, own + block)))
        for hand in range(hands.split):
            bucket, twin = buckets[row, hand], hands.twin[hand]
            if bucket != BLOCKED and twin >= 0:
                sums[bucket * count + buckets[row, twin]] += hands.weights[hand] * hands.weights[twin]
        for way in range(into.shape[1]):
            target = pointer(out, into[row, way] * count * count)
            for at in range(0, count * count, LANES):
                store(target, at, load(target, at) + load(sums, at))


@unrolled
def _add_row(source: Pointer, weight: float, target: Pointer, count: int) -> None:
    for at in range(0, count, LANES):
        store(target, at, fma(load(source, at), weight, load(target, at)))


@bare_kernel
def _show_down(
    hands: Hands, levels: Ints, boards: Ints, buckets: Ints, group: Ints, room: Floats, out: Floats
) -> None:
    """The second player's weight by level and bucket gives what a hand of each level beats and ties."""
    _, parts, count, _ = out.shape
    tied, edge = pointer(room, 0), pointer(room, MOST_LEVELS * count)
    theirs, mine = pointer(edge, MOST_LEVELS * count), pointer(edge, (MOST_LEVELS + 1) * count)
    weights, width = pointer(hands.weights, 0), len(hands.weights)
    for turn in range(len(boards)):
        sums, bucket_of = pointer(out, parts * group[turn] * count * count), pointer(buckets, turn * width)
        for board in boards[turn]:
            if board < 0:
                continue
            top, level_of = np.uint8(0), pointer(levels, board * width)
            for hand in range(width):
                top = max(top, level_of[hand])
            for at in range(0, (top + 1) * count, LANES):
                store(tied, at, splat(0))
            for hand in range(hands.split, width):
                if level_of[hand]:
                    tied[level_of[hand] * count + bucket_of[hand]] += weights[hand]
            for block in range(0, count, LANES):
                below, above = splat(0), splat(0)
                for at in range(count + block, (top + 1) * count, count):
                    store(edge, at, below)
                    below += load(tied, at)
                for at in range(top * count + block, block, -count):
                    store(edge, at, load(edge, at) - above)
                    above += load(tied, at)
                store(theirs, block, below)
                store(mine, block, splat(0))
            for hand in range(hands.split):
                if level_of[hand]:
                    bucket, row = bucket_of[hand], level_of[hand] * count
                    mine[bucket] += weights[hand]
                    _add_row(
                        pointer(edge, row),
                        weights[hand],
                        pointer(sums, (EDGE * count + bucket) * count),
                        count,
                    )
                    if parts > TIED:
                        _add_row(
                            pointer(tied, row),
                            weights[hand],
                            pointer(sums, (TIED * count + bucket) * count),
                            count,
                        )
            for bucket in range(count):
                _add_row(theirs, mine[bucket], pointer(sums, bucket * count), count)


@bare_kernel
def _within_bands(hands: Hands, levels: Ints, bands: Ints, into: Ints, room: Floats, out: Floats) -> None:
    for board in range(len(levels)):
        for level in range(MOST_LEVELS):
            room[0, level] = room[1, level] = 0
        for hand in range(len(hands.weights)):
            room[np.int64(hand >= hands.split), levels[board, hand]] += hands.weights[hand]
            room[2, levels[board, hand]] = bands[board, hand]
        band, my_lower, their_lower = -1, np.float32(0), np.float32(0)
        for level in range(1, MOST_LEVELS):
            mine, theirs = room[0, level], room[1, level]
            if mine or theirs:
                if room[2, level] != band:
                    band, my_lower, their_lower = int(room[2, level]), np.float32(0), np.float32(0)
                for way in range(into.shape[1]):
                    pooled = into[board, way]
                    out[pooled, MET, band] += mine * (their_lower + theirs) + theirs * my_lower
                    out[pooled, EDGE, band] += mine * their_lower - theirs * my_lower
                    out[pooled, TIED, band] += mine * theirs
                my_lower, their_lower = my_lower + mine, their_lower + theirs
