"""`gecko outlook`: the chance of being a winner, downswings and the risk of ruin."""

import argparse

import numpy as np

from engine.base.errors import InputError
from engine.base.jobs import Job
from engine.text import outlook as words
from engine.tracker.books import Books
from engine.tracker.outlook import look_ahead, track_records
from gecko_desktop.cli.filtering import add_filter, read_filter
from gecko_desktop.cli.output import print_headlines, print_json, print_sheet


def configure(parser: argparse.ArgumentParser) -> None:
    add_filter(parser)
    add = parser.add_argument
    add("--of", choices=words.STEPS, help="the game (default: the first that was played enough)")
    add("--length", type=int, metavar="N", help="hands, tournaments or hours to look ahead")
    add("--bankroll", type=float, metavar="AMOUNT", help="in money, or for online cash in big blinds")
    add("--rate", type=float, help="take this as true: BB/100, percent of ROI, or money an hour")


def run(arguments: argparse.Namespace) -> None:
    path, wanted = read_filter(arguments)
    books = Books(path)
    records = track_records(books, books.select(wanted, Job()), Job())
    if not (record := next((each for each in records if arguments.of in (None, each.kind)), None)):
        raise InputError(words.TOO_FEW)
    scale = words.rate_scale(record)
    rate = None if arguments.rate is None else arguments.rate * scale
    outlook = look_ahead(record, arguments.length, arguments.bankroll, rate)
    if arguments.json:
        print_json(
            {
                "of": record.kind,
                "unit": words.unit(record),
                "length": outlook.length,
                "bankroll": outlook.bankroll,
                "winner": record.chance_of_winning,
                "winner_by_results_alone": record.chance_by_results_alone,
                "true_rate": record.true_rate.mean / scale,
                "error": record.true_rate.stdev / scale,
                "chance_of_profit": outlook.chance_of_profit,
                "downswing": float(np.median(outlook.downswings)),
                "risk_of_ruin": outlook.risk_of_ruin(outlook.bankroll),
            }
        )
        return
    if not arguments.csv:
        print(words.verdict(outlook))
        print_headlines(words.headlines(outlook))
        print(words.basis(outlook), end="\n\n")
    print_sheet(words.risks(outlook), arguments.csv)
