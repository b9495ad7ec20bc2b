"""Whole trees at once: from bet sizes, around a played decision, or on from where the lines stop."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from math import perm
from typing import NamedTuple

from engine.base.errors import InputError
from engine.edits.defaults import ALL_IN, legal_size
from engine.edits.mend import mend
from engine.edits.replies import Option, Replies, after, decided_by, leading_to, passive
from engine.scenario.game import MAX_LINES, Node, build_game
from engine.scenario.model import Action, Decision, Policy, Scenario
from engine.scenario.sizes import Size
from engine.scenario.spot import Move, Spot, build_spot, opened
from engine.study.spots.options import BETS, effective_to, usual_moves
from engine.table.betting import PREFLOP, RIVER, Table

Sizes = tuple[float | str, ...]
_SOLVABLE = 400_000  # lines times the runouts that each is played on


@dataclass(frozen=True)
class StreetSizes:
    bets: Sizes = ()
    raises: Sizes = ()
    leads: Sizes | None = None  # in place of `bets`, into the player whose bet was called a round before


@dataclass(frozen=True)
class TreePlan:
    """`streets` runs from preflop to the river. Lines check down after the last one that has a size."""

    streets: tuple[StreetSizes, ...] = (
        StreetSizes((), ("3x",)),
        StreetSizes(("50%",), ("3x",)),
        StreetSizes(("75%",)),
        StreetSizes(("75%",)),
    )
    max_raises: int = 1  # in each round
    all_in_above: float = 0.75  # a size past this share of the effective stack goes all in
    hero: Policy = "best"
    opponents: Policy = "pool"
    by_seat: Mapping[int, tuple[StreetSizes, ...]] = field(default_factory=dict)  # in place of `streets`


class _Betting(NamedTuple):
    raises: int = 0  # in this round
    aggressor: int = -1  # the last to bet or raise in it
    earlier: int = -1  # the same for the round before


def parse_sizes(text: str) -> Sizes:
    """
    >>> parse_sizes("33%, 75 %; 120 all in")
    ('33%', '75%', 120.0, 'all-in')
    """
    joined = text.lower().replace("all in", ALL_IN).replace(" %", "%").replace(" x", "x")
    return tuple(Size.parse(word).written for word in joined.replace(",", " ").replace(";", " ").split())


def count_lines(scenario: Scenario, plan: TreePlan) -> int:
    """How many lines `build_tree` would make. Counting stops just past `MAX_LINES`."""
    spot = build_spot(scenario)
    return _Builder(plan, spot).count(spot.table, _Betting(_raises_so_far(spot)))


def build_tree(scenario: Scenario, plan: TreePlan) -> Scenario:
    """The scenario with its tree replaced by every line that the plan allows."""
    if count_lines(scenario, plan) >= MAX_LINES:
        raise InputError(f"would have over {MAX_LINES:,} lines; use fewer sizes, raises or streets", "tree")
    spot = build_spot(scenario)
    tree = _Builder(plan, spot).grow(spot.table, _Betting(_raises_so_far(spot)))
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
    first = replies.decision(table, options)
    crowd = len(table.contenders) > (2 if table.street == PREFLOP else 3)
    if crowd and scenario.unfinished == "play out" and not scenario.typed:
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
    ends = [node for node in game.nodes.values() if node.unfinished]
    first = game.spot.table.street
    for last in range(RIVER if first else PREFLOP, first - 1, -1):
        for raises in (1, 0):
            sizes = StreetSizes(("66%",), ("3x",))
            builder = _Builder(TreePlan((sizes,) * (last + 1), raises, opponents="best"), game.spot)
            if _fits(builder, ends, MAX_LINES - len(game.nodes)):
                return mend(scenario.but(tree=_extended(game.root, builder))).scenario
    raise InputError("has too many unfinished lines to play out; remove some players or lines", "tree")


class _Builder:
    def __init__(self, plan: TreePlan, spot: Spot) -> None:
        self.plan, self.spot = plan, spot
        everyones = (
            pair for streets in (plan.streets, *plan.by_seat.values()) for pair in enumerate(streets)
        )
        sized = [street for street, sizes in everyones if sizes.bets or sizes.raises or sizes.leads]
        self.last = max([*sized, spot.table.street])
        self._counts: dict[tuple[Table, _Betting, bool], int] = {}

    def branches(self, table: Table, betting: _Betting) -> list[tuple[Option, Table, _Betting]]:
        """Each option here, with the table and the betting after it."""
        here = opened(table)
        if here.actor is None or here.street > self.last:
            return []
        betting = betting if here is table else _Betting(earlier=betting.aggressor)
        streets = self.plan.by_seat.get(here.seat, self.plan.streets)
        sizes = streets[here.street] if here.street < len(streets) else StreetSizes()
        options = passive(here)
        if "bet" in here.legal:
            bets = sizes.bets if sizes.leads is None or betting.earlier <= here.seat else sizes.leads
            options += _sized(here, bets, self.plan.all_in_above)
        elif "raise" in here.legal and betting.raises < self.plan.max_raises:
            options += _sized(here, sizes.raises, self.plan.all_in_above)
        bet = _Betting(betting.raises + ("raise" in here.legal), here.seat)
        return [(option, after(here, option), betting if option[1] is None else bet) for option in options]

    def count(self, table: Table, betting: _Betting, runouts: bool = False) -> int:
        """Lines below a point; with `runouts`, each counted once for every board that it is played on."""
        if (key := (table, betting, runouts)) not in self._counts:
            total, limit = 0, _SOLVABLE if runouts else MAX_LINES
            for _, following, made in self.branches(table, betting):
                total += perm(48, following.street - self.spot.table.street) if runouts else 1
                total += self.count(following, made, runouts) if total <= limit else 0
            self._counts[key] = total
        return self._counts[key]

    def grow(self, table: Table, betting: _Betting) -> Decision:
        actions: list[Action] = []
        for option, following, made in self.branches(table, betting):
            actions.append(leading_to(self.grow(following, made), option, [a.label for a in actions]))
        if not actions:
            return Decision()
        policy = self.plan.hero if opened(table).seat == self.spot.hero else self.plan.opponents
        return decided_by(policy if len(actions) > 1 else None, actions)


def _total(table: Table, option: Option) -> float:
    return after(table, option).bets[table.seat]


def _sized(table: Table, sizes: Sequence[float | str], all_in_above: float) -> list[Option]:
    """One bet or raise for each distinct size, smallest first."""
    effective = min(table.all_in_to, table.covering_to)
    options: dict[float, Option] = {}
    for written in sizes:
        to = legal_size(table, written)
        near_all_in = Size.parse(to).chips(table) >= all_in_above * effective
        option = table.legal[-1], ALL_IN if near_all_in else to
        options.setdefault(_total(table, option), option)
    return [options[chips] for chips in sorted(options)]


def _raises_so_far(point: Spot | Node) -> int:
    moves = point.history if isinstance(point, Spot) else point.moves
    return sum(move.do == "raise" and move.before.street == point.table.street for move in moves)


def _fits(builder: _Builder, ends: Sequence[Node], room: int) -> bool:
    def total(runouts: bool) -> int:
        return sum(builder.count(end.table, _Betting(_raises_so_far(end)), runouts) for end in ends)

    return total(runouts=True) <= _SOLVABLE and total(runouts=False) < min(room, 2_000)


def _extended(node: Node, builder: _Builder) -> Decision:
    if node.children:
        return node.spec.model_copy(update={"actions": (*(_extended(c, builder) for c in node.children),)})
    below = builder.grow(node.table, _Betting(_raises_so_far(node)))
    if not below.actions:
        return node.spec
    return _keeping(node.spec.but(policy=below.policy, actions=below.actions), node.spec.equity)


def _keeping(point: Decision, equity: float | tuple[float, ...] | None) -> Decision:
    """A typed line's share goes to each of its new endings, rather than an even one."""
    if equity is None or not point.actions:
        return point if equity is None else point.but(equity=equity)
    return point.but(actions=[_keeping(action, equity) for action in point.actions])
