"""A decision's strategy as a few rules by kind of hand."""

from collections.abc import Iterator
from itertools import combinations_with_replacement, product
from typing import NamedTuple

import numpy as np

from engine.base.arrays import Bools, Floats, ratio
from engine.cards.combos import COMBOS
from engine.cards.deck import Cards
from engine.ranges.categories import MADE_HANDS
from engine.ranges.rules import range_on_board
from engine.solver.points import Point

_FLUSH, _OPEN, _GUTSHOT = "flush draw", "open-ended", "gutshot"
_DRAWS = (
    (),
    (_FLUSH,),
    (_OPEN,),
    (_FLUSH, _OPEN),
    (_OPEN, _GUTSHOT),
    (_FLUSH, _OPEN, _GUTSHOT),
    (_FLUSH, _OPEN, _GUTSHOT, "overcards"),
    (_FLUSH, _OPEN, _GUTSHOT, "backdoor flush"),
)
_SEEN = 0.002  # of the range: a rarer kind of hand gets no rule
# What a set of rules is charged, beside its squared distance from the solve: for the EV that it gives up
# in pots, for the squared error in how often the whole range takes each action, and for each rule.
_FOR_REGRET, _FOR_BALANCE, _FOR_A_RULE = 10, 2, 0.002


class Rule(NamedTuple):
    """A hand follows the first rule that names it. The last rule names none, and takes the rest."""

    kinds: tuple[str, ...]  # such as "top pair+" and "flush draw"
    mix: tuple[float, ...]  # by action


def chances_by(rules: tuple[Rule, ...], board: Cards) -> Floats:
    """[action, combo]"""
    chances = np.zeros((len(rules[0].mix), COMBOS))
    for kinds, mix in rules[::-1]:
        named = range_on_board(", ".join(kinds), board) > 0 if kinds else np.ones(COMBOS, bool)
        chances[:, named] = np.array(mix)[:, None]
    return chances


def likely_rules(point: Point, *, halves: bool) -> list[tuple[Rule, ...]]:
    """Sets of up to four rules, the most like the solve first. With `halves` a rule may split two actions.

    EVs alone cannot choose them: where a solve mixes, both actions are worth the same until the opponent
    adjusts. So they are held near its frequencies, and only solving against them tells what they lose.
    """
    shares, solved = point.actor.shares, np.nan_to_num(point.strategy)
    pure = np.eye(len(solved))
    mixes = np.array([(a + b) / 2 for a, b in combinations_with_replacement(pure, 2)]) if halves else pure
    distances = np.square(mixes[:, :, None] - solved).sum(axis=1)
    costs = (distances + _FOR_REGRET * mixes @ np.nan_to_num(point.regrets) / point.pot_worth) * shares
    scored: dict[tuple[Rule, ...], float] = {}
    for groups in _groupings(point):
        left, named, parts = np.ones(COMBOS, bool), list[tuple[str, ...]](), list[Bools]()
        for kinds in (*groups, ()):
            members = left & (range_on_board(", ".join(kinds), point.board) > 0 if kinds else True)
            if shares @ members > _SEEN or not kinds:
                left, named, parts = left & ~members, [*named, kinds], [*parts, members]
        sizes, by_mix = np.array(parts) @ shares, costs @ np.array(parts).T
        picks = np.array(list(product(*by_mix.argsort(axis=0)[:3].T)))
        errors = np.square(np.einsum("g,pga->pa", sizes, mixes[picks]) - solved @ shares).sum(axis=1)
        totals = by_mix[picks, np.arange(len(named))].sum(axis=1) + _FOR_BALANCE * errors
        chosen = mixes[picks[totals.argmin()]].tolist()
        rules = _merged([Rule(kinds, tuple(mix)) for kinds, mix in zip(named, chosen, strict=True)])
        scored[rules] = totals.min() + _FOR_A_RULE * len(rules)
    return _distinct(sorted(scored, key=scored.__getitem__), point)


def _groupings(point: Point) -> Iterator[tuple[tuple[str, ...], ...]]:
    """Strong hands, draws and hands of some worth. The last two come in either order."""
    shares = point.actor.shares
    held = [name for name in list(MADE_HANDS)[:-1] if range_on_board(name, point.board) @ shares > _SEEN]
    for (strong, fair), draws in product(combinations_with_replacement(held, 2), _DRAWS):
        present = tuple(name for name in draws if range_on_board(name, point.board) @ shares > _SEEN)
        if present == draws:
            groups = (f"{strong}+",), draws, (f"{fair}+",)
            yield tuple(filter(None, groups))
            yield tuple(filter(None, (groups[0], groups[2], groups[1])))
    yield ()


def _merged(rules: list[Rule]) -> tuple[Rule, ...]:
    merged = [rules[0]]
    for kinds, mix in rules[1:]:
        if mix != merged[-1].mix:
            merged.append(Rule(kinds, mix))
            continue
        both = (*merged[-1].kinds, *kinds)
        made = [kind for kind in both if kind.endswith("+")][-1:]  # The later one takes in the earlier.
        merged[-1] = Rule((*made, *(kind for kind in both if not kind.endswith("+"))) if kinds else (), mix)
    return tuple(merged)


def _distinct(ranked: list[tuple[Rule, ...]], point: Point) -> list[tuple[Rule, ...]]:
    """Without those that play nearly every hand as a likelier set does."""
    kept: list[tuple[tuple[Rule, ...], Floats]] = []
    for rules in ranked[:40]:
        chances, shares = chances_by(rules, point.board), point.actor.shares
        if all(
            ratio(np.abs(chances - other).sum(axis=0) @ shares, 2 * shares.sum()) > 0.04 for _, other in kept
        ):
            kept.append((rules, chances))
    return [rules for rules, _ in kept]
