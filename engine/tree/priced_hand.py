"""With `unfinished: "play on"`, the root's lines that stop at once are worth to the hero's `hand` what Review
finds. Every other hand, and every longer line, is priced as when lines play out."""

from typing import Self

import numpy as np

from engine.base.arrays import Floats
from engine.base.jobs import Job
from engine.opponents.pool.betting import states_along
from engine.opponents.pool.policy import offsets_in, pool_of
from engine.opponents.pool.rollouts import Lineup
from engine.opponents.population.files import PROFESSIONALS, load_pool
from engine.scenario.game import Node, settlement_of
from engine.table.settlement import Payoffs
from engine.tree.dealer import Dealer, Measure
from engine.tree.leaves import Leaf, Leaves
from engine.tree.multiway import Multiway, price_moves
from engine.tree.reach import Reach


class PricedHand(Leaf):
    """Another leaf, but for the hero's `hand`. The hero acts first, so it meets the root's ranges."""

    def __init__(self, others: Leaf, payoffs: Payoffs, error: float) -> None:
        super().__init__(others.dealer, others.end)
        self._others, self._payoffs, self._error = others, payoffs, error

    def values(self, seat: int, reach: Reach, measure: Measure, mass: Floats | None) -> Floats:
        values, spot = self._others.values(seat, reach, measure, mass), self.dealer.game.spot
        if seat != spot.hero:
            return values
        mass = self.dealer.masses(0, seat, reach) if mass is None else mass
        return np.where(
            self.dealer.ranges.combos[seat] == spot.hand, measure.of(self._payoffs) * mass, values
        )

    @property
    def error(self) -> float:
        return self._error

    def dealt_by(self, dealer: Dealer) -> Self:
        other = super().dealt_by(dealer)
        other._others = self._others.dealt_by(dealer)
        return other


def priced_for_the_hand(leaves: Leaves, job: Job) -> dict[Node, Leaf]:
    """In a pot of three or more after the flop."""
    game, ranges = leaves.dealer.game, leaves.dealer.ranges
    scenario, spot, table = game.scenario, game.spot, game.spot.table
    ends = [end for end in game.root.children if not end.children and end.spec.realisation is None]
    if scenario.unfinished != "play on" or spot.hand is None or table.actor != spot.hero or not ends:
        return {}
    if not spot.board or len(table.contenders) < 3:
        return {}
    rivals = {
        seat: ranges.by_combo(seat, ranges.weights[seat])[0] for seat in table.contenders if seat != spot.hero
    }
    state = states_along(spot.start, spot.history, scenario.names)[-1:]
    lineup = Lineup(pool_of(scenario), offsets_in(scenario), spot.hero, load_pool(PROFESSIONALS))
    terms = settlement_of(scenario, spot, table)
    decision = Multiway(terms, state, spot.board, spot.dead, spot.hand, rivals, lineup)
    found = price_moves(decision, [end.move for end in ends], job)
    return {
        end: PricedHand(
            leaves[end], Payoffs(*(part[[at]] for part in found.payoffs)), float(found.own_errors[at])
        )
        for at, end in enumerate(ends)
    }
