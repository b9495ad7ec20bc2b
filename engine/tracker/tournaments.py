"""The user's tournaments. Each rests on the user's own word, then on its summary, then on its hands."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from engine.base.arrays import Bools, Ints
from engine.base.jobs import Job
from engine.histories.clocks import seconds
from engine.histories.currencies import PLAY_MONEY
from engine.histories.library import Library
from engine.histories.played_hand import caseless
from engine.histories.summary import Summary
from engine.histories.tournament_log import Logged, TournamentLog
from engine.payouts.summarised import is_in_the_money, is_satellite
from engine.tracker.filters import Filter
from engine.tracker.ledger import Ledger

_SPIN = re.compile(r"(?i)\bspin|expresso|\bblast\b|jackpot|twister")
_LATER_DAY = re.compile(r"(?i)\b(?:day|stage|phase) ?[2-9]\b|\bfinal(?: day| stage|\])")
_ONE_TABLE = 10


class Tournament(NamedTuple):
    key: int
    summary: Summary
    logged: Logged
    moment: int  # Seconds since 1970 in UTC, or 0.
    kind: str
    cost: float | None  # Of every entry, rebuy and add-on.
    won: float | None  # The prize, bounties and ticket.
    hands: int
    chip_ev: float | None  # Chips won, with all-ins at their expectation.

    @property
    def currency(self) -> str:
        """Empty for a freeroll that paid nothing."""
        return self.summary.currency or ""

    @property
    def lacks(self) -> str:
        """Why it is left out of the totals, if it is."""
        if self.cost is None or self.won is None:
            return "no result" if self.won is None else "no buy-in"
        if self.summary.paid_in:
            return f"paid in {self.summary.paid_in}"
        return "no currency" if (self.cost or self.won) and not self.currency else ""

    @property
    def net(self) -> float | None:
        return None if self.lacks else round((self.won or 0) - (self.cost or 0), 2)


class _Told(NamedTuple):
    """By one hand."""

    stated: Summary
    hero_is_out: bool
    starts_a_spin: bool


@dataclass(frozen=True, eq=False)
class Tournaments:
    listed: list[Tournament]  # Oldest first.
    of_hand: Ints  # [hand]: its place in `listed`, or -1.
    ledger: Ledger
    stamp: tuple[int, int]
    told: dict[int, _Told]  # By the hand's id, for the next reading.

    def chosen(self, wanted: Filter) -> list[Tournament]:
        """What the filter asks of a hand is no question about a tournament, and is passed over."""
        (first, last), player = wanted.period, caseless(wanted.player)
        for_play, site = wanted.game.startswith("play"), wanted.site.casefold()
        return [
            each
            for each, fits in zip(self.listed, self._fit(wanted), strict=True)
            if fits
            and first <= each.moment <= last
            and (each.currency == PLAY_MONEY) == for_play
            and (not site or site == (each.summary.site or "").casefold())
            and (not player or player == caseless(each.summary.player or ""))
        ]

    def hands_fitting(self, wanted: Filter) -> Bools:
        """[hand]: by its tournament's name, kind and buy-in."""
        return np.asarray(np.array([*self._fit(wanted), False])[self.of_hand])

    def _fit(self, wanted: Filter) -> list[bool]:
        words, least, most = caseless(wanted.tournament).lstrip("#"), wanted.least_buy_in, wanted.most_buy_in
        is_number = bool(words) and any(each.summary.number == words for each in self.listed)

        def fits(each: Tournament) -> bool:
            summary = each.summary
            if words and not (
                summary.number == words if is_number else words in caseless(summary.name or "")
            ):
                return False
            if (least or most) and (
                (price := summary.price) is None or not least <= price <= (most or price)
            ):
                return False
            return wanted.kind in ("", each.kind)

        return list(map(fits, self.listed))


def read_tournaments(library: Library, ledger: Ledger, job: Job, known: Tournaments | None) -> Tournaments:
    """`known` itself, if nothing has changed."""
    log = TournamentLog(library)
    stamp = log.stamp
    if known and known.ledger is ledger and known.stamp == stamp:
        return known
    logged, keys, played = log.logged(), *_hands_by_tournament(log, ledger)
    rows = np.flatnonzero((played >= 0) & ledger.counted & (ledger.hands["hero"] >= 0))
    rows = rows[np.lexsort((ledger.hands["time"][rows], played[rows]))]
    counts = np.bincount(played[rows], minlength=len(keys))
    ends, seats = counts.cumsum(), ledger.first_seats[rows] + ledger.hands["hero"][rows]
    adjusted = np.nan_to_num(ledger.seats["net"][seats] - ledger.seats["luck"][seats])
    chip_evs = np.bincount(played[rows], adjusted * ledger.hands["big_blind"][rows], len(keys)).tolist()

    # Of a tournament's hands, only the first and those in which money moved are opened.
    is_read = np.isin(rows + 1, log.eventful())
    is_read[(ends - counts)[counts > 0]] = True
    is_read &= np.array([not _says_all(logged.get(key)) for key in keys], bool)[played[rows]]
    told = dict(known.told) if known and known.ledger.revision == ledger.revision else {}
    read: dict[int, list[int]] = {}
    for at, id_ in zip(played[rows[is_read]].tolist(), (rows[is_read] + 1).tolist(), strict=True):
        read.setdefault(at, []).append(id_)
    _open(library, [id_ for ids in read.values() for id_ in ids if id_ not in told], told, job)

    places = {key: at for at, key in enumerate(keys) if counts[at]}
    names = {(each.stated.site, each.stated.player) for each in told.values()}
    screen_names, listed = library.screen_names(), []
    for key in logged.keys() | places.keys():
        job.check()
        entry, at = logged.get(key, Logged()), places.get(key)
        hands, from_file, moment = None, entry.read, 0
        if at is not None:
            moment = int(ledger.hands["time"][rows[ends[at] - counts[at]]])
            if ids := read.get(at):
                hands = _sum_up([told[id_] for id_ in ids], ids[-1] == rows[ends[at] - 1] + 1)
        if from_file and not from_file.player:
            used = [name for site, name in names if name and site == from_file.site]
            own = [hands.player] if hands and hands.player else [*screen_names, *sorted(used)]
            from_file = log.as_played(key, from_file, own)
        summary = (entry.entered or Summary()).over((from_file or Summary()).over(hands))
        if summary.removed:
            continue
        if summary.prize_holds_bounties and summary.prize and not is_in_the_money(summary):
            summary = summary.but(prize=0, bounties=summary.prize + (summary.bounties or 0))
        typed = entry.entered and entry.entered.time
        moment = seconds(typed) if typed else moment or seconds(summary.time or "", summary.utc_offset)
        played_hands, chip_ev = (0, None) if at is None else (int(counts[at]), chip_evs[at])
        cost, won = _money(summary)
        listed.append(
            Tournament(key, summary, entry, moment, _kind(summary), cost, won, played_hands, chip_ev)
        )
    listed = _with_later_days_free(sorted(listed, key=lambda each: (each.moment, each.summary.number or "")))
    order = {each.key: at for at, each in enumerate(listed)}
    return Tournaments(
        listed, np.array([*(order.get(key, -1) for key in keys), -1])[played], ledger, stamp, told
    )


def _hands_by_tournament(log: TournamentLog, ledger: Ledger) -> tuple[list[int], Ints]:
    """The tournaments' keys, and for each hand its place among them, or -1."""
    by_key, played = log.hand_ids(), np.full(len(ledger.hands), -1)
    rows = np.fromstring(" ".join(by_key.values()), dtype=np.int64, sep=" ") - 1
    places = np.repeat(np.arange(len(by_key)), np.array([ids.count(" ") + 1 for ids in by_key.values()], int))
    known = rows < len(played)  # An import may have gone on since the ledger was read.
    played[rows[known]] = places[known]
    return list(by_key), played


def _says_all(logged: Logged | None) -> bool:
    if not (summary := logged and logged.read) or (summary.bounty and summary.bounties is None):
        return False
    return None not in (summary.player, summary.prize, summary.re_entries, summary.buy_in)


def _open(library: Library, ids: Sequence[int], told: dict[int, _Told], job: Job) -> None:
    for id_, hand in zip(ids, library.stream(np.array(ids, np.int64)), strict=True):
        job.check()
        stated = (hand.stated or Summary()).but(
            site=hand.site, number=hand.tournament, player=hand.names[hand.hero or 0]
        )
        stated = stated.but(currency=PLAY_MONEY) if hand.play_money else stated
        starts_a_spin = hand.seats_listed == 3 and len(set(hand.stacks)) == 1
        told[id_] = _Told(stated, hand.hero_is_out, starts_a_spin)


def _sum_up(hands: Sequence[_Told], ends_with_the_last: bool) -> Summary:
    """Whoever loses every chip and plays on has paid again."""
    earlier, last = (hands[:-1], hands[-1].stated) if ends_with_the_last else (hands, Summary())
    paid_again = sum(each.hero_is_out for each in earlier) - sum(bool(each.stated.rebuys) for each in hands)
    return hands[0].stated.but(
        entries=3 if hands[0].starts_a_spin else None,
        place=last.place,
        prize=last.prize,
        ticket=last.ticket,
        bounties=round(sum(each.stated.bounties or 0 for each in hands), 2) or None,
        rebuys=round(sum(each.stated.rebuys or 0 for each in hands), 2),
        re_entries=max(paid_again, 0),
    )


def _money(summary: Summary) -> tuple[float | None, float | None]:
    price, prize = summary.price, summary.prize
    cost = (
        None if price is None else round(price * (1 + (summary.re_entries or 0)) + (summary.rebuys or 0), 2)
    )
    return cost, None if prize is None else round(prize + (summary.bounties or 0) + (summary.ticket or 0), 2)


def _kind(summary: Summary) -> str:
    entries = summary.entries
    if entries == 3 or ((entries or 0) <= _ONE_TABLE and _SPIN.search(summary.name or "")):
        return "spin"
    if is_satellite(summary):
        return "satellite"
    if summary.bounty or summary.bounties:
        return "knockout"
    return "" if not entries else "single-table" if entries <= _ONE_TABLE else "multi-table"


def _with_later_days_free(listed: list[Tournament]) -> list[Tournament]:
    """A second day's summary repeats the buy-in that was paid on the first."""
    advanced: Counter[tuple[str | None, float | None]] = Counter()
    for at, each in enumerate(listed):
        summary = each.summary
        event = summary.site, summary.price
        if advanced[event] and _LATER_DAY.search(summary.name or ""):
            listed[at], advanced[event] = each._replace(cost=0.0), 0
        advanced[event] += bool(summary.advanced)
    return listed
