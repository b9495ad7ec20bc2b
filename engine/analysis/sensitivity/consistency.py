"""Typed numbers that cannot all be true.

The opponent holds the same range whichever action the hero picks, so the hero's overall equity is the same
down every sibling line. A showdown pins its part of that equity; after a fold it may be anything from 0 to 1.
"""

from collections.abc import Callable
from functools import reduce
from typing import Any, NamedTuple

import numpy as np

from engine.scenario.game import Game, Node
from engine.tree.typed import hero_shares

ROUNDING = 1e-9


class Bounds(NamedTuple):
    """The hero's overall equity down a line. Each is a number, or an array over the points of a sweep."""

    low: Any
    high: Any


class Finding(NamedTuple):
    """On one of the hero's decisions."""

    decision: Node
    lines: list[Bounds]
    broken: Any


def examine(game: Game, frequency: Callable[[str], Any]) -> list[Finding]:
    """`frequency` is asked about the opponent's lines. Only typed heads-up trees are judged."""
    if not game.scenario.typed or len(game.spot.table.contenders) != 2:
        return []
    hero, findings = game.spot.hero, []

    def bounds(node: Node, reached: Any) -> Bounds:
        if not node.children:
            shares = list(hero_shares(node, hero).values())
            return Bounds(shares[0], shares[0]) if shares else Bounds(0.0, 1.0)
        if node.table.actor != hero:
            total = Bounds(0.0, 0.0)
            for child in node.children:
                weight = frequency(child.line)
                part = bounds(child, reached & (weight > 0))
                total = Bounds(total.low + weight * part.low, total.high + weight * part.high)
            return total
        lines = [bounds(child, reached) for child in node.children]
        low = reduce(np.maximum, (line.low for line in lines))
        high = reduce(np.minimum, (line.high for line in lines))
        broken = low > high + ROUNDING
        # No hand comes down a line that is never taken, so nothing there can be contradicted.
        findings.append(Finding(node, lines, broken & reached))
        return Bounds(np.where(broken, 0, low), np.where(broken, 1, high))  # One fault is told once.

    bounds(game.root, np.True_)
    return findings
