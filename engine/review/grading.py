"""A decision's options, priced against the pool, and the grade that the one played earns.

Each option is played out on the same deals. After it the opponents act as the pool does with their cards, and
the player as strong players do: the EV is what the option can really bring, not what perfect play might.
"""

import zlib
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from engine.base.arrays import Floats
from engine.base.errors import InputError
from engine.base.jobs import Job
from engine.cards.combos import COMBOS, combo_of, unblocked
from engine.edits.options import effective_to, option_names, usual_moves
from engine.equity.by_hand import hand_equities
from engine.histories.played_hand import PlayedHand
from engine.opponents.pool.betting import state_after
from engine.opponents.pool.reading import Reading, Replay
from engine.opponents.pool.rollouts import Lineup, Rollouts
from engine.opponents.pool.shoe import RolloutDeals, Shoe
from engine.opponents.population.files import PROFESSIONALS, load_pool
from engine.opponents.population.model import KIND_OF
from engine.payouts.structures import priced
from engine.review.setting import Setting
from engine.review.shoves import ChartDecision, chart_decision
from engine.review.uncertainty import DecisionPoint
from engine.scenario.spot import Move
from engine.table.betting import BOARD_SIZES, PREFLOP, Do
from engine.table.settlement import Icm, seat_values, takers_by_strength

Grade = Literal["good", "close", "mistake", "blunder"]
Ranges = Mapping[int, Floats]  # by seat, each summing to 1

VERSION = 1  # Raised whenever the method changes enough that stored grades should be made again.
FEW_DECISIONS = 30  # A spot with fewer like it in the fitted hands lies outside the data.
# Each before the flop and after it.
_FIRST_DEALS, _MOST_DEALS, _EQUITY_DEALS = (512, 2048), (2048, 4096), (1024, 4096)
_FINE_ENOUGH = 0.025  # of the pot, as a standard error
_STANDARD = 0.6  # What strong players do this often is sound, unless the pool clearly says otherwise.
_SMALL_LOSS = 0.2  # of the pot
_BLUNDER_POTS, _BLUNDER_BLINDS = 0.25, 3  # a blunder loses both


class Option(NamedTuple):
    name: str
    do: Do
    to: float | None  # for a bet or raise, the total for the round
    ev: float  # from the decision on, so a fold is 0
    frequency: float | None = None  # in best play
    markdown: float | None = None  # already taken off the EV, for caution


@dataclass(frozen=True)
class Answer:
    options: tuple[Option, ...]
    uncertainties: tuple[tuple[float, ...], ...]  # [option, other]: of the difference of two EVs
    played: str | None

    def __getitem__(self, name: str) -> Option:
        return next(option for option in self.options if option.name == name)

    @cached_property
    def best(self) -> Option:
        return max(self.options, key=lambda option: option.ev)

    @property
    def runner_up(self) -> Option | None:
        """The best option of another kind."""
        others = (option for option in self.options if KIND_OF[option.do] != KIND_OF[self.best.do])
        return max(others, key=lambda option: option.ev, default=None)

    @property
    def close(self) -> bool:
        others = (option for option in self.options if KIND_OF[option.do] != KIND_OF[self.best.do])
        return any(map(self.is_near_best, others))

    @property
    def loss(self) -> float | None:
        return None if self.played is None else self.best.ev - self[self.played].ev

    def uncertainty(self, option: Option) -> float:
        """Of its distance from the best."""
        return self.uncertainties[self.options.index(self.best)][self.options.index(option)]

    def is_near_best(self, option: Option) -> bool:
        return self.best.ev - option.ev <= self.uncertainty(option)


class PlayedSpot(DecisionPoint):
    """One decision of a hand, from the side of the player to act, who knows their own cards and no others."""

    def __init__(self, reading: Reading, turn: int, setting: Setting) -> None:
        replay = reading.replay
        self.reading, self.turn, self.setting, self.hand = reading, turn, setting, replay.hand
        table = replay.table(turn)
        self.seat, self.cards = table.seat, self.hand.cards[table.seat]
        self.played = replay.moves[turn] if turn < len(replay.moves) else None
        past = [move for move, chosen in zip(replay.moves[:turn], replay.chosen, strict=False) if chosen]
        state, moves = replay.states[turn : turn + 1], usual_moves(table, past, self.played)
        super().__init__(
            table, state, past, moves, replay.board(turn), combo_of(*self.cards), setting.population
        )
        self.rivals = [seat for seat in self.table.contenders if seat != self.seat]

    @property
    def rival(self) -> int:
        """The opponent who matters most: the last to bet or raise, or else the last to act."""
        bettors = [move.seat for move in self.past if move.aggressive and move.seat in self.rivals]
        return bettors[-1] if bettors else max(self.rivals, key=lambda seat: (self.table.bets[seat], seat))

    @cached_property
    def ranges(self) -> Ranges:
        free = unblocked(self.cards)
        weights = {seat: self.reading.range_of(seat, self.turn) * free for seat in self.rivals}
        return {seat: held / held.sum() for seat, held in weights.items()}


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


def spots_of(
    hand: PlayedHand,
    seat: int,
    setting: Setting,
    replay: Replay | None = None,
    streets: Collection[int] = range(4),
) -> Iterator[PlayedSpot]:
    """A player's decisions, and last the one that they face if the hand stops there."""
    if hand.two_boards:
        raise InputError("a bomb pot on two boards is another game, which Gecko does not grade")
    if len(hand.cards[seat]) != 2:
        raise InputError(f"{hand.names[seat]}'s cards are not known")
    replay = replay or Replay(hand)
    reading = Reading(replay, load_pool(setting.population), setting.offsets(len(hand.names), seat))
    last = replay.table(len(replay.moves))
    waiting = hand.stops_early and last.actor == seat and len(hand.board) >= BOARD_SIZES[last.street]
    for turn in replay.turns_of(seat) + ([len(replay.moves)] if waiting else []):
        if replay.table(turn).street in streets:
            yield PlayedSpot(reading, turn, setting)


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


def answer_of(
    spot: PlayedSpot,
    evs: Floats,
    uncertainties: Floats,
    frequencies: Floats | None = None,
    markdowns: Floats | None = None,
) -> Answer:
    moves, names = spot.moves, option_names(spot.moves)
    often, down = (
        [None] * len(moves) if each is None else each.tolist() for each in (frequencies, markdowns)
    )
    options = (
        Option(name, move.do, round(move.to, 6) if move.aggressive else None, ev + 0.0, share, less or None)
        for name, move, ev, share, less in zip(names, moves, evs.tolist(), often, down, strict=True)
    )
    played = names[moves.index(spot.played)] if spot.played else None
    return Answer((*options,), tuple(map(tuple, uncertainties.tolist())), played)


class Worth:
    """What final stacks are worth to the player, over giving the pot up now."""

    def __init__(self, spot: PlayedSpot) -> None:
        self._seat, self._hand, table = spot.seat, spot.hand, spot.table
        self._icm: Icm | None = None
        self._bounties: Sequence[float] = ()
        if spot.setting.terms:
            self._icm, self._bounties = priced(self._hand, spot.setting.terms)
        self.in_prizes, self._stacks = bool(self._icm and self._icm.payouts), np.array(table.stacks)
        ends = np.tile(self._stacks, (2, 1)).astype(float)
        ends[[0, 1], [spot.rival, spot.seat]] += table.in_play
        lost, won = self._value(np.maximum(ends, 1e-6), np.zeros(ends.shape, int))
        # Equal prizes for all leave only the chips at stake.
        self.in_prizes &= bool(won - lost > 1e-12 * won)
        self._lost, self.chip = (
            (lost, float((won - lost) / table.in_play)) if self.in_prizes else (self._stacks[self._seat], 1.0)
        )

    def of(self, stacks: Floats, deals: RolloutDeals) -> Floats:
        """[deal, option] from stacks [deal, option, seat]."""
        strengths = deals.strengths.repeat(stacks.shape[1], axis=0) if self.in_prizes else deals.strengths
        values = self._value(stacks.reshape(-1, stacks.shape[2]), strengths)
        return np.asarray(values.reshape(stacks.shape[:2]) - self._lost)

    def _value(self, stacks: Floats, strengths: np.ndarray) -> Floats:
        if not (self._icm and self.in_prizes):
            return stacks[:, self._seat]
        began, takers = self._hand.stacks, None
        if any(self._bounties):
            takers = takers_by_strength(np.where(stacks > self._stacks, strengths, -1), began)
        return seat_values(stacks.round(6), self._icm, began, self._bounties, takers)[:, self._seat]


def exact_equity(spot: PlayedSpot, ranges: Ranges) -> float | None:
    if len(ranges) > 1:
        return None
    boards, rival = np.array([spot.board], np.int64), (np.arange(COMBOS), ranges[spot.rival][None])
    return float(hand_equities(boards, (), np.array([spot.combo]), [rival], Job(repeatable=True))[0, 0])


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
