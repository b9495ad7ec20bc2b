"""One seat's pass over the tree: ranges down and values up, with a step of discounted CFR on the way.

Values are conditional on reaching a node, so a rare decision has figures as good as a common one's, and a
rare subtree can be passed over by taking its last value again.

Each action that the viewer sees tilts the odds of everyone else's hands. An opponent's range is tilted by all
the other opponents, which counts card removal among them a pair at a time. The tilts of those who have folded
also say which ranks are left for the board.

Showdowns of three or more would take most of the time. So learning estimates them from heads-up equities, and
adds what that estimate missed when the ending was last priced in full.
"""

from typing import NamedTuple

import numpy as np

from engine.base.arrays import Bools, Floats, Ints
from engine.base.compiled import bare_kernel, helper, unrolled
from engine.base.vectors import LANES, fma, load, maximum, minimum, pointer, splat, store
from engine.solver.preflop.endings import MOST_SEATS, RESIDUAL, TIED, Endings
from engine.solver.preflop.finishes import HANDS
from engine.solver.preflop.nodes import TRUNK, Nodes
from engine.solver.preflop.showdowns import (
    WIDTH,
    Row,
    Scratch,
    Tables,
    against_many,
    against_one,
    against_two,
    crowding,
    dot,
    rows,
    unblocked,
)

LEARN, MEASURE, SURVEY = range(3)
TREMBLE = 3e-5  # Every action is taken this often, by the hands that lose least, so that it has a range.
MOST_TREMBLE = 0.02  # of one hand
# A tiny range jumps about, and its replies with it. So learning trembles more, which the average leaves out:
_FIRST_TREMBLES, _FOCUS_TREMBLE = 0.1, 0.015  # divided by a decision's visits; and on a line asked for
_ALPHA, _GAMMA = 1.5, 3  # Brown and Sandholm (2019), with regrets floored at zero
_LEAST_HEED = 0.03  # No action makes what follows it matter less than this.
_MOST_FADED = 5  # Regrets from when a line was in use outweigh today's by no more than this.
_HABIT = 0.85  # The range of an action that is never taken changes slowly, so that its replies keep up.
_WATCHED = 0.03  # Under ICM, a seat that has folded follows lines of this much heed with its own cards.


class State(NamedTuple):
    """Rows are by node, for the action that leads to it."""

    regret: Floats
    current: Floats
    average: Floats  # not normalised
    value: Floats  # by `value_row`: as last found
    residual: Floats  # by `residual_row`
    flop_range: Floats  # by `residual_row`
    # By slot, for three or more players:
    correction: Ints  # to the estimate, in bytes
    correction_step: Floats
    corrected: Ints  # in this iteration
    # By node:
    visits: Ints
    seen: Ints  # the iteration in which it last learned
    recent: Floats  # its counterfactual reach of late
    peak: Floats  # the reach at which an iteration has full weight
    surveyed: Bools
    chance: Floats  # of the action
    missed: Floats  # what a best response from here on gains for the actor's range
    gain: Floats  # [seat]: the same from the root


class Stack(NamedTuple):
    """Arrays are by depth, and the rows of the last four by depth and action."""

    node: Ints
    turn: Ints  # the action being tried
    latest: Ints  # [depth, seat]: the depth that has its range and tilt
    has_odds: Ints
    reach: Floats  # by the opponents' actions
    own_reach: Floats
    heed: Floats
    range: Floats  # with a mean of 1
    tilt: Floats
    tilts: Floats  # the product of every opponent's
    held: Floats  # the chance that the actor holds each hand
    odds: Floats  # against each hand, heads-up with `range`
    share: Floats
    strategy: Floats
    chance: Floats  # given the viewer's hand
    value: Floats
    gain: Floats
    spare: Floats

    @classmethod
    def new(cls, depth: int, actions: int) -> "Stack":
        by_depth, by_action = rows(5, depth), rows(4, depth, actions)
        by_depth[:] = 1
        return cls._make(
            [
                *np.zeros((2, depth), int),
                np.zeros((depth, MOST_SEATS), int),
                np.zeros(depth, int),
                *np.ones((3, depth)),
                *by_depth,
                np.zeros((depth, actions)),
                *by_action,
                rows(3 * MOST_SEATS + 1),
            ]
        )


@unrolled
def _row(array: Floats | Ints, index: int) -> Row:
    return pointer(array, index * WIDTH)


@helper
def _copy(source: Row, out: Row) -> None:
    for at in range(0, WIDTH, LANES):
        store(out, at, load(source, at))


@helper
def _fill(out: Row, value: float) -> None:
    for at in range(0, WIDTH, LANES):
        store(out, at, splat(value))


@helper
def _add(out: Row, weight: float, source: Row) -> None:
    for at in range(0, WIDTH, LANES):
        store(out, at, fma(weight, load(source, at), load(out, at)))


@helper
def _multiply(first: Row, second: Row, scale: float, out: Row) -> None:
    for at in range(0, WIDTH, LANES):
        store(out, at, maximum(load(first, at) * load(second, at) * scale, 1e-16))


@unrolled
def _range_of(tables: Tables, stack: Stack, depth: int, seat: int, apart_from: int, out: Row) -> None:
    """A seat's range with a mean of 1, tilted by all but the viewer and `apart_from`, if that is a seat."""
    own, other = stack.latest[depth, seat], 0 if apart_from < 0 else stack.latest[depth, apart_from]
    weights, tilts = _row(stack.range, own), _row(stack.tilts, depth)
    first, second = _row(stack.tilt, own), _row(stack.tilt, other)
    for at in range(0, WIDTH, LANES):
        store(out, at, load(weights, at) * load(tilts, at) / (load(first, at) * load(second, at)))
    _multiply(out, _row(stack.range, 0), 1 / dot(out, _row(tables.dealt, 0)), out)


@bare_kernel
def walk(
    nodes: Nodes,
    endings: Endings,
    state: State,
    tables: Tables,
    stack: Stack,
    scratch: Scratch,
    viewers: Ints,
    part: int,
    mode: int,
    least: float,
    iteration: int,
) -> None:
    """Passes over a node whose heed, about its chance times its pot, is under `least`.

    A survey's viewer is -1. Learning keeps to one `part`, and the trunk takes the parts' last values.
    """
    for viewer in viewers:
        _walk(nodes, endings, state, tables, stack, scratch, viewer, part, mode, least, iteration)


@unrolled
def _walk(
    nodes: Nodes,
    endings: Endings,
    state: State,
    tables: Tables,
    stack: Stack,
    scratch: Scratch,
    viewer: int,
    part: int,
    mode: int,
    least: float,
    iteration: int,
) -> None:
    plays, actions = state.current if mode == LEARN else state.average, stack.share.shape[1]
    depth = 1
    stack.turn[0], stack.turn[1], stack.node[1] = 0, -1, 0
    while depth:
        node, above = stack.node[depth], (depth - 1) * actions + stack.turn[depth - 1]
        out, gain = _row(stack.value, above), _row(stack.gain, above)
        kept, elsewhere = nodes.value_row[node, viewer], mode == LEARN and nodes.part[node] != part
        if stack.turn[depth] < 0:
            if mode == MEASURE:
                _fill(gain, 0)
            heed, ends = stack.heed[depth] * nodes.pot[node], not nodes.child_count[node]
            if mode == SURVEY:
                passed = heed < least
            elif elsewhere and nodes.part[node] != TRUNK:
                passed = True
            elif nodes.contested[node, viewer]:
                passed = heed < least
            elif passed := ends or not nodes.in_prizes or heed < max(least, _WATCHED):
                _fill(out, endings.mean[node, viewer])
                if kept >= 0:
                    _copy(out, _row(state.value, kept))
                depth -= 1
                continue
            if not passed and depth > 1:
                _narrow(nodes, stack, depth, viewer)
            if passed or ends:
                if not passed and mode == SURVEY:
                    _survey(endings, state, tables, stack, depth)
                elif not passed:
                    _value(endings, state, tables, stack, scratch, depth, viewer, mode, iteration, kept)
                # Another thread may be at work in another part.
                if mode != SURVEY and (part == TRUNK or not elsewhere):
                    _copy(_row(state.value, kept), out)
                depth -= 1
                continue
            _open(nodes, state, tables, stack, scratch, plays, depth, viewer, mode)
        stack.turn[depth] += 1
        if stack.turn[depth] < nodes.child_count[node]:
            _descend(nodes, stack, depth, viewer)
            depth += 1
            continue
        if mode != SURVEY and not elsewhere:
            _close(nodes, state, stack, depth, viewer, mode, iteration, out, gain)
            if kept >= 0:
                _copy(out, _row(state.value, kept))
        depth -= 1
    if mode == MEASURE:
        state.gain[viewer] = dot(_row(stack.gain, 0), _row(tables.dealt, 0))


@unrolled
def _open(
    nodes: Nodes,
    state: State,
    tables: Tables,
    stack: Stack,
    scratch: Scratch,
    plays: Floats,
    depth: int,
    viewer: int,
    mode: int,
) -> None:
    """The strategy at a decision, and how likely each action is."""
    node, base = stack.node[depth], depth * stack.share.shape[1]
    first, count, seat = nodes.first_child[node], nodes.child_count[node], nodes.actor[node]
    weights, taking, held = _row(stack.spare, 0), _row(stack.spare, 1), _row(stack.held, depth)
    _normalise(_row(plays, first), count, _row(stack.strategy, base))
    _range_of(tables, stack, depth, seat, -1, weights)
    _multiply(weights, _row(tables.dealt, 0), 1.0, held)
    for action in range(count):
        strategy = _row(stack.strategy, base + action)
        stack.share[depth, action] = share = dot(held, strategy)
        if mode == SURVEY:
            state.chance[first + action] = share
        if seat != viewer:
            _multiply(weights, strategy, 1.0, taking)
            unblocked(tables, scratch, taking, _row(stack.chance, base + action))
    if seat != viewer:
        _normalise(_row(stack.chance, base), count, _row(stack.chance, base))


@helper
def _normalise(source: Row, count: int, out: Row) -> None:
    for at in range(0, WIDTH, LANES):
        whole = splat(1e-30)
        for action in range(count):
            whole += load(source, action * WIDTH + at)
        scale = 1 / whole
        for action in range(count):
            store(out, action * WIDTH + at, load(source, action * WIDTH + at) * scale)


@unrolled
def _descend(nodes: Nodes, stack: Stack, depth: int, viewer: int) -> None:
    node, action, below = stack.node[depth], stack.turn[depth], depth + 1
    seat, child, share = nodes.actor[node], nodes.first_child[node] + action, stack.share[depth, action]
    stack.node[below], stack.turn[below] = child, -1
    stack.heed[below] = 1.0 if nodes.in_focus[child] else stack.heed[depth] * max(share, _LEAST_HEED)
    stack.reach[below] = stack.reach[depth] * (1 if seat == viewer else share)
    stack.own_reach[below] = stack.own_reach[depth] * (share if seat == viewer else 1)


@unrolled
def _narrow(nodes: Nodes, stack: Stack, below: int, viewer: int) -> None:
    """The ranges after the last action. A node that is passed over does without them."""
    depth = below - 1
    seat, action = nodes.actor[stack.node[depth]], stack.turn[depth]
    row = depth * stack.share.shape[1] + action
    share, before = stack.share[depth, action], stack.latest[depth, seat]
    for other in range(MOST_SEATS):
        stack.latest[below, other] = stack.latest[depth, other]
    stack.latest[below, seat], stack.has_odds[below] = below, False
    _multiply(_row(stack.range, before), _row(stack.strategy, row), 1 / share, _row(stack.range, below))
    chance, scale = (_row(stack.tilt, 0), 1.0) if seat == viewer else (_row(stack.chance, row), 1 / share)
    _multiply(_row(stack.tilt, before), chance, scale, _row(stack.tilt, below))
    _multiply(_row(stack.tilts, depth), chance, scale, _row(stack.tilts, below))


@unrolled
def _close(
    nodes: Nodes,
    state: State,
    stack: Stack,
    depth: int,
    viewer: int,
    mode: int,
    iteration: int,
    out: Row,
    gain: Row,
) -> None:
    node, base = stack.node[depth], depth * stack.share.shape[1]
    first, count, own = nodes.first_child[node], nodes.child_count[node], nodes.actor[node] == viewer
    weights, values, gains = (
        _row(stack.strategy if own else stack.chance, base),
        _row(stack.value, base),
        _row(stack.gain, base),
    )
    _weigh(weights, values, count, out)
    if mode == MEASURE:
        _weigh(weights, gains, count, gain)
    if not own:
        return
    if mode == LEARN:
        _learn(nodes, state, stack, depth, iteration)
        return
    for at in range(0, WIDTH, LANES):
        best, more = splat(-1e30), load(gain, at)
        for action in range(count):
            if not nodes.locked[first + action]:
                best = maximum(best, load(values, action * WIDTH + at) + load(gains, action * WIDTH + at))
        for action in range(count):
            if not nodes.locked[first + action]:
                here = action * WIDTH + at
                more = fma(load(weights, here), best - load(values, here) - load(gains, here), more)
        store(gain, at, more)
    state.missed[node] = dot(gain, _row(stack.held, depth))


@helper
def _weigh(weights: Row, values: Row, count: int, out: Row) -> None:
    for at in range(0, WIDTH, LANES):
        mean = splat(0.0)
        for action in range(count):
            mean = fma(load(weights, action * WIDTH + at), load(values, action * WIDTH + at), mean)
        store(out, at, mean)


@unrolled
def _learn(nodes: Nodes, state: State, stack: Stack, depth: int, iteration: int) -> None:
    """Regret matching among the actions that are not locked, for the part of each hand that is left."""
    node, base = stack.node[depth], depth * stack.share.shape[1]
    first, count = nodes.first_child[node], nodes.child_count[node]
    played, values = _row(stack.strategy, base), _row(stack.value, base)
    regrets, current, locked = _row(state.regret, first), _row(state.current, first), nodes.locked
    means = _row(stack.spare, 0)

    # A visit stands for the iterations since the last. A line that has gone out of use goes on learning.
    waited = iteration - state.seen[node]
    reach = stack.reach[depth] * waited
    state.recent[node] = max(reach, state.recent[node] * 0.85**waited, 1e-300)
    state.peak[node] = min(max(state.peak[node], reach), _MOST_FADED * state.recent[node])
    weight, state.seen[node] = reach / state.peak[node], iteration
    state.visits[node] += 1
    visits = float(state.visits[node])
    discount = visits**_ALPHA / (visits**_ALPHA + 1)
    for at in range(0, WIDTH, LANES):
        mean, free, left, whole = splat(0.0), splat(1e-30), splat(1.0), splat(1e-30)
        for action in range(count):
            chance = load(played, action * WIDTH + at)
            if locked[first + action]:
                left -= load(current, action * WIDTH + at)
            else:
                mean, free = fma(chance, load(values, action * WIDTH + at), mean), free + chance
        mean /= free
        store(means, at, mean)
        for action in range(count):
            if not locked[first + action]:
                here = action * WIDTH + at
                regret = maximum(
                    fma(load(values, here) - mean, weight, load(regrets, here) * discount), 1e-14
                )
                store(regrets, here, regret)
                whole += regret
        scale = maximum(left, 1e-12) / whole
        for action in range(count):
            if not locked[first + action]:
                store(current, action * WIDTH + at, load(regrets, action * WIDTH + at) * scale)

    held, own = _row(stack.held, depth), _row(stack.range, stack.latest[depth, nodes.actor[node]])
    kept = (visits / (visits + 1)) ** _GAMMA
    for action in range(count):
        now, average = _row(current, action), _row(state.average, first + action)
        taken, counted, wanted = dot(now, held), 1.0, min(_FIRST_TREMBLES / visits, 0.005)
        if nodes.in_focus[first + action]:
            wanted = _FOCUS_TREMBLE * min(256 / visits, 1)
        if wanted < TREMBLE or nodes.pot[first + action] > 10 * nodes.pot[node]:
            wanted = TREMBLE  # Any more of a huge raise would sway the play before it.
        if taken < wanted and not locked[first + action]:
            near, most = _row(values, action), min(MOST_TREMBLE * wanted / TREMBLE, 0.3)
            _nearness(means, nodes.pot[node], near)
            _tremble(_row(played, action), near, held, wanted - taken, most, now)
            counted = max(taken, TREMBLE) / wanted
        for at in range(0, WIDTH, LANES):
            # A hand that never comes here still gets a strategy from the later iterations.
            counts = fma(load(own, at), stack.own_reach[depth], 0.003)
            store(average, at, fma(load(now, at), counts * counted, load(average, at) * kept))


@helper
def _nearness(means: Row, pot: float, values: Row) -> None:
    """Turns an action's values into weights, which are greatest for the hands that lose least by it."""
    scale = 1 / (0.4 * pot)
    for at in range(0, WIDTH, LANES):
        near = maximum(1 / fma(maximum(load(means, at) - load(values, at), 0), scale, 1), 0.02)
        near *= near
        near *= near
        store(values, at, near * near)


@helper
def _tremble(played: Row, near: Row, held: Row, short: float, most: float, out: Row) -> None:
    """Adds `short` of the range to an action, from the hands that last `played` it and those `near` to."""
    old, new = _HABIT * short / dot(played, held), (1 - _HABIT) * short / dot(near, held)
    for at in range(0, WIDTH, LANES):
        store(out, at, load(out, at) + minimum(fma(load(played, at), old, load(near, at) * new), most))


@unrolled
def _survey(endings: Endings, state: State, tables: Tables, stack: Stack, depth: int) -> None:
    node = stack.node[depth]
    state.surveyed[node] = True
    for slot in range(endings.first_slot[node], endings.first_slot[node] + endings.players[node]):
        row = endings.residual_row[slot]
        if row >= 0:
            _copy(_row(stack.range, stack.latest[depth, endings.seat[slot]]), _row(state.flop_range, row))


@unrolled
def _value(
    endings: Endings,
    state: State,
    tables: Tables,
    stack: Stack,
    scratch: Scratch,
    depth: int,
    viewer: int,
    mode: int,
    iteration: int,
    kept: int,
) -> None:
    """The viewer's worth at a showdown or a flop."""
    node, out = stack.node[depth], _row(state.value, kept)
    slot, is_crowd = endings.first_slot[node], endings.players[node] > 2
    while endings.seat[slot] != viewer:
        slot += 1
    estimate, correction = _row(stack.spare, 3 * MOST_SEATS), _row(state.correction, slot)
    if is_crowd:
        _estimate(endings, tables, stack, scratch, depth, slot, estimate)
    if is_crowd and mode == LEARN and iteration <= 2 * state.corrected[slot]:
        for at in range(0, WIDTH, LANES):
            store(out, at, fma(load(correction, at) - 128, state.correction_step[slot], load(estimate, at)))
    else:
        rate = 0.2 if mode == LEARN and iteration > 1 and not is_crowd else 1.0
        _price(endings, state, tables, stack, scratch, depth, slot, rate, out)
        if is_crowd:
            state.correction_step[slot], state.corrected[slot] = _pack(out, estimate, correction), iteration
    if endings.residual_row[slot] >= 0:
        _add(out, 1.0, _row(state.residual, endings.residual_row[slot]))


@unrolled
def _estimate(
    endings: Endings, tables: Tables, stack: Stack, scratch: Scratch, depth: int, slot: int, out: Row
) -> None:
    """As if the odds against a hand in a crowd were the sum of those against each player."""
    first, odds = endings.first_slot[stack.node[depth]], _row(stack.spare, 0)
    _fill(out, endings.floor[slot])
    _fill(odds, 1)
    for other in range(first + endings.players[stack.node[depth]] - 1, first - 1, -1):
        if other != slot:
            latest = stack.latest[depth, endings.seat[other]]
            against = _row(stack.odds, latest)
            if not stack.has_odds[latest]:
                stack.has_odds[latest], weights = True, _row(stack.spare, 1)
                hands = _row(stack.range, latest)
                _multiply(hands, _row(stack.range, 0), 1 / dot(hands, _row(tables.dealt, 0)), weights)
                against_one(tables, scratch, tables.equity, weights, against)
                for at in range(0, WIDTH, LANES):
                    store(against, at, 1 / maximum(load(against, at), 0.01) - 1)
            _add(odds, 1.0, against)
        if other <= slot and endings.begins_pot[other]:
            stake = endings.stake[slot, other - first]
            for at in range(0, WIDTH, LANES):
                store(out, at, load(out, at) + stake / load(odds, at))


@helper
def _pack(values: Row, estimate: Row, out: Row) -> float:
    """Their difference as bytes about 128. Returns what one step is worth."""
    most = 1e-9
    for hand in range(HANDS):
        most = max(most, abs(values[hand] - estimate[hand]))
    for at in range(0, WIDTH, LANES):
        steps = fma(load(values, at) - load(estimate, at), 127 / most, 128.5)
        store(out, at, minimum(maximum(steps, 0), 255))
    return most / 127


@unrolled
def _price(
    endings: Endings,
    state: State,
    tables: Tables,
    stack: Stack,
    scratch: Scratch,
    depth: int,
    slot: int,
    rate: float,
    out: Row,
) -> None:
    """A slot's worth at a showdown. Its notes move by `rate` to what is found."""
    node, viewer, spare = stack.node[depth], endings.seat[slot], stack.spare
    first, size = endings.first_slot[node], endings.players[node]
    own = slot - first
    held, one, two, odds, growth = (
        _row(spare, 0),
        _row(spare, 1),
        _row(spare, 2),
        _row(spare, 3),
        _row(spare, 4),
    )
    shares, equities = _row(spare, MOST_SEATS), _row(spare, 2 * MOST_SEATS)  # by place
    _range_of(tables, stack, depth, viewer, -1, held)
    _multiply(held, _row(tables.dealt, 0), 1.0, held)
    _fill(out, endings.floor[slot])
    _fill(_row(shares, size - 1), 1)

    if size == 2:
        _range_of(tables, stack, depth, endings.seat[first + 1 - own], -1, one)
        against_one(tables, scratch, tables.equity, one, shares)
        if endings.tie_bonus[node, viewer]:
            against_one(tables, scratch, tables.ties, one, two)
            _add(out, endings.tie_bonus[node, viewer], two)
            endings.notes[slot, TIED] += rate * (dot(two, held) - endings.notes[slot, TIED])
    elif size == 3:
        deeper, shorter = endings.seat[first + (1 if own == 2 else 2)], endings.seat[first + (own == 0)]
        _range_of(tables, stack, depth, deeper, shorter, one)
        _range_of(tables, stack, depth, shorter, deeper, two)
        against_two(
            tables, scratch, one, two, shares, _row(shares, 1), own > 0 and endings.begins_pot[first + 1]
        )
    else:
        pooled, mean = _row(spare, 5), _row(spare, 6)
        _fill(pooled, 0)
        _fill(mean, 0)
        for place in range(size):
            if place != own:
                _range_of(tables, stack, depth, endings.seat[first + place], -1, one)
                against_one(tables, scratch, tables.equity, one, _row(equities, place))
                _add(pooled, 1 / (size - 1), one)
                _add(mean, 1 / (size - 1), _row(equities, place))
        crowding(tables, scratch, pooled, mean, growth)
        _fill(odds, 0)
        for place in range(size - 1, -1, -1):
            if place != own:
                for at in range(0, WIDTH, LANES):
                    store(
                        odds, at, load(odds, at) + 1 / maximum(load(equities, place * WIDTH + at), 0.01) - 1
                    )
            if place <= own and place < size - 1:
                against_many(odds, growth, size - 1 - place, _row(shares, place))

    if size < endings.mean.shape[1]:
        _bunch(endings, tables, stack, depth, own, shares)
    for place in range(own + 1):
        if endings.begins_pot[first + place]:
            _add(out, endings.stake[slot, place], _row(shares, place))
            endings.notes[slot, place] += rate * (dot(_row(shares, place), held) - endings.notes[slot, place])
    row = endings.residual_row[slot]
    if row >= 0:
        noted = dot(_row(state.residual, row), held)
        endings.notes[slot, RESIDUAL] += rate * (noted - endings.notes[slot, RESIDUAL])


@unrolled
def _bunch(endings: Endings, tables: Tables, stack: Stack, depth: int, own: int, shares: Row) -> None:
    """Folded hands are mostly low cards, so after many folds the board is high more often."""
    first, size = endings.first_slot[stack.node[depth]], endings.players[stack.node[depth]]
    gain, dealt = _row(stack.spare, 1), _row(stack.spare, 2)
    _fill(gain, 0)
    for rank in range(len(tables.bunching)):
        pair = rank * (len(tables.bunching) + 1)
        left = stack.tilts[depth, pair]
        for slot in range(first, first + size):
            left /= stack.tilt[stack.latest[depth, endings.seat[slot]], pair]
        _add(gain, np.sqrt(left) - 1, _row(tables.bunching, rank))
    for at in range(0, WIDTH, LANES):
        store(dealt, at, load(gain, at) * load(tables.dealt, at))
    theirs = 0.0
    for place in range(size - 1, -1, -1):
        if place != own:
            theirs += dot(dealt, _row(stack.range, stack.latest[depth, endings.seat[first + place]]))
        if place <= own and place < size - 1 and endings.begins_pot[first + place]:
            for at in range(0, WIDTH, LANES):
                share, lead = load(shares, place * WIDTH + at), load(gain, at) - theirs / (size - 1 - place)
                store(shares, place * WIDTH + at, fma(share * (1 - share), lead, share))
