"""Putting a player's model to work in a scenario."""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from engine.players.player_model import POPULATION, PlayerModel
from engine.players.population.model import KIND_OF
from engine.players.tendencies import tendencies_at
from engine.scenario.game import Game, build_game
from engine.scenario.lines import rewrite
from engine.scenario.model import PolicyChoice, Scenario
from engine.scenario.spot import Move
from engine.table.betting import PREFLOP

Chooser = TypeVar("Chooser", bound=PolicyChoice)

# A model knows no positions, so before the flop it replaces a preset only if it is this far from usual.
_UNUSUAL = 1.3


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


def following_models(scenario: Scenario) -> Scenario:
    """A spot made from presets and population gates, with each modelled player's own frequencies in them."""
    game, entries = build_game(scenario), list(scenario.history)
    for seat, player in enumerate(scenario.players):
        if not player.model:
            continue
        for index in _entries(game, seat):
            unusual = _is_unusual(player.model, game.spot.history[: index + 1])
            entries[index] = entries[index].but(policy="model") if unusual else _own_targets(entries[index])
        for line in _decisions(game, seat):
            scenario = rewrite(scenario, line, _own_targets)
    return scenario.but(history=tuple(entries))


def _is_unusual(model: PlayerModel, moves: Sequence[Move]) -> bool:
    """The last of these is before the flop, and the player makes it much more or less often than most."""
    *past, move = moves
    fields = tendencies_at(move.before, past)
    own, usual = (fields.frequencies(each)[KIND_OF[move.do]] for each in (model, POPULATION))
    return move.before.street == PREFLOP and own > 0 and not usual / _UNUSUAL < own < usual * _UNUSUAL


def _own_targets(choice: Chooser) -> Chooser:
    return choice.but(gate=choice.gate.but(targets="player")) if choice.gate else choice


def _follows_model(choice: PolicyChoice) -> bool:
    gated = choice.policy == "gate" and choice.gate is not None and choice.gate.targets == "player"
    return gated or choice.policy == "model"


def _entries(game: Game, seat: int) -> list[int]:
    return [index for index, move in enumerate(game.spot.history) if move.seat == seat]


def _decisions(game: Game, seat: int) -> list[str]:
    return [node.line for node in game.decisions if node.table.actor == seat and len(node.children) > 1]
