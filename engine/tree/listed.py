"""The dealer for four or more ranges, and for three before the flop: it keeps a list of deals.

A deal is a board and a hand for everyone but one player, whose whole range is then scored against it. So
each of that player's hands sees every deal, not one in a thousand. Short lists are complete; others sampled.
"""

import math
import threading
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from engine.base.arrays import Floats, Ints, ratio
from engine.cards.combos import COMBO_MASK, board_masks
from engine.cards.evaluator import rank_boards
from engine.equity.urn import Urn
from engine.scenario.game import Game, Node
from engine.table.settlement import Payoffs
from engine.tree.deal_kernels import place_hands, score
from engine.tree.dealer import Dealer, Measure, Payout
from engine.tree.reach import Reach, StartingRanges
from engine.tree.runouts import RunoutTree, cards_left

MOST_DEALS = 1_000_000  # that are ever listed in full
_MOST_SCORES = 20_000_000  # deals times hands, likewise
_SAMPLED_SCORES = 5_000_000
_SAMPLE_SIZES = (8_192, 131_072)


@dataclass(frozen=True)
class _Deals:
    """The deals that one seat's range is scored against."""

    rivals: list[int]
    hands: list[Ints]  # by rival: [deal]
    row: Ints  # among the last street's boards
    batch: Ints
    importance: Floats
    pattern: Ints  # how the rivals rank among themselves
    places: Ints  # [deal, hand]
    strengths: Ints  # [pattern, place, seat]


class ListedDealer(Dealer):
    def __init__(self, game: Game, ranges: StartingRanges, runouts: RunoutTree, seed: int = 0) -> None:
        super().__init__(game, ranges, runouts)
        self._seed = seed
        self._deals: dict[int, _Deals] = {}
        self._payoffs: dict[tuple[Payout, int], tuple[Payoffs, Ints]] = {}
        self._lock = threading.Lock()

        sizes = [len(ranges.combos[seat]) for seat in ranges.seats]
        self._size = int(np.clip(_SAMPLED_SCORES // max(sizes), *_SAMPLE_SIZES))
        self._all_boards = runouts.on_board > 0 and not runouts.sampled
        self._boards, self._row = self._every_board() if self._all_boards else self._some_boards()
        scores = math.prod(sizes) * len(self._boards)
        self._complete = self._all_boards and scores <= min(_MOST_SCORES, MOST_DEALS * min(sizes))
        if not self._complete and not runouts.sampled:
            self.batches = 32 if len(self._boards) < 50 or not self._all_boards else 12
        self._ranks = {seat: rank_boards(self._boards, ranges.combos[seat]) for seat in ranges.seats}

    def knowing(self, ranges: StartingRanges) -> Dealer:
        return self if self._complete else ListedDealer(self.game, ranges, self.runouts, self._seed)

    def masses(self, depth: int, seat: int, reach: Reach) -> Floats:
        deals = self._against(seat)
        return self._scored(depth, deals, reach, np.ones(deals.strengths.shape[:2]))

    def showdown(
        self, end: Node, seat: int, reach: Reach, payout: Payout, measure: Measure, mass: Floats | None
    ) -> Floats:
        deals = self._against(seat)
        if (payout, seat) not in self._payoffs:
            shown = deals.strengths.reshape(-1, deals.strengths.shape[2]) * end.table.live
            _, first, inverse = np.unique(_codes(shown), return_index=True, return_inverse=True)
            self._payoffs[payout, seat] = payout(shown[first]), inverse.astype(np.int32)
        payoffs, which = self._payoffs[payout, seat]
        paid = measure.of(payoffs)
        if mass is not None and paid.min() == paid.max():
            same: Floats = paid[0] * mass
            return same
        return self._scored(end.depth, deals, reach, paid[which].reshape(deals.strengths.shape[:2]))

    def _scored(self, depth: int, deals: _Deals, reach: Reach, payoffs: Floats) -> Floats:
        last, rows = len(self.runouts.boards[-1]), len(self.runouts.boards[self.level(depth)])
        weights = deals.importance.copy()
        for rival, hands in zip(deals.rivals, deals.hands, strict=True):
            held = reach[rival]
            weights *= held[0][hands] if len(held) == 1 else held[deals.row // (last // len(held)), hands]
        out = np.zeros((rows * self.batches, deals.places.shape[1]))
        into = deals.row // (last // rows) * self.batches + deals.batch
        score(into, weights, deals.pattern, deals.places, payoffs, out)
        return out

    def _every_board(self) -> tuple[Ints, Ints]:
        rows = self.runouts.boards[-1]
        left = cards_left(rows, self.game.spot.dead)
        picks = np.array(list(combinations(range(left.shape[1]), 5 - rows.shape[1])), dtype=np.int64)
        row = np.repeat(np.arange(len(rows)), len(picks))
        return np.column_stack([rows[row], left[:, picks].reshape(len(row), picks.shape[1])]), row

    def _some_boards(self) -> tuple[Ints, Ints]:
        rows, random = self.runouts.boards[-1], np.random.default_rng([self._seed, 99])
        row = np.arange(math.ceil(self._size / len(rows)) * len(rows)) % len(rows)
        left = random.permuted(cards_left(rows, self.game.spot.dead).astype(np.int8)[row], axis=1)
        return np.column_stack([rows[row], left[:, : 5 - rows.shape[1]]]), row

    def _against(self, seat: int) -> _Deals:
        with self._lock:
            if seat not in self._deals:
                self._deals[seat] = self._deal(seat)
            return self._deals[seat]

    def _deal(self, seat: int) -> _Deals:
        rivals = [other for other in self.ranges.seats if other != seat]
        board, batch, hands, used, importance = (self._list if self._complete else self._draw)(seat, rivals)
        shown = np.column_stack([self._ranks[r][board, held] for r, held in zip(rivals, hands, strict=True)])
        places = place_hands(self._ranks[seat], COMBO_MASK[self.ranges.combos[seat]], board, used, shown)

        # A rival's strength is put on the scale of `places`, so one row of strengths covers many deals.
        order = 2 * (shown[:, :, None] > shown[:, None, :]).sum(axis=2) + 1
        _, first, pattern = np.unique(_codes(order), return_index=True, return_inverse=True)
        strengths = np.zeros((len(first), 2 * len(rivals) + 1, len(self.ranges.combos)), dtype=np.int16)
        strengths[:, :, rivals] = order[first, None]
        strengths[:, :, seat] = np.arange(strengths.shape[1])
        return _Deals(rivals, hands, self._row[board], batch, importance, pattern, places, strengths)

    def _list(self, seat: int, rivals: list[int]) -> tuple[Ints, Ints, list[Ints], Ints, Floats]:
        board = np.arange(len(self._boards))
        used, hands = board_masks(self._boards), list[Ints]()
        for rival in rivals:
            masks = COMBO_MASK[self.ranges.combos[rival]]
            deal, hand = np.nonzero(used[:, None] & masks == 0)
            board, used, hands = board[deal], used[deal] | masks[hand], [*(h[deal] for h in hands), hand]
        return board, np.zeros_like(board), hands, used, np.ones(len(board))

    def _draw(self, seat: int, rivals: list[int]) -> tuple[Ints, Ints, list[Ints], Ints, Floats]:
        boards = len(self._boards)
        if self._all_boards:  # Every batch meets every board equally often.
            deal = np.arange(math.ceil(self._size / (boards * self.batches)) * boards * self.batches)
            board = deal // self.batches % boards
        else:
            board = deal = np.arange(boards)
        used, importance = board_masks(self._boards)[board], np.ones(len(deal))
        random, hands = np.random.default_rng([self._seed, seat]), {}
        # Narrow ranges go first, while their cards are still there.
        for rival in sorted(rivals, key=lambda rival: np.count_nonzero(self.ranges.weights[rival])):
            weights = self.ranges.weights[rival][0]
            urn = Urn(COMBO_MASK[self.ranges.combos[rival]], weights)
            left, hands[rival] = urn.left(used), urn.draw(random.random(len(deal)), used)
            importance *= ratio(left, weights[hands[rival]], 0)
        return board, deal % self.batches, [hands[rival] for rival in rivals], used, importance


def _codes(strengths: Ints) -> Ints:
    """One number for each distinct row of strengths, which are all below 32."""
    return strengths @ 32 ** np.arange(strengths.shape[1], dtype=np.int64)
