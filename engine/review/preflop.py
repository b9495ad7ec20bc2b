"""A decision before the flop, priced by best play and against the opponents."""

from collections.abc import Sequence
from weakref import WeakKeyDictionary

import numpy as np

from engine.base.arrays import Bools, Floats
from engine.base.jobs import Job
from engine.cards.combos import CELL_OF, unblocked
from engine.opponents.pool.reading import Reading
from engine.payouts.structures import priced
from engine.review.answers import Prices
from engine.review.decisions import PlayedSpot, Ranges
from engine.review.setting import Setting
from engine.scenario.spot import Move
from engine.solver.preflop.finishes import HANDS
from engine.solver.preflop.played import line as lines
from engine.solver.preflop.played import places
from engine.solver.preflop.played.line import Line, Stakes, line_of
from engine.solver.preflop.played.opponents import Opponents, equities
from engine.solver.preflop.played.prices import Decision, Priced
from engine.solver.preflop.played.worth import as_solved
from engine.table.betting import Table

_DECISIONS: WeakKeyDictionary[PlayedSpot, tuple[Decision, list[int]]] = WeakKeyDictionary()


def options(table: Table, past: Sequence[Move], played: Move | None = None) -> list[Move]:
    """From the fold up to the largest raise. `past` is every earlier action of the hand."""
    return lines.options(table, Line(past[0].before if past else table, tuple(past), Stakes()).sizing, played)


def best_chances(reading: Reading, turn: int, setting: Setting, job: Job) -> Floats:
    """[combo]: how often best play takes the action that was taken, by its nearest size."""
    line, _ = _line(reading, turn, setting)
    return np.asarray(places.best_chances(as_solved(line), reading.replay.moves[turn], job)[CELL_OF])


def best_prices(spot: PlayedSpot, job: Job, *, fine: bool = False) -> Prices:
    """With `fine` the real table is solved, whether or not the grid leaves a doubt."""
    decision, seats = _decision(spot, job)
    free = unblocked(spot.cards)
    weights = {seat: held[CELL_OF] * free for seat, held in zip(seats, decision.ranges, strict=True)}
    ranges = {seat: (held := weights.get(seat, 1.0 * free)) / held.sum() for seat in spot.rivals}
    found = decision.best(exact=fine or bool(decision.in_doubt[CELL_OF[spot.combo]]))
    return _prices(spot, found, ranges, np.array([_by_hand(held, free) for held in ranges.values()]))


def pool_prices(spot: PlayedSpot, ranges: Ranges, job: Job, *, fine: bool = False) -> Prices:
    (decision, seats), setting, free = _decision(spot, job), spot.setting, unblocked(spot.cards)
    by_hand = {seat: _by_hand(held, free) for seat, held in ranges.items()}
    held = np.array([by_hand.get(seat, own) for seat, own in zip(seats, decision.ranges, strict=True)])
    reads = tuple(setting.reads.get(seat) for seat in seats)
    opponents = Opponents(setting.population, setting.game, reads, spot.reading.offsets[seats])
    found = decision.against(held, opponents, exact=fine or bool(decision.in_doubt[CELL_OF[spot.combo]]))
    return _prices(spot, found, ranges, np.array([*by_hand.values()]))._replace(frequencies=None)


def chart_frequencies(spot: PlayedSpot) -> Floats | None:
    """[move]: how often the user's own chart takes it with this hand, if they have one for the spot."""
    return None


def _by_hand(weights: Floats, free: Bools) -> Floats:
    """The mean weight of each hand's combos that are still in the deck, the largest being 1."""
    means = np.bincount(CELL_OF, weights * free, HANDS) / np.bincount(CELL_OF, free, HANDS)
    return np.asarray(means / means.max())


def _prices(spot: PlayedSpot, found: Priced, ranges: Ranges, by_hand: Floats) -> Prices:
    hand = CELL_OF[spot.combo]
    evs, folds, frequencies, errors = (each[:, hand] for each in found)
    pairs = np.hypot(errors[:, None], errors) * (1 - np.eye(len(errors)))
    equity, strategy = float(equities(by_hand)[hand]), found[2][:, CELL_OF]
    return Prices(evs, pairs, ranges, equity, folds, frequencies, strategy=strategy)


def _line(reading: Reading, turn: int, setting: Setting) -> tuple[Line, list[int]]:
    replay = reading.replay
    icm, bounties = priced(replay.hand, setting.terms) if setting.terms else (None, ())
    stakes = Stakes(None, icm, bounties) if icm and icm.payouts else Stakes(setting.rake)
    return line_of(replay.start, replay.moves[:turn], stakes)


def _decision(spot: PlayedSpot, job: Job) -> tuple[Decision, list[int]]:
    """Both answers share it."""
    if spot not in _DECISIONS:
        line, seats = _line(spot.reading, spot.turn, spot.setting)
        _DECISIONS[spot] = Decision(line, spot.moves, job), seats
    decision, seats = _DECISIONS[spot]
    return decision.under(job), seats
