"""Which exact solves take so much memory that they wait to be asked for."""

from math import perm

from engine.scenario.game import Game
from engine.tree.reach import StartingRanges

LARGE = 500 * 2**20  # bytes


def rough_bytes(game: Game, ranges: StartingRanges) -> int:
    """Of a heads-up flop with every decision solved and no suits alike. It is 0 for any other game."""
    if len(game.spot.board) != 3 or len(ranges.seats) != 2:
        return 0
    choices = (node for node in game.decisions if len(node.children) > 1)
    return sum(4 * len(n.children) * len(ranges.combos[n.table.seat]) * perm(49, n.depth) for n in choices)


def is_large(game: Game, ranges: StartingRanges) -> bool:
    return rough_bytes(game, ranges) > LARGE
