"""Spreading pure-Python work over the cores, which threads cannot do."""

import atexit
import ctypes
import gc
import itertools
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterator, MutableSequence
from typing import TypeVar

from engine.base.errors import Cancelled, InputError
from engine.base.jobs import Job

Chunk = TypeVar("Chunk")
Result = TypeVar("Result")

_FORKS = sys.platform == "linux"
_CHUNKS_WORTH_IT = 5 if _FORKS else 20  # Starting a fresh interpreter takes longer than forking.
_CHUNKS_AHEAD = 4  # For each process, so that none runs dry while the caller writes.
_WATCHER = "gecko-parent"  # A thread that only waits, and so holds no lock that a fork would copy.
_LOOK_SECONDS = 0.05
_BELOW_NORMAL = 0x4000  # Windows' priority class
_DONE, _STOP = range(2)
_STOPPED = "a process stopped unexpectedly; the work done so far is kept"

_shared: MutableSequence[float]  # In a process from `in_own_process`: its progress, and whether to stop.


def collect_seldom() -> None:
    """For a process that only reads hands: they hold no cycles, and looking for some is slow."""
    gc.set_threshold(400_000)
    atexit.register(gc.freeze)  # Python would look once more on its way out.


def lower_priority() -> None:
    """Of this process, and of those that it starts."""
    if sys.platform == "win32":
        kernel = ctypes.windll.kernel32
        kernel.SetPriorityClass(ctypes.c_void_p(kernel.GetCurrentProcess()), _BELOW_NORMAL)
    else:
        os.nice(10)


def in_order(work: Callable[[Chunk], Result], chunks: Iterator[Chunk], processes: int) -> Generator[Result]:
    """`map`, with only a few chunks in memory at a time."""
    first = list(itertools.islice(chunks, _CHUNKS_WORTH_IT if processes > 1 else 0))
    unsafe = _FORKS and any(thread.name != _WATCHER for thread in threading.enumerate()[1:])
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
        raise InputError(_STOPPED) from None
    finally:
        pool.shutdown(cancel_futures=True)


def warm_in_order(
    work: Callable[[Chunk], Result], chunks: Iterator[Chunk], processes: int
) -> Generator[Result]:
    """The first chunk is done here, so that its kernels are compiled once and not by every process."""
    yield from map(work, itertools.islice(chunks, 1))
    yield from in_order(work, chunks, processes)


def in_own_process(work: Callable[[Job], Result], job: Job) -> Result:
    """`work(job)` in a fresh process, which reports to this job and stops with it."""
    import multiprocessing
    from concurrent.futures import wait
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

    context = multiprocessing.get_context("spawn")  # Forking a program that has threads is not safe.
    try:
        shared = context.RawArray("d", 2)
        pool = ProcessPoolExecutor(1, context, _share, (shared,))
    except (OSError, NotImplementedError):
        return work(job)
    with pool:
        try:
            result = pool.submit(_work_apart, work)
            while not wait([result], _LOOK_SECONDS).done:
                job.progress(shared[_DONE])
            return result.result()
        except BrokenProcessPool:
            raise InputError(_STOPPED) from None
        finally:
            shared[_STOP] = 1


class _SharedJob(Job):
    def check(self) -> None:
        if _shared[_STOP]:
            raise Cancelled

    def progress(self, done: float) -> None:
        _shared[_DONE] = done
        self.check()


def _share(shared: MutableSequence[float]) -> None:
    global _shared
    _shared = shared
    _start()


def _work_apart(work: Callable[[Job], Result]) -> Result:
    return work(_SharedJob())


def _start() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's to handle.
    threading.Thread(target=_end_with_parent, name=_WATCHER, daemon=True).start()
    collect_seldom()


def _end_with_parent() -> None:
    import multiprocessing

    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
