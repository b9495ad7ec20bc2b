"""Changing the sizes at one decision of a solve's tree. A new size is answered as the tree's others are."""

from collections.abc import Sequence

from engine.base.errors import InputError
from engine.edits.whole_trees import parse_sizes
from engine.scenario.game import MAX_LINES, Game, Node
from engine.scenario.lines import rewrite
from engine.scenario.model import Action, Scenario
from engine.scenario.sizes import ALL_IN, Size, after, legal_size
from engine.table.betting import RIVER
from engine.tree.builder import build
from engine.tree.config import Sizes, Step, StreetSizes, TreeConfig
from engine.tree.editable import as_decision, free_name

_ALL_IN_ABOVE = 0.67


def read_sizes(text: str) -> Sizes:
    """As in other solvers, a bare number is a share of the pot.

    >>> read_sizes("33, 75%, 3x, all in")
    ('33%', '75%', '3x', 'all-in')
    """
    return tuple(size if isinstance(size, str) else f"{size:g}%" for size in parse_sizes(text))


def sizes_at(node: Node) -> Sizes:
    """Those in chips come as shares of the pot, so that they suit any other decision."""
    return tuple(
        to if isinstance(to := child.action.to, str) else f"{100 * child.move.pot_share:.4g}%"
        for child in node.children
        if child.move.aggressive
    )


def can_size(node: Node) -> bool:
    return bool(node.children) and node.table.legal[-1] in ("bet", "raise")


def with_sizes_at(game: Game, line: str, sizes: Sequence[float | str]) -> Scenario:
    """The decision goes back to best play. The sizes that it keeps have their lines as they were."""
    node = game.node(line)
    table, do = node.table, node.table.legal[-1]
    if not can_size(node):
        raise InputError("there can be no bet or raise here")
    if not table.level and any(Size.parse(size).unit == "x" for size in sizes):
        raise InputError("only a raise can be a multiple; write a share of the pot, such as 75")
    most, by_total = min(table.all_in_to, table.covering_to), dict[float, Action]()
    for size in sizes:
        to = legal_size(table, size)
        total = min(Size.parse(to).chips(table), most)
        same = (c for c in node.children if c.move.aggressive and _is_near(min(c.move.to, most), total))
        old = next(same, None)
        by_total[round(total, 6)] = old.action if old else _grown(game, node, ALL_IN if total >= most else to)
    actions = [child.action for child in node.children if not child.move.aggressive]
    for total in sorted(by_total):
        actions.append(by_total[total].but(name=free_name(do, [each.label for each in actions])))
    if not actions:
        raise InputError("this decision needs at least one action")
    freed = tuple(each.but(hands=None, hands_by_card=None, frequency=None) for each in actions)
    policy = "best" if len(freed) > 1 else None
    return rewrite(game.scenario, line, lambda point: point.but(policy=policy, actions=freed))


def _is_near(one: float, other: float) -> bool:
    return abs(one - other) <= 1e-3 * other


def _grown(game: Game, node: Node, to: float | str) -> Action:
    do = node.table.legal[-1]
    config = _config_of(game).but(lines=((Step(do=do, to=to),),))
    tree = build(config, node.table, node.moves, MAX_LINES)
    decision = as_decision(tree, lambda _, count: "best" if count > 1 else None)
    wanted = after(node.table, (do, to))
    return next(each for each in decision.actions if after(node.table, (each.do, each.to)) == wanted)


def _config_of(game: Game) -> TreeConfig:
    """Each player's sizes where the pot is smallest, since in a larger one they may have become all in."""
    found: dict[tuple[int, int, str], Sizes] = {}
    most_raises = 0
    for node in sorted(filter(can_size, game.decisions), key=lambda each: each.table.in_play):
        table = node.table
        led = [move.seat for move in node.moves if move.aggressive and move.street == table.street - 1]
        kind = "raises" if table.level else "leads" if led and led[-1] > table.seat else "bets"
        found.setdefault((table.seat, table.street, kind), sizes_at(node))
        if table.level and sizes_at(node):
            raised = sum(move.do == "raise" and move.street == table.street for move in node.moves)
            most_raises = max(most_raises, raised + 1)
    seats, streets = range(len(game.spot.table.stacks)), range(RIVER + 1)

    def street_sizes(seat: int, street: int) -> StreetSizes:
        # Where the other player never bets, there is no raise to copy, so theirs serves.
        raises = next((found[key] for s in (seat, *seats) if (key := (s, street, "raises")) in found), ())
        bets, leads = (found.get((seat, street, kind)) for kind in ("bets", "leads"))
        return StreetSizes(bets=bets or (), leads=leads, raises=(raises,))

    return TreeConfig(
        by_seat=tuple(tuple(street_sizes(seat, street) for street in streets) for seat in seats),
        max_raises=most_raises,
        all_in_above=_ALL_IN_ABOVE,
        last_street=game.spot.table.street + game.depth,
    )
