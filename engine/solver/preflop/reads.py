"""The strategies that a game's locks and pool seats fix."""

from collections.abc import Hashable

import numpy as np

from engine.base.arrays import Bools, Floats
from engine.base.errors import InputError
from engine.base.jobs import Job
from engine.base.places import faults_in
from engine.cards.combos import CELL_OF, COMBOS
from engine.opponents.pool.betting import state_after, states_along
from engine.opponents.pool.network import chances_by_kind, offsets_of, starting_hands
from engine.opponents.pool.policy import pruned_shares
from engine.opponents.population.files import load_pool
from engine.ranges.cells import cell_means
from engine.ranges.text import parse_range
from engine.solver.preflop.betting import find, move_of
from engine.solver.preflop.finishes import HANDS
from engine.solver.preflop.game import PoolSeat, PreflopGame
from engine.tree.flat import FlatTree


def fixed_play(game: PreflopGame, tree: FlatTree, job: Job) -> tuple[Bools, Floats]:
    """Which nodes' actions are fixed, and [node, hand] how often each is taken. Locks go before pools."""
    locked, hands = np.zeros(len(tree), bool), np.zeros((len(tree), HANDS), np.float32)
    for seat in game.pool_seats:
        _play_as_pool(game, tree, seat, locked, hands, job)
    by_lock = np.zeros(len(tree), bool)
    for lock in game.locks:
        node = find(game, tree, lock.line)
        if not node:
            raise InputError("needs a line that ends with the action to hold", "lock")
        with faults_in(f"the lock on {lock.line!r:.120}"):
            hands[node] = cell_means(parse_range(lock.hands), np.ones(COMBOS))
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
    if pool_seat.seat not in game.names:
        raise InputError(f"there is no seat called {pool_seat.seat!r:.30}", "pool seat")
    seat, pool = game.names.index(pool_seat.seat), load_pool(pool_seat.population)
    read, offsets = starting_hands(pool), offsets_of(pool_seat.read)
    kinds = read.kind_of[np.unique(CELL_OF, return_index=True)[1]]
    # Only the lines that lead to one of its decisions need their tables.
    needed = tree.actor == seat
    for node in range(len(tree) - 1, 0, -1):
        needed[tree.parent[node]] |= needed[node]
    shares: dict[Hashable, Floats] = {}
    waiting = [(0, tree.start, states_along(tree.start, ()))]
    while waiting:
        job.check()
        node, table, state = waiting.pop()
        children = list(tree.children(node))
        moves = [move_of(table, tree.branch[child].option) for child in children]
        if tree.actor[node] == seat:
            alike = (
                table.level,
                table.in_play,
                table.to_call,
                table.covering_to,
                *((m.do, m.to) for m in moves),
            )
            if alike not in shares:
                shares[alike] = pruned_shares(moves)
            hands[children] = shares[alike] @ chances_by_kind(pool, state, read, offsets)[:, kinds]
            locked[children] = True
        for child, move in zip(children, moves, strict=True):
            if needed[child]:
                waiting.append((child, move.after, state_after(state[0], move)))
