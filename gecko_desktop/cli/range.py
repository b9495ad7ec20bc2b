"""`gecko range`: count a range, and read it on a board."""

import argparse
from typing import Any

from engine.cards.combos import COMBOS, combo_text, unblocked
from engine.cards.deck import parse_board
from engine.ranges.categories import CATEGORIES, MADE_HANDS, membership
from engine.ranges.rules import range_on_board
from engine.ranges.text import format_range
from gecko_desktop.cli.arguments import read
from gecko_desktop.cli.output import print_json, print_table


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("text", metavar="TEXT", help='such as "QQ+, AKs:0.5", or on a board "top pair+"')
    parser.add_argument("--board", default="", metavar="CARDS", help="three to five cards, such as Kc9d7s")


def run(arguments: argparse.Namespace) -> None:
    board = read(parse_board, arguments.board, "--board")
    weights = range_on_board(arguments.text, board)
    combos = float(weights.sum())
    report: dict[str, Any] = {
        "combos": combos,
        "weights": {combo_text(c): float(weights[c]) for c in reversed(range(COMBOS)) if weights[c]},
        "text": format_range(weights),
    }
    if board:
        report["categories"] = dict(zip(CATEGORIES, (membership(board) @ weights).tolist(), strict=True))
    if arguments.json:
        print_json(report)
        return
    unseen = 52 - len(board)
    print(format_range(weights, unblocked(board)) or "(empty)")
    print(f"{combos:g} combos, {combos / (unseen * (unseen - 1) / 2):.1%} of all hands")
    for heading, made in (("made hand", True), ("draw", False)):
        rows = [
            (name, f"{count:g}", f"{count / combos:.1%}")
            for name, count in report.get("categories", {}).items()
            if count and (name in MADE_HANDS) == made
        ]
        if rows:
            print()
            print_table((heading, "combos", "share"), rows)
