"""`gecko results`: winnings and statistics from the hand library."""

import argparse
import sys
from typing import Any

from engine.base.errors import InputError
from engine.base.jobs import Job
from engine.text import results as sheets
from engine.text import tournaments as words
from engine.tracker.books import Books
from engine.tracker.comparison import Compared, compare, split
from engine.tracker.filters import Filter
from engine.tracker.returns import Returns, by_currency, chip_ev_per_spin
from engine.tracker.statistics import BestPlay
from engine.tracker.tournaments import Tournament
from engine.tracker.winnings import Total, Winnings
from gecko_desktop.cli.filtering import add_filter, read_filter
from gecko_desktop.cli.output import print_headlines, print_json, print_sheet, print_table

_OF_TOURNAMENTS = ("tournament", *words.GROUPINGS)


def configure(parser: argparse.ArgumentParser) -> None:
    add_filter(parser)
    tables = (*sheets.GROUPINGS, *_OF_TOURNAMENTS)
    parser.add_argument("--by", choices=tables, help="print this table alone")


def run(arguments: argparse.Namespace) -> None:
    path, wanted = read_filter(arguments)
    of_tournaments = wanted.asks_of_tournaments or arguments.by in _OF_TOURNAMENTS
    books, game = Books(path), wanted.game or ("tournament" if of_tournaments else "cash")
    played = books.tournaments(Job()).chosen(wanted) if game.endswith("tournament") else None
    if arguments.by in _OF_TOURNAMENTS and not arguments.json:
        if played is None:
            raise InputError(f"{arguments.by} is a table of tournaments, not of --game {game}", "--by")
        whole = arguments.by == "tournament"
        sheet = words.listed(played[::-1]) if whole else words.totals(by_currency(played), arguments.by)
        print_sheet(sheet, arguments.csv)
        return
    every_game, selection = books.select(wanted, Job()), books.select(wanted.but(game=game), Job())
    if new_import := sheets.new_import(every_game):
        print(new_import, file=sys.stderr)
    apart = sheets.kept_apart(every_game, game)
    winnings, sample = Winnings(selection), books.sample(selection, Job())
    compared = compare(selection, sample)
    parts = split(selection, wanted.situation, sample) if wanted.situation else []
    if arguments.json:
        data = _data(winnings, compared) | {"needs_new_import": sheets.doubts(every_game)}
        data["splits"] = [
            where | {"share": own.value, "chances": own.chances, "pool": pool.value, "best_play": _best(best)}
            for where, own, pool, best in parts
        ]
        print_json(data if played is None else data | _tournament_data(played))
        return
    if played and not (arguments.csv or arguments.by):
        _print_money(played, wanted)
    shown = [sheets.totals(winnings, arguments.by or "position"), sheets.statistics(compared)]
    shown += [sheets.splits(parts)] if parts else []
    if arguments.csv:
        print(shown[not arguments.by].csv, end="")
    elif arguments.by:
        print_table(shown[0].headings, shown[0].texts)
    elif not len(selection.seats):
        if played:
            return
        print(f"There is no {game} hand. {apart}: see --game." if apart else sheets.why_none(selection))
    else:
        print_headlines(sheets.summary(winnings))
        print(sheets.win_rate(winnings))
        if apart:
            print(f"{apart}: see --game.")
        if selection.for_study:
            print(sheets.not_counted(selection))
        for sheet in shown:
            print()
            print_table(sheet.headings, sheet.texts)


def _print_money(played: list[Tournament], wanted: Filter) -> None:
    for returns in by_currency(played):
        print_headlines(words.headlines(returns, []))
        print(words.verdict(returns), end="\n\n")
    print_headlines(words.headlines(None, played))
    if cautions := words.cautions(played, wanted):
        print(cautions, end="\n\n")


def _tournament_data(played: list[Tournament]) -> dict[str, Any]:
    def figures(each: Returns) -> dict[str, Any]:
        names = ("net", "spent", "won", "fees", "bounties", "tickets", "re_entries", "roi")
        counts = {"tournaments": each.count, "in_the_money": each.cashes / each.count}
        return {name: getattr(each, name) for name in names} | counts | {"roi_interval": each.interval}

    totals, spins = by_currency(played), chip_ev_per_spin(played)
    count = sum(each.count for each in totals)
    return {
        "tournaments": count,
        "tournaments_left_out": len(played) - count,
        "in_the_money": sum(each.cashes for each in totals) / count if count else None,
        "roi": totals[0].roi if totals else None,
        "roi_interval": totals[0].interval if totals else None,
        "money": {each.currency: figures(each) for each in totals if each.currency},
        "spins": spins and dict(zip(("games", "chip_ev", "error"), spins, strict=True)),
    }


def _best(best: BestPlay) -> float | None:
    return best.share if best.chances else None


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
        "best_play": {each.key: _best(each.best) for each in compared},
        "by_position": table(winnings.by_position()),
        "by_stake": table(sheets.grouped(winnings, "stake")),
    }
