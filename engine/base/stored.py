"""Gecko's own files: records as JSON, and changing a file that several windows share.

A record's `format` field's default is the newest version that can be read.
"""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from engine.base.errors import InputError
from engine.base.files import read_text, write_whole
from engine.base.places import faults_in
from engine.base.records import Record

Stored = TypeVar("Stored", bound=Record)
_LIMIT = 64 * 2**20
_PATIENCE = 10  # seconds


class NewerFormat(InputError):
    """A file that must not be replaced, though it cannot be read."""


def refuse_newer(version: object, newest: int, place: str = "") -> None:
    """A version that is no number is left for the file's own reader to name."""
    if isinstance(version, int | float) and version > newest:
        raise NewerFormat(
            f"has format {version}, from a newer Gecko (this one reads {newest}); update Gecko", place
        )


def format_of(data: object) -> object:
    """The version that a file's JSON gives, if any."""
    return data.get("format") if isinstance(data, dict) else None


def read_record(kind: type[Stored], path: Path, *, required: bool = False, limit: int = _LIMIT) -> Stored:
    """Unless it is `required`, a missing file gives the record's defaults."""
    if not required and not path.exists():
        return kind()
    text = read_text(path, limit)
    try:
        data = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"is not valid JSON: {error}", str(path)) from None
    refuse_newer(format_of(data), kind.model_fields["format"].default, str(path))
    with faults_in(str(path)):
        return kind.from_data(data)


def write_record(record: Record, path: Path) -> None:
    make_folder(path.parent)
    write_whole(path, record.model_dump_json(indent=1) + "\n")


def change_record(kind: type[Stored], path: Path, change: Callable[[Stored], Stored]) -> Stored:
    """Returns the record as it is now kept. A file that cannot be read is never written over."""
    with locked(path):
        old = read_record(kind, path)
        if (new := change(old)) != old:
            write_record(new, path)
        return new


@contextmanager
def locked(path: Path, patience: float | None = None) -> Iterator[None]:
    """Hold this from reading a file to writing it, so that no other thread or process writes in between.

    It may be nested, and the system frees it if its holder is killed. Readers need none, since files are
    replaced in one step.
    """
    from filelock import FileLock, Timeout  # It loads asyncio, which start-up does without.

    make_folder(path.parent)
    lock = FileLock(path.with_name(f".{path.name}.lock"), timeout=patience or _PATIENCE, is_singleton=True)
    try:
        held = lock.acquire(poll_interval=0.005)
    except Timeout:
        raise InputError("cannot be saved: another Gecko is still changing it", str(path)) from None
    except OSError as error:
        raise InputError(f"cannot be saved: {error.strerror}", str(path)) from None
    with held:
        yield


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot be made: {error.strerror}", str(folder)) from None
