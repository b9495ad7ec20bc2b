"""The game of shove or fold at one table: who decides what, and how each ending is paid."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

import numpy as np
from pydantic import Field

from engine.base.arrays import Floats
from engine.base.errors import InputError
from engine.base.records import Chips, Record
from engine.equity.orderings import ORDERINGS
from engine.scenario.sizes import ALL_IN
from engine.table.betting import Table, exceeds
from engine.table.blinds import Blinds
from engine.table.icm import check_size
from engine.table.settlement import Icm, Settlement, check_bounty_pool, seat_values
from engine.tree.builder import grow
from engine.tree.flat import Branch

MOST_ALL_IN = 3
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


class ShoveTable(Record):
    """A table before the cards are dealt. Seats run from the first to act to the big blind."""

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

    def posted(self) -> Table:
        blinds = Blinds.from_data(self.model_dump(include=set(Blinds.model_fields)))
        return blinds.table(self.stacks, small_blind_seat=len(self.stacks) - 2)

    def values(self, stacks: Floats, takers: Floats | None = None) -> Floats:
        """[outcome, seat]: prize equity, or without payouts the chips won."""
        if not self.in_prizes:
            return np.asarray(stacks - self.stacks)
        return seat_values(stacks, self.icm, self.stacks, () if takers is None else self.bounties, takers)

    def worth_of(self, chips: float) -> Floats:
        """By seat: what it gains when these chips go to it and not to another."""
        values = self.values(np.array(self.stacks) + chips * np.eye(len(self.stacks)))
        return np.asarray((len(values) * values.diagonal() - values.sum(axis=0)) / (len(values) - 1))


class Turn(NamedTuple):
    """One seat's turn, after the seats `facing` have gone all in and the others before it have folded."""

    seat: int
    facing: tuple[int, ...]
    forced: bool  # It has nothing to call, so it is in whatever it holds.

    def name(self, seats: Sequence[str]) -> str:
        faced = ", ".join(seats[seat] for seat in self.facing)
        return f"{seats[self.seat]} vs {faced}" if faced else seats[self.seat]


class ShoveGame:
    """An ending is the seats that are in. A player who calls is all in too, for any who come after."""

    def __init__(self, setup: ShoveTable) -> None:
        setup.check()
        self.setup, self.table = setup, setup.posted()
        self.seats = len(setup.stacks)
        self._all_in = [seat for seat, chips in enumerate(self.table.stacks) if not chips]
        if len(self._all_in) > 1 and self.seats > MOST_ALL_IN:
            names = " and ".join(setup.seats[seat] for seat in self._all_in)
            cause = f"{names} are all in from posting, and charts allow only three players all in together"
            raise InputError(cause, "stacks")
        # Level stacks give every seat its turn, as the charts do. The real ones say which turns are forced.
        tree = grow(Blinds().table((100.0,) * self.seats, self.seats - 2), self._branches, ())
        lines = [(), *(branch.state for branch in tree.branch[1:])]
        nodes = sorted(
            zip(tree.actor.tolist(), lines, strict=True), key=lambda node: (node[0], node[1][::-1])
        )
        self.endings: list[tuple[int, ...]] = [line for seat, line in nodes if seat < 0]
        self.turns = [
            Turn(seat, line, self._is_forced(seat, line))
            for seat, line in nodes
            if seat >= 0 and self._acts(seat, line)
        ]

    def _branches(self, table: Table, facing: tuple[int, ...]) -> list[Branch]:
        seat = table.seat
        fold = Branch(("fold", None), facing)
        if not self._acts(seat, facing):
            return [fold]
        enter = Branch(("call", None) if facing else ("raise", ALL_IN), (*facing, seat))
        return [enter] if self._is_forced(seat, facing) else [fold, enter]

    def _acts(self, seat: int, facing: tuple[int, ...]) -> bool:
        if seat == self.seats - 1 and not facing:
            return False
        return len(facing) + sum(later > seat for later in self._all_in) < MOST_ALL_IN

    def _is_forced(self, seat: int, facing: tuple[int, ...]) -> bool:
        table = self.table
        rivals = (*facing, *range(seat + 1, self.seats))
        return not table.stacks[seat] or not any(
            exceeds(table.stacks[rival] + table.bets[rival], table.bets[seat]) for rival in rivals
        )

    def shuts_out(self, ending: tuple[int, ...]) -> bool:
        """Someone had to fold only because the pot was full."""
        return not all(
            seat in ending or self._acts(seat, tuple(other for other in ending if other < seat))
            for seat in range(self.seats)
        )

    def payoffs(self) -> list[Floats]:
        """For each ending, [ordering of those in it, seat]."""
        stacks, takers = [], []
        for ending in self.endings:
            live = ending or (self.seats - 1,)
            settlement = Settlement(self._closed(live), self.table)
            strengths = np.zeros((len(ORDERINGS.get(len(live), "0")), self.seats), int)
            strengths[:, live] = ORDERINGS.get(len(live), 0)
            shares = settlement.shares(strengths)
            stacks.append(settlement.final_stacks(shares))
            takers.append(settlement.takers(shares))
        values = self.setup.values(np.concatenate(stacks), np.concatenate(takers))
        return np.split(values, np.cumsum([len(rows) for rows in stacks[:-1]]))

    def _closed(self, live: tuple[int, ...]) -> Table:
        table, seats = self.table, range(self.seats)
        return table._replace(
            stacks=tuple(0 if seat in live else table.stacks[seat] for seat in seats),
            bets=tuple(table.bets[seat] + (table.stacks[seat] if seat in live else 0) for seat in seats),
            live=tuple(seat in live for seat in seats),
            actor=None,
        )
