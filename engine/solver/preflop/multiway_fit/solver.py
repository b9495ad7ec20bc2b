"""A coarse solve of a flop for any number of players, good only for making data.

Strategies are found with cards and hands pooled as in a quick solve, and with no player blocking another.
They are then played on real deals, and each hand is credited with what it made beyond checking down.
"""

from typing import NamedTuple

import numpy as np

from engine.base.arrays import Bools, Floats, Ints, ratio
from engine.base.vectors import LANES
from engine.cards.combos import CELL_OF, COMBO_MASK, unblocked
from engine.cards.deck import Cards
from engine.solver.exact.kernels import Pass
from engine.solver.exact.solver import learning
from engine.solver.preflop.finishes import HANDS
from engine.solver.preflop.multiway_fit.playing import Deck, Lines, play
from engine.solver.preflop.multiway_fit.streets import Layout, Street, zeros
from engine.solver.quick import steadying
from engine.solver.quick.buckets import Detail, pool, rivers_of
from engine.solver.quick.cards import pooled_rivers, river_deals
from engine.solver.quick.kernels import add_products, deal_down, deal_of, deal_up, rows_of
from engine.table.betting import FLOP, RIVER, Pot, Table
from engine.tree.builder import build
from engine.tree.config import StreetSizes, TreeConfig
from engine.tree.flat import FlatTree
from engine.tree.runouts import with_next_card

_POT = 1000.0  # in the kernels' units
_LOTS = 16384  # from which an opponent's hand is drawn


class Effort(NamedTuple):
    detail: Detail  # Its bands are one vector.
    iterations: int
    deals: int  # tried for each of a player's 169 hands


class Stakes(NamedTuple):
    """In pots, with the first to act first. `wins` and `losses` are as in `Flops`, or None in chips."""

    stacks: Floats
    rake: float = 0  # percent
    rake_cap: float = np.inf
    wins: Floats | None = None
    losses: Floats | None = None

    def utility(self, seat: int, won: Floats) -> Floats:
        """Chips are worth their face near the present pot, and bend from there to the whole stack's worth."""
        if self.wins is None or self.losses is None:
            return won
        stack, beyond = min(self.stacks[seat], np.sort(self.stacks)[-2]), won - won.clip(0, 1)
        bend = stack / np.maximum(np.where(won > 0, self.wins[seat] - 1, -self.losses[seat]), 1e-6) - 1
        return np.asarray(won - beyond + beyond / (1 + bend * np.minimum(abs(beyond) / stack, 1)))


def usual_sizes(stacks: Floats) -> TreeConfig:
    """A bet and a raise a street. The later bets would put the stacks in, heads-up, up to a limit."""
    later = 0.5 * (((1 + 2 * np.sort(stacks)[-2]) / 1.7) ** 0.5 - 1)
    bets = 0.35, np.clip(later, 0.45, 0.8), np.clip(later, 0.55, 1.2)
    streets = (StreetSizes(bets=(f"{size:.0%}",), raises=(("70%",),)) for size in bets)
    return TreeConfig(streets=(StreetSizes(), *streets), all_in_above=0.67)


class Betting:
    """A tree and its payoffs, ready for any flop."""

    def __init__(self, stakes: Stakes, config: TreeConfig) -> None:
        self.stakes, pot = stakes, Pot(1.0, frozenset(range(len(stakes.stacks))))
        self._tree: FlatTree = build(config, Table.set_up(stakes.stacks.tolist(), [pot], street=FLOP))
        self.layouts, roots = list[Layout](), np.zeros(1, int)
        for street in range(FLOP, RIVER + 1):
            self.layouts.append(Layout(self._tree, street, roots, self._payoffs))
            roots = self.layouts[-1].onward
        tree, seats = self._tree, np.arange(len(stakes.stacks))
        amounts, beats = zip(
            *(self._payoffs(seat, np.arange(len(tree))) for seat in seats.tolist()), strict=True
        )
        stores = np.sum([layout.stores for layout in self.layouts], axis=0)
        self.lines = Lines(
            first_child=tree.first_child.astype(np.int32),
            child_count=tree.child_count,
            actor=tree.actor,
            depth=tree.street - FLOP,
            store=stores,
            live=tree.live @ 2**seats,
            amounts=np.stack(amounts, axis=1),
            beats=np.stack(beats, axis=1) @ 2**seats,
        )

    def _payoffs(self, seat: int, nodes: Ints) -> tuple[Floats, Ints]:
        """Step by step: winning nothing, the last side pot, and so on to the main pot."""
        put_in, live, stakes = self._tree.put_in[nodes], self._tree.live[nodes], self.stakes
        put_in = np.minimum(put_in, np.sort(put_in)[:, -2:-1]).round(9)
        total = 1 + put_in.sum(axis=1, keepdims=True)
        kept = 1 - np.minimum(stakes.rake / 100, stakes.rake_cap / total)
        own, rivals = put_in[:, seat, None], live & (np.arange(live.shape[1]) != seat) & live[:, seat, None]
        # A player who beats all who put in more than a level takes what was put in above it.
        levels = -np.sort(-np.where(rivals, np.minimum(put_in, own), -1))
        above = (np.minimum(put_in, own)[:, None] - np.maximum(levels, 0)[:, :, None]).clip(0).sum(axis=2)
        worth = stakes.utility(seat, (above + (levels < 0)) * kept * live[:, seat, None] - own)
        beats = rivals[:, None] & (np.minimum(put_in, own)[:, None] > levels[:, :, None])
        return _POT * np.diff(worth, prepend=0), beats


class Solved(NamedTuple):
    """[player, hand] over the 169, in pots; 0 for a hand that the flop blocks."""

    share: Floats  # of a check down, with no rake
    added: Floats  # to that, by the betting and the rake
    met: Floats  # in proportion to how much of the others' ranges the flop and the hand leave


def solve(
    betting: Betting, flop: Cards, ranges: Floats, priced: Bools, effort: Effort, random: np.random.Generator
) -> Solved:
    """`ranges` are weights [player, combo]. A hand's worth is that of its `priced` combos, held or not."""
    cards = _Cards(flop, ranges, effort.detail)
    solver = _Solver(betting, cards)
    for age in range(effort.iterations):
        solver.iterate(age)
    sums, room = np.zeros((3, len(ranges), HANDS)), np.zeros((5, max(len(ranges), 3)), int)
    averages = tuple(street.averages for street in solver.streets)
    deck = cards.deck(priced, effort.deals, random)
    play(betting.lines, deck, averages, int(random.integers(2**31)), room, sums)
    share, paid = ratio(sums[1:], sums[0], 0)
    left = ranges[:, cards.combos].mean(axis=1, keepdims=True)
    return Solved(share, paid / _POT - share, sums[0] / effort.deals * left.prod() / left)


class _Cards:
    def __init__(self, flop: Cards, ranges: Floats, detail: Detail) -> None:
        self.combos, turns = np.flatnonzero(unblocked(flop)), with_next_card(np.array([flop]), ())
        self._ranges = ranges[:, self.combos]
        rivers = rivers_of(turns, (), [self.combos] * len(ranges), list(self._ranges))
        pooling, on_flop = pool(rivers, detail), [rivers.weights[None, side] for side in rivers.sides]
        shape, alone = (detail.turns, detail.buckets), np.arange(on_flop[0].size)[None]
        self.turn_cards = len(turns) - 2
        self.deals = [
            deal_of(pooling.buckets[:, side], pooling.turn_group, rivers.weights[side], alone, shape)
            for side in rivers.sides
        ]
        on_turn: list[Floats] = [1 / deal.per_weight[:-1].reshape(shape) for deal in self.deals]
        on_river, self.down, self.up = river_deals(rivers, pooling, detail, on_turn, self.turn_cards - 1)
        self.weights = on_flop, on_turn, on_river
        self._rivers, self._pooling, self._turns = rivers, pooling, turns[:, 3]
        self._pooled = pooled_rivers(pooling, detail)

    def deck(self, priced: Bools, deals: int, random: np.random.Generator) -> Deck:
        """Runouts and lots are evenly spaced, so that each comes about as often as it should."""

        def spaced(count: int) -> Floats:
            return (np.arange(count) + random.random(count)) / count

        rivers, pooling, hands = self._rivers, self._pooling, np.flatnonzero(priced[self.combos])
        cells = CELL_OF[self.combos[hands]]
        every = np.argwhere(rivers.boards >= 0)
        turn, card = every[(spaced(deals) * len(every)).astype(int)].T
        boards = rivers.boards[turn, card], pooling.turn_group[turn], self._pooled[turn, card]
        runouts = np.column_stack([turn, *boards, 1 << self._turns[turn] | 1 << card])
        sums = self._ranges.cumsum(axis=1)
        lots = np.array([np.searchsorted(own, own[-1] * spaced(_LOTS)) for own in sums], np.int16)
        starts = np.append(0, np.bincount(cells, minlength=HANDS).cumsum())
        tables = (
            each.reshape(len(each), len(lots), -1) for each in (pooling.buckets, pooling.bands, rivers.levels)
        )
        return Deck(COMBO_MASK[self.combos], hands[np.argsort(cells)], starts, lots, runouts, *tables)


class _Solver:
    def __init__(self, betting: Betting, cards: _Cards) -> None:
        self._cards, self._seats = cards, range(len(cards.deals))
        self.streets = flop, turn, river = [
            Street(*both) for both in zip(betting.layouts, cards.weights, strict=True)
        ]
        flop.reach_in[:] = 1
        for street in self.streets:
            street.steady(_POT)
        self._exits, rivers = np.arange(turn.reach_in.shape[1]), np.arange(river.reach_in.shape[1])
        buckets, bands, ones = rivers * turn.reach_in.shape[2], rivers * LANES, np.ones((1, len(rivers)))
        self._down, self._up = rows_of(buckets, bands, ones), rows_of(bands, buckets, ones)
        self._room = zeros((len(cards.deals[0].per_weight) + flop.reach_in.size) * LANES)

    def iterate(self, age: int) -> None:
        how = learning(age, steadying.HEAD_START, steadying.GAMMA)
        for seat in self._seats if age == 0 else ():
            self._send_down(seat, how)
        for seat in self._seats:
            self._send_up(seat, how)
            self._send_down(seat, how)

    def _send_down(self, seat: int, how: Pass) -> None:
        (flop, turn, river), cards = self.streets, self._cards
        flop.send_down(seat, how)
        flop.reach_out *= cards.weights[0][seat]
        deal_down(cards.deals[seat], self._exits, 0, flop.reach_out, turn.reach_in, self._room)
        turn.send_down(seat, how)
        river.reach_in.fill(0)
        add_products(self._down, cards.down[seat], (0, len(river.reach_in)), turn.reach_out, river.reach_in)
        river.send_down(seat, how)

    def _send_up(self, seat: int, how: Pass) -> None:
        (flop, turn, river), cards = self.streets, self._cards
        river.send_up(seat, how)
        turn.values_in.fill(0)
        add_products(self._up, cards.up[seat], (0, len(river.reach_in)), river.values_out, turn.values_in)
        turn.send_up(seat, how)
        flop.values_in.fill(0)
        deal_up(
            cards.deals[seat],
            self._exits,
            0,
            turn.values_out,
            1 / cards.turn_cards,
            flop.values_in,
            self._room,
        )
        flop.send_up(seat, how)
