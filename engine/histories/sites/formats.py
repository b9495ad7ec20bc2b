"""Telling which site or format a text is from, cutting it into hands, and reading one."""

import re
from collections.abc import Callable, Iterator
from functools import partial

from engine.base.errors import InputError
from engine.histories.blocks import Block, split_at
from engine.histories.played_hand import PlayedHand
from engine.histories.sites import (
    betonline,
    coinpoker,
    ggpoker,
    ignition,
    ipoker,
    ipoker_text,
    languages,
    open_hand_history,
    partypoker,
    poker888,
    pokernow,
    pokerstars,
    summaries,
    unibet,
    winamax,
    wpn,
)
from engine.histories.sites.assembly import assemble
from engine.histories.sites.grammar import Room, scan
from engine.histories.sites.transcript import Transcript
from engine.histories.sources import whole_text

# Where two headers start at the same place, the earlier one here wins.
_SITES = (
    pokerstars.SITE,
    languages.SITE,
    ggpoker.CLUB,
    ggpoker.SITE,
    coinpoker.SITE,
    partypoker.SITE,
    poker888.SITE,
    winamax.SITE,
    ignition.SITE,
    unibet.SITE,
    ipoker_text.SITE,
    betonline.SITE,
    wpn.SITE,
    wpn.OLD_SITE,
    pokerstars.COPIES,
)
# Formats that are not lines of prose. Each has a `SIGN`, a `ROOM`, `split` and `transcribe`.
_RECORDS = (open_hand_history, ipoker, pokernow)
_READERS: dict[str, tuple[Room, Callable[[str, Transcript], None]]] = {
    **{f"site{at}": (site, partial(scan, site)) for at, site in enumerate(_SITES)},
    **{record.ROOM.name: (record.ROOM, record.transcribe) for record in _RECORDS},
}

_STARTS = {**{f"site{at}": site.header for at, site in enumerate(_SITES)}, **summaries.HEADERS}
_HEADERS = "|".join(f"(?P<{name}>{start})" for name, start in _STARTS.items()).replace(" ", r"[^\S\n]+")
# The look-ahead only saves time. Chat is matched so that a header quoted in it is passed over.
_HEADER = re.compile(rf'(?=[A-Z*Р]|said,)(?:{_HEADERS}|said,[^\S\n]".{{0,500}}"[^\S\n]*$)', re.MULTILINE)
_DEAL = re.compile(r"\* ?(?:HOLE CARDS|PRE-FLOP|Dealing down cards) ?\*")
_PART_OF_A_HAND = re.compile(
    r"^[ >]{0,8}(?:Seat[ +]\d+(?::| - )|\*\*+ ?(?:summary|flop|dealing))", re.IGNORECASE | re.MULTILINE
)
# A line with a hand's number, and the game or the date. One that starts in the middle of a word was cut.
_STRANGE_HEADER = re.compile(
    r"^[^\w\n]{0,8}(?![a-z]+ #)(?=.*\d{4}).*"
    r"(?i:hold.?em|omaha|limit|hand|game|\b[NPF]L|\d{4}[-/]\d\d[-/]\d\d)",
    re.MULTILINE,
)


def holds_hands(start: str) -> bool:
    """Whether a text that starts so has a site's hands, or something very like them."""
    known = any(record.SIGN.search(start) for record in _RECORDS) or has_header(start)
    return known or bool(summaries.OPEN_SIGN.search(start) or _PART_OF_A_HAND.search(start))


def has_header(text: str) -> bool:
    return any(match.lastgroup for match in _HEADER.finditer(text))


def split(start: str, pieces: Iterator[str]) -> Iterator[Block]:
    """`pieces` are the whole text, `start` included. A block with no header is like a hand, but no more."""
    if summaries.OPEN_SIGN.search(start):
        return iter([Block(1, whole_text(pieces), summaries.OPEN_SUMMARY)])
    for record in _RECORDS:
        if record.SIGN.search(start) and not has_header(start):
            return (Block(line, text, record.ROOM.name) for line, text in record.split(pieces))
    return _split_prose(pieces)


def read_hand(header: str | None, text: str, ordinal: int = 0, file: str = "") -> PlayedHand:
    """Where the text could mean two things, the less usual reading is tried if the first does not add up."""
    if header is None:
        seats = _PART_OF_A_HAND.search(text)
        if _STRANGE_HEADER.search(text[: seats.start() if seats else 0][-1000:]):
            raise InputError("the hand is from a site whose format Gecko does not read")
        raise InputError("the hand is cut short: its header is missing")
    room, transcribe = _READERS[header]
    hand = Transcript(file=file)
    try:
        transcribe(text, hand)
        return assemble(room, hand, ordinal)
    except InputError as fault:
        if not hand.in_doubt:
            raise
        try:
            transcribe(text, hand := Transcript(file=file, second_reading=True))
            return assemble(room, hand, ordinal)
        except InputError:
            raise fault from None


def _split_prose(pieces: Iterator[str]) -> Iterator[Block]:
    for block in split_at(_HEADER, pieces):
        text = block.text
        if not block.header:
            if _PART_OF_A_HAND.search(text):
                yield block
            continue
        deals = [deal.start() for deal in _DEAL.finditer(text)]
        gap = text.rfind("\n\n", deals[0], deals[1]) if len(deals) > 1 else -1
        if gap < 0:
            yield block
        else:
            yield block._replace(text=text[:gap])
            yield Block(block.line + text.count("\n", 0, gap) + 2, text[gap:], None)
