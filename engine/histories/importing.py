"""Reading files into the library, a batch at a time."""

import contextlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from engine.base.errors import InputError
from engine.base.jobs import Job
from engine.histories.library import Library
from engine.histories.played_hand import PlayedHand, Skipped
from engine.histories.reading import Reading, read_source
from engine.histories.sources import open_sources, pasted

BATCH = 500  # Hands to a transaction: the most that a killed import loses.
_HANDS_BETWEEN_REPORTS = 50


class Imported(NamedTuple):
    hand: PlayedHand
    id: int  # In the library.
    new: bool


Outcomes = Iterator[Imported | Skipped]


def import_files(files: Sequence[Path], library: Library, job: Job | None = None) -> Outcomes:
    """What became of each hand. A hand is in the library for good by the time it is yielded."""
    return _file_away(_read_all(files, job or Job()), library)


def import_pasted(text: str, library: Library, job: Job | None = None) -> Outcomes:
    return _file_away(read_source(pasted(text), job), library)


def _read_all(files: Sequence[Path], job: Job) -> Reading:
    sizes = [file_size(file) for file in files]
    total, before = sum(sizes), 0
    for file, size in zip(files, sizes, strict=True):
        try:
            for source in open_sources(file):
                for count, hand in enumerate(read_source(source, job)):
                    if count % _HANDS_BETWEEN_REPORTS == 0:
                        job.progress((before + size * min(source.done(), 1)) / total)
                    yield hand
        except InputError as fault:
            yield Skipped(str(file), 1, str(fault), whole_file=True)
        before += size


def file_size(file: Path) -> int:
    with contextlib.suppress(OSError):
        return file.stat().st_size or 1
    return 1


def _file_away(reading: Reading, library: Library) -> Outcomes:
    batch: list[PlayedHand] = []

    def filed() -> Outcomes:
        if batch:
            yield from (Imported(hand, *entry) for hand, entry in zip(batch, library.add(batch), strict=True))
            batch.clear()

    for hand in reading:
        if isinstance(hand, Skipped):
            yield hand
        else:
            batch.append(hand)
            if len(batch) == BATCH:
                yield from filed()
    yield from filed()
