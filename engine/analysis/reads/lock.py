"""Turning a solved decision into `hands` that can be edited, as it is or shifted one way."""

from dataclasses import dataclass

import numpy as np

from engine.base.arrays import Floats, ratio
from engine.base.errors import InputError
from engine.base.jobs import Job
from engine.cards.combos import unblocked
from engine.cards.deck import cards_text
from engine.ranges.text import format_range
from engine.scenario.game import Node
from engine.scenario.lines import place_of, rewrite
from engine.scenario.model import REST, Action, Decision, Scenario
from engine.tree.analysis import Analysis
from engine.tree.dealer import Measure
from engine.tree.profile import StrategyProfile
from engine.tree.reach import times
from engine.tree.walk import Walk

_PLACES = 3  # A solve leaves tiny probabilities on dominated actions; finer text would only keep those.


@dataclass(frozen=True, eq=False)
class Mix:
    """How one decision is played. Arrays are [action, board, hand], or [board, hand]."""

    play: StrategyProfile
    node: Node
    chances: Floats
    evs: Floats
    weights: Floats  # how often each hand is here

    @classmethod
    def at(cls, analysis: Analysis, line: str, job: Job | None = None) -> "Mix":
        play, node = analysis.play, analysis.game.node(line)
        if analysis.scenario.typed or not node.children:
            raise InputError("only a decision between ranges can be locked", place_of(line))
        dealer, seat, reach = play.dealer, node.table.seat, play.reach_at(line)
        walk = Walk(play.leaves, play.strategies, seat, Measure(seat), job or Job())
        mass = dealer.pool(node.depth, dealer.masses(node.depth, seat, reach))
        evs = [ratio(dealer.pool(node.depth, walk.values(c, reach)), mass, 0) for c in node.children]
        chances = [times(chance, np.ones_like(mass)) for chance in play.strategies[line]]
        return cls(play, node, np.array(chances), np.array(evs), times(reach[seat], mass))

    @property
    def frequencies(self) -> Floats:
        shares: Floats = (self.chances * self.weights).sum(axis=(1, 2)) / self.weights.sum()
        return shares

    def shifted(self, action: int, by: float) -> "Mix":
        """The action taken `by` more often, or less. The hands that lose least by changing go first."""
        chances, others = self.chances.copy(), np.arange(len(self.chances))[:, None, None] != action
        if by > 0:
            moved = _cheapest(chances * others, self.evs - self.evs[action], self.weights, by)
            chances -= moved
            chances[action] += moved.sum(axis=0)
        else:
            rival_evs = np.where(others, self.evs, -np.inf)
            moved = _cheapest(chances[action], self.evs[action] - rival_evs.max(axis=0), self.weights, -by)
            chances[action] -= moved
            chances += moved * (np.arange(len(chances))[:, None, None] == rival_evs.argmax(axis=0))
        return Mix(self.play, self.node, chances, self.evs, self.weights)

    def locked(self, scenario: Scenario, job: Job | None = None) -> Scenario:
        """`scenario` with this decision played by `hands`: on a later street, by `hands_by_card`."""
        dealer, seat, depth = self.play.dealer, self.node.table.seat, self.node.depth
        spot, rest = dealer.game.spot, int(np.argmax(self.frequencies))
        held = dealer.ranges.by_combo(seat, np.ones(self.chances.shape[2])) > 0

        def text(chances: Floats, board: list[int]) -> str:
            (job or Job()).check()
            rounded = dealer.ranges.by_combo(seat, chances.round(_PLACES))
            return format_range(rounded, held & unblocked([*board, *spot.dead]))

        def written(index: int, action: Action) -> Action:
            if index == rest:
                return action.but(hands=REST, hands_by_card=None)
            boards, weights = dealer.runouts.boards[depth].tolist(), self.weights + 1e-12
            overall = (self.chances[index] * weights).sum(axis=0) / weights.sum(axis=0)
            by_card = {
                cards_text(board[len(spot.board) :]): text(chances, board)
                for board, chances in zip(boards, self.chances[index], strict=True)
                if depth
            }
            return action.but(hands=text(overall, list(spot.board)), hands_by_card=by_card or None)

        def lock(decision: Decision) -> Decision:
            if len(decision.actions) != len(self.chances):
                raise InputError("has changed since it was solved", place_of(self.node.line))
            actions = tuple(written(index, action) for index, action in enumerate(decision.actions))
            return decision.but(policy="hands", actions=actions)

        return rewrite(scenario, self.node.line, lock)


def unlocked(scenario: Scenario, line: str) -> Scenario:
    """The decision back on best play, without what locking wrote."""

    def unlock(decision: Decision) -> Decision:
        actions = tuple(action.but(hands=None, hands_by_card=None) for action in decision.actions)
        return decision.but(policy="best", actions=actions)

    return rewrite(scenario, line, unlock)


def _cheapest(available: Floats, costs: Floats, weights: Floats, share: float) -> Floats:
    """The cheapest parts of `available` that make up `share` of all the weight. Equal costs move alike."""
    levels, level_of = np.unique(costs.round(7), return_inverse=True)
    at_level = np.bincount(level_of.ravel(), (available * weights).ravel(), len(levels)).astype(float)
    wanted = share * weights.sum() - (at_level.cumsum() - at_level)
    part = np.where(at_level > 0, np.clip(ratio(wanted, at_level, 0), 0, 1), wanted > 0)
    moved: Floats = available * part[level_of].reshape(available.shape)
    return moved
