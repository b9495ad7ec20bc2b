"""A line as it would go at a table of round amounts, in blinds, whose solves many hands can share."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from engine.base.errors import InputError
from engine.edits.options import effective_to
from engine.scenario.spot import Move
from engine.solver.preflop.played.line import NEAR, Line, Stakes, replayed, reseated, shoves
from engine.table.betting import Table
from engine.table.settlement import Rake

DEPTHS = (0.5, 1, 1.5, 2, 3, 4, 5.5, 7.5, 10, 13, 17, 23, 32, 50, 100, 200)
_ANTES = (0.06, 0.35, 1, 2.5, 6, 15)  # The least of each of these stands for none.
_PERCENTS, _CAPS = (0.5, 2.5, 5, 10, 20), (0.1, 1, 3.5, 15)
_BIG_BLIND, _ENTERED = 2.5, 3  # how much these opponents' stacks count, beside that of one still to act


def totals_of(table: Table) -> list[float]:
    return [stack + bet for stack, bet in zip(table.stacks, table.bets, strict=True)]


def nearest(amount: float, grid: Sequence[float]) -> float:
    """By ratio."""
    square = (amount + 1e-9) ** 2
    return float(next((low for low, high in pairwise(grid) if square < low * high), grid[-1]))


def effective_stacks(line: Line) -> list[tuple[float, float]]:
    """The actor's against each opponent who matters, from the shortest, with a share of the weight."""
    table, totals = line.table, totals_of(line.table)
    rivals = [seat for seat in table.contenders if seat != table.seat and table.stacks[seat]]
    raisers = [move.seat for move in line.moves if move.aggressive]
    if raisers and raisers[-1] in rivals:
        rivals = raisers[-1:]
    weights = [
        _ENTERED if table.has_acted(s) else _BIG_BLIND if table.bets[s] >= line.blind else 1 for s in rivals
    ]
    depths = [min(totals[table.seat], max(totals[seat], table.level)) / line.blind for seat in rivals]
    found = sorted((depth, weight / sum(weights)) for depth, weight in zip(depths, weights, strict=True))
    return found or [(effective_to(table) / line.blind, 1.0)]


def depths_of(line: Line) -> list[float]:
    """One or two from the grid, which between them stand for the stacks."""
    stacks, found = effective_stacks(line), []
    for quantile in (0.25, 0.75):
        passed = 0.0
        depth = next(depth for depth, weight in stacks if (passed := passed + weight) > quantile + 1e-9)
        # A depth near the middle of a step takes both its ends.
        high = next((at for at, each in enumerate(DEPTHS) if each > depth), len(DEPTHS) - 1) or 1
        part = math.log(depth / DEPTHS[high - 1]) / math.log(DEPTHS[high] / DEPTHS[high - 1])
        found.append(DEPTHS[high - (part < (0.7 if quantile < 0.5 else 0.3))])
    return sorted(set(found))


@lru_cache(maxsize=512)
def on_grid(line: Line) -> tuple[Line, ...]:
    """At each of its depths. Prizes depend on every stack, so with them only the raises are rounded."""
    if line.stakes.icm:
        forms = [_played_again(line, _exact_start(line), on_grid=True)]
    else:
        forms = [_played_again(line, _round_start(line, depth), on_grid=True) for depth in depths_of(line)]
    kinds = line.table.legal
    return tuple(form for form in forms if form and form.table.legal == kinds) or (exactly(line),)


def exactly(line: Line) -> Line:
    if found := _played_again(line, _exact_start(line), on_grid=False):
        return found
    raise InputError("this point of the hand cannot be set up under the betting rules")


def option_at(form: Line, line: Line, move: Move, *, on_grid: bool) -> Move:
    """One of a line's options, at the table of one of its forms."""
    table, to = form.table, _total(form, line, move, on_grid=on_grid)
    if on_grid and move.aggressive and to == form.sizing.usual(table):
        to = min(form.sizing.totals(table), default=to)
    return replayed(table, table.seat, move, to)


def _exact(amount: float, line: Line) -> float:
    return round(amount / line.blind + 1e-10, 6)


def _exact_start(line: Line) -> Line:
    start, (rake, icm, bounties) = line.start, line.stakes
    posted, dead = [_exact(bet, line) for bet in start.bets], _exact(start.in_play - sum(start.bets), line)
    stacks = [_exact(total, line) - bet for total, bet in zip(totals_of(start), posted, strict=True)]
    if rake and rake.cap is not None:
        rake = rake.but(cap=_exact(rake.cap, line))
    if icm:
        others = tuple(_exact(stack, line) or 1e-6 for stack in sorted(icm.other_stacks))
        icm = icm.but(other_stacks=others, other_average=_exact(icm.other_average, line))
    return Line(
        reseated(start, stacks, posted, dead, start.seat, line.blind), (), Stakes(rake, icm, bounties)
    )


def _round_start(line: Line, depth: float) -> Line:
    """Everyone has the same, but for those who are all in for less."""
    start, table, blind, rake = line.start, line.table, line.blind, line.stakes.rake
    totals = [
        depth if left or not live else min(nearest(bet / blind, DEPTHS), depth)
        for left, bet, live in zip(table.stacks, table.bets, table.live, strict=True)
    ]
    posted = [
        bet and (1.0 if bet > 0.8 * blind else 0.5 if bet > 0.3 * blind else 0.25) for bet in start.bets
    ]
    posted = [min(bet, total) for bet, total in zip(posted, totals, strict=True)]
    stacks = [
        total - bet if left else 0 for total, bet, left in zip(totals, posted, start.stacks, strict=True)
    ]
    dead = nearest((start.in_play - sum(start.bets)) / blind, _ANTES)
    if rake:
        cap = nearest(math.inf if rake.cap is None else rake.cap / blind, _CAPS)
        percent = nearest(rake.percent, _PERCENTS)
        rake = (
            _rake(percent, cap, rake.no_flop_no_drop) if percent > _PERCENTS[0] and cap > _CAPS[0] else None
        )
    table = reseated(start, stacks, posted, 0.0 if dead == _ANTES[0] else dead, start.seat, blind)
    return Line(table, (), Stakes(rake))


@lru_cache(maxsize=64)
def _rake(percent: float, cap: float, no_flop_no_drop: bool) -> Rake:
    return Rake(percent=percent, cap=cap, no_flop_no_drop=no_flop_no_drop)


def _played_again(line: Line, form: Line, *, on_grid: bool) -> Line | None:
    """None if the turns no longer come in the same order."""
    for turn, move in enumerate(line.moves):
        table = form.table
        if move.do == "fold" or table.actor == move.seat:
            to = _total(form, line.before(turn), move, on_grid=on_grid) if move.aggressive else 0
            form = form.then(replayed(table, move.seat, move, to))
        elif table.stacks[move.seat]:
            return None
    return form if form.table.actor == line.table.actor else None


def _total(form: Line, line: Line, move: Move, *, on_grid: bool) -> float:
    """On the grid, a raise is the usual one times a power of a step."""
    table = form.table
    if shoves(move) or not move.aggressive:
        return math.inf
    if not on_grid:
        return _exact(move.to, line)
    if move.to / line.blind >= effective_to(table):
        return math.inf
    power = round(math.log(move.to / line.sizing.usual(line.table), NEAR**2) + 1e-6)
    usual = form.sizing.usual(table)
    return round(usual * NEAR ** (2 * power), 2) if power else usual
