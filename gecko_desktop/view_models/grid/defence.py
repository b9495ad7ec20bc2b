"""How much of a range continues against a bet, beside how much has to."""

from typing import NamedTuple

from engine.scenario.game import Game, Node
from engine.scenario.lines import parent_of
from engine.scenario.stakes import minimum_defence, settling
from gecko_desktop.view_models.grid.action_hands import ActionHands
from gecko_desktop.view_models.grid.hand_figures import HandStrategy


class Defence(NamedTuple):
    reply: ActionHands  # one of the actions that answer the bet
    seat: int
    minimum: float | None  # None where a bluff wins nothing
    continuing: float | None
    by_equity: bool  # a "best X%" rule decides who continues


def facing_bet(game: Game, line: str) -> Node | None:
    """The decision with a fold in it that a bet leads to, or else the one that the action belongs to."""
    before, after = game.node(parent_of(line)), game.node(line)
    nodes = (after, before) if after.move.aggressive else (before, after)
    can_fold = (node for node in nodes if any(child.move.do == "fold" for child in node.children))
    return next((node for node in can_fold if len(node.children) > 1), None)


def defence_at(game: Game, action: ActionHands, replies: HandStrategy | None) -> Defence | None:
    node, continuing = facing_bet(game, action.line), None
    if node is None:
        return None
    if replies and replies.line == node.line and replies.weights.any():
        shares = zip(replies.shares, replies.moves, strict=True)
        continuing = sum(share for share, move in shares if move.do != "fold")
    ranked = any((reply.hands or "").startswith(("best", "worst")) for reply in node.spec.actions)
    same_cards = node.depth == game.node(parent_of(action.line)).depth
    return Defence(
        reply=ActionHands(node.children[0].line, action.cards if same_cards else ()),
        seat=node.table.seat,
        minimum=minimum_defence(node.moves, node.table, settling(game)),
        continuing=continuing,
        by_equity=ranked and node.spec.chooses_by == "hands",
    )
