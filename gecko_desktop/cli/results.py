"""`gecko results`: winnings and statistics from the hand library."""

import argparse
import sys
from typing import Any

from engine.base.jobs import Job
from engine.text import results as sheets
from engine.tracker.books import Books
from engine.tracker.comparison import Compared, compare
from engine.tracker.winnings import Total, Winnings
from gecko_desktop.cli.filtering import add_filter, read_filter
from gecko_desktop.cli.output import print_json, print_table


def configure(parser: argparse.ArgumentParser) -> None:
    add_filter(parser)
    parser.add_argument("--by", choices=sheets.GROUPINGS, help="print this table alone")


def run(arguments: argparse.Namespace) -> None:
    path, wanted = read_filter(arguments)
    books, game = Books(path), wanted.game or "cash"
    every_game, selection = books.select(wanted, Job()), books.select(wanted.but(game=game), Job())
    if new_import := sheets.new_import(every_game):
        print(new_import, file=sys.stderr)
    apart = sheets.kept_apart(every_game, game)
    winnings, compared = Winnings(selection), compare(selection)
    if arguments.json:
        print_json(_data(winnings, compared) | {"needs_new_import": sheets.doubts(every_game)})
        return
    shown = [sheets.totals(winnings, arguments.by or "position"), sheets.statistics(compared)]
    if arguments.csv:
        print(shown[not arguments.by].csv, end="")
    elif arguments.by:
        print_table(shown[0].headings, shown[0].texts)
    elif not len(selection.seats):
        print(f"There is no cash hand. {apart}: see --game." if apart else sheets.why_none(selection))
    else:
        for name, figure, more in sheets.summary(winnings):
            print(f"{name}: {figure} ({more})" if more else f"{name}: {figure}")
        print(sheets.win_rate(winnings))
        if apart:
            print(f"{apart}: see --game.")
        if selection.for_study:
            print(sheets.not_counted(selection))
        for sheet in shown:
            print()
            print_table(sheet.headings, sheet.texts)


def _data(winnings: Winnings, compared: list[Compared]) -> dict[str, Any]:
    def table(totals: list[Total]) -> dict[str, Any]:
        return {
            each.name: {"hands": each.hands, "net_bb": each.net, "bb_per_100": each.rate, "error": each.error}
            for each in totals
        }

    total = winnings.total
    return {
        "hands": total.hands,
        "net_bb": total.net,
        "bb_per_100": total.rate,
        "error": total.error,
        "showdown_bb": winnings.showdown,
        "non_showdown_bb": winnings.non_showdown,
        "all_in_adjusted_bb": total.adjusted,
        "rake_bb": winnings.rake,
        "without_result": winnings.unknown,
        "money": {
            each.game.unit: {"net": each.net, "all_in_adjusted": each.adjusted, "rake": each.rake}
            for each in winnings.by_currency
        },
        "stats": {each.key: each.own.value for each in compared},
        "samples": {each.key: each.own.chances for each in compared},
        "pool": {each.key: each.pool.value for each in compared},
        "pluribus": {each.key: each.professionals.value for each in compared},
        "by_position": table(winnings.by_position()),
        "by_stake": table(sheets.grouped(winnings, "stake")),
    }
