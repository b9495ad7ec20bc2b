"""How far the pool's prices for one hand's options can be trusted, in Review and in Study alike.

Picking the highest of several estimates favours whichever is most overestimated (the optimizer's curse:
Smith and Winkler, 2006). That is mostly a bet that strong players seldom make, or the call of a huge one. So
those are marked down, by about what they lose when a model fitted on other hands prices them again.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.base.arrays import Floats
from engine.cards.deck import Cards
from engine.edits.options import effective_to
from engine.opponents.pool.betting import State
from engine.opponents.pool.network import chances_by_kind, offsets_of, read_hands
from engine.opponents.population.files import PROFESSIONALS, load_pool, load_population
from engine.opponents.population.model import CALL, KIND_OF, RAISE
from engine.scenario.settings.gate import DEFAULT_POPULATION
from engine.scenario.spot import Move
from engine.table.betting import PREFLOP, Table

_MODEL_ERROR = (0.04, 0.045)  # of an equity or a frequency before the flop and after, with plenty of data
_THIN_DATA = 0.35  # the further error, over the root of the number of like decisions
_HUGE = 2.5  # pots, as a bet
_FLOP_ERROR = 0.15  # big blinds: how wrong the worth of a flop may be
_SELDOM = 0.15


@dataclass(eq=False)
class DecisionPoint:
    """One hand, and the moves that it chooses between."""

    table: Table
    state: State  # the table again, as the pool reads it
    past: Sequence[Move]
    moves: Sequence[Move]
    board: Cards
    combo: int
    population: str

    @property
    def risked(self) -> Floats:
        """[move]: the chips that it puts in."""
        most, already = effective_to(self.table), self.table.bets[self.table.seat]
        return np.array([min(move.to, most) - already for move in self.moves]).clip(0)

    @cached_property
    def professionals(self) -> Floats:
        """How often the `pluribus` players fold, check or call, and bet or raise with this hand."""
        pool = load_pool(PROFESSIONALS)
        hand = read_hands(pool, self.board, np.array([self.combo]))
        chances = chances_by_kind(pool, self.state, hand, offsets_of())[:, 0]
        return np.append(chances[:RAISE], chances[RAISE:].sum())

    @cached_property
    def evidence(self) -> list[int]:
        """For each move, how many fitted decisions are like the least familiar one that it rests on."""
        populations = [load_population(name) for name in {self.population, DEFAULT_POPULATION}]

        def like(table: Table, past: Sequence[Move]) -> int:
            return max(population.evidence(table, past).decisions for population in populations)

        here = like(self.table, self.past)
        replies = (move.aggressive and move.after.actor is not None for move in self.moves)
        return [
            min(here, like(move.after, [*self.past, move])) if replied else here
            for move, replied in zip(self.moves, replies, strict=True)
        ]

    def model_errors(self, equity: float) -> tuple[Floats, Floats]:
        """Uncertainty [move, other] and markdown [move]: the error of a share, times the chips at stake."""
        table, kinds = self.table, np.array([KIND_OF[move.do] for move in self.moves])
        thin, at_stake = _THIN_DATA / np.sqrt(np.add(self.evidence, 15)), table.in_play + self.risked
        errors, usual = np.hypot(_MODEL_ERROR[table.street != PREFLOP], thin), self.professionals[kinds]
        # Cap an overbet's uncertainty at 2.5 pots, or no overbet could ever be a mistake.
        chips = np.maximum(at_stake[:, None], np.minimum(at_stake, _HUGE * table.in_play))
        uncertainties = np.hypot(np.maximum(errors[:, None], errors) * chips, _FLOP_ERROR * table.big_blind)
        # What strong players do is evidence too, so overruling them takes up to twice the margin.
        uncertainties *= 1 + usual * (kinds != kinds[:, None])
        faces_huge_bet = table.to_call > _HUGE * (table.in_play - table.to_call)
        risky = kinds >= (CALL if faces_huge_bet else RAISE)
        # A hand that is well ahead gains whatever the opponent does, so it is not marked down.
        behind = min(max(2.5 * (1 - equity * len(table.contenders) / 2), 0), 1)
        # Trash seldom sees a flop as the raiser in the data, so what it is worth there is a guess.
        unseen = (1 - usual / _SELDOM).clip(0) * (table.street == PREFLOP) * _MODEL_ERROR[0]
        return uncertainties, (thin * (1 - usual) + unseen) * at_stake * risky * behind
