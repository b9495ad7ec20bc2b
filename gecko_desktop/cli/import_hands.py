"""`gecko import`: read hand histories into the hand library."""

import argparse
import itertools
import json
import os
import shutil
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import IO, get_args

from engine.base.errors import InputError
from engine.histories.importing import (
    MOST_PROCESSES,
    Imported,
    ImportedSummary,
    Outcomes,
    by_cause,
    import_files,
    tally,
)
from engine.histories.library import Library, default_path
from engine.histories.played_hand import Skipped, caseless
from engine.histories.processes import collect_seldom
from engine.histories.sources import find_files
from engine.histories.tournament_log import Filing
from engine.histories.watching import import_watched

_LISTED_AT_ONCE = 500


def configure(parser: argparse.ArgumentParser) -> None:
    paths = "a file, archive or folder; with none, the watched folders"
    parser.add_argument("paths", nargs="*", type=Path, metavar="PATH", help=paths)
    parser.add_argument("--library", type=Path, metavar="DB", help="a library other than your own")
    for flag, kind, name, purpose in (
        ("--watch", Path, "FOLDER", "pick up this folder's new hands from now on"),
        ("--unwatch", Path, "FOLDER", "stop watching it; its hands stay"),
        ("--me", str, "NAME", "one of your screen names"),
        ("--not-me", str, "NAME", "no longer one of them"),
    ):
        parser.add_argument(flag, action="append", default=[], type=kind, metavar=name, help=purpose)


def run(arguments: argparse.Namespace) -> None:
    files = find_files(arguments.paths)
    if arguments.paths and not files:
        raise InputError("there is no hand history in this folder", str(arguments.paths[0]))
    for folder in arguments.watch:
        if not os.path.isdir(folder):  # noqa: PTH112 - Path.is_dir raises on a name that is too long.
            raise InputError("there is no such folder", str(folder))
    collect_seldom()
    path = arguments.library or default_path()
    # The lists wait on disk, so that memory stays flat and a failure prints no half of a report.
    with _scratch() as hands, _scratch() as skipped, Library.open(path) as library:
        if not (_change_settings(arguments, library) or files or library.watched_folders()):
            raise InputError("name a file or folder to import, or a folder to watch with --watch")
        outcomes = import_files(files, library, processes=MOST_PROCESSES, listed=arguments.json)
        if arguments.watch or not files:
            outcomes = itertools.chain(outcomes, import_watched(library, processes=MOST_PROCESSES))
        counts, causes, summaries = _write_lists(outcomes, hands, skipped, arguments.json, bool(files))
        if arguments.json:
            _print_whole(hands, before='{"hands": [')
            _print_whole(skipped, before='], "skipped": [')
            print(f'], "added": {counts["added"]}, "corrected": {counts["corrected"]}, ', end="")
            print(
                f'"summaries": {json.dumps({kind: summaries[kind] for kind in get_args(Filing)})}, ', end=""
            )
            print(f'"causes": {json.dumps(dict(causes.most_common()))}}}')
        else:
            _print_whole(skipped)
            print(tally(counts["added"], counts["known"], counts["corrected"], counts["skipped"], summaries))
            print("".join(f"  {line}\n" for line in by_cause(causes)), end="")
            print(f"Hands in {path}: {len(library):,}")
            if folders := library.watched_folders():
                print(f"Watched: {', '.join(map(str, folders))}")
            if names := library.screen_names():
                print(f"You are: {', '.join(names)}")


def _change_settings(arguments: argparse.Namespace, library: Library) -> bool:
    """Whether any change was asked for."""
    if arguments.watch or arguments.unwatch:
        folders = {folder.resolve(): None for folder in [*library.watched_folders(), *arguments.watch]}
        for folder in arguments.unwatch:
            if folders.pop(folder.resolve(), "absent"):
                raise InputError("this folder is not watched", str(folder))
        library.set_watched_folders(folders)
    if arguments.me or arguments.not_me:
        dropped = set(map(caseless, arguments.not_me))
        names = [*library.screen_names(), *arguments.me]
        library.set_screen_names(name for name in names if caseless(name) not in dropped)
    return any((arguments.watch, arguments.unwatch, arguments.me, arguments.not_me))


def _scratch() -> IO[str]:
    return tempfile.SpooledTemporaryFile(2**18, "w+", encoding="utf-8", errors="backslashreplace")


def _print_whole(file: IO[str], before: str = "") -> None:
    print(end=before)
    file.seek(0)
    shutil.copyfileobj(file, sys.stdout)


def _write_lists(
    outcomes: Outcomes, hands: IO[str], skipped: IO[str], as_json: bool, must_read: bool
) -> tuple[Counter[str], Counter[str], Counter[Filing]]:
    """The counts of what became of the hands, of why they were skipped, and of the tournament summaries."""
    summaries: Counter[Filing] = Counter()
    causes: Counter[str] = Counter()
    counts: Counter[str] = Counter()
    first_unreadable = None
    while some := list(itertools.islice(outcomes, _LISTED_AT_ONCE)):
        read = [outcome for outcome in some if isinstance(outcome, Imported)]
        summaries.update(outcome.filing for outcome in some if isinstance(outcome, ImportedSummary))
        if as_json and read:
            listed = json.dumps([hand.summary for hand in read])[1:-1]
            hands.write(f", {listed}" if counts["added"] + counts["known"] else listed)
        counts.update(["added" if hand.new else "known" for hand in read])
        counts["corrected"] += sum(hand.corrected for hand in read)
        for outcome in [outcome for outcome in some if isinstance(outcome, Skipped)]:
            file, line, reason, whole_file, _ = outcome
            causes[outcome.cause] += 1
            if as_json:
                entry = json.dumps({"file": file, "line": line, "reason": reason})
                skipped.write(f", {entry}" if counts["skipped"] else entry)
            else:
                skipped.write(f"Skipped {file}, line {line}: {reason}\n")
            counts["skipped"] += 1
            counts["unreadable"] += whole_file
            first_unreadable = first_unreadable or outcome
    nothing_read = counts["added"] + counts["known"] + counts["skipped"] == counts["unreadable"]
    if must_read and first_unreadable and nothing_read and not summaries:
        raise InputError(first_unreadable.reason, first_unreadable.file)
    return counts, causes, summaries
