"""Solved subgames, kept in memory and in a folder that processes share. Both are bounded."""

import hashlib
import os
import pickle
import zlib
from contextlib import suppress
from functools import cache
from pathlib import Path

from engine.base.compiled import kernel_folder
from engine.base.jobs import Job
from engine.equity.store import Store
from engine.solver.preflop import finishes, flop_model
from engine.solver.preflop.played.subgame import Solved, Subgame, solve

MOST_BYTES = 512 * 2**20  # on the disk
_TIDIED_EVERY = 256  # files written, on average
MEMORY = Store(128 * 2**20)


def solved(subgame: Subgame, job: Job) -> Solved:
    return MEMORY.get(subgame, lambda: _from_disk(subgame, job))


def folder() -> Path | None:
    """Beside the kernels' machine code, so that any change to the solver's source leaves it behind."""
    above = kernel_folder(solve.__module__)
    return above and above / "solves"


@cache
def _models() -> bytes:
    files = finishes.TABLE, flop_model.HEADS_UP, flop_model.MULTIWAY
    return hashlib.sha256(b"".join(path.read_bytes() for path in files)).digest()


def _from_disk(subgame: Subgame, job: Job) -> Solved:
    """A file that cannot be read or written only costs a solve."""
    if not (place := folder()):
        return solve(subgame, job)
    name = hashlib.sha256(_models() + repr(subgame).encode()).hexdigest()[:32]
    with suppress(OSError):
        stored = (place / name).read_bytes()
        if stored[:4] == _checksum(stored[4:]):
            os.utime(place / name)
            return Solved(*pickle.loads(stored[4:]))
    found = solve(subgame, job)
    with suppress(OSError):
        place.mkdir(parents=True, exist_ok=True)
        stored = pickle.dumps(tuple(found))
        (place / name).write_bytes(_checksum(stored) + stored)
        if not int(name, 16) % _TIDIED_EVERY:
            tidy(place)
    return found


def _checksum(data: bytes) -> bytes:
    return zlib.crc32(data).to_bytes(4)


def tidy(place: Path, most: int = MOST_BYTES) -> None:
    """Deletes the files that were least recently used."""
    for path, status in sorted(((p, p.stat()) for p in place.iterdir()), key=lambda pair: -pair[1].st_mtime):
        if (most := most - status.st_size) < 0:
            path.unlink()
