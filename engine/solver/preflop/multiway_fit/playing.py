"""Plays a pooled solve's strategies on real deals, where hands block each other and no two are pooled.

Without that, a range that dominates another gains about 2% of the pot, from coolers that are dealt too often.
"""

from typing import NamedTuple

import numpy as np

from engine.base.arrays import Floats, Ints
from engine.base.compiled import bare_kernel, helper
from engine.base.vectors import LANES
from engine.solver.exact.kernels import TINY


class Lines(NamedTuple):
    """A tree, by node."""

    first_child: Ints
    child_count: Ints
    actor: Ints
    depth: Ints  # 0 on the flop
    store: Ints  # where its first action is among its actor's on that street
    live: Ints  # a bit for each seat
    amounts: Floats  # [node, seat, step]: each is won by beating
    beats: Ints  # the seats with these bits


class Deck(NamedTuple):
    """A hand is a place among the combos that the flop leaves."""

    cards: Ints  # [hand]: a bit for each
    by_cell: Ints  # those to price, in order of the 169,
    starts: Ints  # and where each of those begins
    ranges: Ints  # [seat, lot]: each hand has lots by its weight
    runouts: Ints  # [runout, 5]: the turn, the complete board, the pooled turn and river, and their bits
    buckets: Ints  # [turn, seat, hand]
    bands: Ints  # [complete board, seat, hand]
    levels: Ints


@helper
def _share(levels: Ints, seat: int, rivals: int) -> float:
    sharing = 1
    for other in range(len(levels)):
        if rivals >> other & 1:
            if levels[other] > levels[seat]:
                return 0.0
            sharing += levels[other] == levels[seat]
    return 1 / sharing


@helper
def _ending(lines: Lines, averages: tuple[Floats, ...], seat: int, boards: Ints, places: Ints) -> int:
    node = 0
    while lines.child_count[node] and lines.live[node] >> seat & 1:
        depth, actor, store = lines.depth[node], lines.actor[node], lines.store[node]
        played, board, place = averages[depth], boards[depth], places[depth, actor]
        left = 0.0
        for action in range(lines.child_count[node]):
            left += played[actor, board, place // LANES, store + action, place % LANES] + TINY
        left *= np.random.random()
        for action in range(lines.child_count[node]):
            left -= played[actor, board, place // LANES, store + action, place % LANES] + TINY
            if left < 0:
                break
        node = lines.first_child[node] + action
    return node


@bare_kernel
def play(lines: Lines, deck: Deck, averages: tuple[Floats, ...], seed: int, room: Ints, out: Floats) -> None:
    """Tries a deal for each runout, seat and cell. `out` [3, seat, cell] adds 1, the share, the payoff."""
    np.random.seed(seed)
    (seats, lots), places, levels, boards = deck.ranges.shape, room[:3], room[3], room[4]
    levels = levels[:seats]
    for runout in range(len(deck.runouts)):
        turn, board, boards[1], boards[2], on_board = deck.runouts[runout]
        for seat in range(seats):
            for cell in range(len(deck.starts) - 1):
                start, count, dealt = deck.starts[cell], deck.starts[cell + 1] - deck.starts[cell], on_board
                for other in range(seats if count else 0):
                    luck = np.random.random()
                    own = other == seat
                    hand = (
                        deck.by_cell[start + int(luck * count)]
                        if own
                        else deck.ranges[other, int(luck * lots)]
                    )
                    if dealt & deck.cards[hand]:
                        break
                    dealt |= deck.cards[hand]
                    places[0, other], places[1, other] = hand, deck.buckets[turn, other, hand]
                    places[2, other], levels[other] = (
                        deck.bands[board, other, hand],
                        deck.levels[board, 0, hand],
                    )
                    if other == seats - 1:
                        node = _ending(lines, averages, seat, boards, places)
                        out[0, seat, cell] += 1
                        out[1, seat, cell] += _share(levels, seat, ~(1 << seat))
                        for step in range(seats):
                            amount = lines.amounts[node, seat, step]
                            if amount != 0:
                                out[2, seat, cell] += amount * _share(
                                    levels, seat, lines.beats[node, seat, step]
                                )
