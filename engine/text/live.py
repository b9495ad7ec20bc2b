"""Live sessions as tables and sentences."""

import calendar
import datetime
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from engine.histories.live_log import Session
from engine.text.formats import NO_FIGURE, number, percent
from engine.text.results import Sheet, SheetColumn
from engine.text.tournaments import Headline, cents, count, counted, gain, money
from engine.tracker.entered_session import form_of
from engine.tracker.live import FEW, Earnings
from engine.tracker.session_file import SessionFile

NONE_YET = "No live session yet. Add one, or import a spreadsheet or a bankroll app's export as CSV."

_hours = partial(number, places=1, commas=True)


def _stake(blinds: tuple[float, ...]) -> str:
    return "/".join(map(number, blinds))


# What sessions are sorted and grouped by, and how that is written.
_GROUPS: dict[str, tuple[Callable[[Session], Any], Callable[[Any], str]]] = {
    "stake": (lambda each: each.blinds, _stake),
    "venue": (lambda each: each.venue, str),
    "month": (lambda each: each.start[:7], str),
    "weekday": (
        lambda each: datetime.date.fromisoformat(each.start[:10]).weekday(),
        calendar.day_name.__getitem__,
    ),
}
GROUPINGS = tuple(_GROUPS)


def title(session: Session) -> str:
    return ", ".join(filter(None, [form_of(session)["start"], session.venue[:40], _stake(session.blinds)]))


def _span(earnings: Earnings) -> str:
    low, high = earnings.interval or (0, 0)
    ends = (
        money(round(end, 0 if high - low > 10 else 2), earnings.currency, signed=True) for end in (low, high)
    )
    return " to ".join(ends) if earnings.interval else ""


def verdict(earnings: Earnings) -> str:
    if not earnings.interval:
        return f"Under {FEW} sessions with their hours, an hourly rate is nearly all luck."
    low, high = earnings.interval
    said = "Winning" if low > 0 else "Losing" if high < 0 else "Too few hours to tell winning from losing"
    return f"{said}: the true rate is from {_span(earnings)} an hour (95% confidence)."


def headlines(earnings: Earnings) -> list[Headline]:
    write, untimed = (
        partial(money, currency=earnings.currency, signed=True),
        earnings.count - len(earnings.timed),
    )
    blinds = earnings.big_blinds_hourly
    return [
        ("Sessions", f"{earnings.count:,}", f"{percent(earnings.wins / earnings.count, 0)} won"),
        ("Hours", _hours(earnings.hours), f"and {counted(untimed, 'session')} without" * bool(untimed)),
        ("Profit", write(earnings.net), f"{write(earnings.net / earnings.count)} a session"),
        ("An hour", write(earnings.hourly), _span(earnings)),
        ("Big blinds an hour", NO_FIGURE if blinds is None else number(blinds, 1, signed=True), ""),
    ]


def listed(sessions: Mapping[int, Session], hands: Mapping[int, int]) -> Sheet:
    """In the order given. `hands` are counts, by session."""
    columns = (
        *map(SheetColumn, ("Date", "Venue", "Stake", "Currency")),
        SheetColumn("Buy-ins", count),
        SheetColumn("In for", cents),
        SheetColumn("Cash-out", cents),
        SheetColumn("Profit", gain, True),
        SheetColumn("Hours", partial(number, trim=False)),
        SheetColumn("Hands", lambda times: count(times) if times else ""),
        SheetColumn("Notes"),
    )
    rows = [
        (
            *(each.start[:16].removesuffix(" 00:00"), each.venue, _stake(each.blinds), each.currency),
            *(
                len(each.buy_ins),
                each.spent,
                each.cash_out,
                each.net,
                each.hours,
                hands.get(id_, 0),
                each.notes,
            ),
        )
        for id_, each in sessions.items()
    ]
    return Sheet(columns, rows)


def totals(earnings: Sequence[Earnings], by: str) -> Sheet:
    key, write = _GROUPS[by]
    ends = partial(number, places=0, signed=True, commas=True)
    columns = (
        *map(SheetColumn, (by.capitalize(), "Currency")),
        SheetColumn("Played", count),
        SheetColumn("Hours", count),
        SheetColumn("Profit", gain, True),
        SheetColumn("An hour", gain, True),
        SheetColumn("95% from", ends),
        SheetColumn("to", ends),
    )
    rows = [
        (
            *(write(name) or "Not given", each.currency, each.count, each.hours, each.net, each.hourly),
            *(each.interval or (None, None)),
        )
        for whole in earnings
        for name, each in whole.grouped(key).items()
    ]
    return Sheet(columns, rows)


def imported(file: SessionFile, added: int) -> str:
    said = [f"Live sessions: {added:,} added, {len(file.sessions) - added:,} already there."]
    if file.assumed:
        said.append(f"Where the file names no currency, it is taken to be {file.assumed}.")
    if file.tournaments:
        said.append(f"Left out: {counted(file.tournaments, 'tournament')}, to add on the Tournaments tab.")
    if file.other_profits:
        rows = counted(file.other_profits, "row")
        said.append(f"In {rows} the profit is not the cash-out less the buy-ins, which is what Gecko counts.")
    return " ".join(said)
