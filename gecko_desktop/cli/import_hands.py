"""`gecko import`: read hand histories into the hand library."""

import argparse
import itertools
import json
import shutil
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import IO

from engine.base.errors import InputError
from engine.histories.importing import MOST_PROCESSES, Outcomes, import_files
from engine.histories.library import Library, default_path
from engine.histories.played_hand import Skipped
from engine.histories.processes import collect_seldom
from engine.histories.sources import find_files

_LISTED_AT_ONCE = 500


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", type=Path, metavar="PATH", help="a file, archive or folder")
    parser.add_argument("--library", type=Path, metavar="DB", help="a library other than your own")


def run(arguments: argparse.Namespace) -> None:
    files = find_files(arguments.paths)
    if not files:
        raise InputError("there is no hand history in this folder", str(arguments.paths[0]))
    collect_seldom()
    path = arguments.library or default_path()
    # The lists wait on disk, so that memory stays flat and a failure prints no half of a report.
    with _scratch() as hands, _scratch() as skipped, Library.open(path) as library:
        outcomes = import_files(files, library, processes=MOST_PROCESSES)
        counts = _write_lists(outcomes, hands, skipped, arguments.json)
        if arguments.json:
            print('{"hands": [', end="")
            _print_whole(hands)
            print('], "skipped": [', end="")
            _print_whole(skipped)
            print(f'], "added": {counts["added"]}}}')
        else:
            _print_whole(skipped)
            print("{added:,} added, {known:,} already there, {skipped:,} skipped.".format_map(counts))
            print(f"Hands in {path}: {len(library):,}")


def _scratch() -> IO[str]:
    return tempfile.SpooledTemporaryFile(2**18, "w+", encoding="utf-8", errors="backslashreplace")


def _print_whole(file: IO[str]) -> None:
    file.seek(0)
    shutil.copyfileobj(file, sys.stdout)


def _write_lists(outcomes: Outcomes, hands: IO[str], skipped: IO[str], as_json: bool) -> Counter[str]:
    counts: Counter[str] = Counter()
    first_unreadable = None
    while some := list(itertools.islice(outcomes, _LISTED_AT_ONCE)):
        read = [outcome for outcome in some if not isinstance(outcome, Skipped)]
        if as_json and read:
            listed = json.dumps([hand.summary for hand in read])[1:-1]
            hands.write(", " * bool(counts["added"] + counts["known"]) + listed)
        counts.update(["added" if hand.new else "known" for hand in read])
        for outcome in [outcome for outcome in some if isinstance(outcome, Skipped)]:
            file, line, reason, whole_file = outcome
            if as_json:
                entry = json.dumps({"file": file, "line": line, "reason": reason})
                skipped.write(", " * bool(counts["skipped"]) + entry)
            else:
                skipped.write(f"Skipped {file}, line {line}: {reason}\n")
            counts["skipped"] += 1
            counts["unreadable"] += whole_file
            first_unreadable = first_unreadable or outcome
    if first_unreadable and counts["added"] + counts["known"] + counts["skipped"] == counts["unreadable"]:
        raise InputError(first_unreadable.reason, first_unreadable.file)
    return counts
