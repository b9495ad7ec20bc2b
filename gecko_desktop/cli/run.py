"""`gecko run`: every line of a scenario, priced."""

import argparse
import math
from dataclasses import asdict
from typing import Any

import numpy as np

from engine.base.errors import InputError
from engine.cards.combos import combo_text
from engine.scenario.addresses import parse_value
from engine.scenario.file import load_scenario
from engine.scenario.lines import name_of
from engine.scenario.model import Scenario
from engine.study.explaining.cautions import cautions
from engine.study.explaining.verdict import verdict
from engine.study.inputs.access import set_input
from engine.table.betting import chips_text
from engine.tree.analysis import Analysis, analyse
from engine.tree.deciding import DEFAULT_ACCURACY
from engine.tree.update import range_update
from gecko_desktop.cli.output import print_json, print_table

_LINE_KEYS = ("player", "frequency", "reach", "ev", "ev_all", "contribution", "unfinished")
_ERROR_KEYS = ("frequency_error", "reach_error", "ev_error", "ev_all_error", "contribution_error")
_ICM_KEYS = ("chip_ev", "chip_ev_all", "busts", "chip_ev_error", "bust_errors")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE")
    parser.add_argument(
        "--set", action="append", default=[], metavar="ADDRESS=VALUE", help="change one input"
    )
    parser.add_argument("--hands", metavar="LINE", help="list the hands that take this line's last action")
    parser.add_argument(
        "--accuracy",
        type=float,
        metavar="PERCENT",
        help=f"the exploitability at which solving stops (default {DEFAULT_ACCURACY})",
    )


def run(arguments: argparse.Namespace) -> None:
    scenario = load_scenario(arguments.file)
    for setting in arguments.set:
        scenario = _with_setting(scenario, setting)
    analysis = analyse(scenario, accuracy=arguments.accuracy)
    hands = None if arguments.hands is None else _hands(analysis, arguments.hands)
    if arguments.json:
        print_json(_as_data(analysis) | ({} if hands is None else {"hands": hands}))
        return
    _print_lines(analysis)
    if hands:
        print()
        rows = [
            [hand, *("-" if f is None else f"{f:.4f}" for f in row.values())] for hand, row in hands.items()
        ]
        print_table(["hand", *next(iter(hands.values()))], rows)


def _with_setting(scenario: Scenario, setting: str) -> Scenario:
    # Both a player's name and a value may hold "=", so a name that fits is skipped over first.
    named = max((len(name) for name in scenario.names if setting.startswith(f"{name}.")), default=0)
    at = setting.find("=", named)
    if at < 1:
        raise InputError("write ADDRESS=VALUE, such as bet.to=50", f"--set {setting}")
    address = setting[:at].strip()
    return set_input(scenario, address, parse_value(address, setting[at + 1 :].strip()))


def _hands(analysis: Analysis, line: str) -> dict[str, dict[str, float | None]]:
    update = range_update(analysis, line)
    return {
        combo_text(combo): {
            name: None if math.isnan(figures[combo]) else float(figures[combo])
            for name, figures in update.items()
        }
        for combo in np.flatnonzero(update["prior"])[::-1].tolist()
    }


def _as_data(analysis: Analysis) -> dict[str, Any]:
    in_prizes = analysis.scenario.in_prizes
    keys = _LINE_KEYS + _ERROR_KEYS * (not analysis.exact) + _ICM_KEYS * in_prizes
    data: dict[str, Any] = {
        "ev": dict(analysis.ev),
        "exact": analysis.exact,
        "error": analysis.error,
        "lines": {name: {key: asdict(line)[key] for key in keys} for name, line in analysis.lines.items()},
        "verdict": verdict(analysis).sentence,
        "warnings": [notice._asdict() for notice in cautions(analysis)],
    }
    if not analysis.exact:
        data["ev_errors"] = dict(analysis.ev_errors)
    if in_prizes:
        data["chip_ev"] = analysis.chip_ev
    if analysis.exploitability is not None:
        data |= {"exploitability": analysis.exploitability, "gains": dict(analysis.gains)}
    return data


def _figure(value: float, error: float = 0) -> str:
    return f"{round(value, 2) + 0.0:,.2f}" + (f" ±{error:.2g}" if error else "")


def _print_lines(analysis: Analysis) -> None:
    scenario, in_prizes = analysis.scenario, analysis.scenario.in_prizes
    print(*filter(None, [scenario.title, verdict(analysis).sentence]), sep="\n", end="\n\n")
    rows = []
    for name, line in analysis.lines.items():
        node = analysis.game.nodes[name]
        size = f" {chips_text(node.move.to)}" if node.move.aggressive else ""
        rows.append(
            [
                "  " * name.count("/") + name_of(name) + size + " (checks down)" * node.unfinished,
                line.player,
                _figure(100 * line.frequency, 100 * line.frequency_error) + "%",
                _figure(line.ev, line.ev_error),
                _figure(line.ev_all, line.ev_all_error),
                _figure(line.contribution, line.contribution_error),
                *([_figure(line.chip_ev or 0, line.chip_ev_error)] * in_prizes),
            ]
        )
    if rows:
        heading = ["line", "player", "frequency", "EV", "EV, all hands", "contribution"]
        print_table(heading + ["chip EV"] * in_prizes, rows, text_columns=2)
        print()
    evs = ", ".join(f"{name} {_figure(ev, analysis.ev_errors[name])}" for name, ev in analysis.ev.items())
    method = "exact" if analysis.exact else "sampled, with one standard error"
    print(f"{'Prize equity' if in_prizes else 'EV'} ({method}): {evs}")
    if analysis.exploitability is not None:
        print(f"Exploitability: {analysis.exploitability:.3f}% of the {'prize pool' if in_prizes else 'pot'}")
    for notice in cautions(analysis):
        print(f"Note{f' on {notice.line}' if notice.line else ''}: {notice.text}")
