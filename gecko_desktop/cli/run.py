"""`gecko run`: every line of a scenario, priced."""

import argparse
import math
import os
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np

from engine.analysis.analyse import analyse
from engine.analysis.inputs.access import set_input
from engine.analysis.siblings import comparable
from engine.base.errors import InputError
from engine.cards.combos import combo_text
from engine.scenario.addresses import parse_value
from engine.scenario.estimates import rests_on_the_pool
from engine.scenario.file import load_scenario
from engine.scenario.lines import name_of
from engine.scenario.model import Scenario
from engine.solver.deciding import DEFAULT_ACCURACY, check_accuracy
from engine.solver.kept.file import is_solve, load_analysis, save_solve
from engine.table.betting import chips_text
from engine.text.cautions import cautions
from engine.text.lines import unfinished_words
from engine.text.verdict import verdict
from engine.tree.analysis import Analysis
from engine.tree.view import range_update
from gecko_desktop.cli.arguments import add_effort, add_threads, use_threads
from gecko_desktop.cli.output import print_json, print_table

_LINE_KEYS = ("player", "frequency", "reach", "ev", "ev_all", "contribution", "unfinished")
_ERROR_KEYS = ("frequency_error", "reach_error", "ev_error", "ev_all_error", "contribution_error")
_ICM_KEYS = ("chip_ev", "chip_ev_all", "busts", "chip_ev_error", "bust_errors")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a scenario, or a saved solve")
    parser.add_argument(
        "--set", action="append", default=[], metavar="ADDRESS=VALUE", help="change one input"
    )
    parser.add_argument("--hands", metavar="LINE", help="list the hands that take this line's last action")
    add_effort(parser, DEFAULT_ACCURACY)
    parser.add_argument("--save", type=Path, metavar="SOLVE", help="write the scenario with its solution")
    add_threads(parser)


def run(arguments: argparse.Namespace) -> None:
    use_threads(arguments)
    check_accuracy(arguments.accuracy)
    if arguments.save:
        _check_target(arguments.save)
    analysis = _analysis(Path(arguments.file), arguments)
    if arguments.save:
        save_solve(analysis.play, arguments.save)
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


def _analysis(path: Path, arguments: argparse.Namespace) -> Analysis:
    goes_on, saved = bool(arguments.set or arguments.accuracy or arguments.save), None
    if is_solve(path):
        saved = load_analysis(path, to_carry_on=goes_on)
        if not arguments.set and not _is_too_rough(saved, arguments.accuracy):
            return saved
    scenario = saved.scenario if saved else load_scenario(path)
    for setting in arguments.set:
        scenario = _with_setting(scenario, setting)
    return analyse(
        scenario,
        accuracy=arguments.accuracy,
        quick=bool(arguments.effort),
        effort=arguments.effort or "standard",
        previous=saved,
    )


def _is_too_rough(saved: Analysis, accuracy: float | None) -> bool:
    solution = saved.play.measured
    return bool(accuracy and (solution.of_pot > accuracy if solution else saved.quick))


def _check_target(path: Path) -> None:
    """Before the solve, which may take an hour."""
    if path.is_dir() or not os.access(path.absolute().parent, os.W_OK):
        raise InputError("cannot be saved: name a file in a folder that you can write to", str(path))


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
    keys = _LINE_KEYS + (() if analysis.exact else _ERROR_KEYS) + (_ICM_KEYS if in_prizes else ())
    data: dict[str, Any] = {
        "ev": dict(analysis.ev),
        "exact": analysis.exact and not rests_on_the_pool(analysis.game),
        "error": analysis.error,
        "lines": {name: {key: asdict(line)[key] for key in keys} for name, line in analysis.lines.items()},
        "verdict": verdict(analysis).sentence,
        "warnings": [notice._asdict() for notice in cautions(analysis)],
    }
    if not analysis.exact:
        data["ev_errors"] = dict(analysis.ev_errors)
    if in_prizes:
        data["chip_ev"] = analysis.chip_ev
    if analysis.quick or analysis.exploitability is not None:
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
        shown = comparable(line, node, analysis.game.spot.hero)
        size = f" {chips_text(node.move.to)}" if node.move.aggressive else ""
        ending = (
            f" ({unfinished_words(analysis.game)})"
            if node in analysis.play.leaves.estimated
            else " (checks down)"
        )
        rows.append(
            [
                "  " * name.count("/") + name_of(name) + size + (ending if node.unfinished else ""),
                line.player,
                _figure(100 * line.frequency, 100 * line.frequency_error) + "%",
                _figure(shown.ev, shown.ev_error),
                _figure(line.ev, line.ev_error),
                _figure(line.contribution, line.contribution_error),
                *([_figure(shown.chip_ev or 0, line.chip_ev_error)] if in_prizes else []),
            ]
        )
    if rows:
        heading = ["line", "player", "frequency", "EV", "EV when taken", "contribution"]
        print_table([*heading, "chip EV"] if in_prizes else heading, rows, text_columns=2)
        print()
    evs = ", ".join(f"{name} {_figure(ev, analysis.ev_errors[name])}" for name, ev in analysis.ev.items())
    method = "exact" if analysis.exact else "sampled, with one standard error"
    if analysis.quick:
        method = "quick solve, with its usual error"
    elif rests_on_the_pool(analysis.game):
        method = "estimated from how the pool plays" + (", with one standard error" if analysis.error else "")
    print(f"{'Prize equity' if in_prizes else 'EV'} ({method}): {evs}")
    if analysis.exploitability is not None:
        solution, share = analysis.play.measured, f"{analysis.exploitability:.3f}% of the"
        of_pot = f", and {solution.of_pot:.3f}% of what the pot is worth" if solution else ""
        print(f"Exploitability: {share} {'prize pool' + of_pot if in_prizes else 'pot'}")
    for notice in cautions(analysis):
        print(f"Note{f' on {notice.line}' if notice.line else ''}: {notice.text}")
