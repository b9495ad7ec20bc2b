"""An import summed up for the window. A large one runs in a process of its own.

Parsing is pure Python, so on a thread it would hold the GIL and make every repaint wait for it.
"""

import os
import pickle
import subprocess
import sys
import time
from array import array
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from engine.base.arrays import Ints
from engine.base.errors import InputError
from engine.base.jobs import CORES, Job
from engine.histories.importing import MOST_PROCESSES, Outcomes, file_size, import_files, import_pasted
from engine.histories.library import Library
from engine.histories.played_hand import Skipped
from engine.histories.processes import collect_seldom
from engine.histories.sources import find_files

MOST_SKIPPED_KEPT = 1000
_SMALL = 2**16  # Bytes that are read before a process could even start.
_HEARTBEAT_SECONDS = 0.05

Input = Sequence[Path] | str  # Files and folders, or pasted text.


class Report(NamedTuple):
    ids: Ints  # Of every hand read, new or not.
    added: int
    known: int
    skipped: int
    reasons: tuple[Skipped, ...]  # The first `MOST_SKIPPED_KEPT`.


def run_import(what: Input, library: Path, job: Job) -> Report:
    if not isinstance(what, str) and not (what := find_files(what)):
        raise InputError("there is no hand history in that folder")
    small = (len(what) if isinstance(what, str) else sum(map(_weight, what))) < _SMALL
    if small:
        return _import_here(what, library, job)
    return _import_apart(what, library, job)


def _weight(file: Path) -> int:
    return file_size(file) * (20 if file.suffix.lower() in (".xz", ".zip") else 1)


def _import_here(what: Input, path: Path, job: Job, processes: int = 1) -> Report:
    with Library.open(path) as library:
        if isinstance(what, str):
            return _sum_up(import_pasted(what, library, job))
        return _sum_up(import_files(what, library, job, processes))


def _sum_up(outcomes: Outcomes) -> Report:
    ids, added, skipped = array("q"), 0, 0
    reasons: list[Skipped] = []
    for outcome in outcomes:
        if isinstance(outcome, Skipped):
            skipped += 1
            reasons += [outcome] * (skipped <= MOST_SKIPPED_KEPT)
        else:
            ids.append(outcome.id)
            added += outcome.new
    return Report(np.unique(np.asarray(ids)), added, len(ids) - added, skipped, tuple(reasons))


def _import_apart(what: Input, library: Path, job: Job) -> Report:
    root = str(Path(__file__).resolve().parents[2])
    search_path = os.pathsep.join(filter(None, [root, os.environ.get("PYTHONPATH")]))
    # The standalone app knows this command line by its first two words.
    command = [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"]
    pipe, environment = subprocess.PIPE, os.environ | {"PYTHONPATH": search_path}
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, env=environment) as child:
        assert child.stdin and child.stdout
        try:
            with child.stdin:
                pickle.dump((what, library), child.stdin)
            while isinstance(message := pickle.load(child.stdout), float):
                job.progress(message)
        except (EOFError, OSError, pickle.UnpicklingError):
            raise InputError("the import stopped unexpectedly; the hands read so far are kept") from None
        finally:
            child.kill()  # Safe at any moment: the library takes hands in whole transactions.
    if isinstance(message, Report):
        return message
    raise InputError(message)


class _ReportingJob(Job):
    """Speaks often, even with no progress to tell, since the parent can only stop it on hearing from it."""

    def __init__(self) -> None:
        super().__init__()
        self._done = self._due = 0.0

    def progress(self, done: float) -> None:
        self._done = float(done)
        self.check()

    def check(self) -> None:
        if time.monotonic() > self._due:
            self._due = time.monotonic() + _HEARTBEAT_SECONDS
            _send(self._done)


def _send(message: object) -> None:
    try:
        pickle.dump(message, sys.stdout.buffer)
        sys.stdout.buffer.flush()
    except OSError:  # The window has gone.
        os._exit(1)


def serve() -> None:
    """The other process's side."""
    collect_seldom()
    what, library = pickle.load(sys.stdin.buffer)
    try:
        _send(
            _import_here(what, library, _ReportingJob(), min(MOST_PROCESSES, CORES - 1))
        )  # One is the window's.
    except InputError as fault:
        _send(str(fault))
