"""A decision deep in a tree as a scenario of its own."""

from collections.abc import Callable
from functools import partial

from engine.base.jobs import Job
from engine.cards.combos import combo_text
from engine.cards.deck import Cards, cards_text, parse_cards
from engine.ranges.text import format_range
from engine.scenario.game import Node, rooted_scenario
from engine.scenario.model import Point, Scenario
from engine.tree.profile import StrategyProfile
from engine.tree.view import View


def rooted_at(play: StrategyProfile, node: Node, cards: Cards, combo: int) -> Scenario:
    """The same game from this decision on: the way here is its history, and the ranges are those here."""
    scenario = play.game.scenario
    ranges = View(play, node, node.depth, cards, Job()).ranges
    players = [
        player.but(range=format_range((weights / (weights.max() or 1)).round(3)))
        if weights is not None
        else player
        for player, weights in zip(scenario.players, ranges, strict=True)
    ]
    rooted = rooted_scenario(play.game, node, cards)
    return rooted.but(
        players=players,
        hero=scenario.names[node.table.seat],
        hand=combo_text(combo),
        tree=_given_cards(rooted.tree, partial(_left_to_come, cards)),
        unit="bb" if scenario.big_blind else "chips",
    )


def _left_to_come(dealt: Cards, key: str) -> str | None:
    """A key of `hands_by_card` once `dealt` have come: empty if it is all dealt, None if it cannot be."""
    cards = parse_cards(key)
    known = min(len(cards), len(dealt))
    fits = sorted(cards[:known]) == sorted(dealt[:known]) and (
        known == 3 or cards[:known][-1:] == dealt[:known][-1:]
    )
    return cards_text(cards[known:]) if fits else None


def _given_cards(point: Point, left: Callable[[str], str | None]) -> Point:
    actions = []
    for action in point.actions:
        if action.hands_by_card:
            by_card = {left(key): hands for key, hands in action.hands_by_card.items()}
            later = {key: hands for key, hands in by_card.items() if key}
            action = action.but(hands=by_card.get("", action.hands), hands_by_card=later or None)
        actions.append(_given_cards(action, left))
    return point.model_copy(update={"actions": tuple(actions)})
