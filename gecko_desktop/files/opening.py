"""Reading a scenario and making sure that it can be analysed. This runs on a worker."""

import contextlib
import hashlib
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from engine.base.errors import InputError
from engine.base.jobs import Job
from engine.scenario.file import MAX_BYTES, load_scenario
from engine.scenario.game import build_game
from engine.scenario.model import Scenario

QUIZ_SUFFIX = ".gquiz"

if TYPE_CHECKING:
    from engine.tree.analysis import Analysis


@dataclass(frozen=True)
class Opened:
    scenario: Scenario
    path: Path | None = None
    fingerprint: str | None = None  # of the file as it was read
    unsaved: bool = False
    fault: InputError | None = None  # why it has no figures
    analysis: "Analysis | None" = None  # of a saved solve


class _EstimateArrived(Exception):
    """An estimate has come, so the rest of the analysis need not be waited for."""


def fingerprint(path: Path) -> str | None:
    """Changes whenever the file's content does. None if there is no file to read."""
    try:
        fits = path.is_file() and path.stat().st_size <= MAX_BYTES
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest() if fits else None
    except OSError:
        return None


def read(path: Path) -> Opened:
    # Taken first: if the file changes in between, the next save asks rather than overwrites.
    mark = fingerprint(path)
    return Opened(load_scenario(path), path.absolute(), mark)


def tried(opened: Opened, job: Job) -> Opened:
    """Some faults show only when cards are dealt, such as ranges that cannot be held together."""
    from engine.analysis.analyse import analyse
    from engine.analysis.unasked import NotAskedFor, quick_unless_asked

    def stop(_: object) -> None:
        raise _EstimateArrived

    if opened.analysis:
        return opened
    try:
        with contextlib.suppress(_EstimateArrived, NotAskedFor):
            game = build_game(opened.scenario)
            if quick_unless_asked(game, job):
                return replace(opened, analysis=analyse(game, quick=True, job=job))
            analyse(game, job=job, on_estimate=stop)
    except InputError as error:
        return replace(opened, fault=error.within(str(opened.path or opened.scenario.title)))
    return opened
