"""Named payout structures, the terms remembered for each tournament, and a played hand priced by them."""

import math
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from engine.base.errors import InputError
from engine.base.folders import user_data
from engine.base.places import faults_in
from engine.base.records import Chips, Record
from engine.base.stored import change_record, read_record
from engine.histories.library import Library
from engine.histories.played_hand import PlayedHand
from engine.payouts.lobby import read_prizes, write_payouts
from engine.payouts.summarised import payouts_of, summary_at
from engine.table.icm import MOST_PLAYERS
from engine.table.settlement import Icm

COMMON = {
    "Winner takes all": (100.0,),
    "Two paid, 65/35": (65.0, 35.0),
    "Three paid, 50/30/20": (50.0, 30.0, 20.0),
    "Four paid, 40/30/20/10": (40.0, 30.0, 20.0, 10.0),
}
FROM_SUMMARY, ESTIMATED = "from the summary", "estimated from the summary"


class Terms(Record):
    """What a hand history does not say of its tournament."""

    name: str = ""  # of the structure, if it has one
    payouts: tuple[Chips, ...] = ()
    players_left: Annotated[int, Field(ge=2, le=MOST_PLAYERS)] | None = None  # None: only this table
    average_stack: Annotated[Chips, Field(gt=0)] | None = None  # None: as at this table
    head: Chips = 0  # The progressive bounty taken to be on each player, where the hand shows none.

    def icm(self, stacks: tuple[float, ...]) -> Icm:
        """The field around a table with these stacks."""
        unlisted, average = unlisted_field(stacks, self.players_left, self.average_stack)
        return Icm(payouts=self.payouts, other_players=unlisted, other_average=average)


def unlisted_field(stacks: tuple[float, ...], left: int | None, average: float | None) -> tuple[int, float]:
    """From a lobby's figures for the tournament: how many stacks are not among these, and their mean."""
    unlisted = (left or len(stacks)) - len(stacks)
    if unlisted < 0:
        raise InputError(f"{left} are fewer than the {len(stacks)} players listed", "Players left")
    if not unlisted:
        return 0, 0.0
    chips = (len(stacks) + unlisted) * (average or sum(stacks) / len(stacks)) - sum(stacks)
    if chips <= 0:
        least = f"{sum(stacks) / (len(stacks) + unlisted):,.0f}"
        raise InputError(f"leaves no chips for the other tables: it must be above {least}", "Average stack")
    return unlisted, chips / unlisted


class _Remembered(Record):
    name: str = ""
    payouts: str = ""  # as `write_payouts` has them, which stays short for a large field
    players_left: int | None = None
    average_stack: float | None = None


class _File(Record):
    format: Literal[1] = 1
    structures: dict[str, str] = Field(default_factory=dict)
    tournaments: dict[str, _Remembered] = Field(default_factory=dict)


class Structures:
    """The payouts that the user has named, or given for a tournament."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or user_data("payouts.json")

    def named(self) -> dict[str, tuple[float, ...]]:
        """The user's own, then the common ones."""
        kept = read_record(_File, self.path).structures
        own = {name: self._payouts(text) for name, text in sorted(kept.items())}
        return own | {name: payouts for name, payouts in COMMON.items() if name not in own}

    def keep(self, name: str, payouts: tuple[float, ...] | None) -> None:
        """Name a structure, or with None forget it."""

        def change(kept: _File) -> _File:
            structures = kept.structures | {name: write_payouts(payouts or ())}
            return kept.but(structures={name: text for name, text in structures.items() if text})

        change_record(_File, self.path, change)

    def terms(self, hand: PlayedHand) -> Terms | None:
        if not hand.tournament or not (found := read_record(_File, self.path).tournaments.get(_key(hand))):
            return None
        return Terms.from_data(found.model_dump() | {"payouts": self._payouts(found.payouts)})

    def remember(self, hand: PlayedHand, terms: Terms) -> None:
        entry = {_key(hand): terms.model_dump(exclude={"head"}) | {"payouts": write_payouts(terms.payouts)}}
        change_record(_File, self.path, lambda kept: kept.but(tournaments=kept.tournaments | entry))

    def _payouts(self, text: str) -> tuple[float, ...]:
        with faults_in(str(self.path)):
            return read_prizes(text)  # Earlier versions saved prizes that rise, and those must open.


def _key(hand: PlayedHand) -> str:
    """Where the file does not say which tournament it is, the terms are for that hand alone."""
    if hand.tournament == "tournament":
        return f"{hand.site} hand {hand.number} {' '.join(f'{stack:g}' for stack in hand.stacks)}"
    return f"{hand.site} {hand.tournament}"


def terms_for(hand: PlayedHand, library: Library | None = None) -> Terms | None:
    """What the user has given, or else what the tournament's summary does.

    The summary is the hand's own, or that in `library`, or that in the user's library.
    """
    given, summary = Structures().terms(hand), summary_at(hand, library)
    if not (summary and summary.left):
        return given
    left = summary.left if summary.left > len(hand.stacks) + len(hand.idle_stacks) else None
    # Each knockout takes half of a bounty out of play, so the mean one grows with the root of the field gone.
    head = round((summary.bounty or 0) * math.sqrt((summary.entries or 0) / summary.left), 2)
    is_mystery = "mystery" in (summary.name or "").lower()
    field = Terms(players_left=left, head=0 if is_mystery or any(hand.bounties) else head)
    if given:
        return given.but(head=field.head, players_left=given.players_left or left)
    payouts, are_stated = payouts_of(summary)
    if not payouts or is_mystery:  # Most of a mystery bounty's money is in prizes that no file lists.
        return None
    return field.but(name=FROM_SUMMARY if are_stated else ESTIMATED, payouts=payouts)


def heads_in(hand: PlayedHand, terms: Terms | None) -> tuple[tuple[float, ...], bool]:
    """By seat, the whole bounty, or none; and whether they are progressive."""
    if any(hand.bounties):
        return hand.bounties, hand.progressive
    return ((terms.head,) * len(hand.stacks), True) if terms and terms.head else ((), False)


def fitted(hand: PlayedHand, terms: Terms) -> Terms:
    """Remembered terms for another hand of the tournament, whose table they may no longer fit."""
    try:
        terms.icm((*hand.stacks, *hand.idle_stacks))
    except InputError as error:
        return terms.but(**{"players_left" if error.place == "Players left" else "average_stack": None})
    return terms


def bounty_terms(
    heads: tuple[float, ...], progressive: bool, players: int
) -> tuple[tuple[float, ...], float]:
    """From the price on each head: what a knockout pays at once, and all the bounty money left.

    The other half of a progressive bounty stays in that pool. Heads out of sight are taken to be like these.
    """
    paid = tuple(head / 2 if progressive else head for head in heads)
    return paid, sum(heads) * max(players / len(heads), 1)


def priced(hand: PlayedHand, terms: Terms | None) -> tuple[Icm, tuple[float, ...]]:
    """The tournament outside the hand, and by seat what a knockout pays. Without payouts, chips count."""
    listed, none = (*hand.stacks, *hand.idle_stacks), (0.0,) * len(hand.stacks)
    icm = fitted(hand, terms or Terms()).icm(listed).but(other_stacks=tuple(filter(None, hand.idle_stacks)))
    heads, progressive = heads_in(hand, terms)
    is_money = not in_percent(icm.payouts) or (terms and terms.name in (FROM_SUMMARY, ESTIMATED))
    if not (icm.payouts and heads and is_money):
        return icm, none
    bounties, pool = bounty_terms(heads, progressive, len(listed) + icm.other_players)
    return icm.but(bounty_pool=pool), bounties


def in_percent(payouts: tuple[float, ...]) -> bool:
    """Such prizes cannot be weighed against bounties, which are money."""
    return abs(sum(payouts) - 100) < 0.5
