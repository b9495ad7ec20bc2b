"""The payouts and the field that a tournament's summary gives, or lets one estimate."""

import math
import re
from collections.abc import Sequence
from contextlib import nullcontext
from functools import lru_cache

from engine.base.errors import InputError
from engine.histories.library import Library
from engine.histories.played_hand import PlayedHand
from engine.histories.summary import Summary, SummaryFile, tournament_key
from engine.histories.tournament_log import TournamentLog
from engine.payouts.field import players_left
from engine.payouts.templates import places_paid, satellite_payouts, usual_payouts
from engine.table.icm import MOST_PLAYERS

_SATELLITE = re.compile(r"(?i)satell?i|\bsat\b|qualif|\bstep\b|\bseats?\b")
_HALF_ARE_PAID = re.compile(r"(?i)double (?:or|ou) nothing|quitte ou double|double.?up")
_FIELDS_KEPT = 64
_FIELDS: dict[tuple[Summary, tuple[int, ...]], dict[str, int | None]] = {}


def is_satellite(summary: Summary) -> bool:
    won_one = summary.ticket is not None
    return won_one or bool(summary.seats or summary.seat_value or _SATELLITE.search(summary.name or ""))


def is_in_the_money(summary: Summary) -> bool:
    """Bounties alone are not. Where one sum holds both, the usual number of places is taken to be paid."""
    if summary.prize_holds_bounties and summary.place and summary.entries:
        return bool(summary.prize) and summary.place <= places_paid(summary.entries)
    return bool(summary.prize) or summary.ticket is not None


@lru_cache(maxsize=64)
def payouts_of(summary: Summary) -> tuple[tuple[float, ...], bool]:
    """And whether they are all as stated. There are none where too little is known."""
    bands = summary.prizes or ()
    known = {place: prize for first, last, prize in bands if prize for place in range(first, last + 1)}
    unpaid = min((first for first, _, prize in bands if not prize), default=None)
    stated = tuple(float(known[place]) for place in sorted(known))
    is_whole = unpaid == len(known) + 1 or (summary.pool or math.inf) < sum(stated) + 0.005 * len(stated)
    if known and len(known) == max(known) <= MOST_PLAYERS and is_whole:
        return tuple(sorted(stated, reverse=True)), True  # A deal can pay a lower place more.
    try:
        return _estimated(summary, known, unpaid), False
    except InputError:
        return (), False


def _estimated(summary: Summary, known: dict[int, float], unpaid: int | None) -> tuple[float, ...]:
    entries, place = summary.entries or 0, summary.place
    # The pool of a tournament with several first days is not this field's; nor is a Spin's its buy-ins.
    if summary.advanced or summary.paid_in or re.search(r"(?i)\b(?:day|stage) ?1|flight", summary.name or ""):
        return ()
    if not (pool := summary.pool or (summary.buy_in or 0) * entries * (summary.site == "888poker")):
        return ()
    if is_satellite(summary):
        seat = summary.seat_value or summary.ticket or (summary.seats and round(pool / summary.seats, 2))
        return satellite_payouts(pool, seat, None if summary.seat_value else summary.seats) if seat else ()
    if _HALF_ARE_PAID.search(summary.name or "") and entries > 1:
        return (round(pool / (entries // 2), 2),) * (entries // 2)
    if place and summary.prize is not None and not summary.prize_holds_bounties:
        if summary.prize:
            known = {place: summary.prize} | known
        else:
            unpaid = min(place, unpaid or place)
    paid = max(places_paid(entries), *known, 1)
    if known and unpaid == max(known) + 1:
        paid = max(known)
    elif 1 in known and known[1] > pool - 0.005:
        paid = 1
    elif known and entries <= 4:
        paid = entries  # A Spin's large prizes are shared.
    return usual_payouts(entries, pool, min(paid, (unpaid or paid + 1) - 1), known)


def summary_at(hand: PlayedHand, library: Library | None) -> Summary | None:
    """Of the hand's tournament, with the players left at that hand."""
    if hand.stated and hand.stated.entries:
        return hand.stated
    if not (key := tournament_key(hand.site, hand.tournament)):
        return None
    with nullcontext(library) if library is not None else Library.if_ready() as opened:
        if opened is None or not (logged := (log := TournamentLog(opened)).logged(key).get(key)):
            return None
        summary, ids = logged.summary, tuple(log.ids_of(key))
        if not summary.player and hand.hero is not None:
            summary = log.as_played(key, summary, [hand.names[hand.hero]])
        # A tournament's hands are reviewed one after another.
        if (kept := _FIELDS.get((summary, ids))) is None or hand.number not in kept:
            kept = _field(summary, [*opened.fetch(ids), hand])
            _FIELDS[summary, ids] = kept
            for stale in list(_FIELDS)[:-_FIELDS_KEPT]:
                _FIELDS.pop(stale, None)
    return summary.but(left=kept[hand.number])


def with_summaries(hands: Sequence[PlayedHand], files: Sequence[SummaryFile]) -> list[PlayedHand]:
    """For hands that are in no library: each is given its tournament's summary, if that is among these."""
    with Library.in_memory() as library:
        TournamentLog(library).add(files)
        library.add(hand for hand in hands if hand.tournament)
        return [hand._replace(stated=summary_at(hand, library) or hand.stated) for hand in hands]


def _field(summary: Summary, hands: Sequence[PlayedHand]) -> dict[str, int | None]:
    """The players left, by the hand's number."""
    once = {hand.number: hand for hand in hands}.values()
    ordered = sorted(once, key=lambda hand: (hand.moment, len(hand.number), hand.number))
    return dict(zip((hand.number for hand in ordered), players_left(summary, ordered), strict=True))
