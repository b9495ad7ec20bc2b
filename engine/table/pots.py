"""Dividing the chips in play into a main pot, side pots and what goes back uncalled."""

from operator import add
from typing import NamedTuple

from engine.table.betting import Pot, Table, exceeds


class Pots(NamedTuple):
    pots: tuple[Pot, ...]  # main pot first; pots that the same players can win count as one
    uncalled: tuple[float, ...]  # by seat

    @property
    def total(self) -> float:
        return sum(pot.amount for pot in self.pots)


def uncalled(table: Table) -> tuple[float, ...]:
    """By seat, the chips that no one has matched."""
    put_in = list(map(add, table.paid, table.bets))
    matched = sorted(put_in)[-2]
    return tuple([chips - matched if exceeds(chips, matched) else 0 for chips in put_in])


def gather(table: Table) -> Pots:
    """The pots if the betting ended as it stands."""
    put_in = [paid + bet for paid, bet in zip(table.paid, table.bets, strict=True)]
    matched = sorted(put_in)[-2]
    live = frozenset(table.contenders)

    layers = [Pot(pot.amount, pot.eligible & live) for pot in table.middle]
    floor: float = 0
    for ceiling in sorted({min(put_in[seat], matched) for seat in live} | {matched}):
        amount = sum(min(chips, ceiling) - floor for chips in put_in if chips > floor)
        layers.append(Pot(amount, frozenset(seat for seat in live if not exceeds(ceiling, put_in[seat]))))
        floor = ceiling

    # Chips that everyone entitled to them has abandoned go to those who stayed in longest.
    deepest = min((layer.eligible for layer in layers if layer.eligible), key=len, default=live)
    amounts: dict[frozenset[int], float] = {}
    for amount, eligible in layers:
        if amount > 0:
            amounts[eligible or deepest] = amounts.get(eligible or deepest, 0) + amount
    ordered = sorted(amounts, key=len, reverse=True)
    return Pots(tuple(Pot(amounts[eligible], eligible) for eligible in ordered), uncalled(table))


def is_dry_side_pot(table: Table) -> bool:
    """Someone is all in, two or more can still bet, and every chip so far is one the all-in can win."""
    all_in = {seat for seat in table.contenders if not table.stacks[seat]}
    if not all_in or len(table.contenders) - len(all_in) < 2 or table.level:
        return False
    return all(pot.eligible & all_in for pot in gather(table).pots)


def pot_after_call(table: Table) -> float:
    """What the player to act can win by calling, the call included."""
    return sum(pot.amount for pot in gather(table.act("call")).pots if table.seat in pot.eligible)
