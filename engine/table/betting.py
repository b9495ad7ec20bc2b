"""No-limit betting by the Poker TDA rules. A `Table` is one moment of a hand; acting gives the next."""

from collections.abc import Sequence
from itertools import compress
from operator import add
from typing import Literal, NamedTuple, TypeVar

from engine.base.errors import InputError

Do = Literal["fold", "check", "call", "bet", "raise"]
Value = TypeVar("Value")
STREETS = ("preflop", "flop", "turn", "river")
PREFLOP, FLOP, TURN, RIVER = range(4)
BOARD_SIZES = (0, 3, 4, 5)

# Amounts closer than this share of themselves are the same amount: 0.1 + 0.2 calls a bet of 0.3.
_SLACK = 1 + 1e-12
_NOT_ACTED = -1.0


class IllegalAction(InputError):
    """An action that the rules do not allow at this moment."""


class Pot(NamedTuple):
    amount: float
    eligible: frozenset[int]


def exceeds(more: float, less: float) -> bool:
    return more > less * _SLACK


def chips_text(amount: float) -> str:
    return f"{amount:.4f}".rstrip("0").rstrip(".")


class Table(NamedTuple):
    """Seats are numbered in the order in which they act after the flop."""

    stacks: tuple[float, ...]  # chips behind
    bets: tuple[float, ...]  # in front of each seat in this round
    paid: tuple[float, ...]  # in earlier rounds, apart from `middle`
    live: tuple[bool, ...]  # has not folded
    answered: tuple[float, ...]  # the bet as it stood after each seat last acted in this round
    actor: int | None  # None once the round has closed
    level: float  # the bet to match
    increment: float  # the last full bet or raise, and so the smallest next one
    street: int
    big_blind: float
    middle: tuple[Pot, ...]  # the pots that were there when the table was set

    @classmethod
    def set_up(
        cls,
        stacks: Sequence[float],
        middle: Sequence[Pot] = (),
        posted: Sequence[float] | None = None,
        *,
        street: int = PREFLOP,
        big_blind: float = 0,
        first: int | None = None,
        antes: Sequence[float] | None = None,
    ) -> "Table":
        """The start of a round. `stacks` is what is left after `posted` blinds and `antes`.

        `antes` are matched like bets, so that a short one makes a side pot. Dead chips go in `middle`.
        """
        seats = len(stacks)
        bets = tuple(posted or (0,) * seats)
        level = max(bets)
        if first is None:
            first = seats - bets[::-1].index(level) if street == PREFLOP and level else 0
        if street == PREFLOP and any(bet and not stack for bet, stack in zip(bets, stacks, strict=True)):
            level = max(level, big_blind)  # A blind posted short does not make calling cheaper.
        behind, live, answered = tuple(stacks), (True,) * seats, (_NOT_ACTED,) * seats
        actor = _next_actor(behind, bets, live, answered, level, first)
        paid, increment = tuple(antes or (0,) * seats), max(level, big_blind)
        return cls(behind, bets, paid, live, answered, actor, level, increment, street, big_blind, (*middle,))

    @property
    def seat(self) -> int:
        """The seat whose turn it is."""
        if self.actor is None:
            raise IllegalAction("the hand is over" if self.finished else "the betting round has closed")
        return self.actor

    @property
    def in_play(self) -> float:
        """Every chip in the middle or in front of a player."""
        return sum([pot.amount for pot in self.middle]) + sum(self.paid) + sum(self.bets)

    @property
    def contenders(self) -> tuple[int, ...]:
        return tuple(compress(range(len(self.live)), self.live))

    @property
    def finished(self) -> bool:
        """No one will act again, though cards may be still to come."""
        return self.actor is None and (self.street == RIVER or _with_chips(self.stacks, self.live) < 2)

    @property
    def to_call(self) -> float:
        """What calling costs the actor."""
        seat, stacks, bets, level = self.seat, self.stacks, self.bets, self.level
        if level not in bets and _with_chips(stacks, self.live) < 2:
            level = max(bets)  # A blind was posted short, and no one is left to call the rest.
        return min(level - bets[seat], stacks[seat]) if exceeds(level, bets[seat]) else 0

    @property
    def all_in_to(self) -> float:
        seat = self.seat
        return self.bets[seat] + self.stacks[seat]

    @property
    def covering_to(self) -> float:
        """The total that puts every opponent all in."""
        seat = self.seat
        bets, stacks = self.bets, self.stacks
        return max([bets[s] + stacks[s] for s, live in enumerate(self.live) if live and s != seat])

    @property
    def min_to(self) -> float:
        """The smallest total for a bet or raise. Only an all-in may be less than a full one."""
        return min(self.level + self.increment, self.all_in_to)

    @property
    def legal(self) -> tuple[Do, ...]:
        if self.actor is None:
            return ()
        passive: tuple[Do, ...] = ("fold", "call") if self.to_call else ("check",)
        return passive if self._bar_to_raising(self.actor) else (*passive, "raise" if self.level else "bet")

    def has_acted(self, seat: int) -> bool:
        """In this round. Posting a blind is not acting."""
        return self.answered[seat] != _NOT_ACTED

    def act(self, do: Do, to: float = 0, *, as_played: bool = False) -> "Table":
        """The table after the actor's move. `to` is the total for this round; beyond the stack is all in.

        `as_played` also allows what sites do: a fold when a check was free, and a raise that is short of
        the minimum because it already covers every opponent.
        """
        seat = self.seat
        stacks, bets, paid, live, answered, _, level, increment, street, big_blind, middle = self
        if do == "fold":
            if not (as_played or self.to_call):
                raise IllegalAction("there is no bet to fold to; check instead")
            live = _changed(live, seat, False)
        elif do == "check":
            if self.to_call:
                raise IllegalAction(f"cannot check with {chips_text(self.to_call)} to call")
        else:
            total = self._call_total(seat) if do == "call" else self._raise_total(seat, do, to, as_played)
            all_in = bets[seat] + stacks[seat]
            stacks = _changed(stacks, seat, all_in - total if exceeds(all_in, total) else 0)
            bets = _changed(bets, seat, total)
            if do != "call":
                level, increment = total, max(increment, total - level)
        answered = _changed(answered, seat, level)
        actor = _next_actor(stacks, bets, live, answered, level, seat + 1)
        return Table(stacks, bets, paid, live, answered, actor, level, increment, street, big_blind, middle)

    def next_street(self) -> "Table":
        """Gather the bets and open the next round. With at most one player holding chips no one acts."""
        stacks, bets, paid, live, _, actor, _, _, street, blind, middle = self
        if actor is not None:
            raise IllegalAction("the betting round is still open")
        if street == RIVER:
            raise IllegalAction("the hand is over")
        paid = tuple(map(add, paid, bets))
        bets, answered = (0,) * len(stacks), (_NOT_ACTED,) * len(stacks)
        actor = _next_actor(stacks, bets, live, answered, 0, 0)
        return Table(stacks, bets, paid, live, answered, actor, 0, blind, street + 1, blind, middle)

    def called_down(self) -> "Table":
        """The round closed with no more aggression: everyone left calls any bet, or checks."""
        table = self
        while table.actor is not None:
            table = table.act("call" if table.to_call else "check")
        return table

    def _call_total(self, seat: int) -> float:
        if not (cost := self.to_call):
            raise IllegalAction("there is no bet to call; check instead")
        total = self.bets[seat] + cost
        return total if exceeds(self.level, total) else self.level

    def _raise_total(self, seat: int, do: Do, to: float, as_played: bool) -> float:
        level, least = self.level, self.min_to
        if bar := self._bar_to_raising(seat):
            raise IllegalAction(f"cannot {do}: {bar}")
        if do == "bet" and level:
            raise IllegalAction(f"there is already a bet of {chips_text(level)}; raise instead")
        if do == "raise" and not level:
            raise IllegalAction("there is no bet to raise; bet instead")
        if exceeds(least, to) and (not as_played or exceeds(self.covering_to, to)):
            smallest = f"{'raise is to' if level else 'bet is'} {chips_text(least)}"
            raise IllegalAction(f"{chips_text(to)} is too small: the smallest {smallest}")
        if not exceeds(to, level):
            raise IllegalAction(f"a {do} must be more than {chips_text(level)}")
        return min(to, self.bets[seat] + self.stacks[seat])

    def _bar_to_raising(self, seat: int) -> str:
        stacks, bets, level, answered = self.stacks, self.bets, self.level, self.answered[seat]
        if not exceeds(bets[seat] + stacks[seat], level):
            return "calling already takes the whole stack"
        for other, live in enumerate(self.live):
            if live and other != seat and exceeds(bets[other] + stacks[other], level):
                break
        else:
            return "no opponent has the chips to call more"
        if answered != _NOT_ACTED and exceeds(answered + self.increment, level):
            return "an all-in of less than a full raise does not reopen the betting"
        return ""


def _changed(by_seat: tuple[Value, ...], seat: int, value: Value) -> tuple[Value, ...]:
    values = [*by_seat]
    values[seat] = value
    return tuple(values)


def _with_chips(stacks: tuple[float, ...], live: tuple[bool, ...]) -> int:
    if all(stacks):
        return live.count(True)
    return len([*filter(None, compress(stacks, live))])


def _next_actor(
    stacks: tuple[float, ...],
    bets: tuple[float, ...],
    live: tuple[bool, ...],
    answered: tuple[float, ...],
    level: float,
    start: int,
) -> int | None:
    seats = len(stacks)
    for turn in range(start, start + seats):
        seat = turn % seats
        if live[seat] and stacks[seat] and answered[seat] < level:
            # With no one left to bet against, there is a decision only if there is something to call.
            contested = _with_chips(stacks, live) > 1 or (sum(live) > 1 and exceeds(max(bets), bets[seat]))
            return seat if contested else None
    return None
