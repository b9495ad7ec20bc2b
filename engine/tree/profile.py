"""How every hand plays at every decision, once that is settled, and the ranges that follow."""

from dataclasses import dataclass, replace

import numpy as np

from engine.base.arrays import Floats
from engine.base.errors import InputError
from engine.cards.combos import combo_text
from engine.opponents.situation import Situation
from engine.scenario.game import Game, Node
from engine.scenario.lines import ROOT_PLACE, join
from engine.tree.dealer import Dealer
from engine.tree.fixed import Strategies, seen_after
from engine.tree.leaves import Leaves
from engine.tree.reach import Reach, StartingRanges, weighed
from engine.tree.results import QuickSolution, Solution
from engine.tree.walk import NEVER, LazyStrategies, reach_after


@dataclass(frozen=True, eq=False)
class StrategyProfile:
    leaves: Leaves
    strategies: Strategies
    solution: Solution | QuickSolution | None = None  # if several players' choices were solved together

    @property
    def dealer(self) -> Dealer:
        return self.leaves.dealer

    @property
    def game(self) -> Game:
        return self.dealer.game

    @property
    def measured(self) -> Solution | None:
        """The solution, if its exploitability is known: that of a quick solve is not."""
        return self.solution if isinstance(self.solution, Solution) else None

    @property
    def slack(self) -> float:
        """What the solve left to gain, over whole ranges. One hand's EV can be further out than this."""
        return self.solution.slack if self.solution else 0.0

    def probabilities(self, situation: Situation) -> Floats:
        """As a `Policy`: for one of its own decisions, with its own hands, on any of its boards."""
        node = self.game.nodes["" if situation.place == ROOT_PLACE else situation.place]
        runouts, strategies = self.dealer.runouts, self.strategies
        rows = runouts.rows_of(node.depth, situation.boards[:, runouts.on_board :])
        found = strategies.on_rows(node, rows) if isinstance(strategies, LazyStrategies) else None
        if found is not None:
            return found
        whole = strategies[node.line]
        return whole[:, rows // (len(runouts.boards[node.depth]) // whole.shape[1])]

    def steps_to(self, line: str) -> list[tuple[Node, int]]:
        """The decisions on the way to a line, each with the number of the action taken."""
        node, steps = self.game.root, []
        for name in self.game.node(line).line.split("/") if line else ():
            index = [child.line for child in node.children].index(join(node.line, name))
            steps.append((node, index))
            node = node.children[index]
        return steps

    def reach_at(self, line: str, start: Reach | None = None) -> Reach:
        """Everyone's range after a line. An action that is never taken counts as taken by every hand."""
        reach = start or self.dealer.ranges.weights
        for node, index in self.steps_to(line):
            reach = reach_after(self.dealer, self.strategies, node, index, reach)
        return reach

    def seen_at(self, line: str) -> Reach:
        """The ranges that a policy sees after a line."""
        ranges = self.dealer.ranges.weights
        for node, index in self.steps_to(line):
            ranges = seen_after(node, index, ranges, self.strategies)
        return ranges

    def given_hand(self) -> tuple["StrategyProfile", Reach]:
        """The profile and the starting ranges, given the hero's `hand` if there is one."""
        spot = self.game.spot
        if spot.hand is None:
            return self, self.dealer.ranges.weights
        ranges = self.dealer.ranges.knowing(spot.hero, spot.hand)
        dealer = self.dealer.knowing(ranges)
        if not has_deals(dealer, ranges):
            raise InputError(f"{combo_text(spot.hand)} blocks every deal of the other ranges", "hand")
        return replace(self, leaves=self.leaves.dealt_by(dealer)), ranges.weights


def check_deals(dealer: Dealer) -> None:
    if not has_deals(dealer, dealer.ranges):
        places = ", ".join(f"{dealer.game.scenario.names[seat]}.range" for seat in dealer.ranges.seats)
        raise InputError("these ranges cannot be dealt together: every deal uses a card twice", places)


def has_deals(dealer: Dealer, ranges: StartingRanges) -> bool:
    hero, weights = dealer.game.spot.hero, ranges.weights
    unblocked = np.prod([weights[seat].sum() for seat in ranges.seats])
    return bool(weighed(weights[hero], dealer.masses(0, hero, weights)).sum() > NEVER * unblocked)
