"""What is known of one tournament: from its summary, from a hand of it, or from the user."""

import hashlib
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any, NamedTuple, Self

import msgspec

Band = tuple[int, int, float]  # The first and last place that win one prize.


class Summary(msgspec.Struct, frozen=True, omit_defaults=True):
    """None is not known. Amounts are in `currency`."""

    site: str | None = None
    number: str | None = None
    name: str | None = None
    time: str | None = None
    utc_offset: int | None = None
    currency: str | None = None
    # One entry, in its three parts.
    buy_in: float | None = None
    bounty: float | None = None
    fee: float | None = None
    # The field.
    entries: int | None = None  # Re-entries count.
    pool: float | None = None  # Without the bounties.
    prizes: tuple[Band, ...] | None = None  # Of the places that were settled, the unpaid ones too.
    seats: int | None = None  # That a satellite gives,
    seat_value: float | None = None  # and the worth of one.
    left: int | None = None  # Players, when a hand began.
    # The user.
    player: str | None = None
    place: int | None = None
    prize: float | None = None  # In cash. It is None until the result is known.
    bounties: float | None = None
    ticket: float | None = None  # Its face value, or 0 for one whose value is not stated.
    re_entries: int | None = None
    rebuys: float | None = None  # Spent on rebuys and add-ons.
    prize_holds_bounties: bool | None = None
    paid_in: str | None = None  # The prize's currency, where it is not the buy-in's.
    advanced: bool | None = None  # To a later day, which has another number.
    removed: bool | None = None

    @property
    def price(self) -> float | None:
        """Of one entry."""
        return None if self.buy_in is None else round(self.buy_in + (self.bounty or 0) + (self.fee or 0), 2)

    def but(self, **changes: Any) -> Self:
        return msgspec.structs.replace(self, **changes)

    def over(self, other: "Summary | None") -> "Summary":
        """With the other's word wherever this has none."""
        if other is None:
            return self
        pairs = zip(msgspec.structs.astuple(self), msgspec.structs.astuple(other), strict=True)
        return Summary(*[theirs if own is None else own for own, theirs in pairs])

    def as_played_by(self, name: str, finishers: "Sequence[Finisher]") -> "Summary":
        """A name is listed once for each entry."""
        own = [each for each in finishers if each.name == name]
        if not own or any(each.prize is None for each in own):
            return self.over(Summary(player=name if own else None))
        tickets = [each.ticket for each in own if each.ticket is not None]
        listed = Summary(
            player=name,
            place=min(each.place for each in own),
            prize=round(sum(each.prize or 0 for each in own), 2),
            ticket=sum(tickets) if tickets else None,
            re_entries=len(own) - 1,
        )
        return self.over(listed)


class Finisher(NamedTuple):
    name: str
    place: int
    prize: float | None  # None while still playing.
    ticket: float | None = None


class SummaryFile(NamedTuple):
    """One summary as it was read."""

    summary: Summary
    entry: str = ""  # Tells one entry's summary from another's, at a site that writes one for each.
    finishers: tuple[Finisher, ...] = ()  # Kept only where the file does not say which is the user.


def bands(prizes: Iterable[tuple[int, float]]) -> tuple[Band, ...]:
    """From places and their prizes.

    >>> bands([(1, 9.0), (2, 4.0), (3, 4.0), (5, 4.0)])
    ((1, 1, 9.0), (2, 3, 4.0), (5, 5, 4.0))
    """
    runs = groupby(enumerate(sorted(prizes)), lambda each: (each[1][0] - each[0], each[1][1]))
    return tuple((min(places := [p for _, (p, _) in run]), max(places), prize) for (_, prize), run in runs)


def tournament_key(site: str, number: str) -> int:
    """0 where the file does not say which tournament it is."""
    if number in ("", "tournament"):
        return 0
    identity = f"{site}\n{number}".encode(errors="replace")
    return int.from_bytes(hashlib.blake2b(identity, digest_size=8).digest(), signed=True)


def combined(files: Sequence[Summary]) -> Summary:
    """The summaries of one player's entries in one tournament, as one."""
    if len(files) == 1:
        return files[0]

    def total(field: str) -> float | None:
        amounts = [amount for each in files if (amount := getattr(each, field)) is not None]
        return round(sum(amounts), 2) if amounts else None

    # Places are given as the field stands, so the last entry is the one with the largest field.
    last = max(files, key=lambda each: (each.entries or 0, -(each.place or 0)))
    sums = {field: total(field) for field in ("prize", "bounties", "ticket", "rebuys")}
    return last.but(re_entries=len(files) - 1, **sums)
