"""`gecko flops`: one tree solved on many flops."""

import argparse
import sys
from pathlib import Path

from engine.base.errors import InputError
from engine.base.jobs import Job
from engine.cards.deck import parse_cards
from engine.cards.textures import DISTINCT_FLOPS, flop_subset
from engine.scenario.file import load_scenario
from engine.scenario.game import Game
from engine.solver.deciding import Request, check_accuracy
from engine.solver.kept.file import is_solve, read_scenario
from engine.solver.kept.flops import (
    Flop,
    averages,
    figures_of,
    flops_csv,
    on_flop,
    parse_flops,
    rows_at,
    solve_flops,
)
from engine.solver.kept.setup import USUAL_ACCURACY
from engine.text.solves import report_csv
from gecko_desktop.cli.arguments import add_effort, add_threads, use_threads
from gecko_desktop.cli.output import print_json, print_table


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a heads-up scenario that starts on a flop")
    which = parser.add_mutually_exclusive_group(required=True)
    which.add_argument("--boards", metavar="B1,B2,...", help="these flops, weighted alike")
    which.add_argument("--count", type=int, metavar="N", help=f"a weighted subset of the {DISTINCT_FLOPS:,}")
    add_effort(parser, USUAL_ACCURACY)
    parser.add_argument("--csv", action="store_true", help="print CSV, with each flop's texture")
    parser.add_argument(
        "--line", help="with --csv: the decision after this line of the flop, such as check/bet"
    )
    add_threads(parser)


def run(arguments: argparse.Namespace) -> None:
    use_threads(arguments)
    check_accuracy(arguments.accuracy)
    path = Path(arguments.file)
    scenario = read_scenario(path) if is_solve(path) else load_scenario(path)
    listed = arguments.boards is not None
    boards = (
        parse_flops(arguments.boards) if listed else flop_subset(arguments.count, parse_cards(scenario.dead))
    )
    for board in boards if listed else ():
        on_flop(scenario, board)  # A fault in the last should not wait for the others to be solved.
    game = on_flop(scenario, next(iter(boards)))
    if arguments.line is not None:
        if not arguments.csv:
            raise InputError("needs --csv; --json has every decision", "--line")
        if (node := game.node(arguments.line)).depth or not node.children:
            raise InputError("does not lead to a decision on the flop", arguments.line)
    request, flops = Request(Job(), arguments.accuracy or scenario.accuracy or USUAL_ACCURACY), list[Flop]()
    try:
        for flop in solve_flops(scenario, boards, request, arguments.effort, apart=True):
            flops.append(flop)
            if sys.stderr.isatty():
                print(f"{len(flops)} of {len(boards)} flops", end="\r", file=sys.stderr)
    finally:
        if flops:  # After Ctrl+C or a fault, hours of work are still worth having.
            _print(flops, game, arguments)


def _print(flops: list[Flop], game: Game, arguments: argparse.Namespace) -> None:
    if arguments.json:
        average = {"exploitability": None, **averages(flops)}
        print_json({"flops": [flop.model_dump() for flop in flops], "average": average})
    elif arguments.line is not None:
        print(report_csv(rows_at(flops, game.node(arguments.line)), game, game.node(arguments.line)), end="")
    elif arguments.csv:
        print(flops_csv(flops, game), end="")
    else:
        rows = [(flop.board, flop.weight, figures_of(flop)) for flop in flops]
        rows.append(("average", sum(flop.weight for flop in flops), averages(flops)))
        cells = [[name, f"{weight:.1%}", *map(_cell, figures.items())] for name, weight, figures in rows]
        print_table(["flop", "weight", *(name.removeprefix("frequency ") for name in rows[0][2])], cells)
        if flops[0].exploitability is None:
            print("\nQuick solves: the turn and river cards are pooled, so these figures are estimates.")


def _cell(pair: tuple[str, float]) -> str:
    name, figure = pair
    if name.startswith("ev "):
        return f"{figure:,.2f}"
    return f"{figure:.1%}" if " " in name else f"{figure:.2f}%"
