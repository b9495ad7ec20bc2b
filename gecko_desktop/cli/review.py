"""`gecko review`: grade the decisions of hands really played."""

import argparse
import json
import sys
import zlib
from collections.abc import Iterator
from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

from engine.base.errors import InputError
from engine.base.files import write_whole
from engine.base.jobs import CORES, Job, limit_threads
from engine.base.stored import make_folder
from engine.cards.combos import COMBOS, combo_text, unblocked
from engine.histories.library import Library
from engine.histories.notes.reads import noted_reads
from engine.histories.played_hand import PlayedHand
from engine.histories.processes import warm_in_order
from engine.opponents.pool.reading import Replay
from engine.opponents.population.files import AUTOMATIC
from engine.payouts.structures import Terms
from engine.review.answers import Answer
from engine.review.decisions import PlayedSpot
from engine.review.grading import Graded, grade
from engine.review.ranges import spots_of
from engine.review.setting import Setting, Settings
from engine.scenario.file import scenario_text
from engine.table.betting import BOARD_SIZES, PREFLOP, STREETS
from engine.text.played_spot import study_decision
from engine.text.review import Words, cautions
from gecko_desktop.cli.arguments import STANDARDS, add_standard, check_library, read
from gecko_desktop.cli.icm import add_prizes, average_stack, payouts
from gecko_desktop.cli.population import hands_in
from gecko_desktop.cli.reads import SeatReads, add_reads

_HANDS_AT_ONCE, _MOST_PROCESSES = 16, 8
Batch = list[tuple[PlayedHand, Setting]]
_COMBO_NAMES = np.array([combo_text(combo) for combo in range(COMBOS)])


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("paths", nargs="+", type=Path, metavar="PATH", help="hand histories, or hands typed as notes")
    add("--model", default=AUTOMATIC, metavar="NAME", help="the pool (default: the one that suits each hand)")
    add("--library", type=Path, metavar="DB", help="a hand library to take profiles and the rake from")
    add_reads(parser)
    add("--everyone", action="store_true", help="each player whose cards are known, not only the hero")
    add(
        "--street", action="append", type=str.lower, choices=STREETS, help="only this street; may be repeated"
    )
    add("--best-play", action="store_true", help="solve best play more finely, heads-up after the flop")
    add_standard(parser)
    add("--studies", type=Path, metavar="FOLDER", help="write each decision there as a scenario")
    add_prizes(parser, required=False, other_stacks=False)
    add("--ranges", action="store_true", help="with --json, each opponent's estimated range")


def run(arguments: argparse.Namespace) -> None:
    settings = read(Settings, arguments.model, "--model")
    check_library(arguments.library)
    terms, reads = _terms(arguments), SeatReads(arguments.read)
    if arguments.studies:
        make_folder(arguments.studies)
    hands, printed = hands_in(arguments.paths), False
    if arguments.read:
        reads.check(listed := list(hands), everyone=arguments.everyone)
        hands = iter(listed)
    with Library.open(arguments.library) if arguments.library else nullcontext() as library:
        work = (
            (hand, settings.of(hand, library, Job(), None if arguments.everyone else hand.hero))
            for hand in hands
        )
        work = (
            (hand, replace(setting, terms=terms) if terms and hand.tournament else setting)
            for hand, setting in work
        )
        work = ((hand, replace(setting, reads=noted_reads(hand) | reads.at(hand))) for hand, setting in work)
        batches = iter(lambda: list(islice(work, _HANDS_AT_ONCE)), [])
        for text in _reports(batches, arguments):
            printed |= bool(text)
            print(text, end="")
    if not (printed or arguments.street):
        hint = "" if arguments.everyone else "; for hands that name no hero, add --everyone"
        print(f"gecko: no player whose cards are known has a decision to grade{hint}", file=sys.stderr)


def _terms(arguments: argparse.Namespace) -> Terms | None:
    if arguments.payouts is None:
        for flag, given in (
            ("--players-left", arguments.players_left),
            ("--average-stack", arguments.average_stack),
        ):
            if given is not None:
                raise InputError("needs --payouts", flag)
        return None
    return Terms.from_data(
        {
            "payouts": payouts(arguments),
            "players_left": arguments.players_left,
            "average_stack": average_stack(arguments),
        }
    )


def _reports(batches: Iterator[Batch], arguments: argparse.Namespace) -> Iterator[str]:
    report = partial(_report, arguments)
    limit_threads(1)
    try:
        yield from warm_in_order(report, batches, min(CORES, _MOST_PROCESSES))
    finally:
        limit_threads(CORES)


def _report(arguments: argparse.Namespace, batch: Batch) -> str:
    return "".join(
        f"{json.dumps(_line(graded, study, arguments.ranges), allow_nan=False)}\n"
        if arguments.json
        else _in_words(graded, study, first=not at)
        for hand, setting in batch
        for at, (graded, study) in enumerate(_review(hand, setting, arguments))
    )


def _review(
    hand: PlayedHand, setting: Setting, arguments: argparse.Namespace
) -> Iterator[tuple[Graded, Path | None]]:
    seats = [
        s for s, cards in enumerate(hand.cards) if len(cards) == 2 and (arguments.everyone or s == hand.hero)
    ]
    if not seats or hand.two_boards:
        return
    replay, job = Replay(hand), Job(repeatable=True)
    spots = [spot for seat in seats for spot in spots_of(hand, seat, setting, replay, _streets(arguments))]
    for spot in sorted(spots, key=lambda spot: spot.turn):
        graded = grade(spot, job, STANDARDS[arguments.grade_by], "fine" if arguments.best_play else "usual")
        yield graded, arguments.studies and _write_study(spot, arguments.studies, job)


def _write_study(spot: PlayedSpot, folder: Path, job: Job) -> Path:
    """Hands of different files may have the same numbers, so the name also has a checksum of the scenario."""
    text = scenario_text(study_decision(spot.hand, spot.turn, spot.setting, job=job))
    path = folder / f"hand-{spot.hand.ordinal}-action-{_entry(spot)}-{zlib.crc32(text.encode()):08x}.gecko"
    write_whole(path, text)
    return path


def _streets(arguments: argparse.Namespace) -> list[int]:
    return [STREETS.index(street) for street in arguments.street or STREETS]


def _line(graded: Graded, study: Path | None, with_ranges: bool) -> dict[str, Any]:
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
        "remark": graded.remark,
        "unit": "prize money" if graded.in_prizes else "chips",
        "pool": _answer(graded.answer),
        "best_play": graded.best_play and _answer(graded.best_play) | {"quick": graded.best_play.quick},
        "cautions": cautions(graded),
    }
    if table.street == PREFLOP:
        line["professionals"] = spot.professionals.tolist()
    if study:
        line["study"] = str(study)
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
        | {"uncertainty": answer.uncertainty(option)}
        for option in answer.options
    ]
    return {"best": answer.best.name, "loss": answer.loss, "close": answer.close, "options": options}


def _in_words(graded: Graded, study: Path | None, first: bool) -> str:
    words, hand = Words(graded), graded.spot.hand
    heading = f"\n{hand.site} hand {hand.number or hand.ordinal + 1}. {words.rake()}\n" if first else ""
    lines = [
        words.price(),
        words.verdict(),
        words.reason(),
        f"Against the pool: {words.options(graded.answer)}",
    ]
    lines += [
        words.best_play() or words.professionals(),
        words.difference(),
        f"Study: {study}" if study else "",
    ]
    body = "".join(f"    {line}\n" for line in (*lines, *words.reads(), *cautions(graded)) if line)
    return f"{heading}  {words.spot()}\n{body}"
