"""The decisions of a batch of subtrees on one street, sixteen hands at a time: reach down, and values up.

A block of hands goes through every node of the batch before the next block starts. So its reach and values
stay in the nearest cache, and what is stored is read from memory in order.
"""

from typing import NamedTuple

from engine.base.arrays import Floats, Ints
from engine.base.compiled import bare_kernel, unrolled
from engine.base.vectors import (
    LANES,
    Vector,
    fma,
    load,
    maximum,
    minimum,
    pointer,
    prefetch,
    reciprocal,
    splat,
    store,
)
from engine.solver.exact.endings import Pointer

# What a pass does at the walking seat's own decisions. A tally also adds up each node's values.
LEARN, SCORE, EXPLOIT, TALLY = range(4)
# The columns of a table of decisions. SOLVED is CHILDREN, or 0 for a fixed one. KIND is for one seat:
# SOLVED or else 1 at its own, and at the others' minus CHILDREN, or 0 if some of them do not count.
# SHARES is STORE for averages that are kept as `shares`.
NODE, FIRST_CHILD, CHILDREN, SOURCE, STORE, SHARES, ACTOR, SOLVED, KIND, COLUMNS = range(10)

FULL = 32768.0  # the stored average of an action that is always taken, near the top of float16's range
TINY = 1e-12  # what an action counts for when nothing speaks for it
_LEAST_REACH = 1e-18  # Products of smaller numbers would be denormal, which is slow.
_MOST_REGRET = 60000.0
# A hand that never comes to a decision still needs a sensible strategy there, to price its other actions.
UNREACHED = 1e-4
AHEAD = 2048  # stored numbers


class Plan(NamedTuple):
    """A batch's nodes, numbered in whole vectors: the roots first, and siblings side by side."""

    decisions: Ints  # [decision, column], each after the one that leads to it
    endings: Ints  # the nodes that are settled here, filled up to whole vectors with a spare node
    exits: Ints  # [exit, 2]: a node whose values come from elsewhere, and its number there
    counts: Floats  # [node]: 0 for a line never taken, whose counterfactual values are left out
    parents: Ints  # [node]
    first_root: int
    roots: int


class Side(NamedTuple):
    """One seat in a batch."""

    decisions: Ints  # its own
    upward: Ints  # everyone's, with their kinds as it sees them
    held: Ints  # [node]: the node that has its reach there
    held_at_endings: Ints
    regrets: Floats  # [board, block, action, lane]; a fixed decision has its strategy here
    averages: Floats
    per_weight: Floats  # [hand]: turns reach into the chance of having played this way


class BoardChunk(NamedTuple):
    """The boards of a pass."""

    board: Ints  # among those stored
    parent: Ints  # the row of reach that it continues
    into: Ints  # the row of values that it adds to
    weight: Floats

    def part(self, span: slice) -> "BoardChunk":
        return BoardChunk(self.board[span], self.parent[span], self.into[span], self.weight[span])


class Pass(NamedTuple):
    task: int
    keep: float = 0.0  # the share of a regret that lasts
    blend: float = 0.0  # the share of an opponent's average that its current strategy replaces


@unrolled
def _positive_regret(played: Pointer, action: int) -> Vector:
    """Regret matching plays in proportion to this. A pass that only scores reads the averages here."""
    return maximum(load(played, action * LANES), TINY)


@unrolled
def _share(actions: int, played: Pointer) -> Vector:
    """What turns each action's positive regret into its chance."""
    weights = _positive_regret(played, 0)
    for action in range(1, actions):
        weights += _positive_regret(played, action)
    return reciprocal(weights)


@unrolled
def send(reach: Vector, after: Pointer, action: int) -> None:
    store(after, action * LANES, maximum(reach, _LEAST_REACH))


@unrolled
def _blend(fresh: Vector, keep: Vector, averages: Pointer, action: int) -> None:
    store(averages, action * LANES, fma(load(averages, action * LANES), keep, fresh))


@unrolled
def _regret(old: Vector, keep: Vector, gain: Vector, regrets: Pointer, action: int) -> None:
    """Of a regret below 0, half lasts."""
    halved = fma(load(regrets, action * LANES), 0.5, gain)
    store(regrets, action * LANES, minimum(fma(old, keep - 0.5, halved), _MOST_REGRET))


@unrolled
def added_up(decision: Pointer, options: Pointer, counts: Pointer) -> Vector:
    """The value of another player's decision."""
    if decision[KIND] == -2:
        return load(options, 0) + load(options, LANES)
    if decision[KIND] == -3:
        return load(options, 0) + load(options, LANES) + load(options, 2 * LANES)
    value, first = splat(0), decision[FIRST_CHILD] >> 4
    for action in range(decision[CHILDREN]):
        value = fma(load(options, action * LANES), counts[first + action], value)
    return value


@unrolled
def best_of(actions: int, options: Pointer) -> Vector:
    value = load(options, 0)
    for action in range(1, actions):
        value = maximum(load(options, action * LANES), value)
    return value


@bare_kernel
def _reach_down(
    table: Pointer,
    rows: int,
    played: Pointer,
    averages: Pointer,
    reach: Pointer,
    blend: float,
    scale: Pointer,
) -> None:
    """Share out each decision's reach among its actions, and blend its strategy into the average.

    Two and three actions are written out, here and on the way up, which keeps them in registers.
    """
    keep, at_least = splat(1 - blend), splat(blend * FULL * UNREACHED)
    by_reach, blends = load(scale, 0) * (blend * FULL), blend != 0
    for row in range(rows):
        decision = pointer(table, row * COLUMNS)
        now, average = pointer(played, decision[STORE]), pointer(averages, decision[STORE])
        before, after = load(reach, decision[SOURCE]), pointer(reach, decision[FIRST_CHILD])
        weight, solved = fma(before, by_reach, at_least), decision[SOLVED]
        prefetch(now, AHEAD)
        prefetch(average, AHEAD)
        if solved == 2:
            first, second = _positive_regret(now, 0), _positive_regret(now, 1)
            share = reciprocal(first + second)
            first, second = first * share, second * share
            send(before * first, after, 0)
            send(before * second, after, 1)
            if blends:
                _blend(weight * first, keep, average, 0)
                _blend(weight * second, keep, average, 1)
        elif solved == 3:
            first, second, third = (
                _positive_regret(now, 0),
                _positive_regret(now, 1),
                _positive_regret(now, 2),
            )
            share = reciprocal(first + second + third)
            first, second, third = first * share, second * share, third * share
            send(before * first, after, 0)
            send(before * second, after, 1)
            send(before * third, after, 2)
            if blends:
                _blend(weight * first, keep, average, 0)
                _blend(weight * second, keep, average, 1)
                _blend(weight * third, keep, average, 2)
        else:
            share = _share(decision[CHILDREN], now)
            for action in range(decision[CHILDREN]):
                chance = _positive_regret(now, action) * share
                send(before * chance, after, action)
                if blends and solved:
                    _blend(weight * chance, keep, average, action)


@bare_kernel
def value_up(table: Pointer, rows: int, counts: Pointer, how: Pass, played: Pointer, values: Pointer) -> None:
    """Each decision's value. Its own player learns to regret the actions that would have done better."""
    keep, learns, exploits = splat(how.keep), how.task == LEARN, how.task == EXPLOIT
    for row in range(rows - 1, -1, -1):
        decision = pointer(table, row * COLUMNS)
        kind, options = decision[KIND], pointer(values, decision[FIRST_CHILD])
        if kind <= 0:
            value = added_up(decision, options, counts)
        elif exploits and decision[SOLVED]:
            value = best_of(decision[CHILDREN], options)
        else:
            now = pointer(played, decision[STORE])
            prefetch(now, AHEAD)
            if kind == 2:
                first, second = _positive_regret(now, 0), _positive_regret(now, 1)
                lead = load(options, LANES) - load(options, 0)
                gained = lead * second * reciprocal(first + second)
                value = load(options, 0) + gained
                if learns:
                    _regret(first, keep, 0 - gained, now, 0)
                    _regret(second, keep, lead - gained, now, 1)
            elif kind == 3:
                first, second = _positive_regret(now, 0), _positive_regret(now, 1)
                third, base = _positive_regret(now, 2), load(options, 0)
                lead, last = load(options, LANES) - base, load(options, 2 * LANES) - base
                gained = fma(lead, second, last * third) * reciprocal(first + second + third)
                value = base + gained
                if learns:
                    _regret(first, keep, 0 - gained, now, 0)
                    _regret(second, keep, lead - gained, now, 1)
                    _regret(third, keep, last - gained, now, 2)
            else:
                value = splat(0)
                for action in range(decision[CHILDREN]):
                    value = fma(load(options, action * LANES), _positive_regret(now, action), value)
                value *= _share(decision[CHILDREN], now)
                for action in range(decision[CHILDREN] if learns and decision[SOLVED] else 0):
                    _regret(
                        _positive_regret(now, action),
                        keep,
                        load(options, action * LANES) - value,
                        now,
                        action,
                    )
        store(values, decision[NODE], value)


@unrolled
def enter(plan: Plan, came: Pointer, width: int, reach: Pointer) -> None:
    for root in range(plan.roots):
        store(reach, root * LANES, load(came, (plan.first_root + root) * width))


@unrolled
def descend(
    plan: Plan, side: Side, how: Pass, board: int, hand: int, came: Pointer, width: int, reach: Pointer
) -> None:
    """One block's reach at every node, from its reach at the roots."""
    enter(plan, pointer(came, hand), width, reach)
    at = (board * width + hand) * side.regrets.shape[2]
    averages = pointer(side.averages, at)
    played = pointer(side.regrets, at) if how.task == LEARN else averages
    table, scale = pointer(side.decisions, 0), pointer(side.per_weight, hand)
    _reach_down(table, len(side.decisions), played, averages, reach, how.blend, scale)


@bare_kernel
def send_down(
    plan: Plan, side: Side, chunk: BoardChunk, how: Pass, reach_in: Floats, reach_out: Floats, scratch: Floats
) -> None:
    """From one seat's reach [parent, root, hand] to its reach [board, exit, hand]."""
    width, reach = reach_in.shape[2], pointer(scratch, 0)
    for turn in range(len(chunk.board)):
        board, came = chunk.board[turn], pointer(reach_in, chunk.parent[turn] * reach_in.shape[1] * width)
        for hand in range(0, width, LANES):
            descend(plan, side, how, board, hand, came, width, reach)
            for exit in range(len(plan.exits)):
                at = (board * reach_out.shape[1] + plan.exits[exit, 1]) * width + hand
                store(reach_out, at, load(reach, side.held[plan.exits[exit, 0] >> 4]))
