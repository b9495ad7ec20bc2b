"""A decision before the flop, priced by best play and against the opponents."""

from collections.abc import Sequence
from weakref import WeakKeyDictionary

import numpy as np

from engine.base.arrays import Floats
from engine.base.jobs import Job
from engine.cards.combos import CELL_OF, unblocked
from engine.opponents.pool.reading import Reading
from engine.payouts.structures import priced
from engine.review.answers import SURE, Prices
from engine.review.decisions import PlayedSpot, Ranges
from engine.review.setting import Setting
from engine.scenario.spot import Move
from engine.solver.preflop.played import line as lines
from engine.solver.preflop.played import places
from engine.solver.preflop.played.line import Line, Stakes, line_of
from engine.solver.preflop.played.opponents import Opponents, by_hand, equities, spread_against
from engine.solver.preflop.played.prices import GUESS_ERROR, Decision, Priced, decision_of
from engine.solver.preflop.played.worth import as_solved
from engine.table.betting import PREFLOP, Table

_DECISIONS: WeakKeyDictionary[PlayedSpot, tuple[Decision, list[int]]] = WeakKeyDictionary()


def options(table: Table, past: Sequence[Move], played: Move | None = None) -> list[Move]:
    """From the fold up to the largest raise. `past` is every earlier action of the hand."""
    line = Line(past[0].before if past else table, tuple(past), Stakes())
    return lines.options(table, line.sizing, [played] if played else [])


def best_chances(reading: Reading, turn: int, setting: Setting, job: Job) -> Floats:
    """[combo]: how often best play takes the action that was taken, by its nearest size."""
    line, _ = _line(reading, turn, setting)
    return np.asarray(places.best_chances(as_solved(line), reading.replay.moves[turn], job)[CELL_OF])


def range_doubt(spot: PlayedSpot, job: Job) -> float:
    """After the flop: the error that comes of the main opponent's range before it being a guess."""
    moves = spot.reading.replay.moves[: spot.turn]
    raises = [
        at
        for at, move in enumerate(moves)
        if move.street == PREFLOP and move.aggressive and move.seat == spot.rival
    ]
    if not raises:
        return 0.0
    line, _ = _line(spot.reading, raises[-1], spot.setting)
    made = lines.replayed(line.table, line.table.seat, "raise", moves[raises[-1]].to)
    return GUESS_ERROR * float(places.ranges_of(as_solved(line).then(made), job).guessed[line.table.seat])


def best_prices(spot: PlayedSpot, job: Job, *, fine: bool = False) -> Prices:
    """With `fine` the real table is solved, whether or not the grid leaves a doubt."""
    (decision, seats), free = _decision(spot, job), unblocked(spot.cards)
    if fine:
        decision = Decision(_line(spot.reading, spot.turn, spot.setting)[0], spot.moves, job, exact=True)
    held = dict.fromkeys(spot.rivals, np.ones(decision.ranges.shape[1])) | {
        seat: hands for seat, hands in zip(seats, decision.ranges, strict=True) if seat in spot.rivals
    }
    ranges = {seat: (weights := hands[CELL_OF] * free) / weights.sum() for seat, hands in held.items()}
    strategy = decision.frequencies[:, CELL_OF]
    prices = _prices(spot, decision, decision.best, ranges, held)
    return prices._replace(frequencies=strategy[:, spot.combo], strategy=strategy)


def pool_prices(spot: PlayedSpot, ranges: Ranges, job: Job) -> Prices:
    (decision, seats), setting, free = _decision(spot, job), spot.setting, unblocked(spot.cards)
    held = {seat: by_hand(weights, free) for seat, weights in ranges.items()}
    reads = tuple(setting.reads.get(seat) for seat in seats)
    opponents = Opponents(setting.population, setting.game, reads, spot.reading.offsets[seats])
    everyones = np.array([held.get(seat, own) for seat, own in zip(seats, decision.ranges, strict=True)])
    return _prices(spot, decision, decision.against(everyones, opponents), ranges, held)


def _prices(spot: PlayedSpot, decision: Decision, found: Priced, ranges: Ranges, held: Ranges) -> Prices:
    hand = int(CELL_OF[spot.combo])
    equity, spread = equities(np.array([*held.values()]))[hand], spread_against(hand, held[spot.rival])
    errors = decision.uncertainties / SURE
    return Prices(found.evs[:, hand], errors, ranges, float(equity), found.folds[:, hand], spread=spread)


def _line(reading: Reading, turn: int, setting: Setting) -> tuple[Line, list[int]]:
    replay = reading.replay
    icm, bounties = priced(replay.hand, setting.terms) if setting.terms else (None, ())
    stakes = Stakes(None, icm, bounties) if icm and icm.payouts else Stakes(setting.rake)
    return line_of(replay.start, replay.moves[:turn], stakes)


def _decision(spot: PlayedSpot, job: Job) -> tuple[Decision, list[int]]:
    """Both answers share it."""
    if spot not in _DECISIONS:
        line, seats = _line(spot.reading, spot.turn, spot.setting)
        played = spot.played and spot.moves.index(spot.played)
        _DECISIONS[spot] = decision_of(line, spot.moves, int(CELL_OF[spot.combo]), played, job), seats
    return _DECISIONS[spot]
