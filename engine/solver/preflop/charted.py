"""Where charts meet a solve: a decision's chart, a chart's decision, and what a chart loses there."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from engine.base.arrays import Floats
from engine.base.errors import InputError
from engine.base.jobs import Job
from engine.cards.combos import CELL_OF
from engine.ranges.cells import cell_sums
from engine.ranges.charts import OVER_A_LIMP, STAGES, Chart, Turn, find_chart, opponents, range_in_force
from engine.ranges.positions import positions
from engine.scenario.spot import Move
from engine.solver.preflop.finishes import HANDS
from engine.solver.preflop.game import PreflopGame
from engine.solver.preflop.solution import Choice, Point, Solution, range_text
from engine.solver.preflop.solved import solved
from engine.table.betting import Table


def position_names(game: PreflopGame) -> tuple[str, ...]:
    """Of the table's seats, as charts have them: heads-up, the small blind is the button."""
    return tuple(positions(len(game.stacks))[seat] for seat in game.order)


def turn_at(game: PreflopGame, moves: Sequence[Move], table: Table) -> Turn | None:
    """That of the calling chart. Charts know no straddle."""
    seats, blind = len(game.stacks), game.big_blind
    stacks, antes = (
        [game.stacks[seat] / blind for seat in game.order],
        game.ante * seats + game.big_blind_ante,
    )
    return (
        None
        if game.straddle
        else turn_among(position_names(game), seats, stacks, antes / blind, moves, table)
    )


def turn_among(
    names: Sequence[str],
    seats: int,
    stacks: Sequence[float],
    antes: float,
    moves: Sequence[Move],
    table: Table,
) -> Turn | None:
    """The same, from amounts in big blinds. Charts know no reraise that is met cold."""
    raisers = [move.seat for move in moves if move.aggressive]
    if len(raisers) >= len(STAGES) or raisers[-2:-1] not in ([], [table.seat]):
        return None
    situation = STAGES[len(raisers)][0] if table.to_call else OVER_A_LIMP[0]
    limpers = [] if table.to_call else [move.seat for move in moves if move.do == "call"]
    against = names[(raisers or limpers)[-1]] if raisers or limpers else ""
    if against and against not in opponents(names[table.seat], situation, seats):
        return None
    rivals = raisers[-1:] or [seat for seat in table.contenders if seat != table.seat]
    depth = min(stacks[table.seat], max(stacks[seat] for seat in rivals))
    return Turn(names[table.seat], situation, against, seats, depth, antes)


def raises_at(point: Point) -> list[Choice]:
    """The smallest first."""
    return [choice for choice in point.choices if choice.move.aggressive]


def point_of(solution: Solution, turn: Turn) -> Point:
    """The two players take turns to raise, or the opponent limps, and everyone else folds."""
    names, point = position_names(solution.game), solution.at("")
    raises = next((count for count, stage in enumerate(STAGES) if turn.situation in stage), None)
    rival = _rival(turn)
    entering = [rival] if raises is None else [(rival, turn.position)[at % 2] for at in range(raises)][::-1]
    while point.choices and (entering or names[point.table.seat] != turn.position):
        offered = [choice for choice in point.choices if choice.name == "fold"]
        if entering[:1] == [names[point.table.seat]]:
            entering.pop(0)
            offered = _choices_for(point, calls=raises is None)
        if not offered:
            break
        point = solution.at(offered[0].line)
    else:
        if _choices_for(point, calls=turn.calls):
            return point
    raise InputError("the solved game has no such action")


def _rival(turn: Turn) -> str:
    """A chart for anyone is held against the latest seat that it can meet."""
    return turn.against or ("", *opponents(turn.position, turn.situation, turn.seats))[-1]


def _choices_for(point: Point, *, calls: bool) -> list[Choice]:
    return [choice for choice in point.choices if choice.name == "call"] if calls else raises_at(point)


def solved_hands(point: Point, *, calls: bool) -> Floats:
    """How often each hand calls, or makes any raise."""
    return sum((choice.hands for choice in _choices_for(point, calls=calls)), np.zeros(HANDS))


def solved_text(point: Point, turn: Turn) -> str:
    """As a chart, without the hands that never come this far."""
    return range_text(solved_hands(point, calls=turn.calls) * (point.reach > 0))


class Comparison(NamedTuple):
    """A chart beside the solve. Losses are in big blinds, or their worth in prize money."""

    against: str  # the opponent that the solve is for
    solved: str  # the solve's own chart
    loss: float | None  # each time that the decision comes; None if the user has no chart
    losses: Floats  # by hand, each time that it is held there
    costliest: list[int]  # the hands that add most to `loss`
    too_often: Floats  # by hand: how much more the chart takes the action than the solve does


def compare(charts: Sequence[Chart], turn: Turn, game: PreflopGame, job: Job) -> Comparison:
    """For a worker, since it may solve the game."""
    solution = solved(game, job, [point_of(solved(game, job), turn).line])
    point = point_of(solution, turn)
    rival = _rival(turn)
    text, none = solved_text(point, turn), np.zeros(len(CELL_OF))
    if not find_chart(charts, turn):
        return Comparison(rival, text, None, np.zeros(HANDS), [], np.zeros(HANDS))
    taken = np.max([choice.evs for choice in _choices_for(point, calls=turn.calls)], axis=0)
    evs = np.array([choice.evs for choice in point.choices])
    best = evs.max(axis=0)
    combos = cell_sums(none + 1)
    often, elsewhere = (
        cell_sums(range_in_force(charts, each, none)) / combos for each in (turn, turn.alternative)
    )
    # Without a chart for the other action, a hand that is left out takes that or folds, whichever is better.
    others = [] if find_chart(charts, turn.alternative) else _choices_for(point, calls=not turn.calls)
    passing = [choice for choice in point.choices if choice.name == "fold"] or _choices_for(
        point, calls=not turn.calls
    )
    left_out = np.max([choice.evs for choice in (*passing, *others)], axis=0)
    # A hand that is wrongly left out is charged to the chart that should have had it, and in a tie to one.
    wants_raise = np.array([choice.move.aggressive for choice in point.choices])[evs.argmax(axis=0)]
    missing = np.where(
        (taken >= best) & (wants_raise != turn.calls), (1 - often - elsewhere).clip(0) * (best - left_out), 0
    )
    losses = (often * (best - taken) + missing) / solution.unit
    shares = losses * point.reach * combos / (point.reach @ combos)
    costliest = [hand for hand in np.argsort(-shares).tolist() if shares[hand] > 0 and losses[hand] >= 0.005]
    too_often = often - solved_hands(point, calls=turn.calls)
    return Comparison(rival, text, float(shares.sum()), losses, costliest, too_often)
