"""Putting a player's model to work in a scenario."""

from typing import NamedTuple

from engine.scenario.game import Game, build_game
from engine.scenario.lines import rewrite
from engine.scenario.model import PolicyChoice, Scenario


class Use(NamedTuple):
    """How many of a player's actions follow their model, out of how many."""

    entries: int
    history: int
    decisions: int
    tree: int


def use_of_model(game: Game, seat: int) -> Use:
    entries = [_follows_model(game.scenario.history[index]) for index in _entries(game, seat)]
    decisions = [_follows_model(game.node(line).spec) for line in _decisions(game, seat)]
    return Use(sum(entries), len(entries), sum(decisions), len(decisions))


def narrowed_by_model(scenario: Scenario, seat: int) -> Scenario:
    """The S-curve replaces whatever narrowed the player's range in the history; the two never stack."""
    own = _entries(build_game(scenario), seat)
    entries = (entry.but(policy="model") if at in own else entry for at, entry in enumerate(scenario.history))
    return scenario.but(history=tuple(entries))


def played_by_model(scenario: Scenario, seat: int) -> Scenario:
    for line in _decisions(build_game(scenario), seat):
        scenario = rewrite(scenario, line, lambda decision: decision.but(policy="model"))
    return scenario


def _follows_model(choice: PolicyChoice) -> bool:
    gated = choice.policy == "gate" and choice.gate is not None and choice.gate.targets == "player"
    return gated or choice.policy == "model"


def _entries(game: Game, seat: int) -> list[int]:
    return [index for index, move in enumerate(game.spot.history) if move.seat == seat]


def _decisions(game: Game, seat: int) -> list[str]:
    return [node.line for node in game.decisions if node.table.actor == seat and len(node.children) > 1]
