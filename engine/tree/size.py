"""How much work a tree is, known before any of it is done."""

import math
from collections import Counter
from collections.abc import Iterable

from engine.base.errors import InputError
from engine.scenario.game import Game, Node
from engine.table.betting import BOARD_SIZES, STREETS
from engine.tree.reach import StartingRanges

# Work is counted in cells: one hand on one board at one line.
MAX_CELLS = 1_500_000_000
_ESTIMATE_CELLS = 10_000_000
_SAMPLED_FLOP_CELLS = 200_000_000
_FLOPS = (6, 51)
_BOARD_CELLS = 400  # what a board costs however few the hands
_THREE_WAY_SHOWDOWN = 8  # times the work of a heads-up one


def flops_to_sample(game: Game, ranges: StartingRanges) -> int:
    """0 unless the tree goes on from before the flop, where there are too many boards to meet them all."""
    if game.spot.board or not game.depth:
        return 0
    solving = len(game.choosers) > 1  # Which walks the tree hundreds of times.
    budget = _SAMPLED_FLOP_CELLS // (5 if solving else 1)
    return min(max(budget // _cells(game, ranges, on_board=3), _FLOPS[0]), _FLOPS[1])


def turns_to_estimate(game: Game, ranges: StartingRanges) -> int:
    """How many turn cards give a first estimate at once; 0 if the exact answer is about as quick."""
    if len(game.spot.board) != 3 or len(ranges.seats) > 3:
        return 0
    turns = 49 * _ESTIMATE_CELLS // _cells(game, ranges, on_board=3)
    return 0 if turns > 16 else min(max(turns, 3), 8)


def check_size(game: Game, ranges: StartingRanges) -> None:
    """A heads-up solve is limited by memory instead, except for the decisions that it does not solve."""
    flops = flops_to_sample(game, ranges)
    solved = len(game.choosers) == len(ranges.seats) == 2 and not flops
    fixed = (child for node in game.decisions if node.spec.chooses_by != "best" for child in node.children)
    nodes = fixed if solved else game.nodes.values()
    cells = (flops or 1) * _cells(game, ranges, 3 if flops else len(game.spot.board), nodes)
    if cells > MAX_CELLS:
        size = f"{cells / 1e6:,.0f} million cells (lines × boards × hands)"
        limit = f"past the limit of {MAX_CELLS // 10**6:,}"
        raise InputError(f"is too large: {size}, {limit}. {trim(game)}", "tree")


def trim(game: Game) -> str:
    """Advice on making a tree smaller."""
    street, lines = max(Counter(node.table.street for node in game.nodes.values()).items())
    return (
        f"Most of that is the {lines:,} lines on the {STREETS[street]}: remove bet sizes or raises "
        "before and on it, narrow the ranges, or start a street later"
    )


def _cells(game: Game, ranges: StartingRanges, on_board: int, nodes: Iterable[Node] | None = None) -> int:
    deck = 52 - on_board - len(game.spot.dead)

    def boards(node: Node) -> int:
        dealt = max(BOARD_SIZES[node.table.street] - on_board, 0)
        if node.children or len(node.table.contenders) < 2 or not on_board:
            return math.perm(deck, dealt)
        runouts = math.perm(deck, dealt) * math.comb(deck - dealt, 5 - on_board - dealt)
        return runouts * (_THREE_WAY_SHOWDOWN if len(ranges.seats) > 2 else 1)

    return sum(map(boards, nodes or game.nodes.values())) * max(sum(map(len, ranges.combos)), _BOARD_CELLS)
