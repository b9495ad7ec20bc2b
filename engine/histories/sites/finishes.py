"""What a hand's text says of its tournament: the buy-in above the seats, and who went out with what below."""

import contextlib
import re
from functools import lru_cache
from typing import Any

from engine.base.errors import InputError
from engine.histories.currencies import PLAY_MONEY
from engine.histories.sites.prices import CASH, PRICE, TICKET, cash_in, read_price, ticket_value
from engine.histories.sites.spelling import find
from engine.histories.sites.transcript import Transcript
from engine.histories.summary import Summary

_FREE = r"Free(?:roll)?\b|Gratuit|Бесплатно"
_PRICES = (
    rf"(?i:buy-?in):? ({PRICE}|{_FREE})",
    rf"#\d+, ({CASH}(?:\+{CASH}){{1,2}}|Freeroll) +(?i:hold.?em|no limit)",
    rf"(?m)^Tournament #\d+ ({PRICE}|{_FREE}) (?:- Table|\d+ Max)",
    rf"#\d+, ({CASH} \+ {CASH}) - ",
    rf"({CASH}) Buy-in",
)
_IN_FILE_NAME = rf" - (?:TT)?({CASH}(?:-{CASH}){{1,2}}) - HOLDEM[^/\\]*$"  # Ignition's.
_NAMES = (
    r'- Tournament "(.*)" buyIn',
    r"Hand #\d+ - (.+) Tournament #",
    r"\(Tournament: (.+) Buy-In",
    r"^Poker Hand #\w+: Tournament #\d+, (.+) Hold.?em No Limit",
)
_NEWS = re.compile(r"finished|wins (?:the|an? )|eliminat|re-buys|add-on|Ranking|Prize|PRIZE")
_OUT = r"(?:finished (?:the tournament )?in|: Ranking) (\d{1,7})"
_FIRST_SEAT = re.compile(r"(?i)seat \d+ ?:")


def stated_in(hand: Transcript, hero: str | None) -> Summary | None:
    """Text that cannot be read here is passed over, since the hand is sound without it."""
    stated = hand.stated
    with contextlib.suppress(InputError):
        seats = next((at for at, line in enumerate(hand.lines) if _FIRST_SEAT.match(line)), 0)
        heading = "\n".join(hand.lines[:seats])
        price = next(filter(None, (find(pattern, heading) for pattern in _PRICES)), "")
        name = next(filter(None, (find(pattern, heading) for pattern in _NAMES)), None)
        terms = _terms(price or find(_IN_FILE_NAME, hand.file), name, hand.play_money)
        stated = terms.over(stated)
        if news := [line for line in hand.lines[seats:] if _NEWS.search(line) and " said, " not in line]:
            stated = _outcome(news, hero).over(stated)
    return None if stated == Summary() else stated


@lru_cache(maxsize=256)
def _terms(price: str, name: str | None, play_money: bool) -> Summary:
    terms = read_price(price) if price else Summary()
    unnamed = terms.currency == PLAY_MONEY and not play_money  # Winamax once left out the euro sign.
    return terms.but(name=name, currency=None if unnamed else terms.currency)


def _outcome(lines: list[str], hero: str | None) -> Summary:
    places = [int(place) for line in lines if (place := find(_OUT, line))]
    found: dict[str, Any] = {"left": max(places, default=None)}

    def add(field: str, text: str) -> None:
        found[field] = round(found.get(field, 0) + cash_in(text), 2)

    own = re.compile(rf"(?:Player )?(?:{re.escape(hero or chr(0))}|.* \[ME\](?= ?:)) ?(?=[ :])(.*)")
    for told in (each[1] for each in map(own.match, lines) if each):
        if place := find(rf"^ ?{_OUT}", told) or ("1" if told.startswith(" wins the tournament") else ""):
            found["place"] = int(place)
            add("prize", "" if TICKET.search(told) else find(rf"receive[sd] ({CASH})", told))
        if won := find(rf"^ wins (?:the )?({CASH}) (?:bounty )?for .*eliminat|BOUNTY PRIZE \[(.*)\]", told):
            add("bounties", won)
        elif won := find(r"Prize Cash \[(.*)\]", told):
            add("prize", won)
        elif paid := find(rf"^ (?:re-buys|takes the add-on).* chips for ({CASH})", told):
            add("rebuys", paid)
        elif TICKET.search(told) and re.match(r" wins| finished| ?: Prize", told):
            found["ticket"] = ticket_value(told)
    return Summary(**found)
