"""A decision's options, priced against the pool, and the grade that the one played earns.

Each option is played out on the same deals. After it the opponents act as the pool does with their cards, and
the player as strong players do: the EV is what the option can really bring, not what perfect play might.
"""

import zlib
from dataclasses import dataclass
from typing import Literal

import numpy as np

from engine.base.arrays import Floats
from engine.base.jobs import Job
from engine.cards.combos import COMBOS, unblocked
from engine.edits.options import effective_to
from engine.opponents.pool.betting import state_after
from engine.opponents.pool.rollouts import Lineup, Rollouts
from engine.opponents.pool.shoe import RolloutDeals, Shoe
from engine.opponents.population.files import PROFESSIONALS, load_pool
from engine.opponents.population.model import KIND_OF
from engine.review.answers import Answer, answer_of
from engine.review.decisions import PlayedSpot, Ranges, Worth, exact_equity
from engine.review.shoves import ChartDecision, chart_decision
from engine.scenario.spot import Move
from engine.table.betting import PREFLOP, Do

Grade = Literal["good", "close", "mistake", "blunder"]

VERSION = 1  # Raised whenever the method changes enough that stored grades should be made again.
FEW_DECISIONS = 30  # A spot with fewer like it in the fitted hands lies outside the data.
# Each before the flop and after it.
_FIRST_DEALS, _MOST_DEALS, _EQUITY_DEALS = (512, 2048), (2048, 4096), (1024, 4096)
_FINE_ENOUGH = 0.025  # of the pot, as a standard error
_STANDARD = 0.6  # What strong players do this often is sound, unless the pool clearly says otherwise.
_SMALL_LOSS = 0.2  # of the pot
_BLUNDER_POTS, _BLUNDER_BLINDS = 0.25, 3  # a blunder loses both


@dataclass(frozen=True, eq=False)
class Graded:
    spot: PlayedSpot
    ranges: Ranges
    equity: float
    answer: Answer
    chip_worth: float = 1.0  # in the unit of the EVs, which is prize money where `in_prizes`
    in_prizes: bool = False
    chart: ChartDecision | None = None  # set where shove charts, not the pool, gave the answer

    @property
    def is_standard(self) -> bool:
        played = self.spot.played
        return bool(played and not self.chart and self.spot.professionals[KIND_OF[played.do]] >= _STANDARD)

    @property
    def grade(self) -> Grade | None:
        answer, table = self.answer, self.spot.table
        if answer.played is None:
            return None
        played = answer[answer.played]
        if answer.is_near_best(played):
            usual = KIND_OF[played.do] == KIND_OF[answer.best.do] or self.is_standard
            small = answer.best.ev - played.ev <= _SMALL_LOSS * table.in_play * self.chip_worth
            return "good" if usual and small else "close"
        sure = (answer.best.ev - played.ev - answer.uncertainty(played) / 2) / self.chip_worth
        large = sure > max(_BLUNDER_POTS * table.in_play, _BLUNDER_BLINDS * table.big_blind)
        return "blunder" if large else "mistake"


def grade(spot: PlayedSpot, job: Job, ranges: Ranges | None = None) -> Graded:
    """`ranges` stand in for the estimated ones."""
    if spot.hand.tournament and ranges is None:
        terms = spot.setting.terms if Worth(spot).in_prizes else None
        if chart := chart_decision(spot.hand, spot.turn, terms, job):
            return _by_chart(spot, chart)
    return _by_pool(spot, ranges or spot.ranges, job)


def _by_pool(spot: PlayedSpot, ranges: Ranges, job: Job) -> Graded:
    table, seat, moves, reading = spot.table, spot.seat, spot.moves, spot.reading
    held: list[Floats | None] = [None] * len(table.stacks)
    for other, weights in (*ranges.items(), (seat, 1.0 * (np.arange(COMBOS) == spot.combo))):
        held[other] = weights[None]
    # Each decision has its own luck, so that errors cancel over a library and do not add up.
    seed = zlib.crc32(repr((spot.cards, spot.board, table.stacks, table.bets)).encode()) >> 2
    shoe = Shoe(np.array([spot.board], np.int64), (), held, seed)
    worth = Worth(spot)
    # In chips a fold is worth 0 whatever follows.
    live = [at for at, move in enumerate(moves) if move.do != "fold" or worth.in_prizes]
    starts = np.concatenate([state_after(spot.state[0], moves[at]) for at in live])
    lineup = Lineup(reading.pool, reading.offsets, seat, load_pool(PROFESSIONALS))
    rollouts = Rollouts(lineup, starts, table, spot.setting.rake)
    equity, to_flop = exact_equity(spot, ranges), table.street == PREFLOP and not worth.in_prizes

    values, shares = np.zeros((0, len(moves))), np.zeros(0)
    while len(shares) < _MOST_DEALS[table.street != PREFLOP]:
        job.check()
        deals = shoe.deal(len(shares), len(shares) or _FIRST_DEALS[table.street != PREFLOP])
        more = np.zeros((len(deals.keys), len(moves)))
        if to_flop:
            more[:, live] = rollouts.play_to_flop(deals, spot.rival) - table.stacks[seat]
        else:
            more[:, live] = worth.of(rollouts.play(deals, spot.rival), deals)
        values, shares = np.vstack([values, more]), np.append(shares, _shares(deals, seat))
        evs, errors = _means(values, shares, None if to_flop else equity)
        best = evs.argmax()
        enough = np.maximum((evs[best] - evs) / 4, _FINE_ENOUGH * table.in_play * worth.chip)
        if (errors[best] <= enough).all():
            break
    if equity is None:
        count = max(_EQUITY_DEALS[table.street != PREFLOP] - len(shares), 1)
        equity = float(np.append(shares, _shares(shoe.deal(len(shares), count), seat)).mean())
    if moves[0].do == "fold":
        evs -= evs[0]
    uncertainties, markdowns = (worth.chip * each for each in spot.model_errors(equity))
    answer = answer_of(spot, evs - markdowns, np.hypot(2 * errors, uncertainties), markdowns=markdowns)
    return Graded(spot, ranges, equity, answer, worth.chip, worth.in_prizes)


def _shares(deals: RolloutDeals, seat: int) -> Floats:
    by_seat = np.ascontiguousarray(deals.strengths.T)
    winners = by_seat == by_seat.max(axis=0)
    return np.asarray(winners[seat] / winners.sum(axis=0))


def _means(values: Floats, shares: Floats, equity: float | None) -> tuple[Floats, Floats]:
    """Each option's EV, and the standard error of each difference.

    Where the equity is known exactly, the deals' showdown results serve as a control variate. A call that
    ends the hand then comes out exact.
    """
    if equity is not None and shares.var() > 0:
        slopes = (shares - shares.mean()).dot(values) / (len(shares) * shares.var())
        values = values - np.outer(shares - equity, slopes)
    evs = values.mean(axis=0)
    spread = (values - evs).T.dot(values - evs) / len(values) ** 2
    variances = spread.diagonal()
    return evs, np.sqrt((variances[:, None] + variances - 2 * spread).clip(0))


def _by_chart(spot: PlayedSpot, chart: ChartDecision) -> Graded:
    table, moves = spot.table, []
    for name in chart.evs:
        do: Do = "fold" if name == "fold" else table.legal[-1] if name == "shove" else "call"
        played = spot.played if name == chart.played else None
        moves.append(played or Move(table, do, table.act(do, effective_to(table), as_played=True)))
    charted = PlayedSpot(spot.reading, spot.turn, spot.setting)
    charted.moves = moves
    evs = np.array(list(chart.evs.values()))
    uncertainties = np.full((len(evs), len(evs)), np.ptp(evs) * chart.close)
    answer = answer_of(charted, evs, uncertainties, np.array([1 - chart.frequency, chart.frequency]))
    free = unblocked(spot.cards)
    ranges = {
        **spot.ranges,
        **{seat: held * free / held.dot(free) for seat, held in chart.ranges.items() if held.dot(free)},
    }
    graded = _by_pool(spot, ranges, Job()) if chart.equity is None else None
    equity = graded.equity if graded else chart.equity or 0.0
    worth = chart.big_blind_worth / spot.hand.big_blind
    return Graded(charted, ranges, equity, answer, worth, chart.in_prizes, chart)
