"""Watched folders: where the sites write their histories, and how much of each file has been read."""

import contextlib
import zlib
from collections import deque
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from engine.base.errors import Cancelled, InputError
from engine.base.jobs import Job
from engine.histories.importing import Imported, Outcomes, split_files, store_hands
from engine.histories.library import Bookmark, Library
from engine.histories.played_hand import Skipped
from engine.histories.reading import Unread
from engine.histories.sources import LARGEST_FILE, PIECE, find_files

# Under the home folder, on Windows and macOS.
_USUAL_FOLDERS = (
    "AppData/Local/PokerStars*/HandHistory",
    "Library/Application Support/PokerStars*/HandHistory",
    "AppData/Local/PokerStars*/TournSummary",
    "Library/Application Support/PokerStars*/TournSummary",
    "AppData/Roaming/winamax/documents/accounts/*/history",
    "Library/Application Support/winamax/documents/accounts/*/history",
    "Documents/888poker/HandHistory",
    "Documents/Unibet Poker/History/Exports",
    "Ignition Casino Poker/Hand History",
    "Bovada.lv Poker/Hand History",
)


class Change(NamedTuple):
    file: Path
    size: int
    modified: int
    before: Bookmark | None


class _End(NamedTuple):
    """Of a file. Its bookmark is good once so many hands, from all files, have been filed or skipped."""

    after: int
    file: Path
    bookmark: Bookmark
    has_hands: bool


def usual_folders(home: Path) -> list[Path]:
    """The sites' own history folders that this user has."""
    return [folder for pattern in _USUAL_FOLDERS for folder in sorted(home.glob(pattern)) if folder.is_dir()]


def changes(library: Library) -> tuple[list[Change], list[Skipped]]:
    """The files that are new or changed, found without opening any other; and the folders that are gone."""
    bookmarks, changed, gone = library.bookmarks(), [], []
    files: dict[Path, None] = {}
    for folder in library.watched_folders():
        try:
            files |= dict.fromkeys(find_files([folder]))
        except InputError:
            gone.append(Skipped(str(folder), 1, "cannot be read: the watched folder is not there", True))
    for file in files:
        with contextlib.suppress(OSError):
            status, before = file.stat(), bookmarks.get(file)
            if not before or (before.size, before.modified) != (status.st_size, status.st_mtime_ns):
                changed.append(Change(file, status.st_size, status.st_mtime_ns, before))
    return changed, gone


def import_watched(library: Library, job: Job | None = None, processes: int = 1) -> Outcomes:
    """Import what the watched folders have gained. If it is stopped, the next one goes on from that file."""
    changed, gone = changes(library)
    yield from gone
    ends: deque[_End] = deque()
    bookmarks: dict[Path, Bookmark] = {}

    def keep(filed: int, last: int) -> None:
        while ends and ends[0].after <= filed:
            _, file, bookmark, has_hands = ends.popleft()
            bookmarks[file] = bookmark._replace(last=last) if has_hands and last else bookmark

    filed = last = 0
    try:
        for outcome in store_hands(_new_hands(changed, ends, job or Job()), library, processes, "watched"):
            keep(filed, last)
            filed, last = filed + 1, outcome.id if isinstance(outcome, Imported) else 0
            yield outcome
    except Cancelled:
        keep(filed, last)
        library.keep_bookmarks(bookmarks)
        raise
    keep(filed, last)
    library.keep_bookmarks(bookmarks)


def _new_hands(changed: list[Change], ends: deque[_End], job: Job) -> Iterator[Unread | Skipped]:
    by_file, given = split_files([change.file for change in changed], job), 0
    for (file, size, modified, before), hands in zip(changed, by_file, strict=True):
        before = before or Bookmark(0, 0, 0, 0)
        # A file that has only grown is taken up at its last hand, which may have been half written.
        read = before.hands - 1 if _checksum(file, before.size, job) == before.checksum else 0
        checksum, count, given_before = _checksum(file, size, job), 0, given
        for hand in hands:
            count += isinstance(hand, Unread)
            if count > read or isinstance(hand, Skipped):
                given += 1
                if isinstance(hand, Unread) and count == max(before.hands, 1):
                    hand = hand._replace(begun=before.last)
                yield hand
            if isinstance(hand, Skipped) and hand.reason.startswith("cannot be read"):
                checksum = None  # The site may have it locked.
        if checksum is not None:
            # Until there is a newer last hand: a file that is being written anew is empty for a moment.
            bookmark = Bookmark(size, modified, checksum, count, before.last)
            ends.append(_End(given, file, bookmark, given > given_before))


def _checksum(file: Path, size: int, job: Job) -> int | None:
    """Of the first `size` bytes."""
    checksum = 0
    try:
        with file.open("rb") as opened:
            while size <= LARGEST_FILE and (piece := opened.read(min(16 * PIECE, size - opened.tell()))):
                job.check()
                checksum = zlib.crc32(piece, checksum)
    except OSError:
        return None
    return checksum
