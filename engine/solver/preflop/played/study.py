"""With `unfinished: "play on"`, lines that stop at once before the flop are worth what Review finds.

Other players' figures, and longer lines, are those of playing out.
"""

from typing import Self

import numpy as np

from engine.base.arrays import Floats
from engine.base.jobs import Job
from engine.cards.combos import CELL_OF, combo_cards, unblocked
from engine.opponents.pool.policy import offsets_in
from engine.scenario.game import Node
from engine.scenario.model import Action
from engine.scenario.stakes import closed, settling, worth
from engine.solver.preflop.played.line import Stakes, line_of, options
from engine.solver.preflop.played.opponents import Opponents, by_hand
from engine.solver.preflop.played.prices import decision_of
from engine.tree.dealer import Dealer, Measure
from engine.tree.leaves import Leaf, Leaves
from engine.tree.reach import Reach


class _PricedByHand(Leaf):
    """Another leaf, but for the hero's own worth. The hero acts first, so it meets the root's ranges.

    The EVs are over the worth of `folded`, if that is given.
    """

    def __init__(self, others: Leaf, evs: Floats, folded: Leaf | None) -> None:
        super().__init__(others.dealer, others.end)
        self._others, self._evs, self._folded = others, evs, folded

    def values(self, seat: int, reach: Reach, measure: Measure, mass: Floats | None) -> Floats:
        game = self.dealer.game
        is_worth = measure.kind == "value" or (measure.kind == "chips" and not game.scenario.in_prizes)
        if not (is_worth and seat == measure.seat == game.spot.hero):
            return self._others.values(seat, reach, measure, mass)
        mass = self.dealer.masses(0, seat, reach) if mass is None else mass
        folded = self._folded.values(seat, reach, measure, mass) if self._folded else 0
        return np.asarray(self._evs[CELL_OF[self.dealer.ranges.combos[seat]]] * mass + folded)

    def dealt_by(self, dealer: Dealer) -> Self:
        other = super().dealt_by(dealer)
        other._others = self._others.dealt_by(dealer)
        other._folded = self._folded and self._folded.dealt_by(dealer)
        return other


def priced_before_the_flop(leaves: Leaves, job: Job) -> Leaves:
    game, ranges = leaves.dealer.game, leaves.dealer.ranges
    scenario, spot, table = game.scenario, game.spot, game.spot.table
    ends = [end for end in game.root.children if not end.children and end.spec.realisation is None]
    if scenario.unfinished != "play on" or spot.board or table.actor != spot.hero or not ends:
        return leaves
    bounties = tuple(player.bounty for player in scenario.players)
    stakes = Stakes(None, scenario.icm, bounties) if scenario.in_prizes else Stakes(scenario.rake)
    line, seats = line_of(spot.start, spot.history, stakes)
    moves = options(table, line.sizing, [end.move for end in ends])
    hand = None if spot.hand is None else int(CELL_OF[spot.hand])
    played = next(
        (moves.index(end.move) for end in ends if isinstance(end.spec, Action) and end.spec.played), None
    )
    decision = decision_of(line, moves, hand, played, job)

    free, held = unblocked(() if spot.hand is None else combo_cards(spot.hand)), decision.ranges.copy()
    for seat in set(table.contenders) & set(seats) - {spot.hero}:
        held[seats.index(seat)] = by_hand(ranges.by_combo(seat, ranges.weights[seat])[0], free)
    reads = tuple(scenario.players[seat].read for seat in seats)
    opponents = Opponents(scenario.population, scenario.game, reads, offsets_in(scenario)[seats])
    evs = decision.against(held, opponents).evs
    # In prizes a fold's own worth depends on how the others' pot turns out.
    folded = next((leaves[end] for end in ends if end.move.do == "fold" and scenario.in_prizes), None)
    if scenario.in_prizes and not folded:
        rival = max((seat for seat in table.contenders if seat != spot.hero), key=table.bets.__getitem__)
        evs = evs + worth(settling(game), closed(table.act("fold", as_played=True), rival), spot.hero, rival)
    priced: dict[Node, Leaf] = {
        end: _PricedByHand(leaves[end], evs[moves.index(end.move)], folded)
        for end in ends
        if not (folded and end.table.finished)  # A showdown's own leaf follows side pots into the prizes.
    }
    return Leaves(leaves.dealer, leaves.chosen | priced)
