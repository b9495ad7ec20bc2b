"""Cutting a stream of text into hands."""

import itertools
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from engine.histories.sources import LONGEST_HAND, LONGEST_SUMMARY


class Block(NamedTuple):
    line: int
    text: str  # From its header to the next; cut off soon after `LONGEST_HAND`.
    header: str | None  # The name of the pattern's group that matched; None for what precedes the first.


def is_summary(header: str | None) -> bool:
    """Of a tournament. Any other block is a hand."""
    return bool(header and header.startswith("summary"))


def split_at(header: re.Pattern[str], pieces: Iterable[str]) -> Iterator[Block]:
    """`header` has a named alternative for each kind of block, and never reaches past the end of a line.

    It may look for the line break before its line: there is one even before the first.
    """
    line, kind = 1, None
    held, dropped = "", 0  # The block so far, and the lines of it that were not kept.
    unread = ""
    for piece in itertools.chain(pieces, ["\n"]):
        unread += piece
        whole_lines = unread.rfind("\n") + 1 or (_safe_cut(unread) if len(unread) > LONGEST_HAND else 0)
        text, unread = "\n" + unread[:whole_lines], unread[whole_lines:]
        start = 1
        for match in header.finditer(text):
            if not (found := match.lastgroup):
                continue
            end = match.start(found)
            block = held + text[start:end]
            yield Block(line, block, kind)
            line += block.count("\n") + dropped
            held, dropped, start, kind = "", 0, end, found
        if len(held) > (LONGEST_SUMMARY if is_summary(kind) else LONGEST_HAND):
            dropped += text.count("\n", start)
        else:
            held += text[start:]
    yield Block(line, held, kind)


def _safe_cut(line: str) -> int:
    """JSON and XML may be one endless line. Their headers hold neither of these marks."""
    return max(line.rfind("{"), line.rfind(">")) + 1 or len(line)
