"""A quick solve's view of the cards: for each street, who meets whom, and where a hand goes next."""

from collections.abc import Mapping
from math import comb
from typing import NamedTuple

import numpy as np

from engine.base.arrays import Floats, Ints
from engine.cards.combos import COMBOS, HIGH_CARD, LOW_CARD
from engine.solver.quick.buckets import Detail, Pooling, Rivers, pool, rivers_of
from engine.solver.quick.kernels import count_flow, deal_of, in_blocks
from engine.solver.quick.matchups import EDGE, Hands, exact_matchups, river_matchups, turn_matchups
from engine.tree.dealer import Dealer
from engine.tree.runouts import with_next_card

_EMPTY = 1e-20  # the weight of a bucket with no hand in it


class PooledBoards(NamedTuple):
    """One later street. Lists have the first player, then the second; matrices are `in_blocks`."""

    weights: list[Floats]  # [board, bucket]
    matchups: list[Floats]  # from the other's reach to each bucket's value, for each part of a payoff
    down: list[Floats]  # on the river of a flop's solve: from the turn's reach to its own
    up: list[Floats]  # and from its values to the turn's


class PooledCards:
    def __init__(
        self, dealer: Dealer, images: Mapping[int, Ints], detail: Detail, depth: int, pooling: Pooling | None
    ) -> None:
        """For `depth` later streets. `images` are each seat's hands under the suits that are alike."""
        spot, self.detail = dealer.game.spot, detail
        self._first_boards = dealer.runouts.boards[0]
        self.rivers, self._hands = _cards_of(dealer)
        self.pooling = pool(self.rivers, detail) if pooling is None else pooling
        self.left = 48 - len(spot.board) - len(spot.dead)  # cards that two hands leave
        self.parts = 3 if dealer.game.scenario.in_prizes else 2  # In chips a tie is half a win.
        self.exact = exact_matchups(
            self._hands, self.rivers, comb(self.left, 5 - len(spot.board)), self.parts
        )
        groups, self._river_of = self.pooling.turn_group, pooled_rivers(self.pooling, detail)

        self.next_boards = with_next_card(self._first_boards, spot.dead)
        boards, buckets = self.places_of(self.next_boards)
        from_flop = len(spot.board) == 3
        shape = (groups.max() + 1, detail.buckets) if from_flop else (detail.rivers, detail.bands)
        self.deals = [
            deal_of(buckets[:, side], boards, self.rivers.weights[side], images[seat], shape)
            for side, seat in zip(self.rivers.sides, dealer.ranges.seats, strict=True)
        ]
        weights: list[Floats] = [1 / deal.per_weight[:-1].reshape(shape) for deal in self.deals]
        self.streets = [self._turn(weights) if from_flop else self._river(weights, [], [])]
        if depth > 1:
            deals = river_deals(self.rivers, self.pooling, detail, weights, self.left - 1)
            self.streets.append(self._river(*deals))

    def places_of(self, boards: Ints) -> tuple[Ints, Ints]:
        """For real turns or rivers [board, card]: each one's pooled board, and its hands' buckets."""
        turns = np.zeros(len(boards), int)
        if self._first_boards.shape[1] == 3:
            turns = np.searchsorted(self.next_boards[:, 3], boards[:, 3])
        if boards.shape[1] == 4:
            return self.pooling.turn_group[turns], self.pooling.buckets[turns]
        return self._river_of[turns, boards[:, 4]], self.pooling.bands[
            self.rivers.boards[turns, boards[:, 4]]
        ]

    def _turn(self, weights: list[Floats]) -> PooledBoards:
        buckets, groups = self.pooling.buckets, self.pooling.turn_group
        met = turn_matchups(self._hands, self.rivers, buckets, groups, self.detail.buckets, self.parts)
        return PooledBoards(weights, _for_each_player(met, weights), [], [])

    def _river(self, weights: list[Floats], down: list[Floats], up: list[Floats]) -> PooledBoards:
        rivers, coming = self.rivers, self.rivers.boards >= 0
        ways = self._river_of[coming][np.argsort(rivers.boards[coming])].reshape(len(rivers.levels), -1)
        met = river_matchups(self._hands, rivers, self.pooling.bands, ways, *weights[0].shape)
        return PooledBoards(weights, _for_each_player(met[:, : self.parts], weights), down, up)


def pooled_rivers(pooling: Pooling, detail: Detail) -> Ints:
    """[turn, river card]"""
    return np.asarray(pooling.turn_group[:, None] * detail.rivers + pooling.river_group[pooling.turn_group])


def river_deals(
    rivers: Rivers, pooling: Pooling, detail: Detail, on_turn: list[Floats], cards: int
) -> tuple[list[Floats], list[Floats], list[Floats]]:
    """The `weights`, `down` and `up` of `PooledBoards`, when the river is one of so many `cards`."""
    weights, down, up, pooled = [], [], [], pooled_rivers(pooling, detail)
    for side, before in zip(rivers.sides, on_turn, strict=True):
        flow = np.zeros((len(before) * detail.rivers, detail.buckets, detail.bands), np.float32)
        buckets, bands = (np.ascontiguousarray(each[:, side]) for each in (pooling.buckets, pooling.bands))
        count_flow(rivers.weights[side], buckets, bands, rivers.boards, pooled, flow)
        weights.append(np.maximum(flow.sum(axis=1), _EMPTY))
        down.append(in_blocks((flow / weights[-1][:, None])[:, None]))
        chances = flow / before.repeat(detail.rivers, axis=0)[:, :, None] / cards
        up.append(in_blocks(chances.swapaxes(1, 2)[:, None]))
    return weights, down, up


def _for_each_player(matchups: Floats, weights: list[Floats]) -> list[Floats]:
    signs = np.where(np.arange(matchups.shape[1]) == EDGE, np.float32(-1), np.float32(1))
    facing = matchups.swapaxes(2, 3), matchups * signs[:, None, None]
    return [in_blocks(own / held[:, None, None]) for own, held in zip(facing, weights, strict=True)]


def _cards_of(dealer: Dealer) -> tuple[Rivers, Hands]:
    ranges, dead, turns = dealer.ranges, dealer.game.spot.dead, dealer.runouts.boards[0]
    turns = with_next_card(turns, dead) if turns.shape[1] == 3 else turns
    first, second = (ranges.combos[seat] for seat in ranges.seats)
    rivers = rivers_of(turns, dead, (first, second), [ranges.weights[seat][0] for seat in ranges.seats])
    combos, split = rivers.combos, rivers.sides[1].start
    place_in_second = np.full(COMBOS, -1)
    place_in_second[second] = split + np.arange(len(second))
    cards = np.column_stack([HIGH_CARD[combos], LOW_CARD[combos]]).astype(np.uint8)
    return rivers, Hands(cards, place_in_second[combos[:split]], rivers.weights, split)
