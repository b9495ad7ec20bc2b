"""Walking the tree from one seat's side: reach goes down, and each hand's value comes up.

A value is a sum over opposing deals, so it is an EV only once divided by their mass. Below an action that is
never taken there is nothing to sum. There a walk goes on with counterfactual reach, as if every hand had.
"""

from abc import abstractmethod
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from engine.base.arrays import Floats, Ints
from engine.base.jobs import Job, spread
from engine.scenario.game import Node
from engine.tree.dealer import Dealer, Measure
from engine.tree.fixed import Strategies
from engine.tree.leaves import Leaves
from engine.tree.reach import Reach, Strategy, narrowed, times, weighed

TIE = 1e-9
NEVER = 1e-12  # a share of a decision's mass so small that it can only be rounding


class LazyStrategies(Mapping[str, Strategy]):
    """Strategies that are too large to walk on their last street, and that can add it up themselves."""

    @abstractmethod
    def on_rows(self, node: Node, rows: Ints) -> Strategy | None:
        """A decision's strategy on some boards, or None if it is as quick to take them from the whole."""

    @abstractmethod
    def values_after_deal(
        self, node: Node, seat: int, measure: Measure, reach: Reach, job: Job
    ) -> Floats | None:
        """What `Walk.values` would find, or None if it must find that itself."""

    @abstractmethod
    def tally(self, tally_walks: list["TallyWalk"], start: Reach, job: Job) -> None:
        """Do the walks' work on the last street, before they set out from `start`."""


class Walk:
    """Everyone plays the given strategies."""

    def __init__(self, leaves: Leaves, strategies: Strategies, seat: int, measure: Measure, job: Job) -> None:
        self.leaves, self.dealer, self.strategies = leaves, leaves.dealer, strategies
        self.seat, self.measure, self.job = seat, measure, job

    def values(self, node: Node, reach: Reach, mass: Floats | None = None) -> Floats:
        """Each hand's value for the line that leads to `node`, before any card that it goes on to."""
        self.job.check()
        if not node.children:
            return self.leaves[node].values(self.seat, reach, self.measure, mass)
        if not node.deals:
            return self.decide(node, reach, mass)
        summed = self._summed(node, reach)
        return self.dealer.lift(node.depth, self.decide(node, reach, None)) if summed is None else summed

    def decide(self, node: Node, reach: Reach, mass: Floats | None) -> Floats:
        actor, choices = node.table.seat, zip(node.children, self.strategies[node.line], strict=True)
        if actor == self.seat:
            return _total([times(chance, self.values(child, reach, mass)) for child, chance in choices])
        return _total([self.values(child, narrowed(reach, actor, chance)) for child, chance in choices])

    def _summed(self, node: Node, reach: Reach) -> Floats | None:
        if not isinstance(self.strategies, LazyStrategies):
            return None
        return self.strategies.values_after_deal(node, self.seat, self.measure, reach, self.job)

    def _mass(self, node: Node, reach: Reach) -> Floats:
        return self.dealer.masses(node.depth, self.seat, reach)

    def _actual_values(self, child: Node, reach: Reach, mass: Floats) -> Floats:
        """The real values of a line that was walked counterfactually."""
        if not mass.any():
            return mass
        return Walk(self.leaves, self.strategies, self.seat, self.measure, self.job).values(
            child, reach, mass
        )


class BestResponse(Walk):
    """The seat plays best at its `best` decisions; `chosen` collects how."""

    def __init__(self, leaves: Leaves, strategies: dict[str, Strategy], seat: int, job: Job, depth: int = 0):
        super().__init__(leaves, strategies, seat, Measure(seat), job)
        self.chosen, dealer = strategies, leaves.dealer
        self.open = {n.line for n in dealer.game.choices if n.table.actor == seat and n.depth >= depth}
        self._last_depth, root = len(dealer.runouts.boards) - 1, dealer.game.spot.table
        self.noise = 1e-14 * (root.in_play + sum(root.stacks))

    def decide(self, node: Node, reach: Reach, mass: Floats | None) -> Floats:
        mass = self._mass(node, reach) if mass is None else mass
        threads = None if self.dealer.worth_threads and node.depth < self._last_depth else 1
        if node.table.seat != self.seat:
            chances = zip(node.children, self.strategies[node.line], strict=True)
            return _total(spread(lambda pair: self._answer(node, *pair, reach, mass), chances, None, threads))
        options = spread(lambda child: self.values(child, reach, mass), node.children, None, threads)
        if node.line in self.open:
            self.chosen[node.line] = self._pick(node, options, mass)
        return _total([times(*pair) for pair in zip(self.strategies[node.line], options, strict=True)])

    def _answer(self, node: Node, child: Node, chance: Strategy, reach: Reach, mass: Floats) -> Floats:
        if self.dealer.game.scenario.typed:  # One hand each, so counterfactual reach suits every point.
            return times(chance, self.values(child, reach, mass))
        after = narrowed(reach, node.table.seat, chance)
        if not child.children:
            return self.values(child, after)
        taken = self._mass(node, after)
        if taken.max() > NEVER * mass.max():
            return self.values(child, after, taken)
        self.values(child, reach, mass)
        return self._actual_values(child, after, taken)

    def _pick(self, node: Node, options: list[Floats], mass: Floats) -> Strategy:
        pooled = [self.dealer.pool(node.depth, values) for values in options]
        mass = self.dealer.pool(node.depth, mass)
        best = pooled[0]
        for values in pooled[1:]:
            best = np.maximum(best, values)
        enough = best - (TIE * mass + self.noise * mass.max())
        picks = np.empty((len(pooled), *enough.shape), dtype=bool)
        undecided = np.ones(enough.shape, dtype=bool)
        for pick, values in zip(picks, pooled, strict=True):
            np.logical_and(undecided, values >= enough, out=pick)
            undecided ^= pick
        return picks


class Tally(NamedTuple):
    """One line's sums over every deal, for each row of its decision."""

    offered: Floats  # the mass at the decision
    taken: Floats  # the part of it that takes the action
    mass: Floats  # the same, or `offered` if the line is never taken
    value: Floats  # over `mass`
    value_all: Floats | None  # over `offered`, had every hand taken the action; only the actor can tell


class TallyWalk(Walk):
    """Everyone plays the given strategies; `tallies` collects each line's sums."""

    def __init__(self, leaves: Leaves, strategies: Strategies, seat: int, measure: Measure, job: Job) -> None:
        super().__init__(leaves, strategies, seat, measure, job)
        self.tallies: dict[str, Tally] = {}
        self.dealt: dict[str, tuple[Floats, Floats]] = {}  # mass and value by row, after each deal
        self.summed: Mapping[str, Floats] = {}  # the values of deals whose lines are tallied already

    def _summed(self, node: Node, reach: Reach) -> Floats | None:
        return self.summed[node.line].astype(float) if node.line in self.summed else None

    def decide(self, node: Node, reach: Reach, mass: Floats | None) -> Floats:
        mass = self._mass(node, reach) if mass is None else mass
        seat, own = self.seat, node.table.seat == self.seat
        offered, parts = weighed(reach[seat], mass), []
        least = NEVER * offered.sum()
        for child, chance in zip(node.children, self.strategies[node.line], strict=True):
            after = narrowed(reach, node.table.seat, chance)
            mass_after = mass if own else self._mass(node, after)
            taken = weighed(after[seat], mass_after)
            never = taken.sum() <= least
            below = reach if never else after
            values = self.values(child, below, mass if never else mass_after)
            self.tallies[child.line] = Tally(
                offered=offered,
                taken=0 * taken if never else taken,
                mass=offered if never else taken,
                value=weighed(below[seat], values),
                value_all=weighed(reach[seat], values) if own else None,
            )
            if own:
                parts.append(times(chance, values))
            else:
                parts.append(self._actual_values(child, after, mass_after) if never else values)
        total = _total(parts)
        if node.deals:
            self.dealt[node.line] = offered, weighed(reach[seat], total)
        return total


def reach_after(dealer: Dealer, strategies: Strategies, node: Node, action: int, reach: Reach) -> Reach:
    """An action that is never taken counts as taken by every hand."""
    seat = node.table.seat
    mass = dealer.masses(node.depth, seat, reach)
    after = narrowed(reach, seat, strategies[node.line][action])
    return after if weighed(after[seat], mass).sum() > NEVER * weighed(reach[seat], mass).sum() else reach


def _total(parts: list[Floats]) -> Floats:
    total = parts[0]
    for part in parts[1:]:
        total = total + part
    return total
