"""The strategies that a game's locks and pool seats fix."""

import numpy as np

from engine.base.arrays import Bools, Floats
from engine.base.errors import InputError
from engine.base.jobs import Job
from engine.cards.combos import COMBOS
from engine.ranges.cells import cell_means
from engine.ranges.text import parse_range
from engine.solver.preflop.betting import find
from engine.solver.preflop.game import PoolSeat, PreflopGame
from engine.solver.shoves.finishes import HANDS
from engine.tree.flat import FlatTree


def fixed_play(game: PreflopGame, tree: FlatTree, job: Job) -> tuple[Bools, Floats]:
    """Which nodes' actions are fixed, and [node, hand] how often each is taken. Locks go before pools."""
    locked, hands = np.zeros(len(tree), bool), np.zeros((len(tree), HANDS), np.float32)
    for seat in game.pool_seats:
        _play_as_pool(game, tree, seat, locked, hands, job)
    by_lock = np.zeros(len(tree), bool)
    for lock in game.locks:
        node = find(game, tree, lock.line, lock.action)
        try:
            hands[node] = cell_means(parse_range(lock.hands), np.ones(COMBOS))
        except InputError as error:
            raise error.within(f"the lock on {lock.action!r} after {lock.line!r:.120}") from None
        locked[node] = by_lock[node] = True
    for node in np.unique(tree.parent[by_lock]).tolist():
        children = np.array(tree.children(node))
        held, rest = children[by_lock[children]], children[locked[children] & ~by_lock[children]]
        hands[held] /= np.maximum(hands[held].sum(axis=0), 1)  # Ranges that overlap share the hand.
        left = np.maximum(1 - hands[held].sum(axis=0), 0)
        if len(rest):
            hands[rest] = left * (hands[rest] + 1e-9) / (hands[rest] + 1e-9).sum(axis=0)
        elif len(held) == len(children):
            hands[held[0]] += left
    return locked, hands


def _play_as_pool(
    game: PreflopGame, tree: FlatTree, pool_seat: PoolSeat, locked: Bools, hands: Floats, job: Job
) -> None:
    raise NotImplementedError
