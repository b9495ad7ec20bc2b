"""A game from a later decision on, with the ranges that come to it."""

from collections.abc import Callable, Mapping
from functools import partial

from engine.base.arrays import Floats
from engine.cards.deck import Cards, cards_text, parse_cards
from engine.ranges.text import format_range
from engine.scenario.game import Game, Node, rooted_scenario
from engine.scenario.model import Point, Scenario


def rooted_with(game: Game, node: Node, cards: Cards, ranges: Mapping[int, Floats]) -> Scenario:
    """The way here is its history. `ranges` are by seat, on any scale."""
    players = list(game.scenario.players)
    for seat, weights in ranges.items():
        players[seat] = players[seat].but(range=format_range((weights / (weights.max() or 1)).round(3)))
    rooted = rooted_scenario(game, node, cards)
    return rooted.but(players=players, tree=_given_cards(rooted.tree, partial(_left_to_come, cards)))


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
