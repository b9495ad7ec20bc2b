"""A tournament's buy-in and prizes as sites write them."""

import re

from engine.base.errors import InputError
from engine.histories.currencies import PLAY_MONEY, currency_in
from engine.histories.sites.spelling import NUMBER, amounts
from engine.histories.summary import Summary

_SIGN = r"(?:[A-Z]{0,2}\$|[€£¥₹₽₮\ufffd]|Rs\. ?)"
CASH = rf"{_SIGN}? ?{NUMBER}(?: ?{_SIGN}(?!\d))?(?: [A-Z]{{3}}\b)?"
PRICE = rf"{CASH}(?: ?[+/-] ?{CASH}){{0,2}}"
_FREE = re.compile(r"(?i)\s*(?:free|gratuit|gratis|ticket|бесплатно)")
_POINTS = re.compile(r"\b(?:FPP|SC|StarsCoin|[Mm]iles|[Pp]oints)\b")  # They cost no money.
TICKET = re.compile(r"(?i)ticket|\bentry\b|\bseat\b|qualified|package|biļete")


def read_price(text: str, order: tuple[str, ...] = ("buy_in", "bounty", "fee")) -> Summary:
    """`order` is that of a price with three parts. With no currency it is for play money."""
    if _FREE.match(text) or _POINTS.search(text):
        return Summary(buy_in=0, bounty=0, fee=0)
    if not 1 <= len(parts := amounts(text)) <= 3:
        raise InputError(f"{text!r:.40} is not a buy-in")
    named = dict(zip(order if len(parts) == 3 else ("buy_in", "fee"), parts, strict=False))
    currency = currency_in(text) or (PLAY_MONEY if any(parts) else None)
    return Summary(currency=currency, bounty=0, fee=0).but(**named)


def cash_in(text: str) -> float:
    """The first amount, or nothing if there is none or it is in points or chips."""
    found = amounts(text)
    return found[0] if found and not _POINTS.search(text) and "chips" not in text else 0


def ticket_value(text: str) -> float:
    """0 if the ticket's name holds no sum of money. A guarantee is not its value."""
    found = re.search(
        rf"(?:{_SIGN}{NUMBER}|{NUMBER} ?{_SIGN})(?![\d.,]*[KkM]\b| ?(?i:gtd|guar)|[\d.,]*\d)", text
    )
    return amounts(found[0])[0] if found else 0
