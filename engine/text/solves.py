"""A solve's decisions, reports, locks and simpler strategies, in words and as CSV."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

from engine.base.csv_text import csv_of
from engine.cards.deck import cards_text
from engine.scenario.game import Game, Node
from engine.scenario.lines import parent_of
from engine.scenario.locks import is_locked
from engine.scenario.model import Scenario
from engine.solver.breakdown import by_kind
from engine.solver.points import Point
from engine.solver.reports import ReportRow, texture_kinds, textures
from engine.solver.rules import Rule
from engine.table.betting import STREETS
from engine.text.actions import action_name
from engine.text.formats import ev, ev_scale, percent
from engine.text.lines import action_words, line_words, mix_words, opening

if TYPE_CHECKING:  # It loads numba.
    from engine.solver.browsing import Solve
    from engine.solver.locking import Change
    from engine.solver.simplifying import Simpler
    from engine.solver.variants import Lock

_KINDS = {
    "flush draw": "any flush draw",
    "open-ended": "an open-ended draw",
    "gutshot": "a gutshot",
    "overcards": "two overcards",
    "backdoor flush": "a backdoor flush draw",
    "weak pair+": "any pair or better",
}
_COUNTED = "straight flush", "full house", "flush", "straight", "set"
_SHARES = {25: "a quarter of the pot", 33: "a third of the pot", 50: "half the pot", 100: "the pot"}


def decision_words(game: Game, node: Node) -> str:
    """`BTN after check`, by this street's actions alone."""
    name, earlier = f"{game.scenario.names[node.table.seat]:.20}", list[str]()
    while node.line and not node.deals:
        earlier.insert(0, action_words(node, game.scenario))
        node = game.nodes[parent_of(node.line)]
    return f"{name} after {', '.join(earlier)}" if earlier else f"{name} first"


def report_csv(rows: Sequence[ReportRow], game: Game, node: Node) -> str:
    """Actions are named with their sizes, and amounts are in the scenario's unit."""
    scenario, kinds = game.scenario, texture_kinds(rows[0].board)
    names = [scenario.names[seat] for seat in game.spot.table.contenders]
    actions = [f"{scenario.names[node.table.seat]} {action_name(c.move, scenario)}" for c in node.children]
    figures = [f"{what} {name}" for what in ("ev", "equity") for name in names]
    total, scale = sum(row.weight for row in rows) or 1, ev_scale(scenario)

    def cells(row: ReportRow) -> list[object]:
        numbers = [*row.frequencies, *(each / scale for each in row.ev), *row.equity]
        known = ["" if math.isnan(each) else round(each, 6) for each in numbers]
        return [
            cards_text(row.board),
            row.weight / total,
            *textures(row.board).values(),
            *known,
            int(row.rough),
        ]

    return csv_of([["board", "weight", *kinds, *actions, *figures, "rough"], *map(cells, rows)])


def _does(node: Node, scenario: Scenario) -> str:
    move = node.move
    if not move.aggressive or move.all_in:
        return "go all in" if move.aggressive else move.do
    if move.do == "raise" or not move.before.in_play:
        return action_name(move, scenario).lower().replace("raise", "raise to")
    return f"bet {_SHARES.get(round(100 * move.pot_share), f'{percent(move.pot_share, 0)} of the pot')}"


def _kind(kind: str) -> str:
    name = kind.removesuffix("+")
    article = "a " if name in _COUNTED else "an " if name == "overpair" else ""
    return _KINDS.get(kind, f"{article}{name} or better")


def rule_words(rules: Sequence[Rule], node: Node, scenario: Scenario) -> list[str]:
    """`Bet a third of the pot with top pair or better, or any flush draw.` A sentence for each rule."""
    sentences = []
    for at, (kinds, mix) in enumerate(rules):
        taken = [_does(child, scenario) for child, share in zip(node.children, mix, strict=True) if share]
        does = taken[0] if len(taken) == 1 else f"{taken[1]} or {taken[0]}, half of the time each,"
        *others, last = [*map(_kind, kinds)] or ["the rest" if at else "every hand"]
        hands = f"{', '.join(others)}, or {last}" if others else last
        sentences.append(opening(f"{'otherwise ' if at and kinds else ''}{does} with {hands}."))
    return sentences


def way_title(way: Simpler) -> str:
    node, scenario = way.point.node, way.scenario
    if way.kind == "size":
        return f"One size: {_does(node.children[-1], scenario)}"
    if way.kind == "range":
        return rule_words(way.rules, node, scenario)[0].removesuffix(".")
    mixes = any(max(rule.mix) < 1 for rule in way.rules)
    return f"{len(way.rules)} rule{'s' * (len(way.rules) > 1)}, {'with coin flips' if mixes else 'no mixing'}"


def way_words(way: Simpler) -> list[str]:
    if way.rules:
        return rule_words(way.rules, way.point.node, way.scenario)
    does = _does(way.point.node.children[-1], way.scenario)
    return [
        f"{opening(does)} with {percent(float(way.point.frequencies[-1]), 0)} of the range, mixed as solved."
    ]


def loss_words(way: Simpler) -> str:
    street = STREETS[way.point.node.table.street]
    how = "quick solves" if way.quick else "exact solves"
    error = percent(way.error / way.pot_worth, 1)
    basis = f"Measured by {how} from the start of the {street}, to about {error} of the pot."
    if abs(way.loss) <= way.error:
        return f"It loses too little to measure against an opponent who knows it and adjusts. {basis}"
    size = f"{ev(abs(way.loss), way.scenario)}, {percent(abs(way.loss) / way.pot_worth)} of the pot,"
    if way.loss < 0:
        return f"It gains {size} over the sizes that the tree has. {basis}"
    return f"It loses {size} against an opponent who knows it and adjusts. {basis}"


def headline(solve: Solve, point: Point, lock: Lock | None) -> str:
    node, names = point.node, solve.scenario.names
    if not solve.meaningful:
        return "No verdict yet: this is not solved far enough."
    if point.awaits_card:
        return f"Choose the {STREETS[node.table.street]} card."
    if point.seat is None:
        return f"The line ends: {line_words(solve.game, node.line)}."
    if len(node.children) == 1:
        return f"{names[point.seat]} can only {node.children[0].move.do} here, in this tree."
    how = ", as set and not solved" * (node.spec.chooses_by != "best")
    if lock or is_locked(node.spec):
        how = f", locked ({lock.source})" if lock and lock.source else ", locked"
    return f"{names[point.seat]}{how}: {mix_words(node, point.frequencies.tolist(), solve.scenario)}"


def caution(solve: Solve, point: Point, locked: bool) -> str:
    if not solve.meaningful:
        return "Above 2% exploitability, which action is best often still changes. Solve it finer."
    if point.rare:
        how_often = f"in {percent(point.reach, 2)} of hands" if point.reach >= 5e-5 else "next to never"
        return f"Best play comes here {how_often}, so what follows is solved only roughly."
    if point.rough and not locked:
        loss, how = ev(point.loss, solve.scenario), "exactly" if solve.quick else "finer"
        return f"This decision is not settled: its mix still gives up {loss}. Solve it {how} to be sure."
    return ""


def change_words(change: Change, scenario: Scenario) -> str:
    """The kinds of hand that the locks move most, and where to."""
    after, seat = change.after, change.after.node.table.seat
    old = {kind.name: kind.frequencies for kind in by_kind(change.before, seat)}
    kinds = [kind for kind in by_kind(after, seat) if kind.name in old and not kind.is_draw]
    parts = []
    for kind in sorted(kinds, key=lambda each: -change.share_moved(each.members))[:3]:
        at = int((kind.frequencies - old[kind.name]).argmax())
        was, now = old[kind.name][at], kind.frequencies[at]
        if now - was > 0.05:
            name = action_words(after.node.children[at], scenario)
            parts.append(f"with {kind.name}, {name} goes from {percent(was, 0)} to {percent(now, 0)}")
    return f"The largest changes: {'; '.join(parts)}." if parts else "No kind of hand changes much here."


def gain_words(gains: dict[int, float], node: Node, scenario: Scenario) -> str:
    each = ", ".join(
        f"{scenario.names[seat]:.20} {ev(gain, scenario, signed=True)}" for seat, gain in gains.items()
    )
    said = f"From the start of the {STREETS[node.table.street]}, the locks change the EVs by: {each}."
    total = sum(gains.values())
    if ev(abs(total), scenario) == ev(0, scenario):
        return said
    if scenario.in_prizes:
        return f"{said} They do not cancel, since the other players' prizes change too."
    if scenario.rake:
        return f"{said} They do not cancel, since {'less' if total > 0 else 'more'} rake is paid."
    return said
