"""Spreading pure-Python work over the cores, which threads cannot do."""

import atexit
import gc
import itertools
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator
from typing import TypeVar

from engine.base.errors import InputError

Chunk = TypeVar("Chunk")
Result = TypeVar("Result")

_FORKS = sys.platform == "linux"
_CHUNKS_WORTH_IT = 5 if _FORKS else 20  # Starting a fresh interpreter takes longer than forking.
_CHUNKS_AHEAD = 4  # For each process, so that none runs dry while the caller writes.


def collect_seldom() -> None:
    """For a process that only imports: hands hold no cycles, and looking for some is slow."""
    gc.set_threshold(400_000)
    atexit.register(gc.freeze)  # Python would look once more on its way out.


def in_order(work: Callable[[Chunk], Result], chunks: Iterator[Chunk], processes: int) -> Iterator[Result]:
    """`map`, with only a few chunks in memory at a time."""
    first = list(itertools.islice(chunks, _CHUNKS_WORTH_IT if processes > 1 else 0))
    unsafe = threading.active_count() > 1 if _FORKS else getattr(sys, "frozen", False)
    chunks = itertools.chain(first, chunks)
    if len(first) < _CHUNKS_WORTH_IT or unsafe:
        yield from map(work, chunks)
        return

    import multiprocessing
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

    try:
        pool = ProcessPoolExecutor(
            processes, multiprocessing.get_context("fork" if _FORKS else "spawn"), _start
        )
    except (OSError, NotImplementedError):  # Some sandboxes have no semaphores.
        yield from map(work, chunks)
        return
    ahead = _CHUNKS_AHEAD * processes
    try:
        pending = deque(pool.submit(work, chunk) for chunk in itertools.islice(chunks, ahead))
        while pending:
            result = pending.popleft().result()
            pending.extend(pool.submit(work, chunk) for chunk in itertools.islice(chunks, 1))
            yield result
    except BrokenProcessPool:
        raise InputError("a reading process was stopped; the hands read so far are kept") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _start() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's to handle.
    threading.Thread(target=_end_with_parent, daemon=True).start()
    collect_seldom()


def _end_with_parent() -> None:
    import multiprocessing

    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
