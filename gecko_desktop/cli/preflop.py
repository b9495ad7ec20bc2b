"""`gecko preflop`: best play before the flop for a whole table."""

import argparse
from typing import Any

from engine.base.errors import InputError
from engine.solver.preflop.game import PreflopGame
from engine.solver.preflop.lines import read_line
from engine.solver.preflop.solution import Point, Solution, range_text
from engine.solver.preflop.solver import ReadWorth, solve_preflop, worth_of_reads
from engine.table.betting import chips_text
from engine.text.preflop import basis, situation
from gecko_desktop.cli.arguments import read
from gecko_desktop.cli.icm import amount, amounts
from gecko_desktop.cli.output import print_json, print_table
from gecko_desktop.cli.pushfold import add_table, by_hand, check_accuracy, table_data

_SIZES = ("opens", "three_bets", "four_bets", "five_bets")


def configure(parser: argparse.ArgumentParser) -> None:
    add_table(parser)
    add = parser.add_argument
    add("--straddle", metavar="S", help="from the first seat")
    add("--rake", metavar="PERCENT,CAP", help="none is taken from a hand that ends before the flop")
    add("--line", action="append", default=[], help="a decision to show, such as 'HJ raise 2.5, CO call'")
    for name in _SIZES:
        add(f"--{name.replace('_', '-')}", metavar="SIZES", help="such as 2.2x,3x (default: by depth)")
    add("--limps", choices=("anyone", "blinds", "no one"), default="blinds", help="who may limp first in")
    add("--shove-or-fold", action="store_true", help="whoever enters is all in")
    add("--lock", action="append", default=[], metavar="LINE=RANGE", help="such as 'BTN raise 2.5=22+, A2+'")
    add("--pool", action="append", default=[], metavar="SEAT=POOL", help="such as BB=bovada")
    add("--accuracy", type=float, metavar="BB", help="a hand (default: 0.002, or finer at a short table)")


def run(arguments: argparse.Namespace) -> None:
    check_accuracy(arguments)
    game = _game(arguments)
    solution, worth = solve_preflop(game, arguments.accuracy), {}
    if game.locks or game.pool_seats:
        worth = worth_of_reads(solution, solve_preflop(game.without_reads(), arguments.accuracy))
    points = {line: solution.at(line) for line in arguments.line}
    points = points or {point.line: point for point in solution.first_in()}
    if arguments.json:
        print_json(_data(solution, points, worth))
    else:
        _print(solution, points, worth)


def _game(arguments: argparse.Namespace) -> PreflopGame:
    data = table_data(arguments) | {"straddle": amount(arguments.straddle, "--straddle") or 0}
    if arguments.rake is not None:
        rake = [read(amounts, part, "--rake") for part in arguments.rake.replace("%", "").split(",")]
        if len(rake) > 2 or any(len(part) != 1 for part in rake):
            raise InputError("takes a percentage and a cap, such as 5,4", "--rake")
        data["rake"] = {"percent": rake[0][0], "cap": rake[1][0] if rake[1:] else None}
    sizes = {name: getattr(arguments, name) for name in _SIZES}
    data["sizes"] = {
        **{name: text.replace(",", " ").split() for name, text in sizes.items() if text is not None},
        "open_limps": arguments.limps,
        "shove_or_fold": arguments.shove_or_fold,
    }
    data["pool_seats"] = [
        {"seat": seat.upper(), "population": pool} for seat, pool in _pairs(arguments.pool, "--pool")
    ]
    game = PreflopGame.from_data(data)
    game.check()
    for line in arguments.line:
        if read_line(line, game.table(), game.names).table.finished:
            raise InputError(f"{line!r:.120} ends the hand, so there is no decision after it", "--line")
    locks = _pairs(arguments.lock, "--lock")
    return game.but(
        lines=(*arguments.line, *(line for line, _ in locks)),
        locks=[{"line": line, "hands": hands} for line, hands in locks],
    )


def _pairs(texts: list[str], flag: str) -> list[tuple[str, str]]:
    for text in texts:
        if "=" not in text:
            raise InputError(f"{text!r:.60} should have two parts, with = between them", flag)
    return [(left.strip(), right.strip()) for left, _, right in (text.partition("=") for text in texts)]


def _data(solution: Solution, points: dict[str, Point], worth: dict[str, ReadWorth]) -> dict[str, Any]:
    spots, flops = {}, {}
    for line, point in points.items():
        if flop := point.flop:
            flops[line] = {
                "pot": flop.in_play,
                "stacks": {point.names[seat]: flop.stacks[seat] for seat in flop.contenders},
                "ranges": {name: by_hand(hands) for name, hands in point.ranges.items()},
            }
        elif point.choices:
            actions = {
                choice.name: {
                    "share": choice.share,
                    "hands": by_hand(choice.hands),
                    "evs": by_hand(choice.evs),
                }
                for choice in point.choices
            }
            spots[line] = {"actor": point.actor, "reach": by_hand(point.reach), "actions": actions}
    return {
        "spots": spots,
        "flops": flops,
        "ev": solution.ev,
        "gains": solution.gains,
        "settled": solution.settled,
        "reads": {seat: figures._asdict() for seat, figures in worth.items()},
    }


def _print(solution: Solution, points: dict[str, Point], worth: dict[str, ReadWorth]) -> None:
    for line, point in points.items():
        if flop := point.flop:
            rows = [[name, range_text(hands)] for name, hands in point.ranges.items()]
            print(f"After {line}, the flop's pot is {chips_text(flop.in_play)}")
            print_table(["seat", "range"], rows, text_columns=2)
        else:
            held = point.reach >= 0.005 * point.reach.max()
            rows = [
                [
                    choice.name,
                    f"{choice.share:6.1%}",
                    "" if choice.name == "fold" else range_text(choice.hands * held),
                ]
                for choice in point.choices
            ]
            print(situation(point))
            print_table(["action", " share", "hands"], rows, text_columns=3)
        print()
    heading = ["seat", "prize equity" if solution.game.in_prizes else "chips won"]
    figures = {seat: [ev] for seat, ev in solution.ev.items()}
    if worth:
        heading += ["if no one adjusts", "without the reads"]
        figures = {seat: [each.adjusted, each.unadjusted, each.without] for seat, each in worth.items()}
    print_table(heading, [[seat, *(f"{ev:,.4f}" for ev in evs)] for seat, evs in figures.items()])
    print("", basis(solution), sep="\n")
