"""The walks of `walk`, compiled for two players on a full board.

Nodes are numbered each before its children, so the subtree of `n` is `n` up to `ends[n]`.
"""

from typing import NamedTuple

import numpy as np

from engine.base.arrays import Bools, Floats, Ints
from engine.base.compiled import helper, kernel
from engine.equity.heads_up import mass_rows, new_sums, sweep
from engine.tree.walk import NEVER, TIE


class Round(NamedTuple):
    """A tree as one seat sees it. Each field is [node]."""

    parents: Ints
    ends: Ints
    own: Bools  # the seat takes the action that leads here
    chooses: Bools  # the seat is to find its best action here
    chances: Floats  # [node, hand of the actor]: of the action that leads here
    paid: Floats  # [node, win tie or lose]


class Facing(NamedTuple):
    """The cards, as the kernels of `heads_up` take them."""

    levels: Ints
    free: Ints
    mine: Ints
    theirs: Ints
    twin: Ints


@kernel
def walk(
    tree: Round, cards: Facing, my_start: Floats, their_start: Floats, noise: float, responding: bool
) -> tuple[Floats, Floats]:
    """The root's values, and [node, field of a `Tally`]. Best actions are written into `chances`."""
    nodes, hands, rivals = len(tree.ends), len(my_start), len(their_start)
    mine, theirs = np.empty((nodes, hands)), np.empty((nodes, rivals))
    masses, values = np.empty((nodes, hands)), np.zeros((nodes, hands))
    tallies, never = np.zeros((nodes, 5)), np.zeros(nodes, np.bool_)
    for node in range(nodes):
        above, own = tree.parents[node], tree.own[node]
        for hand in range(hands):
            reach = mine[above, hand] if node else my_start[hand]
            mine[node, hand] = reach * tree.chances[node, hand] if own else reach
        for hand in range(rivals):
            reach = theirs[above, hand] if node else their_start[hand]
            theirs[node, hand] = reach if own else reach * tree.chances[node, hand]
        if own:
            _copy(masses, above, node)
        else:
            facing = cards.free, cards.mine, cards.theirs, cards.twin
            mass_rows(0, 1, *facing, theirs[node : node + 1], masses[node : node + 1])
        if not node:
            continue
        offered, taken = _dot(mine, above, masses, above), _dot(mine, node, masses, node)
        if responding:
            goes_on = tree.ends[node] > node + 1
            never[node] = goes_on and not own and _most(masses, node) <= NEVER * _most(masses, above)
        else:
            never[node] = taken <= NEVER * offered
        tallies[node, 0] = offered
        tallies[node, 1] = 0.0 if never[node] else taken
        tallies[node, 2] = offered if never[node] else taken
        if never[node]:
            _copy(mine, above, node)
            _copy(theirs, above, node)
            _copy(masses, above, node)

    sums, actual = new_sums(), np.empty((nodes, rivals))
    for node in range(nodes - 1, -1, -1):
        if tree.ends[node] == node + 1:
            _settle(tree, cards, node, theirs[node], sums, values[node])
        elif tree.chooses[node]:
            _pick(tree, node, values, masses, noise * _most(masses, node))
        child = node + 1
        while child < tree.ends[node]:
            tallies[child, 3] = _dot(mine, child, values, child)
            tallies[child, 4] = _dot(mine, node, values, child)
            if never[child] and not tree.own[child]:
                _revalue(tree, cards, child, theirs, actual, sums, values)
            _add_up(tree, child, values)
            child = tree.ends[child]
    return values[0], tallies


@kernel
def _revalue(
    tree: Round, cards: Facing, top: int, theirs: Floats, actual: Floats, sums: Floats, values: Floats
) -> None:
    """Put the real values in place of those of a line that was walked counterfactually."""
    for node in range(top, tree.ends[top]):
        above = tree.parents[node]
        for hand in range(actual.shape[1]):
            reach = theirs[above, hand] if node == top else actual[above, hand]
            actual[node, hand] = reach if tree.own[node] else reach * tree.chances[node, hand]
        for hand in range(values.shape[1]):
            values[node, hand] = 0.0
        if node == top and not _most(actual, top):
            return
    for node in range(tree.ends[top] - 1, top - 1, -1):
        if tree.ends[node] == node + 1:
            _settle(tree, cards, node, actual[node], sums, values[node])
        if node > top:
            _add_up(tree, node, values)


@kernel
def _settle(tree: Round, cards: Facing, end: int, theirs: Floats, sums: Floats, out: Floats) -> None:
    """As what losing pays and what the cards add, so that a hand that meets no deal gets exactly 0."""
    win, tie, lose = tree.paid[end, 0], tree.paid[end, 1], tree.paid[end, 2]
    mass = np.empty((1, len(out)))
    mass_rows(0, 1, cards.free, cards.mine, cards.theirs, cards.twin, theirs.reshape(1, -1), mass)
    if win != lose or tie != lose:
        gains = win - lose, tie - lose, 0.0
        sweep(cards.levels, cards.mine, cards.theirs, cards.twin, theirs, gains, sums, out)
    for hand in range(len(out)):
        out[hand] = out[hand] + lose * mass[0, hand] if mass[0, hand] else 0.0


@helper
def _pick(tree: Round, node: int, values: Floats, masses: Floats, noise: float) -> None:
    """Each hand takes the first action that is as good as any."""
    for hand in range(values.shape[1]):
        best, child = values[node + 1, hand], node + 1
        while child < tree.ends[node]:
            best, child = max(best, values[child, hand]), tree.ends[child]
        enough, child, undecided = best - (TIE * masses[node, hand] + noise), node + 1, True
        while child < tree.ends[node]:
            takes = undecided and values[child, hand] >= enough
            tree.chances[child, hand] = 1.0 if takes else 0.0
            undecided, child = undecided and not takes, tree.ends[child]


@helper
def _add_up(tree: Round, child: int, values: Floats) -> None:
    above, own = tree.parents[child], tree.own[child]
    for hand in range(values.shape[1]):
        values[above, hand] += values[child, hand] * (tree.chances[child, hand] if own else 1.0)


@helper
def _copy(rows: Floats, source: int, target: int) -> None:
    for hand in range(rows.shape[1]):
        rows[target, hand] = rows[source, hand]


@helper
def _dot(weights: Floats, row: int, figures: Floats, their_row: int) -> float:
    total = 0.0
    for hand in range(weights.shape[1]):
        total += weights[row, hand] * figures[their_row, hand]
    return total


@helper
def _most(rows: Floats, row: int) -> float:
    most = 0.0
    for hand in range(rows.shape[1]):
        most = max(most, rows[row, hand])
    return most
