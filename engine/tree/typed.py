"""The dealer of typed scenarios: one "hand" for each player, and the showdown shares are given.

A sweep calls `showdowns` directly, with an equity that is an array of its points.
"""

from itertools import product

import numpy as np

from engine.base.arrays import Floats
from engine.scenario.checks import contested_pots
from engine.scenario.game import Game, Node
from engine.tree.dealer import Dealer
from engine.tree.reach import Reach, StartingRanges
from engine.tree.runouts import every_runout


class TypedDealer(Dealer):
    def __init__(self, game: Game) -> None:
        combos = tuple(np.zeros(int(live), dtype=int) for live in game.spot.table.live)
        ranges = StartingRanges(combos, tuple(np.ones((1, len(held))) for held in combos))
        super().__init__(game, ranges, every_runout((), (), 0))

    def masses(self, depth: int, seat: int, reach: Reach) -> Floats:
        mass = np.ones((1, 1))
        for other in self.ranges.seats:
            if other != seat:
                mass = mass * reach[other]
        return mass

    def showdown(self, *_: object) -> Floats:
        raise TypeError("a typed scenario has no cards to show")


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
