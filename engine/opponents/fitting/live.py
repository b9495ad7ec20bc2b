"""Made-up hands of a small live cash game, since no real ones with their cards are published.

The players are the full-ring pool with the offsets below. Every figure here is model-made.
"""

from collections.abc import Sequence
from functools import partial

import numpy as np

from engine.histories.made_up import new_hand
from engine.histories.played_hand import PlayedHand
from engine.opponents.pool.playing import play_hand, raised_by
from engine.opponents.population.features import Round
from engine.opponents.population.pool import Pool
from engine.scenario.settings.leanings import Read
from engine.scenario.spot import Move
from engine.table.betting import PREFLOP, Table
from engine.table.blinds import Blinds
from engine.table.settlement import Rake

HANDS = 20_000
BELIEVED = 0.75
RAKE = Rake(percent=10, cap=2, no_flop_no_drop=True)
_SEATS = (6, 7, 8, 8, 9, 9, 9, 9)
_DEPTH, _DEPTH_SPREAD = 150, 0.5  # big blinds: the median stack, and the deviation of its logarithm
_STRADDLED = 0.25
_OPENS = (3, 4, 4, 5, 5, 6)  # times the largest blind, and once more for each limper
_UNRAISED = Read(preflop_folds=-2.2, preflop_raises=-2)
_RAISED = Read(preflop_folds=-1.7, preflop_raises=-1.3)
_RERAISED = Read(preflop_folds=-1, preflop_raises=-1)
_AFTER_THE_FLOP = Read(folds=-0.5, bets=-0.3, bluffs=-0.8)


def live_hands(pool: Pool, count: int = HANDS) -> list[PlayedHand]:
    random = np.random.default_rng(0)
    return [play_hand(_table(random), pool, random, partial(_raise, random), _read) for _ in range(count)]


def _table(random: np.random.Generator) -> PlayedHand:
    seats, blinds = int(random.choice(_SEATS)), Blinds(straddles=(2,) if random.random() < _STRADDLED else ())
    stacks = (_DEPTH * random.lognormal(0, _DEPTH_SPREAD, seats)).round().clip(20)
    return new_hand(seats, _DEPTH, blinds)._replace(site="Live", stacks=tuple(stacks.tolist()))


def _read(table: Table, past: Sequence[Move]) -> Read:
    if table.street != PREFLOP:
        return _AFTER_THE_FLOP
    return (_UNRAISED, _RAISED, _RERAISED)[min(len(Round.of(past, PREFLOP).bets), 2)]


def _raise(random: np.random.Generator, table: Table, past: Sequence[Move], share: float) -> Move:
    if table.street == PREFLOP and not any(move.aggressive for move in past):
        times = random.choice(_OPENS) + sum(move.do == "call" for move in past)
        share = (times - 1) * table.level / (table.in_play + table.to_call)
    return raised_by(table, share)
