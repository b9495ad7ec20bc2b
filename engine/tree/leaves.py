"""What the end of a line is worth. Walks and solvers ask a `Leaf`, which asks the dealer about the cards."""

import copy
from abc import ABC, abstractmethod
from collections.abc import Mapping
from functools import cached_property, lru_cache, partial
from typing import Self

import numpy as np

from engine.base.arrays import Floats, Ints
from engine.scenario.game import Node
from engine.table.settlement import Payoffs, Settlement
from engine.tree.dealer import Dealer, Measure, Payout
from engine.tree.reach import Reach
from engine.tree.typed import showdowns


class Leaf(ABC):
    # Set if the leaf is just a payoff for each ordering of the hands, which the solver's kernels can settle.
    payout: Payout | None = None

    def __init__(self, dealer: Dealer, end: Node) -> None:
        self.dealer, self.end = dealer, end

    @abstractmethod
    def values(self, seat: int, reach: Reach, measure: Measure, mass: Floats | None) -> Floats:
        """[row, hand]: the dealer's `masses`, which `mass` is if given, with each deal times its payoff."""

    @property
    def error(self) -> float:
        """One standard error that the leaf adds to the hero's EV at the root."""
        return 0.0

    def dealt_by(self, dealer: Dealer) -> Self:
        other = copy.copy(self)
        other.dealer = dealer
        return other


class Showdown(Leaf):
    """A hand that is over, or a check down: everyone left calls any bet, and checks from there."""

    payout: Payout

    def __init__(self, dealer: Dealer, end: Node) -> None:
        super().__init__(dealer, end)
        assert end.settlement
        realisation = end.spec.realisation if end.unfinished else None
        self.payout = payout_of(end.settlement, dealer.game.spot.hero, realisation)

    def values(self, seat: int, reach: Reach, measure: Measure, mass: Floats | None) -> Floats:
        return self.dealer.showdown(self.end, seat, reach, self.payout, measure, mass)


class TypedShowdown(Leaf):
    """Any of those in a typed scenario, where the hero's shares are given."""

    def values(self, seat: int, reach: Reach, measure: Measure, mass: Floats | None) -> Floats:
        return measure.of(self._expected)[:, None] * self.dealer.masses(0, seat, reach)

    @cached_property
    def _expected(self) -> Payoffs:
        end = self.end
        assert end.settlement
        ways, chances = showdowns(end, self.dealer.game.spot.hero)
        payoffs = end.settlement.pay(np.concatenate(ways))
        paid = [part.reshape(*ways.shape[:2], -1).mean(axis=1) for part in payoffs]
        expected = Payoffs(*(chances.T @ part for part in paid))
        if end.spec.realisation is None or not end.unfinished:
            return expected
        return _realised(expected, Payoffs(*(part[:1] for part in paid)), end.spec.realisation)


class Leaves:
    """A leaf for every ending of the dealer's game: the one `chosen` for it, or else its settlement."""

    def __init__(self, dealer: Dealer, chosen: Mapping[Node, Leaf] | None = None) -> None:
        self.dealer, self.chosen = dealer, dict(chosen or {})
        self.estimated = {end for end, leaf in self.chosen.items() if leaf.payout is None}
        self._leaves = dict(self.chosen)

    def __getitem__(self, end: Node) -> Leaf:
        if end not in self._leaves:
            self._leaves[end] = settled(self.dealer, end)
        return self._leaves[end]

    @property
    def exact(self) -> bool:
        return not self.dealer.samples_deals and not self.estimated

    @cached_property
    def error(self) -> float:
        return float(np.linalg.norm([leaf.error for leaf in self.chosen.values()]))

    def dealt_by(self, dealer: Dealer) -> "Leaves":
        """The same leaves on other deals of the same hands."""
        if dealer is self.dealer:
            return self
        return type(self)(dealer, {end: leaf.dealt_by(dealer) for end, leaf in self.chosen.items()})


def settled(dealer: Dealer, end: Node) -> Leaf:
    """An ending with no more betting."""
    return TypedShowdown(dealer, end) if dealer.game.scenario.typed else Showdown(dealer, end)


@lru_cache(maxsize=4096)  # The same payout again, so that dealers can keep what it pays.
def payout_of(settlement: Settlement, hero: int, realisation: float | None) -> Payout:
    """With a `realisation`, the hero gets more or less than their equity."""
    paid = partial(_paid, settlement)
    return paid if realisation is None else partial(_paid_with_realisation, paid, hero, realisation)


def _paid(settlement: Settlement, strengths: Ints) -> Payoffs:
    return settlement.pay(settlement.shares(strengths))


def _paid_with_realisation(payout: Payout, hero: int, factor: float, strengths: Ints) -> Payoffs:
    beaten = strengths.copy()
    beaten[:, hero] = -1
    return _realised(payout(strengths), payout(beaten), factor)


def _realised(payoffs: Payoffs, beaten: Payoffs, factor: float) -> Payoffs:
    """Scale what the hero gains over losing. The opponents make up the difference, so no chips appear."""
    return Payoffs(*(low + factor * (full - low) for full, low in zip(payoffs, beaten, strict=True)))
