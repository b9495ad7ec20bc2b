"""A table as the user types it in the Tournament place, kept from one launch to the next."""

from pathlib import Path
from typing import Literal

from pydantic import Field

from engine.base.errors import InputError
from engine.base.folders import user_data
from engine.base.records import Chips, Record
from engine.base.stored import change_record, read_record
from engine.histories.played_hand import PlayedHand
from engine.payouts.structures import Terms, bounty_terms, heads_in, in_percent, priced
from engine.solver.preflop.betting import betting_tree
from engine.solver.preflop.setup import SEATS
from engine.solver.shoves.game import ShoveTable, turns_of
from engine.table.betting import PREFLOP

_MOST_SET_ASIDE = 20


class Seating(Record):
    """Seats run from the first to act to the big blind. The defaults are a four-handed bubble."""

    format: Literal[1] = 1
    stacks: tuple[Chips, ...] = (15_000, 8000, 12_000, 5000)
    small_blind: Chips = 500
    big_blind: Chips = 1000
    ante: Chips = 0
    big_blind_ante: Chips = 1000
    terms: Terms = Field(default_factory=lambda: Terms(payouts=(500, 300, 200)))
    other_stacks: tuple[Chips, ...] = ()
    knockouts: Literal["none", "plain", "progressive"] = "none"
    heads: tuple[Chips, ...] = ()  # by seat, the whole bounty
    locks: dict[str, str] = Field(default_factory=dict)  # range text by chart

    @classmethod
    def of(cls, hand: PlayedHand, terms: Terms) -> "Seating":
        setup, order = setup_of(hand, terms), acting_order(hand)
        heads, progressive = heads_in(hand, terms)
        return cls(
            **setup.model_dump(exclude={"icm", "bounties"}),
            terms=terms.but(head=0),
            other_stacks=setup.icm.other_stacks,
            knockouts="none" if not heads else "progressive" if progressive else "plain",
            heads=tuple(heads[seat] for seat in order) if heads else (),
        )

    @property
    def all_heads(self) -> tuple[float, ...]:
        return ((0.0,) * len(self.stacks) + self.heads)[-len(self.stacks) :]

    @property
    def bounties_left_out(self) -> bool:
        """Bounties are money, so they can be weighed only against prizes in money."""
        payouts = self.terms.payouts
        return self.knockouts != "none" and any(self.heads) and (not payouts or in_percent(payouts))

    @property
    def locks_that_apply(self) -> dict[str, str]:
        """A stack that is all in from posting takes some charts away. Their locks wait for it to grow."""
        game = self.setup().game()
        names = {turn.name(game.seats) for turn in turns_of(game, betting_tree(game))}
        return {name: hands for name, hands in self.locks.items() if name in names}

    def setup(self) -> ShoveTable:
        if not all(self.stacks + self.other_stacks):
            raise InputError("every player must have chips", "Stacks")
        if not self.big_blind:
            raise InputError("should be more than 0", "Big blind")
        listed, bounties = self.stacks + self.other_stacks, tuple[float, ...]()
        icm = self.terms.icm(listed).but(other_stacks=self.other_stacks)
        if self.knockouts != "none" and any(self.heads) and not self.bounties_left_out:
            progressive = self.knockouts == "progressive"
            bounties, pool = bounty_terms(self.all_heads, progressive, len(listed) + icm.other_players)
            icm = icm.but(bounty_pool=pool)
        table = self.model_dump(include={"stacks", "small_blind", "big_blind", "ante", "big_blind_ante"})
        setup = ShoveTable.from_data(table | {"icm": icm, "bounties": bounties})
        setup.check()
        return setup

    def with_players(self, count: int) -> "Seating":
        """Seats come and go in early position, so the blinds and the button keep their stacks."""
        added = max(count - len(self.stacks), 0)
        stack = round(sum(self.stacks) / len(self.stacks) / self.big_blind) * self.big_blind or self.big_blind
        seats, left = set(SEATS[count]), self.terms.players_left
        return self.but(
            stacks=((stack,) * added + self.stacks)[-count:],
            heads=((min(self.all_heads),) * added + self.all_heads)[-count:],
            terms=self.terms.but(players_left=left and max(left, count + len(self.other_stacks))),
            locks={
                name: hands
                for name, hands in self.locks.items()
                if seats >= set(name.replace(" vs ", ", ").split(", "))
            },
        )

    def next_hand(self) -> "Seating":
        """The button moves on: the first to act becomes the big blind. Reads were about seats, so they go."""
        stacks, heads = self.stacks, self.all_heads
        return self.but(stacks=stacks[1:] + stacks[:1], heads=heads[1:] + heads[:1], locks={})


def acting_order(hand: PlayedHand) -> list[int]:
    """The hand's seats as a `ShoveTable` lists them."""
    count = len(hand.stacks)
    return [(hand.big_blind_seat + 1 + step) % count for step in range(count)]


def setup_of(hand: PlayedHand, terms: Terms | None) -> ShoveTable:
    order, (icm, bounties) = acting_order(hand), priced(hand, terms)
    if len(order) not in SEATS:
        raise InputError(f"charts are for 2 to 9 players, and this hand has {len(order)}")
    if any(hand.blinds[seat] for seat in order[:-2]) or hand.bomb_pot:
        raise InputError("charts are for a hand with two blinds and no straddle")
    return ShoveTable(
        stacks=tuple(hand.stacks[seat] for seat in order),
        small_blind=min(hand.blinds[order[-2]], hand.big_blind),
        big_blind=hand.big_blind,
        ante=max(hand.antes),
        big_blind_ante=sum(hand.dead),
        icm=icm,
        bounties=tuple(bounties[seat] for seat in order),
    )


def turn_in(hand: PlayedHand) -> tuple[int, tuple[int, ...]]:
    """The hero's seat at the hand's table, and those who had entered the pot when they first acted."""
    order, entered = acting_order(hand), list[int]()
    for action in hand.actions if hand.hero is not None else ():
        if action.seat == hand.hero or action.street != PREFLOP:
            break
        if action.do != "fold":
            entered.append(order.index(action.seat))
    return 0 if hand.hero is None else order.index(hand.hero), tuple(entered)


def _path() -> Path:
    return user_data("tournament-table.json")


def last_seating() -> Seating:
    return read_record(Seating, _path())


def keep_seating(seating: Seating, seen: Seating) -> None:
    """`seen` is the table that this window last read or kept. Any other is another window's work.

    That one is set aside whole, since a mix of two tables would be one that nobody played at.
    """

    def change(kept: Seating) -> Seating:
        def add(aside: _SetAside) -> _SetAside:
            others = [table for table in aside.tables if table != kept]
            return aside.but(tables=[*others, kept][-_MOST_SET_ASIDE:])

        if kept not in (seen, seating):
            change_record(_SetAside, _aside_path(), add)
        return seating

    change_record(Seating, _path(), change)


class _SetAside(Record):
    format: Literal[1] = 1
    tables: tuple[Seating, ...] = ()


def _aside_path() -> Path:
    return user_data("tournament-tables-set-aside.json")


def seatings_set_aside() -> tuple[Seating, ...]:
    """Oldest first."""
    return read_record(_SetAside, _aside_path()).tables
