"""Keeping a very large street in bytes: 1.6 for each action and hand, where float16 takes 4.

A strategy is kept as its tails: for each action but the first, the chance of that or a later one, in 255ths.
Regrets are the tails of the strategy that they make, and then their sum on a logarithmic scale, so those
below 0 are dropped. An average is only tails: its weight is how often the averages before it lead there.

An iteration often moves a number by less than a step. So rounding is dithered, and is right on average.
"""

from typing import NamedTuple

import numpy as np

from engine.base.arrays import Floats, Ints
from engine.base.compiled import bare_kernel, unrolled
from engine.base.vectors import (
    LANES,
    Vector,
    fma,
    from_bits,
    load,
    maximum,
    minimum,
    pointer,
    prefetch,
    reciprocal,
    splat,
    store,
    to_bits,
)
from engine.solver.exact.endings import Pointer
from engine.solver.exact.kernels import (
    AHEAD,
    CHILDREN,
    COLUMNS,
    EXPLOIT,
    FIRST_CHILD,
    FULL,
    KIND,
    LEARN,
    NODE,
    SHARES,
    SOURCE,
    STORE,
    TINY,
    UNREACHED,
    Pass,
    Plan,
    Side,
    added_up,
    best_of,
    enter,
    send,
)

_WHOLE = 255
_STEP = 2**20  # in the bits of a sum of regrets, which makes eight steps to a doubling
_LEAST = (127 - 17) * 8  # the steps to 2^-17, the sum that a byte of 0 stands for
_DITHERS = 7  # Boards take them in turn.


class SharesPass(NamedTuple):
    """What a pass needs beside the bytes."""

    usual: Floats  # [parent, root, hand]: the opponent's reach by its average strategy, if that is to change
    my_dither: Floats  # [board, hand]
    their_dither: Floats


def dither(hands: Ints, age: int) -> Floats:
    """[board, hand]: what to add before rounding down. Irrational steps spread it evenly every way."""
    even = (age * (5**0.5 - 1) / 2 + hands * 2**0.5 + np.arange(_DITHERS)[:, None] * 3**0.5) % 1
    return np.asarray(
        0.001 + 0.998 * even, np.float32
    )  # Float32's own rounding must not move a whole number.


def averages_from(tails: Floats) -> Floats:
    """From bytes [action but the first, ...] to numbers [action, ...]."""
    return -np.diff(tails.astype(np.float32), axis=0, prepend=np.float32(_WHOLE), append=np.float32(0)) * (
        FULL / _WHOLE
    )


def regrets_from(stored: Floats) -> Floats:
    sums = ((stored[-1].astype(np.int32) + _LEAST) * _STEP).view(np.float32)
    return np.asarray(averages_from(stored[:-1]) * (sums / FULL))


def from_averages(averages: Floats) -> Floats:
    """The reverse of `averages_from`."""
    tails = np.maximum(averages[::-1], TINY).cumsum(axis=0)[::-1]
    return np.asarray(np.rint(tails[1:] / tails[0] * _WHOLE), np.uint8)


def from_regrets(regrets: Floats) -> Floats:
    sums = np.maximum(regrets, 0).sum(axis=0, keepdims=True, dtype=np.float32)
    steps = np.rint(sums.view(np.int32) / _STEP - _LEAST).clip(0, _WHOLE)
    return np.concatenate([from_averages(regrets), steps.astype(np.uint8)])


@unrolled
def _share_out(actions: int, tails: Pointer, before: Vector, after: Pointer) -> None:
    each, above = before * (1 / _WHOLE), splat(_WHOLE)
    for action in range(actions - 1):
        tail = load(tails, action * LANES)
        send(each * (above - tail), after, action)
        above = tail
    send(each * above, after, actions - 1)


@unrolled
def _blend(actions: int, now: Pointer, average: Pointer, rate: Vector, dither: Vector) -> None:
    above = splat(_WHOLE)
    for action in range(actions - 1):
        old = load(average, action * LANES)
        above = minimum(fma(load(now, action * LANES) - old, rate, old + dither), above)
        store(average, action * LANES, above)


@bare_kernel
def _reach_down(table: Pointer, rows: int, played: Pointer, column: int, reach: Pointer) -> None:
    for row in range(rows):
        decision = pointer(table, row * COLUMNS)
        now, actions = pointer(played, decision[column]), decision[CHILDREN]
        before, after = load(reach, decision[SOURCE]), pointer(reach, decision[FIRST_CHILD])
        prefetch(now, AHEAD)
        if actions == 2:
            _share_out(2, now, before, after)
        elif actions == 3:
            _share_out(3, now, before, after)
        else:
            _share_out(actions, now, before, after)


@unrolled
def _step_down(
    actions: int,
    decision: Pointer,
    stored: tuple[Pointer, Pointer],
    reaches: tuple[Pointer, Pointer],
    blend: float,
    at_least: Vector,
    dither: Vector,
) -> None:
    now, average = pointer(stored[0], decision[STORE]), pointer(stored[1], decision[SHARES])
    before, usually = load(reaches[0], decision[SOURCE]), load(reaches[1], decision[SOURCE])
    prefetch(now, AHEAD)
    prefetch(average, AHEAD)
    _share_out(actions, now, before, pointer(reaches[0], decision[FIRST_CHILD]))
    _share_out(actions, average, usually, pointer(reaches[1], decision[FIRST_CHILD]))
    fresh = (before + at_least) * blend
    _blend(actions, now, average, fresh * reciprocal(fma(usually + at_least, 1 - blend, fresh)), dither)


@bare_kernel
def _blend_down(
    table: Pointer,
    rows: int,
    stored: tuple[Pointer, Pointer],  # regrets and averages
    reaches: tuple[Pointer, Pointer],  # by each of those
    blend: float,
    per_weight: Pointer,
    dithers: Pointer,
) -> None:
    at_least, dither = UNREACHED / load(per_weight, 0), load(dithers, 0)
    for row in range(rows):
        decision = pointer(table, row * COLUMNS)
        if decision[CHILDREN] == 2:
            _step_down(2, decision, stored, reaches, blend, at_least, dither)
        elif decision[CHILDREN] == 3:
            _step_down(3, decision, stored, reaches, blend, at_least, dither)
        else:
            _step_down(decision[CHILDREN], decision, stored, reaches, blend, at_least, dither)


@unrolled
def descend(
    plan: Plan,
    side: Side,
    how: Pass,
    compact: SharesPass,
    board: int,
    row: int,
    hand: int,
    came: Pointer,
    width: int,
    reach: Pointer,
) -> None:
    """As `kernels.descend`. To blend, `reach` needs as much room again."""
    enter(plan, pointer(came, hand), width, reach)
    regrets = pointer(side.regrets, (board * width + hand) * side.regrets.shape[2])
    averages = pointer(side.averages, (board * width + hand) * side.averages.shape[2])
    table, rows = pointer(side.decisions, 0), len(side.decisions)
    if how.blend:
        usual, scale = pointer(reach, len(plan.counts) * LANES), pointer(side.per_weight, hand)
        enter(plan, pointer(compact.usual, row * width + hand), width, usual)
        dither = pointer(compact.their_dither, board % _DITHERS * width + hand)
        _blend_down(table, rows, (regrets, averages), (reach, usual), how.blend, scale, dither)
    elif how.task == LEARN:
        _reach_down(table, rows, regrets, STORE, reach)
    else:
        _reach_down(table, rows, averages, SHARES, reach)


@unrolled
def _step_up(
    actions: int, now: Pointer, options: Pointer, learns: bool, keep: Vector, dither: Vector
) -> Vector:
    """Learning overwrites the options."""
    gained = splat(0)
    for action in range(actions - 1):
        lead = load(options, (action + 1) * LANES) - load(options, action * LANES)
        gained = fma(load(now, action * LANES), lead, gained)
    value = fma(gained, 1 / _WHOLE, load(options, 0))
    if learns:
        last = (actions - 1) * LANES
        each, below, sums = from_bits(fma(load(now, last), _STEP, _LEAST * _STEP)) * keep, splat(0), splat(0)
        for action in range(actions - 1, -1, -1):
            tail = load(now, (action - 1) * LANES) if action else splat(_WHOLE)
            sums += maximum(fma(tail - below, each, load(options, action * LANES) - value), TINY)
            store(options, action * LANES, sums)
            below = tail
        share = reciprocal(sums) * _WHOLE
        for action in range(actions - 1):
            store(now, action * LANES, fma(load(options, (action + 1) * LANES), share, dither))
        store(now, last, minimum(maximum(fma(to_bits(sums), 1 / _STEP, dither - _LEAST), 0), _WHOLE))
    return value


@bare_kernel
def value_up(
    table: Pointer, rows: int, counts: Pointer, how: Pass, played: Pointer, dithers: Pointer, values: Pointer
) -> None:
    """As `kernels.value_up`."""
    keep, learns, dither = splat(how.keep / _WHOLE), how.task == LEARN, load(dithers, 0)
    for row in range(rows - 1, -1, -1):
        decision = pointer(table, row * COLUMNS)
        kind, options = decision[KIND], pointer(values, decision[FIRST_CHILD])
        if kind <= 0:
            value = added_up(decision, options, counts)
        elif how.task == EXPLOIT:
            value = best_of(kind, options)
        else:
            now = pointer(played, decision[STORE if learns else SHARES])
            prefetch(now, AHEAD)
            if kind == 2:
                value = _step_up(2, now, options, learns, keep, dither)
            elif kind == 3:
                value = _step_up(3, now, options, learns, keep, dither)
            else:
                value = _step_up(kind, now, options, learns, keep, dither)
        store(values, decision[NODE], value)
