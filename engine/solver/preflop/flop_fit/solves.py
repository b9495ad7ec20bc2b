"""What each hand makes beyond its equity on one flop, by a quick solve."""

import math
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from engine.base.arrays import Bools, Floats, Ints, ratio
from engine.base.jobs import Job
from engine.cards.combos import CELL_OF, unblocked
from engine.cards.deck import Cards, cards_text
from engine.edits.whole_trees import flat_tree
from engine.scenario.game import Game, build_game
from engine.scenario.model import Scenario
from engine.scenario.spot import build_spot
from engine.solver.exact.kernels import SCORE, Pass
from engine.solver.exact.solver import Solver
from engine.solver.preflop.flop_features import Flops
from engine.solver.preflop.multiway_fit import solver as multiway
from engine.solver.quick.buckets import Detail
from engine.solver.quick.solver import QuickSolver
from engine.table.settlement import Settlement, seat_values
from engine.tree.config import StreetSizes, TreeConfig
from engine.tree.dealer import Measure
from engine.tree.editable import as_decision
from engine.tree.leaves import payout_of
from engine.tree.reach import StartingRanges

_CROWDED = {3: (Detail(8, 32, 3, 16), 1500), 4: (Detail(5, 32, 2, 16), 2500)}  # by players; with the deals
_DETAIL = Detail(turns=10, buckets=48, rivers=4, bands=16)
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
        game = _game(self.scenario, self.stack)
        scenario = game.scenario.but(board=cards_text(flop))
        return replace(game, scenario=scenario, spot=build_spot(scenario))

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


class Crowded(NamedTuple):
    """Three or more about to see a flop."""

    ranges: Floats
    stakes: multiway.Stakes


@lru_cache(maxsize=1)
def _game(scenario: Scenario, stack: float) -> Game:
    """The betting is the same on any flop."""
    scenario = scenario.but(board="2c 3c 4c")
    tree = flat_tree(scenario, _betting(stack / scenario.pot))
    return build_game(scenario.but(tree=as_decision(tree)))


def _betting(stack_to_pot: float) -> TreeConfig:
    """With one size a street, strong hands would make up to a tenth of the pot too little."""
    deep = ("33%", "100%"), ("90%",), ("50%", "180%")
    short = ("30%", "85%"), ("35%", "110%"), ("45%", "150%")
    streets = (
        StreetSizes(bets=bets, raises=(("70%",), () if later else ("70%",)))
        for later, bets in enumerate(deep if stack_to_pot > 4 else short)
    )
    return TreeConfig(streets=(StreetSizes(), *streets), max_raises=2, all_in_above=0.67)


def one_of_each(allowed: Bools, random: np.random.Generator) -> Ints:
    """[hand]: one of its combos, which is `allowed` if any is."""
    by_luck = np.argsort(random.random(len(CELL_OF)) - allowed)
    return np.asarray(by_luck[np.unique(CELL_OF[by_luck], return_index=True)[1]])


class Solved(NamedTuple):
    """Each is [player, combo], and 0 for a combo that was left out."""

    residual: Floats  # in pots
    equity: Floats
    met: Floats  # the weight of the other range that the flop and the combo leave


def _iterations(stack_to_pot: float) -> int:
    """With fewer the players still call too much, which flatters strong hands."""
    return round(42 + 32 * math.log1p(stack_to_pot))


def solve_flop(ending: Ending, flop: Cards, random: np.random.Generator) -> Solved:
    job = Job(repeatable=True)
    solver = QuickSolver(ending.game(flop), ending.dealt(flop, random), _DETAIL, job)
    solver.allocate()
    solver.steady()
    for _ in range(_iterations(ending.stack / ending.scenario.pot)):
        solver.iterate(job)
    solver.stop_charging()
    return values_of(ending, solver)


def values_of(ending: Ending, solver: Solver) -> Solved:
    dealer, units, (lost, won, _, _), found = solver.dealer, solver.units, ending.worths(), []
    start, root = dealer.ranges.weights, dealer.game.root
    checked_down = payout_of(Settlement(root.table.called_down(), root.table), 0, None)
    for seat in range(2):
        met = dealer.masses(0, seat, start)
        values = solver.values(Pass(SCORE), seat, -1, Job())[0, :, : met.shape[1]]
        worth = ratio(values * start[1 - seat].max() / units.scale, met, 0) + units.origins[seat]
        shown = dealer.showdown(root, seat, start, checked_down, Measure(seat), met)
        equity = ratio(shown, met * ending.scenario.pot, 0)
        residual = (worth - lost[seat]) / (won[seat] - lost[seat]) - equity
        found.append(dealer.ranges.by_combo(seat, np.vstack([residual, equity, met])))
    return Solved(*np.stack(found, axis=1))


def solve_crowded(
    betting: multiway.Betting, ranges: Floats, flop: Cards, random: np.random.Generator
) -> Solved:
    """Hands are priced on sampled deals, so one combo of each takes them all."""
    priced = np.isin(np.arange(len(CELL_OF)), one_of_each(unblocked(flop), random)) & unblocked(flop)
    weights = np.maximum(ranges, LEAST)[:, CELL_OF]
    detail, deals = _CROWDED[len(ranges)]
    effort = multiway.Effort(detail, _iterations(betting.stakes.stacks.max()), deals)
    share, added, met = multiway.solve(betting, flop, weights, priced, effort, random)
    return Solved(*(each[:, CELL_OF] * priced for each in (added, share, met)))
