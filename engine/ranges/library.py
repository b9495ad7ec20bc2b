"""The user's own named ranges, in folders, and the files that they travel in."""

import json
import os
from collections.abc import Iterable
from itertools import count
from pathlib import Path
from typing import Annotated, Any

from pydantic import StringConstraints, field_validator

from engine.base.errors import InputError
from engine.base.files import read_text, write_whole
from engine.base.folders import user_data
from engine.base.places import faults_in
from engine.base.records import Record
from engine.base.stored import format_of, locked, refuse_newer
from engine.ranges.rules import parse_rule
from engine.ranges.text import format_range, parse_range

FORMAT = 1
MOST_ENTRIES = 100_000  # files and folders within a folder that is imported
_TEXT_FILES = ".txt", ".rng"
_LIMIT = 256 * 2**20


class SavedRange(Record):
    """`folder` is names joined by `/`, or empty for the top level. `text` may be a rule."""

    folder: str = ""
    name: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
    text: str

    @field_validator("folder")
    @classmethod
    def _tidy(cls, folder: str) -> str:
        return "/".join(filter(None, map(str.strip, folder.split("/"))))

    @field_validator("text")
    @classmethod
    def _readable(cls, text: str) -> str:
        parse_rule(text)
        return text.strip()

    @property
    def path(self) -> tuple[str, str]:
        return self.folder, self.name


class _File(Record):
    format: int
    ranges: tuple[SavedRange, ...]


def read_ranges(path: Path, limit: int | None = None) -> list[SavedRange]:
    """A library file; a text file that holds one range; or a folder of such files, to any depth."""
    if path.is_dir():
        return [
            saved.but(folder=file.parent.relative_to(path.parent).as_posix())
            for file in _text_files(path)
            for saved in read_ranges(file)
        ]
    text = read_text(path, limit or _LIMIT)
    with faults_in(str(path)):
        if not text.strip():
            raise InputError("is empty")
        if path.suffix.lower() == ".json" or text.lstrip().startswith("{"):
            return _from_json(text)
        parse_rule(text)
        if path.suffix.lower() == ".rng":  # MonkerSolver's has two lines for each of the 169 hands.
            text = format_range(parse_range(text))
        return [SavedRange.from_data({"name": path.stem, "text": text})]


def write_ranges(path: Path, ranges: Iterable[SavedRange], limit: int | None = None) -> None:
    """A library file; or, for one range and a `.txt` name, the bare text that other tools read."""
    entries = [saved.model_dump() for saved in ranges]
    if path.suffix.lower() != ".txt":
        text = json.dumps({"format": FORMAT, "ranges": entries}, indent=1) + "\n"
        if len(text) > (limit or _LIMIT):
            raise InputError(f"would be larger than the limit of {_LIMIT / 2**20:g} MB", str(path))
        write_whole(path, text)
    elif len(entries) == 1:
        write_whole(path, entries[0]["text"] + "\n")
    else:
        raise InputError("a .txt file holds one range; use .json for several", str(path))


def _text_files(folder: Path) -> list[Path]:
    """A folder chosen by mistake may be a whole disk, so the search has a limit."""
    files: list[Path] = []
    entries = 0
    for parent, folders, names in os.walk(folder):
        entries += len(folders) + len(names)
        if entries > MOST_ENTRIES:
            raise InputError(f"holds more than the limit of {MOST_ENTRIES:,} files", str(folder))
        files += [
            Path(parent, name) for name in names if name.lower().endswith(_TEXT_FILES) and name[0] != "."
        ]
    if not files:
        raise InputError("holds no .txt or .rng files", str(folder))
    return sorted(files)


def _from_json(text: str) -> list[SavedRange]:
    try:
        data: Any = json.loads(text)
    except json.JSONDecodeError as error:
        raise InputError(f"is not valid JSON: {error.msg}", f"line {error.lineno}") from None
    except (ValueError, RecursionError):
        raise InputError("is not a range library") from None
    refuse_newer(version := format_of(data), FORMAT)
    if version != FORMAT or "ranges" not in data:
        raise InputError('is not a range library: it needs "format": 1 and "ranges"')
    return list(_File.from_data(data).ranges)


class RangeLibrary:
    """Every change rereads the file first, so two windows keep each other's work, and a file that
    cannot be read is never written over."""

    def __init__(self) -> None:
        self.path = user_data("ranges.json")

    def ranges(self) -> list[SavedRange]:
        return read_ranges(self.path, self._limit) if self.path.exists() else []

    @property
    def _limit(self) -> int:
        """A library that is past the limit already can be read and made smaller."""
        return max(_LIMIT, self.path.stat().st_size if self.path.exists() else 0)

    def add(self, new: Iterable[SavedRange]) -> list[SavedRange]:
        """Keep these ranges, and return them as kept. Another range's name gets a number after it."""
        return self.replace((), new)

    def replace(self, old: Iterable[SavedRange], new: Iterable[SavedRange] = ()) -> list[SavedRange]:
        """Delete some ranges and add others in one step: to rename, move, overwrite or just delete.

        One that another window has changed since is no longer the `old` one, and stays.
        """
        gone = set(old)
        with locked(self.path):
            return self._merge([saved for saved in self.ranges() if saved not in gone], new)

    def _merge(self, kept: list[SavedRange], new: Iterable[SavedRange]) -> list[SavedRange]:
        by_path = {saved.path: saved for saved in kept}
        added = []
        for saved in new:
            free, numbers = saved, count(2)
            while by_path.setdefault(free.path, free).text != free.text:
                free = saved.but(name=f"{saved.name} ({next(numbers)})")
            added.append(free)
        write_ranges(self.path, sorted(by_path.values(), key=lambda saved: saved.path), self._limit)
        return added
