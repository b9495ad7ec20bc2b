"""What each hand makes beyond its equity on one flop, by a quick solve."""

from typing import NamedTuple

import numpy as np

from engine.base.arrays import Floats, ratio
from engine.base.jobs import Job
from engine.cards.combos import CELL_OF, unblocked
from engine.cards.deck import Cards, cards_text
from engine.edits.whole_trees import flat_tree
from engine.scenario.game import Game, build_game
from engine.scenario.model import Scenario
from engine.solver.preflop.flop_model import Flops
from engine.solver.quick.buckets import Detail
from engine.solver.quick.solve import profile_of
from engine.solver.quick.solver import QuickSolver
from engine.table.settlement import Settlement, seat_values
from engine.tree.config import StreetSizes, TreeConfig
from engine.tree.dealer import Measure
from engine.tree.editable import as_decision
from engine.tree.leaves import payout_of
from engine.tree.profile import StrategyProfile
from engine.tree.reach import StartingRanges
from engine.tree.walk import Walk

_DETAIL = Detail(turns=12, buckets=48, rivers=4, bands=16)
_RARE = 0.05  # A hand with less weight than this is stood for by one of its combos,
LEAST = 0.002  # which has at least this weight, so that hands outside the range are priced too.


class Ending(NamedTuple):
    """Two players about to see a flop."""

    ranges: Floats  # [player, hand], as in `Flops`
    scenario: Scenario  # its pot, stacks, rake and prizes

    @property
    def stack(self) -> float:
        return min(player.stack for player in self.scenario.players)

    def worths(self) -> Floats:
        """[outcome, player]: of losing the pot, winning it, and losing and winning the stack too."""
        scenario, winner = self.scenario, np.eye(2)
        stacks = np.array([player.stack for player in scenario.players])
        won = scenario.pot * winner
        gains: Floats = np.vstack([won, won + self.stack * (2 * winner - 1)])
        if scenario.icm:
            bounties = [player.bounty for player in scenario.players]
            takers = np.tile(winner, (2, 1))[:, None].repeat(2, axis=1)
            gains = seat_values(stacks + gains, scenario.icm, stacks + scenario.pot / 2, bounties, takers)
        return np.asarray(gains[[[1, 0], [0, 1], [3, 2], [2, 3]], [0, 1]])

    def inputs(self) -> Flops:
        lost, won, all_lost, all_won = self.worths()[:, None]
        rake, pot = self.scenario.rake, self.scenario.pot
        return Flops(
            ranges=self.ranges[None],
            stack_to_pot=np.array([self.stack / pot]),
            rake=rake.percent if rake else 0.0,
            rake_cap=np.array([rake.cap / pot if rake and rake.cap is not None else np.inf]),
            wins=(all_won - lost) / (won - lost),
            losses=(all_lost - lost) / (won - lost),
        )

    def game(self, flop: Cards) -> Game:
        scenario = self.scenario.but(board=cards_text(flop))
        tree = flat_tree(scenario, _betting(self.stack / scenario.pot))
        return build_game(scenario.but(tree=as_decision(tree)))

    def dealt(self, flop: Cards, random: np.random.Generator) -> StartingRanges:
        free, ranges = np.flatnonzero(unblocked(flop)), []
        for hands in self.ranges:
            shuffled, weights = random.permutation(free), np.zeros(len(CELL_OF))
            weights[free] = np.where(hands < _RARE, 0, hands)[CELL_OF[free]]
            cells, first, counts = np.unique(CELL_OF[shuffled], return_index=True, return_counts=True)
            rare = hands[cells] < _RARE
            weights[shuffled[first[rare]]] = np.maximum(hands[cells] * counts, LEAST)[rare]
            ranges.append(weights)
        return StartingRanges.of(ranges)


def _betting(stack_to_pot: float) -> TreeConfig:
    """Either player may bet a small part of the pot, and then what would get the stacks in by the river."""
    later = np.clip((np.sqrt((1 + 2 * stack_to_pot) / 1.7) - 1) / 2, 0.4, 1)
    raises = (("60%",), ("all-in",) if stack_to_pot < 7 else ())
    flop = StreetSizes(bets=("35%", "all-in") if stack_to_pot < 1.5 else ("35%",), raises=raises)
    turn, river = (
        StreetSizes(bets=(f"{size:.0%}",), raises=(("60%",), ())) for size in (min(later, 0.8), later)
    )
    return TreeConfig(streets=(StreetSizes(), flop, turn, river), max_raises=2, all_in_above=0.67)


class Solved(NamedTuple):
    """Each is [player, combo], and 0 for a combo that was left out."""

    residual: Floats  # in pots
    equity: Floats
    met: Floats  # the weight of the other range that the flop and the combo leave


def solve_flop(ending: Ending, flop: Cards, random: np.random.Generator) -> Solved:
    job = Job()
    solver = QuickSolver(ending.game(flop), ending.dealt(flop, random), _DETAIL, job)
    solver.allocate()
    # Stopped sooner, deep solves flatter the player in position by half a percent of the pot.
    for _ in range(round(30 + 26 * np.log1p(ending.stack / ending.scenario.pot))):
        solver.iterate(job)
    return values_of(ending, profile_of(solver))


def values_of(ending: Ending, play: StrategyProfile) -> Solved:
    dealer, (lost, won, _, _), found = play.dealer, ending.worths(), []
    start, root = dealer.ranges.weights, play.game.root
    checked_down = payout_of(Settlement(root.table.called_down(), root.table), 0, None)
    for seat in range(2):
        met = dealer.masses(0, seat, start)
        worth = Walk(play.leaves, play.strategies, seat, Measure(seat), Job()).values(root, start)
        shown = dealer.showdown(root, seat, start, checked_down, Measure(seat), met)
        equity = ratio(shown, met * ending.scenario.pot, 0)
        residual = (ratio(worth, met, 0) - lost[seat]) / (won[seat] - lost[seat]) - equity
        found.append(dealer.ranges.by_combo(seat, np.vstack([residual, equity, met])))
    return Solved(*np.stack(found, axis=1))
