"""`gecko pushfold`: shove and call charts for a whole table."""

import argparse
from typing import Any

from engine.base.arrays import Floats
from engine.base.errors import InputError
from engine.cards.combos import cell_text
from engine.solver.shoves.charts import ACCURACY, Charts, solve_charts
from engine.solver.shoves.game import ShoveTable
from engine.text.shoves import basis, cautions
from gecko_desktop.cli.arguments import read
from gecko_desktop.cli.icm import add_prizes, amount, amounts, tournament
from gecko_desktop.cli.output import print_json, print_table


def add_table(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--stacks", required=True, metavar="S1,S2,...", help="before posting, from first to act to big blind")
    add("--blinds", required=True, metavar="SB,BB")
    antes = parser.add_mutually_exclusive_group()
    antes.add_argument("--ante", metavar="A", help="from every player")
    antes.add_argument("--big-blind-ante", metavar="A", help="from the big blind alone")
    add_prizes(parser, required=False)
    add("--bounties", default="", metavar="B1,B2,...", help="by seat: money paid at once for a knockout")
    add("--bounty-pool", metavar="X", help="all bounty money still to be won, these bounties included")


def configure(parser: argparse.ArgumentParser) -> None:
    add_table(parser)
    add = parser.add_argument
    add("--lock", action="append", default=[], metavar="CHART=RANGE", help="such as 'BB vs BTN=22+, A8+'")
    add("--accuracy", type=float, default=ACCURACY, metavar="PERCENT", help="of the pot (default: 0.05)")


def table_data(arguments: argparse.Namespace) -> dict[str, Any]:
    stacks, blinds = read(amounts, arguments.stacks, "--stacks"), read(amounts, arguments.blinds, "--blinds")
    if len(blinds) != 2:
        raise InputError("takes the small blind and the big blind, such as 50,100", "--blinds")
    return {
        "stacks": stacks,
        "small_blind": blinds[0],
        "big_blind": blinds[1],
        "ante": amount(arguments.ante, "--ante") or 0,
        "big_blind_ante": amount(arguments.big_blind_ante, "--big-blind-ante") or 0,
        "icm": tournament(arguments, stacks).but(bounty_pool=amount(arguments.bounty_pool, "--bounty-pool")),
        "bounties": read(amounts, arguments.bounties, "--bounties"),
    }


def check_accuracy(arguments: argparse.Namespace) -> None:
    if arguments.accuracy is not None and not arguments.accuracy > 0:
        raise InputError("should be more than 0", "--accuracy")


def by_hand(values: Floats) -> dict[str, float]:
    return {cell_text(cell): value for cell, value in enumerate(values.tolist())}


def run(arguments: argparse.Namespace) -> None:
    check_accuracy(arguments)
    for lock in arguments.lock:
        if "=" not in lock:
            raise InputError(f"{lock!r} should be a chart's name, =, and a range", "--lock")
    setup = ShoveTable.from_data(table_data(arguments))
    locks = {name.strip(): hands for name, hands in (lock.split("=", 1) for lock in arguments.lock)}
    charts = solve_charts(setup, locks, arguments.accuracy)
    if arguments.json:
        print_json(_data(charts))
        return
    rows = [[name, f"{chart.share:6.1%}", chart.text] for name, chart in charts.charts.items()]
    print_table(["chart", " share", "hands"], rows, text_columns=3)
    print()
    evs = [[seat, f"{ev:,.4f}"] for seat, ev in zip(setup.seats, charts.ev, strict=True)]
    print_table(["seat", "prize equity" if setup.in_prizes else "chips won"], evs)
    print("", basis(charts), *cautions(charts), sep="\n")


def _data(charts: Charts) -> dict[str, Any]:
    return {
        "charts": {
            name: {"share": c.share, "reach": c.reach, "hands": by_hand(c.hands), "gains": by_hand(c.gains)}
            for name, c in charts.charts.items()
        },
        "ev": dict(zip(charts.setup.seats, charts.ev.tolist(), strict=True)),
        "exploitability": charts.exploitability,
        "cautions": cautions(charts),
    }
