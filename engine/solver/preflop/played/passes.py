"""One player's passes over a solved tree, with other ranges, and other play by the opponents.

The player takes the best action at each later decision. Lines too rare to matter are left out.
"""

from typing import NamedTuple

import numpy as np

from engine.base.arrays import Bools, Floats, Ints
from engine.base.compiled import helper, kernel
from engine.base.vectors import pointer
from engine.solver.preflop.endings import Endings
from engine.solver.preflop.finishes import HANDS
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
    unblocked,
)

_LEAST = 1e-3  # A line's chance times its pot, in blinds, below which only the likeliest action is followed.


class Tree(NamedTuple):
    first_child: Ints
    child_count: Ints
    actor: Ints
    pot: Floats
    live: Bools
    hands: Ints  # [node, hand]: best play, as bytes
    frequencies: Floats  # by byte


class Blend(NamedTuple):
    """The opponents' decisions at which the pool has a say."""

    row: Ints  # [node]: of `hands`, for the action that leads to it, or -1
    hands: Floats  # [row, hand]
    trust: Floats  # [row]

    @property
    def nbytes(self) -> int:
        return self.row.nbytes + self.hands.nbytes


class Visits(NamedTuple):
    """By visit to a node, each after that of its parent."""

    node: Ints
    above: Ints
    held: Ints  # [visit, seat]: the row of `ranges`
    reach: Floats
    ranges: Floats  # rows with a mean of 1: first one for each seat, then one for each visit
    chance: Floats  # rows: of the opponent's action that leads here, given the player's hand
    value: Floats  # rows


@kernel
def go_down(
    tree: Tree,
    blend: Blend,
    strays: Floats,
    endings: Endings,
    tables: Tables,
    scratch: Scratch,
    visits: Visits,
    flop_ranges: Floats,
    flops: Bools,
) -> int:
    """From the first visit's node, notes the `flops` that are reached and their ranges. Counts the visits.

    `strays` is [seat, hand]: the share that plays as the pool does, however little that is trusted.
    """
    ranges, chance, seats = visits.ranges, visits.chance, visits.held.shape[1]
    hero, count, visit = tree.actor[visits.node[0]], 1, -1
    plays, shares = np.zeros((16, WIDTH), np.float32), np.empty(16)
    whole, dealt = np.empty(HANDS, np.float32), pointer(tables.dealt, 0)
    while (visit := visit + 1) < count:
        node = visits.node[visit]
        first, actions, seat = tree.first_child[node], tree.child_count[node], tree.actor[node]
        if not tree.live[node, hero]:
            continue
        for slot in range(endings.first_slot[node], endings.first_slot[node] + endings.players[node]):
            if endings.residual_row[slot] >= 0:
                flops[node], source = True, visits.held[visit, endings.seat[slot]]
                for hand in range(HANDS):
                    flop_ranges[endings.residual_row[slot], hand] = ranges[source, hand]
        if not actions:
            continue

        whole[:], before = 0, visits.held[visit, seat]
        for action in range(actions):
            for hand in range(HANDS):
                plays[action, hand] = tree.frequencies[tree.hands[first + action, hand]]
                whole[hand] += plays[action, hand]
        for action in range(actions):
            row = blend.row[first + action]
            least = np.float32(blend.trust[row] if row >= 0 else 0)
            rest = np.float32(1 - least if row >= 0 else 0)
            for hand in range(HANDS):
                trust = least + rest * strays[seat, hand]
                often = plays[action, hand] / whole[hand] * (1 - trust) + trust * blend.hands[row, hand]
                plays[action, hand] = often * ranges[before, hand]
            shares[action] = dot(pointer(plays, action * WIDTH), dealt)

        likeliest, began = shares[:actions].argmax(), count
        whole[:] = 0
        for action in range(actions):
            reach = visits.reach[visit] * (1 if seat == hero else shares[action])
            if seat != hero and action != likeliest and reach * tree.pot[first + action] < _LEAST:
                continue
            visits.node[count], visits.above[count], visits.reach[count] = first + action, visit, reach
            for other in range(seats):
                visits.held[count, other] = seats + count if other == seat else visits.held[visit, other]
            scale = np.float32(1 / shares[action])
            for hand in range(WIDTH):
                ranges[seats + count, hand] = max(plays[action, hand] * scale, np.float32(1e-12))
            if seat != hero:
                unblocked(tables, scratch, pointer(plays, action * WIDTH), pointer(chance, count * WIDTH))
                for hand in range(HANDS):
                    whole[hand] += chance[count, hand]
            count += 1
        for below in range(began, count if seat != hero else began):
            for hand in range(HANDS):
                chance[below, hand] /= whole[hand]
    return count


@kernel
def come_up(
    tree: Tree,
    endings: Endings,
    tables: Tables,
    scratch: Scratch,
    visits: Visits,
    count: int,
    residuals: Floats,
    spare: Floats,
) -> None:
    """Fills in each visit's value."""
    value, hero, rivals = visits.value, tree.actor[visits.node[0]], np.empty(visits.held.shape[1], np.int64)
    for visit in range(count):
        node = visits.node[visit]
        if not tree.live[node, hero] or endings.players[node] == 1:
            value[visit] = endings.mean[node, hero]
        else:
            value[visit] = -1e30 if tree.actor[node] == hero else 0
    for visit in range(count - 1, 0, -1):
        node, above = visits.node[visit], visits.above[visit]
        if tree.live[node, hero] and endings.players[node] > 1:
            first = slot = endings.first_slot[node]
            while endings.seat[slot] != hero:
                slot += 1
            value[visit] = endings.floor[slot]
            for pot in range(first, min(slot + 1, first + endings.players[node] - 1)):
                if endings.begins_pot[pot]:
                    others = 0
                    for other in range(pot, first + endings.players[node]):
                        rivals[others] = visits.held[visit, endings.seat[other]]
                        others += other != slot
                    _share(tables, scratch, visits.ranges, rivals, others, spare)
                    for hand in range(HANDS):
                        value[visit, hand] += endings.stake[slot, pot - first] * spare[0, hand]
            if slot == first + endings.players[node] - 1 and endings.begins_pot[slot]:
                for hand in range(HANDS):
                    value[visit, hand] += endings.stake[slot, slot - first]
            if endings.residual_row[slot] >= 0:
                for hand in range(HANDS):
                    value[visit, hand] += residuals[endings.residual_row[slot], hand]
        if tree.actor[visits.node[above]] == hero:
            for hand in range(HANDS):
                value[above, hand] = max(value[above, hand], value[visit, hand])
        else:
            for hand in range(HANDS):
                value[above, hand] += visits.chance[visit, hand] * value[visit, hand]


@kernel
def showdown_shares(tables: Tables, scratch: Scratch, ranges: Floats, spare: Floats) -> None:
    """Against all of some ranges, into the first spare row."""
    _share(tables, scratch, ranges, np.arange(len(ranges)), len(ranges), spare)


@helper
def _share(tables: Tables, scratch: Scratch, ranges: Floats, rivals: Ints, count: int, spare: Floats) -> None:
    out: Row = pointer(spare, 0)
    one = pointer(ranges, rivals[0] * WIDTH)
    if count == 1:
        against_one(tables, scratch, tables.equity, one, out)
    elif count == 2:
        against_two(tables, scratch, one, pointer(ranges, rivals[1] * WIDTH), out, out, False)
    else:
        pooled, mean, odds = pointer(spare, WIDTH), pointer(spare, 2 * WIDTH), pointer(spare, 3 * WIDTH)
        for hand in range(WIDTH):
            pooled[hand] = mean[hand] = odds[hand] = 0
        for at in range(count):
            against_one(tables, scratch, tables.equity, pointer(ranges, rivals[at] * WIDTH), out)
            for hand in range(HANDS):
                pooled[hand] += ranges[rivals[at], hand] / count
                mean[hand] += out[hand] / count
                odds[hand] += 1 / max(out[hand], 0.01) - 1
        crowding(tables, scratch, pooled, mean, pointer(spare, 4 * WIDTH))
        against_many(odds, pointer(spare, 4 * WIDTH), count, out)
