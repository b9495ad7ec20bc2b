"""The dealer of typed scenarios: one "hand" for each player, and the showdown shares are given.

A sweep calls `showdowns` directly, with an equity that is an array of its points.
"""

from itertools import product

import numpy as np

from engine.base.arrays import Floats
from engine.scenario.checks import contested_pots
from engine.scenario.game import Game, Node
from engine.table.settlement import Payoffs
from engine.tree.dealer import Dealer, Measure, realised
from engine.tree.holdings import Holdings, Reach
from engine.tree.runouts import every_runout


class TypedDealer(Dealer):
    def __init__(self, game: Game) -> None:
        combos = tuple(np.zeros(int(live), dtype=int) for live in game.spot.table.live)
        holdings = Holdings(combos, tuple(np.ones((1, len(held))) for held in combos))
        super().__init__(game, holdings, every_runout((), (), 0))
        self._expected: dict[Node, Payoffs] = {}

    def masses(self, depth: int, seat: int, reach: Reach) -> Floats:
        mass = np.ones((1, 1))
        for other in self.holdings.seats:
            if other != seat:
                mass = mass * reach[other]
        return mass

    def values(self, end: Node, seat: int, reach: Reach, measure: Measure, mass: Floats | None) -> Floats:
        if end not in self._expected:
            self._expected[end] = expected_payoffs(end, self.game.spot.hero)
        return measure.of(self._expected[end])[:, None] * self.masses(0, seat, reach)


def hero_shares(end: Node, hero: int) -> dict[int, float]:
    """The hero's typed share of each pot that goes to a showdown, by the pot's number."""
    assert end.settlement
    contested, equity = contested_pots(end.settlement, hero), end.spec.equity
    if equity is None or not contested:
        return {}
    if not isinstance(equity, tuple):
        return dict.fromkeys(contested, equity)
    if len(equity) == len(contested):
        return dict(zip(contested, equity, strict=True))
    return {pot: equity[pot] for pot in contested}


def showdowns(end: Node, hero: int) -> tuple[Floats, Floats]:
    """The ways in which a line can be paid, [way, turn, pot, seat], and their chances, [way, point].

    In the first way the hero loses. Under ICM it matters which pots are won together and who else wins, so
    the hero's wins overlap as far as they can, as with real cards, and opponents take equal turns at winning.
    """
    assert end.settlement
    shares = hero_shares(end, hero)
    seats = len(end.table.stacks)
    rivals = [seat for seat in end.table.contenders if seat != hero]
    strengths = np.zeros((max(len(rivals), 1), seats), dtype=int)
    for turn in range(len(rivals)):
        strengths[turn, rivals[turn:] + rivals[:turn]] = range(len(rivals), 0, -1)
    lost = end.settlement.shares(strengths)

    ways, chances = [], []
    for wins in product((False, True), repeat=len(shares)):
        way, low, high = lost.copy(), np.zeros(1), np.ones(1)
        for won, (pot, share) in zip(wins, shares.items(), strict=True):
            if won:
                way[:, pot] = np.arange(seats) == hero
            low, high = (low, np.minimum(high, share)) if won else (np.maximum(low, share), high)
        ways.append(way)
        chances.append(np.maximum(high - low, 0))
    return np.array(ways), np.array(chances)


def expected_payoffs(end: Node, hero: int) -> Payoffs:
    """[point, seat]"""
    assert end.settlement
    ways, chances = showdowns(end, hero)
    payoffs = end.settlement.pay(np.concatenate(ways))
    paid = [part.reshape(*ways.shape[:2], -1).mean(axis=1) for part in payoffs]
    expected = Payoffs(*(chances.T @ part for part in paid))
    if end.spec.realisation is None or not end.unfinished:
        return expected
    return realised(expected, Payoffs(*(part[:1] for part in paid)), end.spec.realisation)
