"""Simpler ways to play one decision, and what each loses against an opponent who knows it and adjusts.

Each is solved as a game of its own from the start of the street, with best play everywhere else. Its loss is
the player's EV there, less that with the decision as it is.
"""

from collections.abc import Iterator
from typing import Literal, NamedTuple

import numpy as np

from engine.base.errors import InputError
from engine.base.jobs import Job
from engine.cards.deck import Cards
from engine.scenario.game import Node, build_game
from engine.scenario.locks import played_by
from engine.scenario.model import Scenario
from engine.solver.points import Point
from engine.solver.rules import Rule, chances_by, likely_rules
from engine.solver.sizing import can_size, sizes_at, with_sizes_at
from engine.solver.variants import Lock, Solved, Variant, solve_soon, street_as_played
from engine.tree.results import QUICK_RANGE_ERROR

_USUAL_BETS = "33%", "50%", "75%", "125%"
_SETS_TRIED = 2  # of pure rules, and as many with halves


class Simpler(NamedTuple):
    kind: Literal["size", "range", "rules"]
    scenario: Scenario  # from the start of the street, played so
    point: Point  # the decision in that
    rules: tuple[Rule, ...]  # none for a single size, which the solve plays as it likes
    loss: float  # for each hand that starts the street, in the EVs' unit
    error: float  # that the solves may leave in the loss
    pot_worth: float  # at the start of the street
    quick: bool
    variant: Variant  # that plays so in the browser


def simpler_ways(solved: Solved, line: str, cards: Cards, job: Job) -> Iterator[Simpler]:
    """Each as it is solved: the single sizes, and with the best of those, whole ranges and then rules."""
    whole, node = solved.after, solved.after.game.node(line)
    if len(node.children) < 2:
        raise InputError("there is no choice here to make simpler")
    if solved.variant.lock_at(line, cards) or node.spec.chooses_by != "best":
        raise InputError("this decision is locked; unlock it first")
    (street, here), seat = street_as_played(solved, line, cards, job), node.table.seat
    free = whole if whole.quick and len(whole.game.spot.board + cards) == 3 else solve_soon(street, job)
    game, first, sizes, done = build_game(street), free.at(job=job), _sizes_to_try(node, cards), 0
    best_ev = first.players[seat].mean(first.players[seat].ev)

    def tried(
        kind: Literal["size", "range", "rules"], scenario: Scenario, rules: tuple[Rule, ...]
    ) -> Simpler:
        nonlocal done
        job.progress(done / (len(sizes) + 2 + 2 * _SETS_TRIED))
        done += 1
        if rules:
            scenario = played_by(scenario, here, chances_by(rules, first.board))
        solve = free if scenario is street else solve_soon(scenario, job)
        held, point = solve.at(job=job).players[seat], solve.at(here, job=job)
        error = QUICK_RANGE_ERROR * first.pot_worth if solve.quick else solve.play.slack + free.play.slack
        variant = _variant(solved, node, cards, point, bool(rules))
        loss = best_ev - held.mean(held.ev)
        return Simpler(kind, scenario, point, rules, loss, error, first.pot_worth, solve.quick, variant)

    best: Simpler | None = None
    for size in sizes:
        one = street if (size,) == sizes_at(node) else with_sizes_at(game, here, [size])
        yield (way := tried("size", one, ()))
        best = way if not best or way.loss < best.loss else best
    scenario, point = (best.scenario, best.point) if best else (street, free.at(here, job=job))
    seen = set[tuple[Rule, ...]]()
    for mix in () if node.table.to_call else np.eye(len(point.strategy)).tolist():
        seen.add(rules := (Rule((), tuple(mix)),))
        yield tried("range", scenario, rules)
    for halves in (False, True):
        fresh = [rules for rules in likely_rules(point, halves=halves) if rules not in seen][:_SETS_TRIED]
        seen.update(fresh)
        ways = [tried("rules", scenario, rules) for rules in fresh]
        yield from sorted(ways, key=lambda way: way.loss)[:1]


def _sizes_to_try(node: Node, cards: Cards) -> list[float | str]:
    """A later street keeps the tree as it is, so only the first can take a size that the tree lacks."""
    own, table = list(sizes_at(node)), node.table
    if cards or table.level or not can_size(node):
        return own
    shares = [child.move.pot_share for child in node.children if child.move.aggressive]
    most = min(table.all_in_to, table.covering_to) / table.in_play
    usual = {size: float(size[:-1]) / 100 for size in _USUAL_BETS}
    return own + [
        size
        for size, share in usual.items()
        if share < 0.67 * most and all(abs(share - s) > 0.1 for s in shares)
    ]


def _variant(solved: Solved, node: Node, cards: Cards, point: Point, by_rules: bool) -> Variant:
    variant, chances = solved.variant, np.nan_to_num(point.strategy)
    if cards:
        taken = [(child.move.do, round(child.move.to, 4)) for child in point.node.children]
        moves = [(child.move.do, round(child.move.to, 4)) for child in node.children]
        chances = np.array(
            [chances[taken.index(move)] if move in taken else 0 * chances[0] for move in moves]
        )
    elif sizes_at(point.node) != sizes_at(node):
        variant = variant.resized(solved.before.game, node.line, sizes_at(point.node))
    if cards or by_rules:
        return variant.locked(Lock(node.line, cards, chances, "rules" if by_rules else "one size"))
    return variant
