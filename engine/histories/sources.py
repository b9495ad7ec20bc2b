"""Files, folders and archives as streams of text, a piece at a time so that memory stays flat."""

import codecs
import glob
import html
import io
import lzma
import os
import quopri
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import IO, NamedTuple

from engine.base.errors import InputError
from engine.base.files import SAMPLE, decode, encoding_of

LARGEST_FILE = 4 * 2**30  # Also the most that one archive may unpack to.
MOST_PACKED = 200  # Real histories shrink about 30 times at best.
MOST_MEMBERS = 200_000
LONGEST_WHOLE = 2**26  # In characters, for a text that cannot be read a piece at a time.
LONGEST_HAND = 2**18  # In characters.
LONGEST_SUMMARY = 2**23  # It may list every player.
PIECE = 2**16

_ALWAYS_UNPACKED = 2**24
_XZ_MEMORY = 2**28
_SUFFIXES = {".txt", ".phh", ".phhs", ".xz", ".zip", ".log", ".hh", ".eml", ".ohh", ".ots"}
# Files of these kinds are mostly something else, so in a folder they must show a sign of hands.
_GENERAL_SUFFIXES = {".csv", ".json", ".xml"}
_SIGN_OF_HANDS = re.compile(
    rb'"ohh"|sessioncode|gamecode|finish_position|\bentry\b.*\border\b|ing hand #', re.IGNORECASE
)
_MAIL = re.compile(
    r"(?is)\s*(?:From |[a-z][\w-]*: ).*\ncontent-transfer-encoding: *(?:quoted-printable|base64)"
)
_NEXT_MAIL = re.compile(r"\n\n(?=From \S+ .*\d{4}\n)")
_QUOTED_PRINTABLE = re.compile(r"=20$|^.{60,75}=\n.(?s:.*)=[0-9A-F]{2}|^.{75}=$", re.MULTILINE)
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
            files += sorted(file for file in inside if _may_hold_hands(file.name) and _is_worth_reading(file))
        elif os.path.exists(path):  # noqa: PTH110
            files.append(path)
        elif matches := sorted(glob.glob(str(path))):  # noqa: PTH207 - Windows leaves wildcards to us.
            files += find_files(Path(match) for match in matches if os.path.exists(match))  # noqa: PTH110
        else:
            raise InputError("there is no such file or folder", str(path))
    return files


def pasted(text: str) -> Source:
    text = text.encode(errors="replace").decode()  # A clipboard can hold half of a character.
    pieces = (text[start : start + PIECE] for start in range(0, len(text), PIECE))
    return Source("pasted text", _out_of_mail(_plain_lines(pieces)))


def whole_text(pieces: Iterable[str], limit: int = LONGEST_WHOLE) -> str:
    kept, length = [], 0
    for piece in pieces:
        kept.append(piece)
        if (length := length + len(piece)) > limit:
            raise InputError(f"a file of this kind is longer than the limit of {limit:,} characters")
    return "".join(kept)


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
    return file.suffix.lower() in _SUFFIXES | _GENERAL_SUFFIXES and not file.name.startswith(".")


def _is_worth_reading(file: Path) -> bool:
    try:
        if not file.is_file() or file.suffix.lower() in _SUFFIXES:
            return file.is_file()
        with file.open("rb") as opened:
            return bool(_SIGN_OF_HANDS.search(opened.read(4096).replace(b"\0", b"")))
    except OSError:
        return True  # So that the fault is reported.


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
    members = [each for each in archive.infolist() if not each.is_dir() and _may_hold_hands(each.filename)]
    if len(members) > MOST_MEMBERS:
        raise InputError(f"the archive holds more than the limit of {MOST_MEMBERS:,} files")
    if not members:
        raise InputError("the archive holds no file of a kind that has hands")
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
    return _out_of_mail(_plain_lines(_decoded(_unpacked(file, allowance))))


def _unpacked(file: IO[bytes], allowance: _Allowance) -> Iterator[bytes]:
    try:
        start = file.read(PIECE)
        if start.startswith(_ZIP):
            raise InputError("an archive inside an archive is not opened; unpack the outer one first")
        pieces = chain([start], iter(partial(file.read, PIECE), b""))
        for piece in _from_xz(pieces) if start.startswith(_XZ) else pieces:
            allowance.spend(len(piece))
            yield piece
    except InputError:
        raise
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror or error}") from None
    except _BROKEN as error:
        raise InputError(f"the archive is damaged or cut short: {error}") from None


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


def _decoded(pieces: Iterator[bytes]) -> Iterator[str]:
    """Plain letters are the same in every encoding, so the sample starts where they end."""
    for count, piece in enumerate(pieces):
        if piece.isascii() and (count or b"\0" not in piece[:4]):  # In UTF-16, they have nulls between them.
            yield piece.decode()
        else:
            sample = [piece, *islice(pieces, SAMPLE // PIECE - 1)]
            yield from codecs.iterdecode(chain(sample, pieces), encoding_of(b"".join(sample)), "replace")


def _plain_lines(pieces: Iterator[str]) -> Iterator[str]:
    """With `\\n` line ends, accents joined to their letters, and without what cannot be seen."""
    line_ends = io.IncrementalNewlineDecoder(None, translate=True)
    for piece in pieces:
        text = unicodedata.normalize("NFC", line_ends.decode(piece))
        text = text.replace(" – ", " - ").replace("old’", "old'")  # A word processor's marks, in a header.
        yield _UNSEEN.sub("", text) if any(mark in text for mark in "\0\x1b\u200b\ufeff") else text
    yield line_ends.decode("", final=True)


def _out_of_mail(pieces: Iterator[str]) -> Iterator[str]:
    """A mail's text as it was written, whether it was saved whole or copied without its headers."""
    start = next(pieces, "")
    pieces = chain([start], pieces)
    if _MAIL.match(start):
        texts = [
            text for mail in _NEXT_MAIL.split(whole_text(pieces).lstrip()) for text in _mailed_texts(mail)
        ]
    elif ("=\n" in start or "=20\n" in start) and _QUOTED_PRINTABLE.search(start):
        texts = [decode(quopri.decodestring(whole_text(pieces).encode()))]
    else:
        yield from pieces
        return
    text = "\n\n".join(texts)
    yield from _plain_lines(text[at : at + PIECE] for at in range(0, len(text), PIECE))


def _mailed_texts(mail: str) -> list[str]:
    """Its plain text and attached text files, or else its HTML without the tags."""
    import email.policy  # Slow to load.

    texts: dict[bool, list[str]] = {False: [], True: []}
    mail = "\n".join(line.rstrip(" \t") for line in mail.split("\n"))  # Padding is no part of a mail.
    try:
        for part in email.message_from_bytes(mail.encode(), policy=email.policy.default).walk():
            is_text = part.get_content_maintype() == "text"
            if isinstance(data := part.get_payload(decode=True), bytes) and (
                is_text or _may_hold_hands(part.get_filename(""))
            ):
                # A part that was not encoded has been through `_decoded` already.
                encoded = part.get("content-transfer-encoding", "").lower() in ("quoted-printable", "base64")
                charset = part.get_content_charset() if encoded else None
                text = data.decode(charset, "replace") if charset else decode(data)
                texts[part.get_content_subtype() == "html"].append(text)
    except (LookupError, ValueError, RecursionError) as error:
        raise InputError(f"cannot be read as a mail: {error}") from None
    lines = (re.sub(r"(?i)<br\b[^<>]*>\n?|</(?:p|div)>\n?", "\n", page) for page in texts[True])
    return texts[False] or [html.unescape(re.sub(r"<[^<>]*>", "", page)) for page in lines]
