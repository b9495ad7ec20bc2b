"""How a pool plays the decisions of a solve, given the whole hand so far."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from engine.base.arrays import Floats
from engine.cards.deck import Cards
from engine.opponents.pool.betting import states_along
from engine.opponents.pool.network import chances_by_kind, offsets_of, read_hands
from engine.opponents.pool.policy import action_shares
from engine.opponents.population.files import load_pool
from engine.scenario.game import Game, Node
from engine.scenario.settings.leanings import Read
from engine.scenario.spot import Move, opened
from engine.solver.browsing import street_start
from engine.solver.variants import Lock


class PoolPlayer(NamedTuple):
    population: str
    read: Read | None = None
    name: str = "the pool"


def at_whole_table(preflop: Sequence[Move], moves: Sequence[Move]) -> list[Move]:
    """A solve seats only the two who see the flop. These are all the moves, at the whole table."""
    whole = list(preflop)
    for move in moves:
        table = opened(whole[-1].after)
        whole.append(Move(table, move.do, table.act(move.do, move.to if move.aggressive else 0)))
    return whole


def pool_chances(
    player: PoolPlayer, game: Game, node: Node, cards: Cards, preflop: Sequence[Move] = ()
) -> Floats:
    """[action, combo]. The moves before the flop tell the pool who raised, and from where."""
    past, names = (at_whole_table(preflop, node.moves), ()) if preflop else (node.moves, game.scenario.names)
    return pool_plays(player, past, [child.move for child in node.children], game.spot.board + cards, names)


def pool_plays(
    player: PoolPlayer, past: Sequence[Move], options: Sequence[Move], board: Cards, names: Sequence[str] = ()
) -> Floats:
    """[option, combo]"""
    pool = load_pool(player.population)
    state, hands = states_along((*past, *options)[0].before, past, names)[-1:], read_hands(pool, board)
    by_kind = chances_by_kind(pool, state, hands, offsets_of(player.read))
    return np.asarray((action_shares(options) @ by_kind)[:, hands.kind_of])


def street_choices(game: Game, line: str) -> list[Node]:
    """The decisions with a choice on the street that a line has come to."""
    nodes = [street_start(game, line)]
    for node in nodes:
        nodes += [child for child in node.children if child.children and not child.deals]
    return [node for node in nodes if len(node.children) > 1]


def pool_locks(
    player: PoolPlayer, game: Game, nodes: Sequence[Node], cards: Cards, preflop: Sequence[Move] = ()
) -> list[Lock]:
    return [Lock(n.line, cards, pool_chances(player, game, n, cards, preflop), player.name) for n in nodes]
