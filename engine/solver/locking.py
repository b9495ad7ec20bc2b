"""The chances that a lock holds a decision to, and what locks have changed. Arrays are [action, combo]."""

from typing import NamedTuple

import numpy as np

from engine.base.arrays import Bools, Floats, ratio
from engine.base.jobs import Job
from engine.cards.deck import Cards
from engine.solver.browsing import street_start
from engine.solver.points import Point
from engine.solver.pool_locks import street_choices
from engine.solver.variants import Solved


class Change(NamedTuple):
    """One decision, before and after the locks."""

    before: Point
    after: Point

    @property
    def moved(self) -> Floats:
        """[combo]: how often each hand now takes another action."""
        return np.asarray(np.nan_to_num(np.abs(self.after.strategy - self.before.strategy)).sum(axis=0) / 2)

    def share_moved(self, among: Bools | None = None) -> float:
        """Of all the hands that come here now."""
        return float(self.moved @ (self.after.actor.shares * (1 if among is None else among)))


def changes_on_street(solved: Solved, line: str, cards: Cards, job: Job) -> list[Change]:
    """Those that change the most hands in all come first."""
    nodes = street_choices(solved.after.game, line)
    found = [Change(*(each.at(n.line, cards, job) for each in (solved.before, solved.after))) for n in nodes]
    return sorted(found, key=lambda change: -change.share_moved() * change.after.reach)


def gains_on_street(solved: Solved, line: str, cards: Cards, job: Job) -> dict[int, float]:
    """By seat: what the locks add to the EV as the street begins."""
    start = street_start(solved.after.game, line).line
    before, after = (each.at(start, cards, job).players for each in (solved.before, solved.after))
    return {seat: held.mean(held.ev) - before[seat].mean(before[seat].ev) for seat, held in after.items()}


def with_action(point: Point, chances: Floats, action: int, wanted: Floats) -> Floats:
    """Each hand takes `action` as often as is `wanted`, where that is not NaN.

    The other actions share the rest as they did, and a hand that took none of them takes the best.
    """
    chances, others = np.nan_to_num(chances), np.arange(len(chances))[:, None] != action
    taken = np.where(np.isnan(wanted), chances[action], wanted).clip(0, 1)
    best = np.where(others, np.nan_to_num(point.action_evs), -np.inf).argmax(axis=0)
    rest = chances * others + 1e-6 * (np.arange(len(chances))[:, None] == best)
    return np.asarray(np.where(others, rest / rest.sum(axis=0) * (1 - taken), taken))


def at_frequency(point: Point, chances: Floats, action: int, frequency: float, among: Bools) -> Floats:
    """The hands `among` these take `action` this often. Those that lose least by changing go first."""
    chances, evs, shares = np.nan_to_num(chances), np.nan_to_num(point.action_evs), point.actor.shares * among
    shares = shares / (shares.sum() or 1)
    lead = evs[action] - np.delete(evs, action, axis=0).max(axis=0)
    by = frequency - chances[action] @ shares
    sign = 1 if by > 0 else -1
    room = 1 - chances[action] if by > 0 else chances[action]
    # Hands that are worth the same move alike, which keeps suits alike.
    _, level = np.unique((-sign * lead / point.pot_worth).round(4), return_inverse=True)
    at_level = np.bincount(level, room * shares).astype(float)
    left = abs(by) - (at_level.cumsum() - at_level)
    part = np.where(at_level > 0, ratio(left, at_level, 0).clip(0, 1), left > 0)
    return with_action(point, chances, action, chances[action] + sign * room * part[level] * among)
