"""Shove or fold as a preflop game, and which of its decisions each chart is."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.solver.preflop.game import PreflopGame, PreflopSizes
from engine.solver.preflop.lines import extended
from engine.solver.preflop.setup import TableSetup
from engine.table.betting import Table
from engine.table.blinds import Blinds
from engine.tree.flat import FlatTree


class ShoveTable(TableSetup):
    def posted(self) -> Table:
        """With the seats in this record's order."""
        blinds = Blinds.from_data(self.model_dump(include=set(Blinds.model_fields)))
        return blinds.table(self.stacks, small_blind_seat=len(self.stacks) - 2)

    def game(self) -> PreflopGame:
        return PreflopGame.from_data(dict(self) | {"sizes": PreflopSizes(shove_or_fold=True)})


class Turn(NamedTuple):
    """One seat's turn, after the seats `facing` have gone all in and the others before it have folded."""

    seat: int
    facing: tuple[int, ...]
    forced: bool  # It has nothing to call, so it is in whatever it holds.

    def name(self, seats: Sequence[str]) -> str:
        faced = ", ".join(seats[seat] for seat in self.facing)
        return f"{seats[self.seat]} vs {faced}" if faced else seats[self.seat]


def turns_of(game: PreflopGame, tree: FlatTree) -> dict[Turn, tuple[int, str]]:
    """In the order of play, with the node that each comes at and the line in which it goes all in."""
    turns, last = {}, len(game.stacks) - 1
    ways = [(tuple[int, ...](), 0, "")]
    for seat, name in enumerate(game.seats):
        folded, entered, at_table = [], [], game.order.index(seat)
        for facing, node, line in ways:
            children = tree.children(node) if tree.actor[node] == at_table else range(0)
            shoved = extended(line, name, "all-in") if children else line
            if facing or seat < last:
                turns[Turn(seat, facing, len(children) < 2)] = node, shoved
            if len(children) == 2:
                folded.append((facing, children[0], extended(line, name, "fold")))
            entered.append(((*facing, seat), children[-1] if children else node, shoved))
        ways = folded + entered
    return turns
