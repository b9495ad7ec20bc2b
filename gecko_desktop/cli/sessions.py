"""`gecko sessions`: live sessions, and their hourly rate."""

import argparse
import sys
from pathlib import Path

from engine.base.jobs import Job
from engine.histories.library import Library, default_path
from engine.histories.live_log import LiveLog
from engine.text import live as words
from engine.tracker.books import Books
from engine.tracker.filters import Filter
from engine.tracker.live import earnings_of
from engine.tracker.session_file import not_yet_in, read_sessions, sessions_csv
from gecko_desktop.cli.arguments import check_library
from gecko_desktop.cli.output import print_headlines, print_json, print_sheet


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--library", type=Path, metavar="DB", help="a library other than your own")
    add("--import", dest="file", type=Path, metavar="FILE", help="first add the sessions in this CSV file")
    add("--currency", default="$", help="of a file that names none (default: $)")
    add("--dates", choices=("day-first", "month-first"), help="for a file whose dates could be either")
    add("--since", default="", metavar="DATE", help="from this day, such as 2025-01-31")
    add("--until", default="", metavar="DATE", help="up to and including this day")
    add("--by", choices=words.GROUPINGS, help="print these totals instead of the list")
    add("--csv", action="store_true", help="print CSV instead of text")


def run(arguments: argparse.Namespace) -> None:
    path, wanted = (
        arguments.library or default_path(),
        Filter().but(since=arguments.since, until=arguments.until),
    )
    if arguments.file:
        day_first = arguments.dates and arguments.dates == "day-first"
        file = read_sessions(arguments.file, arguments.currency, day_first)
        with Library.open(path) as library:
            log = LiveLog(library)
            log.write(new := not_yet_in(log.sessions().values(), file.sessions))
        print(words.imported(file, len(new)), file=sys.stderr)
    check_library(arguments.library)
    live = Books(path).live(Job())
    chosen = live.chosen(wanted)
    totals = earnings_of(list(chosen.values()))
    if arguments.json:
        names = ("net", "hours", "hourly", "error", "interval", "big_blinds_hourly")
        money = {
            each.currency: {"sessions": each.count} | {name: getattr(each, name) for name in names}
            for each in totals
        }
        print_json({"sessions": len(chosen), "money": money})
    elif arguments.by:
        print_sheet(words.totals(totals, arguments.by), arguments.csv)
    elif arguments.csv:
        print(sessions_csv(chosen.values()), end="")
    elif not chosen:
        print("No session fits these dates." if live.by_id else words.NONE_YET)
    else:
        for each in totals:
            print_headlines(words.headlines(each))
            print(words.verdict(each), end="\n\n")
        print_sheet(words.listed(chosen, live.hand_counts), as_csv=False)
