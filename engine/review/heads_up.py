"""Pricing a decision of two players after the flop. Nothing here is sampled.

Best play is solved from the start of the street, with best play's own ranges. The answer against this
opponent is solved from the decision, with the estimated ranges. On this street they then act as the pool
does, as far as it is trusted. After it both play best, with the ranges that this really leaves them.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from typing import NamedTuple

import numpy as np

from engine.base.arrays import Floats, larger_of_each_pair
from engine.base.jobs import Job
from engine.cards.combos import unblocked
from engine.edits.options import reply_moves, usual_moves
from engine.equity.levels import runouts
from engine.opponents.pool.betting import State, state_after
from engine.opponents.pool.network import chances_by_kind
from engine.opponents.pool.policy import action_shares
from engine.opponents.pool.reading import Replay
from engine.opponents.pool.trust import blended, trust
from engine.review.answers import Prices
from engine.review.decisions import PlayedSpot, Ranges, Worth
from engine.scenario.spot import Move, raises_so_far
from engine.scenario.stakes import closed
from engine.solver.quick.leaning import Leaning
from engine.solver.rounds import Effort, Line, Round, SolvedRound, Steps
from engine.table.betting import PREFLOP, RIVER, Table
from engine.table.settlement import Settlement
from engine.tree.dealer import Measure

_SELDOM = 0.05  # Best play says little about a line that it takes less often.
_HARDLY_EVER = 0.005  # The same, in a game that is made for the line.
# A solve's accuracy is of the whole game, and can leave EVs after a river raise out by 5% of the pot.
_AFTER_A_RAISE = 20

Soften = Callable[[int, Floats], Floats]  # from a turn and best play's chances of its action, [combo]


class SolvedSpot(NamedTuple):
    prices: Callable[[], Prices]  # Only these need the player's cards.
    chances: dict[int, Floats]  # by turn of the street: how often best play takes the real action, softened


def is_heads_up(table: Table) -> bool:
    return table.street != PREFLOP and len(table.contenders) == 2


def street_start(replay: Replay, turn: int) -> int:
    """The turn from which the street has been played by these two alone."""
    moves, first, street = replay.moves, turn, replay.table(turn).street
    while first and moves[first - 1].street == street and is_heads_up(moves[first - 1].before):
        first -= 1
    return first


def best_play(spot: PlayedSpot, ranges: Ranges, soften: Soften, job: Job, effort: Effort) -> SolvedSpot:
    """`ranges` are both players' at `street_start`."""
    replay, chances = spot.reading.replay, dict[int, Floats]()
    first, reach, softened = street_start(replay, spot.turn), dict(ranges), dict(ranges)

    def solve_from(turn: int, *, or_check_down: bool = False) -> tuple[SolvedRound, Steps, int]:
        lines, way = _lines_to(spot, turn)
        if or_check_down:
            lines = (*(each if at == way[0] else Line(*each[:2], (), True) for at, each in enumerate(lines)),)
        reach.update(softened)
        raised = spot.table.street == RIVER and any(m.do == "raise" for m in replay.moves[turn : spot.turn])
        closer = _AFTER_A_RAISE if raised else 1
        return SolvedRound(_round(spot, turn), lines, softened, job, effort, closer), way, turn

    def is_rare(turn: int, least: float) -> bool:
        held = reach[replay.moves[turn].seat]
        return bool(held.dot(taken(turn)) < least * held.sum())

    def taken(turn: int) -> Floats:
        return np.asarray(solved.strategy(way[: turn - start])[way[turn - start]])

    solved, way, start = solve_from(first)
    for turn, move in enumerate(replay.moves[first : spot.turn], first):
        rare = is_rare(turn, _SELDOM)
        # A bet that best play shuns is read as the hands that would make it rather than check down.
        if rare and move.aggressive:
            solved, way, start = solve_from(turn, or_check_down=True)
            rare = is_rare(turn, _HARDLY_EVER)
        chances[turn] = soften(turn, taken(turn))
        reach[move.seat] = reach[move.seat] * (taken(turn) + 1e-12)
        softened[move.seat] = softened[move.seat] * chances[turn]
        if rare:
            solved, way, start = solve_from(turn + 1)
    options, steps = option_lines(spot), way
    prices = partial(_Pricing(spot, solved, steps, None).prices, options, reach[spot.rival])

    # All that can follow the player's last decision of a street is the action that ends it.
    for turn, move in enumerate(replay.moves[spot.turn : spot.turn + 2], spot.turn):
        same = [at for at, line in enumerate(options) if (line.do, line.to) == (move.do, _size(move))]
        if not same or move.street != spot.table.street:
            break
        chances[turn] = soften(turn, solved.strategy(steps)[same[0]])
        steps, options = (*steps, same[0]), options[same[0]].then
    return SolvedSpot(prices, chances)


def pool_prices(spot: PlayedSpot, ranges: Ranges, job: Job) -> Prices:
    options, theirs = option_lines(spot), ranges[spot.rival]
    # The solve must not know the player's cards, or the opponent would.
    estimated, blocked = spot.reading.range_of(spot.rival, spot.turn), ~unblocked(spot.cards)
    public = np.where(blocked, estimated / estimated[~blocked].sum(), theirs)
    both = {spot.seat: spot.reading.range_of(spot.seat, spot.turn), spot.rival: public}
    leanings = dict(_leanings(spot, (), options, spot.table, list(spot.past), spot.state))
    solved = SolvedRound(_round(spot, spot.turn), options, both, job, leanings=leanings)
    return _Pricing(spot, solved, (), leanings).prices(options, public)


def _leanings(
    spot: PlayedSpot, steps: Steps, lines: Sequence[Line], table: Table, past: list[Move], state: State
) -> Iterator[tuple[Steps, Leaning]]:
    """How the pool plays each of the opponent's decisions."""
    reading, setting, moves = spot.reading, spot.setting, _moves(table, lines)
    if table.seat == spot.rival:
        hands = reading.hands(spot.turn)
        by_kind = chances_by_kind(reading.pool, state, hands, reading.offsets[table.seat])
        believed = trust(setting.population, setting.game, table, past, setting.reads.get(table.seat))
        yield steps, Leaning((action_shares(moves) @ by_kind)[:, hands.kind_of], believed)
    for at, (move, line) in enumerate(zip(moves, lines, strict=True)):
        if line.then:
            after = move.after, [*past, move], state_after(state[0], move)
            yield from _leanings(spot, (*steps, at), line.then, *after)


def option_lines(spot: PlayedSpot) -> tuple[Line, ...]:
    """With the replies to each, to the end of the round. A fold when a check is free is no line."""
    return _lines(
        [move for move in spot.moves if move.do in spot.table.legal], raises_so_far(spot.past, spot.table)
    )


def _lines(moves: Sequence[Move], raises: int) -> tuple[Line, ...]:
    def replies(move: Move) -> tuple[Line, ...]:
        more = raises + move.aggressive
        return () if move.after.actor is None else _lines(reply_moves(move.after, more), more)

    return tuple(Line(move.do, _size(move), replies(move)) for move in moves)


def _lines_to(spot: PlayedSpot, turn: int) -> tuple[tuple[Line, ...], Steps]:
    """From an earlier turn of the street, and the way through them to the decision."""
    if turn == spot.turn:
        return option_lines(spot), ()
    real, past = spot.reading.replay.moves[turn], spot.reading.replay.moves[:turn]
    # One size tells which hands bet as well as several would, and is solved sooner.
    moves = [
        m for m in usual_moves(real.before, past, real) if m is real or not (m.aggressive and real.aggressive)
    ]
    lines, at = list(_lines(moves, raises_so_far(past, real.before))), moves.index(real)
    then, steps = _lines_to(spot, turn + 1)
    lines[at] = lines[at]._replace(then=then)
    return tuple(lines), (at, *steps)


def _size(move: Move) -> float:
    return move.to if move.aggressive else 0.0


def _round(spot: PlayedSpot, turn: int) -> Round:
    replay, worth = spot.reading.replay, Worth(spot)
    table = replay.table(turn)
    return Round(
        table, raises_so_far(replay.moves[:turn], table), spot.board, (), spot.setting.rake, *worth.prizes
    )


class _Pricing:
    """The player's own hand against a range, through the lines of a solved round."""

    def __init__(
        self, spot: PlayedSpot, solved: SolvedRound, steps: Steps, pool: Mapping[Steps, Leaning] | None
    ) -> None:
        self.spot, self.solved, self.steps, self.pool = spot, solved, steps, pool
        self.worth = Worth(spot)

    def prices(self, options: Sequence[Line], theirs: Floats) -> Prices:
        spot, table, steps = self.spot, self.spot.table, self.steps
        free = theirs * unblocked(spot.cards + spot.board)
        theirs = theirs / free.sum()
        moves = [move for move in spot.moves if move.do in table.legal]
        given_up = self._payoffs(closed(table.act("fold", as_played=True), spot.rival))[2]
        evs, folds = [], []
        for at, (move, line) in enumerate(zip(moves, options, strict=True)):
            evs.append(self._value((*steps, at), line.then, move.after, theirs) - given_up)
            folds.append(
                self._replies((*steps, at))[0].dot(free) / free.sum() if move.aggressive and line.then else 0
            )
        idle = [0.0] * (len(spot.moves) - len(moves))
        held, shares = free / free.sum(), self._showdown[0] + self._showdown[1] / 2
        equity = float(held.dot(shares))
        error = self.solved.error * table.in_play * self.worth.chip
        # A move that ends the hand is priced exactly, whatever the solve left undone.
        errors = error * np.array(idle + [not move.after.finished for move in moves])
        strategy = np.pad(self.solved.strategy(steps), ((len(idle), 0), (0, 0)))
        return Prices(
            evs=np.array(idle + evs),
            errors=larger_of_each_pair(errors),
            ranges={spot.rival: held},
            equity=equity,
            folds=np.array(idle + folds),
            frequencies=strategy[:, spot.combo] if self.pool is None else None,
            spread=float(np.sqrt(held.dot((shares - equity) ** 2))),
            quick=self.solved.quick,
            strategy=strategy if self.pool is None else None,
        )

    def _value(self, steps: Steps, lines: Sequence[Line], table: Table, theirs: Floats) -> float:
        """Summed over the opponent's hands, by their weights."""
        spot = self.spot
        if not lines:
            met = self._showdown @ theirs
            value = met.dot(self._payoffs(table))
            if not table.finished and met.any():
                value += (
                    self.solved.added(steps, spot.seat, theirs, Measure(spot.seat))[spot.combo] * met.sum()
                )
            return float(value)
        own = table.seat == spot.seat
        chances = np.ones(len(lines)) if own else self._replies(steps)
        values = [
            self._value((*steps, at), line.then, move.after, theirs * chances[at])
            for at, (move, line) in enumerate(zip(_moves(table, lines), lines, strict=True))
        ]
        return max(values) if own else sum(values)

    def _replies(self, steps: Steps) -> Floats:
        """[action, combo]: how the opponent plays."""
        best = self.solved.strategy(steps)
        return best if self.pool is None else blended(self.pool[steps].chances, best, self.pool[steps].trust)

    @cached_property
    def _showdown(self) -> Floats:
        """[win tie lose, combo]: how the hand fares against each. All are 0 for one that it blocks."""
        spot = self.spot
        levels = runouts(np.array([spot.board]), ()).levels
        levels = levels[levels[:, spot.combo] > 0]
        own = levels[:, [spot.combo]]
        met, tied, lost = (
            (each).sum(axis=0, dtype=np.uint16) for each in (levels > 0, levels == own, levels > own)
        )
        counts = np.array([met - tied - lost, tied, lost]) * unblocked(spot.cards + spot.board)
        return np.asarray(counts / met.clip(1))

    def _payoffs(self, table: Table) -> Floats:
        """When the hand wins, ties and loses, with no more betting."""
        spot = self.spot
        settlement = Settlement(table, spot.table, spot.setting.rake, *self.worth.prizes)
        strengths = np.zeros((3, len(table.stacks)), int)
        strengths[:, [spot.seat, spot.rival]] = (1, 0), (0, 0), (0, 1)
        return Measure(spot.seat).of(settlement.pay(settlement.shares(strengths)))


def _moves(table: Table, lines: Sequence[Line]) -> list[Move]:
    return [Move(table, do, table.act(do, to, as_played=True)) for do, to, *_ in lines]
