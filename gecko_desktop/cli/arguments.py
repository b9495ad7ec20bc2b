"""How commands read their arguments."""

import argparse
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from engine.base.errors import InputError
from engine.base.jobs import limit_threads
from engine.base.places import faults_in
from engine.scenario.settings.leanings import Standard

Value = TypeVar("Value")
STANDARDS: dict[str, Standard] = {"both": "both", "best-play": "best play", "charts": "charts"}


def read(parse: Callable[[str], Value], text: str, place: str) -> Value:
    """An error names `place`, the argument that the text came from."""
    with faults_in(place):
        return parse(text)


def add_effort(parser: argparse.ArgumentParser, usual_accuracy: float) -> None:
    choices = parser.add_mutually_exclusive_group()
    stops = f"the exploitability at which a solve stops (default: the file's, or {usual_accuracy})"
    choices.add_argument("--accuracy", type=float, metavar="PERCENT", help=stops)
    for flag, effort, words in (
        ("--quick", "standard", "solve a heads-up flop or turn with later cards pooled"),
        ("--bulk", "bulk", "a rougher quick solve, in half the time"),
    ):
        choices.add_argument(flag, dest="effort", action="store_const", const=effort, help=words)


def add_threads(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--threads", type=int, metavar="N", help="use at most this many (default: every core)"
    )


def use_threads(arguments: argparse.Namespace) -> None:
    if arguments.threads is not None:
        if arguments.threads < 1:
            raise InputError(f"should be 1 or more, not {arguments.threads}", "--threads")
        limit_threads(arguments.threads)


def check_library(path: Path | None) -> None:
    """Opening a library that is not there would make an empty one."""
    if path and not path.is_file():
        raise InputError("there is no such library", str(path))


def add_standard(parser: argparse.ArgumentParser) -> None:
    told = "what a play is held to (default: best play and the pool both)"
    parser.add_argument("--grade-by", choices=STANDARDS, default="both", help=told)
