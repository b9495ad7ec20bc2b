"""How two games differ at a decision, and which decisions make up a game's charts."""

from typing import NamedTuple

import numpy as np

from engine.base.arrays import Floats
from engine.scenario.sizes import ALL_IN
from engine.solver.preflop.finishes import DEALT, HANDS
from engine.solver.preflop.solution import Point, Solution

KINDS = ("fold", "call", "raise", ALL_IN)  # Sizes differ between games, so they are pooled.
MOST_NAMED = 6
_HELD = 0.005  # of the likeliest hand
_TAKEN = 0.005  # of a range


def held(point: Point) -> Floats:
    """The actor's range, with its likeliest hand at 1 and without the traces that a solve leaves."""
    weights = point.reach / point.reach.max()
    return np.where(weights >= _HELD, weights, 0)


def by_kind(point: Point) -> Floats:
    """[kind, hand]: how often each is taken."""
    hands = np.zeros((len(KINDS), HANDS))
    for choice in point.choices:
        hands[KINDS.index(choice.name.split()[0])] += choice.hands
    return hands


class Difference(NamedTuple):
    shares: Floats  # [game, kind]: of the actor's range
    # By the kinds usual in the two games, the hands in both ranges that change so. The commonest changes
    # come first, and in each the hands that the second game's play would cost most in the first.
    changes: dict[tuple[int, int], list[int]]

    @property
    def named(self) -> list[int]:
        return [hand for hands in self.changes.values() for hand in hands[:MOST_NAMED]]


def difference(first: Point, second: Point) -> Difference:
    points = first, second
    plays, weights = np.array([by_kind(point) for point in points]), [held(point) for point in points]
    shares = [play @ (p.reach * DEALT) / (p.reach @ DEALT) for play, p in zip(plays, points, strict=True)]
    usual, apart = plays.argmax(axis=1), np.abs(plays[0] - plays[1]).sum(axis=0) / 2
    # What a hand loses in the first game by the kind of action that it takes in the second.
    evs = np.full((len(KINDS), HANDS), -np.inf)
    for choice in first.choices:
        kind = KINDS.index(choice.name.split()[0])
        evs[kind] = np.maximum(evs[kind], choice.evs)
    loss = evs.max(axis=0) - evs[usual[1], np.arange(HANDS)]
    hands = np.flatnonzero((apart > 0.5) & (usual[0] != usual[1]) & (np.minimum(*weights) > 0.05))
    changes: dict[tuple[int, int], list[int]] = {}
    for hand in hands[np.argsort(-loss[hands], kind="stable")].tolist():
        changes.setdefault((int(usual[0, hand]), int(usual[1, hand])), []).append(hand)
    return Difference(np.array(shares), dict(sorted(changes.items(), key=lambda each: -len(each[1]))[:3]))


def chart_points(solution: Solution) -> list[Point]:
    """Each seat first in, each seat against each usual way in, and the first against each usual raise."""

    def replies(point: Point) -> list[Point]:
        """To each action that is really taken, with those in between folding."""
        found = []
        for choice in point.choices:
            reply = solution.at(choice.line) if choice.share >= _TAKEN and choice.name != "fold" else None
            while reply and reply.choices:
                found.append(reply)
                reply = solution.at(reply.choices[0].line) if reply.choices[0].name == "fold" else None
        return found

    opens = solution.first_in()
    facing = [(point.actor, reply) for point in opens for reply in replies(point)]
    raised = [
        reply
        for opener, point in facing
        for reply in replies(point)
        if reply.actor == opener and reply.table.to_call
    ]
    return [*opens, *(point for _, point in facing), *raised]
