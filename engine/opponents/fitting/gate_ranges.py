"""Following a real hand with the gate: every range starts uniform and is narrowed by each action.

Only public facts go in. No hole cards are looked at here, so a prediction cannot lean on them.
"""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from engine.base.arrays import Floats, Ints
from engine.base.jobs import Job
from engine.cards.combos import CELL_OF, COMBOS, unblocked
from engine.equity.improvement import Prospects, against_uniform
from engine.equity.preflop import preflop_matchups
from engine.histories.played_hand import PlayedHand
from engine.opponents.fitting.examples import voluntary_moves
from engine.opponents.gate.curves import allocate
from engine.opponents.gate.inputs import PLAYABILITY, against_ranges, rivals
from engine.opponents.population.features import Round
from engine.opponents.population.model import KIND_OF, Population, shape_name
from engine.scenario.settings.gate import Against
from engine.scenario.spot import Move
from engine.table.betting import BOARD_SIZES, PREFLOP

_EVERY_COMBO = np.arange(COMBOS)
_CELL_EXAMPLES, _CELL_SIZES = np.unique(CELL_OF, return_index=True, return_counts=True)[1:]
_LEAST_LIKELIHOOD = 1e-9  # No real action may empty a range.


class GateSample(NamedTuple):
    """The gate at one real decision. Before the flop suits do not matter, and its hands are the 169 cells."""

    entry: int
    move: Move
    shape_name: str
    targets: Floats  # [kind]
    hands: Prospects  # [1, hand]
    weights: Floats  # [1, hand]
    probabilities: Floats  # [kind, hand]

    def hand_of(self, combo: int) -> int:
        return int(CELL_OF[combo]) if self.move.before.street == PREFLOP else combo


def follow_ranges(
    hand: PlayedHand, public: Floats, population: Population, against: Against, *, preflop_only: bool = False
) -> Iterator[GateSample]:
    """`public` is the population's prediction for each of the hand's decisions."""
    ranges: Floats = np.tile(_CELL_SIZES / COMBOS, (len(hand.names), 1))
    past: list[Move] = []
    for (entry, move), targets in zip(voluntary_moves(hand).items(), public, strict=True):
        table = move.before
        board, now = hand.board[: BOARD_SIZES[table.street]], Round.of(past, table.street)
        if board and preflop_only:
            return
        if board and ranges.shape[1] != COMBOS:
            ranges = (ranges / _CELL_SIZES)[:, CELL_OF]
        if board:
            ranges *= unblocked(board)
        # Everyone who answers one bet measures their hands against the same range.
        if not now.bets or past[-1] is now.bets[-1]:
            opponents = ranges[rivals(table, now)] if against == "range" else None
            hands = _prospects(np.array([board], int), opponents)
        name, weights = shape_name(table, now), ranges[[move.seat]]
        shape = population.shape(against, name)
        chances = allocate(hands, weights, targets[:, None], shape, preflop=not board)[:, 0]
        yield GateSample(entry, move, name, targets, hands, weights, chances)
        ranges[move.seat] *= np.maximum(chances[KIND_OF[move.do]], _LEAST_LIKELIHOOD)
        ranges[move.seat] /= ranges[move.seat].sum()
        past.append(move)


def _prospects(boards: Ints, opponents: Floats | None) -> Prospects:
    if boards.size and opponents is None:
        return against_uniform(boards, (), _EVERY_COMBO)
    if opponents is None:
        return against_uniform(boards, (), _CELL_EXAMPLES)
    if boards.size:
        ranges = [(_EVERY_COMBO, weights[None]) for weights in opponents]
        return against_ranges(boards, (), _EVERY_COMBO, ranges, Job(repeatable=True))
    # Not a matrix product: waking BLAS's threads would take longer than the sum.
    shares, deals = np.einsum("kco,o->kc", _cell_matchups(), opponents.sum(axis=0))
    return Prospects((shares / deals)[None], PLAYABILITY[_CELL_EXAMPLES][None])


@cache
def _cell_matchups() -> Floats:
    """[(pot shares, deals), cell, other cell], for one combo against an average one of the other."""
    matchups = preflop_matchups(())
    wins, ties = matchups.wins[_CELL_EXAMPLES], matchups.ties[_CELL_EXAMPLES]
    averaging = (CELL_OF[:, None] == np.arange(len(_CELL_SIZES))) / _CELL_SIZES
    table: Floats = np.array([wins + ties / 2, wins + ties + matchups.wins.T[_CELL_EXAMPLES]]) @ averaging
    return table
