"""`gecko review`: grade the decisions of hands really played."""

import argparse
import json
import sys
from collections.abc import Iterator
from contextlib import nullcontext
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

from engine.base.jobs import CORES, Job, limit_threads
from engine.cards.combos import COMBOS, combo_text, unblocked
from engine.histories.library import Library
from engine.histories.played_hand import PlayedHand
from engine.histories.processes import warm_in_order
from engine.opponents.pool.reading import Replay
from engine.review.answers import Answer
from engine.review.best_play import BestPlay, best_play, can_solve
from engine.review.decisions import PlayedSpot, spots_of
from engine.review.grading import Graded, grade
from engine.review.setting import Setting, Settings
from engine.scenario.settings.gate import DEFAULT_POPULATION
from engine.table.betting import BOARD_SIZES, PREFLOP, STREETS
from engine.text.review import Words, cautions
from gecko_desktop.cli.arguments import check_library, read
from gecko_desktop.cli.population import hands_in

_HANDS_AT_ONCE, _MOST_PROCESSES = 16, 8
Batch = list[tuple[PlayedHand, Setting]]
_COMBO_NAMES = np.array([combo_text(combo) for combo in range(COMBOS)])


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("paths", nargs="+", type=Path, metavar="PATH", help="hand histories, or hands typed as notes")
    add("--model", default=DEFAULT_POPULATION, metavar="NAME", help="the pool (default: %(default)s)")
    add("--library", type=Path, metavar="DB", help="a hand library to take profiles and the rake from")
    add("--everyone", action="store_true", help="each player whose cards are known, not only the hero")
    add(
        "--street", action="append", type=str.lower, choices=STREETS, help="only this street; may be repeated"
    )
    add("--best-play", action="store_true", help="also solve decisions that are heads-up after the flop")
    add("--ranges", action="store_true", help="with --json, each opponent's estimated range")


def run(arguments: argparse.Namespace) -> None:
    settings = read(Settings, arguments.model, "--model")
    check_library(arguments.library)
    hands, printed = hands_in(arguments.paths), False
    with Library.open(arguments.library) if arguments.library else nullcontext() as library:
        work = (
            (hand, settings.of(hand, library, Job(), None if arguments.everyone else hand.hero))
            for hand in hands
        )
        batches = iter(lambda: list(islice(work, _HANDS_AT_ONCE)), [])
        for text in _reports(batches, arguments):
            printed |= bool(text)
            print(text, end="")
    if not (printed or arguments.street):
        hint = "" if arguments.everyone else "; for hands that name no hero, add --everyone"
        print(f"gecko: no player whose cards are known has a decision to grade{hint}", file=sys.stderr)


def _reports(batches: Iterator[Batch], arguments: argparse.Namespace) -> Iterator[str]:
    report = partial(_report, arguments)
    if arguments.best_play:  # A solve uses every core itself.
        yield from map(report, batches)
        return
    limit_threads(1)
    try:
        yield from warm_in_order(report, batches, min(CORES, _MOST_PROCESSES))
    finally:
        limit_threads(CORES)


def _report(arguments: argparse.Namespace, batch: Batch) -> str:
    return "".join(
        f"{json.dumps(_line(graded, solved, arguments.ranges), allow_nan=False)}\n"
        if arguments.json
        else _in_words(graded, solved, first=not at)
        for hand, setting in batch
        for at, (graded, solved) in enumerate(_review(hand, setting, arguments))
    )


def _review(
    hand: PlayedHand, setting: Setting, arguments: argparse.Namespace
) -> Iterator[tuple[Graded, BestPlay | None]]:
    seats = [
        s for s, cards in enumerate(hand.cards) if len(cards) == 2 and (arguments.everyone or s == hand.hero)
    ]
    if not seats or hand.two_boards:
        return
    replay, job = Replay(hand), Job(repeatable=True)
    spots = [spot for seat in seats for spot in spots_of(hand, seat, setting, replay, _streets(arguments))]
    for spot in sorted(spots, key=lambda spot: spot.turn):
        solved = best_play(spot, job) if arguments.best_play and can_solve(spot) else None
        yield grade(spot, job), solved


def _streets(arguments: argparse.Namespace) -> list[int]:
    return [STREETS.index(street) for street in arguments.street or STREETS]


def _line(graded: Graded, solved: BestPlay | None, with_ranges: bool) -> dict[str, Any]:
    spot = graded.spot
    hand, table = spot.hand, spot.table
    line = {
        "hand": hand.ordinal,
        "action": _entry(spot),
        "player": hand.names[spot.seat],
        "street": STREETS[table.street],
        "pot": round(table.in_play, 6),
        "to_call": round(table.to_call, 6),
        "equity": graded.equity,
        "played": graded.answer.played,
        "grade": graded.grade,
        "unit": "prize money" if graded.in_prizes else "chips",
        "pool": _answer(graded.answer),
        "best_play": solved and _answer(solved.answer) | {"quick": solved.quick},
        "cautions": cautions(graded),
    }
    if table.street == PREFLOP:
        line["professionals"] = spot.professionals.tolist()
    if with_ranges:
        free = unblocked(spot.board + spot.cards)
        line["ranges"] = {
            hand.names[seat]: dict(zip(_COMBO_NAMES[free].tolist(), weights[free].tolist(), strict=True))
            for seat, weights in graded.ranges.items()
        }
    return line


def _entry(spot: PlayedSpot) -> int:
    """Where the action stands in the hand's record, or would stand had the hand gone on."""
    hand = spot.hand
    if spot.played:
        return hand.actions[spot.turn].entry
    if not hand.actions:
        return len(hand.names) * (hand.site == "PHH")
    last, counts_deals = hand.actions[-1], hand.actions[0].entry > 0
    return last.entry + 1 + (BOARD_SIZES.index(len(spot.board)) - last.street) * counts_deals


def _answer(answer: Answer) -> dict[str, Any]:
    options = [
        {key: value for key, value in option._asdict().items() if value is not None}
        for option in answer.options
    ]
    return {"best": answer.best.name, "loss": answer.loss, "close": answer.close, "options": options}


def _in_words(graded: Graded, solved: BestPlay | None, first: bool) -> str:
    words, hand = Words(graded), graded.spot.hand
    heading = f"\n{hand.site} hand {hand.number or hand.ordinal + 1}. {words.rake()}\n" if first else ""
    lines = [
        words.price(),
        words.verdict(),
        words.reason(),
        f"Against the pool: {words.options(graded.answer)}",
    ]
    if solved:
        lines += [words.best_play(solved), words.difference(solved)]
    elif graded.spot.table.street == PREFLOP and not graded.chart:
        lines.append(words.professionals())
    body = "".join(f"    {line}\n" for line in (*lines, *words.reads(), *cautions(graded)) if line)
    return f"{heading}  {words.spot()}\n{body}"
