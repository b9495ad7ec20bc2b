"""One hand's moves against the pool, in a pot of three or more after the flop, for Review and Study alike.

Where two opponents can at most call or fold, every deal is counted. A move that ends the betting is only
shown down. The rest are rolled out on the same deals. No price depends on which other moves are asked about.
"""

import zlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from engine.base.arrays import Floats, Ints
from engine.base.errors import InputError
from engine.base.jobs import Job
from engine.cards.combos import COMBOS, combo_cards, unblocked
from engine.cards.deck import Cards
from engine.equity.orderings import ORDERINGS, pot_shares
from engine.equity.showdown import Showdowns
from engine.opponents.pool.betting import State, state_after
from engine.opponents.pool.network import Hands, chances_by_kind, read_hands
from engine.opponents.pool.playing_on import VALUE, WAYS, played_on
from engine.opponents.pool.rollouts import Lineup, Played, Rollouts
from engine.opponents.pool.shoe import CANNOT_BE_DEALT, RolloutDeals, steady_deals
from engine.opponents.population.model import KIND_OF
from engine.scenario.spot import Move
from engine.table.betting import Do, Table, exceeds
from engine.table.settlement import Payoffs, Settlement
from engine.tree.canonical import canonical_renaming, in_units

_FIRST_DEALS, _MOST_DEALS = 1024, 6144  # that are rolled out
_SHOWDOWNS = 16_384  # deals with little or no betting left, which cost far less
_FINE_ENOUGH = 0.03  # of the pot, as a standard error
_AMOUNTS = ("stacks", "bets", "paid", "answered", "level", "increment", "big_blind", "middle", "pot_before")


@dataclass(frozen=True, eq=False)
class Multiway:
    """The decision of the player to act at `terms.root`, who is the lineup's hero."""

    terms: Settlement  # Its `table` is not read.
    state: State  # the root again, as the pool reads it
    board: Cards
    dead: Cards
    combo: int
    ranges: Mapping[int, Floats]  # the opponents', by seat
    lineup: Lineup

    @property
    def in_prizes(self) -> bool:
        return bool(self.terms.icm and self.terms.icm.payouts)


class Priced(NamedTuple):
    payoffs: Payoffs  # each [move, seat]
    giving_up: float  # the hero's value, were they to fold now
    errors: Floats  # [move, other]: the standard error of the difference in the hero's value
    own_errors: Floats  # [move]: that of the value itself
    equity: float
    folds: Floats  # [move]: how often no one stays in against a bet or raise


class _Price(NamedTuple):
    payoffs: Floats  # [kind, seat]
    pulls: Floats  # [deal]: how far each moves the hero's value
    folds: float


class _Ending(NamedTuple):
    table: Table
    ranges: Mapping[int, Floats]  # of those hands that come this way


def price_moves(spot: Multiway, moves: Sequence[Move], job: Job, *, hero_only: bool = False) -> Priced:
    """`hero_only` is quicker, and may leave out all but the hero's chips and value."""
    pricer, table = _Pricer(_in_canonical_suits(spot), hero_only, job), spot.terms.root
    hero, in_prizes = table.seat, spot.in_prizes
    fold = [Move(table, "fold", table.act("fold", as_played=True))] if in_prizes else []
    prices = pricer.prices([*moves, *fold])
    giving_up = float(prices.pop().payoffs[VALUE, hero]) if in_prizes else 0.0
    payoffs = Payoffs(*np.stack([price.payoffs for price in prices], axis=1))
    # Sampling noise may not take a move below what folding after it is sure to leave.
    payoffs.chips[:, hero] = payoffs.chips[:, hero].clip([0.0 - move.cost for move in moves])
    if in_prizes:
        checks = [move.do == "check" for move in moves]
        payoffs.value[checks, hero] = payoffs.value[checks, hero].clip(giving_up)
    else:
        payoffs.value[:] = payoffs.chips
    errors = np.array([[np.linalg.norm(one.pulls - other.pulls) for other in prices] for one in prices])
    folds = np.array([price.folds * move.aggressive for price, move in zip(prices, moves, strict=True)])
    own_errors = np.array([np.linalg.norm(price.pulls) for price in prices])
    return Priced(payoffs, giving_up, errors, own_errors, pricer.equity, folds)


def _in_canonical_suits(spot: Multiway) -> Multiway:
    hand, seats = combo_cards(spot.combo), sorted(spot.ranges)
    held = [spot.ranges[seat] * unblocked(spot.board + spot.dead + hand) for seat in seats]
    renaming = canonical_renaming(spot.board, hand, spot.dead, ranges=held)
    return replace(
        spot,
        board=renaming.board(spot.board),
        dead=renaming.group(spot.dead),
        combo=int(renaming.combos[spot.combo]),
        ranges={seat: renaming.weights(weights) for seat, weights in zip(seats, held, strict=True)},
    )


class _Pricer:
    def __init__(self, spot: Multiway, hero_only: bool, job: Job) -> None:
        self._hero_only, self._shape = hero_only, (len(Payoffs._fields), len(spot.terms.root.stacks))
        self._spot, self._job, self._table = spot, job, spot.terms.root
        self._hero, self._rivals = self._table.seat, sorted(spot.ranges)
        self._may_fold = [seat for seat in self._rivals if self._table.stacks[seat]]
        do: Do = "call" if self._table.to_call else "check"
        self._passive = Move(self._table, do, self._table.act(do))

    def prices(self, moves: Sequence[Move]) -> list[_Price]:
        found = [self._without_rollouts(move) for move in moves]
        for all_in in (True, False):
            wanted = [at for at, move in enumerate(moves) if not found[at] and _is_all_in(move) == all_in]
            for at, price in zip(wanted, self._rolled_out([moves[at] for at in wanted], all_in), strict=True):
                found[at] = price
        return [price for price in found if price]

    @cached_property
    def equity(self) -> float:
        if self._counts_equity:
            return self._counted(self._spot.ranges, pot_shares(3, 0))
        return float(self._shares.mean())

    @cached_property
    def _counts_equity(self) -> bool:
        """Counting a flop takes as long as all the rollouts, so it is done only where a call rests on it."""
        return len(self._rivals) == 2 and (len(self._spot.board) > 3 or bool(self._endings(self._passive)))

    def _without_rollouts(self, move: Move) -> _Price | None:
        self._job.check()
        if move.do == "fold" and self._hero_only and not self._spot.in_prizes:
            return _Price(np.zeros(self._shape), _padded(np.zeros(0)), 0.0)
        if len(self._rivals) == 2 and (endings := self._endings(move)):
            return self._from_endings(endings)
        if not move.after.finished:
            return None
        paid = self._paid(move.after, self._deals.strengths)
        values = paid[:, VALUE, self._hero]
        return _Price(_mean(paid), _padded((values - values.mean()) / len(values)), 0.0)

    def _paid(self, table: Table, strengths: Ints) -> Floats:
        """[outcome, kind, seat]"""
        settlement = replace(self._spot.terms, table=table)
        places = (strengths[:, :, None] > strengths[:, None, list(table.contenders)]).sum(axis=2) * table.live
        _, first, which = np.unique(places @ 10 ** np.arange(places.shape[1]), True, True)
        return np.asarray(np.stack(settlement.pay(settlement.shares(places[first])), axis=1)[which])

    def _endings(self, move: Move) -> list[_Ending]:
        """Every way that the hand can end, or none if anyone could still bet or raise."""
        spot, endings = self._spot, []
        lines = [(move.after, state_after(spot.state[0], move), spot.ranges)]
        for table, state, ranges in lines:
            if table.finished:
                endings.append(_Ending(table, ranges))
                continue
            if table.legal != ("fold", "call"):
                return []
            seat, hands = table.seat, self._hands
            chances = chances_by_kind(spot.lineup.pool, state, hands, spot.lineup.offsets[seat])
            for do in table.legal:
                reply, taken = Move(table, do, table.act(do)), chances[KIND_OF[do], hands.kind_of]
                lines.append(
                    (reply.after, state_after(state[0], reply), {**ranges, seat: ranges[seat] * taken})
                )
        return endings

    @cached_property
    def _hands(self) -> Hands:
        return read_hands(self._spot.lineup.pool, self._spot.board)

    def _from_endings(self, endings: Sequence[_Ending]) -> _Price:
        strengths = np.zeros((len(ORDERINGS[3]), len(self._table.stacks)), int)
        strengths[:, [self._hero, *self._rivals]] = ORDERINGS[3]
        payoffs, folds = np.zeros(self._shape), 0.0
        wanted = [(0, self._hero), (VALUE, self._hero)] if self._hero_only else list(np.ndindex(self._shape))
        for table, ranges in endings:
            chance, paid = self._mass(ranges) / self._whole_mass, self._paid(table, strengths)
            folds += chance * (not any(table.live[seat] for seat in self._may_fold))
            counts: dict[bytes, float] = {}
            for kind, seat in wanted:
                least, gains = paid[:, kind, seat].min(), paid[:, kind, seat] - paid[:, kind, seat].min()
                if (key := gains.tobytes()) not in counts:
                    counts[key] = gains.max() and gains.max() * self._counted(ranges, gains / gains.max())
                payoffs[kind, seat] += chance * least + counts[key]
        return _Price(payoffs, _padded(np.zeros(0)), folds)

    @cached_property
    def _showdowns(self) -> Showdowns:
        spot, every = self._spot, np.arange(COMBOS)
        return Showdowns(np.array([spot.board]), spot.dead, [np.array([spot.combo]), every, every], self._job)

    def _by_player(self, ranges: Mapping[int, Floats]) -> list[Floats]:
        return [np.empty((1, 0)), *(ranges[seat][None] for seat in self._rivals)]

    def _mass(self, ranges: Mapping[int, Floats]) -> float:
        return float(self._showdowns.masses(0, self._by_player(ranges)).item())

    @cached_property
    def _whole_mass(self) -> float:
        if not (mass := self._mass(self._spot.ranges)):
            raise InputError(CANNOT_BE_DEALT)
        return mass

    def _counted(self, ranges: Mapping[int, Floats], by_ordering: Floats) -> float:
        counted = self._showdowns.values(0, self._by_player(ranges), by_ordering).item()
        return round(float(counted) / self._whole_mass, 12)

    @cached_property
    def _deals(self) -> RolloutDeals:
        spot = self._spot
        # Each decision has its own luck, so that errors cancel over a library and do not add up.
        seed = zlib.crc32(repr((spot.board, spot.combo)).encode())
        known = spot.board, spot.dead, self._hero, spot.combo
        return steady_deals(*known, spot.ranges, len(self._table.stacks), seed, _SHOWDOWNS)

    @cached_property
    def _shares(self) -> Floats:
        by_seat = np.ascontiguousarray(self._deals.strengths.T)
        winners = by_seat == by_seat.max(axis=0)
        return np.asarray(winners[self._hero] / winners.sum(axis=0))

    def _rolled_out(self, moves: Sequence[Move], all_in: bool) -> Iterator[_Price]:
        if not moves:
            return
        count = _SHOWDOWNS if all_in else self._deals_needed()
        ways = WAYS[:1] if all_in else WAYS
        deals, played = self._play(moves, count, ways)
        callers = sum(1 << seat for seat in self._may_fold)
        for start in range(len(moves)):
            self._job.check()
            own = played.of_start(start)
            plays = played_on(own, deals, self._hero, self._spot.terms)
            folds = float(np.mean((own.live[:, 0, 0] & callers == 0) & (own.rivals[:, 0] == 0)))
            prices = (_Price(*self._averaged(paid), folds) for paid in plays)
            yield max(prices, key=lambda price: price.payoffs[VALUE, self._hero])

    def _deals_needed(self) -> int:
        """By how widely checking or calling turns out: most for a strong hand with deep stacks."""
        chips = self._play([self._passive], _FIRST_DEALS // 2, WAYS[:1])[1].stacks[:, 0, 0, self._hero]
        wanted = chips.var() / (_FINE_ENOUGH * self._table.in_play) ** 2
        return int(np.clip(round(wanted), _FIRST_DEALS, _MOST_DEALS))

    def _play(self, moves: Sequence[Move], count: int, ways: Ints) -> tuple[RolloutDeals, Played]:
        """The betting is done in pots."""
        table, rake, unit = self._table, self._spot.terms.rake, self._table.in_play
        starts = np.concatenate([state_after(self._spot.state[0], move) for move in moves])
        for name in _AMOUNTS:
            starts[name] = in_units(starts[name], unit)
        middle = tuple(pot._replace(amount=pot.amount / unit) for pot in table.middle)
        rake = rake.but(cap=rake.cap / unit) if rake and rake.cap else rake
        deals = self._deals.first(count)
        played = Rollouts(self._spot.lineup, starts, table._replace(middle=middle), rake).play(
            deals, -1, ways
        )
        # A stack that the play leaves alone comes back as it was, to the last digit.
        before = np.array([move.after.stacks for move in moves])[:, None]
        stacks = (played.stacks - starts["stacks"][:, None, : len(table.stacks)]) * unit + before
        return deals, played._replace(stacks=stacks * (played.stacks > 0))

    def _averaged(self, paid: Floats) -> tuple[Floats, Floats]:
        """The mean, less what the deals owe to winning more than their share of showdowns, and its pulls."""
        shares, mean = self._shares[: len(paid)], _mean(paid)
        luck = shares - shares.mean()
        slopes = np.tensordot(luck, paid - mean, 1) / (luck @ luck + 1e-9)
        values, slope = paid[:, VALUE, self._hero], slopes[VALUE, self._hero]
        pulls = _padded((values - mean[VALUE, self._hero] - slope * luck) / len(paid))
        if not self._counts_equity:
            pulls += _padded(slope * (self._shares - self.equity) / len(self._shares))
        return mean - slopes * (shares.mean() - self.equity), pulls


def _is_all_in(move: Move) -> bool:
    """The hero has no more to decide, since they or all the others are all in."""
    return move.do != "fold" and not exceeds(min(move.before.all_in_to, move.before.covering_to), move.to)


def _mean(paid: Floats) -> Floats:
    """Exact where every deal pays the same."""
    return np.asarray(paid[0] + (paid - paid[0]).mean(axis=0))


def _padded(pulls: Floats) -> Floats:
    return np.concatenate([pulls, np.zeros(_SHOWDOWNS - len(pulls))])
