"""Time zones as hand histories name them, and hands on one clock."""

import re
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from functools import lru_cache
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

# Sites keep these names all year, so each stands for a place and its daylight saving.
_PLACES = {
    "America/New_York": "ET|EST|ВВ|Eastern Standard Time",
    "America/Chicago": "CT|CST|Central Standard Time",
    "America/Denver": "MT|MST|Mountain Standard Time",
    "America/Los_Angeles": "PT|PST|Pacific Standard Time",
    "America/Anchorage": "AKT|AKST",
    "America/Halifax": "AT|AST|Atlantic Standard Time",
    "America/St_Johns": "NT|NST",
    "America/Sao_Paulo": "BRT",
    "Europe/Lisbon": "WET|WEZ|GMT Standard Time",
    "Europe/Berlin": "CET|MEZ|W. Europe Standard Time|Central Europe Standard Time|Romance Standard Time",
    "Europe/Helsinki": "EET|OEZ|FLE Standard Time|GTB Standard Time",
    "Europe/Moscow": "MSK|МСК|Russian Standard Time",
    "Australia/Sydney": "AET|AUS Eastern Standard Time",
    "Australia/Adelaide": "ACT",
    "Pacific/Auckland": "NZT",
}
# Hours east of UTC.
_FIXED = {
    -10: "HT|HST",
    -8: "AKDT",
    -7: "PDT|Pacific Daylight Time",
    -6: "MDT|Mountain Daylight Time",
    -5: "CDT|Central Daylight Time",
    -4: "EDT|Eastern Daylight Time",
    -3: "ADT|ART|Atlantic Daylight Time",
    -2: "BRST",
    0: "UTC|GMT|Z|Coordinated Universal Time",
    1: "BST|WEST|WESZ|GMT Daylight Time",
    2: "CEST|MESZ|W. Europe Daylight Time|Central Europe Daylight Time|Romance Daylight Time",
    3: "EEST|OESZ|FLE Daylight Time|GTB Daylight Time",
    4: "MSD",
    5.5: "IST",
    8: "CCT|HKT|SGT|AWT|AWST",
    9: "JST|KST",
    9.5: "ACST",
    10: "AEST",
    10.5: "ACDT",
    11: "AEDT|AUS Eastern Daylight Time",
    12: "NZST",
    13: "NZDT",
}
_ZONES: list[tuple[str | float, str]] = [*_PLACES.items(), *_FIXED.items()]
_NAMED = {name: zone for zone, names in _ZONES for name in names.split("|")}
_LONGEST_FIRST = sorted(_NAMED, key=len, reverse=True)
_ZONE = re.compile(
    r"(?:\.\d+)?[ (]*(?:(?:UTC|GMT)? ?(?P<hours>[+-](?:0?\d|1[0-4]))(?::?(?P<minutes>[0-5]\d))?(?![\d.])"
    rf"|(?P<place>[A-Z][A-Za-z]+(?:/[\w+-]+)+)|(?P<name>{'|'.join(map(re.escape, _LONGEST_FIRST))})\b)"
)
_TWO_WAYS = ("ET", "ВВ", "CT", "MT", "PT")  # The others are also the names of winter time.


def utc_offset(time: str, zone: str) -> int | None:
    """Minutes east of UTC at that time, in the zone whose name or offset starts the text."""
    clock, fold = _clock(zone[:40])
    try:
        offset = datetime.fromisoformat(time).replace(tzinfo=clock, fold=fold).utcoffset()
    except ValueError:
        return None
    return None if offset is None else round(offset.total_seconds() / 60)


def offset_by_another_clock(time: str, other_time: str, other_zone: str) -> int | None:
    """Where the same moment is given twice, the second time names the zone of the first."""
    offset = utc_offset(other_time, other_zone)
    if offset is None or (moment := seconds(time, 0)) == 0:
        return None
    minutes = round((moment - seconds(other_time, offset)) / 60)
    return minutes if abs(minutes) <= 14 * 60 else None


def seconds(time: str, offset: int | None = None) -> int:
    """Since 1970 in UTC, or 0 for no time. Without an offset it is read on this computer's clock."""
    try:
        moment = datetime.fromisoformat(time)
        if offset is None:
            return int(moment.timestamp())
        return int(moment.replace(tzinfo=UTC).timestamp()) - 60 * offset
    except (ValueError, OverflowError, OSError):
        return 0


def local_time(moment: int) -> str:
    """On this computer's clock, as `2024-01-31 23:59:00`."""
    try:
        return datetime.fromtimestamp(moment).isoformat(" ") if moment else ""
    except (ValueError, OverflowError, OSError):
        return ""


@lru_cache(maxsize=256)
def _clock(text: str) -> tuple[tzinfo | None, int]:
    """And which of the two is meant in the hour that comes twice when the clocks go back."""
    if not (found := _ZONE.match(text)):
        return None, 0
    if hours := found["hours"]:
        return timezone(timedelta(hours=int(hours), minutes=int(hours[0] + (found["minutes"] or "0")))), 0
    zone = found["place"] or _NAMED[found["name"]]
    if not isinstance(zone, str):
        return timezone(timedelta(hours=zone)), 0
    try:
        return ZoneInfo(zone), int(found["name"] not in (None, *_TWO_WAYS))
    except (ZoneInfoNotFoundError, ValueError, OSError):
        return None, 0
