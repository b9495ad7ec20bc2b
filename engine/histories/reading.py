"""Reading hands from files or pasted text, whatever their format.

The sites' formats are loaded on first use: building their patterns takes as long as reading 500 PHH hands.
"""

import itertools
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from engine.base.errors import InputError
from engine.base.jobs import Job
from engine.base.tuples import maker
from engine.histories import phh
from engine.histories.blocks import Block, split_at
from engine.histories.played_hand import PlayedHand, Skipped
from engine.histories.sources import LONGEST_HAND, PIECE, Source, open_sources, pasted

Reading = Iterator[PlayedHand | Skipped]

NO_HANDS = "there is no hand here in a format that Gecko reads"
_HEADLESS = "the hand is cut short: its header is missing"
_PART_OF_A_HAND = re.compile(
    r"^[ >]{0,8}(?:Seat[ +]\d+:|\*\*+ ?(?:summary|flop|dealing))", re.I | re.MULTILINE
)


class Unread(NamedTuple):
    """The text of one hand, and where it came from."""

    line: int
    text: str
    header: str | None
    file: str
    ordinal: int


_unread = maker(Unread)


def read_file(path: Path) -> Reading:
    """Every hand of a file or archive in order, or the reason why it was skipped."""
    try:
        for source in open_sources(path):
            yield from map(read_hand, split_source(source))
    except InputError as fault:
        yield Skipped(str(path), 1, str(fault), whole_file=True)


def read_pasted(text: str) -> Reading:
    return map(read_hand, split_source(pasted(text)))


def looks_like_hands(text: str) -> bool:
    """A quick look at the start of a text, to tell a pasted hand from a pasted range."""
    return bool(phh.SIGN.search(text, 0, PIECE)) or _has_site_header(text[:PIECE])


def split_source(source: Source, job: Job | None = None) -> Iterator[Unread | Skipped]:
    line, ordinal = 1, 0
    try:
        start = next(source.pieces, "")
        is_phh = phh.SIGN.search(start) or (
            source.name.lower().endswith((".phh", ".phhs")) and not _has_site_header(start)
        )
        pieces = _until_cancelled(itertools.chain([start], source.pieces), job or Job())
        for line, text, header in _phh_blocks(pieces) if is_phh else _site_blocks(pieces):
            yield _unread((line, text, header, source.name, ordinal))
            ordinal += 1
        if not ordinal:
            raise InputError(NO_HANDS)
    except InputError as fault:
        yield Skipped(source.name, line, str(fault), whole_file=True)


def read_hand(unread: Unread | Skipped) -> PlayedHand | Skipped:
    if isinstance(unread, Skipped):
        return unread
    line, text, header, file, ordinal = unread
    try:
        if header is None:
            raise InputError(_HEADLESS)
        if len(text) > LONGEST_HAND:
            raise InputError(f"the hand is longer than the limit of {LONGEST_HAND:,} characters")
        if header == "phh":
            return phh.read_hand(text, ordinal)
        from engine.histories.sites import formats

        return formats.read_hand(formats.SITES[header], text, ordinal)
    except InputError as fault:
        return Skipped(file, line, str(fault))


def _until_cancelled(pieces: Iterator[str], job: Job) -> Iterator[str]:
    for piece in pieces:
        job.check()
        yield piece


def _has_site_header(text: str) -> bool:
    from engine.histories.sites import formats

    return any(match.lastgroup for match in formats.HEADER.finditer(text))


def _phh_blocks(pieces: Iterator[str]) -> Iterator[tuple[int, str, str | None]]:
    for line, text, header in split_at(phh.HEADER, pieces):
        if header:
            yield line, text.partition("\n")[2], header
        elif phh.SIGN.search(text):  # A .phh file is one hand with no header.
            yield line, text, "phh"


def _site_blocks(pieces: Iterator[str]) -> Iterator[Block]:
    """A block with no header is the remains of a hand."""
    from engine.histories.sites import formats

    for block in split_at(formats.HEADER, pieces):
        text = block.text
        if not block.header:
            if _PART_OF_A_HAND.search(text):
                yield block
            continue
        deals = [deal.start() for deal in formats.DEAL.finditer(text)]
        gap = text.rfind("\n\n", deals[0], deals[1]) if len(deals) > 1 else -1
        if gap < 0:
            yield block
        else:
            yield block._replace(text=text[:gap])
            yield Block(block.line + text.count("\n", 0, gap) + 2, text[gap:], None)
