"""The decisions, in a history or a tree, at which a gate does or could stand."""

from typing import NamedTuple

from engine.base.errors import InputError
from engine.scenario.game import Game
from engine.scenario.lines import join, parent_of, place_of
from engine.scenario.model import PolicyChoice
from engine.scenario.settings.gate import GateSettings
from engine.table.betting import STREETS, Do, Table
from engine.text.lines import line_words, move_words


class GateSite(NamedTuple):
    """The decision after `line`, or if `entry` is set that entry of the history."""

    line: str = ""
    entry: int | None = None

    @property
    def place(self) -> str:
        """How its addresses begin."""
        return place_of(self.line) if self.entry is None else f"history.{self.entry}"

    def choice(self, game: Game) -> PolicyChoice:
        return game.node(self.line).spec if self.entry is None else game.scenario.history[self._index(game)]

    def table(self, game: Game) -> Table:
        if self.entry is None:
            return game.node(self.line).table
        return game.spot.history[self._index(game)].before

    def kinds(self, game: Game) -> tuple[Do, ...]:
        """One for each action. An entry of the history has one action of each legal kind."""
        if self.entry is None:
            return tuple(child.move.do for child in game.node(self.line).children)
        return self.table(game).legal

    def settings(self, game: Game) -> GateSettings:
        return self.choice(game).gate or GateSettings()

    def words(self, game: Game) -> str:
        table = self.table(game)
        name, street = game.scenario.names[table.seat], STREETS[table.street]
        if self.entry is not None:
            return f"{name}, {street}: {move_words(game.spot.history[self.entry], game.scenario)} (history)"
        where = f"after {line_words(game, self.line)}" if self.line else "first decision"
        return f"{name}, {street}: {where}"

    def _index(self, game: Game) -> int:
        if self.entry is None or self.entry >= len(game.spot.history):
            raise InputError("the history has no such entry", self.place)
        return self.entry


def gate_sites(game: Game) -> list[GateSite]:
    """Every gate, in the order of play."""
    sites = [GateSite(entry=at) for at in range(len(game.scenario.history))]
    sites += [GateSite(node.line) for node in game.decisions]
    return [site for site in sites if site.choice(game).policy == "gate"]


def site_near(game: Game, line: str, entry: int | None) -> GateSite | None:
    """The decision that a selection is about: the gate that chose its action, or the first one below it.

    With no gate there, it is the decision where one could be put, if there is any.
    """
    if entry is not None:
        return GateSite(entry=entry)
    gates = [site for site in gate_sites(game) if site.entry is None]
    if line and GateSite(parent_of(line)) in gates:
        return GateSite(parent_of(line))
    below = (site for site in gates if f"{site.line}/".startswith(join(line, "")))
    return next(below, GateSite(parent_of(line)) if game.root.children else None)
