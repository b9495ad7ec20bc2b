"""How a line is settled: pot by pot, and against each of an opponent's combos."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from engine.base.arrays import Floats, ratio
from engine.base.jobs import Job
from engine.cards.deck import Cards
from engine.scenario.game import Game, Node, settlement_of
from engine.table.settlement import Payoffs, Settlement
from engine.tree.analysis import Analysis
from engine.tree.dealer import Measure
from engine.tree.leaves import settled
from engine.tree.profile import StrategyProfile
from engine.tree.reach import Reach, times


@dataclass(frozen=True)
class _OnePot(Settlement):
    """Pays everyone their share of one pot, so that a dealer averages shares as it does chips."""

    pot: int = 0

    def pay(self, shares: Floats) -> Payoffs:
        return Payoffs(*[shares[:, self.pot]] * 3)


class ComboResult(NamedTuple):
    """The hero's result against one opposing combo, or all of them."""

    combo: int | None
    chance: float  # of the combo, given the branch
    shares: tuple[float, ...]  # by pot
    net: float  # chips from the root
    value: float  # `net`, or prize equity under ICM


@dataclass(frozen=True, eq=False)
class Branch:
    """A line as if it ended there: anyone facing a bet calls, and the hand is checked down."""

    node: Node
    settlement: Settlement
    reach: Reach
    total: ComboResult | None  # None if there is no deal, or a typed line has no equity because it goes on
    rows: tuple[ComboResult, ...]  # strongest cards first


def settle(analysis: Analysis, line: str, opponent: int, cards: Cards = (), job: Job | None = None) -> Branch:
    """Figures are given the hero's `hand`. A line that is never taken is settled as if every hand took it."""
    game, scenario, hero = analysis.game, analysis.scenario, analysis.game.spot.hero
    node = game.node(line)
    play, start = analysis.play, analysis.play.dealer.ranges.knowing(hero, game.spot.hand).weights
    leaves, dealer = analysis.figures.leaves, analysis.figures.dealer
    reach = StrategyProfile(leaves, play.strategies).reach_at(line, start)
    table = node.move.after if line else game.spot.table
    settlement = node.settlement or settlement_of(scenario, game.spot, table.called_down())
    if scenario.typed and node.children:
        return Branch(node, settlement, reach, None, ())

    depth = node.depth - node.deals
    end = replace(node, table=table, depth=depth, deals=False, children=(), settlement=settlement)
    on_cards = dealer.runouts.matching(depth, cards)

    pots = [_OnePot(settlement.table, settlement.root, pot=pot) for pot in range(len(settlement.pots.pots))]
    asked = [(settled(dealer, replace(end, settlement=pot)), Measure(hero)) for pot in pots]
    paid = settled(dealer, end)
    asked += [(paid, Measure(hero, "chips")), (paid, Measure(hero))]

    def summed(seat: int, values: Floats) -> Floats:
        (job or Job()).check()
        sums: Floats = times(reach[seat], dealer.pool(depth, values))[on_cards].sum(axis=0)
        return sums

    def by_hand(seat: int) -> tuple[Floats, Floats]:
        masses = dealer.masses(depth, seat, reach)
        sums = [summed(seat, leaf.values(seat, reach, measure, masses)) for leaf, measure in asked]
        return np.array(sums), summed(seat, masses)

    sums, mass = by_hand(opponent)
    # Each seat has its own sample of deals. The totals take the hero's, so that they are the tree's.
    totals, whole = (sums, mass) if leaves.exact else by_hand(hero)
    if mass.sum() <= 0 or whole.sum() <= 0:
        return Branch(node, settlement, reach, None, ())

    def row(combo: int | None, chance: float, figures: Floats) -> ComboResult:
        *shares, net, value = (figures.round(11) + 0.0).tolist()
        return ComboResult(combo, chance, tuple(shares), net, value)

    chances, means, combos = mass / mass.sum(), ratio(sums, mass), dealer.ranges.combos[opponent]
    held = [] if scenario.typed else np.flatnonzero(chances > 1e-12)[::-1].tolist()
    rows = tuple(row(int(combos[at]), float(chances[at]), means[:, at]) for at in held)
    return Branch(node, settlement, reach, row(None, 1.0, totals.sum(axis=1) / whole.sum()), rows)


def endings(node: Node) -> Iterator[Node]:
    """Every way that a line can end."""
    if not node.children:
        yield node
    for child in node.children:
        yield from endings(child)


def opponents(game: Game) -> list[int]:
    """Those with a decision come first."""
    acting = {node.table.actor for node in game.decisions}
    return sorted(
        set(game.spot.table.contenders) - {game.spot.hero}, key=lambda seat: (seat not in acting, seat)
    )
