"""Reading text however it was saved, and writing without ever losing the old file."""

import contextlib
import os
import re
import secrets
import shutil
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import BinaryIO

import chardet

from engine.base.errors import InputError

SAMPLE = 2**20  # bytes, from which a file's encoding is told
_LARGEST_FOREIGN = 2**24  # Only Gecko's own files grow larger, and they give their format at the start.
_OWN_FILE = re.compile(r'\s*\{.*"format"\s*:', re.DOTALL)
_ENCODINGS = "ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"
_WAITS_FOR_READERS = os.name == "nt"  # It cannot replace a file that a scanner or a reader has open.


def encoding_of(data: bytes) -> str:
    """A file that starts in plain ASCII may go on in UTF-8."""
    found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS)["encoding"]
    return "utf-8" if found in (None, "ascii") else str(found)


def decode(data: bytes, errors: str = "replace") -> str:
    """Text with `\\n` line ends and no byte-order mark."""
    text = data.decode(encoding_of(data), errors)
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: Path, limit: int) -> str:
    """The text of a file of at most `limit` bytes."""
    try:
        with path.open("rb") as file:
            too_large = os.fstat(file.fileno()).st_size > limit
            data = b"" if too_large else file.read(min(limit, _LARGEST_FOREIGN) + 1)
            if limit >= len(data) > _LARGEST_FOREIGN:
                if not _OWN_FILE.match(decode(data[:SAMPLE])):
                    size = f"{_LARGEST_FOREIGN >> 20} MB"
                    raise InputError(f"is larger than {size}, and is not a file that Gecko saved", str(path))
                data += file.read(limit + 1 - len(data))
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}", str(path)) from None
    if too_large or len(data) > limit:
        raise InputError(f"is larger than the limit of {limit / 2**20:,g} MB", str(path))
    try:
        return decode(data, "strict")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(f"line {line} is not Unicode text; save the file as UTF-8", str(path)) from None


def write_whole(path: Path, content: str | bytes) -> None:
    with replacing(path) as file:
        file.write(content.encode() if isinstance(content, str) else content)


@contextlib.contextmanager
def replacing(path: Path, patience: float = 1) -> Iterator[BinaryIO]:
    """Replace a file in one step: after any failure the old one is still whole."""
    target = path.resolve()  # Saving through a link must not replace the link.
    draft = target.with_name(f".gecko-{secrets.token_hex(6)}.tmp")
    try:
        with draft.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            if not os.access(target, os.W_OK):
                raise InputError("cannot be saved: the file is read-only", str(path))
            shutil.copymode(target, draft)
        once_unread(lambda: draft.replace(target), patience)
    except OSError as error:
        raise InputError(f"cannot be saved: {error.strerror}", str(path)) from None
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def once_unread(change: Callable[[], object], patience: float = 1) -> None:
    """Replace or delete a file. `patience` is the seconds to wait for whoever is reading it."""
    deadline = time.monotonic() + patience
    while _WAITS_FOR_READERS and time.monotonic() < deadline:
        with contextlib.suppress(PermissionError):
            change()
            return
        time.sleep(0.02)
    change()
