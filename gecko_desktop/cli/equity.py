"""`gecko equity`: each range's share of the pot."""

import argparse
from dataclasses import asdict

from gecko_desktop.cli.output import print_json, print_table


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("ranges", nargs="+", metavar="RANGE", help="range text, such as 'QQ+, AKs'")
    add("--board", default="", metavar="CARDS", help="0, 3, 4 or 5 cards, such as Qh7s2c")
    add("--dead", default="", metavar="CARDS", help="cards that are out of the deck")
    add("--trials", type=int, metavar="N", help="sample N deals, even where exact is possible")
    add("--seed", type=int, metavar="S", help="which sample to take (default: 0)")


def run(arguments: argparse.Namespace) -> None:
    from engine.equity.calculator import compute_equity  # Loads numba, which --help can do without.

    result = compute_equity(
        arguments.ranges, arguments.board, arguments.dead, arguments.trials, arguments.seed
    )
    if arguments.json:
        print_json(asdict(result))
        return
    columns = {"equity": result.equity, "win": result.win, "tie": result.tie}
    if not result.exact:
        columns["error"] = result.error
    rows = [
        [_shortened(text), *(f"{column[seat]:.3%}" for column in columns.values())]
        for seat, text in enumerate(arguments.ranges)
    ]
    print_table(["range", *columns], rows)
    print("Exact." if result.exact else f"Sampled from {result.trials:,} deals; error is one standard error.")


def _shortened(text: str, width: int = 48) -> str:
    line = " ".join(text.split())
    return line if len(line) <= width else line[: width - 3] + "..."
