"""A betting tree laid out for the walk: which values are kept, and which parts can be walked at once.

The lines after each seat's first entry are a part of their own. Only the trunk, in which everyone has folded
so far, joins them, so threads can learn in the parts while the trunk stands still.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from engine.base.arrays import Bools, Floats, Ints
from engine.solver.preflop.game import PreflopGame
from engine.tree.flat import KINDS, FlatTree

TRUNK = -1
LARGE = 4000  # nodes: a smaller tree is all trunk, since threads would cost more than they save


class Nodes(NamedTuple):
    first_child: Ints
    child_count: Ints
    actor: Ints
    part: Ints  # the seat that entered first, or `TRUNK`
    pot: Floats  # in big blinds
    contested: Bools  # [node, seat]: the seat has neither folded nor won
    value_row: Ints  # [node, seat]: -1 where its value is never looked up
    locked: Bools  # the action that leads here
    in_focus: Bools
    in_prizes: bool


def lay_out(game: PreflopGame, tree: FlatTree, locked: Bools, focus: Sequence[int]) -> Nodes:
    in_focus = np.zeros(len(tree), bool)
    for node in focus:
        while node > 0:
            in_focus[node], node = True, tree.parent[node]

    part, contested = _parts(tree), tree.live & (tree.live.sum(axis=1, keepdims=True) > 1)
    kept = contested.copy()
    kept[(part != TRUNK) & (part[tree.parent] == TRUNK)] = True
    # Under ICM a fold's worth depends on the hand. Otherwise it is the node's mean.
    kept[np.arange(1, len(tree)), tree.actor[tree.parent[1:]]] |= game.in_prizes
    dead = sum(pot.amount for pot in tree.start.middle)
    return Nodes(
        first_child=tree.first_child.astype(np.int32),
        child_count=tree.child_count.astype(np.int32),
        actor=tree.actor.astype(np.int32),
        part=part,
        pot=(tree.put_in.sum(axis=1) + dead) / game.big_blind,
        contested=contested,
        value_row=np.where(kept, kept.cumsum().reshape(kept.shape) - 1, -1).astype(np.int32),
        locked=locked,
        in_focus=in_focus,
        in_prizes=game.in_prizes,
    )


def _parts(tree: FlatTree) -> Ints:
    trunk, folded = np.full(len(tree), len(tree) < LARGE), tree.kind == KINDS.index("fold")
    trunk[0], node = True, tree.first_child[0]
    while node < len(tree) and folded[node] and tree.child_count[node]:
        trunk[node], node = True, tree.first_child[node]
    fork = np.where(trunk, np.arange(len(tree)), tree.parent)
    while not trunk[fork].all():
        fork = fork[fork]
    return np.where(trunk, TRUNK, tree.actor[fork]).astype(np.int8)
