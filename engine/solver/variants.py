"""A solve with other sizes or with locks, solved in a moment beside the one that it came from.

A lock on the first street changes the whole solve. A later one is for its own cards: that street is solved
again from the ranges that come to it, and the earlier streets do not adjust. A solve that was kept with locks
has them written into its scenario.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

import numpy as np

from engine.base.arrays import Floats
from engine.base.errors import InputError
from engine.base.jobs import Job
from engine.cards.deck import Cards
from engine.scenario.game import Game, build_game
from engine.scenario.lines import find, join
from engine.scenario.locks import freed, is_locked, locked_lines, played_by
from engine.scenario.model import Scenario
from engine.solver.browsing import Solve, street_start
from engine.solver.deciding import Request, range_play, starting_ranges
from engine.solver.large import is_large
from engine.solver.quick.solve import is_worth_pooling, obstacle, solve_quickly
from engine.solver.rooting import rooted_with
from engine.solver.sizing import with_sizes_at

_ACCURACY = {3: 0.5, 4: 0.3, 5: 0.05}  # by the cards on the board, in percent of the pot
_STRAY = 1e-3  # Every hand of a starting range comes to a street this often, so that each has a strategy.


@dataclass(frozen=True, eq=False)
class Lock:
    line: str  # of a decision
    cards: Cards  # dealt before it
    chances: Floats  # [action, combo]
    source: str = ""  # in words, such as "the Bovada pool", unless the user set it by hand


class Variant(NamedTuple):
    scenario: Scenario
    locks: tuple[Lock, ...] = ()

    def lock_at(self, line: str, cards: Cards) -> Lock | None:
        return next((lock for lock in self.locks if (lock.line, lock.cards) == (line, cards)), None)

    def is_locked_at(self, line: str, cards: Cards) -> bool:
        return bool(self.lock_at(line, cards)) or is_locked(find(self.scenario, line))

    @property
    def lock_count(self) -> int:
        written = locked_lines(self.scenario.tree)
        return len(written) + sum(lock.line not in written for lock in self.locks)

    def unlocked(self, line: str, cards: Cards) -> "Variant":
        scenario = freed(self.scenario, line) if is_locked(find(self.scenario, line)) else self.scenario
        return Variant(scenario, tuple(each for each in self.locks if each is not self.lock_at(line, cards)))

    def all_unlocked(self) -> "Variant":
        return Variant(freed(self.scenario, *locked_lines(self.scenario.tree)))

    def locked(self, *locks: Lock) -> "Variant":
        places = {(lock.line, lock.cards) for lock in locks}
        return self._replace(locks=(*(e for e in self.locks if (e.line, e.cards) not in places), *locks))

    def resized(self, game: Game, line: str, sizes: Sequence[float | str]) -> "Variant":
        """The locks from there on go, since their lines change."""
        kept = tuple(lock for lock in self.locks if not join(lock.line, "").startswith(join(line, "")))
        unchanged = game if game.scenario is self.scenario else build_game(self.scenario)
        return Variant(with_sizes_at(unchanged, line, sizes), kept)


class Solved(NamedTuple):
    variant: Variant
    whole: Solve  # of its scenario
    before: Solve  # without the variant's own locks
    after: Solve

    @classmethod
    def of(cls, solve: Solve) -> "Solved":
        return cls(Variant(solve.scenario), solve, solve, solve)


def solve_soon(scenario: Scenario, job: Job) -> Solve:
    """A flop quickly, and a turn or river exactly."""
    game = build_game(scenario)
    ranges = starting_ranges(game, job)
    fault = obstacle(game, ranges)
    if len(game.spot.board) == 3 and is_worth_pooling(game) and not fault:
        return Solve(solve_quickly(game, ranges, job))
    if is_large(game, ranges):
        raise InputError(
            f"This tree has no quick solve{f', since {fault}' if fault else ''}. Change it in Study"
        )
    return Solve(range_play(game, ranges, Request(job, _ACCURACY[len(game.spot.board)])))


def solve_variant(variant: Variant, known: Iterable[Solved], job: Job) -> Solved:
    """One of the `known` may have its scenario. Both solves are made alike, so that only locks part them."""
    same = [each for each in known if each.variant.scenario is variant.scenario]
    after = before = same[0].whole if same else solve_soon(variant.scenario, job)
    whole, streets = before, _by_street(variant, before.game)
    unlocked = next(
        (each.before for each in same if [*_by_street(each.variant, whole.game)] == [*streets]), None
    )
    for (_, cards, start), locks in streets.items():
        after = with_locks(after, start, cards, locks, job)
        if not unlocked and (cards or not whole.quick):
            before = with_locks(before, start, cards, (), job)
    return Solved(variant, whole, unlocked or before, after)


def to_compare(solved: Solved, job: Job) -> Solved:
    """With a `before` that lacks the scenario's locks too, and where it can be had an `after` made alike."""
    if not locked_lines(solved.variant.scenario.tree):
        return solved
    before = solve_soon(solved.variant.all_unlocked().scenario, job)
    if before.quick and not solved.after.quick:
        with suppress(InputError):
            solved = solve_variant(solved.variant, (), job)
    return solved._replace(before=before)


def _by_street(variant: Variant, game: Game) -> dict[tuple[int, Cards, str], list[Lock]]:
    """By the cards and the line of the street's first decision, the earliest first."""

    def street_of(lock: Lock) -> tuple[int, Cards, str]:
        return len(lock.cards), lock.cards, street_start(game, lock.line).line

    return {street: list(locks) for street, locks in groupby(sorted(variant.locks, key=street_of), street_of)}


def with_locks(solve: Solve, start: str, cards: Cards, locks: Sequence[Lock], job: Job) -> Solve:
    """They are all on the street that opens after `start`, on these cards."""
    solved = solve_soon(_locked(street_scenario(solve, start, cards, job), start, locks), job)
    return solve.grafted(start, cards, solved, job) if cards else solved


def _locked(street: Scenario, start: str, locks: Sequence[Lock]) -> Scenario:
    for lock in locks:
        street = played_by(street, line_within(start, lock.line), lock.chances)
    return street


def street_as_played(solved: Solved, line: str, cards: Cards, job: Job) -> tuple[Scenario, str]:
    """The street that a line has come to, with its locks, and the line within it."""
    start = street_start(solved.after.game, line)
    cards = cards[: start.depth]
    locks = (
        _by_street(solved.variant, solved.after.game).get((len(cards), cards, start.line), [])
        if cards
        else []
    )
    return _locked(street_scenario(solved.after, line, cards, job), start.line, locks), line_within(
        start.line, line
    )


def line_within(start: str, line: str) -> str:
    return line.removeprefix(start).lstrip("/")


def street_scenario(solve: Solve, line: str, cards: Cards, job: Job) -> Scenario:
    """The game from the start of the street that a line has come to, with the ranges that come there."""
    start = street_start(solve.game, line)
    if not start.depth:
        return solve.scenario
    first, cards, ranges = solve.play.dealer.ranges, cards[: start.depth], {}
    for seat, held in solve.at(start.line, cards, job).players.items():
        stray = _STRAY * (first.by_combo(seat, first.weights[seat][0]) > 0)
        ranges[seat] = np.maximum(held.weights / (held.weights.max() or 1), stray)
    return rooted_with(solve.game, start, cards, ranges)
