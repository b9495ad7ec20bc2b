"""Amounts, cards and times as sites write them in any locale."""

import re
from functools import lru_cache

from engine.base.errors import InputError
from engine.cards.deck import Cards, parse_cards

NUMBER = r"\d+(?:[.,'’]\d+|[ ]\d{3}(?!\d))*"
# With a currency on either side: `$5`, `Rs. 12`, `0,55 $`, `$10 USD`.
MONEY = rf"[^\d\s()\[\]/]{{0,4}} ?{NUMBER}(?: ?[^\d\s()\[\]/,.]{{1,3}}(?![a-z]))?"
STAKES = re.compile(rf"{MONEY} ?/ ?{MONEY}(?: ?/ ?{MONEY})?")

_NUMBER = re.compile(rf"{NUMBER}(?:[kKM]\b)?")
_ABBREVIATED = re.compile(r"(\d{1,9})(?:[.,](\d{1,3}))?([kKM])")
_SCALES = {"k": 10**3, "K": 10**3, "M": 10**6}
_WELL_FORMED = re.compile(
    r"(?P<whole>\d{1,15}|[1-9]\d{0,2}(?P<mark>[.,'’ ])(?:\d{2,3}(?P=mark)){0,3}\d{3})"
    r"(?:[.,](?P<cents>\d\d?))?"
)
_BRACKETS = re.compile(r"\[([^\[\]]*)\]")
_CLOCK = r"(\d\d?):(\d\d?)(?::(\d\d?))?"
_TIME = re.compile(rf"(?:(\d{{4}})[-/.](\d\d?)[-/.](\d\d?)[ T-]+|(\d\d?)[-/.](\d\d?)[-/.](\d{{4}}) ){_CLOCK}")


@lru_cache(maxsize=4096)
def amounts(text: str) -> tuple[float, ...]:
    """Every amount in the text. No site goes below cents, so three digits after a mark are thousands.

    >>> amounts("raises 0,55 $ to 2.000 €")
    (0.55, 2000)
    """
    return tuple(map(_value, _NUMBER.findall(text)))


@lru_cache(maxsize=4096)
def amount(text: str) -> float:
    """The first amount in the text."""
    if not (number := _NUMBER.search(text)):
        raise InputError("an amount is missing")
    return _value(number[0])


def rounding(text: str) -> float:
    """How far the first amount may be from the truth, if it is cut down as in `1.32k`."""
    number = _NUMBER.search(text)
    short = number and _ABBREVIATED.fullmatch(number[0])
    return _SCALES[short[3]] // 10 ** len(short[2] or "") if short else 0


@lru_cache(maxsize=4096)
def _value(number: str) -> float:
    if short := _ABBREVIATED.fullmatch(number):
        return int(short[1] + (short[2] or "")) * rounding(number)
    if not (parts := _WELL_FORMED.fullmatch(number)):
        raise InputError(f"{number!r:.30} is not an amount")
    whole = parts["whole"].replace(parts["mark"] or " ", "")
    return float(f"{whole}.{parts['cents']}") if int(parts["cents"] or 0) else int(whole)


def bracketed(text: str) -> list[str]:
    return _BRACKETS.findall(text)


@lru_cache(maxsize=4096)
def cards(text: str) -> Cards:
    return parse_cards(text)


def bracketed_cards(text: str) -> Cards:
    return cards(" ".join(bracketed(text)))


def timestamp(*parts: str | int | None) -> str:
    """From the year, month, day, hour, minute and second."""
    return "{:04}-{:02}-{:02} {:02}:{:02}:{:02}".format(*(int(part or 0) for part in parts))


def first_time(text: str) -> tuple[str, str]:
    """With the year or the day first; and the text after it."""
    if not (found := _TIME.search(text)):
        return "", ""
    parts = found.groups()
    return timestamp(*(parts[:3] if parts[0] else parts[5:2:-1]), *parts[6:]), text[found.end() :]


def find(pattern: str, text: str) -> str:
    """What the pattern's first group that took part matches, or nothing."""
    found = re.search(pattern, text)
    return next(filter(None, found.groups()), "") if found else ""
