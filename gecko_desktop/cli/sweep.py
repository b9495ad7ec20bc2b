"""`gecko sweep`: each action's EV as inputs change."""

import argparse
import json
import math
import sys
from typing import Any

from engine.analysis.sensitivity.prices import Pricer
from engine.analysis.sensitivity.sweep import MAX_POINTS, Axis, Sweep, evenly, sweep
from engine.base.errors import InputError
from engine.base.places import faults_in
from engine.scenario.addresses import parse_value
from engine.scenario.file import load_scenario
from engine.scenario.game import build_game
from engine.scenario.sizes import Size
from engine.text.sensitivity import csv_text, noise_caution, rows_of
from gecko_desktop.cli.output import print_json, print_table

_FORMS = "write ADDRESS=V1,V2,... or ADDRESS=LOW:HIGH:COUNT or ADDRESS=[JSON array]"


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", metavar="FILE")
    values = "V1,V2,... or LOW:HIGH:COUNT or a JSON array; the first --vary changes slowest"
    add("--vary", action="append", required=True, metavar="ADDRESS=VALUES", help=values)
    add("--line", metavar="LINE", help="price the hero's decision after this line, not the first")
    add("--csv", action="store_true", help="print CSV instead of text")


def run(arguments: argparse.Namespace) -> None:
    if arguments.csv and arguments.json:
        raise InputError("choose one of --csv and --json")
    axes = [_read_axis(text) for text in arguments.vary]
    game = build_game(load_scenario(arguments.file))
    # Even a decision with one action, which the window would pass over.
    first = next((node.line for node in game.decisions if node.table.actor == game.spot.hero), None)
    result = sweep(Pricer.at(game, first if arguments.line is None else arguments.line), axes)
    if arguments.json:
        print_json({"rows": list(rows_of(result)), "exact": not result.pricer.is_noisy})
    elif arguments.csv:
        sys.stdout.write(csv_text(result))
    else:
        _print_text(result)


def _read_axis(text: str) -> Axis:
    address, equals, values = (part.strip() for part in text.partition("="))
    with faults_in(f"--vary {text:.80}"):
        if not (address and equals and values):
            raise InputError(_FORMS)
        axis = Axis(address, _read_values(address, values))
        try:
            json.dumps(axis.values, allow_nan=False)
        except ValueError:
            raise InputError("values should be finite numbers") from None
    return axis


def _read_values(address: str, text: str) -> list[Any]:
    if text.startswith("["):
        try:
            return list(json.loads(text))
        except (ValueError, RecursionError):
            if "[/" not in text or '"' in text:  # `[50]AKs[/50]` is range text.
                raise InputError("this is not a JSON array") from None
    is_text = parse_value(address, "0") == "0"
    if ":" in text and not is_text:
        return _read_steps(address, [part.strip() for part in text.split(":")])
    if not all(parts := [part.strip() for part in text.split(",")]):
        raise InputError("a value between commas is missing")
    return [parse_value(address, part) for part in parts]


def _read_steps(address: str, parts: list[str]) -> list[Any]:
    if len(parts) != 3:
        raise InputError(_FORMS)
    if not (parts[2].isdecimal() and len(parts[2]) < 10 and 1 <= int(parts[2]) <= MAX_POINTS):
        raise InputError(f"COUNT should be a whole number from 1 to {MAX_POINTS:,}, not {parts[2]!r:.40}")
    ends, count = [parse_value(address, part) for part in parts[:2]], int(parts[2])
    if all(type(end) in (int, float) and abs(end) < 1e300 for end in ends):
        values = evenly(float(ends[0]), float(ends[1]), count)
        return [int(value) if value.is_integer() and abs(value) < 2**53 else value for value in values]
    if address.endswith(".to") and all(isinstance(end, str) for end in ends):
        low, high = map(Size.parse, ends)
        if low.unit == high.unit and math.isfinite(low.amount):
            return [Size(amount, low.unit).written for amount in evenly(low.amount, high.amount, count)]
    raise InputError("LOW and HIGH should be numbers, or sizes in one unit such as 25%:150%")


def _print_text(result: Sweep) -> None:
    actions, rows = result.pricer.actions, list(rows_of(result))
    lines = []
    for row in rows:
        values = [f"{value:.6g}" if isinstance(value, float) else str(value) for value in row["set"].values()]
        evs = [f"{ev:.4f}" for ev in row["ev"].values()] if row["ev"] else ["-"] * len(actions)
        best = (row["best"] or "illegal") + ("" if row["possible"] else " *")
        lines.append([*values, best, *evs])
    print_table([*(axis.address for axis in result.axes), "best", *actions], lines, len(result.axes) + 1)
    if result.pricer.is_noisy:
        print(f"\n{noise_caution(result.pricer)}")
    if not result.possible.all():
        print("\n* Impossible: the typed numbers give the hero a different equity down sibling lines.")
    for line, row in zip(lines, rows, strict=True):
        if "reason" in row:
            print(f"At {', '.join(line[: len(result.axes)])}: {row['reason']}")
