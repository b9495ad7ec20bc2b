"""Compiled sums over the 169 hands: card removal, and each hand's share of a showdown.

A row holds a number for each hand, padded to whole vectors. Kernels pass rows as pointers.
"""

import math
import threading
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from engine.base.arrays import Floats, Ints
from engine.base.compiled import helper
from engine.base.vectors import (
    LANES,
    aligned_zeros,
    fma,
    load,
    maximum,
    minimum,
    padded,
    pointer,
    splat,
    store,
    total,
)
from engine.cards.combos import COMBOS
from engine.equity.orderings import ORDERINGS, pot_shares
from engine.solver.preflop.finishes import DEALT, HANDS, finishes

Row = Any
WIDTH = padded(HANDS)
_RANKS, _PATTERNS = 13, 48
_PAIRS = _PATTERNS * (_PATTERNS + 1) // 2
_TOTAL, _SHARE, _BEAT_EITHER, _BEAT_FIRST = range(4)
_NEGLIGIBLE_HAND = 1e-4  # as a weight, where the mean is 1
_NEGLIGIBLE_TERM = 1e-4  # of a three-way chance


def rows(*shape: int) -> Floats:
    return np.asarray(aligned_zeros(math.prod(shape) * WIDTH).reshape(*shape, WIDTH))


def as_rows(values: Floats) -> Floats:
    found = rows(*values.shape[:-1])
    found[..., :HANDS] = values
    return found


class Tables(NamedTuple):
    dealt: Floats  # a row
    cards: Floats  # [row of the grid, column]: a hand's combos that hold any one card of either rank
    equity: Floats  # [other hand] rows: the chance of meeting it, times the share of the pot
    ties: Floats
    patterns: Floats  # [hand, pattern]
    three_way: Floats  # [sum, pair of patterns] rows
    largest: Floats  # [pair of patterns]: in any of its rows
    bunching: Floats  # [rank] rows


class Scratch(NamedTuple):
    chosen: Ints
    weights: Floats
    skews: Floats
    parts: Floats
    rows: Floats

    @classmethod
    def new(cls) -> "Scratch":
        weights, skews = aligned_zeros(_PAIRS + 1), aligned_zeros(_PAIRS + 1)
        return cls(np.zeros(_PAIRS + 1, np.int32), weights, skews, aligned_zeros(2 * _PATTERNS), rows(3))


class _Room(threading.local):
    """For kernels that are called many times with little to do. It holds nothing between calls."""

    def __init__(self) -> None:
        self.scratch, self.rows = Scratch.new(), rows(96)


ROOM = _Room()


@cache
def tables() -> Tables:
    found, cards = finishes(), np.zeros((_RANKS, LANES), np.float32)
    cards[:, :_RANKS] = DEALT.reshape(_RANKS, _RANKS) * COMBOS / 4

    # Two ranges can be swapped, so each pair of patterns needs only its sum, and for one figure a difference.
    own, first, _ = ORDERINGS[3].T
    sums = np.array([np.ones(len(own)), pot_shares(3, 0), (own > first) + (own == first) / 2], np.float32)
    ahead, behind = np.tril_indices(_PATTERNS)
    one, other = (sums @ found.three_way[pair] for pair in ((ahead, behind), (behind, ahead)))
    halved = np.where(ahead == behind, 4, 2)[:, None, None]
    three_way = (np.concatenate([one + other, (one - other)[:, 2:]], axis=1) / halved).swapaxes(0, 1)
    return Tables(
        dealt=as_rows(DEALT),
        cards=cards,
        equity=as_rows(np.einsum("o,ohj->jh", pot_shares(2, 0), found.two_way)),
        ties=as_rows(found.two_way[ORDERINGS[2][:, 0] == ORDERINGS[2][:, 1]][0].T),
        patterns=np.ascontiguousarray(found.patterns[:, :_PATTERNS], np.float32),
        three_way=as_rows(three_way),
        largest=np.abs(three_way).max(axis=(0, 2)).astype(np.float32),
        bunching=as_rows(found.bunching),
    )


@helper
def dot(first: Row, second: Row) -> float:
    sums = splat(0.0)
    for at in range(0, WIDTH, LANES):
        sums = fma(load(first, at), load(second, at), sums)
    return total(sums)  # type: ignore[no-any-return]


@helper
def _add_rows(matrix: Row, chosen: Ints, weights: Floats, count: int, out: Row) -> None:
    """A weighted sum of rows. The whole sum stays in registers."""
    a = b = c = d = e = f = g = h = i = j = k = splat(0.0)
    for at in range(count):
        w, row = splat(weights[at]), pointer(matrix, chosen[at] * WIDTH)
        a, b, c = fma(w, load(row, 0), a), fma(w, load(row, 16), b), fma(w, load(row, 32), c)
        d, e, f = fma(w, load(row, 48), d), fma(w, load(row, 64), e), fma(w, load(row, 80), f)
        g, h, i = fma(w, load(row, 96), g), fma(w, load(row, 112), h), fma(w, load(row, 128), i)
        j, k = fma(w, load(row, 144), j), fma(w, load(row, 160), k)
    for at, vector in enumerate((a, b, c, d, e, f, g, h, i, j, k)):
        store(out, at * LANES, vector)


@helper
def unblocked(tables: Tables, scratch: Scratch, weights: Row, out: Row) -> None:
    """For each hand, the mean of `weights` over the combos that it leaves in the deck."""
    by_column, by_row = splat(0.0), scratch.weights
    store(by_row, 0, by_column)
    for row in range(_RANKS):
        combos = load(weights, row * _RANKS) * load(tables.cards, row * LANES)
        by_column += combos
        by_row[row] = total(combos)
    store(out, WIDTH - LANES, splat(1.0))
    holding, whole = by_column + load(by_row, 0), 4 * total(by_column)
    store(by_row, 0, holding)
    for row in range(_RANKS):  # Each overwrites what the last spilled.
        # A hand's own combo is taken off for both of its cards.
        left = load(weights, row * _RANKS) + (whole - by_row[row]) - holding
        store(out, row * _RANKS, maximum(left * (1 / 1225), 1e-30))


@helper
def against_one(tables: Tables, scratch: Scratch, matrix: Floats, other: Row, out: Row) -> None:
    """Each hand's mean of a heads-up table over a range, whose own mean is 1."""
    met, count = pointer(scratch.rows, 0), 0
    for at in range(0, WIDTH, LANES):
        store(out, at, maximum(load(other, at) - _NEGLIGIBLE_HAND, 0))
    unblocked(tables, scratch, out, met)
    for hand in range(HANDS):
        scratch.chosen[count], scratch.weights[count] = hand, out[hand]
        count += out[hand] > 0
    _add_rows(pointer(matrix, 0), scratch.chosen, scratch.weights, count, out)
    for at in range(0, WIDTH, LANES):
        store(out, at, load(out, at) / load(met, at))


@helper
def _split(tables: Tables, weights: Row, parts: Row) -> None:
    a = b = c = splat(0.0)
    for hand in range(HANDS):
        w, row = splat(weights[hand]), pointer(tables.patterns, hand * _PATTERNS)
        a, b, c = fma(w, load(row, 0), a), fma(w, load(row, 16), b), fma(w, load(row, 32), c)
    store(parts, 0, a)
    store(parts, 16, b)
    store(parts, 32, c)


@helper
def against_two(
    tables: Tables, scratch: Scratch, first: Row, second: Row, out: Row, beats: Row, side: bool
) -> None:
    """Each hand's share against two ranges, and for a `side` pot its share against the first of them."""
    x, y = pointer(scratch.parts, 0), pointer(scratch.parts, _PATTERNS)
    _split(tables, first, x)
    _split(tables, second, y)
    chosen, weights, skews, count, pair = scratch.chosen, scratch.weights, scratch.skews, 0, 0
    for a in range(_PATTERNS):
        for b in range(a + 1):
            one, other = x[a] * y[b], x[b] * y[a]
            chosen[count], weights[count], skews[count] = pair, one + other, one - other
            count += (abs(one) + abs(other)) * tables.largest[pair] > _NEGLIGIBLE_TERM
            pair += 1
    dealt, skew, size = pointer(scratch.rows, 0), pointer(scratch.rows, WIDTH), _PAIRS * WIDTH
    _add_rows(pointer(tables.three_way, _TOTAL * size), chosen, weights, count, dealt)
    _add_rows(pointer(tables.three_way, _SHARE * size), chosen, weights, count, out)
    if side:
        _add_rows(pointer(tables.three_way, _BEAT_EITHER * size), chosen, weights, count, beats)
        _add_rows(pointer(tables.three_way, _BEAT_FIRST * size), chosen, skews, count, skew)
    for at in range(0, WIDTH, LANES):
        # A hand that can hardly be dealt against both ranges leans to an even share.
        whole = maximum(load(dealt, at), 0) + 1e-3
        store(out, at, minimum(maximum((load(out, at) + 1e-3 / 3) / whole, 0.01), 0.99))
        if side:
            beaten = (load(beats, at) + load(skew, at) + 1e-3 / 2) / whole
            store(beats, at, minimum(maximum(beaten, load(out, at)), 1))


@helper
def crowding(tables: Tables, scratch: Scratch, pooled: Row, equity: Row, out: Row) -> None:
    """How the odds against each hand grow with the players, for `against_many`.

    Were the odds against it in a crowd the sum of those against each player, this would be 0. But suited
    connectors lose less than that by a second opponent, and small pairs more.
    """
    against_two(tables, scratch, pooled, pooled, out, out, False)
    for at in range(0, WIDTH, LANES):
        both, each = 1 / load(out, at) - 1, 2 / maximum(load(equity, at), 0.01) - 2
        store(out, at, (both - each) / (both + each))


@helper
def against_many(odds: Row, growth: Row, opponents: int, out: Row) -> None:
    """Each hand's share, from the summed odds against it: each doubling of the players scales them alike."""
    doublings = math.log2(opponents)
    for at in range(0, WIDTH, LANES):
        half_log = minimum(maximum(load(growth, at) * doublings, -0.6), 0.6)
        store(out, at, 1 / (1 + load(odds, at) * (1 + half_log) / (1 - half_log)))
