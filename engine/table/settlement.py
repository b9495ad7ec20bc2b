"""What each player is left with when a hand ends: pots, rake, prizes and bounties."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from statistics import NormalDist
from typing import Annotated, NamedTuple

import numpy as np
from pydantic import Field

from engine.base.arrays import Floats, Ints, ratio
from engine.base.errors import InputError
from engine.base.records import Chips, Number, Record
from engine.table.betting import PREFLOP, Table, chips_text, exceeds
from engine.table.icm import MOST_PLAYERS, prize_equity
from engine.table.pots import Pots, gather


class Rake(Record):
    percent: Annotated[Number, Field(ge=0, le=100)]
    cap: Chips | None = None
    no_flop_no_drop: bool = False

    def taken_from(self, total: float) -> float:
        uncapped = total * self.percent / 100
        return uncapped if self.cap is None else min(uncapped, self.cap)


class Icm(Record):
    """Until it has payouts, a tournament is priced in chips."""

    payouts: tuple[Chips, ...] = ()
    other_stacks: tuple[Annotated[Chips, Field(gt=0)], ...] = ()
    other_players: Annotated[int, Field(strict=True, ge=0, le=MOST_PLAYERS)] = (
        0  # whose stacks are not listed
    )
    other_average: Chips = 0  # their mean stack
    bounty_pool: Chips | None = None  # all that is still to be won, the bounties at the table included

    @property
    def outside(self) -> tuple[float, ...]:
        """Every stack that is not in the hand."""
        return self.other_stacks + _spread(self.other_players, self.other_average)


FIELD_SPREAD = 0.65  # the standard deviation of the logarithm of a stack that is not listed


@lru_cache(maxsize=8)
def _spread(players: int, average: float) -> tuple[float, ...]:
    """Stacks about an average. Equal ones would leave a bubble with no short stacks to outlast."""
    if not (players and average):
        return ()
    stacks = np.exp([NormalDist(0, FIELD_SPREAD).inv_cdf((at + 0.5) / players) for at in range(players)])
    return tuple((stacks * average / stacks.mean()).tolist())


def check_bounty_pool(icm: Icm, bounties: Sequence[float]) -> None:
    if icm.bounty_pool is not None and exceeds(sum(bounties), icm.bounty_pool):
        pool, listed = chips_text(icm.bounty_pool), chips_text(sum(bounties))
        raise InputError(f"the bounty pool of {pool} is less than the {listed} of bounties that it includes")


def seat_values(
    stacks: Floats,
    icm: Icm,
    began: Sequence[float],
    bounties: Sequence[float] = (),
    takers: Floats | None = None,
) -> Floats:
    """[outcome, seat]: what final stacks are worth in prize money. Every ICM figure comes from here.

    `began` are the stacks at the start of the hand. `takers` [outcome, loser, seat] is each seat's share in
    each player's bounty should that player be left with nothing; it is needed only with `bounties`.
    """
    outside = icm.outside
    distinct, which = _distinct_rows(stacks)
    values = prize_equity(distinct, icm.payouts, began, outside)[which]
    won = np.zeros(stacks.shape)
    if any(bounties):
        assert takers is not None
        won = np.einsum("ol,ols->os", (stacks <= 0) * np.array(bounties), takers)
    if icm.bounty_pool:
        left = icm.bounty_pool - won.sum(axis=1, keepdims=True)
        won += left * ratio(stacks, stacks.sum(axis=1, keepdims=True) + sum(outside), 0)
    return values + won


def _distinct_rows(rows: Floats) -> tuple[Floats, Ints]:
    """As `np.unique` along an axis, which is ten times slower, and was most of an ICM map's time."""
    order, which = np.lexsort(rows.T), np.empty(len(rows), np.intp)
    ordered, is_new = rows[order], np.ones(len(rows), bool)
    is_new[1:] = (ordered[1:] != ordered[:-1]).any(axis=1)
    which[order] = is_new.cumsum() - 1
    return ordered[is_new], which


def takers_by_strength(strengths: Ints, began: Sequence[float]) -> Floats:
    """`takers` from strengths [outcome, seat], negative for a fold: the best hands among those who cover."""
    start = np.round(began, 9)
    covers = (start >= start[:, None]) & ~np.eye(len(start), dtype=bool)
    shown = np.where(covers, strengths[:, None, :], -1)
    best = (shown == shown.max(axis=2, keepdims=True)) & (shown >= 0)
    return ratio(1.0 * best, best.sum(axis=2, keepdims=True), 0)


class Payoffs(NamedTuple):
    """Each is [outcome, seat]."""

    chips: Floats  # the final stack less the stack at the root
    value: Floats  # what players maximise: prize equity and bounties under ICM, otherwise `chips`
    busted: Floats  # 1 for a player left with nothing


@dataclass(frozen=True)
class Settlement:
    """How one way for the betting to end is paid out, whoever turns out to hold the best cards."""

    table: Table  # with the betting closed
    root: Table  # where gains and losses count from
    rake: Rake | None = None
    icm: Icm | None = None
    bounties: tuple[float, ...] = ()  # by seat

    @cached_property
    def pots(self) -> Pots:
        return gather(self.table)

    @cached_property
    def raked(self) -> float:
        no_flop = self.table.street == PREFLOP and len(self.table.contenders) < 2
        if not self.rake or (no_flop and self.rake.no_flop_no_drop):
            return 0.0
        return self.rake.taken_from(self.pots.total)

    @cached_property
    def winnable(self) -> Floats:
        """Each pot after its part of the rake."""
        amounts = np.array([pot.amount for pot in self.pots.pots], dtype=float)
        return amounts * (1 - self.raked / self.pots.total) if self.raked else amounts

    @cached_property
    def eligible(self) -> Ints:
        """[pot, seat]: 1 where the seat can win the pot."""
        seats = range(len(self.table.stacks))
        rows = [[seat in pot.eligible for seat in seats] for pot in self.pots.pots]
        return np.array(rows, dtype=int).reshape(-1, len(seats))

    def cost(self, seat: int) -> float:
        """What the line costs a player from the root, once uncalled chips are back."""
        return self.root.stacks[seat] - self.table.stacks[seat] - self.pots.uncalled[seat]

    def shares(self, strengths: Ints) -> Floats:
        """[outcome, pot, seat] from strengths [outcome, seat]: the best eligible hands split each pot."""
        shown = np.where(self.eligible, strengths[:, None, :], np.iinfo(np.int16).min)
        winners = shown == shown.max(axis=2, keepdims=True)
        shares: Floats = winners / winners.sum(axis=2, keepdims=True)
        return shares

    def final_stacks(self, shares: Floats) -> Floats:
        stacks: Floats = self.winnable @ shares + np.add(self.table.stacks, self.pots.uncalled)
        return stacks

    def pay(self, shares: Floats) -> Payoffs:
        stacks = self.final_stacks(shares)
        chips = stacks - np.array(self.root.stacks)
        value = chips
        if self.icm and self.icm.payouts:
            value = seat_values(stacks, self.icm, self.began(), self.bounties, self.takers(shares))
        return Payoffs(chips, value, 1.0 * (stacks <= 0))

    def takers(self, shares: Floats) -> Floats:
        """[outcome, loser, seat]: a player's last chip lies in the last pot that they can win."""
        seats = len(self.table.stacks)
        takers = np.zeros((len(shares), seats, seats))
        for pot, eligible in enumerate(self.eligible):
            takers[:, eligible > 0] = shares[:, pot, None]
        return takers

    def began(self) -> list[float]:
        """Stacks at the start of the hand. Each is taken to have paid evenly into the pots it can win."""
        root = self.root
        return [
            root.stacks[seat]
            + root.bets[seat]
            + root.paid[seat]
            + sum(pot.amount / len(pot.eligible) for pot in root.middle if seat in pot.eligible)
            for seat in range(len(root.stacks))
        ]
