"""Cancelling long work, hearing of its progress, and spreading it over the cores."""

import os
import threading
import weakref
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor, wait
from functools import cache
from typing import TypeVar

from engine.base.errors import Cancelled

Chunk = TypeVar("Chunk")
Result = TypeVar("Result")

CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
_POOL_NAME = "gecko-kernel"
_most_threads = CORES


class Job:
    """The link between long work and whoever waits for it. Safe to use from any thread.

    A `repeatable` job takes no shortcut that depends on earlier work, since those can change a last digit.
    """

    def __init__(
        self, on_progress: Callable[[float], None] | None = None, *, repeatable: bool = False
    ) -> None:
        self.repeatable = repeatable
        self._cancelled = threading.Event()
        self._on_progress = on_progress

    def cancel(self) -> None:
        self._cancelled.set()

    @property
    def cancelled(self) -> bool:
        return self._cancelled.is_set()

    def check(self) -> None:
        """Called between chunks: raises `Cancelled` once the result is not wanted."""
        if self._cancelled.is_set():
            raise Cancelled

    def progress(self, done: float) -> None:
        """Report the share of the work that is done, and stop if cancelled."""
        self.check()
        if self._on_progress:
            self._on_progress(done)


class Step(Job):
    """Stops with the whole, but its progress is not the whole's."""

    def __init__(self, whole: Job) -> None:
        super().__init__()
        self._whole = whole

    def check(self) -> None:
        self._whole.check()


def limit_threads(count: int) -> None:
    """From now on, spread no work over more threads than this."""
    global _most_threads
    _most_threads = min(count, CORES)


def most_threads() -> int:
    return _most_threads


@cache
def _pool() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(CORES, thread_name_prefix=_POOL_NAME)


def spread(
    work: Callable[[Chunk], Result],
    chunks: Iterable[Chunk],
    job: Job | None = None,
    threads: int | None = None,
) -> list[Result]:
    """Run `work` on every chunk, on up to `threads` threads, and return the results in order."""
    pending = list(chunks)
    if job:
        job.check()
    if len(pending) == 1 or (threads == 1 and not job):
        return [work(chunk) for chunk in pending]
    results: dict[int, Result] = {}
    turns = iter(range(len(pending)))

    def drain() -> None:
        for turn in turns:
            if job:
                job.check()
            results[turn] = work(pending[turn])

    # The caller works too, so a busy pool delays nothing and nested calls cannot deadlock. A call that is
    # cancelled stays in the pool's queue for a while, so it holds the work, and its arrays, only weakly.
    hands, weakly = min(threads or CORES, _most_threads, len(pending)), weakref.ref(drain)
    helpers = [_pool().submit(_help, weakly) for _ in range(hands - 1)]
    try:
        drain()
    finally:
        for _ in turns:
            pass
        started = [helper for helper in helpers if not helper.cancel()]
        wait(started)
    for helper in started:
        helper.result()
    return [results[turn] for turn in range(len(pending))]


def _help(drain: Callable[[], Callable[[], None] | None]) -> None:
    if work := drain():
        work()
