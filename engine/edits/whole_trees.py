"""Whole trees at once: from a config, around a played decision, or on from where the lines stop."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from math import perm

from engine.base.errors import InputError
from engine.edits.mend import mend
from engine.edits.options import BETS, effective_to, usual_moves
from engine.edits.replies import Replies
from engine.scenario.estimates import plays_out
from engine.scenario.game import MAX_LINES, Game, Node, build_game
from engine.scenario.model import Decision, Policy, Scenario
from engine.scenario.sizes import ALL_IN, Option, Size, legal_size
from engine.scenario.spot import Move, build_spot, opened
from engine.table.betting import PREFLOP, RIVER
from engine.tree.builder import TooManyLines, build
from engine.tree.config import Sizes, StreetSizes, TreeConfig
from engine.tree.editable import as_decision
from engine.tree.flat import FlatTree

_SOLVABLE = 400_000  # lines times the runouts that each is played on
_MOST_ADDED = 2_000  # lines
USUAL_CONFIG = TreeConfig(
    streets=(
        StreetSizes(raises=(("3x",),)),
        StreetSizes(bets=("50%",), raises=(("3x",),)),
        StreetSizes(bets=("75%",)),
        StreetSizes(bets=("75%",)),
    )
)


def parse_sizes(text: str) -> Sizes:
    """
    >>> parse_sizes("33%, 75 %; 120 all in")
    ('33%', '75%', 120.0, 'all-in')
    """
    joined = text.lower().replace("all in", ALL_IN).replace(" %", "%").replace(" x", "x")
    return tuple(Size.parse(word).written for word in joined.replace(",", " ").replace(";", " ").split())


def flat_tree(scenario: Scenario, config: TreeConfig) -> FlatTree:
    """Every line that the config allows from the scenario's spot, if an editable tree can hold them."""
    spot = build_spot(scenario)
    return build(config, spot.table, spot.history, MAX_LINES)


def build_tree(
    scenario: Scenario, config: TreeConfig, hero: Policy = "best", opponents: Policy = "pool"
) -> Scenario:
    """The scenario with those lines in place of its tree."""
    seat = build_spot(scenario).hero
    policies = [hero if other == seat else opponents for other in range(len(scenario.players))]
    tree = as_decision(
        flat_tree(scenario, config), lambda actor, count: policies[actor] if count > 1 else None
    )
    return mend(scenario.but(tree=tree)).scenario


def ready_tree(scenario: Scenario, moves: Sequence[Move] = ()) -> Scenario:
    """A one-round tree for the root's decision, among these moves or the usual ones.

    Where lines play out and a crowd is still to act, they stop at once: its replies would swamp the tree.
    """
    spot = build_spot(scenario)
    table = opened(spot.table)
    if table.actor is None:
        return mend(scenario.but(tree=Decision())).scenario
    options = [_written(move, in_chips=bool(moves)) for move in moves or usual_moves(table, spot.history)]
    replies = replace(Replies.of(scenario, spot), fight_back=not scenario.typed)
    if scenario.unfinished == "play on" and spot.board and len(table.contenders) == 2:
        replies = replies.as_in_review(table, spot.history)
    first = replies.decision(table, options)
    crowd = len(table.contenders) > (2 if table.street == PREFLOP else 3)
    if crowd and plays_out(scenario):
        first = first.but(actions=[action.but(policy=None, actions=()) for action in first.actions])
    return mend(scenario.but(tree=first.but(policy="best") if table.seat == spot.hero else first)).scenario


def _written(move: Move, in_chips: bool) -> Option:
    """A bet as a share of the pot keeps its meaning when the pot is edited."""
    table = move.before
    if not move.aggressive:
        return move.do, None
    if move.all_in:
        return move.do, ALL_IN
    share = min(BETS, key=lambda usual: abs(usual * table.in_play - move.to))
    plain = not (in_chips or table.level) and table.min_to < move.to < effective_to(table)
    return move.do, f"{100 * share:g}%" if plain else legal_size(table, round(move.to, 6))


def play_out(scenario: Scenario) -> Scenario:
    """Extend every unfinished line with best play for all, as far as the tree stays small enough to solve.

    A tree that starts before the flop is played to the end of that round.
    """
    game = build_game(scenario)
    first, sizes = game.spot.table.street, StreetSizes(bets=("66%",), raises=(("3x",),))
    for last in range(RIVER if first else PREFLOP, first - 1, -1):
        for raises in (1, 0):
            config = TreeConfig(streets=(sizes,) * 4, max_raises=raises, last_street=last)
            with suppress(TooManyLines):
                return mend(scenario.but(tree=_extended(game.root, _extensions(game, config)))).scenario
    raise InputError("has too many unfinished lines to play out; remove some players or lines", "tree")


def _extensions(game: Game, config: TreeConfig) -> dict[Node, FlatTree]:
    room, boards = min(MAX_LINES - len(game.nodes), _MOST_ADDED) - 1, 0
    trees = {}
    for end in (node for node in game.nodes.values() if node.unfinished):
        tree = trees[end] = build(config, end.table, end.moves, room)
        room -= len(tree) - 1
        boards += sum(perm(48, street - game.spot.table.street) for street in tree.street[tree.parent[1:]])
    if boards > _SOLVABLE or room < 0:
        raise TooManyLines("is too large to solve", "tree")
    return trees


def _extended(node: Node, added: Mapping[Node, FlatTree]) -> Decision:
    if node.children:
        return node.spec.model_copy(update={"actions": (*(_extended(c, added) for c in node.children),)})
    if len(added.get(node, ())) < 2:
        return node.spec
    below = as_decision(added[node], lambda _, count: "best" if count > 1 else None)
    return _keeping(node.spec.but(policy=below.policy, actions=below.actions), node.spec.equity)


def _keeping(point: Decision, equity: float | tuple[float, ...] | None) -> Decision:
    """A typed line's share goes to each of its new endings, rather than an even one."""
    if equity is None or not point.actions:
        return point if equity is None else point.but(equity=equity)
    return point.but(actions=[_keeping(action, equity) for action in point.actions])
