"""Dates, lengths of time and money, as people type them and spreadsheets save them."""

import datetime
import re
from collections.abc import Iterable

from engine.base.errors import InputError
from engine.payouts.amounts import plain, read_amount

MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_CLOCK = re.compile(
    r"(?:^|[ t,]+|(?<=\d)t)(?:at )?(\d\d?)(?::(\d\d)(?::\d\d(?:[.,]\d+)?)?|(?= ?[ap]\.?m))"
    r" ?(?:([ap])\.?m\.?)? ?(?:z|utc|[+-]\d\d:?\d\d)?$"
)
_NUMBERS = re.compile(r"(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)\.?")
_SPREADSHEET_DAY_0 = datetime.datetime(1899, 12, 30)
_YEARS = range(1971, 2200)


def day_comes_first(dates: Iterable[str]) -> bool | None:
    """In dates such as 01/02/2025 from one source, if any of them shows it."""
    found = [each for date in dates if (each := _NUMBERS.match(date.strip()))]
    first, second = (any(int(each[at]) > 12 for each in found) for at in (1, 3))
    return None if first == second else first


def reads_two_ways(date: str) -> bool:
    found = _NUMBERS.match(date.strip())
    return bool(found and found[2] != "." and 12 >= int(found[1]) != int(found[3]) <= 12)


def read_clock(text: str) -> datetime.time:
    if not (found := _CLOCK.fullmatch(plain(text).strip())):
        raise InputError(f"{text.strip()!r:.40} is not a time of day such as 19:30")
    hour, minute = int(found[1]), int(found[2] or 0)
    if hour > (12 if found[3] else 24) or minute > 59:
        raise InputError(f"there is no time {text.strip()!r:.40}")
    return datetime.time(hour % 12 + 12 * (found[3] == "p") if found[3] else hour % 24, minute)


def read_moment(text: str, day_first: bool | None = None) -> datetime.datetime:
    """A date, and perhaps a time of day.

    >>> [str(read_moment(each)) for each in ("2025-01-31 19:30", "Fri, Jan 31, 2025 7:30 PM", "31.1.25")]
    ['2025-01-31 19:30:00', '2025-01-31 19:30:00', '2025-01-31 00:00:00']
    """
    date, shown = " ".join(plain(text).split()), f"{text.strip()!r:.40}"
    if re.fullmatch(r"[3-6]\d{4}(?:[.,]\d+)?", date):
        return _SPREADSHEET_DAY_0 + datetime.timedelta(minutes=round(1440 * float(date.replace(",", "."))))
    clock = datetime.time()
    if (found := _CLOCK.search(date)) and found.start():
        date, clock = date[: found.start()], read_clock(found[0].lstrip(" t,"))
    if date in ("today", "yesterday"):
        return datetime.datetime.combine(datetime.date.today() - datetime.timedelta(date != "today"), clock)
    date = re.sub(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? ", "", date)
    figures = [int(each) for each in re.findall(r"\d{1,9}", date)]
    month = next((at for at, name in enumerate(MONTHS, 1) if name in date), 0)
    if month and len(figures) == 2:
        day, year = figures[::-1] if figures[0] > 31 else figures
    elif found := re.fullmatch(r"(\d{4})([-/.]?)(\d\d?)\2(\d\d?)", date):
        year, month, day = int(found[1]), int(found[3]), int(found[4])
    elif found := _NUMBERS.fullmatch(date):
        day, month, year = figures
        is_first = day > 12 or (month <= 12 and (day == month or found[2] == "." or day_first))
        if not is_first and month <= 12 and day_first is None:
            raise InputError(f"{shown} could have the day or the month first: write it as 2025-01-31")
        day, month = (day, month) if is_first else (month, day)
    else:
        raise InputError(f"{shown} is not a date such as 2025-01-31")
    try:
        moment = datetime.datetime.combine(datetime.date(year + 2000 * (year < 100), month, day), clock)
    except ValueError:
        raise InputError(f"there is no day {shown}") from None
    if moment.year not in _YEARS:
        raise InputError(f"the year of {shown} cannot be right")
    return moment


def read_hours(text: str) -> float:
    """
    >>> [read_hours(each) for each in ("5.5", "5,5", "5:30", "5h30", "5 hours 30 min", "330 min")]
    [5.5, 5.5, 5.5, 5.5, 5.5, 5.5]
    """
    typed = re.sub(r"(?<=\d),(?=\d)", ".", plain(text).strip())
    if found := re.fullmatch(r"(\d{1,4}):([0-5]\d)(?::[0-5]\d)?", typed) or re.fullmatch(
        r"(?:(\d{0,4}\.?\d+) ?(?:h(?:ours?|rs?)?|$))? ?(?:(\d{1,5}) ?(?:m(?:in(?:ute)?s?)?)?)?", typed
    ):
        return round(float(found[1] or 0) + float(found[2] or 0) / 60, 4)
    raise InputError(f"{text.strip()!r:.40} is not a length of time such as 5.5 or 5:30")


def read_money(text: str, thousands: str = "", *, signed: bool = False) -> float:
    """An empty field is nothing. A loss may be written `-50`, `$-50`, `50-` or `(50)`."""
    typed = re.sub(r"\b[a-z]{3}\b", "", plain(text)).strip() or plain(text).strip()
    is_loss = signed and bool(re.fullmatch(r"[^\d-]*-[^-]+|[^-]+-|\D*\(.*\)\D*", typed))
    if signed:
        typed = re.sub(r"[-+()]" if is_loss else r"\+", "", typed)
    if not typed.strip(" -$€£"):
        return 0.0
    value, unit = read_amount(typed, thousands)
    if unit:
        raise InputError(f"takes money, not {text.strip()!r:.40}")
    return round(-value if is_loss else value, 2) + 0.0


def read_count(text: str) -> int:
    count = read_money(re.sub(r"(?i)(?<=\d)(?:st|nd|rd|th)\b", "", text), ".")
    if count != int(count) or count > 10**7:
        raise InputError(f"should be a whole number, not {text.strip()!r:.40}")
    return int(count)
