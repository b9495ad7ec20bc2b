"""One tree solved on many flops, and the `.gflops` file that keeps what was found."""

import json
import re
from collections.abc import Generator, Iterable, Mapping, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from pydantic import Field

from engine.base.csv_text import csv_of
from engine.base.errors import InputError
from engine.base.files import read_text
from engine.base.jobs import Job, limit_threads, most_threads
from engine.base.memory import memory_for_work
from engine.base.records import Record
from engine.base.stored import refuse_newer
from engine.cards.deck import Cards, cards_text, parse_cards
from engine.cards.symmetry import RENAMED_CARDS, renamed_combos, renamings_that_keep
from engine.cards.textures import TEXTURES, texture_of
from engine.histories.processes import warm_in_order
from engine.ranges.text import parse_range
from engine.scenario.file import MAX_BYTES
from engine.scenario.game import Game, Node, build_game
from engine.scenario.model import Scenario
from engine.solver.deciding import Request, range_play, starting_ranges
from engine.solver.kept.setup import check_solvable
from engine.solver.points import Point
from engine.solver.quick.solve import Effort, is_worth_pooling, solve_quickly
from engine.solver.reports import ReportRow

FORMAT = 3
SUFFIX = ".gflops"
_QUICK_BYTES = 500 * 2**20  # that a process needs for the largest quick solve
_GOLDEN = 0.6180339887498949


class DecisionFigures(Record):
    """One decision on one flop. Pairs have the player out of position first."""

    reach: float
    frequencies: tuple[float, ...]
    ev: tuple[float, float]
    equity: tuple[float, float]


class Flop(Record):
    board: str
    weight: float
    ev: dict[str, float]  # by player
    equity: dict[str, float]
    frequency: dict[str, float]  # by line, at the first decision
    after_check: dict[str, float]  # the same for the reply to a check, which is where continuation bets are
    exploitability: float | None  # None after a quick solve
    decisions: dict[str, DecisionFigures] = Field(default_factory=dict)  # all of the flop's, from format 3


class FlopsReport(Record):
    format: int = FORMAT
    title: str
    scenario: str  # as its file would be
    accuracy: float  # of exact solves
    effort: Effort | None = None  # if its solves are quick
    planned: dict[str, float]  # each board's weight
    flops: tuple[Flop, ...] = ()

    @property
    def waiting(self) -> list[str]:
        """Not from aces down, as they are planned, so that a part of the report is like the whole."""
        done = {flop.board for flop in self.flops}
        spread = sorted(enumerate(self.planned), key=lambda pair: pair[0] * _GOLDEN % 1)
        return [board for _, board in spread if board not in done]

    def with_flop(self, flop: Flop) -> "FlopsReport":
        places = {board: at for at, board in enumerate(self.planned)}
        flops = sorted((*self.flops, flop), key=lambda each: places.get(each.board, 0))
        return self.model_copy(update={"format": FORMAT, "flops": tuple(flops)})


def parse_flops(text: str) -> dict[Cards, float]:
    """Listed flops weigh alike.

    >>> len(parse_flops("Ks8d3c, Ah Kh 2h; 7c7d2s 9s8s7s"))
    4
    """
    flops: list[Cards] = []
    for piece in re.split(r"[,;\n]", text):
        cards = _in_threes(piece.strip())
        flops += [flop for flop in cards if set(flop) not in map(set, flops)]
    if not flops:
        raise InputError("list some flops, such as Ks8d3c, AhKh2h", "boards")
    return dict.fromkeys(flops, 1 / len(flops))


def _in_threes(text: str) -> list[Cards]:
    flops, cards = list[Cards](), Cards()
    try:
        for word in text.split():
            cards = parse_cards(cards_text(cards) + word)
            if len(cards) == 3:
                flops, cards = [*flops, cards], ()
        if cards:
            raise InputError("a flop has three cards")
    except InputError as error:
        raise error.within(f"boards: {text:.40}") from None
    return flops


def on_flop(scenario: Scenario, flop: Cards) -> Game:
    """Figures are for whole ranges, so the hero's `hand` is left out."""
    if len(parse_cards(scenario.board)) != 3:
        raise InputError("should be a flop, for the tree to be solved on others", "board")
    try:
        game = build_game(scenario.model_copy(update={"board": cards_text(flop), "hand": None}))
    except InputError as error:
        raise error.within(cards_text(flop)) from None
    check_solvable(game)
    return game


def in_largest_flops(flops: Iterable[Cards]) -> float:
    """The work of all of them over that of the costliest. Suits that are alike are solved once."""
    shares = [(0.28, 0.61, 1.0)[len({card & 3 for card in flop}) - 1] for flop in flops]
    return sum(shares) / max(shares)


def solve_flops(
    scenario: Scenario, boards: Mapping[Cards, float], request: Request, effort: Effort | None, apart: bool
) -> Generator[Flop]:
    """In order. Flops that differ only by suits which the scenario treats alike are solved once."""
    renamings = RENAMED_CARDS[_suits_alike(scenario)]
    twin = {flop: min(map(sorted, renamings[:, flop].tolist())) for flop in boards}
    firsts = {tuple(twin[flop]): flop for flop in reversed(list(boards))}
    wanted, known = {flop: boards[flop] for flop in boards if firsts[tuple(twin[flop])] == flop}, {}
    with closing(_solve_each(scenario, wanted, request, effort, apart)) as solved:
        for flop, weight in boards.items():
            if flop in wanted:
                known[flop] = next(solved)
            yield known[firsts[tuple(twin[flop])]].but(board=cards_text(flop), weight=weight)


def _suits_alike(scenario: Scenario) -> list[int]:
    """The renamings that change nothing but the board. Any rule may name a suit, and so rules them out."""
    actions = [node.action for node in build_game(scenario).nodes.values() if node.line]
    if scenario.history or any(action.hands or action.hands_by_card for action in actions):
        return [0]
    ranges, renamed = [parse_range(player.range or "") for player in scenario.players], renamed_combos()
    candidates = renamings_that_keep(parse_cards(scenario.dead))
    return [each for each in candidates if all(np.array_equal(r[renamed[each]], r) for r in ranges)]


def _solve_each(
    scenario: Scenario, boards: Mapping[Cards, float], request: Request, effort: Effort | None, apart: bool
) -> Generator[Flop]:
    """Quick solves are too small to share out well, so with `apart` each core takes its own."""
    if not (effort and apart):
        yield from (_solve_flop(scenario, effort, request, board) for board in boards.items())
        return
    threads = most_threads()
    work = partial(_solve_apart, scenario, effort, request.accuracy)
    limit_threads(1)
    try:
        for flop in warm_in_order(
            work, iter(boards.items()), min(threads, memory_for_work() // _QUICK_BYTES)
        ):
            yield flop
            request.job.check()
    finally:
        limit_threads(threads)


def _solve_apart(scenario: Scenario, effort: Effort, accuracy: float, board: tuple[Cards, float]) -> Flop:
    limit_threads(1)  # A process that was not forked has not heard.
    return _solve_flop(scenario, effort, Request(Job(), accuracy), board)


def _solve_flop(
    scenario: Scenario, effort: Effort | None, request: Request, board: tuple[Cards, float]
) -> Flop:
    from engine.solver.browsing import Solve

    flop, weight = board
    game, job, names = on_flop(scenario, flop), request.job, scenario.names
    try:
        ranges = starting_ranges(game, job)
        if effort and is_worth_pooling(game):
            solve = Solve(solve_quickly(game, ranges, job, effort))
        else:
            solve = Solve(range_play(game, ranges, request))
    except InputError as error:
        raise error.within(cards_text(flop)) from None
    points = {node.line: solve.at(node.line, job=job) for node in game.decisions if not node.depth}
    root, (first, second) = points[""], first_decisions(game)

    def mix(node: Node | None) -> dict[str, float]:
        shares = points[node.line].frequencies.tolist() if node else []
        return dict(zip((child.line for child in node.children), shares, strict=True)) if node else {}

    return Flop(
        board=cards_text(flop),
        weight=weight,
        ev={names[seat]: held.mean(held.ev) for seat, held in root.players.items()},
        equity={names[seat]: held.mean(held.equity) for seat, held in root.players.items()},
        frequency=mix(first),
        after_check=mix(second),
        exploitability=solve.play.measured.exploitability if solve.play.measured else None,
        decisions={line: _figures_at(point) for line, point in points.items()},
    )


def _figures_at(point: Point) -> DecisionFigures:
    def short(figures: Iterable[float]) -> Any:
        return [round(float(np.nan_to_num(figure)), 6) for figure in figures]

    held = point.players.values()
    ev, equity = short(each.mean(each.ev) for each in held), short(each.mean(each.equity) for each in held)
    return DecisionFigures(reach=point.reach, frequencies=short(point.frequencies), ev=ev, equity=equity)


def reported_decisions(flops: Sequence[Flop], game: Game) -> list[Node]:
    """Those that every flop has figures for."""
    if all(flop.decisions for flop in flops):
        return [node for node in game.decisions if not node.depth]
    return [node for node in first_decisions(game) if node]


def rows_at(flops: Sequence[Flop], node: Node) -> list[ReportRow]:
    """A flop counts as often as it comes and the line is taken on it."""

    def row(flop: Flop) -> ReportRow:
        if not (here := flop.decisions.get(node.line)):  # An earlier format has EVs only for the start.
            mix, known = (flop.after_check, np.nan) if node.line else (flop.frequency, 1)
            ev, equity = (
                tuple(known * figure for figure in each.values()) for each in (flop.ev, flop.equity)
            )
            weight = flop.weight * flop.frequency.get(node.line, 1)
            return ReportRow(parse_cards(flop.board), weight, tuple(mix.values()), ev, equity)
        return ReportRow(
            parse_cards(flop.board), flop.weight * here.reach, here.frequencies, here.ev, here.equity
        )

    return [row(flop) for flop in flops]


def first_decisions(game: Game) -> tuple[Node, Node | None]:
    """The first decision, and the reply to a check there if the flop has one."""
    replies = (c for c in game.root.children if c.move.do == "check" and c.children and not c.depth)
    return game.root, next(replies, None)


def figures_of(flop: Flop) -> dict[str, float]:
    """Its figures under the names that they have in CSV."""
    return {
        **{f"ev {name}": ev for name, ev in flop.ev.items()},
        **{f"equity {name}": equity for name, equity in flop.equity.items()},
        **{f"frequency {line}": share for line, share in (flop.frequency | flop.after_check).items()},
        **({} if flop.exploitability is None else {"exploitability": flop.exploitability}),
    }


def averages(flops: Sequence[Flop]) -> dict[str, float]:
    """By weight. A reply to a check counts as often as the check is made."""
    figures, weights = [figures_of(flop) for flop in flops], np.array([flop.weight for flop in flops])
    means = {
        name: float(np.average([each[name] for each in figures], weights=weights)) for name in figures[0]
    }
    for line in flops[0].after_check:
        checked = weights * [flop.frequency[line.partition("/")[0]] + 1e-12 for flop in flops]
        means[f"frequency {line}"] = float(np.average([f.after_check[line] for f in flops], weights=checked))
    return means


def flops_csv(flops: Sequence[Flop], game: Game) -> str:
    """The first decisions. A `size` column has the chips that its line's last action bets or raises to."""
    decisions = [node for node in first_decisions(game) if node]
    sizes = {f"size {c.line}": c.move.to for node in decisions for c in node.children if c.move.aggressive}
    heading = ["board", "weight", *TEXTURES, *figures_of(flops[0]), *sizes]
    rows = [[f.board, f.weight, *texture_of(parse_cards(f.board)), *figures_of(f).values()] for f in flops]
    return csv_of([heading, *([*row, *sizes.values()] for row in rows)])


def read_report(path: Path) -> FlopsReport:
    return FlopsReport.from_data(read_versioned(path, FORMAT, "a report of many flops"), lambda _: str(path))


def read_versioned(path: Path, newest: int, what: str) -> Any:
    text = read_text(path, MAX_BYTES)
    try:
        data = json.loads(text)
        version = int(data["format"])
    except (ValueError, KeyError, TypeError, OverflowError, RecursionError):
        raise InputError(f"is damaged, or is not {what}", str(path)) from None
    refuse_newer(version, newest, str(path))
    return data
