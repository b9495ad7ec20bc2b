"""A live session as text: the fields of a form, or of a row in a spreadsheet."""

import datetime
import re
from collections.abc import Mapping

from engine.base.errors import InputError
from engine.base.places import faults_in
from engine.histories.currencies import currency_in, currency_named
from engine.histories.live_log import Session
from engine.payouts.amounts import tidy, write_amount
from engine.tracker.typed import MONTHS, read_hours, read_moment, read_money

TITLES = {
    "start": "Date",
    "venue": "Venue",
    "blinds": "Stake",
    "currency": "Currency",
    "buy_ins": "Buy-ins",
    "cash_out": "Cash-out",
    "hours": "Hours",
    "notes": "Notes",
}
_MOST_HOURS, _MOST_BUY_INS = 120, 100
_BLINDS = re.compile(r"\d[\d.,]*k?(?: ?[-/] ?\d[\d.,]*k?){1,3}")


def form_of(session: Session) -> dict[str, str]:
    return {
        "start": session.start[:16].removesuffix(" 00:00"),
        "venue": session.venue,
        "blinds": "/".join(map(write_amount, session.blinds)),
        "currency": session.currency,
        "buy_ins": " + ".join(map(write_amount, session.buy_ins)) or "0",
        "cash_out": write_amount(session.cash_out),
        "hours": write_amount(round(session.hours, 4)) if session.hours else "",
        "notes": session.notes,
    }


def session_from(form: Mapping[str, str], day_first: bool | None = None, thousands: str = "") -> Session:
    """A fault's place is its field's title."""
    texts = {field: form.get(field, "").encode(errors="replace").decode().strip() for field in TITLES}
    for field in ("start", "buy_ins", "cash_out"):
        if not texts[field]:
            hint = ": type 0 if you left with nothing" * (field == "cash_out")
            raise InputError(f"is missing{hint}", TITLES[field])
    signed = currency_in(" ".join(texts[field] for field in ("buy_ins", "cash_out", "blinds")))
    currency = currency_named(texts["currency"]) or signed
    if not currency:
        raise InputError("is missing", TITLES["currency"])
    if signed not in ("", "$", currency):  # Many countries write their dollar or peso so.
        raise InputError(f"is {currency:.20}, but the amounts are in {signed}", TITLES["currency"])
    with faults_in(TITLES["start"]):
        start = read_moment(texts["start"], day_first).isoformat(" ")
    with faults_in(TITLES["blinds"]):
        blinds = _read_blinds(texts["blinds"], thousands)
    with faults_in(TITLES["buy_ins"]):
        buy_ins = _read_buy_ins(texts["buy_ins"], thousands)
    with faults_in(TITLES["cash_out"]):
        cash_out = read_money(texts["cash_out"], thousands)
    with faults_in(TITLES["hours"]):
        if (hours := read_hours(texts["hours"])) > _MOST_HOURS:
            raise InputError(f"a session can be at most {_MOST_HOURS} hours long, not {hours:g}")
    venue = " ".join(texts["venue"].split())
    return Session(start, currency, buy_ins, cash_out, hours or None, venue, blinds, texts["notes"])


def _read_buy_ins(text: str, thousands: str) -> tuple[float, ...]:
    """
    >>> _read_buy_ins("300 + 2 x $200, 1,000", "")
    (300.0, 200.0, 200.0, 1000.0)
    """
    amounts: list[float] = []
    for part in re.split(r"[+;]|, ", text, maxsplit=_MOST_BUY_INS):
        times = re.match(r" *(\d\d?) ?[x×*]", part)
        amounts += [read_money(part[times.end() if times else 0 :], thousands)] * int(
            times[1] if times else 1
        )
    return tuple(filter(None, amounts))


def _read_blinds(text: str, thousands: str) -> tuple[float, ...]:
    """A spreadsheet turns 2/5 into a date. The small blind is the smaller part, whichever that became.

    >>> [_read_blinds(each, "") for each in ("$2/$5 NLH", "5-Feb", "2025-05-02", "2/5/2025", "NL500")]
    [(2.0, 5.0), (2.0, 5.0), (2.0, 5.0), (2.0, 5.0), (2.5, 5.0)]
    """
    if not (typed := tidy(text)[:100]):
        return ()
    month = next((at for at, name in enumerate(MONTHS, 1) if re.search(rf"\b{name}", typed)), 0)
    if month and (day := re.search(r"\b\d\d?\b", typed)):
        return tuple(sorted((float(month), float(day[0]))))
    if re.match(r"20\d\d-\d\d-\d\d|\d\d?([-/.])\d\d?\1 ?20[1-9]\d", typed):
        date: datetime.date = read_moment(typed, day_first=True)
        return tuple(sorted((float(date.month), float(date.day))))
    if found := _BLINDS.search(typed):
        blinds = tuple(read_money(part, thousands) for part in re.split("[-/]", found[0]))
        if 0 < blinds[0] <= blinds[1]:
            return blinds
    elif found := re.fullmatch(r"nl ?([1-9]\d{0,6})|([1-9]\d{0,6}) ?nl", typed):
        return (buy_in := float(found[1] or found[2])) / 200, buy_in / 100
    raise InputError(f"{text!r:.40} is not a small and a big blind, such as 1/3")
