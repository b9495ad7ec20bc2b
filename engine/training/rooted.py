"""A decision deep in a tree as a scenario of its own."""

from engine.base.jobs import Job
from engine.cards.combos import combo_text
from engine.cards.deck import Cards
from engine.scenario.game import Node
from engine.scenario.model import Scenario
from engine.solver.rooting import rooted_with
from engine.tree.profile import StrategyProfile
from engine.tree.view import View


def rooted_at(play: StrategyProfile, node: Node, cards: Cards, combo: int) -> Scenario:
    """The same game from this decision on: the way here is its history, and the ranges are those here."""
    scenario = play.game.scenario
    ranges = View(play, node, node.depth, cards, Job()).ranges
    held = {seat: weights for seat, weights in enumerate(ranges) if weights is not None}
    return rooted_with(play.game, node, cards, held).but(
        hero=scenario.names[node.table.seat],
        hand=combo_text(combo),
        unit="bb" if scenario.big_blind else "chips",
    )
