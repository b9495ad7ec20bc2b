"""Reading text however it was saved, and writing without ever losing the old file."""

import codecs
import contextlib
import os
import secrets
import shutil
from pathlib import Path

from engine.base.errors import InputError

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def detect_encoding(start: bytes) -> str:
    """The encoding of a file that begins with these bytes."""
    for mark, encoding in _MARKS:
        if start.startswith(mark):
            return encoding
    head = start[:400]
    if head.count(0) > len(head) // 4:
        return "utf-16-le" if head[1::2].count(0) >= head[::2].count(0) else "utf-16-be"
    try:
        codecs.getincrementaldecoder("utf-8")().decode(start)
    except UnicodeDecodeError:
        return "cp1252"
    return "utf-8"


def decode(data: bytes) -> str:
    """Text with `\\n` line ends and no byte-order mark."""
    try:
        text = data.decode(detect_encoding(data))
    except UnicodeDecodeError as error:
        raise InputError(f"is not text, or is cut short at byte {error.start}") from None
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: Path, limit: int) -> str:
    """The text of a file of at most `limit` bytes."""
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}", str(path)) from None
    if len(data) > limit:
        raise InputError(f"is larger than the limit of {limit / 2**20:g} MB", str(path))
    try:
        return decode(data)
    except InputError as error:
        raise error.within(str(path)) from None


def write_whole(path: Path, content: str | bytes) -> None:
    """Replace a file in one step: after any failure the old one is still whole."""
    target = path.resolve()  # Saving through a link must not replace the link.
    draft = target.with_name(f".gecko-{secrets.token_hex(6)}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(content.encode() if isinstance(content, str) else content)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            if not os.access(target, os.W_OK):
                raise InputError("cannot be saved: the file is read-only", str(path))
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise InputError(f"cannot be saved: {error.strerror}", str(path)) from None
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()
