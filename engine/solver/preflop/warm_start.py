"""Carrying a strategy over to a similar game."""

from typing import NamedTuple

import numpy as np

from engine.base.arrays import Floats, Ints
from engine.solver.preflop.game import PreflopGame
from engine.tree.flat import FlatTree


class Strategy(NamedTuple):
    """By node, with enough of the tree to match it to another."""

    child_count: Ints
    actor: Ints
    kind: Ints
    size: Floats  # in big blinds; a very large number for all in
    hands: Floats  # [node, hand]: how often the action that leads here is taken


def sizes_of(game: PreflopGame, tree: FlatTree) -> Floats:
    whole = np.add(tree.start.stacks, tree.start.bets)[tree.actor[tree.parent]]
    return np.where(tree.amount * (1 + 1e-11) >= whole, 1e6, tree.amount / game.big_blind)


def carried_over(old: Strategy, game: PreflopGame, tree: FlatTree) -> tuple[Ints, Floats]:
    """The nodes below decisions that the old tree has too, and their strategy.

    Each action takes after the nearest old one of its kind, and is not taken at all if there is none.
    """
    first, sizes = 1 + old.child_count.cumsum() - old.child_count, np.log1p(sizes_of(game, tree))
    like, level, known = np.full(len(tree), -1), np.array([0]), []
    like[0] = 0
    while len(level := level[(tree.child_count[level] > 0) & (old.actor[like[level]] == tree.actor[level])]):
        counts = tree.child_count[level]
        children = (tree.first_child[level] - counts.cumsum() + counts).repeat(counts) + np.arange(
            counts.sum()
        )
        above, places = like[tree.parent[children], None], np.arange(old.child_count.max())
        offered = first[above] + np.minimum(places, old.child_count[above] - 1)
        apart = np.abs(np.log1p(old.size[offered]) - sizes[children, None])
        apart[old.kind[offered] != tree.kind[children, None]] = np.inf
        found = np.isfinite(apart.min(axis=1))
        like[children[found]] = offered[np.arange(len(children)), apart.argmin(axis=1)][found]
        known.append(children)
        level = children[found]
    nodes = np.concatenate([np.zeros(0, int), *known])
    sharing = np.bincount(like[like >= 0], minlength=len(old.hands))[like[nodes]]
    hands = old.hands[like[nodes]]
    hands *= ((like[nodes] >= 0) / np.maximum(sharing, 1))[:, None].astype(np.float32)
    return nodes, hands
