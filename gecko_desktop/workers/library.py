"""Work on the user's hand library."""

from collections.abc import Callable
from typing import Any

from engine.base.jobs import Job
from engine.histories.library import Library


def in_library(work: Callable[[Library], Any]) -> Callable[[Job], Any]:
    """For a lane, on whose worker the library is opened."""

    def run(job: Job) -> Any:
        with Library.open(job=job) as library:
            return work(library)

    return run
