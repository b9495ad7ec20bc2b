"""A flop's exact solve without its rivers, which are nearly all of its size.

It keeps the flop's and the turn's strategies, and what each hand is worth where the turn ends. Rivers are
solved again when they are looked at, from the ranges that come to them.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from engine.base.arrays import Floats, ratio
from engine.base.jobs import Job
from engine.scenario.game import Game, Node, build_game, cut_after
from engine.tree.dealer import Dealer, Measure
from engine.tree.exact import ExactDealer
from engine.tree.fixed import Strategies
from engine.tree.leaves import Leaf, Leaves
from engine.tree.profile import StrategyProfile
from engine.tree.reach import Reach, StartingRanges
from engine.tree.results import Solution
from engine.tree.runouts import every_runout
from engine.tree.walk import Walk

WORTH_TRIMMING = 20 * 2**20  # bytes


class Trimmed(NamedTuple):
    """What stands in for the solver."""

    whole: Game
    age: int
    evs: Mapping[str, Floats]  # by ending: [turn card, hand], with the hands of each of `viewpoints` in turn
    has_regrets: bool = False


def viewpoints(game: Game) -> list[tuple[int, Measure]]:
    """Each seat whose hands a walk may price, with what it measures."""
    seats, hero = game.spot.table.contenders, game.spot.hero
    found = [(seat, Measure(paid)) for seat in seats for paid in seats]
    if game.scenario.in_prizes:
        found += [(seat, Measure(hero, "chips")) for seat in seats]
        found += [(hero, Measure(seat, "busted")) for seat in seats]
    return found


def kept_endings(cut: Game) -> list[Node]:
    return [n for n in cut.nodes.values() if n.depth and not n.children and len(n.table.contenders) > 1]


def is_worth_trimming(play: StrategyProfile) -> bool:
    """A river that is locked could not be solved again by itself."""
    game, solution = play.game, play.measured
    if not solution or solution.bytes_used < WORTH_TRIMMING or not play.leaves.exact or trimmed_of(play):
        return False
    rivers = [node for node in game.decisions if node.depth == 2]
    is_heads_up = len(play.dealer.ranges.seats) == 2 and game.spot.hero in game.spot.table.contenders
    is_free = all(node.spec.chooses_by == "best" for node in rivers)
    return len(game.spot.board) == 3 and is_heads_up and bool(rivers) and is_free


def trimmed(play: StrategyProfile, job: Job) -> StrategyProfile:
    """Its figures are for whole ranges, so the hero's `hand` is left out."""
    assert play.measured
    game, cut = play.game, cut_after(play.game, 1)
    walks = [Walk(play.leaves, play.strategies, *each, job) for each in viewpoints(game)]
    evs = {}
    for end in kept_endings(cut):
        node, reach, parts = game.nodes[end.line], play.reach_at(end.line), []
        for walk in walks:
            mass = play.dealer.masses(1, walk.seat, reach)
            parts.append(ratio(walk.values(node, reach), np.where(mass > 1e-9 * mass.max(), mass, 0), 0))
        evs[end.line] = np.hstack(parts).astype(np.float32)
    strategies = {node.line: play.strategies[node.line].astype(np.float32) for node in cut.decisions}
    whole = build_game(game.scenario.but(hand=None)) if game.scenario.hand else game
    solution = replace(play.measured, solver=Trimmed(whole, play.measured.solver.age, evs))
    return trimmed_play(play.dealer.ranges, strategies, solution, job)


def trimmed_play(
    ranges: StartingRanges, strategies: Strategies, solution: Solution, job: Job
) -> StrategyProfile:
    kept: Trimmed = solution.solver
    cut, spot = cut_after(kept.whole, 1), kept.whole.spot
    dealer = ExactDealer(cut, ranges, every_runout(spot.board, spot.dead, 1), job)
    leaves = {end: _KeptLeaf(dealer, end, kept.evs[end.line]) for end in kept_endings(cut)}
    return StrategyProfile(_KeptLeaves(dealer, leaves), strategies, solution)


def trimmed_of(play: StrategyProfile) -> Trimmed | None:
    solver = play.solution and play.solution.solver
    return solver if isinstance(solver, Trimmed) else None


class _KeptLeaves(Leaves):
    @property
    def exact(self) -> bool:
        return True


class _KeptLeaf(Leaf):
    """Right against the range that the solve brings here, and no other."""

    def __init__(self, dealer: Dealer, end: Node, evs: Floats) -> None:
        super().__init__(dealer, end)
        views, self._runouts = viewpoints(dealer.game), dealer.runouts
        edges = np.cumsum([len(dealer.ranges.combos[seat]) for seat, _ in views])
        self._evs = dict(zip(views, np.split(evs, edges[:-1], axis=1), strict=True))

    def values(self, seat: int, reach: Reach, measure: Measure, mass: Floats | None) -> Floats:
        mass = self.dealer.masses(1, seat, reach) if mass is None else mass
        rows = self._runouts.rows_of(1, self.dealer.runouts.dealt(1))  # The dealer may know the turn by now.
        return np.asarray(self._evs[seat, measure][rows] * mass)
