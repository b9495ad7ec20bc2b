"""A solved game, read a line at a time. Arrays are over the 169 hands, in the order of the grid's cells."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from engine.base.arrays import Bools, Floats, Ints
from engine.cards.combos import CELL_OF
from engine.ranges.text import format_range
from engine.scenario.spot import Move
from engine.solver.preflop.betting import find, move_of
from engine.solver.preflop.finishes import DEALT, HANDS
from engine.solver.preflop.game import PreflopGame
from engine.solver.preflop.lines import action_name, extended
from engine.solver.preflop.walk import MOST_TREMBLE, TREMBLE
from engine.solver.preflop.warm_start import Strategy, sizes_of
from engine.table.betting import Table
from engine.tree.flat import FlatTree

_ROUGH = 0.005  # of the pot
_NOISE = 5e-4  # A hand's frequency below this is left over from the first iterations.


class Choice(NamedTuple):
    """An action on offer."""

    name: str  # "fold", "call" (a limp and a check too), "raise 2.5" or "all-in"
    move: Move
    line: str  # that it leads to
    share: float  # of the actor's range
    hands: Floats  # how often each takes it
    evs: Floats  # its worth over folding now, in chips or prize money
    locked: bool


@dataclass(frozen=True, eq=False)
class Point:
    """The game after a line. Seats are the table's, whose names are the game's `names`."""

    line: str  # with every fold written out
    node: int
    table: Table
    moves: tuple[Move, ...]
    names: tuple[str, ...]
    chance: float  # that a hand goes this way
    reaches: Floats  # [seat, hand]: the chance of having played so
    choices: tuple[Choice, ...]  # none once the betting is over
    rough: bool  # The line is too rare to have been solved well. Solving with it in `focus` mends that.

    @property
    def actor(self) -> str | None:
        return self.names[self.table.seat] if self.choices else None

    @property
    def reach(self) -> Floats:
        """The actor's."""
        return np.asarray(self.reaches[self.table.seat])

    @property
    def ranges(self) -> dict[str, Floats]:
        """Of those still in, in their order after the flop, each scaled so that its likeliest hand is 1."""
        return {
            self.names[seat]: self.reaches[seat] / self.reaches[seat].max() for seat in self.table.contenders
        }

    @property
    def flop(self) -> Table | None:
        """With the pot and stacks as the flop is dealt, if there is more betting to come."""
        return None if self.choices or self.table.finished else self.table.next_street()


def range_text(hands: Floats) -> str:
    return format_range(hands.astype(float).round(2)[CELL_OF])


@dataclass(frozen=True, eq=False)
class Solution:
    game: PreflopGame
    tree: FlatTree
    # By node, for the action that leads to it:
    hands: Floats
    evs: Floats  # in `unit`s
    chance: Floats
    locked: Bools
    missed: Floats  # by decision: what a best response from there gains for the actor's range, in pots
    unit: float  # what a big blind is worth: its chips, or the mean of its worth in prize money
    seat_evs: Floats  # by the table's seats
    seat_gains: Floats
    iterations: int
    settled: bool  # It has reached the accuracy asked for.

    @property
    def ev(self) -> dict[str, float]:
        """By seat: the chips won, or prize equity after the hand."""
        return self._by_name(self.seat_evs)

    @property
    def gains(self) -> dict[str, float]:
        """By seat: what its best response wins in the model, wherever it is not locked."""
        return self._by_name(self.seat_gains)

    @property
    def gap(self) -> float:
        """The largest gain, in big blinds."""
        return float(self.seat_gains.max()) / self.unit

    def _by_name(self, values: Floats) -> dict[str, float]:
        return {name: float(values[self.game.names.index(name)]) for name in self.game.seats}

    @property
    def strategy(self) -> Strategy:
        tree = self.tree
        return Strategy(tree.child_count, tree.actor, tree.kind, sizes_of(self.game, tree), self.hands)

    @cached_property
    def reach(self) -> Floats:
        """By node: the chance that a hand comes to it."""
        reach, above = np.append(1, self.chance[1:]), np.maximum(self.tree.parent, 0)
        while above.any():
            reach, above = reach * reach[above], above[above]
        return reach

    def first_in(self) -> list[Point]:
        """Each seat's decision when it is folded to."""
        points = [self.at("")]
        while points[-1].choices and points[-1].choices[0].name == "fold":
            points.append(self.at(points[-1].choices[0].line))
        return [point for point in points if point.choices]

    def at(self, line: str) -> Point:
        """Raises `NotInTree` for a line that the game lacks."""
        return self.at_node(find(self.game, self.tree, line))

    def at_node(self, node: int) -> Point:
        tree, names, path = self.tree, self.game.names, [node]
        while path[-1]:
            path.append(int(tree.parent[path[-1]]))
        table, line, moves, reaches = tree.start, "", [], np.ones((len(names), HANDS))
        for step in path[-2::-1]:
            moves.append(move := move_of(table, tree.branch[step].option))
            children = np.array(tree.children(tree.parent[step]))
            hands = self.played(children, reaches[move.seat])[step - children[0]]
            # After an action that is never taken, the range is the hands that would lose least by it.
            reaches[move.seat] *= hands if hands @ reaches[move.seat] else self.hands[step]
            table, line = move.after, extended(line, names[move.seat], action_name(move))
        choices = self._choices(node, table, line, reaches[table.seat]) if tree.child_count[node] else ()
        chance, rough = float(self.reach[node]), bool(self.missed[node] > _ROUGH)
        return Point(line, node, table, tuple(moves), names, chance, reaches, choices, rough)

    def played(self, children: Ints, reach: Floats) -> Floats:
        """[action, hand] without the trembles that give every action a range."""
        hands = self.hands[children].astype(float)
        trembled = _shares(hands, reach) < 4 * TREMBLE
        least = np.where(self.locked[children], 1e-7, np.where(trembled, 2 * MOST_TREMBLE, _NOISE))
        hands[hands < least[:, None]] = 0
        return np.asarray(hands / hands.sum(axis=0))

    def _choices(self, node: int, table: Table, line: str, reach: Floats) -> tuple[Choice, ...]:
        children, seat = np.array(self.tree.children(node)), self.game.names[table.seat]
        moves = [move_of(table, self.tree.branch[child].option) for child in children]
        hands, evs = self.played(children, reach), self.evs[children].astype(float) * self.unit
        evs -= evs[0].copy() if moves[0].do == "fold" else self._worth_of_giving_up(table)
        return tuple(
            Choice(name := action_name(move), move, extended(line, seat, name), float(share), *rest)
            for move, share, *rest in zip(
                moves, _shares(hands, reach), hands, evs, self.locked[children].tolist(), strict=True
            )
        )

    def _worth_of_giving_up(self, table: Table) -> float:
        """Where a check is free: the worth of leaving the pot to each of the others in turn."""
        others = [seat for seat in table.contenders if seat != table.seat]
        stacks = np.array(table.stacks) + table.in_play * np.eye(len(table.stacks))[others]
        game, seat = self.game, self.game.order[table.seat]
        values = game.values(np.vstack([game.stacks, stacks[:, np.argsort(game.order)]]))[:, seat]
        return float(values[1:].mean() - values[0])


def _shares(hands: Floats, reach: Floats) -> Floats:
    return np.asarray(hands @ (reach * DEALT) / (reach @ DEALT))
