"""A line as it would go at a table of round amounts, in blinds, whose solves many hands can share."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from engine.base.errors import InputError
from engine.edits.options import effective_to
from engine.scenario.spot import Move
from engine.solver.preflop.played.line import NEAR, Line, Stakes, replayed, reseated, shoves, totals_of
from engine.table.betting import Do
from engine.table.settlement import Rake

DEPTHS = (0.5, 1, 1.5, 2, 3, 4, 5.5, 7.5, 10, 13, 17, 22, 28, 38, 55, 100, 200)
_UNRAISED = (*DEPTHS[:-3], 100)  # Until someone raises, deep stacks all play much alike.
_ANTES = (0.06, 0.35, 0.65, 1, 1.6, 2.5, 6, 15)  # The least of each of these stands for none.
_PERCENTS, _CAPS = (0.5, 2.5, 5, 10, 20), (0.1, 1, 3.5, 15)
_STEP = NEAR**2  # between raises
_BIG_BLIND, _ENTERED, _RAISER = 2.5, 3, 12  # how much their stacks count, beside that of one still to act
_FELT = 7  # pots: the depth of a stack matters fully up to here, and ever less beyond


class _Step(NamedTuple):
    seat: int
    do: Do
    size: float  # of a raise: its total, or on the grid a multiple of the usual one; infinite for all in


def nearest(amount: float, grid: Sequence[float]) -> float:
    """By ratio."""
    square = (amount + 1e-9) ** 2
    return float(next((low for low, high in pairwise(grid) if square < low * high), grid[-1]))


def _effective_stacks(line: Line) -> list[tuple[float, float]]:
    """The actor's against each opponent who has chips left, from the shortest, with a share of the weight."""
    table, totals, blind = line.table, totals_of(line.table), line.blind
    raiser = next((move.seat for move in reversed(line.moves) if move.aggressive), None)
    weights = {
        seat: _RAISER
        if seat == raiser
        else _ENTERED
        if table.has_acted(seat)
        else _BIG_BLIND
        if bet >= blind
        else 1
        for seat, bet in enumerate(table.bets)
        if table.live[seat] and table.stacks[seat] and seat != table.seat
    }
    own, whole = totals[table.seat], sum(weights.values())
    return sorted(
        (min(own, max(totals[seat], table.level)) / blind, w / whole) for seat, w in weights.items()
    )


def _depth_of(line: Line) -> float:
    stacks, passed = _effective_stacks(line), 0.0
    middle = (depth for depth, weight in stacks if (passed := passed + weight) > 0.5 + 1e-9)
    depth = next(middle, effective_to(line.table) / line.blind)
    return nearest(depth, DEPTHS if line.sizing.raises else _UNRAISED)


def misfit(line: Line, form: Line) -> float:
    """How unlike the line one of its forms is: about the share by which stacks and the pot are off."""
    table, depth = line.table, effective_to(form.table)
    pot = (table.in_play + table.to_call) / line.blind
    stacks = sum(
        weight * abs(math.log(real / depth)) * min(_FELT * pot / min(real, depth), 1) ** 2
        for real, weight in _effective_stacks(line)
    )
    return (
        0.0
        if line.stakes.icm
        else stacks + abs(math.log(pot / (form.table.in_play + form.table.to_call))) / 3
    )


@lru_cache(maxsize=64)
def on_grid(line: Line) -> Line:
    """Prizes depend on every stack, so with them nothing is rounded."""
    if line.stakes.icm:
        return exactly(line)
    form = _played_again(_round_start(line), _steps(line, exact=False), exact=False)
    is_alike = form and form.table.actor == line.table.actor and form.table.legal == line.table.legal
    return form if form and is_alike else exactly(line)


def exactly(line: Line) -> Line:
    form = _played_again(_exact_start(line), _steps(line, exact=True), exact=True)
    if not form or form.table.actor != line.table.actor:
        raise InputError("this point of the hand cannot be set up under the betting rules")
    return form


def option_at(form: Line, line: Line, move: Move, *, exact: bool) -> Move:
    """One of a line's options, at the table of one of its forms."""
    return _taken(form, _step(line, move, exact=exact), exact=exact, offered=True)


def _steps(line: Line, *, exact: bool) -> tuple[_Step, ...]:
    return tuple(
        _step(line.before(turn) if move.aggressive else line, move, exact=exact)
        for turn, move in enumerate(line.moves)
    )


def _step(line: Line, move: Move, *, exact: bool) -> _Step:
    if not move.aggressive or shoves(move):
        return _Step(move.seat, move.do, math.inf)
    if exact:
        return _Step(move.seat, move.do, _exact(move.to, line))
    power = round(math.log(move.to / line.sizing.usual(line.table), _STEP) + 1e-6)
    return _Step(move.seat, move.do, _STEP**power)


@lru_cache(maxsize=4096)
def _taken(form: Line, step: _Step, *, exact: bool, offered: bool = False) -> Move:
    """If `offered`, the usual raise is the one that the solver has, which may be all in."""
    table, to = form.table, step.size
    if not exact and to < math.inf:
        to *= form.sizing.usual(table)
        to = round(to, 2) if step.size != 1 else min(form.sizing.totals(table), default=to) if offered else to
    return replayed(table, step.seat, step.do, to)


@lru_cache(maxsize=2048)
def _played_again(form: Line, steps: tuple[_Step, ...], *, exact: bool) -> Line | None:
    """None if the turns no longer come in the same order."""
    for step in steps:
        if step.do == "fold" or form.table.actor == step.seat:
            form = form.then(_taken(form, step, exact=exact))
        elif form.table.stacks[step.seat]:
            return None
    return form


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
    table = reseated(start, stacks, posted, dead, start.seat, line.blind)
    return Line(table, (), Stakes(rake, icm, bounties))


def _round_start(line: Line) -> Line:
    """Everyone has the same, but for those who are all in for less."""
    start, table, blind, rake, depth = line.start, line.table, line.blind, line.stakes.rake, _depth_of(line)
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
        rake = _rake(nearest(rake.percent, _PERCENTS), cap, rake.no_flop_no_drop)
    table = reseated(start, stacks, posted, 0.0 if dead == _ANTES[0] else dead, start.seat, blind)
    return Line(table, (), Stakes(rake))


@lru_cache(maxsize=64)
def _rake(percent: float, cap: float, no_flop_no_drop: bool) -> Rake | None:
    is_taken = percent > _PERCENTS[0] and cap > _CAPS[0]
    return Rake(percent=percent, cap=cap, no_flop_no_drop=no_flop_no_drop) if is_taken else None
