"""`gecko leaks`: grade a player's hands, and name what costs most."""

import argparse
import sys
from typing import Any

from engine.base.jobs import Job
from engine.opponents.population.files import AUTOMATIC
from engine.scenario.settings.leanings import GradedBy
from engine.table.betting import STREETS
from engine.text import results as sheets
from engine.text.leaks import leak_detail, leak_title, pool_advice, pool_title
from engine.tracker.books import Books
from engine.tracker.losses import GROUPS, Loss
from engine.tracker.pool_leaks import pool_leaks
from gecko_desktop.cli.arguments import STANDARDS, add_standard
from gecko_desktop.cli.filtering import add_filter, read_filter
from gecko_desktop.cli.output import print_json, print_sheet


def configure(parser: argparse.ArgumentParser) -> None:
    add_filter(parser)
    add_standard(parser)
    parser.add_argument("--by", choices=GROUPS, help="print the EV lost in these groups alone")
    parser.add_argument(
        "--model", default=AUTOMATIC, metavar="NAME", help="the opponents' pool (default: by the hand)"
    )


def run(arguments: argparse.Namespace) -> None:
    path, wanted = read_filter(arguments)
    books = Books(path, GradedBy(arguments.model, STANDARDS[arguments.grade_by]))
    books.grade(wanted, Job(_show_progress if sys.stderr.isatty() else None))
    if sys.stderr.isatty():
        print(end="\r" + " " * 20 + "\r", file=sys.stderr)
    selection = books.select(wanted, Job()).one_game()
    report, theirs = books.leaks(wanted, Job()), pool_leaks(selection).leaks
    if arguments.json:
        leaks = [
            {
                "title": leak_title(leak),
                "street": STREETS[leak.street],
                "did": leak.did,
                "count": leak.times,
                "chances": leak.chances,
                "cost_bb_per_100": leak.cost,
                "error": leak.error,
                "trend": leak.trend,
                "detail": leak_detail(leak),
                "statistic": leak.statistic or None,
                "best_play": leak.strong,
            }
            for leak in report.leaks
        ]
        pool = [
            {
                "title": pool_title(each),
                "seen": each.seen.value,
                "count": each.seen.chances,
                "price": each.price,
            }
            for each in theirs
        ]
        groups = {f"by_{by}": {each.name: _loss(each) for each in report.losses.grouped(by)} for by in GROUPS}
        totals = {"hands": report.hands, "decisions": report.decisions, "grades": report.grades}
        print_json(
            {**totals, "leaks": leaks, "pool_leaks": pool, "ev_lost": _loss(report.losses.total) | groups}
        )
    elif arguments.by:
        print_sheet(sheets.losses([report.losses.total, *report.losses.grouped(arguments.by)]), arguments.csv)
    elif arguments.csv:
        print(sheets.leaks(report).csv, end="")
    else:
        print(sheets.graded(report, selection))
        for leak in report.leaks:
            print(f"\n{leak_title(leak)}: {sheets.cost(leak)}\n  {leak_detail(leak)}")
        if report.losses.total.decisions:
            print()
            print_sheet(sheets.losses([each for by in GROUPS for each in report.losses.grouped(by)]), False)
        print("\nWhere the pool leaks" if theirs else "")
        for each in theirs:
            print(f"{pool_title(each)} ({each.seen.chances:,} bets)\n  {pool_advice(each)}")


def _loss(loss: Loss) -> dict[str, Any]:
    return {"bb_per_100": loss.cost} | {
        name: getattr(loss, name) for name in ("error", "decisions", "mistakes", "trend")
    }


def _show_progress(done: float) -> None:
    print(end=f"\rGrading: {done:.0%}", file=sys.stderr, flush=True)
