"""Reading hands from files or pasted text, whatever their format.

The sites' formats are loaded on first use: building their patterns takes as long as reading 500 PHH hands.
"""

import itertools
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from engine.base.errors import InputError
from engine.base.jobs import Job
from engine.histories import phh
from engine.histories.blocks import is_summary, split_at
from engine.histories.played_hand import PlayedHand, Skipped
from engine.histories.sources import (
    LONGEST_HAND,
    LONGEST_SUMMARY,
    PIECE,
    Source,
    open_sources,
    pasted,
    whole_text,
)
from engine.histories.summary import SummaryFile

Reading = Iterator[PlayedHand | Skipped]
Blocks = Iterator[tuple[int, str, str | None]]

_MOST_KEPT = 2**13  # Characters of a hand that is skipped.
_PIECES_SEARCHED = 128
_LONGEST_NOTES = 2**23  # In characters: some 30,000 hands.
NO_HANDS = "there is no hand here in a format that Gecko reads"


class Unread(NamedTuple):
    """The text of one hand, and where it came from."""

    line: int
    text: str
    header: str | None
    file: str
    ordinal: int
    begun: int = 0  # The id of what stood at this place when the file was last read.


def read_file(path: Path) -> Reading:
    """Every hand of a file or archive in order, or the reason why it was skipped."""
    return map(read_hand, split_file(path))


def split_file(path: Path) -> Iterator[Unread | Skipped]:
    try:
        for source in open_sources(path):
            yield from split_source(source)
    except InputError as fault:
        yield Skipped(str(path), 1, str(fault), whole_file=True)


def read_pasted(text: str) -> Reading:
    return map(read_hand, split_source(pasted(text)))


def looks_like_hands(text: str) -> bool:
    """A quick look at the start of a text, to tell a pasted hand from a pasted range."""
    from engine.histories.notes import reading as notes
    from engine.histories.sites import formats

    start = next(pasted(text[:PIECE]).pieces, "")
    return bool(phh.SIGN.search(start)) or formats.holds_hands(start) or notes.looks_like_note(start)


def split_source(source: Source, job: Job | None = None) -> Iterator[Unread | Skipped]:
    line, ordinal = 1, 0
    try:
        start = next(source.pieces, "")
        pieces = _until_cancelled(itertools.chain([start], source.pieces), job or Job())
        for line, text, header in _blocks(source.name, start, pieces):
            yield Unread(line, text, header, source.name, ordinal)
            ordinal += 1
        if not ordinal:
            raise InputError(NO_HANDS)
    except InputError as fault:
        yield Skipped(source.name, line, str(fault), whole_file=True)


def read_hand(unread: Unread | Skipped) -> PlayedHand | Skipped:
    if isinstance(unread, Skipped):
        return unread
    line, text, header, file, ordinal, _ = unread
    try:
        if is_summary(header):
            raise InputError("this is a tournament summary, not a hand")
        if len(text) > LONGEST_HAND:
            raise InputError(f"the hand is longer than the limit of {LONGEST_HAND:,} characters")
        if header == "phh":
            return phh.read_hand(text, ordinal)
        if header == "note":
            from engine.histories.notes.reading import read_note

            return read_note(text, ordinal, line)
        from engine.histories.sites import formats

        return formats.read_hand(header, text, ordinal, file)
    except InputError as fault:
        return Skipped(file, line, str(fault), text=text[:_MOST_KEPT].strip())


def read_either(unread: Unread | Skipped) -> PlayedHand | SummaryFile | Skipped:
    """A hand, or a tournament's summary."""
    if isinstance(unread, Skipped) or not is_summary(unread.header):
        return read_hand(unread)
    from engine.histories.sites.summaries import read_summary

    try:
        if len(unread.text) > LONGEST_SUMMARY:
            raise InputError(f"the summary is longer than the limit of {LONGEST_SUMMARY:,} characters")
        return read_summary(unread.header or "", unread.text, unread.file)
    except InputError as fault:
        return Skipped(unread.file, unread.line, str(fault), text=unread.text[:_MOST_KEPT].strip())


def _until_cancelled(pieces: Iterator[str], job: Job) -> Iterator[str]:
    for piece in pieces:
        job.check()
        yield piece


def _blocks(name: str, start: str, pieces: Iterator[str]) -> Blocks:
    if phh.SIGN.search(start):
        return _phh_blocks(pieces)
    from engine.histories.sites import formats

    if not formats.holds_hands(start):
        if name.lower().endswith((".phh", ".phhs")):
            return _phh_blocks(pieces)
        from engine.histories.notes.reading import looks_like_note, split_notes

        if looks_like_note(start):
            return ((line, text, "note") for line, text in split_notes(whole_text(pieces, _LONGEST_NOTES)))
        return _unless_junk(start, pieces)
    return formats.split(start, pieces)


def _unless_junk(start: str, pieces: Iterator[str]) -> Blocks:
    """Of a text that starts with no sign of a hand. It is not read to its end in the hope of one."""
    from engine.histories.sites import formats

    head = []
    for piece in itertools.islice(pieces, _PIECES_SEARCHED):
        head.append(piece)
        if formats.holds_hands("".join(head[-2:])):
            return formats.split(start, itertools.chain(head, pieces))
    is_whole = len(head) < _PIECES_SEARCHED
    raise InputError(
        NO_HANDS if is_whole else f"{NO_HANDS}, in the first {_PIECES_SEARCHED * PIECE >> 20} MB"
    )


def _phh_blocks(pieces: Iterator[str]) -> Blocks:
    for line, text, header in split_at(phh.HEADER, pieces):
        if header:
            yield line, text.partition("\n")[2], header
        elif phh.SIGN.search(text):  # A .phh file is one hand with no header.
            yield line, text, "phh"
