"""Files, folders and archives as streams of text, a piece at a time so that memory stays flat."""

import codecs
import io
import lzma
import os
import re
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple

from engine.base.errors import InputError
from engine.base.files import detect_encoding

LARGEST_FILE = 4 * 2**30  # Also the most that one archive may unpack to.
MOST_PACKED = 200  # Real histories shrink about 30 times at best.
MOST_MEMBERS = 200_000
LONGEST_HAND = 2**18  # In characters.
PIECE = 2**16

_ALWAYS_UNPACKED = 2**24
_XZ_MEMORY = 2**28
_SUFFIXES = {".txt", ".phh", ".phhs", ".xz", ".zip", ".log", ".hh", ".eml"}
_XZ, _ZIP = b"\xfd7zXZ\x00", (b"PK\x03\x04", b"PK\x05\x06")
# Nulls (partypoker puts them between hands), marks of no width, and a terminal's colour codes.
_UNSEEN = re.compile(r"[\0\u200b\ufeff]|\x1b\[[\d;]*m")
_BROKEN = (EOFError, lzma.LZMAError, zipfile.BadZipFile, zlib.error, ValueError, NotImplementedError)


class Source(NamedTuple):
    """One file's text. Reading `pieces` raises `InputError` where the file stops being readable."""

    name: str
    pieces: Iterator[str]
    done: Callable[[], float] = lambda: 0.0  # The share of the file on disk that has been read.


def find_files(paths: Iterable[Path]) -> list[Path]:
    """The files named, and those in the folders named that may hold hands."""
    files: list[Path] = []
    for path in paths:
        if os.path.isdir(path):  # noqa: PTH112 - Path.is_dir raises on a name that is too long.
            inside = (Path(folder, name) for folder, _, names in os.walk(path) for name in names)
            files += sorted(file for file in inside if _may_hold_hands(file.name) and file.is_file())
        elif os.path.exists(path):  # noqa: PTH110
            files.append(path)
        else:
            raise InputError("there is no such file or folder", str(path))
    return files


def pasted(text: str) -> Source:
    text = text.encode(errors="replace").decode()  # A clipboard can hold half of a character.
    pieces = (text[start : start + PIECE] for start in range(0, len(text), PIECE))
    return Source("pasted text", _plain_lines(pieces))


def open_sources(path: Path) -> Iterator[Source]:
    """The file, or each file in it. Read each source before asking for the next."""
    try:
        with path.open("rb") as file:
            size = os.fstat(file.fileno()).st_size
            if size > LARGEST_FILE:
                raise InputError(f"the file is larger than the limit of {LARGEST_FILE >> 30} GB")
            allowance = _Allowance(size)
            if file.peek(4).startswith(_ZIP):
                yield from _members(file, str(path), allowance)
            else:
                yield Source(str(path), _text(file, allowance), lambda: file.tell() / size if size else 0)
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror or error}") from None


def _may_hold_hands(name: str) -> bool:
    file = Path(name)
    return file.suffix.lower() in _SUFFIXES and not file.name.startswith(".")


class _Allowance:
    """How many more bytes a file may unpack to. A pipe has no size, so only the overall limit holds."""

    def __init__(self, size: int) -> None:
        self._left = min(max(size * MOST_PACKED, _ALWAYS_UNPACKED), LARGEST_FILE) if size else LARGEST_FILE

    def check(self, count: int) -> None:
        if count > self._left:
            limits = f"{MOST_PACKED} times its size, or {LARGEST_FILE >> 30} GB"
            raise InputError(f"the archive unpacks to more than the limit of {limits}")

    def spend(self, count: int) -> None:
        self.check(count)
        self._left -= count


def _members(file: IO[bytes], name: str, allowance: _Allowance) -> Iterator[Source]:
    try:
        archive = zipfile.ZipFile(file)
    except _BROKEN as error:
        raise InputError(f"the archive is damaged or cut short: {error}") from None
    members = [member for member in archive.infolist() if not member.is_dir()]
    members = [member for member in members if _may_hold_hands(member.filename)]
    if len(members) > MOST_MEMBERS:
        raise InputError(f"the archive holds more than the limit of {MOST_MEMBERS:,} files")
    if not members:
        raise InputError("the archive holds no .txt, .phh or .phhs file")
    allowance.check(sum(member.file_size for member in members))
    size = max(file.seek(0, os.SEEK_END), 1)

    def text(member: zipfile.ZipInfo) -> Iterator[str]:
        if member.flag_bits & 1:
            raise InputError("the file is locked with a password")
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            # zipfile unpacks the other methods without any bound on memory.
            raise InputError("the file is packed by an unusual method; unpack it first")
        try:
            opened = archive.open(member)
        except (OSError, *_BROKEN) as error:
            raise InputError(f"the archive is damaged: {error}") from None
        with opened:
            yield from _text(opened, allowance)

    for member in members:
        yield Source(f"{name}/{member.filename}", text(member), lambda: file.tell() / size)


def _text(file: IO[bytes], allowance: _Allowance) -> Iterator[str]:
    return _plain_lines(_decoded(_unpacked(file, allowance)))


def _unpacked(file: IO[bytes], allowance: _Allowance) -> Iterator[bytes]:
    try:
        start = file.read(PIECE)
        if start.startswith(_ZIP):
            raise InputError("an archive inside an archive is not opened; unpack the outer one first")
        pieces = _starting_with(start, iter(partial(file.read, PIECE), b""))
        for piece in _from_xz(pieces) if start.startswith(_XZ) else pieces:
            allowance.spend(len(piece))
            yield piece
    except InputError:
        raise
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror or error}") from None
    except _BROKEN as error:
        raise InputError(f"the archive is damaged or cut short: {error}") from None


def _starting_with(start: bytes, rest: Iterator[bytes]) -> Iterator[bytes]:
    yield start
    yield from rest


def _from_xz(packed: Iterator[bytes]) -> Iterator[bytes]:
    """`lzma.open` would do, but it lets a file's header ask for gigabytes of memory."""
    stream = lzma.LZMADecompressor(memlimit=_XZ_MEMORY)
    for data in packed:
        while data or not (stream.needs_input or stream.eof):
            if stream.eof:
                if not (data := data.lstrip(b"\0")):
                    break
                stream = lzma.LZMADecompressor(memlimit=_XZ_MEMORY)
            if piece := stream.decompress(data, PIECE):
                yield piece
            data = stream.unused_data if stream.eof else b""
    if not stream.eof:
        raise EOFError("it ends early")


def _as_windows_text(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


# Joined files change encoding midway, and the first `€` may come long after the first piece.
codecs.register_error("gecko-cp1252", _as_windows_text)


def _decoded(pieces: Iterator[bytes]) -> Iterator[str]:
    start = next(pieces, b"")
    encoding = detect_encoding(start)
    if encoding.startswith(("utf-16", "utf-32")):
        decoder = codecs.getincrementaldecoder(encoding)("replace")
    else:
        decoder = codecs.getincrementaldecoder("utf-8")("gecko-cp1252")
    yield from map(decoder.decode, _starting_with(start, pieces))
    yield decoder.decode(b"", final=True)


def _plain_lines(pieces: Iterator[str]) -> Iterator[str]:
    """With `\\n` line ends, and without what cannot be seen."""
    line_ends = io.IncrementalNewlineDecoder(None, translate=True)
    for text in map(line_ends.decode, pieces):
        yield _UNSEEN.sub("", text) if any(mark in text for mark in "\0\x1b\u200b\ufeff") else text
    yield line_ends.decode("", final=True)
