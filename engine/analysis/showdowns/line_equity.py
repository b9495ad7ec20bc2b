"""The players' equities after a line, and how equity is spread through each range."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from engine.base.arrays import Floats, Ints
from engine.base.errors import InputError
from engine.base.jobs import Job
from engine.cards.deck import Cards
from engine.equity.by_board import Field, sample_winners, sweep_winners
from engine.equity.by_hand import is_exact
from engine.equity.calculator import compute_equity
from engine.equity.result import EquityResult, equity_and_wins, result_of, standard_errors, winners_shares
from engine.tree.analysis import Analysis
from engine.tree.view import View, view_of

FIRST_LOOK = 30_000  # trials
USUAL_TRIALS = 3_000_000


@dataclass(frozen=True, eq=False)
class LineEquity:
    line: str
    board: Cards
    averaged: bool  # over cards that the line has dealt and that were not stepped into
    seats: tuple[int, ...]  # those still in the hand, in the order of the figures
    combos: tuple[float, ...]
    shares: EquityResult  # with no trials and not exact, the tree's boards are a sample


class Distribution(NamedTuple):
    """A range's combos from the least equity to the most."""

    seat: int
    combos: Ints
    equities: Floats
    edges: Floats  # the share of the range before each combo, and then 1
    exact: bool


def field_at(view: View) -> Field:
    """The ranges on the view's boards, given the hero's hand if the scenario has one."""
    dealer, start = view.play.dealer, view.play.given_hand()[1]
    reach, rows = view.play.reach_at(view.line, start), np.flatnonzero(view.rows)
    combos, weights = [], []
    for seat in (*view.live, *(seat for seat in dealer.ranges.seats if seat not in view.live)):
        own = reach[seat]
        own = own if len(own) == 1 else own[rows * len(own) // len(view.rows)]
        held = (own > 0).any(axis=0)
        if not held.any():
            raise InputError("no hand gets here on these cards", view.line)
        combos.append(dealer.ranges.combos[seat][held])
        weights.append(np.ascontiguousarray(own[:, held]))
    return Field(dealer.runouts.boards[view.depth][rows], view.dead, combos, weights, len(view.live))


def needs_sampling(analysis: Analysis, line: str, cards: Cards = ()) -> bool:
    """Whether a first look is worth having, because `line_equity` may take a while."""
    view = view_of(analysis, line, cards)
    dealer = analysis.play.dealer
    return not is_exact(len(dealer.ranges.seats) - 1, dealer.runouts.boards[view.depth].shape[1])


def line_equity(
    analysis: Analysis, line: str, cards: Cards = (), job: Job | None = None, trials: int | None = None
) -> LineEquity:
    """Folded hands still block cards, as in the tree. `trials` counts only where deals are sampled."""
    job = job or Job()
    view = view_of(analysis, line, cards, job)
    field = field_at(view)
    ranges = field.mean_ranges()
    if field.contenders == 1:
        shares = result_of(np.ones(1), np.ones(1))
    elif len(field.boards) == 1 and field.contenders == len(ranges) and not field.can_sweep:
        shares = compute_equity(list(ranges), view.board, view.dead, trials, job=job)
    else:
        shares = _over_boards(view, field, trials or USUAL_TRIALS)
    combos = tuple(ranges[: field.contenders].sum(axis=1).tolist())
    return LineEquity(line, view.board, len(field.boards) > 1, view.live, combos, shares)


def _over_boards(view: View, field: Field, trials: int) -> EquityResult:
    sums = None if field.can_sweep else sample_winners(field, trials, view.job)
    won = sweep_winners(field, view.job) if sums is None else sums[..., 0]
    if not won.sum() > 0:
        raise InputError("no deal of the ranges gets here on these cards", view.line)
    equity, wins = equity_and_wins(won.sum(axis=0))
    error = None if sums is None else standard_errors(sums.sum(axis=0))
    runouts = view.play.dealer.runouts
    if runouts.sampled and view.depth and len(view.board) < runouts.boards[1].shape[1]:
        # The tree has only some first deals. Their scatter takes in that of the trials too.
        first = np.flatnonzero(view.rows) * len(runouts.boards[1]) // len(view.rows)
        misses = won @ (winners_shares(field.contenders) - equity)
        scatter = np.array([np.square(np.bincount(first, own)).sum() for own in misses.T])
        count = len(np.unique(first))
        error = np.sqrt(scatter * count / max(count - 1, 1)) / won.sum()
    return result_of(equity, wins, error, 0 if sums is None else trials)


def distributions(
    analysis: Analysis, line: str, cards: Cards = (), job: Job | None = None
) -> tuple[Distribution, ...]:
    """For each player still in the hand, whole range against whole ranges."""
    view, runouts = view_of(analysis, line, cards, job), analysis.play.dealer.runouts
    exact = is_exact(len(view.live) - 1, runouts.boards[view.depth].shape[1])
    exact = exact and (view.rows.sum() == 1 or analysis.play.leaves.exact)
    curves = []
    for seat in view.live if len(view.live) > 1 else ():
        weights, equities = view.ranges[seat], view.equities(seat)
        assert weights is not None
        combos = np.flatnonzero((weights > 0) & np.isfinite(equities))
        combos = combos[np.argsort(equities[combos], kind="stable")]
        if len(combos):
            edges = np.append(0, weights[combos].cumsum()) / weights[combos].sum()
            curves.append(Distribution(seat, combos, equities[combos], edges, exact))
    return tuple(curves)
