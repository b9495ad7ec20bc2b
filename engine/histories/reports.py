"""An import summed up for the window. A large one runs in a process of its own.

Parsing is pure Python, so on a thread it would hold the GIL and make every repaint wait for it.
"""

from array import array
from collections import Counter
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from engine.base.arrays import Ints
from engine.base.errors import InputError
from engine.base.jobs import CORES, Job
from engine.histories.importing import (
    MOST_PROCESSES,
    ImportedSummary,
    Outcomes,
    file_size,
    import_files,
    import_pasted,
)
from engine.histories.library import Library
from engine.histories.played_hand import Skipped
from engine.histories.processes import in_own_process
from engine.histories.sources import find_files
from engine.histories.tournament_log import Filing
from engine.histories.watching import changes, import_watched

MOST_SKIPPED_KEPT = 1000
_SMALL = 2**16  # Bytes that are read before a process could even start.

Input = Sequence[Path] | str | None  # Files and folders, pasted text, or what is new in the watched folders.


class ImportReport(NamedTuple):
    ids: Ints  # Of every hand read, new or not.
    added: int
    known: int
    corrected: int  # Of those known.
    causes: Counter[str]  # Of every hand skipped.
    skipped: tuple[Skipped, ...]  # The first `MOST_SKIPPED_KEPT`.
    summaries: Counter[Filing]


def run_import(what: Input, path: Path, job: Job) -> ImportReport:
    """Into the library at `path`."""
    if what is None:
        with Library.open(path, job) as library:
            size = sum(_weight(change.file) for change in changes(library)[0])
    elif isinstance(what, str):
        size = len(what)
    elif what := find_files(what):
        size = sum(map(_weight, what))
    else:
        raise InputError("there is no hand history in that folder")
    if size < _SMALL:
        return _import(what, path, 1, job)
    processes = min(MOST_PROCESSES, CORES - 1)  # One is the window's.
    return in_own_process(partial(_import, what, path, processes), job)


def _weight(file: Path) -> int:
    return file_size(file) * (20 if file.suffix.lower() in (".xz", ".zip") else 1)


def _import(what: Input, path: Path, processes: int, job: Job) -> ImportReport:
    with Library.open(path) as library:
        if what is None:
            return _sum_up(import_watched(library, job, processes))
        if isinstance(what, str):
            return _sum_up(import_pasted(what, library, job))
        return _sum_up(import_files(what, library, job, processes, listed=False))


def _sum_up(outcomes: Outcomes) -> ImportReport:
    ids, added, corrected = array("q"), 0, 0
    causes: Counter[str] = Counter()
    skipped: list[Skipped] = []
    summaries: Counter[Filing] = Counter()
    for outcome in outcomes:
        if isinstance(outcome, ImportedSummary):
            summaries[outcome.filing] += 1
        elif isinstance(outcome, Skipped):
            causes[outcome.cause] += 1
            if len(skipped) < MOST_SKIPPED_KEPT:
                skipped.append(outcome)
        else:
            ids.append(outcome.id)
            added += outcome.new
            corrected += outcome.corrected
    return ImportReport(
        np.unique(np.asarray(ids)), added, len(ids) - added, corrected, causes, tuple(skipped), summaries
    )
