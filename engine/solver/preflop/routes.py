"""Following a line through a game that it was not written for, as after an edit or in a comparison."""

import math
import re
from typing import NamedTuple

from engine.scenario.sizes import ALL_IN
from engine.scenario.spot import Move
from engine.solver.preflop.betting import move_of
from engine.solver.preflop.game import Lock, PreflopGame
from engine.solver.preflop.lines import action_name, extended
from engine.table.betting import Table, chips_text
from engine.tree.flat import FlatTree

_CHIPS = re.compile(r"(?i)(raises? (?:to )?)(\d*\.?\d+)(?=\s*(?:,|$))")


def rescaled(line: str, factor: float) -> str:
    """
    >>> rescaled("BTN raise 2.5, SB raise 3x, BB raise to 20", 100)
    'BTN raise 250, SB raise 3x, BB raise to 2000'
    """
    return _CHIPS.sub(lambda found: found[1] + chips_text(float(found[2]) * factor), line)


class Stop(NamedTuple):
    """A node of a tree, with how it was reached."""

    node: int
    line: str
    table: Table
    move: Move | None = None


class Routes(NamedTuple):
    game: PreflopGame
    tree: FlatTree

    def actor(self, stop: Stop) -> str | None:
        return self.game.names[stop.table.seat] if self.tree.child_count[stop.node] else None

    def after(self, stop: Stop) -> list[Stop]:
        stops = []
        for child in self.tree.children(stop.node):
            move = move_of(stop.table, self.tree.branch[child].option)
            line = extended(stop.line, self.game.names[move.seat], action_name(move))
            stops.append(Stop(child, line, move.after, move))
        return stops

    def folds(self, stop: Stop, to: str | None = None) -> list[Stop]:
        """The decisions that follow if everyone folds, as far as this seat's."""
        stops = [stop]
        while self.actor(stops[-1]) not in (to, None) and (fold := self._nearest(stops[-1], "fold", 1)):
            stops.append(fold)
        return [each for each in stops[1:] if self.actor(each)]

    def follow(self, line: str, big_blind: float) -> tuple[list[Stop], bool]:
        """The stops from the start, by the nearest sizes, and whether they cover the whole line.

        The line is as a solution writes it, at this big blind.
        """
        stops = [Stop(0, "", self.tree.start)]
        for seat, action in (step.split(" ", 1) for step in line.split(", ") if step):
            way = [stops[-1], *self.folds(stops[-1], seat)]
            if self.actor(way[-1]) != seat:
                if action == "fold":  # This table has no such seat, or it had no choice.
                    continue
                return stops, False
            stops += way[1:]
            if not (step := self._nearest(stops[-1], action, self.game.big_blind / big_blind)):
                return stops, False
            stops.append(step)
        return stops, True

    def locks(self, game: PreflopGame) -> dict[str, Lock]:
        """Another game's locks, by the lines that they fall on here. Some may fall on none."""
        found = ((self.follow(lock.line, game.big_blind), lock) for lock in game.locks)
        return {stops[-1].line: lock for (stops, whole), lock in found if whole and stops[-1].move}

    def _nearest(self, stop: Stop, action: str, scale: float) -> Stop | None:
        """A raise is all in only where there is no other, and an all-in is a call where no one can raise."""
        offered = {action_name(each.move): each for each in self.after(stop) if each.move}
        if action in ("fold", "call"):
            return offered.get(action)
        sized = [each for name, each in offered.items() if name.startswith("raise")]
        if action == ALL_IN or not sized:
            return offered.get(ALL_IN) or (offered.get("call") if action == ALL_IN else None)
        to = float(action.split()[1]) * scale
        return min(sized, key=lambda each: abs(math.log(max(each.table.bets) / to)))
