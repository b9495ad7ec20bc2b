"""One line seen hand by hand. Arrays have a figure for each of the 1,326 combos, NaN where there is none.

Figures are worked out when first asked for, so a view belongs on a worker.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.base.arrays import Bools, Floats, Ints, ratio
from engine.base.errors import InputError
from engine.base.jobs import Job
from engine.cards.combos import unblocked_on
from engine.cards.deck import Cards, cards_text
from engine.opponents.situation import Situation
from engine.scenario.game import Node
from engine.scenario.lines import parent_of
from engine.tree.analysis import Analysis
from engine.tree.dealer import Measure
from engine.tree.fixed import situation_at
from engine.tree.profile import StrategyProfile
from engine.tree.reach import Reach, narrowed, times
from engine.tree.walk import Walk


@dataclass(frozen=True, eq=False)
class _Point:
    """A point in the tree, on the boards that fit the cards stepped into."""

    play: StrategyProfile
    node: Node
    depth: int
    cards: Cards
    job: Job

    @property
    def line(self) -> str:
        return self.node.line

    @property
    def board(self) -> Cards:
        """The cards that are known here."""
        return self.play.game.spot.board + self.cards[: self.play.dealer.runouts.dealt(self.depth).shape[1]]

    @property
    def dead(self) -> Cards:
        return self.play.game.spot.dead

    @cached_property
    def reach(self) -> Reach:
        return self.play.reach_at(self.line)

    @cached_property
    def rows(self) -> Bools:
        rows = self.play.dealer.runouts.matching(self.depth, self.cards)
        if not rows.any():
            raise InputError(f"{cards_text(self.cards)} cannot come, or is not in the sample", self.line)
        return rows

    def _on_rows(self, figures: Floats) -> Floats:
        return np.asarray(figures[np.flatnonzero(self.rows) // (len(self.rows) // len(figures))])

    def _free(self, seat: int) -> Floats:
        """[row, hand]: 1 where the board leaves the hand's cards."""
        boards = self.play.dealer.runouts.boards[self.depth][self.rows]
        return unblocked_on(boards, self.play.dealer.ranges.combos[seat]).astype(float)

    def _mean(self, seat: int, figures: Floats, weights: Floats, otherwise: float = np.nan) -> Floats:
        mean = ratio(np.nansum(figures * weights, axis=0), weights.sum(axis=0), otherwise)
        return self.play.dealer.ranges.by_combo(seat, mean, otherwise)

    def _range(self, seat: int) -> Floats:
        weights = self._mean(seat, self._on_rows(self.reach[seat]), self._free(seat), 0)
        return np.where(weights > 1e-20, weights, 0)

    def _mass(self, seat: int, reach: Reach) -> Floats:
        return self._pooled(self.play.dealer.masses(self.depth, seat, reach))

    def _pooled(self, values: Floats) -> Floats:
        return self.play.dealer.pool(self.depth, values)[self.rows]

    def _per_deal(self, seat: int, sums: Floats, mass: Floats) -> Floats:
        """Sums [row, hand] over opposing deals, as averages. Rows count as often as the hand gets to them."""
        own = self._on_rows(self.reach[seat]) + 1e-12
        mass = np.where(mass > 1e-12 * mass.max(), mass, 0)
        return self._mean(seat, ratio(sums, mass), own * mass)

    def _evs(self, seat: int, node: Node, mass: Floats) -> Floats:
        walk = Walk(self.play.leaves, self.play.strategies, seat, Measure(seat), self.job)
        dealt = node is self.node and node.deals and self.depth == node.depth
        values = walk.decide(node, self.reach, None) if dealt else walk.values(node, self.reach)
        return self._per_deal(seat, self._pooled(values), mass)

    def _showdown_shares(self, seat: int, hands: Ints) -> Floats:
        """[row, hand]"""
        from engine.equity.by_hand import hand_equities  # Loads numba, which typed scenarios never need.

        dealer, rivals = self.play.dealer, (other for other in self.node.table.contenders if other != seat)
        opponents = [(dealer.ranges.combos[other], self._on_rows(self.reach[other])) for other in rivals]
        return hand_equities(
            dealer.runouts.boards[self.depth][self.rows], self.dead, hands, opponents, self.job
        )

    def equities(self, seat: int) -> Floats:
        dealer, table = self.play.dealer, self.node.table
        hands, alone = dealer.ranges.combos[seat], all(other == seat for other in table.contenders)
        if alone or not table.live[seat]:
            return dealer.ranges.by_combo(seat, np.full(len(hands), float(alone)), np.nan)
        equities = self._showdown_shares(seat, hands)
        if len(equities) == 1:
            return dealer.ranges.by_combo(seat, equities[0], np.nan)
        mass = self._mass(seat, self.reach)
        return self._per_deal(seat, equities * mass, mass)


class DecisionView(_Point):
    """A decision from its actor's side."""

    @property
    def seat(self) -> int:
        return self.node.table.seat

    @property
    def lines(self) -> tuple[str, ...]:
        return tuple(child.line for child in self.node.children)

    @cached_property
    def weights(self) -> Floats:
        return self._range(self.seat)

    @cached_property
    def probabilities(self) -> Floats:
        """[action, combo]"""
        own = (self._on_rows(self.reach[self.seat]) + 1e-12) * self._free(self.seat)
        strategy = self.play.strategies[self.line]
        return np.array([self._mean(self.seat, self._on_rows(chance), own) for chance in strategy])

    @cached_property
    def evs(self) -> Floats:
        """[action, combo]: the actor's own EV."""
        return np.array([self._evs(self.seat, child, self._masses) for child in self.node.children])

    @cached_property
    def equity(self) -> Floats:
        return self.equities(self.seat)

    @cached_property
    def folds(self) -> Floats:
        """[action, combo]: how often every opponent who can then folds, given the cards the hand blocks."""
        return np.array([self._folds(child) for child in self.node.children])

    @cached_property
    def mass(self) -> Floats:
        """The weight of opposing deals for each hand. Times `weights`, it is how often the hand is here."""
        return self.play.dealer.ranges.by_combo(self.seat, np.maximum(self._masses.mean(axis=0), 0))

    @cached_property
    def situation(self) -> Situation:
        """What the decision's policy sees, on every board. `rows` picks those that fit the cards."""
        return situation_at(self.play.dealer, self.node, self.play.seen_at(self.line), self.job)

    @cached_property
    def _masses(self) -> Floats:
        return self._mass(self.seat, self.reach)

    def _folds(self, node: Node) -> Floats:
        reach, bets = self.reach, node.move.aggressive
        while bets and node.move.after.actor is not None:
            folds = [at for at, reply in enumerate(node.children) if reply.move.do == "fold"]
            if bets := bool(folds):
                reach = narrowed(reach, node.table.seat, self.play.strategies[node.line][folds].sum(axis=0))
                node = node.children[folds[0]]
        return self._per_deal(
            self.seat, times(self._mass(self.seat, reach), np.full((1, 1), bets)), self._masses
        )


class View(_Point):
    """The state after a line's last action, and after the card that follows it if that was stepped into."""

    @property
    def live(self) -> tuple[int, ...]:
        return self.node.table.contenders

    @cached_property
    def ranges(self) -> tuple[Floats | None, ...]:
        dealt_in = self.play.dealer.ranges.seats
        return tuple(self._range(seat) if seat in dealt_in else None for seat in range(len(self.reach)))

    @cached_property
    def taken(self) -> DecisionView | None:
        """The decision at which the line's last action was chosen."""
        return self._decision(self.play.game.node(parent_of(self.line))) if self.line else None

    @cached_property
    def next(self) -> DecisionView | None:
        return self._decision(self.node) if self.node.children else None

    def equity_of(self, seat: int, combo: int) -> float:
        """Where all the cards so far are known. In a multiway pot, far quicker than the whole range's."""
        return float(self._showdown_shares(seat, np.array([combo]))[0, 0])

    def evs(self, seat: int) -> Floats:
        """The seat's own EV for each of its hands."""
        return self._evs(seat, self.node, self._mass(seat, self.reach))

    def _decision(self, node: Node) -> DecisionView:
        return DecisionView(self.play, node, node.depth, self.cards, self.job)


def view_of(analysis: Analysis, line: str, cards: Cards = (), job: Job | None = None) -> View:
    """`cards` are those stepped into since the root; any others that the line needs are averaged over.

    Whole ranges are shown even when the scenario has a `hand`.
    """
    if analysis.scenario.typed:
        raise InputError("a typed scenario has no hands to show")
    node, runouts = analysis.game.node(line), analysis.play.dealer.runouts
    undealt = node.deals and len(cards) < runouts.dealt(node.depth).shape[1]
    return View(analysis.play, node, node.depth - undealt, tuple(cards), job or Job())


def range_update(analysis: Analysis, line: str, job: Job | None = None) -> dict[str, Floats]:
    """How a line's last action changes its player's range: prior × probability ÷ frequency = posterior.

    The figures are by combo, and the action must be on the first street.
    `prior` and `posterior` are shares of that player's own range, whatever the others hold.
    """
    decision = view_of(analysis, line, job=job).taken
    if decision is None:
        raise InputError("name a line, such as bet/call")
    if decision.depth:
        raise InputError("is on a later street, where the hands differ by card", line)
    taken = decision.lines.index(line)
    prior = decision.weights / (decision.weights.sum() or 1)
    after = prior * np.nan_to_num(decision.probabilities[taken])
    update = {
        "prior": prior,
        "probability": decision.probabilities[taken],
        "posterior": after / (after.sum() or 1),
        "ev": decision.evs[taken],
    }
    if decision.node.spec.policy == "gate":
        from engine.opponents.gate.policy import prospects

        ranges, hands = analysis.play.dealer.ranges, prospects(decision.situation)
        for name, figures in (("equity", hands.equity), ("improvement", hands.improvement)):
            update[name] = ranges.by_combo(decision.seat, figures[0], np.nan)
    return update
