"""Reading hands from files or pasted text, whatever their format."""

import itertools
from collections.abc import Iterator
from pathlib import Path

from engine.base.errors import InputError
from engine.histories import phh
from engine.histories.blocks import Block, split_at
from engine.histories.played_hand import PlayedHand, Skipped
from engine.histories.sources import LONGEST_HAND, Source, open_sources, pasted

Reading = Iterator[PlayedHand | Skipped]


def read_file(path: Path) -> Reading:
    """Every hand of a file or archive in order, or the reason why it was skipped."""
    try:
        for source in open_sources(path):
            yield from read_source(source)
    except InputError as fault:
        yield Skipped(str(path), 1, str(fault))


def read_pasted(text: str) -> Reading:
    return read_source(pasted(text))


def read_source(source: Source) -> Reading:
    line, ordinal = 1, 0
    try:
        start = next(source.pieces, "")
        for block in split_at(phh.HEADER, itertools.chain([start], source.pieces)):
            line = block.line
            if block.header or phh.SIGN.search(block.text):
                yield _read_block(block, source.name, ordinal)
                ordinal += 1
        if not ordinal:
            raise InputError("there is no hand here in a format that Gecko reads")
    except InputError as fault:
        yield Skipped(source.name, line, str(fault))


def _read_block(block: Block, file: str, ordinal: int) -> PlayedHand | Skipped:
    try:
        if len(block.text) > LONGEST_HAND:
            raise InputError(f"the hand is longer than the limit of {LONGEST_HAND:,} characters")
        return phh.read_hand(block.text.partition("\n")[2] if block.header else block.text, ordinal)
    except InputError as fault:
        return Skipped(file, block.line, str(fault))
