"""How every ending of a tree is paid, as a sum that a kernel can take over the ranges.

The players left in an ending have a slot each, shortest stack first, so the pot that begins at a slot is
fought for by that slot and all later ones. A player's worth is then a floor, plus for each pot a stake times
their share of a showdown for it. An outcome says who wins each pot.
"""

from typing import NamedTuple

import numpy as np

from engine.base.arrays import Bools, Floats, Ints, ratio
from engine.base.compiled import kernel
from engine.base.errors import InputError
from engine.solver.preflop.game import PreflopGame
from engine.tree.flat import FlatTree

MOST_SEATS = 9
# What a walk notes of each slot's whole range, after its share of each pot:
TIED, RESIDUAL, NOTES = MOST_SEATS, MOST_SEATS + 1, MOST_SEATS + 2
_LEAST_STAKE = 0.05


class Endings(NamedTuple):
    """Worth is in units of what a big blind is worth, above a seat's worth before the hand."""

    first_slot: Ints  # [node]
    players: Ints  # [node]: 0 at a decision
    first_outcome: Ints  # [node]
    outcomes: Ints  # [node]
    seat: Ints  # [slot]
    begins_pot: Bools  # [slot]
    residual_row: Ints  # [slot]: -1 for a player who does not bet on a flop
    tie_bonus: Floats  # [node, seat]: how much better a heads-up tie is than tossing a coin
    winner: Ints  # [outcome, place]: the place among the ending's slots that wins the pot there
    payoff: Floats  # [outcome, seat]
    # These follow the ranges, by `settle`:
    notes: Floats  # [slot, NOTES]
    floor: Floats  # [slot]
    stake: Floats  # [slot, place]
    mean: Floats  # [node, seat]: at decisions too


class Showdowns:
    """The endings with the same number of players. Arrays are [ending, place]."""

    def __init__(self, game: PreflopGame, tree: FlatTree, nodes: Ints) -> None:
        self.nodes, start = nodes, tree.start
        put_in, live = tree.put_in[nodes], tree.live[nodes]
        matched = np.sort(put_in)[:, -2:-1]
        capped = np.minimum(put_in, matched)
        levels = np.where(live, capped, np.inf)
        # Sums of the same chips can differ in their last digit.
        levels[np.isclose(levels, matched, rtol=1e-11, atol=0) & live] = np.finfo(float).max
        self.size = size = int(live[0].sum())
        self.seats = np.argsort(levels, kind="stable")[:, :size]
        ceilings = np.take_along_axis(levels, self.seats, 1)
        self.begins_pot = np.ones(ceilings.shape, bool)
        self.begins_pot[:, 1:] = ~np.isclose(ceilings[:, 1:], ceilings[:, :-1], rtol=1e-11, atol=0)
        up_to = np.minimum(capped[:, None], ceilings[:, :, None]).sum(axis=2)
        up_to[:, -1] = capped.sum(axis=1)
        first = np.maximum.accumulate(self.begins_pot * np.arange(size), axis=1)
        self.pots = np.zeros(ceilings.shape)
        np.add.at(self.pots, (np.arange(len(nodes))[:, None], first), np.diff(up_to, prepend=0))
        self.pots[:, 0] += sum(pot.amount for pot in start.middle)
        self._first = first

        whole = np.add(start.stacks, start.bets) + start.paid
        self.behind = np.where(whole > capped * (1 + 1e-11), whole - capped, 0)  # [ending, seat]
        self.bets_on = np.take_along_axis(whole > put_in * (1 + 1e-11), self.seats, 1)
        self.bets_on &= self.bets_on.sum(axis=1, keepdims=True) > 1
        # With no one all in, the flop's own price takes the rake.
        self.raked_later = self.bets_on.all(axis=1)
        self.total = self.pots.sum(axis=1)
        if game.rake and size > 1:
            cap = np.inf if game.rake.cap is None else game.rake.cap
            raked = np.minimum(self.total * game.rake.percent / 100, cap) * ~self.raked_later
            self.pots *= 1 - ratio(raked, self.total, 0)[:, None]

    def outcomes(self) -> tuple[Ints, Ints]:
        """Each one's ending, and [outcome, place] its winners: any set with one from the last pot."""
        size, places = self.size, np.arange(self.size)
        sets = (np.arange(1, 2**size)[:, None] >> places & 1).astype(bool)
        patterns, which = np.unique(self.begins_pot @ (1 << places), return_inverse=True)
        allowed = []
        for pattern in patterns:
            counts = np.add.reduceat(sets.astype(int), np.flatnonzero(pattern >> places & 1), axis=1)
            allowed.append((counts.max(axis=1) == 1) & (counts[:, -1] == 1))
        ending, chosen = np.nonzero(np.array(allowed)[which])
        next_winner = np.minimum.accumulate(np.where(sets, places, size)[:, ::-1], axis=1)[:, ::-1]
        return ending, next_winner[chosen[:, None], self._first[ending]]

    def paid(self, ending: Ints, winner: Ints) -> tuple[Floats, Ints]:
        """[outcome, seat]: the final stacks, and who takes each seat's last chip, or -1."""
        rows, seats = np.arange(len(ending)), self.seats[ending]
        stacks, winners = self.behind[ending], np.take_along_axis(seats, winner, 1)
        takers = np.full(stacks.shape, -1)
        for place in range(self.size):
            stacks[rows, winners[:, place]] += self.pots[ending, place]
            takers[rows, seats[:, place]] = winners[:, place]
        return stacks, takers


class Worth:
    """What final stacks are worth, by the table's seats."""

    def __init__(self, game: PreflopGame) -> None:
        self._game, self._order, self._back = game, game.order, np.argsort(game.order)
        self.before = game.values(np.array([game.stacks], float))[0, self._order]
        pot = game.table().in_play
        pot_worth = game.worth_of(pot)
        if game.in_prizes and pot_worth.mean() <= 1e-11 * max(game.icm.payouts):
            raise InputError("every place that is left pays the same, so nothing is at stake", "payouts")
        # Chips also win bounties, which may be worth far more than their part of the prizes.
        per_chip = np.maximum(pot_worth / pot, sum(game.bounties) / sum(game.stacks))
        self.unit = float(per_chip.mean()) * game.big_blind  # of a big blind
        # By seat, in units: a leader on a bubble has so little at stake that a small gain hides wrong hands.
        self.stakes = (per_chip / per_chip.mean()).clip(_LEAST_STAKE, 1)[self._order]

    def __call__(self, stacks: Floats, takers: Ints) -> Floats:
        if not len(stacks):
            return stacks
        game, back = self._game, self._back
        shares = takers[:, back, None] == np.array(back) if any(game.bounties) else None
        values = game.values(stacks[:, back], None if shares is None else 1.0 * shares)
        return np.asarray((values[:, self._order] - self.before) / self.unit)


def showdowns_of(game: PreflopGame, tree: FlatTree) -> list[Showdowns]:
    players = tree.live.sum(axis=1) * (tree.child_count == 0)
    sizes = np.unique(players[players > 0])
    return [Showdowns(game, tree, np.flatnonzero(players == size)) for size in sizes]


def price_endings(tree: FlatTree, groups: list[Showdowns], worth: Worth, *, in_prizes: bool) -> Endings:
    first_slot, players, first_outcome, outcomes = np.zeros((4, len(tree)), np.int32)
    tie_bonus, winners, payoffs, notes, slots, done = np.zeros(tree.live.shape), [], [], [], 0, 0
    for group in groups:
        nodes, size = group.nodes, group.size
        ending, winner = group.outcomes()
        stacks, takers = group.paid(ending, winner)
        payoffs.append(payoff := worth(stacks, takers))
        winners.append(np.pad(winner.astype(np.int8), ((0, 0), (0, MOST_SEATS - size))))
        counts = np.bincount(ending)
        players[nodes], first_slot[nodes] = size, slots + size * np.arange(len(nodes))
        outcomes[nodes], first_outcome[nodes] = counts, done + counts.cumsum() - counts
        slots, done = slots + size * len(nodes), done + len(ending)
        notes.append(np.zeros((size * len(nodes), NOTES)))
        notes[-1][:, :size] = 1 / np.arange(size, 0, -1)
        if size == 2 and in_prizes:
            all_in = ~group.bets_on[:, 0]
            tied = worth((stacks[::2] + stacks[1::2])[all_in] / 2, np.full_like(takers[::2][all_in], -1))
            tie_bonus[nodes[all_in]] = tied - (payoff[::2] + payoff[1::2])[all_in] / 2
    bets_on = np.concatenate([group.bets_on.ravel() for group in groups])
    return Endings(
        first_slot=first_slot,
        players=players,
        first_outcome=first_outcome,
        outcomes=outcomes,
        seat=np.concatenate([group.seats.ravel() for group in groups]),
        begins_pot=np.concatenate([group.begins_pot.ravel() for group in groups]),
        residual_row=np.where(bets_on, bets_on.cumsum() - 1, -1),
        tie_bonus=tie_bonus,
        winner=np.concatenate(winners),
        payoff=np.ascontiguousarray(np.concatenate(payoffs)),
        notes=np.concatenate(notes),
        floor=np.zeros(slots),
        stake=np.zeros((slots, MOST_SEATS)),
        mean=np.zeros(tree.live.shape),
    )


@kernel
def settle(endings: Endings, nodes: Ints) -> None:
    """Floors, stakes and means, from the shares that each range was last noted to win.

    Prizes depend on who wins the pots that a player does not, and that is taken from the whole ranges.
    """
    notes, seats = endings.notes, endings.payoff.shape[1]
    sums, chances = np.empty((2, MOST_SEATS, MOST_SEATS + 1))
    totals, first_won = np.empty(MOST_SEATS), np.empty(MOST_SEATS, np.int64)
    for node in nodes:
        first, size = endings.first_slot[node], endings.players[node]
        sums[:size], chances[:size], totals[:] = 0, 0, 0
        for pot in range(size):
            for place in range(pot, size):
                totals[pot] += notes[first + place, pot] + 1e-9
        for seat in range(seats):
            endings.mean[node, seat] = notes[first, TIED] * endings.tie_bonus[node, seat]
        start = endings.first_outcome[node]
        for outcome in range(start, start + endings.outcomes[node]):
            chance, first_won[:] = 1.0, size
            for pot in range(size):
                place = endings.winner[outcome, pot]
                if first_won[place] == size:
                    first_won[place] = pot
                    chance *= (notes[first + place, pot] + 1e-9) / totals[pot]
            for seat in range(seats):
                endings.mean[node, seat] += chance * endings.payoff[outcome, seat]
            for place in range(size):
                sums[place, first_won[place]] += chance * endings.payoff[outcome, endings.seat[first + place]]
                chances[place, first_won[place]] += chance
        for place in range(size):
            slot, less = first + place, sums[place, size] / max(chances[place, size], 1e-300)
            endings.floor[slot] = less
            endings.mean[node, endings.seat[slot]] += notes[slot, RESIDUAL]
            for pot in range(place, -1, -1):
                if endings.begins_pot[first + pot]:
                    more = sums[place, pot] / chances[place, pot]
                    endings.stake[slot, pot], less = more - less, more


@kernel
def carry_means_up(parent: Ints, players: Ints, chance: Floats, mean: Floats) -> None:
    """`chance` is that of the action which leads to each node."""
    for node in range(len(parent)):
        if not players[node]:
            mean[node] = 0
    for node in range(len(parent) - 1, 0, -1):
        for seat in range(mean.shape[1]):
            mean[parent[node], seat] += chance[node] * mean[node, seat]
