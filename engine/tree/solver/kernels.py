"""One pass of the solver over one street, board by board."""

from typing import NamedTuple

import numpy as np

from engine.base.arrays import Floats, Ints
from engine.base.compiled import inlined, kernel
from engine.equity.heads_up import mass_rows, new_sums, sweep

# What a node is.
SOLVED, FIXED, FOLD, SHOWDOWN, EXIT = range(5)
# What a pass does.
SEND_DOWN, LEARN, SCORE, EXPLOIT = range(4)

# Hands that never reach a decision still need an average strategy there, for `ev_all`.
_UNREACHED = 1e-7


class Layout(NamedTuple):
    """A street's nodes: a subtree for each way onto it. Siblings are adjacent, after their parent."""

    starts: Ints  # [subtree + 1]: each subtree's first node
    kind: Ints
    actor: Ints
    first_child: Ints
    children: Ints
    store: Ints  # where the action that leads here is kept in a row of `regrets` and `averages`
    on_footing: Ints  # that action is fixed and never taken
    exit: Ints  # an EXIT's number: its values are worked out elsewhere
    held: Ints  # [node, seat]: the row of the subtree's scratch space that holds the seat's reach
    sizes: Ints  # [seat]: how many hands
    payoffs: Floats  # [node, seat, win tie lose]


class Boards(NamedTuple):
    """The boards to solve. Each stands for itself and any that differ from it only by suits."""

    row: Ints  # among all the street's boards
    levels: Ints  # [board, combo]
    free: Ints  # [board, combo]
    first_image: Ints  # [board + 1], into the next two
    image_parent: Ints  # the row of the street before that an image continues
    image_renaming: Ints
    parent: Ints  # [board]


class Matchup(NamedTuple):
    """The walking seat's side of a heads-up showdown, and how suit renamings move its hands."""

    rival: int
    mine: Ints
    theirs: Ints
    twin: Ints
    renamed: Ints  # [renaming, hand]


class Pass(NamedTuple):
    task: int
    seat: int
    averaged: bool  # play the average strategies, not the current ones
    averaging: int  # the seat whose average takes in its current strategy
    keep_gains: float
    keep_losses: float
    keep_average: float


@inlined
def _strategy(
    stored: Floats, at: np.uint64, actions: int, hands: np.uint64, chances: Floats, first: int
) -> None:
    """Each action's chance in proportion to what is stored for it, if that is positive. Uses the last row."""
    total = len(chances) - 1
    for hand in range(hands):
        chances[total, hand] = 0.0
    for action in range(actions):
        base, node = at + np.uint64(action) * hands, first + action
        for hand in range(hands):
            part = np.float32(max(stored[base + hand], np.float32(0)) + np.float32(1e-25))
            chances[node, hand] = part
            chances[total, hand] += part
    for hand in range(hands):
        chances[total, hand] = np.float32(1) / chances[total, hand]
    for node in range(first, first + actions):
        for hand in range(hands):
            chances[node, hand] *= chances[total, hand]


@inlined
def _reach_down(
    tree: Layout,
    start: int,
    stop: int,
    how: Pass,
    regrets: Floats,
    averages: Floats,
    chances: Floats,
    reach: Floats,
) -> None:
    for node in range(start, stop):
        if tree.kind[node] > FIXED:
            continue
        actor, first = tree.actor[node], tree.first_child[node]
        hands, source = np.uint64(tree.sizes[actor]), tree.held[node, actor]
        stored = averages if how.averaged else regrets
        _strategy(stored, np.uint64(tree.store[first]), tree.children[node], hands, chances, first - start)
        if actor == how.seat:
            continue
        for child in range(first, first + tree.children[node]):
            here, floor = child - start, np.float32(tree.on_footing[child])
            for hand in range(hands):
                reach[here, hand] = reach[source, hand] * max(chances[here, hand], floor)
            if how.task == LEARN and actor == how.averaging and tree.kind[node] == SOLVED:
                at = np.uint64(tree.store[child])
                for hand in range(hands):
                    played = reach[here, hand] + _UNREACHED * chances[here, hand]
                    averages[at + hand] = how.keep_average * averages[at + hand] + played


@inlined
def _value_up(
    tree: Layout, node: int, start: int, how: Pass, regrets: Floats, chances: Floats, values: Floats
) -> None:
    first, here, hands = tree.first_child[node], node - start, np.uint64(tree.sizes[how.seat])
    own, solved = tree.actor[node] == how.seat, tree.kind[node] == SOLVED
    exploits = own and solved and how.task == EXPLOIT
    for hand in range(hands):
        values[here, hand] = values[first - start, hand] if exploits else 0.0
    for child in range(first - start, first - start + tree.children[node]):
        if exploits:
            for hand in range(hands):
                values[here, hand] = max(values[here, hand], values[child, hand])
        elif own:
            for hand in range(hands):
                values[here, hand] += chances[child, hand] * values[child, hand]
        elif not tree.on_footing[child + start]:
            for hand in range(hands):
                values[here, hand] += values[child, hand]
    if own and solved and how.task == LEARN:
        for child in range(first, first + tree.children[node]):
            at, there = np.uint64(tree.store[child]), child - start
            for hand in range(hands):
                old = regrets[at + hand]
                kept = old * (how.keep_gains if old > 0 else how.keep_losses)
                regret = kept + values[there, hand] - values[here, hand]
                regrets[at + hand] = regret if abs(regret) > 1e-20 else 0.0  # Denormal numbers are slow.


@kernel
def walk_boards(
    begin: int,
    end: int,
    tree: Layout,
    boards: Boards,
    matchup: Matchup,
    how: Pass,
    regrets: Floats,  # [board, store]
    averages: Floats,
    reach_in: Floats,  # [subtree, seat, row before, hand]
    reach_out: Floats,  # [exit, seat, row, hand]: what SEND_DOWN fills
    values_in: Floats,  # [exit, row, hand]: what the other tasks need
    values_out: Floats,  # [subtree, row before, hand]: what they add to
) -> None:
    seats, width, seat = len(tree.sizes), reach_in.shape[3], how.seat
    most = np.max(tree.starts[1:] - tree.starts[:-1])
    reach, values = np.zeros((most + seats, width)), np.zeros((most, width))
    chances, sums = np.zeros((most + 1, width), np.float32), new_sums()
    hands, rivals = tree.sizes[seat], tree.sizes[matchup.rival]
    weights, mass = np.zeros((1, rivals)), np.zeros((1, hands))
    for board in range(begin, end):
        row, learned, averaged = boards.row[board], regrets[board], averages[board]
        for subtree in range(len(tree.starts) - 1):
            start, stop = tree.starts[subtree], tree.starts[subtree + 1]
            for other in range(seats):
                for hand in range(np.uint64(tree.sizes[other])):
                    reach[tree.held[start, other], hand] = reach_in[
                        subtree, other, boards.parent[board], hand
                    ]
            _reach_down(tree, start, stop, how, learned, averaged, chances, reach)

            for node in range(stop - 1, start - 1, -1):
                kind, here, facing = tree.kind[node], node - start, tree.held[node, matchup.rival]
                if how.task == SEND_DOWN:
                    for other in range(seats if kind == EXIT else 0):
                        for hand in range(np.uint64(tree.sizes[other] * (other != seat))):
                            reach_out[tree.exit[node], other, row, hand] = reach[tree.held[node, other], hand]
                elif kind == EXIT:
                    for hand in range(np.uint64(hands)):
                        values[here, hand] = values_in[tree.exit[node], row, hand]
                elif kind == SHOWDOWN:
                    paid = (
                        tree.payoffs[node, seat, 0],
                        tree.payoffs[node, seat, 1],
                        tree.payoffs[node, seat, 2],
                    )
                    out = values[here][:hands]
                    out[:] = 0.0
                    theirs = reach[facing][:rivals]
                    sweep(
                        boards.levels[board],
                        matchup.mine,
                        matchup.theirs,
                        matchup.twin,
                        theirs,
                        paid,
                        sums,
                        out,
                    )
                elif kind == FOLD:
                    for hand in range(np.uint64(rivals)):
                        weights[0, hand] = reach[facing, hand]
                    free = boards.free[board : board + 1]
                    mass_rows(0, 1, free, matchup.mine, matchup.theirs, matchup.twin, weights, mass)
                    for hand in range(np.uint64(hands)):
                        values[here, hand] = tree.payoffs[node, seat, 0] * mass[0, hand]
                else:
                    _value_up(tree, node, start, how, learned, chances, values)

            for image in range(boards.first_image[board], boards.first_image[board + 1]):
                before, renaming = boards.image_parent[image], boards.image_renaming[image]
                for hand in range(np.uint64(hands * (how.task != SEND_DOWN))):
                    values_out[subtree, before, matchup.renamed[renaming, hand]] += values[0, hand]
