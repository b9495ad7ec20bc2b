"""Blinds, antes and straddles: the table as it stands when the cards are dealt."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from engine.base.errors import InputError
from engine.base.records import Chips, Record
from engine.table.betting import Pot, Table, exceeds


class Blinds(Record):
    small_blind: Chips = 0.5
    big_blind: Annotated[Chips, Field(gt=0)] = 1.0
    ante: Chips = 0.0  # from everyone
    big_blind_ante: Chips = 0.0
    straddles: tuple[Chips, ...] = ()  # from the seats after the big blind

    def table(self, stacks: Sequence[float], small_blind_seat: int | None = None) -> Table:
        """Antes come first, then blinds, and a big-blind ante last: a short big blind posts the blind.

        By default seats are in the order of play after the flop: heads-up, the big blind is first.

        >>> Blinds(straddles=(2,)).table([100] * 4).bets
        (0.5, 1.0, 2.0, 0.0)
        """
        seats, owed = len(stacks), (self.small_blind, self.big_blind, *self.straddles)
        if len(owed) > seats:
            raise InputError(f"{seats} players cannot post {len(owed)} blinds", "straddles")
        small = int(seats == 2) if small_blind_seat is None else small_blind_seat
        antes = [min(stack, self.ante) for stack in stacks]
        bets = [0.0] * seats
        for turn, blind in enumerate(owed, small):
            bets[turn % seats] = min(stacks[turn % seats] - antes[turn % seats], blind)
        behind = [stack - ante - bet for stack, ante, bet in zip(stacks, antes, bets, strict=True)]
        dead = min(behind[big := (small + 1) % seats], self.big_blind_ante)
        behind[big] -= dead
        behind = [
            left if exceeds(stack + left, stack) else 0.0 for stack, left in zip(stacks, behind, strict=True)
        ]
        middle, first = [Pot(dead, frozenset(range(seats)))], small + len(owed)
        return Table.set_up(behind, middle, bets, big_blind=self.big_blind, first=first, antes=antes)
