"""A table before the cards are dealt, and what its chips are worth."""

from typing import Annotated

import numpy as np
from pydantic import Field

from engine.base.arrays import Floats
from engine.base.errors import InputError
from engine.base.records import Chips, Record
from engine.table.icm import check_size
from engine.table.settlement import Icm, check_bounty_pool, seat_values

SEATS = {
    len(names): names
    for names in (
        (*early.split(), "SB", "BB")
        for early in (
            "",
            "BTN",
            "CO BTN",
            "HJ CO BTN",
            "UTG HJ CO BTN",
            "UTG LJ HJ CO BTN",
            "UTG UTG+1 LJ HJ CO BTN",
            "UTG UTG+1 MP LJ HJ CO BTN",
        )
    )
}


class TableSetup(Record):
    """Seats run from the one after the big blind to the big blind."""

    stacks: tuple[Annotated[Chips, Field(gt=0)], ...]  # before blinds and antes
    small_blind: Chips
    big_blind: Annotated[Chips, Field(gt=0)]
    ante: Chips = 0  # from everyone
    big_blind_ante: Chips = 0
    icm: Icm = Field(default_factory=lambda: Icm())
    bounties: tuple[Chips, ...] = ()  # by seat: the money paid at once for that player's last chip

    @property
    def seats(self) -> tuple[str, ...]:
        return SEATS[len(self.stacks)]

    @property
    def in_prizes(self) -> bool:
        return bool(self.icm.payouts)

    def check(self) -> None:
        seats = len(self.stacks)
        if seats not in SEATS:
            raise InputError(f"a table has 2 to 9 players, not {seats}", "stacks")
        if self.small_blind > self.big_blind:
            raise InputError("the small blind is more than the big blind", "blinds")
        if self.bounties and len(self.bounties) != seats:
            raise InputError(f"there are {len(self.bounties)} for {seats} players", "bounties")
        if not self.in_prizes and (any(self.bounties) or self.icm.bounty_pool):
            raise InputError("are money, so they can be counted only with payouts", "bounties")
        check_size(seats + len(self.icm.outside), len(self.icm.payouts))
        check_bounty_pool(self.icm, self.bounties)

    def values(self, stacks: Floats, takers: Floats | None = None) -> Floats:
        """[outcome, seat]: prize equity, or without payouts the chips won."""
        if not self.in_prizes:
            return np.asarray(stacks - self.stacks)
        return seat_values(stacks, self.icm, self.stacks, () if takers is None else self.bounties, takers)

    def worth_of(self, chips: float) -> Floats:
        """By seat: what it gains when these chips go to it and not to another."""
        values = self.values(np.array(self.stacks) + chips * np.eye(len(self.stacks)))
        return np.asarray((len(values) * values.diagonal() - values.sum(axis=0)) / (len(values) - 1))
